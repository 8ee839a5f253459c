//! `diff`: what another set of dats adds, removes and changes, and an overlay of that.

use super::changes::{self, Change};
use crate::arguments::DiffArguments;
use crate::output::Output;
use crate::report::{list, row, text};
use crate::selection::Selection;
use crate::source::{File, Source};
use acdream_engine::dat::records::Iteration;
use acdream_engine::dat::{FileChange, Overlay, OverlayFolder};
use acdream_engine::text::counted;
use acdream_engine::wire::Describe;
use anyhow::Context;
use std::io::Write;

/// In text, a record's changes beyond this many are only counted.
const MOST_SHOWN: usize = 20;

/// A record as the two sides have it.
#[derive(Clone, Copy)]
enum Pair<'a> {
    Removed(&'a File),
    Added(&'a File),
    Both(&'a File, &'a File),
}

impl Pair<'_> {
    fn file(&self) -> &File {
        let (Self::Removed(file) | Self::Added(file) | Self::Both(_, file)) = self;
        file
    }
}

/// Both lists are in order of id, and then of dat.
fn pair_up<'a>(olds: &'a [File], news: &'a [File]) -> Vec<Pair<'a>> {
    let key = |file: &File| (file.id(), file.dat);
    let mut pairs = Vec::with_capacity(olds.len().max(news.len()));
    let mut news = news.iter().peekable();
    for old in olds {
        while let Some(new) = news.next_if(|new| key(new) < key(old)) {
            pairs.push(Pair::Added(new));
        }
        pairs.push(news.next_if(|new| key(new) == key(old)).map_or(Pair::Removed(old), |new| Pair::Both(old, new)));
    }
    pairs.extend(news.map(Pair::Added));
    pairs
}

/// The other side. A folder that is an overlay stands for our own dats with that over them.
fn open_other(own: &Source, arguments: &DiffArguments) -> anyhow::Result<Source> {
    let other = Source::open(Some(&arguments.other_dir), None, own.only)?;
    if !other.dats.archives().all(|(_, archive)| OverlayFolder::is_overlay(archive)) {
        return Ok(other);
    }
    own.under(&OverlayFolder::new(&arguments.other_dir).load()?)
}

pub(super) fn run(old: &Source, arguments: &DiffArguments, out: &mut Output) -> anyhow::Result<()> {
    let new = &open_other(old, arguments)?;
    let folder = arguments.output.as_ref().map(OverlayFolder::new);
    if let Some(folder) = &folder {
        folder.load_for_adding()?;
    }
    let [mut olds, news] = [old, new].map(|source| source.files(&Selection::default()));
    for dat in old.dat_kinds().filter(|dat| !new.dats.has_dat(*dat)) {
        tracing::info!("{} has no {}, so that is not compared", arguments.other_dir.display(), dat.file_name());
        olds.retain(|file| file.dat != dat);
    }
    let pairs = pair_up(&olds, &news);

    let is_json = out.is_json;
    let judge = |pair: &Pair<'_>| {
        let (word, changes) = match pair {
            Pair::Removed(_) => ("removed", Vec::new()),
            Pair::Added(_) => ("added", Vec::new()),
            Pair::Both(before, after) if old.payload(before)? == new.payload(after)? => return Ok(None),
            Pair::Both(before, after) => match (old.decode(before), new.decode(after)) {
                (Ok(before), Ok(after)) => ("changed", changes::between([(old, &before), (new, &after)], is_json)),
                (Err(fault), _) | (_, Err(fault)) => {
                    old.pass_over(fault);
                    ("changed", Vec::new())
                }
            },
        };
        Ok(Some(Box::new((*pair.file(), word, changes))))
    };
    let mut differing = Vec::new();
    let mut printed = Ok(());
    old.scan_items(None, &pairs, Pair::file, judge, |verdict| {
        let Some((file, word, changes)) = verdict.map(|verdict| *verdict) else { return Ok(()) };
        differing.push(file);
        if printed.is_ok() {
            printed = print(&file, word, &changes, out);
        }
        // The overlay and the verdict do not depend on whether the list is read to its end.
        if folder.is_some() || arguments.exit_code { Ok(()) } else { std::mem::replace(&mut printed, Ok(())) }
    })?;
    tracing::info!("{} of {} records differ", differing.len(), pairs.len());
    new.finish()?;
    if let Some(folder) = &folder {
        old.finish().context("no overlay was written")?;
        let overlay = overlay_of(new, &differing)?;
        folder.add(&overlay)?;
        tracing::info!("put {} in the overlay", counted(overlay.changes().count(), "record"));
    }
    anyhow::ensure!(!arguments.exit_code || differing.is_empty(), "the dats differ");
    printed
}

/// The iteration is left out, as it is the count of a dat's own updates.
fn overlay_of(new: &Source, differing: &[File]) -> anyhow::Result<Overlay> {
    let mut overlay = Overlay::default();
    for file in differing.iter().filter(|file| file.id() != Iteration::ID) {
        let change = match new.dats.find(file.dat, file.id())? {
            Some(entry) => FileChange::Stored(new.dats.read(file.dat, &entry)?.into()),
            None => FileChange::Removed,
        };
        overlay.insert(file.dat, file.id(), change).context("the changes are too many for an overlay")?;
    }
    Ok(overlay)
}

/// Prints what has become of a record, such as "added", and the fields that have changed.
pub(super) fn print(file: &File, word: &str, changes: &[Change], out: &mut Output) -> anyhow::Result<()> {
    if out.is_json {
        let fields = list(changes.iter().map(|change| row! { path: change.path, old: change.old, new: change.new }));
        return out.print(&file.described([("change", text(word)), ("fields", fields)]));
    }
    let id = out.value(&file.id().describe(), file.id());
    writeln!(out, "{word:7} {id} {} {}", file.dat, file.kind_name())?;
    for change in changes.iter().take(MOST_SHOWN) {
        writeln!(out, "  {change}")?;
    }
    if changes.len() > MOST_SHOWN {
        writeln!(out, "  and {} more; --json has them all", changes.len() - MOST_SHOWN)?;
    }
    Ok(())
}
