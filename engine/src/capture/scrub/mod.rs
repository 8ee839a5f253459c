//! Makes a copy of a capture that is fit to publish.
//!
//! No byte is copied. Each message is decoded, changed and encoded again into a new packet, and one that holds text
//! for which there is no rule is left out. So what is not understood cannot leak.

mod pseudonyms;
mod rules;

use super::recorder::entry;
use super::{Capture, CaptureError, CapturedMessage, CapturedPacket, Direction, Layout, Losses, Message};
use super::{MessageOrder, Names, PacketState, Tap};
use crate::net::{Fragment, LARGEST_PIECE, Packet};
use crate::space::Guid;
use crate::wire::{Blob, Node, Wire};
use pcap_file::pcap::PcapWriter;
use pseudonyms::Pseudonyms;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

/// The server's address is from a range that is kept for documentation, and the clients' from a private one.
const SERVER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 9000);
const CLIENTS: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 0);
const CLIENT_PORT: u16 = 50_000;
/// The high word of the id of each of ACE's fragments.
const FRAGMENT_ID: u32 = 0x8000_0000;
/// Of names, of ids and of clients, each.
const MOST_KNOWN: usize = 1_000_000;

/// Which text stays in a scrubbed capture, beside the names of things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeptText {
    None,
    /// What is said aloud, what NPCs say, and the server's own lines. A name is replaced in these only if the capture
    /// shows elsewhere that it is a character's.
    Public,
}

/// Why a capture cannot be scrubbed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScrubError {
    #[error("it has more than {MOST_KNOWN} names, characters or clients; split it")]
    TooMany,
    #[error(transparent)]
    Capture(#[from] CaptureError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What became of a capture's messages.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Scrubbed {
    pub kept: u64,
    /// By the message's name.
    pub left_out: BTreeMap<&'static str, u64>,
    pub names_replaced: usize,
    /// What the original lacks. The copy does not show it.
    #[serde(skip)]
    pub losses: Losses,
}

/// Has read a capture once, to learn its names, and can write its copy.
pub struct Scrubber {
    pseudonyms: Pseudonyms,
}

/// One client of the copy, with the next number of a packet and of a message by [`Direction`].
struct Link {
    address: SocketAddr,
    packets: [u32; 2],
    messages: [u32; 2],
}

struct Copy<W> {
    out: W,
    links: FxHashMap<SocketAddr, Link>,
    tally: Scrubbed,
}

impl Scrubber {
    /// Reads a whole capture, as a name may be used before anything shows whose it is.
    pub fn learn(mut capture: Capture, kept: KeptText) -> Result<Self, ScrubError> {
        let mut pseudonyms = Pseudonyms::new(kept);
        let mut tap = Tap::new(MessageOrder::Completion).keeping_packets();
        let mut has_game = false;
        for frame in &mut capture {
            let frame = frame?;
            let Some(datagram) = frame.datagram else { continue };
            for message in tap.handle_datagram(frame.time, &datagram) {
                has_game = true;
                if let Ok(mut message) = message.decode().message {
                    pseudonyms.learn(&mut message);
                }
            }
            for login in tap.take_packets().filter_map(|captured| captured.packet.login_request?.open().ok()) {
                pseudonyms.learn_account(&login.account);
            }
            if pseudonyms.most_known() > MOST_KNOWN {
                return Err(ScrubError::TooMany);
            }
        }
        if has_game { Ok(Self { pseudonyms }) } else { Err(capture.why_no_messages(&tap).into()) }
    }

    /// Reads the same capture again, and writes its copy as a pcap file. Time in that counts from its first frame.
    pub fn write(mut self, mut capture: Capture, mut out: impl Write) -> Result<Scrubbed, ScrubError> {
        out.write_all(&PcapWriter::new(Vec::new()).map(PcapWriter::into_inner).unwrap_or_default())?;
        let mut copy = Copy { out, links: FxHashMap::default(), tally: Scrubbed::default() };
        let mut tap = Tap::new(MessageOrder::Delivery).keeping_packets();
        let mut start = None;
        let mut time = Duration::ZERO;
        for frame in &mut capture {
            let frame = frame?;
            time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
            let Some(datagram) = frame.datagram else { continue };
            let mut has_written = false;
            for message in tap.handle_datagram(frame.time, &datagram) {
                has_written |= self.copy_message(time, message, &mut copy)?;
            }
            for packet in tap.take_packets() {
                copy.write_sign_of_life(time, &packet, has_written)?;
            }
            if self.pseudonyms.most_known().max(copy.links.len()) > MOST_KNOWN {
                return Err(ScrubError::TooMany);
            }
        }
        let losses = Losses::of(&capture, &tap);
        for message in tap.finish() {
            self.copy_message(time, message, &mut copy)?;
        }
        Ok(Scrubbed { names_replaced: self.pseudonyms.count(), losses, ..copy.tally })
    }

    /// Says whether it was kept.
    fn copy_message(
        &mut self,
        time: Duration,
        heard: CapturedMessage,
        copy: &mut Copy<impl Write>,
    ) -> io::Result<bool> {
        let decoded = heard.decode();
        let scrubbed = decoded.message.ok().and_then(|mut message| Some((self.scrub(&mut message)?, message)));
        let Some((payload, message)) = scrubbed else {
            *copy.tally.left_out.entry(decoded.name).or_default() += 1;
            return Ok(false);
        };
        copy.tally.kept += 1;
        copy.write_message(time, decoded.client, &message, &payload).map(|()| true)
    }

    /// The new bytes of a message. `None` if it must be left out.
    #[inline]
    fn scrub(&mut self, message: &mut Message) -> Option<Vec<u8>> {
        self.pseudonyms.apply(message)?;
        let (direction, mut payload) = match message {
            Message::Server(message) => (Direction::ToClient, message.to_bytes().ok()?),
            Message::Client(message) => (Direction::ToServer, message.to_bytes().ok()?),
        };
        // A character's id is as good as its name to anyone who has played on that server.
        let layout = Layout::of(direction, &payload, &Names::default());
        layout.message.ok()?;
        for row in layout.rows.iter().filter(|row| !matches!(row.field, "cell" | "cells")) {
            if let Some(Node::Id(id)) = row.value
                && Guid(id).is_player()
                && let Ok(bytes) = <&mut [u8; 4]>::try_from(payload.get_mut(row.bytes.clone())?)
            {
                *bytes = self.pseudonyms.id(Guid(id)).0.to_le_bytes();
            }
        }
        Some(payload)
    }
}

impl<W: Write> Copy<W> {
    fn link(&mut self, client: SocketAddr) -> &mut Link {
        let host = Ipv4Addr::from_bits(CLIENTS.to_bits() + self.links.len() as u32 + 1);
        self.links.entry(client).or_insert(Link {
            address: (host, CLIENT_PORT).into(),
            packets: [2; 2],
            messages: [1; 2],
        })
    }

    fn write_message(
        &mut self,
        time: Duration,
        client: SocketAddr,
        message: &Message,
        payload: &[u8],
    ) -> io::Result<()> {
        let (direction, queue) = match message {
            Message::Server(message) => (Direction::ToClient, message.queue()),
            Message::Client(message) => (Direction::ToServer, message.queue()),
        };
        let next = &mut self.link(client).messages[direction as usize];
        let sequence = std::mem::replace(next, next.wrapping_add(1));
        let count = u16::try_from(payload.len().div_ceil(LARGEST_PIECE)).map_err(io::Error::other)?;
        for (index, piece) in (0..count).zip(payload.chunks(LARGEST_PIECE)) {
            let fragment = Fragment { sequence, id: FRAGMENT_ID, count, index, queue, data: Blob(piece.into()) };
            self.write_packet(
                time,
                client,
                direction,
                Packet { fragments: Some(vec![fragment]), ..Packet::default() },
            )?;
        }
        Ok(())
    }

    /// Keeps the round trips, and keeps a packet whose messages are gone from looking like a silence.
    fn write_sign_of_life(&mut self, time: Duration, captured: &CapturedPacket, has_written: bool) -> io::Result<()> {
        let Packet { sequence, echo_request, echo_response, .. } = captured.packet;
        // The second number of a response may be made from the server's clock, which would give the date.
        let echo_response = echo_response.map(|[clock, _]| [clock, 0.0]);
        let is_needed = !has_written || echo_request.is_some() || echo_response.is_some();
        if !is_needed || sequence == 0 || captured.state != PacketState::New {
            return Ok(());
        }
        self.write_packet(
            time,
            captured.client,
            captured.direction,
            Packet { echo_request, echo_response, ..Packet::default() },
        )
    }

    fn write_packet(
        &mut self,
        time: Duration,
        client: SocketAddr,
        direction: Direction,
        mut packet: Packet,
    ) -> io::Result<()> {
        let link = self.link(client);
        let next = &mut link.packets[direction as usize];
        packet.sequence = std::mem::replace(next, next.wrapping_add(1));
        let (from, to) = if direction == Direction::ToServer { (link.address, SERVER) } else { (SERVER, link.address) };
        // With no handshake in the copy, any key will do.
        let datagram = packet.seal(Some(0)).map_err(io::Error::other)?;
        self.out.write_all(&entry(time, from, to, &datagram).map_err(|error| io::Error::other(error.to_string()))?)
    }
}
