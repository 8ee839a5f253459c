//! One open file, and where the user is in each of its views.

use super::field_tree::FieldTree;
use super::item::{Item, Target};
use super::listing::{CONTEXT_ROWS, Listing};
use super::lists;
use super::page::EntryIndex;
use super::repeats::is_repeat;
use super::store::{Pages, Store};
use super::tab::Tab;
use crate::filter::{self, Filter, LEAST_ID};
use ratatui::widgets::ListState;

/// How many of a record's ids can have their story told.
const MOST_IDS: usize = 64;
/// The plot's height at first, in metres.
const USUAL_SPAN: f32 = 16.0;

/// A capture's packets, and where the user is among them.
pub(super) struct PacketList {
    pub listing: Listing,
    pub pages: Pages,
}

/// One open file.
pub(super) struct Log {
    pub name: String,
    pub pages: Pages,
    pub tab: Tab,
    records: Listing,
    story: Listing,
    /// `None` unless there is a capture.
    pub packets: Option<PacketList>,
    pub fields: FieldTree,
    /// Whose story it is.
    pub entity: Option<u64>,
    /// The selection of each view that is a list, in the order of [`Tab`].
    pub lists: [ListState; Tab::ALL.len()],
    /// The plot's height, in metres.
    pub span: f32,
}

impl Log {
    pub(super) fn new(name: String, store: Store) -> Self {
        let lists = [ListState::default().with_selected(Some(0)); Tab::ALL.len()];
        Self {
            name,
            pages: Pages::new(store),
            tab: Tab::Findings,
            records: Listing::default(),
            story: Listing::default(),
            packets: None,
            fields: FieldTree::default(),
            entity: None,
            lists,
            span: USUAL_SPAN,
        }
    }

    /// The views that it has.
    pub(super) fn tabs(&self) -> &'static [Tab] {
        match &self.pages.summary.capture {
            None => &Tab::OF_LOG,
            Some(_) if self.pages.summary.is_capture => &Tab::OF_CAPTURE,
            Some(_) => &Tab::ALL,
        }
    }

    /// Changes the view. The packets and the fields are those of the message that was selected.
    pub(super) fn show(&mut self, tab: Tab) {
        match (self.tab, tab) {
            (from, to) if from == to => return,
            (Tab::Packets, Tab::Records | Tab::Fields) => self.open_packet(),
            (Tab::Story, Tab::Fields) if let Some(selected) = self.story.selected(&mut self.pages) => {
                self.go_to_entry(selected)
            }
            _ => {}
        }
        match tab {
            // With no story yet, that view begins on the selected record's.
            Tab::Story if self.entity.is_none() => _ = self.tell_story(),
            Tab::Packets => self.select_packet(),
            Tab::Fields => self.select_fields(),
            _ => {}
        }
        self.tab = tab;
    }

    /// The listing of the present view, and its pages. The plot uses that of the records.
    pub(super) fn listing(&mut self) -> (&mut Listing, &mut Pages) {
        match (self.tab, &mut self.packets) {
            (Tab::Packets, Some(PacketList { listing, pages })) => (listing, pages),
            (Tab::Story, _) => (&mut self.story, &mut self.pages),
            _ => (&mut self.records, &mut self.pages),
        }
    }

    pub(super) fn items(&self) -> Vec<Item> {
        if self.tab == Tab::Fields { self.fields.items() } else { lists::items(self.tab, &self.pages.summary) }
    }

    pub(super) fn item(&self) -> Option<Item> {
        let mut items = self.items();
        items.truncate(self.lists[self.tab as usize].selected().unwrap_or(0).saturating_add(1));
        items.pop()
    }

    /// Moves the selection down, or up if `by` is negative.
    pub(super) fn step(&mut self, by: isize) {
        if self.tab.is_of_entries() {
            let (listing, pages) = self.listing();
            return listing.step(pages, by);
        }
        let last = self.items().len().saturating_sub(1);
        let list = &mut self.lists[self.tab as usize];
        list.select(Some(list.selected().unwrap_or(0).saturating_add_signed(by).min(last)));
    }

    pub(super) fn go_to_edge(&mut self, is_end: bool) {
        if !self.tab.is_of_entries() {
            return self.step(if is_end { isize::MAX } else { isize::MIN });
        }
        let (listing, pages) = self.listing();
        listing.is_following = is_end;
        let last = listing.selected(pages).filter(|_| is_end);
        listing.go_to(last.unwrap_or_default());
    }

    pub(super) fn go_to_line(&mut self, line: u64) {
        if self.tab == Tab::Packets || self.pages.summary.is_capture {
            return self.go_to_frame(line);
        }
        let entry_index = self.pages.find_line(line);
        self.go_to_entry(entry_index);
    }

    /// Goes to one of the records, and lifts a filter that hides it.
    pub(super) fn go_to_entry(&mut self, entry_index: EntryIndex) {
        let page = self.pages.get(entry_index.page);
        if page.get(entry_index.row).is_some_and(|entry| !self.records.filter.matches(&entry)) {
            self.records.set_filter(Filter::default());
        }
        self.records.shows_repeats |= is_repeat(&page, entry_index.row);
        self.records.go_to(entry_index);
        self.records.rows_above = CONTEXT_ROWS;
        self.tab = Tab::Records;
    }

    pub(super) fn set_filter(&mut self, filter: Filter) {
        if self.tab == Tab::Packets {
            return self.listing().0.set_filter(filter);
        }
        self.records.set_filter(filter);
        if self.tab != Tab::Plot {
            self.tab = Tab::Records;
        }
    }

    /// Goes to the records, unless this view already shows entries.
    pub(super) fn show_entries(&mut self) {
        if !self.tab.is_of_entries() {
            self.tab = Tab::Records;
        }
    }

    pub(super) fn filter_text(&self) -> String {
        let packets = self.packets.as_ref().filter(|_| self.tab == Tab::Packets);
        packets.map_or(&self.records, |packets| &packets.listing).filter.text.clone()
    }

    /// Enter: unfolds a record, or goes to what an item is about.
    pub(super) fn open(&mut self) {
        if self.tab == Tab::Packets {
            return self.open_packet();
        }
        if self.tab.is_of_entries() {
            let (listing, pages) = self.listing();
            if let Some(entry_index) = listing.selected(pages) {
                listing.toggle(entry_index);
            }
            return;
        }
        match self.item().map(|item| item.target) {
            Some(Target::Line(line)) => self.go_to_line(line),
            Some(Target::Frame(frame)) => self.go_to_frame(frame),
            Some(Target::Tag(tag)) => self.set_filter(format!("[{tag}]").parse().unwrap_or_default()),
            Some(Target::Nothing) | None => {}
        }
    }

    /// Tells the story of the first id in what is selected, or of the next one if a story is being told.
    pub(super) fn tell_story(&mut self) -> bool {
        let (text, entry_index) = match self.item().filter(|_| !self.tab.is_of_entries()) {
            Some(item) => (item.text.into_bytes(), EntryIndex::default()),
            None => {
                let (listing, pages) = self.listing();
                let entry_index = listing.selected(pages).unwrap_or_default();
                let text = pages.get(entry_index.page).get(entry_index.row).map(|entry| entry.text.to_vec());
                (text.unwrap_or_default(), entry_index)
            }
        };
        let mut ids = Vec::new();
        for id in filter::ids(&text).filter(|id| *id >= LEAST_ID).take(MOST_IDS) {
            if !ids.contains(&id) {
                ids.push(id);
            }
        }
        let told = ids.iter().position(|id| self.tab == Tab::Story && Some(*id) == self.entity);
        let Some(id) = ids.get(told.map_or(0, |told| (told + 1) % ids.len())) else { return false };
        self.story.set_filter(format!("{id:#010X}").parse().unwrap_or_default());
        self.story.go_to(entry_index);
        self.entity = Some(*id);
        self.tab = Tab::Story;
        self.story.rows_above = self.records.rows_above;
        true
    }
}
