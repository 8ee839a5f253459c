//! Goes through a capture's packets and messages, and prints them for `packets`.

mod json;
mod text;

pub(crate) use text::{
    HEADER_KEYS, Numbers, OUTER_OPCODE, PACKET_TAG, is_message, name_and_number, packet_text, value_text,
};

use crate::output::Output;
use crate::triage::Entry;
use acdream_engine::capture::analysis::Moment;
use acdream_engine::capture::{Capture, CapturedPacket, ConnectionNumber, Decoded, Losses, MessageOrder, Names, Tap};
use acdream_engine::dat::records::SpellTable;
use acdream_engine::{physics::CollisionBlocks, space::Guid, wire::printable};
use rustc_hash::FxHashMap;
use std::io::Write;
use std::net::SocketAddr;
use std::time::Duration;

/// Past this many, whose player each client has is learnt anew.
const MOST_CLIENTS: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Message {
    pub at: Moment,
    /// The client's own player, if the message is about that without naming it.
    pub player: Option<Guid>,
    pub decoded: Decoded,
}

impl Message {
    /// `players` has the player of each client, as far as its messages have shown.
    fn find_player(&mut self, players: &mut FxHashMap<SocketAddr, Guid>) {
        if let Some(player) = self.decoded.own_player() {
            if players.len() == MOST_CLIENTS {
                players.clear();
            }
            players.insert(self.decoded.client, player);
        }
        if self.decoded.is_of_own_player() {
            self.player = players.get(&self.decoded.client).copied();
        }
    }

    /// Its frame stands for a line number, and its name for a tag. `text` is from [`Self::write_text`].
    pub(crate) fn entry<'a>(&self, text: &'a [u8]) -> Entry<'a> {
        Entry { line: self.at.frame, tag: self.decoded.name.as_bytes(), text, is_cut: false }
    }
}

/// Whether a capture is read for its packets as well as its messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Messages,
    Packets,
}

/// What comes of reading a capture. Packets and messages are lent, as they are too large to be moved for nothing.
pub(crate) enum Step<'a> {
    /// It comes before the messages that it completes.
    Packet(Moment, &'a CapturedPacket),
    Message(&'a Message),
    /// The next frame may be long in coming, or there is none. The function counts what the capture lacks so far.
    Pause(&'a dyn Fn() -> Losses),
}

/// What is known of a capture once it has been read.
pub(crate) struct Extent {
    /// The time of its first frame, since 1970.
    pub start: Duration,
    pub last: Moment,
    pub losses: Losses,
}

impl Extent {
    /// `file` is its name, if there are several.
    pub(crate) fn warn_of_losses(&self, file: Option<&str>) {
        if let Some(warning) = self.losses.warning() {
            let file = file.map(|file| format!("{}: ", printable(file))).unwrap_or_default();
            tracing::warn!("{file}{warning}");
        }
    }
}

/// The names of numbers, with those of spells if there are dats.
pub(crate) fn names(blocks: Option<&CollisionBlocks>) -> Names {
    let spells = blocks.and_then(|blocks| blocks.assets().read(SpellTable::ID));
    spells.as_ref().map(Names::with_spells).unwrap_or_default()
}

/// Goes through a capture in order of completion.
pub(crate) fn read(
    mut capture: Capture,
    depth: Depth,
    mut take: impl FnMut(Step<'_>) -> anyhow::Result<()>,
) -> anyhow::Result<Extent> {
    let tap = Tap::new(MessageOrder::Completion);
    let mut tap = if depth == Depth::Packets { tap.keeping_packets() } else { tap };
    let mut players = FxHashMap::default();
    let mut start = None;
    let mut at = Moment::default();
    let mut has_game = false;
    while let Some(frame) = capture.next() {
        let frame = frame?;
        let time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
        at = Moment { frame: frame.number, time: time.as_micros() as f64 / 1e6 };
        let messages = frame.datagram.map(|datagram| tap.handle_datagram(time, &datagram)).unwrap_or_default();
        for packet in tap.take_packets() {
            take(Step::Packet(at, &packet))?;
            has_game = true;
        }
        for heard in messages {
            let mut message = Message { at, player: None, decoded: heard.decode() };
            message.find_player(&mut players);
            take(Step::Message(&message))?;
            has_game = true;
        }
        if !capture.is_frame_at_hand() {
            take(Step::Pause(&|| Losses::of(&capture, &tap)))?;
        }
    }
    if !has_game {
        return Err(capture.why_no_messages(&tap).into());
    }
    let losses = Losses::of(&capture, &tap);
    take(Step::Pause(&|| losses))?;
    Ok(Extent { start: start.unwrap_or_default(), last: at, losses })
}

/// Prints the messages of the chosen connections, or with none chosen, of all.
pub(crate) fn print(
    capture: Capture,
    depth: Depth,
    chosen: &[ConnectionNumber],
    names: &Names,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut unseen = chosen.to_vec();
    let mut is_chosen = |connection: Option<ConnectionNumber>| {
        unseen.retain(|number| Some(*number) != connection);
        chosen.is_empty() || connection.is_some_and(|connection| chosen.contains(&connection))
    };
    let mut text = Vec::new();
    let extent = read(capture, depth, |step| {
        Ok(match step {
            Step::Pause(_) => out.flush(),
            Step::Packet(_, packet) if !is_chosen(packet.connection) => Ok(()),
            Step::Packet(at, packet) if out.is_json => out.json(&json::of_packet(at, packet)),
            Step::Packet(at, packet) => out.line(&packet_text(at, packet)),
            Step::Message(message) if !is_chosen(Some(message.decoded.connection)) => Ok(()),
            Step::Message(message) if out.is_json => out.json(&json::of_message(message, names)),
            Step::Message(message) => {
                message.write_text(&mut text, &message.named_fields(names), Numbers::Hidden);
                out.lines("", &text)
            }
        }?)
    })?;
    extent.warn_of_losses(None);
    match unseen.first() {
        Some(number) => Err(acdream_engine::capture::CaptureError::NoSuchConnection(*number).into()),
        None => Ok(()),
    }
}
