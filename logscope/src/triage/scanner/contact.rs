//! Gathers the lines of a `[resolve-bldg]`, between which any others may fall.

use super::tags::CONTACT_TAG;
use super::{Entry, prefix};
use crate::triage::recent::Recent;
use acdream_engine::probe::Record;
use std::ops::RangeInclusive;

pub(super) const START: &[u8] = b"[resolve-bldg] ";
/// A polygon has at most 255 corners, each on a line.
const LONGEST: usize = 64 << 10;

/// A contact that has been gathered.
#[derive(Clone)]
pub(super) struct WholeContact {
    pub text: Vec<u8>,
    pub lines: u64,
}

#[derive(Clone, Default)]
pub(super) struct OpenContact {
    /// The first line of the latest contact, how many it has, and its text. They stay when it is closed.
    line: u64,
    lines: u64,
    text: Vec<u8>,
    is_open: bool,
    /// By their bytes in the file.
    pub recent: Recent<WholeContact>,
    /// Known from its `hitPoly` line on.
    corners_to_come: Option<usize>,
    /// Whether its step's `[resolve]` has come, so that it was not the end of the file that cut it short.
    pub is_passed: bool,
}

impl OpenContact {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn is_complete(&self) -> bool {
        self.corners_to_come == Some(0) || self.text.len() > LONGEST
    }

    pub(super) fn open(&mut self, first: &Entry<'_>) {
        self.line = first.line;
        self.corners_to_come = None;
        self.is_passed = false;
        self.is_open = true;
        self.lines = 1;
        first.text.clone_into(&mut self.text);
    }

    /// Remembers the contact that has just been completed, if these lines of the file are its own and no others.
    pub(super) fn remember(&mut self, saved: &[u8], lines: RangeInclusive<u64>) {
        if lines == (self.line..=self.line + self.lines - 1) {
            self.recent.keep(saved, |old| {
                let spare = old.map(|old| old.text).unwrap_or_default();
                WholeContact { text: std::mem::replace(&mut self.text, spare), lines: self.lines }
            });
        }
    }

    /// Says whether the line is one of its own.
    #[inline]
    pub(super) fn continue_with(&mut self, line: &[u8]) -> bool {
        if !self.is_open() || !matches!(line.first(), Some(b' ' | b'\t')) {
            return false;
        }
        let words = line.strip_prefix(b"               ").unwrap_or(line);
        let words = words.strip_prefix(b"         ").unwrap_or(words).trim_ascii_start();
        let digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if let [b'v', rest @ ..] = words
            && let length @ 1.. = digits(rest)
            && rest[length..].starts_with(b"_local=")
        {
            self.corners_to_come = self.corners_to_come.map(|corners| corners.saturating_sub(1));
        } else if let Some(shape) = words.strip_prefix(b"hitPoly:") {
            let count = shape.strip_prefix(b" numVerts=").unwrap_or_default();
            self.corners_to_come =
                Some(count[..digits(count).min(3)].iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')));
        } else if words.starts_with(b"... (") {
            self.corners_to_come = Some(0);
        } else if !(words.starts_with(b"src=") || words.starts_with(b"gfxObj=") || words.starts_with(b"entOrigin_lb="))
        {
            return false;
        }
        self.lines += 1;
        self.text.push(b'\n');
        self.text.extend_from_slice(line);
        true
    }

    /// As [`Self::continue_with`], for a line that has a time or the like before its indentation.
    pub(super) fn continue_behind_prefix(&mut self, line: &[u8]) -> bool {
        const STARTS: [&[u8]; 5] = [b"src=", b"gfxObj=", b"entOrigin_lb=", b"hitPoly:", b"... ("];
        let is_start =
            |rest: &[u8]| matches!(rest, [b'v', b'0'..=b'9', ..]) || STARTS.iter().any(|start| rest.starts_with(start));
        self.is_open()
            && prefix::length(line, is_start)
                .is_some_and(|start| self.continue_with(&line[line[..start].trim_ascii_end().len()..]))
    }

    pub(super) fn close<E>(
        &mut self,
        is_cut: bool,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !std::mem::take(&mut self.is_open) {
            return Ok(());
        }
        take(Entry { line: self.line, tag: CONTACT_TAG, text: &self.text, is_cut })
    }

    pub(super) fn close_at_end<E>(&mut self, take: &mut impl FnMut(Entry<'_>) -> Result<(), E>) -> Result<(), E> {
        self.close(!self.is_passed && !Record::parse(&self.text).is_some_and(|reading| reading.is_whole), take)
    }
}
