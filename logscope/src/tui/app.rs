//! What the interface is showing, and what can be done to that.

use super::listing::Work;
use super::log::Log;
use super::page::EntryIndex;
use super::store::Status;
use super::tab::Tab;
use crate::filter::Filter;
use anyhow::{Context, bail};
use ratatui::layout::Rect;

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
