//! `merge`: whole dats with the overlay applied, for a server or the retail client.

use crate::output::Output;
use crate::progress;
use crate::report::{list, row, text};
use crate::source::Source;
use acdream_engine::dat::records::Iteration;
use acdream_engine::dat::{Archive, ArchiveWriter, DatKind, DataId, Entry, FileChange, OverlayFolder, dat_files_in};
use acdream_engine::files::{self, FileKind};
use acdream_engine::wire::Wire;
use anyhow::{Context, ensure};
use indicatif::ProgressBar;
use rustc_hash::FxHashMap;
use std::path::Path;

/// The versions in the entries of retail's dats: of the file of iterations, and of a record that was never patched.
const VERSION_OF_ITERATIONS: u16 = 1;
const VERSION_OF_A_RECORD: u16 = 2;

/// The dat that clients may already have, against which a record counts as changed.
struct Previous<'a> {
    archive: &'a Archive,
    entries: FxHashMap<DataId, Entry>,
    iteration: Iteration,
}

impl<'a> Previous<'a> {
    fn of(archive: &'a Archive) -> anyhow::Result<Self> {
        let entries: FxHashMap<_, _> =
            archive.entries().map(|entry| entry.map(|entry| (entry.id, entry))).collect::<Result<_, _>>()?;
        let iteration = match entries.get(&Iteration::ID) {
            Some(entry) => Iteration::from_bytes(&archive.read(entry)?).context("its iteration cannot be read")?,
            None => Iteration::default(),
        };
        Ok(Self { archive, entries, iteration })
    }

    fn next_iteration(&self) -> anyhow::Result<u32> {
        let ends = self.iteration.runs.iter().map(|run| run.first.saturating_add(run.length.unwrap_or(1)));
        let next = ends.max().unwrap_or(1);
        ensure!(Iteration::NUMBERS.contains(&next), "there is no iteration after its last");
        Ok(next)
    }
}

struct Merged {
    bytes: Vec<u8>,
    iteration: u32,
    changed: u32,
}

fn merge(source: &Source, dat: DatKind, earlier: Option<&Path>, bar: &ProgressBar) -> anyhow::Result<Merged> {
    let own = source.dats.archive(dat)?;
    let mut previous = Previous::of(own)?;
    // A client that took an earlier merge asks only for what is newer than that.
    let earlier = earlier.map(Archive::open).transpose()?;
    if let Some(earlier) = earlier.as_ref().map(Previous::of).transpose()?
        && earlier.iteration.total > previous.iteration.total
    {
        previous = earlier;
    }
    let next = previous.next_iteration()?;
    // The sandbox's server knows its own dats by their mark.
    let is_sandbox = own.header().version_guid == FileKind::OUR_MARK;
    let mark = if is_sandbox { FileKind::OUR_MARK } else { FileKind::MERGED_MARK };
    let mut writer = ArchiveWriter::like(dat, own.header()).with_version_guid(mark);
    let mut changed = 0;
    for entry in source.dats.entries(dat).filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.id == Iteration::ID)) {
        let entry = entry?;
        let payload = source.dats.read(dat, &entry)?;
        let before = previous.entries.remove(&entry.id);
        let is_untouched = std::ptr::eq(previous.archive, own) && source.dats.overlay().get(dat, entry.id).is_none();
        let is_same = |before: &Entry| is_untouched || previous.archive.read(before).is_ok_and(|old| old == payload);
        let stored = before.filter(is_same).unwrap_or_else(|| {
            changed += 1;
            let new = Entry { id: entry.id, version: VERSION_OF_A_RECORD, ..Entry::default() };
            Entry { iteration: next, ..before.unwrap_or(new) }
        });
        writer.add_as(stored, &payload);
        bar.inc(u64::from(entry.size).next_multiple_of(own.header().block_size.into()));
    }
    let first = Entry { id: Iteration::ID, version: VERSION_OF_ITERATIONS, ..Entry::default() };
    let iteration_entry = previous.entries.remove(&Iteration::ID).unwrap_or(first);
    // Those that are left have been removed.
    changed += previous.entries.len() as u32;
    let iteration = if changed == 0 { previous.iteration } else { previous.iteration.with(&[next]) };
    writer.add_as(iteration_entry, &iteration.to_bytes()?);
    Ok(Merged { bytes: writer.finish()?, iteration: iteration.total, changed })
}

/// A server reads every record of its dats, so one that cannot be read must not get into them.
fn check_overlay(source: &Source) -> anyhow::Result<()> {
    let overlay = source.dats.overlay();
    ensure!(!overlay.is_empty(), "there is nothing to merge; name a folder of changes with --overlay DIR");
    for (dat, id, change) in overlay.changes().filter(|(dat, ..)| source.only.is_none_or(|only| only == *dat)) {
        source.dats.archive(dat).with_context(|| format!("the overlay's record {id} cannot be merged"))?;
        if let FileChange::Stored(payload) = change {
            source.dats.decode(dat, id, payload).context("the overlay has a record that cannot be read")?;
        }
    }
    Ok(())
}

pub(super) fn run(source: &Source, folder: &Path, out: &mut Output) -> anyhow::Result<()> {
    check_overlay(source)?;
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let inputs = dat_files_in(source.dats.folder()).unwrap_or_default();
    let output =
        |path: &Path| files::Output::new(path, FileKind::OurDat).apart_from(inputs.iter().map(|(_, path)| path));
    let existing = dat_files_in(folder)?;
    for (_, path) in &existing {
        output(path).check()?;
        let is_overlay = OverlayFolder::is_overlay(&Archive::open(path)?);
        ensure!(!is_overlay, "{} is an overlay, and will not be replaced; choose another folder", folder.display());
    }

    let bar = progress::of_bytes(source.bytes());
    let mut drafts = Vec::new();
    let mut rows = Vec::new();
    for (dat, _) in source.archives() {
        let earlier = existing.iter().find(|(other, _)| *other == dat).map(|(_, path)| path.as_path());
        let path = earlier.map_or_else(|| folder.join(dat.file_name()), Path::to_owned);
        let merged = merge(source, dat, earlier, &bar).with_context(|| format!("cannot merge {}", dat.file_name()))?;
        drafts.push(output(&path).prepare(&merged.bytes)?);
        rows.push(
            row! { dat: text(dat), iteration: merged.iteration, changed: merged.changed, file: text(path.display()) },
        );
    }
    for draft in drafts {
        draft.commit()?;
    }
    drop(bar);
    out.print(&list(rows))
}
