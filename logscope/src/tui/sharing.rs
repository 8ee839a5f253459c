//! Takes what is on the screen elsewhere: to the clipboard, to a file, or to the client for a picture.

use super::app::App;
use super::item::Target;
use super::log::Log;
use super::page::EntryIndex;
use crate::locate::{picture_command, step_of};
use crate::triage::location_of;
use acdream_engine::cli::expand_home;
use acdream_engine::files::{FileKind, Output};
use acdream_engine::probe::Resolve;
use acdream_engine::wire::printable;
use anyhow::{Context, ensure};
use base64::Engine;

/// The escape sequence, OSC 52, that asks a terminal to put text on the clipboard. It works over SSH too.
pub(super) fn clipboard_sequence(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text))
}

impl Log {
    /// The selected record, or in the views that have none the memo or a capture's list, with a name for it.
    fn selection(&mut self) -> Option<(&'static str, String)> {
        let (name, text) = if self.tab.is_of_entries() {
            let (listing, pages) = self.listing();
            let selected = listing.selected(pages)?;
            ("record", String::from_utf8_lossy(pages.get(selected.page).get(selected.row)?.text).into_owned())
        } else if self.packets.is_some() {
            ("list", self.items().into_iter().map(|item| item.text).collect::<Vec<_>>().join("\n"))
        } else {
            ("memo", crate::memo::lines(&self.pages.summary.report).join("\n"))
        };
        Some((name, text.split('\n').map(|line| printable(line) + "\n").collect()))
    }

    /// The first step at or after what is selected, since the records of a hit come before their step.
    fn selected_step(&mut self) -> Option<Resolve> {
        let start = if self.tab.is_of_entries() {
            let (listing, pages) = self.listing();
            listing.selected(pages)?
        } else {
            let Target::Line(line) = self.item()?.target else { return None };
            self.pages.find_line(line)
        };
        (start.page..=self.pages.last().min(start.page + 1)).find_map(|page| {
            let entries = self.pages.get(page);
            let mut later = entries.entries().filter(|(row, _)| EntryIndex { page, row: *row } >= start);
            later.find_map(|(_, entry)| step_of(&entry))
        })
    }
}

impl App {
    pub(super) fn copy_selection(&mut self) {
        let selection = self.log().selection();
        self.notice = Some(match &selection {
            Some((name, _)) => format!("Sent the {name} to the terminal's clipboard."),
            None => "There is nothing here to copy.".into(),
        });
        self.clipboard = selection.map(|(_, text)| text);
    }

    pub(super) fn copy_picture_command(&mut self) {
        let log = self.log();
        let of_message = if log.tab.is_of_entries() { log.selected_location() } else { None };
        let location = of_message.or_else(|| Some(location_of(&log.selected_step()?)));
        self.clipboard = location.map(|location| picture_command(&location));
        self.notice = Some(match &self.clipboard {
            Some(command) => format!("Copied: {command}"),
            None => "There is no [resolve] and no place here to take a picture of.".into(),
        });
    }

    /// It replaces no file, since a log is text too.
    pub(super) fn save_selection(&mut self, path: &str) -> anyhow::Result<()> {
        let (name, text) = self.log().selection().context("there is nothing here to save")?;
        ensure!(!path.is_empty(), "name a new file");
        let place = expand_home(path.into());
        ensure!(place.symlink_metadata().is_err(), "that file is there already");
        Output::new(place, FileKind::Text).write(text.as_bytes())?;
        self.notice = Some(format!("Saved the {name} as {path}."));
        Ok(())
    }
}
