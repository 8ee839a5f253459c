//! The views of a capture: its packets beside its messages, a message's place, and what is known of one object.

use super::app::{Button, Log, Tab};
use super::capture_index::Attachment;
use super::listing::Listing;
use super::store::{EntryIndex, Page, Pages};
use super::view::{self, Buttons};
use acdream_engine::capture::Message;
use acdream_engine::net::messages::ServerMessage;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders};

/// On a narrower screen the messages go below the packets.
const LEAST_WIDTH_FOR_COLUMNS: u16 = 120;
/// How many of an object's first messages are searched for its description.
const MOST_SEARCHED: usize = 200;

/// A capture's packets, and where the user is among them.
pub(super) struct PacketList {
    pub listing: Listing,
    pub pages: Pages,
}

/// `None` for a record of a log, and for a message that cannot be decoded.
fn message_at(page: &Page, row: usize) -> Option<Message> {
    let Attachment { direction, payload, .. } = Attachment::of(page, row)?;
    Message::read(direction, payload).ok()
}

/// The `/loc` of a message that has a place.
pub(super) fn location_at(page: &Page, row: usize) -> Option<acdream_engine::space::Position> {
    message_at(page, row)?.place()
}

fn link_of_selected(listing: &mut Listing, pages: &mut Pages) -> Option<EntryIndex> {
    let selected = listing.selected(pages)?;
    Some(Attachment::of(&pages.get(selected.page), selected.row)?.link)
}

impl Log {
    /// Takes in the packets that have come. Says whether there were any.
    pub(super) fn catch_up_with_packets(&mut self) -> bool {
        let Some(capture) = &self.pages.summary.capture else { return false };
        let new = || PacketList { listing: Listing::default(), pages: Pages::new(capture.packets.clone()) };
        let packets = self.packets.get_or_insert_with(new);
        self.pages.failure = self.pages.failure.take().or(packets.pages.failure.take());
        packets.pages.catch_up()
    }

    /// The place of the selected message.
    pub(super) fn selected_location(&mut self) -> Option<acdream_engine::space::Position> {
        let (listing, pages) = self.listing();
        let selected = listing.selected(pages)?;
        location_at(&pages.get(selected.page), selected.row)
    }

    /// Selects the packet that completed the selected message.
    pub(super) fn select_packet(&mut self) {
        let (listing, pages) = self.listing();
        let rows_above = listing.rows_above;
        if let Some(link) = link_of_selected(listing, pages)
            && let Some(packets) = &mut self.packets
        {
            packets.listing.go_to(link);
            packets.listing.rows_above = rows_above;
        }
    }

    /// Goes from the selected packet to its first message, or to the next that there is.
    pub(super) fn open_packet(&mut self) {
        let Some(PacketList { listing, pages }) = &mut self.packets else { return };
        if let Some(link) = link_of_selected(listing, pages) {
            self.go_to_entry(link);
        }
    }

    /// Goes to a frame's messages, or if it completes none, to its packet.
    pub(super) fn go_to_frame(&mut self, frame: u64) {
        let Some(PacketList { listing, pages }) = &mut self.packets else { return };
        let packet = pages.find_line(frame);
        listing.set_filter(Default::default());
        listing.go_to(packet);
        listing.rows_above = super::app::CONTEXT_ROWS;
        self.tab = Tab::Packets;
        let Some(first) = link_of_selected(listing, pages) else { return };
        let completer = Attachment::of(&self.pages.get(first.page), first.row).map(|message| message.link);
        if completer.is_some_and(|at| pages.get(at.page).get(at.row).is_some_and(|entry| entry.line == frame)) {
            self.go_to_entry(first);
        }
    }

    /// The name and the class of the object whose story is being told, if a message describes it.
    pub(super) fn describe_subject(&mut self, id: u64) -> Option<String> {
        self.packets.as_ref()?;
        let (listing, pages) = self.listing();
        let mut next = Some(EntryIndex::default());
        for _ in 0..MOST_SEARCHED {
            let at = next?;
            if let Some(Message::Server(ServerMessage::ObjectCreate(object) | ServerMessage::UpdateObject(object))) =
                message_at(&pages.get(at.page), at.row)
                && u64::from(object.object_id.0) == id
            {
                let weenie = &object.weenie_description;
                return Some(format!(
                    "{} · {} · wcid {}",
                    weenie.full_name(),
                    weenie.r#type.name(),
                    weenie.weenie_class_id.0
                ));
            }
            next = listing.after(pages, at);
        }
        None
    }
}

/// Draws the messages from the selected packet's on, and gives the room that is left for the packets.
pub(super) fn draw_messages_beside(frame: &mut Frame<'_>, area: Rect, log: &mut Log, buttons: &mut Buttons) -> Rect {
    let (direction, border) = match area.width >= LEAST_WIDTH_FOR_COLUMNS {
        true => (Direction::Horizontal, Borders::LEFT),
        false => (Direction::Vertical, Borders::TOP),
    };
    let [own, other] = Layout::new(direction, [Constraint::Fill(1); 2]).areas(area);
    let block = Block::new().borders(border).border_style(Style::new().dim());
    let inner = block.inner(other);
    frame.render_widget(block, other);
    let Some(PacketList { listing, pages }) = &mut log.packets else { return own };
    let mut messages = Listing::default();
    messages.go_to(link_of_selected(listing, pages).unwrap_or_default());
    messages.rows_above = listing.rows_above;
    if let Some(selected) = messages.selected(&mut log.pages) {
        view::draw_entries(frame, inner, &mut messages, &mut log.pages, selected, &mut Buttons::new());
        buttons.push((inner, Button::Tab(Tab::Records)));
    }
    own
}
