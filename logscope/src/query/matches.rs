//! Tries each record of one file, and prints or counts those that match.

use super::counts::Counts;
use super::{Options, json};
use crate::filter::{Filter, Unseen};
use crate::output::Output;
use crate::triage::Entry;
use acdream_engine::capture::analysis::Undecoded;
use acdream_engine::wire::printable;
use std::collections::VecDeque;

/// Why a record is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Match,
    Context,
}

/// A record that will be printed if a match comes soon.
#[derive(Default)]
struct Kept {
    line: u64,
    tag: Vec<u8>,
    searched: Vec<u8>,
    shown: Vec<u8>,
}

/// What one file gave, beside what was printed.
pub(super) struct Found {
    pub counts: Counts,
    pub unseen: Unseen,
    pub undecoded: Vec<Undecoded>,
}

pub(super) struct Matches<'a> {
    pub filter: &'a Filter,
    pub options: &'a Options,
    pub out: &'a mut Output,
    pub unseen: Unseen,
    file: &'a str,
    /// What goes before each line of text, by [`Role`].
    prefixes: [String; 2],
    counts: Counts,
    before: VecDeque<Kept>,
    /// How many more records follow the latest match.
    after: usize,
    has_printed: bool,
    /// Whether a record has been passed over since the latest that was printed.
    has_gap: bool,
    /// Whether the latest record matched.
    is_last_a_match: bool,
}

impl<'a> Matches<'a> {
    pub(super) fn new(filter: &'a Filter, options: &'a Options, file: &'a str, out: &'a mut Output) -> Self {
        let mut unseen = Unseen::of(filter);
        unseen
            .keys
            .extend(options.count_by.iter().filter(|key| !["file", "tag", "line"].contains(&key.as_str())).cloned());
        let prefix = |sign| out.file.as_ref().map(|file| format!("{}{sign}", printable(file))).unwrap_or_default();
        Self {
            filter,
            options,
            unseen,
            file,
            prefixes: [':', '-'].map(prefix),
            out,
            counts: Counts::default(),
            before: VecDeque::new(),
            after: 0,
            has_printed: false,
            has_gap: false,
            is_last_a_match: false,
        }
    }

    pub(super) fn finish(self, undecoded: Vec<Undecoded>) -> Found {
        Found { counts: self.counts, unseen: self.unseen, undecoded }
    }

    #[inline]
    pub(super) fn take(&mut self, entry: &Entry<'_>) -> anyhow::Result<()> {
        self.take_shown_as(entry, || entry.text)
    }

    /// Takes the rest of a record whose start has been taken already.
    pub(super) fn take_rest(&mut self, entry: &Entry<'_>) -> anyhow::Result<()> {
        match self.is_last_a_match {
            true if self.options.is_counting() => Ok(()),
            true => self.print(entry, entry.text, Role::Match),
            false => self.take(entry),
        }
    }

    /// `shown` gives the record as it is to be printed.
    #[inline]
    pub(super) fn take_shown_as<'t>(
        &mut self,
        entry: &Entry<'_>,
        shown: impl FnOnce() -> &'t [u8],
    ) -> anyhow::Result<()> {
        self.unseen.look_at(entry);
        self.is_last_a_match = self.filter.matches(entry);
        if self.is_last_a_match {
            self.unseen.has_matched = true;
            if self.options.is_counting() {
                return self.counts.count(entry, self.file, &self.options.count_by);
            }
            self.print_what_came_before()?;
            self.after = self.options.after();
            return self.print(entry, shown(), Role::Match);
        }
        if self.after > 0 {
            self.after -= 1;
            return self.print(entry, shown(), Role::Context);
        }
        if self.options.before() == 0 {
            self.has_gap = true;
        } else {
            self.keep(entry, shown());
        }
        Ok(())
    }

    fn keep(&mut self, entry: &Entry<'_>, shown: &[u8]) {
        let is_full = self.before.len() == self.options.before();
        self.has_gap |= is_full;
        let mut kept = self.before.pop_front_if(|_| is_full).unwrap_or_default();
        kept.line = entry.line;
        entry.tag.clone_into(&mut kept.tag);
        entry.text.clone_into(&mut kept.searched);
        shown.clone_into(&mut kept.shown);
        self.before.push_back(kept);
    }

    fn print_what_came_before(&mut self) -> anyhow::Result<()> {
        if std::mem::take(&mut self.has_gap) && self.has_printed && self.options.has_context() && !self.out.is_json {
            self.out.line("--")?;
        }
        while let Some(Kept { line, tag, searched, shown }) = self.before.pop_front() {
            self.print(&Entry { line, tag: &tag, text: &searched, is_cut: false }, &shown, Role::Context)?;
        }
        Ok(())
    }

    fn print(&mut self, entry: &Entry<'_>, shown: &[u8], role: Role) -> anyhow::Result<()> {
        self.has_printed = true;
        Ok(match self.out.is_json {
            true => self.out.json_with(|buffer| json::write_record(buffer, entry, shown, role == Role::Context)),
            false => self.out.lines(&self.prefixes[role as usize], shown),
        }?)
    }
}
