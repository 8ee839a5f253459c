//! `export`: a record as a file that other programs open.

mod drawable;
mod glb;
pub(crate) mod map;
pub(crate) mod pictures;
mod scene;
mod sound;

pub(crate) use drawable::Drawable;

use crate::arguments::Picture;
use crate::output::safe_json;
use crate::source::Source;
use acdream_engine::dat::{AnyRecord, DataId};
use acdream_engine::files::{FileKind, Output};
use anyhow::{Context, bail};
use std::io::Read;
use std::path::Path;

/// A file's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Each extension that can be exported to, with the kind of file that it may replace.
const FORMATS: [(&str, FileKind); 6] = [
    ("png", FileKind::Png),
    ("glb", FileKind::Glb),
    ("wav", FileKind::Wav),
    ("mp3", FileKind::Mp3),
    ("json", FileKind::RecordJson),
    ("bin", FileKind::Raw),
];

pub(crate) fn run(
    source: &Source,
    Picture { subject, output, collision }: &Picture,
    setup: Option<DataId>,
) -> anyhow::Result<()> {
    let file = source.find_target(&subject.id)?;
    let format = extension(output);
    anyhow::ensure!(!collision || format == "glb", "--collision is for .glb files");
    let unfit = || format!("{} is of type {}, which cannot be saved as .{format}", file.id(), file.kind_name());
    let known = FORMATS.into_iter().find(|(name, _)| *name == format);
    let (_, kind) = known.context("the file must end in .png, .glb, .wav, .mp3, .json or .bin")?;
    let output = Output::new(output, kind);
    output.check()?;
    let bytes = match kind {
        FileKind::RecordJson => (safe_json(serde_json::to_string_pretty(&source.line(&file)?)?) + "\n").into_bytes(),
        FileKind::Png => {
            let record = source.decode(&file)?;
            let picture = pictures::of(&source.assets(), &record)?.with_context(unfit)?;
            note_second_image(source, &record);
            return Ok(output.write_png(&picture)?);
        }
        FileKind::Glb => scene::of(source, &file, setup, *collision)?,
        FileKind::Wav | FileKind::Mp3 => {
            let AnyRecord::Wave(wave) = source.decode(&file)? else { bail!(unfit()) };
            if kind == FileKind::Wav { sound::riff(&wave) } else { sound::mp3(wave)? }
        }
        _ => {
            let payload = source.payload(&file)?.into_owned();
            check_earlier_is_a_record(source, output.path(), &payload)?;
            payload
        }
    };
    Ok(output.write(&bytes)?)
}

/// Says so if a texture's picture is not its best, which is in the optional high-resolution dat.
fn note_second_image(source: &Source, record: &AnyRecord) {
    let id = match record {
        AnyRecord::SurfaceTexture(texture) => Some(texture.id.typed()),
        AnyRecord::Surface(surface) => surface.orig_texture_id,
        _ => None,
    };
    if let Some(texture) = id.and_then(|id| source.dats.get(id).ok())
        && let [best, _, ..] = texture.textures[..]
        && let Some(used) = source.assets().stored_image(texture.id.typed()).filter(|used| used.id != best.untyped())
    {
        tracing::info!("its first image, {best}, is not in these dats, so this is the smaller {}", used.id);
    }
}

/// Raw bytes have no signature, so a file is taken for an earlier export only if the dats have the same bytes: as the
/// record that is to be written, or as the one whose id the file begins with.
fn check_earlier_is_a_record(source: &Source, path: &Path, payload: &[u8]) -> anyhow::Result<()> {
    let length = std::fs::metadata(path).map_or(0, |earlier| earlier.len());
    let holds =
        |bytes: &[u8]| length == bytes.len() as u64 && std::fs::read(path).is_ok_and(|earlier| earlier == bytes);
    let holds_record_of_its_id = || -> anyhow::Result<bool> {
        let mut id = [0; 4];
        std::fs::File::open(path)?.read_exact(&mut id)?;
        let file = source.find(DataId(u32::from_le_bytes(id)))?;
        Ok(holds(&source.payload(&file)?))
    };
    anyhow::ensure!(
        length == 0 || holds(payload) || holds_record_of_its_id().unwrap_or(false),
        "cannot write {}: it is not a record of these dats, and will not be replaced; choose another name",
        path.display()
    );
    Ok(())
}
