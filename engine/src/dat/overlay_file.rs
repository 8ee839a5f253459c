//! Keeps one server's overlay on disk.
//!
//! The file is a dat. The ids of the four dats overlap, so its files are numbered in order, and the first two say what
//! the others are: a [`Seal`], and then an [`Index`].

use super::overlay::{FileChange, Overlay};
use super::{Archive, ArchiveWriter, DatKind, DataId, Dats};
use crate::files::{FileKind, Output};
use crate::wire::{Wire, printable};
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u32 = 1;
const SEAL_ID: DataId = DataId(1);
const INDEX_ID: DataId = DataId(2);
/// Links between blocks and the directory add less than an eighth to an overlay.
const LARGEST_FILE: usize = Overlay::LARGEST + Overlay::LARGEST / 8;
/// The most characters of a server's address that go into the file's name.
const LONGEST_NAME: usize = 80;

#[derive(Wire, Debug)]
struct Seal {
    format_version: u32,
    /// The CRC-32 of the index and of all the files after it.
    checksum: u32,
}

#[derive(Wire, Debug)]
struct Index {
    owner: String,
    /// One for each of [`DatKind::ALL`].
    dats: Vec<Changes>,
}

#[derive(Wire, Debug, Default)]
struct Changes {
    stored: Vec<DataId>,
    awaited: Vec<DataId>,
    removed: Vec<DataId>,
}

/// The place of the overlay that one server has laid over one version of the player's dats.
#[derive(Debug, Clone)]
pub struct OverlayFile {
    path: PathBuf,
    /// The server, and the iterations of the dats underneath.
    owner: String,
}

impl OverlayFile {
    /// Names the file in `folder`. Nothing is read or made yet.
    pub fn new(folder: &Path, server: &str, own_dats: &Dats) -> Self {
        let iterations = DatKind::ALL.map(|dat| own_dats.iteration(dat).map_or(0, |iteration| iteration.total));
        let owner = format!("{} over {iterations:?}", server.escape_default());
        let checksum = crc32fast::hash(owner.as_bytes());
        let plain = |sign: char| if sign.is_ascii_alphanumeric() { sign } else { '-' };
        let name: String = server.chars().take(LONGEST_NAME).map(plain).collect();
        Self { path: folder.join(format!("{name}-{checksum:08x}.dat")), owner }
    }

    /// Where it is, or will be.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads and checks all of the file. One that is damaged is set aside with a warning, and counts as empty.
    pub fn load(&self) -> Overlay {
        let warn = |problem: String| {
            let path = self.path.display();
            tracing::warn!("{}", printable(&format!("the patches in {path} will be fetched again: {problem}")));
            Overlay::default()
        };
        let bytes = match self.read() {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Overlay::default();
            }
            Err(error) => return warn(error.to_string()),
        };
        self.decode(bytes).unwrap_or_else(|damage| {
            let aside = self.path.with_extension("damaged");
            warn(match fs::rename(&self.path, &aside) {
                Ok(()) => format!("{damage:#}; it has been set aside as {}", aside.display()),
                Err(error) => format!("{damage:#}; it cannot be set aside: {error}"),
            })
        })
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&self, overlay: &Overlay) -> anyhow::Result<()> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        Ok(Output::new(&self.path, FileKind::OurDat).write(&self.encode(overlay)?)?)
    }

    /// Deletes the file, if there is one.
    pub fn remove(&self) -> anyhow::Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", self.path.display())),
        }
    }

    /// The file is not mapped, as Windows would then let no other client replace it.
    fn read(&self) -> std::io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(&self.path)?.is_file() {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        let mut bytes = Vec::new();
        File::open(&self.path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn encode(&self, overlay: &Overlay) -> anyhow::Result<Vec<u8>> {
        let mut dats = Vec::from(DatKind::ALL.map(|_| Changes::default()));
        let mut payloads: Vec<&[u8]> = Vec::new();
        for (dat, id, change) in overlay.changes() {
            let changes = &mut dats[dat as usize];
            match change {
                FileChange::Stored(payload) => {
                    changes.stored.push(id);
                    payloads.push(payload);
                }
                FileChange::Awaited => changes.awaited.push(id),
                FileChange::Removed => changes.removed.push(id),
            }
        }
        let index = Index { owner: self.owner.clone(), dats }.to_bytes()?;
        // The cell dat has the smallest blocks.
        let mut writer = ArchiveWriter::new(DatKind::Cell).with_version_guid(FileKind::OUR_MARK);
        let mut checksum = crc32fast::Hasher::new();
        for (number, payload) in (INDEX_ID.0..).zip(std::iter::once(index.as_slice()).chain(payloads)) {
            checksum.update(payload);
            writer.add_payload(DataId(number), payload);
        }
        writer
            .add_payload(SEAL_ID, &Seal { format_version: FORMAT_VERSION, checksum: checksum.finalize() }.to_bytes()?);
        Ok(writer.finish()?)
    }

    fn decode(&self, bytes: Vec<u8>) -> anyhow::Result<Overlay> {
        ensure!(bytes.len() <= LARGEST_FILE, "the file is larger than {} MiB", LARGEST_FILE >> 20);
        ensure!(FileKind::of(&bytes) == FileKind::OurDat, "the file is not one of our dats");
        let archive = Archive::new("the file".into(), bytes)?;
        let read = |id: DataId| archive.read_id(id)?.with_context(|| format!("the file lacks its part {}", id.0));
        let seal = Seal::from_bytes(&read(SEAL_ID)?).context("the file's seal is damaged")?;
        let version = seal.format_version;
        ensure!(version == FORMAT_VERSION, "the file is of format {version}, and this acdream reads {FORMAT_VERSION}");

        let mut checksum = crc32fast::Hasher::new();
        let index = read(INDEX_ID)?;
        checksum.update(&index);
        let index = Index::from_bytes(&index).context("the file's index is damaged")?;
        let mut overlay = Overlay::default();
        let mut part = INDEX_ID;
        for (dat, changes) in DatKind::ALL.into_iter().zip(index.dats) {
            for id in changes.stored {
                part.0 += 1;
                let payload = read(part)?;
                checksum.update(&payload);
                overlay.insert(dat, id, FileChange::Stored(payload.into()))?;
            }
            for id in changes.awaited {
                overlay.insert(dat, id, FileChange::Awaited)?;
            }
            for id in changes.removed {
                overlay.insert(dat, id, FileChange::Removed)?;
            }
        }
        ensure!(checksum.finalize() == seal.checksum, "the file is damaged: its checksum is wrong");
        ensure!(index.owner == self.owner, "the file belongs to another server, or to other dats");
        Ok(overlay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn file_of(folder: &Path, server: &str) -> OverlayFile {
        OverlayFile::new(folder, server, &Dats::from_archives(PathBuf::new(), Vec::new()).unwrap())
    }

    fn sample() -> Overlay {
        let mut overlay = Overlay::default();
        for (number, dat) in (0..).zip(DatKind::ALL) {
            overlay.insert(dat, DataId(1), FileChange::Stored(vec![number; 200 * usize::from(number)].into())).unwrap();
            overlay.insert(dat, DataId(2), FileChange::Awaited).unwrap();
            overlay.insert(dat, DataId(u32::MAX), FileChange::Removed).unwrap();
        }
        overlay
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn damage_never_gives_another_overlay(at: prop::sample::Index, flip in 1_u8.., is_cut in prop::bool::weighted(0.1)) {
            let file = file_of(Path::new(""), "a.test:9000");
            let mut bytes = file.encode(&sample()).unwrap();
            let at = at.index(bytes.len());
            if is_cut {
                bytes.truncate(at);
            } else {
                bytes[at] ^= flip;
            }
            if let Ok(overlay) = file.decode(bytes) {
                prop_assert!(!is_cut);
                prop_assert_eq!(overlay, sample());
            }
        }
    }

    #[test]
    fn each_server_has_a_file_of_its_own_in_the_folder() {
        let folder = tempfile::tempdir().unwrap();
        let ours = file_of(folder.path(), "a.test:9000");
        ours.save(&sample()).unwrap();
        assert_eq!(ours.load(), sample());
        for server in ["a.test:9010", "a-test:9000", "../a.test:9000", "é.test:9000", &"a".repeat(300)] {
            let theirs = file_of(folder.path(), server);
            assert_eq!(theirs.path().parent(), Some(folder.path()));
            assert!(theirs.load().is_empty());
            fs::copy(ours.path(), theirs.path()).unwrap();
            assert!(theirs.load().is_empty() && !theirs.path().exists());
            theirs.save(&sample()).unwrap();
            assert_eq!(theirs.load(), sample());
        }
    }

    #[test]
    fn another_format_is_named() {
        let mut writer = ArchiveWriter::new(DatKind::Cell).with_version_guid(FileKind::OUR_MARK);
        writer.add_payload(SEAL_ID, &Seal { format_version: 2, checksum: 0 }.to_bytes().unwrap());
        let error = file_of(Path::new(""), "a.test:9000").decode(writer.finish().unwrap()).unwrap_err();
        assert_eq!(error.to_string(), "the file is of format 2, and this acdream reads 1");
    }

    #[test]
    fn clients_that_save_at_once_always_read_one_whole_overlay() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_of(folder.path(), "a.test:9000");
        let mut other = sample();
        other.insert(DatKind::Portal, DataId(9), FileChange::Stored(vec![9; 50_000].into())).unwrap();
        let both = [sample(), other];
        std::thread::scope(|scope| {
            for overlay in &both {
                scope.spawn(|| {
                    for _ in 0..10 {
                        file.save(overlay).unwrap();
                        assert!(both.contains(&file.load()));
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
