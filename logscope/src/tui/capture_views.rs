//! Going between a capture's packets and its messages, a message's place, and what is known of one object.

use super::capture_index::Attachment;
use super::listing::{CONTEXT_ROWS, Listing};
use super::log::{Log, PacketList};
use super::page::{EntryIndex, Page};
use super::store::Pages;
use super::tab::Tab;
use acdream_engine::capture::Message;
use acdream_engine::net::messages::ServerMessage;
use acdream_engine::space::Position;

/// How many of an object's first messages are searched for its description.
const MOST_SEARCHED: usize = 200;

/// `None` for a record of a log, and for a message that cannot be decoded.
fn message_at(page: &Page, row: usize) -> Option<Message> {
    let Attachment { direction, payload, .. } = Attachment::of(page, row)?;
    Message::read(direction, payload).ok()
}

/// The `/loc` of a message that has a place.
pub(super) fn location_at(page: &Page, row: usize) -> Option<Position> {
    message_at(page, row)?.place()
}

/// The packet of the selected message, or the message of the selected packet.
pub(super) fn link_of_selected(listing: &mut Listing, pages: &mut Pages) -> Option<EntryIndex> {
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
    pub(super) fn selected_location(&mut self) -> Option<Position> {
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
        listing.rows_above = CONTEXT_ROWS;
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
