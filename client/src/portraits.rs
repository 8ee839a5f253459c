//! How each character looked when it was last played. A server's list of characters has only their names, so this is
//! what the lobby has to draw.
//!
//! Each is a small file in format version 1: the version, a Setup, a motion table and a scale, each of four bytes, and
//! then an ObjDesc as the protocol has it. One that cannot be read is no loss, as playing writes it again.

use acdream_engine::dat::records::{MotionTable, ObjDesc};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::files::{FileKind, Output};
use acdream_engine::game::Lobby;
use acdream_engine::land::Assets;
use acdream_engine::wire::Wire;
use acdream_engine::world::{ModelAppearance, RenderObject, WorldObject};
use std::io::Read;
use std::{path::PathBuf, sync::Arc};

const VERSION: u32 = 1;
/// An ObjDesc has at most 255 changes of each of three kinds.
const MOST_BYTES: u64 = 16 << 10;

#[derive(Debug, Clone, PartialEq)]
struct Portrait {
    look: Arc<ModelAppearance>,
    motion_table: Id<MotionTable>,
    scale: f32,
}

impl Portrait {
    fn to_bytes(&self) -> Option<Vec<u8>> {
        let head = [VERSION, self.look.model.0, self.motion_table.0, self.scale.to_bits()].map(u32::to_le_bytes);
        Some([head.as_flattened(), &self.look.changes.to_bytes().ok()?].concat())
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (head, changes) = bytes.split_at_checked(16)?;
        let [VERSION, model, motion_table, scale] = <[u32; 4]>::from_bytes(head).ok()? else { return None };
        let look = Arc::new(ModelAppearance { model: DataId(model), changes: ObjDesc::from_bytes(changes).ok()? });
        let scale = Some(f32::from_bits(scale)).filter(|scale| scale.is_normal())?;
        Some(Self { look, motion_table: Id::new(motion_table), scale })
    }
}

/// With no folder, nothing is kept.
#[derive(Default)]
pub(crate) struct Portraits {
    folder: Option<PathBuf>,
    /// The character that is being played, and its file.
    unsaved: Option<(PathBuf, Portrait)>,
}

impl Portraits {
    pub(crate) fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, unsaved: None }
    }

    /// Names come from a server, so the file has only a hash of them.
    fn path(&self, lobby: &Lobby, character: &str) -> Option<PathBuf> {
        // ACE puts a plus before the name of an administrator in some messages only.
        let names = [&lobby.world, &lobby.account, character.trim_start_matches('+')].join("\n");
        Some(self.folder.as_ref()?.join(format!("{:08x}.bin", crc32fast::hash(names.as_bytes()))))
    }

    /// Notes how the player looks now.
    pub(crate) fn watch(&mut self, lobby: &Lobby, player: &WorldObject) {
        if self.unsaved.as_ref().is_none_or(|(_, known)| !Arc::ptr_eq(&known.look, &player.look)) {
            let portrait =
                Portrait { look: player.look.clone(), motion_table: player.motion_table(), scale: player.scale };
            self.unsaved = self.path(lobby, &player.weenie.name).map(|path| (path, portrait));
        }
    }

    /// Writes what was last noted. This waits for the disk, so it is for when play has ended.
    pub(crate) fn save(&mut self) {
        let (Some(folder), Some((path, portrait))) = (&self.folder, self.unsaved.take()) else { return };
        let Some(bytes) = portrait.to_bytes() else { return };
        let written = std::fs::create_dir_all(folder)
            .map_err(anyhow::Error::from)
            .and_then(|()| Ok(Output::new(path, FileKind::Raw).write(&bytes)?));
        if let Err(error) = written {
            tracing::info!("the lobby will not show this character: {error}");
        }
    }

    /// A character of the lobby, standing at ease. `None` if it has not been played here.
    pub(crate) fn figure(&self, lobby: &Lobby, character: &str, assets: &Assets) -> Option<RenderObject> {
        let mut bytes = Vec::new();
        std::fs::File::open(self.path(lobby, character)?).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        let Portrait { look, motion_table, scale } = Portrait::from_bytes(&bytes)?;
        RenderObject::at_ease(assets, look, motion_table, scale)
    }
}

impl Drop for Portraits {
    fn drop(&mut self) {
        self.save();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens_whole_and_nothing_else_does() {
        let stored = b"\x01\0\0\0\x01\0\0\x02\x01\0\0\x09\0\0\xC0\x3F\x11\0\0\x01\x02\x03\0\0";
        let portrait = Portrait::from_bytes(stored).unwrap();
        assert_eq!((portrait.look.model.0, portrait.motion_table.0, portrait.scale), (0x0200_0001, 0x0900_0001, 1.5));
        assert_eq!(portrait.look.changes.anim_part_changes[0].part_id.0, 0x0100_0003);
        assert_eq!(portrait.to_bytes().unwrap(), stored);
        assert!((0..20).all(|length| Portrait::from_bytes(&stored[..length]).is_none()));
        assert_eq!(Portrait::from_bytes(&[&[2], &stored[1..]].concat()), None);
    }
}
