//! Joins a stack trace to the line before it, so that the two match and print as one record.

use super::matches::Matches;
use crate::triage::Entry;
use memchr::memmem;

/// The rest of a longer trace is a record of its own.
const LONGEST: usize = 64 << 10;
/// How the lines of a trace begin in .NET, Rust and Lua, once any indentation is off.
const STARTS: [&str; 6] = [
    "--- End of ",
    "---> ",
    "stack backtrace:",
    "stack traceback:",
    "note: run with `RUST_BACKTRACE",
    "note: Some details",
];

/// Whether a line that has no tag goes on from `earlier`.
fn continues(line: &[u8], earlier: &[u8]) -> bool {
    let words = line.trim_ascii_start();
    let is_indented = words.len() < line.len();
    let digits = words.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_frame = words.starts_with(b"at ") || digits > 0 && words[digits..].starts_with(b": ");
    is_indented && is_frame
        || STARTS.iter().any(|start| words.starts_with(start.as_bytes()))
        // A logger may have put a time before each of .NET's frames.
        || line.ends_with(b")") && memmem::find(line, b"   at ").is_some()
        || memmem::find(line, b") in ").is_some() && memmem::find(line, b"   at ").is_some()
        || line.starts_with(b"\t") && memmem::find(earlier, b"stack traceback:").is_some()
        // Rust says where it panicked on one line, and why on the next.
        || earlier.ends_with(b":") && !earlier.contains(&b'\n') && memmem::find(earlier, b" panicked at ").is_some()
}

/// Holds each entry until the next shows whether it is whole.
#[derive(Default)]
pub(super) struct Traces {
    line: u64,
    last_line: u64,
    tag: Vec<u8>,
    text: Vec<u8>,
    /// How much of the text has been handed on.
    given: usize,
}

impl Traces {
    /// The text that has not been handed on.
    pub(super) fn held(&self) -> &[u8] {
        &self.text[self.given..]
    }

    #[inline]
    pub(super) fn push(&mut self, entry: Entry<'_>, matches: &mut Matches<'_>) -> anyhow::Result<()> {
        let is_next = entry.tag.is_empty() && entry.line == self.last_line + 1;
        if is_next && (1..LONGEST).contains(&self.text.len()) && continues(entry.text, &self.text) {
            self.text.push(b'\n');
        } else {
            self.flush(matches)?;
            self.line = entry.line;
            self.given = 0;
            self.text.clear();
            entry.tag.clone_into(&mut self.tag);
        }
        self.last_line = entry.line;
        self.text.extend_from_slice(entry.text);
        Ok(())
    }

    /// Hands on what is held. Any more of its trace follows as a record of its own.
    #[inline]
    pub(super) fn flush(&mut self, matches: &mut Matches<'_>) -> anyhow::Result<()> {
        let given = std::mem::replace(&mut self.given, self.text.len());
        let line = std::mem::replace(&mut self.line, self.last_line + 1);
        match &self.text[given..] {
            [] => Ok(()),
            text if given == 0 => matches.take(&Entry { line, tag: &self.tag, text, is_cut: false }),
            [_line_feed, text @ ..] => matches.take_rest(&Entry { line, tag: b"", text, is_cut: false }),
        }
    }

    /// Before a wait for input: hands on what is held if that would print it.
    pub(super) fn pause(&mut self, matches: &mut Matches<'_>) -> anyhow::Result<()> {
        let whole = Entry { line: self.line, tag: &self.tag, text: &self.text, is_cut: false };
        if matches.options.after() > 0 || matches.filter.matches(&whole) { self.flush(matches) } else { Ok(()) }
    }
}
