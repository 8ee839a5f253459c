//! Puts scrubbed messages into new packets, between made-up addresses.

use crate::capture::flow::COUNTED_ID;
use crate::capture::recorder::{entry, file_header};
use crate::capture::{CapturedPacket, Direction, Message, PacketState};
use crate::net::{Fragment, LARGEST_PIECE, Packet};
use crate::wire::Blob;
use rustc_hash::FxHashMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

/// The server's address is from a range that is kept for documentation, and the clients' from a private one.
const SERVER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 9000);
const CLIENTS: Ipv4Addr = Ipv4Addr::new(10, 0, 0, 0);
const CLIENT_PORT: u16 = 50_000;
/// The numbers that a sender's first packet after its handshake, and its first message, have.
const FIRST_PACKET: u32 = 2;
const FIRST_MESSAGE: u32 = 1;

/// One client of the copy, with the next number of a packet and of a message by [`Direction`].
struct Link {
    address: SocketAddr,
    packets: [u32; 2],
    messages: [u32; 2],
}

pub(super) struct CopyWriter<W> {
    out: W,
    /// By each client's real address.
    links: FxHashMap<SocketAddr, Link>,
}

impl<W: Write> CopyWriter<W> {
    /// Writes the file's header.
    pub(super) fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&file_header())?;
        Ok(Self { out, links: FxHashMap::default() })
    }

    pub(super) fn client_count(&self) -> usize {
        self.links.len()
    }

    fn link(&mut self, client: SocketAddr) -> &mut Link {
        let host = Ipv4Addr::from_bits(CLIENTS.to_bits() + self.links.len() as u32 + 1);
        self.links.entry(client).or_insert(Link {
            address: (host, CLIENT_PORT).into(),
            packets: [FIRST_PACKET; 2],
            messages: [FIRST_MESSAGE; 2],
        })
    }

    pub(super) fn write_message(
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
            let fragment = Fragment { sequence, id: COUNTED_ID, count, index, queue, data: Blob(piece.into()) };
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
    pub(super) fn write_sign_of_life(
        &mut self,
        time: Duration,
        captured: &CapturedPacket,
        has_written: bool,
    ) -> io::Result<()> {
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
