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
    ("json", FileKind::Json),
    ("bin", FileKind::Raw),
];

pub(crate) fn run(
    source: &Source,
    Picture { subject, output, collision }: &Picture,
    setup: Option<DataId>,
) -> anyhow::Result<()> {
    let file = source.find(subject.id)?;
    let format = extension(output);
    anyhow::ensure!(!collision || format == "glb", "--collision is for .glb files");
    let unfit = || format!("{} is of type {}, which cannot be saved as .{format}", file.id(), file.kind_name());
    let known = FORMATS.into_iter().find(|(name, _)| *name == format);
    let (_, kind) = known.context("the file must end in .png, .glb, .wav, .mp3, .json or .bin")?;
    let output = Output::new(output, kind);
    output.check()?;
    let bytes = match kind {
        FileKind::Json => (safe_json(serde_json::to_string_pretty(&source.line(&file)?)?) + "\n").into_bytes(),
        FileKind::Png => {
            let picture = pictures::of(&source.assets(), &source.decode(&file)?)?.with_context(unfit)?;
            return Ok(output.write_png(&picture)?);
        }
        FileKind::Glb => scene::of(source, &file, setup, *collision)?,
        FileKind::Wav | FileKind::Mp3 => {
            let AnyRecord::Wave(wave) = source.decode(&file)? else { bail!(unfit()) };
            if kind == FileKind::Wav { sound::riff(&wave) } else { sound::mp3(wave)? }
        }
        _ => source.payload(&file)?.into_owned(),
    };
    Ok(output.write(&bytes)?)
}
