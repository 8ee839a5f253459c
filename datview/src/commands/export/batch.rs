//! Exports each record of a range or a type to a folder, under a name that `import` reads its id from.

use super::contents::contents;
use super::scene::Options;
use crate::format::Format;
use crate::output::Output;
use crate::progress;
use crate::report::{row, text};
use crate::selection::Selection;
use crate::source::{File, Source};
use acdream_engine::dat::DatKind;
use acdream_engine::files::{Output as OutputFile, WriteError};
use acdream_engine::viewer::StageError;
use anyhow::{Context, ensure};
use rayon::prelude::*;
use std::path::Path;

/// What became of one record.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Exported,
    /// A file of its name was there, with other contents.
    Kept,
    /// It has no picture, or is damaged.
    LeftOut,
}

/// A record has its dat's name too if that is not its type's, as for a high-resolution image, or if it is a cell whose
/// id another dat also uses.
fn file_name(source: &Source, file: &File, format: Format) -> String {
    let is_shared = file.dat == DatKind::Cell
        && DatKind::ALL.into_iter().any(|dat| dat != DatKind::Cell && source.dats.contains(dat, file.id()));
    let is_at_home = !is_shared && file.kind().is_some_and(|kind| kind.dat() == file.dat);
    let dat = if is_at_home { String::new() } else { format!("{}-", file.dat) };
    format!("{dat}{:08X}.{}", file.id().0, format.extension())
}

pub(super) fn run(
    source: &Source,
    selection: &Selection,
    folder: &Path,
    format: Option<Format>,
    options: &Options<'_>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let looks_like_a_file = Format::of_path(folder).is_ok() && !folder.is_dir();
    ensure!(!looks_like_a_file, "a range or a type is exported to a folder, in the format that --format names");
    let files = source.files(selection);
    ensure!(!files.is_empty(), "there are no such records");
    let with_format = |file: &File| {
        let format = format.unwrap_or_else(|| Format::usual_for(file));
        format.can_hold(file).then_some((*file, format))
    };
    let chosen: Vec<(File, Format)> = files.iter().filter_map(with_format).collect();
    ensure!(!chosen.is_empty(), "none of those records can be saved in that format");
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let bar = progress::counting(chosen.len(), "records");
    let export = |(file, format): &(File, Format)| {
        bar.inc(1);
        let output = OutputFile::new(folder.join(file_name(source, file, *format)), format.file_kind());
        output.check()?;
        match contents(source, file, *format, options) {
            Ok(bytes) => write_unless_changed(&output, &bytes),
            Err(error) if matches!(error.downcast_ref(), Some(StageError::Unfit(_))) => {
                bar.suspend(|| tracing::info!("{} is left out: {error}", file.id()));
                Ok(Outcome::LeftOut)
            }
            Err(error) => {
                bar.suspend(|| source.pass_over(format!("{}: {error:#}", file.id())));
                Ok(Outcome::LeftOut)
            }
        }
    };
    let outcomes = chosen.par_iter().map(export).collect::<Result<Vec<_>, WriteError>>()?;
    drop(bar);
    let count = |wanted: Outcome| outcomes.iter().filter(|outcome| **outcome == wanted).count() as u32;
    let kept = count(Outcome::Kept);
    let left_out = (files.len() - chosen.len()) as u32;
    let exported = count(Outcome::Exported);
    out.print(&row! { folder: text(folder.display()), exported: exported, kept: kept, of_other_types: left_out })?;
    ensure!(kept == 0, "files that differ from their records were kept; delete them, or choose another folder");
    Ok(())
}

/// Nobody named this file, and it may have been painted or edited since it was exported.
fn write_unless_changed(output: &OutputFile, bytes: &[u8]) -> Result<Outcome, WriteError> {
    let path = output.path();
    let length = std::fs::metadata(path).map_or(0, |earlier| earlier.len());
    if length == 0 {
        output.write(bytes)?;
    } else if length != bytes.len() as u64 || !std::fs::read(path).is_ok_and(|earlier| earlier == bytes) {
        tracing::warn!("{} differs from the record, and is kept", path.display());
        return Ok(Outcome::Kept);
    }
    Ok(Outcome::Exported)
}
