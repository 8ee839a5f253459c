//! `import`: turns what `export` and `dump` write back into records, checks them all, and adds them to an overlay.

mod imported;
mod json;
mod picture;
mod pixels;
mod raw;
mod sound;

use super::{diff, lint};
use crate::arguments::ImportArguments;
use crate::format::extension;
use crate::output::Output;
use crate::parsing::hex_digits;
use crate::source::{File, Source};
use crate::{input, progress};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, FileChange, Overlay, OverlayFolder};
use acdream_engine::dat::{PixelError, PixelOptions, RecordKind};
use acdream_engine::files::FileKind;
use acdream_engine::text::counted;
use acdream_engine::wire::printable;
use anyhow::{Context, bail, ensure};
use imported::Imported;
use picture::PictureReader;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// JSON takes a few times the bytes of its records, and an overlay holds half a gibibyte of those.
const LARGEST_FILE: u64 = 2 << 30;
/// Rebuilding recurses as deep as the JSON is nested.
const STACK_BYTES: usize = 256 << 20;
const MOST_WARNINGS: usize = 20;
const ID_DIGITS: usize = 8;

/// The id in a file's name, as in `0600010B.png` or `bark-0x0600010B.png`.
fn id_in_name(path: &Path) -> Option<DataId> {
    let stem = path.file_stem()?.to_string_lossy();
    let mut words = stem.split(|sign: char| !sign.is_ascii_alphanumeric()).map(hex_digits);
    words.find_map(|word| word.parse().ok().filter(|_| word.len() == ID_DIGITS))
}

/// A folder stands for the files in it that are of a format that can be imported.
fn files_in(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries = std::fs::read_dir(path).with_context(|| input::cannot_read(path))?;
        let mut inside = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
        inside.retain(|file| ["json", "jsonl", "png", "wav", "bin"].contains(&extension(file).as_str()));
        ensure!(!inside.is_empty(), "{} has no JSON, PNG, WAV or .bin file", path.display());
        inside.sort();
        files.append(&mut inside);
    }
    Ok(files)
}

/// The records in one file. `current` is the dats with the overlay so far.
fn records_in(
    path: &Path,
    current: &Source,
    picture_reader: &PictureReader<'_>,
    arguments: &ImportArguments,
) -> anyhow::Result<Vec<Imported>> {
    let bytes = input::read(path, LARGEST_FILE)?;
    let id = || {
        let id = arguments.id.or_else(|| id_in_name(path));
        id.context("say which record it is for, with --id ID or with the id in its name, as in 0600010B.png")
    };
    // Raw bytes can look like anything.
    let kind = if extension(path) == "bin" { FileKind::Raw } else { FileKind::of(&bytes) };
    let mut records = match kind {
        FileKind::Png => return picture_reader.read(&bytes, id()?),
        FileKind::Wav => return Ok(vec![sound::read(&bytes, id()?, current)?]),
        FileKind::Raw if extension(path) == "bin" => vec![raw::read(bytes, arguments.id, id_in_name(path), current)?],
        FileKind::Json | FileKind::RecordJson | FileKind::Text => json::read(&bytes, current)?,
        _ if extension(path).starts_with("json") => json::read(&bytes, current)?,
        other => bail!("it is {other}; import takes JSON, JSON Lines, PNG, WAV, and raw records that end in .bin"),
    };
    if let Some(id) = arguments.id {
        let [record] = &mut records[..] else { bail!("--id is for one record, and there are {}", records.len()) };
        record.renumber(id)?;
    }
    Ok(records)
}

/// What has been read so far, and the file and line that each record came from.
#[derive(Default)]
struct Batch {
    changes: Overlay,
    origins: BTreeMap<(DataId, DatKind), String>,
}

impl Batch {
    fn add(&mut self, path: &Path, Imported { dat, id, payload, line }: Imported) -> anyhow::Result<()> {
        let origin = format!("{}{}", path.display(), line.map(|line| format!(": line {line}")).unwrap_or_default());
        let change = FileChange::Stored(payload.into());
        if let Some(earlier) = self.origins.get(&(id, dat)) {
            ensure!(
                self.changes.get(dat, id) == Some(&change),
                "{origin}: {id} is also in {earlier}, and differs there"
            );
        }
        self.changes.insert(dat, id, change).context("the records are too many for an overlay")?;
        self.origins.insert((id, dat), origin);
        Ok(())
    }

    fn read(original: &Source, earlier: &Source, arguments: &ImportArguments) -> anyhow::Result<Self> {
        let mut batch = Self::default();
        let files = files_in(&arguments.files)?;
        ensure!(arguments.id.is_none() || files.len() == 1, "--id is for one file");
        let bar = progress::counting(files.len(), "files");
        // A picture may be for a texture that another of the files makes.
        let (pictures, others): (Vec<_>, Vec<_>) = files.iter().partition(|path| extension(path) == "png");
        for paths in [others, pictures] {
            let current = earlier.under(&batch.changes)?;
            let picture_reader = PictureReader::new(original, &current, arguments.keep_palette);
            for path in paths {
                let records = records_in(path, &current, &picture_reader, arguments);
                for record in records.with_context(|| path.display().to_string())? {
                    batch.add(path, record)?;
                }
                bar.inc(1);
            }
        }
        Ok(batch)
    }
}

/// Fails for a record that the game could not use.
fn check(after: &Source, file: &File) -> anyhow::Result<()> {
    let payload = after.payload(file)?;
    let record = after.dats.decode(file.dat, file.id(), &payload)?;
    let name = format!("{} {}", file.kind_name(), file.id());
    if file.kind().is_some_and(RecordKind::begins_with_id)
        && let Some(own_id) = payload.first_chunk().map(|word| DataId(u32::from_le_bytes(*word)))
    {
        ensure!(own_id == file.id(), "{name}: value.id: it is {own_id}; to copy a record, import it with --id NEW");
    }
    if let AnyRecord::RenderSurface(image) = record {
        match image.decode(PixelOptions::default()) {
            // Its palette is looked for with the other references.
            Ok(_) | Err(PixelError::Palette { .. }) => {}
            Err(error) => bail!("{name}: value.source_data: {error}"),
        }
    }
    Ok(())
}

/// Leaves out the records that the dats have already, which would only hide later changes to those dats.
fn needed_changes(changes: &Overlay, base: &Source) -> anyhow::Result<Overlay> {
    let mut needed = Overlay::default();
    for (dat, id, change) in changes.changes() {
        let is_there =
            matches!((change, base.dats.payload(dat, id)), (FileChange::Stored(new), Ok(old)) if **new == *old);
        if !is_there {
            needed.insert(dat, id, change.clone())?;
        }
    }
    Ok(needed)
}

pub(super) fn run(source: &Source, arguments: &ImportArguments, out: &mut Output) -> anyhow::Result<()> {
    let folder = OverlayFolder::new(&arguments.output);
    let earlier = folder.load_for_adding()?;
    let before = source.under(&earlier)?;
    let deep_stack = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK_BYTES).build()?;
    let batch = deep_stack.install(|| Batch::read(source, &before, arguments))?;
    let after = before.under(&batch.changes)?;

    let mut files = Vec::new();
    for ((id, dat), origin) in &batch.origins {
        let file = File { dat: *dat, entry: after.dats.find(*dat, *id)?.context("a record was lost")? };
        let word = match before.dats.payload(*dat, *id) {
            Ok(old) if old == after.payload(&file)? => "same",
            Ok(_) => "changed",
            Err(_) => "added",
        };
        if word != "same" {
            check(&after, &file).with_context(|| origin.clone())?;
        }
        files.push((file, word));
    }
    let linter = lint::RecordLinter::new(&after);
    let changed = files.iter().filter(|(_, word)| *word != "same");
    let findings: Vec<_> = changed.flat_map(|(file, _)| linter.check(file).unwrap_or_default()).collect();
    folder.add(&needed_changes(&batch.changes, &source.without_overlay().under(&earlier)?)?)?;

    for finding in findings.iter().take(MOST_WARNINGS) {
        tracing::warn!("{}", printable(&finding.to_string()));
    }
    if findings.len() > MOST_WARNINGS {
        tracing::warn!("and {}; `lint` lists them all", counted(findings.len() - MOST_WARNINGS, "more finding"));
    }
    for (file, word) in &files {
        diff::print(file, word, &[], out)?;
    }
    Ok(())
}
