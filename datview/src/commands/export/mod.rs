//! `export`: a record as a file that other programs open.

mod batch;
mod contents;
mod drawable;
mod glb;
pub(super) mod map;
mod picture;
mod plan;
mod scene;
mod sound;
mod terrain;

pub(super) use scene::Options;

use crate::format::Format;
use crate::output;
use crate::picture_arguments::{ExportArguments, Named};
use crate::source::{File, Source};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::files::Output;
use anyhow::ensure;
use contents::contents;
use std::io::Read;
use std::path::Path;

pub(super) fn run(source: &Source, arguments: &ExportArguments, out: &mut output::Output) -> anyhow::Result<()> {
    let ExportArguments { records, output, format, collision, setup, motion } = arguments;
    let mut options = Options { collision: *collision, setup: *setup, motions: motion, motion_table: Id::NONE };
    let named = records.named()?;
    let chosen = if matches!(named, Named::One(_)) { Some(Format::of_path(output)?) } else { *format };
    ensure!(format.is_none() || *format == chosen, "--format differs from the file's extension");
    ensure!(!collision || chosen == Some(Format::Glb), "--collision is for .glb files");
    ensure!(
        motion.is_empty() || chosen == Some(Format::Glb) && !collision,
        "--motion is for .glb files of what is drawn"
    );
    match named {
        Named::Many(selection) => batch::run(source, &selection, output, chosen, &options, out),
        Named::One(target) => {
            if !motion.is_empty() {
                options.motion_table = source.subject(target)?.dressed.motion_table;
            }
            save(source, &source.find_target(target)?, output, Format::of_path(output)?, &options)
        }
    }
}

/// Writes one record to one file.
pub(super) fn save(
    source: &Source,
    file: &File,
    path: &Path,
    format: Format,
    options: &Options<'_>,
) -> anyhow::Result<()> {
    let output = Output::new(path, format.file_kind());
    output.check()?;
    let bytes = contents(source, file, format, options)?;
    if format == Format::Bin {
        check_earlier_is_a_record(source, path, &bytes)?;
    }
    Ok(output.write(&bytes)?)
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
    ensure!(
        length == 0 || holds(payload) || holds_record_of_its_id().unwrap_or(false),
        "cannot write {}: it is not a record of these dats, and will not be replaced; choose another name",
        path.display()
    );
    Ok(())
}
