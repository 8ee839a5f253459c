//! Exports each record of a range or a type to a folder, under a name that `import` reads its id from.

use super::{Format, Options, save};
use crate::arguments::Selection;
use crate::output::Output;
use crate::progress;
use crate::report::{row, text};
use crate::source::{File, Source};
use acdream_engine::files::WriteError;
use anyhow::{Context, ensure};
use rayon::prelude::*;
use std::path::Path;

/// A record that is in a dat other than its type's, as a high-resolution image is, has that dat's name too.
fn file_name(file: &File, format: Format) -> String {
    let is_at_home = file.kind().is_some_and(|kind| kind.dat() == file.dat);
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
        match save(source, file, &folder.join(file_name(file, *format)), *format, options) {
            Ok(()) => Ok(1_u32),
            Err(error) if error.is::<WriteError>() => Err(error),
            Err(error) => {
                bar.suspend(|| source.pass_over(format!("{}: {error:#}", file.id())));
                Ok(0)
            }
        }
    };
    let exported = chosen.par_iter().map(export).sum::<anyhow::Result<u32>>()?;
    drop(bar);
    let left_out = (files.len() - chosen.len()) as u32;
    out.print(&row! { folder: text(folder.display()), exported: exported, of_other_types: left_out })
}
