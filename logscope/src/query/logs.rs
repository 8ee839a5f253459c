//! Searches a log. Stretches that lack the words which a match must have are only counted, and not cut into records.

use super::matches::Matches;
use super::traces::Traces;
use crate::filter::Needles;
use crate::triage::{LogError, Scanner};
use std::io::{ErrorKind, Read, Write};

const BUFFER_SIZE: usize = 256 << 10;
/// A line that is not plainly the start of a record is read from this far back, to find where its record begins.
const LOOK_BACK: usize = 32 << 10;
/// The start of a log is read in full, as it shows whether it is one, and what its records are like.
const FIRST_LINES: u64 = 1000;
/// How much is read in full after a find. It doubles while finds come close together.
const LEAST_STRIDE: usize = 256;

struct Search<'a, 'm> {
    scanner: Scanner,
    traces: Traces,
    matches: &'a mut Matches<'m>,
    /// `None` if any line may be wanted.
    needles: Option<Needles>,
    /// How many names were unseen when the needles were made.
    unseen: usize,
    stride: usize,
    /// The buffer has been fed or passed over up to here.
    done: usize,
    /// It is known to have nothing of interest from there up to here.
    searched: usize,
}

/// Gives the scanner, which knows what could not be read.
pub(super) fn search(mut text: impl Read, is_live: bool, matches: &mut Matches<'_>) -> anyhow::Result<Scanner> {
    let mut search = Search {
        scanner: Scanner::for_search(),
        traces: Traces::default(),
        matches,
        needles: None,
        unseen: usize::MAX,
        stride: LEAST_STRIDE,
        done: 0,
        searched: 0,
    };
    let mut buffer = vec![0; BUFFER_SIZE];
    let mut filled = 0;
    loop {
        match text.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(length) => filled += length,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                search.scanner.note_compressed_data_cut();
                break;
            }
            Err(error) => return Err(LogError::from(error).into()),
        }
        search.take(&buffer[..filled])?;
        if is_live {
            search.traces.pause(search.matches)?;
            search.matches.out.flush()?;
        }
        if filled > BUFFER_SIZE / 2 {
            let done = search.let_go(&buffer[..filled])?;
            buffer.copy_within(done..filled, 0);
            filled -= done;
        }
    }
    search.feed(&buffer, filled)?;
    let Search { mut scanner, mut traces, matches, .. } = search;
    scanner.finish(&mut |entry| traces.push(entry, matches))?;
    traces.flush(matches).map(|()| scanner)
}

/// Where the line that holds a byte begins.
fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)
}

/// Where the line after the one that holds a byte begins.
fn next_line(text: &[u8], at: usize) -> usize {
    let rest = text.get(at..).unwrap_or_default();
    memchr::memchr(b'\n', rest).map_or(text.len(), |end| at + end + 1)
}

impl Search<'_, '_> {
    fn feed(&mut self, text: &[u8], until: usize) -> anyhow::Result<()> {
        let Self { scanner, traces, matches, .. } = self;
        scanner.feed(&text[self.done..until], &mut |entry| traces.push(entry, matches))?;
        self.done = until;
        self.searched = self.searched.max(until);
        Ok(())
    }

    fn pass_over(&mut self, text: &[u8], until: usize) {
        if until > self.done {
            self.scanner.pass_over(&text[self.done..until]);
            self.done = until;
        }
    }

    /// A name that no record has had so far is looked for too, since it is a mistake if none has it.
    fn renew_needles(&mut self) {
        let Matches { filter, options, unseen, .. } = &*self.matches;
        let count = unseen.names().count();
        if std::mem::replace(&mut self.unseen, count) != count && !options.has_context() {
            self.needles = Needles::of(filter, unseen.names());
        }
    }

    /// Goes through what is new in the buffer.
    fn take(&mut self, buffer: &[u8]) -> anyhow::Result<()> {
        if self.scanner.lines() < FIRST_LINES {
            return self.feed(buffer, buffer.len());
        }
        self.renew_needles();
        let text = &buffer[..line_start(buffer, buffer.len())];
        let mut found = None;
        while self.searched < text.len()
            && let Some(needles) = &self.needles
        {
            if self.scanner.is_holding_back() || needles.find(self.traces.held(), 0).is_some() {
                self.feed(text, next_line(text, self.done + self.stride))?;
                self.stride = (self.stride * 2).min(BUFFER_SIZE);
                continue;
            }
            let needle = found.filter(|at| *at >= self.searched).or_else(|| needles.find(text, self.searched));
            let needle = *found.insert(needle.unwrap_or(text.len()));
            let at = Scanner::first_odd_line(text, self.searched..needle).unwrap_or(needle);
            if at == text.len() {
                self.searched = at;
                break;
            }
            let line = line_start(text, at);
            let start = match Scanner::begins_record(text[line..next_line(text, at)].trim_ascii_end()) {
                true => line,
                false => line_start(text, line.saturating_sub(LOOK_BACK)),
            };
            let is_near = start <= self.done + LEAST_STRIDE;
            self.stride = if is_near { (self.stride * 2).min(BUFFER_SIZE) } else { LEAST_STRIDE };
            self.pass_over(text, start);
            self.feed(text, next_line(text, at + self.stride))?;
        }
        if self.needles.is_none() { self.feed(buffer, buffer.len()) } else { Ok(()) }
    }

    /// Gives how many of the buffer's first bytes are no longer needed, and counts from there on.
    fn let_go(&mut self, buffer: &[u8]) -> anyhow::Result<usize> {
        self.pass_over(buffer, line_start(buffer, self.searched.saturating_sub(LOOK_BACK)));
        // Only a very long line leaves this much.
        if buffer.len() - self.done > BUFFER_SIZE / 2 {
            self.feed(buffer, buffer.len())?;
        }
        self.searched -= self.done;
        Ok(std::mem::take(&mut self.done))
    }
}
