//! `export`: a record as a file that other programs open.

mod drawable;
mod glb;
pub(crate) mod map;
pub(crate) mod pictures;
mod scene;
mod sound;

pub(crate) use drawable::Drawable;

use crate::arguments::Picture;
use crate::source::Source;
use acdream_engine::dat::{AnyRecord, DataId};
use acdream_engine::files::{FileKind, Output};
use anyhow::{Context, bail};
use std::path::Path;

/// A file's extension, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn save_png(path: &Path, image: &image::RgbaImage) -> anyhow::Result<()> {
    Ok(Output::new(path, FileKind::Png).write_png(image)?)
}

pub(crate) fn run(
    source: &Source,
    Picture { subject, output, collision }: &Picture,
    setup: Option<DataId>,
) -> anyhow::Result<()> {
    let file = source.find(subject.id)?;
    let format = extension(output);
    anyhow::ensure!(!collision || format == "glb", "--collision is for .glb files");
    let unfit = || format!("{} is of type {}, which cannot be saved as .{format}", file.id(), file.kind_name());
    let bytes = match format.as_str() {
        "bin" => source.payload(&file)?.into_owned(),
        "json" => [serde_json::to_vec_pretty(&source.line(&file)?)?, b"\n".into()].concat(),
        "png" => {
            return save_png(output, &pictures::of(&source.assets(), &source.decode(&file)?)?.with_context(unfit)?);
        }
        "glb" => scene::of(source, &file, setup, *collision)?,
        "wav" | "mp3" => {
            let AnyRecord::Wave(wave) = source.decode(&file)? else { bail!(unfit()) };
            if format == "wav" { sound::riff(&wave) } else { sound::mp3(wave)? }
        }
        _ => bail!("the file must end in .png, .glb, .wav, .mp3, .json or .bin"),
    };
    Ok(Output::new(output, FileKind::of(&bytes)).write(&bytes)?)
}
