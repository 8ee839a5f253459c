//! `query`: the records and messages that match.

mod counts;
mod json;
mod keys;
mod logs;
mod matches;
mod messages;
mod options;
mod simple_fields;
mod traces;

pub(crate) use options::Options;

use crate::batch::{self, Item};
use crate::filter::{Filter, Unseen};
use crate::merge::{self, Merged};
use crate::output::Output;
use crate::packets::{self, Depth, PACKET_TAG};
use crate::source::{Opened, Source, warn_of_damage};
use crate::triage::{Analysis, Scanner};
use crate::undecoded;
use acdream_engine::capture::Names;
use acdream_engine::probe::is_printed_key;
use acdream_engine::wire::printable;
use anyhow::{bail, ensure};
use counts::Counts;
use matches::{Found, Matches};
use messages::Messages;
use std::ffi::OsString;
use std::path::Path;
use traces::Traces;

/// A word that ends so, and is no file, is more likely to be a mistyped file than text to search for.
const EXTENSIONS: [&str; 7] = ["log", "txt", "gz", "pcap", "pcapng", "zip", "7z"];

/// What is asked of each file.
struct Query<'a> {
    filter: &'a Filter,
    options: &'a Options,
    names: &'a Names,
}

/// Tells the files from the filter. The words that name files come first, and the last word is always of the filter.
pub(crate) fn split_arguments(first: Source, rest: Vec<OsString>) -> anyhow::Result<(Vec<Source>, Filter)> {
    let is_file = |word: &OsString| word == "-" || Source::from(word.clone()).exists();
    let count = rest.iter().take(rest.len().saturating_sub(1)).take_while(|word| is_file(word)).count();
    let files = [first].into_iter().chain(rest[..count].iter().cloned().map(Source::from)).collect();
    let mut words = Vec::new();
    for (index, word) in rest[count..].iter().enumerate() {
        let Some(text) = word.to_str() else { bail!("the filter is not UTF-8") };
        let path = Path::new(text);
        let as_text = format!("to search for that text, write '\"{text}\"'");
        ensure!(!path.is_file(), "{text} is a file, and the filter comes after all files; {as_text}");
        let looks_like_file = path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own == *known));
        let is_before_filter = index == 0 && count + 1 < rest.len() && !text.contains(['=', '~']);
        ensure!(!(looks_like_file && is_before_filter), "there is no file {text}; {as_text}");
        words.push(text);
    }
    Ok((files, words.join(" ").parse()?))
}

pub(crate) fn run(
    files: &[Source],
    filter: &Filter,
    options: &Options,
    names: &Names,
    out: &mut Output,
) -> anyhow::Result<()> {
    let query = Query { filter, options, names };
    let mut counts = Counts::default();
    let mut unseen: Option<Unseen> = None;
    let mut groups = undecoded::Groups::default();
    let mut gather = |name: &str, found: Found| {
        groups.add(name, found.undecoded);
        unseen = Some(match unseen.take() {
            Some(earlier) => earlier.and(found.unseen),
            None => found.unseen,
        });
        counts.add(found.counts)
    };
    let tally = if options.merge {
        let plan = merge::Plan::of(files)?;
        tracing::info!("{}", plan.summary());
        gather(&plan.capture.to_string(), query.search_merged(&plan, out)?)?;
        None
    } else {
        Some(batch::run(files, out, |item, opened, out| query.search(item, opened, out), gather)?)
    };
    groups.warn();
    if let Some(unseen) = unseen {
        judge(&unseen)?;
        if options.is_counting() {
            counts.print(&options.count_by, out)?;
        }
    }
    tally.map_or(Ok(()), |tally| tally.finish())
}

/// Fails if the files have shown that the filter cannot mean anything.
fn judge(unseen: &Unseen) -> anyhow::Result<()> {
    for tag in &unseen.tags {
        tracing::warn!("no record has the tag [{}]", printable(tag));
    }
    if let Some(mistake) = unseen.mistake.as_ref().filter(|_| !unseen.has_matched) {
        bail!("nothing matches: {mistake}");
    }
    match unseen.keys.first() {
        Some(key) => bail!("no record has a field `{key}`; to search for text, put it in double quotes"),
        None => Ok(()),
    }
}

impl Query<'_> {
    fn search(&self, item: &Item<'_>, opened: Opened, out: &mut Output) -> anyhow::Result<Found> {
        let file = out.file.clone();
        let mut matches = Matches::new(self.filter, self.options, item.name, out);
        match opened {
            Opened::Log(text) => {
                // A healthy log has no `obj=`, for one, and to ask for that is no mistake.
                matches.unseen.excuse(is_printed_key);
                let scanner = logs::search(text, item.is_live, &mut matches)?;
                warn_of_damage(&item.name, &Analysis::default().report(&scanner));
                Ok(matches.finish(Vec::new()))
            }
            Opened::Capture(capture) => {
                let mut messages = Messages::new(self.filter, self.names, &mut matches);
                let extent = packets::read(capture, self.depth(), |step| messages.take(step, &mut matches))?;
                extent.warn_of_losses(file.as_deref());
                Ok(matches.finish(messages.undecoded.report()))
            }
        }
    }

    fn search_merged(&self, plan: &merge::Plan, out: &mut Output) -> anyhow::Result<Found> {
        let name = plan.log.to_string();
        let mut matches = Matches::new(self.filter, self.options, &name, out);
        matches.unseen.excuse(is_printed_key);
        let mut messages = Messages::new(self.filter, self.names, &mut matches);
        let mut scanner = Scanner::for_search();
        let mut traces = Traces::default();
        let extent = plan.read(self.depth(), |merged| match merged {
            Merged::Text(text) => scanner.feed(text, &mut |entry| traces.push(entry, &mut matches)),
            Merged::CompressedDataCut => {
                scanner.note_compressed_data_cut();
                Ok(())
            }
            Merged::Capture(step) => traces.flush(&mut matches).and_then(|()| messages.take(step, &mut matches)),
        })?;
        scanner.finish(&mut |entry| traces.push(entry, &mut matches))?;
        traces.flush(&mut matches)?;
        extent.warn_of_losses(None);
        warn_of_damage(&name, &Analysis::default().report(&scanner));
        Ok(matches.finish(messages.undecoded.report()))
    }

    /// Packets are among the records only for a filter that asks for them.
    fn depth(&self) -> Depth {
        let has_packets = Unseen::of(self.filter).tags.iter().any(|tag| tag == PACKET_TAG);
        if has_packets { Depth::Packets } else { Depth::Messages }
    }
}
