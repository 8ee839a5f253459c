//! What the interface is showing, and what can be done to that.

use super::capture_views::PacketList;
use super::field_tree::FieldTree;
use super::listing::{Listing, Work};
use super::lists::{self, Item, Target};
use super::store::{EntryIndex, Pages, Status, Store};
use crate::filter::{self, Filter};
use anyhow::{Context, bail};
use ratatui::layout::Rect;
use ratatui::widgets::ListState;

/// Smaller numbers are opcodes and flags.
const LEAST_ID: u64 = 0x1_0000;
/// How many of a record's ids can have their story told.
const MOST_IDS: usize = 64;
/// How many rows are shown above a line that is jumped to.
pub(super) const CONTEXT_ROWS: usize = 4;
/// The plot's height at first, in metres.
const USUAL_SPAN: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tab {
    Findings,
    Records,
    Tags,
    Story,
    Plot,
    Tree,
    Packets,
    Fields,
    Logins,
}

impl Tab {
    const OF_LOG: [Self; 6] = [Self::Findings, Self::Records, Self::Tags, Self::Story, Self::Plot, Self::Tree];
    const OF_CAPTURE: [Self; 7] =
        [Self::Findings, Self::Records, Self::Tags, Self::Story, Self::Packets, Self::Fields, Self::Logins];
    const ALL: [Self; 9] = [
        Self::Findings,
        Self::Records,
        Self::Tags,
        Self::Story,
        Self::Plot,
        Self::Tree,
        Self::Packets,
        Self::Fields,
        Self::Logins,
    ];

    /// Whether it shows entries, and not a list made from the report.
    pub(super) fn is_of_entries(self) -> bool {
        matches!(self, Self::Records | Self::Story | Self::Plot | Self::Packets)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prompt {
    Filter,
    Search,
    Line,
    Save,
}

/// What a click on some part of the screen means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Button {
    Tab(Tab),
    Item(usize),
    /// An entry, and the number of rows above it.
    Entry(EntryIndex, usize),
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
        let records = Listing::default();
        let story = Listing::default();
        let lists = [ListState::default().with_selected(Some(0)); Tab::ALL.len()];
        Self {
            name,
            pages: Pages::new(store),
            tab: Tab::Findings,
            records,
            story,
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
        if self
            .pages
            .get(entry_index.page)
            .get(entry_index.row)
            .is_some_and(|entry| !self.records.filter.matches(&entry))
        {
            self.records.set_filter(Filter::default());
        }
        self.records.shows_repeats |= super::repeats::is_repeat(&self.pages.get(entry_index.page), entry_index.row);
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
                (
                    pages
                        .get(entry_index.page)
                        .get(entry_index.row)
                        .map(|entry| entry.text.to_vec())
                        .unwrap_or_default(),
                    entry_index,
                )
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

pub(super) struct App {
    pub logs: Vec<Log>,
    pub shown: usize,
    pub has_color: bool,
    pub prompt: Option<(Prompt, String)>,
    /// Shown until the next key.
    pub notice: Option<String>,
    pub is_helping: bool,
    pub search_text: String,
    pub detail_scroll: u16,
    /// Text for the terminal's clipboard, until it has been sent.
    pub clipboard: Option<String>,
    /// From the last screen.
    pub buttons: Vec<(Rect, Button)>,
    pub page_height: isize,
    pub has_news: bool,
    pub is_done: bool,
}

impl App {
    pub(super) fn new(logs: Vec<Log>, has_color: bool) -> Self {
        Self {
            logs,
            shown: 0,
            has_color,
            prompt: None,
            notice: None,
            is_helping: false,
            search_text: String::new(),
            detail_scroll: 0,
            clipboard: None,
            buttons: Vec::new(),
            page_height: 1,
            has_news: true,
            is_done: false,
        }
    }

    pub(super) fn log(&mut self) -> &mut Log {
        &mut self.logs[self.shown]
    }

    /// Says whether the screen is out of date. A file of which nothing could be read ends the program.
    pub(super) fn catch_up(&mut self) -> anyhow::Result<bool> {
        for log in &mut self.logs {
            let was_capture = log.pages.summary.is_capture;
            self.has_news |= log.pages.catch_up() | log.catch_up_with_packets();
            let Log { name, pages, tab, .. } = log;
            if pages.summary.is_capture && !was_capture {
                *tab = Tab::Records;
            }
            if let Some(error) = pages.failure.take() {
                return Err(error).context("cannot read back the temporary file");
            }
            if let Status::Failed(why) = &pages.summary.status
                && pages.summary.report.tags.is_empty()
            {
                bail!("{name}: {why}");
            }
        }
        Ok(self.has_news)
    }

    /// Says whether there may be more to do.
    pub(super) fn work(&mut self, has_time: impl Fn() -> bool) -> bool {
        let (listing, pages) = self.log().listing();
        match listing.work(pages, &has_time) {
            Work::Done => return false,
            Work::Busy => {}
            Work::NotFound => self.notice = Some(format!("No more of {:?} that way.", self.search_text)),
        }
        self.has_news = true;
        true
    }

    pub(super) fn search(&mut self, is_forward: bool) {
        let wanted = Filter::of_text(&self.search_text);
        let log = self.log();
        log.show_entries();
        let (listing, pages) = log.listing();
        listing.search(pages, wanted, is_forward);
    }

    /// A mistake leaves the question open.
    pub(super) fn answer(&mut self, prompt: Prompt, text: String) {
        let outcome = match prompt {
            Prompt::Filter => text.parse().map(|filter| self.log().set_filter(filter)),
            Prompt::Line => {
                text.trim().parse().ok().context("that is not a line number").map(|line| self.log().go_to_line(line))
            }
            Prompt::Save => self.save_selection(text.trim()),
            Prompt::Search => {
                if !text.is_empty() {
                    self.search_text = text;
                }
                return self.search(true);
            }
        };
        if let Err(error) = outcome {
            self.notice = Some(error.to_string());
            self.prompt = Some((prompt, text));
        }
    }
}
