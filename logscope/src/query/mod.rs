//! `query`: the records and messages that match.

mod counts;
mod json;
mod logs;
mod matches;
mod simple_fields;
mod traces;

use crate::batch::{self, Item};
use crate::filter::{Filter, Sieve, Unseen};
use crate::merge::{self, Merged};
use crate::output::Output;
use crate::packets::{self, Depth, HEADER_KEYS, Numbers, PACKET_TAG, Step};
use crate::source::{Opened, Source, warn_of_damage};
use crate::triage::{Analysis, Entry, Scanner};
use crate::undecoded;
use acdream_engine::capture::Names;
use acdream_engine::capture::analysis::{Undecoded, UndecodedTally};
use acdream_engine::probe::is_printed_key;
use acdream_engine::wire::printable;
use anyhow::{bail, ensure};
use counts::Counts;
use matches::Matches;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use traces::Traces;

/// A word that ends so, and is no file, is more likely to be a mistyped file than text to search for.
const EXTENSIONS: [&str; 7] = ["log", "txt", "gz", "pcap", "pcapng", "zip", "7z"];

/// What to print of the matches.
#[derive(clap::Args, Default)]
pub(crate) struct Options {
    /// Also print this many records before and after each match
    #[arg(short = 'C', long, value_name = "N", value_parser = context_size())]
    context: Option<u16>,

    /// Also print this many records before each match
    #[arg(short = 'B', long, value_name = "N", value_parser = context_size())]
    before_context: Option<u16>,

    /// Also print this many records after each match
    #[arg(short = 'A', long, value_name = "N", value_parser = context_size())]
    after_context: Option<u16>,

    /// Print only how many records match
    #[arg(short, long, conflicts_with_all = ["context", "before_context", "after_context"])]
    count: bool,

    /// Print how many matches have each value of these fields, which may be `tag` and `file`
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', value_hint = clap::ValueHint::Other)]
    #[arg(value_parser = counts::parse_key, conflicts_with_all = ["count", "context", "before_context", "after_context"])]
    count_by: Vec<String>,

    /// Take one capture and the log of the same play as one, in order of time
    #[arg(long)]
    pub merge: bool,
}

fn context_size() -> impl clap::builder::TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(..=1000)
}

impl Options {
    /// For every record of a capture and a log.
    pub(crate) fn merging() -> Self {
        Self { merge: true, ..Self::default() }
    }

    fn before(&self) -> usize {
        self.before_context.or(self.context).unwrap_or(0).into()
    }

    fn after(&self) -> usize {
        self.after_context.or(self.context).unwrap_or(0).into()
    }

    fn has_context(&self) -> bool {
        self.before() + self.after() > 0
    }

    fn is_counting(&self) -> bool {
        self.count || !self.count_by.is_empty()
    }
}

/// What is asked of each file.
struct Query<'a> {
    filter: &'a Filter,
    options: &'a Options,
    names: &'a Names,
}

/// What one file gave, beside what was printed.
struct Found {
    counts: Counts,
    unseen: Unseen,
    undecoded: Vec<Undecoded>,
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

/// Whether some message may have a field of this name. A property that has no name goes by its number.
fn is_message_key(key: &str) -> bool {
    HEADER_KEYS.contains(&key) || key.starts_with(|first: char| first.is_ascii_digit()) || Names::is_word(key)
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
                let mut messages = Messages::new(self, &mut matches);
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
        let mut messages = Messages::new(self, &mut matches);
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

/// Turns those messages of a capture that may match into records.
struct Messages<'a> {
    names: &'a Names,
    /// `None` if any message may be wanted as context.
    sieve: Option<Sieve<'a>>,
    undecoded: UndecodedTally,
    searched: Vec<u8>,
    shown: Vec<u8>,
}

impl<'a> Messages<'a> {
    fn new(query: &Query<'a>, matches: &mut Matches<'_>) -> Self {
        matches.unseen.excuse(is_message_key);
        let sieve = (!query.options.has_context()).then(|| Sieve::new(query.filter, query.names));
        Self {
            names: query.names,
            sieve,
            undecoded: UndecodedTally::default(),
            searched: Vec::new(),
            shown: Vec::new(),
        }
    }

    fn take(&mut self, step: Step<'_>, matches: &mut Matches<'_>) -> anyhow::Result<()> {
        let message = match &step {
            Step::Message(message) => message,
            Step::Pause(_) => return Ok(matches.out.flush()?),
            Step::Packet(at, packet) => {
                let text = packets::packet_text(*at, packet);
                return matches.take(&Entry {
                    line: at.frame,
                    tag: PACKET_TAG.as_bytes(),
                    text: text.as_bytes(),
                    is_cut: false,
                });
            }
        };
        self.undecoded.take(message.at.frame, &message.decoded);
        // The first is looked at in any case, as it shows what values `dir` can have.
        let is_first = self.searched.is_empty();
        if !is_first && self.sieve.as_mut().is_some_and(|sieve| !sieve.may_match(message)) {
            matches.unseen.look_at_tag(message.decoded.name.as_bytes());
            return Ok(());
        }
        let fields = message.named_fields(self.names);
        message.write_text(&mut self.searched, &fields, Numbers::Shown);
        matches.take_shown_as(&message.entry(&self.searched), || {
            message.write_text(&mut self.shown, &fields, Numbers::Hidden);
            &self.shown
        })
    }
}
