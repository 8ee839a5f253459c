//! What ACE gives only as a line of chat, such as an allegiance's officers and bans.
//!
//! A ping follows the question, so the answer is the last line before the ping's. No wording is compared: in a list,
//! the first row is the heading and each later row is an entry.

use super::{ChatLine, Event, Game, Interactions, Report, SocialList, is_same_name};
use crate::net::messages::{ChatMessageType, GameEvent, ServerMessage};
use std::sync::Arc;

/// The report that a request asks for.
#[derive(Clone, Copy)]
pub(super) struct WantedReport {
    pub report: Report,
    /// Whether it goes to the chat as well.
    pub is_shown: bool,
}

impl Interactions {
    /// A report as the server worded it. `None` until it has been fetched.
    pub fn report(&self, report: Report) -> Option<&str> {
        self.reports.get(&report).map(String::as_str)
    }

    /// The rows of a list, without its heading.
    pub fn report_rows(&self, report: Report) -> impl Iterator<Item = &str> {
        self.report(report).unwrap_or_default().lines().skip(1).map(str::trim).filter(|row| !row.is_empty())
    }

    /// The names in a list, each with the title that follows it in brackets, if any does.
    pub fn report_names(&self, report: Report) -> impl Iterator<Item = (&str, &str)> {
        self.report_rows(report).map(|row| match row.split_once(" (") {
            Some((name, title)) => (name, title.strip_suffix(')').unwrap_or(title)),
            None => (row, ""),
        })
    }

    /// `None` if the server has not given the list.
    pub(super) fn is_listed(&self, report: Report, name: &str) -> Option<bool> {
        self.report(report)?;
        Some(self.report_names(report).any(|(listed, _)| is_same_name(listed, name)))
    }
}

impl Game {
    /// Holds back a line that may be a report, until the next message shows whether it is.
    pub(super) fn sift_report(&mut self, message: &ServerMessage, lines: &mut Vec<ChatLine>) {
        let Some(wanted) = self.commands.wanted_report() else {
            lines.splice(..0, self.held_line.take());
            return;
        };
        match message {
            ServerMessage::ServerMessage { r#type: ChatMessageType::Broadcast, .. } => {
                let earlier = std::mem::replace(&mut self.held_line, lines.pop());
                lines.extend(earlier);
            }
            // The question has been refused, so the line was about something else.
            ServerMessage::GameEvent { event: GameEvent::WeenieError { .. }, .. } => {
                lines.extend(self.held_line.take())
            }
            ServerMessage::GameEvent { event: GameEvent::PingResponse, .. } => {
                let Some(line) = self.held_line.take() else { return };
                Arc::make_mut(&mut self.interactions.reports).insert(wanted.report, line.text.trim().into());
                let list = if wanted.report == Report::Consent { SocialList::Consent } else { SocialList::Allegiance };
                self.events.push_back(Event::Social(list));
                lines.extend(wanted.is_shown.then_some(line));
            }
            _ => {}
        }
    }
}
