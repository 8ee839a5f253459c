//! A cursor over the entries that pass a filter.

use super::page::{EntryIndex, Page};
use super::repeats::is_repeat;
use super::store::Pages;
use crate::filter::Filter;
use crate::triage::Entry;
use std::collections::HashSet;

/// How many rows are shown above a line that is jumped to.
pub(super) const CONTEXT_ROWS: usize = 4;

/// A search that is under way.
struct Search {
    wanted: Filter,
    /// Rows on this page beyond this one have yet to be looked at.
    from: EntryIndex,
    is_first_page: bool,
    is_forward: bool,
}

#[derive(Default)]
pub(super) struct Listing {
    pub filter: Filter,
    /// How many entries pass on each full page, as far as they have been filtered.
    counts: Vec<u32>,
    total: u64,
    /// Where the user last was. If that entry does not pass, the next that does is selected.
    anchor: EntryIndex,
    /// Rows of the screen above the selected entry.
    pub rows_above: usize,
    /// Keeps to the last entry as more come.
    pub is_following: bool,
    /// Whether steps that only repeat an earlier one have rows of their own.
    pub shows_repeats: bool,
    /// How many columns of each row are scrolled off to the left.
    pub columns_hidden: usize,
    is_all_unfolded: bool,
    toggled: HashSet<EntryIndex>,
    search: Option<Search>,
}

pub(super) enum Work {
    Done,
    Busy,
    NotFound,
}

impl Listing {
    pub(super) fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.counts = Vec::new();
        self.total = 0;
        self.search = None;
    }

    pub(super) fn go_to(&mut self, entry_index: EntryIndex) {
        self.anchor = entry_index;
        self.is_following = false;
    }

    /// How far the filter has come, in percent, and how many entries have passed it.
    pub(super) fn progress(&self, pages: &mut Pages) -> (Option<usize>, u64) {
        let in_tail = pages.get(pages.last()).entries().filter(|(_, entry)| self.filter.matches(entry)).count();
        ((!self.has_filtered_all(pages)).then(|| self.counts.len() * 100 / pages.last()), self.total + in_tail as u64)
    }

    pub(super) fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    fn has_filtered_all(&self, pages: &Pages) -> bool {
        self.filter.is_empty() || self.counts.len() >= pages.last()
    }

    /// Whether a page is known to hold anything that passes, or is the tail and may.
    fn is_worth_a_look(&self, pages: &Pages, page: usize) -> bool {
        self.counts.get(page).map_or(self.has_filtered_all(pages), |count| *count > 0)
    }

    /// Whether repeats are left out. A filter's count is of all its matches, so it shows them all.
    pub(super) fn folds_repeats(&self) -> bool {
        !self.shows_repeats && self.filter.is_empty()
    }

    fn shows(&self, page: &Page, row: usize, entry: &Entry<'_>) -> bool {
        if self.folds_repeats() { !is_repeat(page, row) } else { self.filter.matches(entry) }
    }

    fn first_from(&self, pages: &mut Pages, from: EntryIndex) -> Option<EntryIndex> {
        (from.page..=pages.last()).find_map(|page| {
            let entries = (page == from.page || self.is_worth_a_look(pages, page)).then(|| pages.get(page))?;
            let mut indexed = entries.entries().map(|(row, entry)| (EntryIndex { page, row }, entry));
            indexed
                .find(|(entry_index, entry)| *entry_index >= from && self.shows(&entries, entry_index.row, entry))
                .map(|(entry_index, _)| entry_index)
        })
    }

    pub(super) fn after(&self, pages: &mut Pages, entry_index: EntryIndex) -> Option<EntryIndex> {
        self.first_from(pages, EntryIndex { row: entry_index.row + 1, ..entry_index })
    }

    pub(super) fn before(&self, pages: &mut Pages, until: EntryIndex) -> Option<EntryIndex> {
        (0..=until.page.min(pages.last())).rev().find_map(|page| {
            let entries = (page == until.page || self.is_worth_a_look(pages, page)).then(|| pages.get(page))?;
            let mut indexed = entries.entries().map(|(row, entry)| (EntryIndex { page, row }, entry));
            indexed
                .rfind(|(entry_index, entry)| *entry_index < until && self.shows(&entries, entry_index.row, entry))
                .map(|(entry_index, _)| entry_index)
        })
    }

    pub(super) fn selected(&mut self, pages: &mut Pages) -> Option<EntryIndex> {
        if self.is_following {
            self.anchor = self.before(pages, EntryIndex { page: usize::MAX, row: 0 })?;
            self.rows_above = usize::MAX;
        }
        self.first_from(pages, self.anchor).or_else(|| self.before(pages, self.anchor))
    }

    /// Moves the selection down, or up if `entries` is negative.
    pub(super) fn step(&mut self, pages: &mut Pages, entries: isize) {
        let Some(mut entry_index) = self.selected(pages) else { return };
        for _ in 0..entries.unsigned_abs() {
            let Some(next) =
                (if entries < 0 { self.before(pages, entry_index) } else { self.after(pages, entry_index) })
            else {
                break;
            };
            let height = self.height(pages, next.min(entry_index)).cast_signed();
            self.rows_above = self.rows_above.saturating_add_signed(height * entries.signum());
            entry_index = next;
        }
        self.go_to(entry_index);
    }

    pub(super) fn is_unfolded(&self, entry_index: EntryIndex) -> bool {
        self.is_all_unfolded != self.toggled.contains(&entry_index)
    }

    pub(super) fn toggle(&mut self, entry_index: EntryIndex) {
        if !self.toggled.remove(&entry_index) {
            self.toggled.insert(entry_index);
        }
    }

    pub(super) fn toggle_all(&mut self) {
        self.is_all_unfolded ^= true;
        self.toggled.clear();
    }

    /// An entry's height, in rows of the screen.
    pub(super) fn height(&self, pages: &mut Pages, entry_index: EntryIndex) -> usize {
        let more = || {
            pages
                .get(entry_index.page)
                .get(entry_index.row)
                .map_or(0, |entry| memchr::memchr_iter(b'\n', entry.text).count())
        };
        1 + self.is_unfolded(entry_index).then(more).unwrap_or(0)
    }

    pub(super) fn search(&mut self, pages: &mut Pages, wanted: Filter, is_forward: bool) {
        self.search =
            Some(Search { wanted, from: self.selected(pages).unwrap_or_default(), is_first_page: true, is_forward });
    }

    /// Says whether a search was under way.
    pub(super) fn stop_search(&mut self) -> bool {
        self.search.take().is_some()
    }

    /// Filters and searches, a page at a time.
    pub(super) fn work(&mut self, pages: &mut Pages, has_time: &impl Fn() -> bool) -> Work {
        while let Some(search) = self.search.take() {
            let Search { from, is_first_page, is_forward, ref wanted } = search;
            let entries = pages.get_once(from.page);
            let is_beyond = |row| !is_first_page || if is_forward { row > from.row } else { row < from.row };
            let mut found = entries
                .entries()
                .filter(|(row, entry)| is_beyond(*row) && wanted.matches(entry) && self.filter.matches(entry));
            if let Some((row, _)) = if is_forward { found.next() } else { found.next_back() } {
                self.shows_repeats |= is_repeat(&entries, row);
                self.go_to(EntryIndex { row, ..from });
                return Work::Busy;
            }
            let next =
                from.page.checked_add_signed(if is_forward { 1 } else { -1 }).filter(|page| *page <= pages.last());
            let Some(page) = next else { return Work::NotFound };
            drop(found);
            self.search = Some(Search { from: EntryIndex { page, row: 0 }, is_first_page: false, ..search });
            if !has_time() {
                return Work::Busy;
            }
        }
        if self.has_filtered_all(pages) {
            return Work::Done;
        }
        while !self.has_filtered_all(pages) && has_time() {
            let count =
                pages.get_once(self.counts.len()).entries().filter(|(_, entry)| self.filter.matches(entry)).count();
            self.counts.push(count as u32);
            self.total += count as u64;
        }
        Work::Busy
    }
}
