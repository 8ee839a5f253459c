//! Finds the game's clients in a capture, and the messages that each sent and was sent.
//!
//! Who is the client is learnt from what is said, never from a port.

use super::client::{Client, Findings};
use super::{CapturedMessage, CapturedPacket, Datagram, Direction, Losses, MessageOrder};
use crate::net::messages::{ClientMessage, ServerMessage};
use crate::net::{Packet, PacketFlags, Seal};
use crate::wire::{Fault, Wire};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};
use std::{net::SocketAddr, time::Duration};

/// Past this many clients, the quieter half is forgotten. One that speaks again is then recognised anew.
const MOST_CLIENTS: usize = 1 << 16;
/// The most bytes of all clients together that may wait for earlier fragments.
const MOST_HELD: usize = 512 << 20;
/// How many packets may wait for one that shows which end is the client.
const MOST_STRAYS: usize = 4096;
/// No sender is known to put more than this behind a packet's header.
const LARGEST_BODY: usize = 1500;

/// Turns captured datagrams into messages, for any number of connections.
pub struct Tap {
    order: MessageOrder,
    clients: FxHashMap<SocketAddr, Client>,
    /// What looks like the game's traffic, between addresses of which neither is yet known as a client.
    strays: VecDeque<Datagram>,
    held: usize,
    findings: Findings,
}

impl Tap {
    /// A tap that has seen no traffic yet.
    pub fn new(order: MessageOrder) -> Self {
        Self { order, clients: FxHashMap::default(), strays: VecDeque::new(), held: 0, findings: Findings::default() }
    }

    /// Makes it keep each packet for [`Self::take_packets`].
    pub fn keeping_packets(mut self) -> Self {
        self.findings.packets = Some(Vec::new());
        self
    }

    /// The packets since the last call. One that came before it was known which end is the client is given once that is
    /// known.
    pub fn take_packets(&mut self) -> impl Iterator<Item = CapturedPacket> {
        self.findings.packets.iter_mut().flat_map(|packets| packets.drain(..))
    }

    /// When a client last sent anything.
    pub(crate) fn last_heard(&self, client: SocketAddr) -> Option<Duration> {
        Some(self.clients.get(&client)?.heard_at[Direction::ToServer as usize])
    }

    /// Takes the next datagram of a capture, and returns the messages that it makes due.
    pub fn handle_datagram(&mut self, time: Duration, datagram: &Datagram) -> Vec<CapturedMessage> {
        if !self.pass_to_client(time, datagram) {
            self.meet(time, datagram);
        }
        std::mem::take(&mut self.findings.due)
    }

    /// What was still waiting, at the end of the capture, for a message that never came.
    pub fn finish(&mut self) -> Vec<CapturedMessage> {
        for client in BTreeMap::from_iter(self.clients.drain()).into_values() {
            client.close(&mut self.findings);
        }
        self.held = 0;
        std::mem::take(&mut self.findings.due)
    }

    /// The losses that no later frame can make good.
    pub(super) fn losses(&self) -> Losses {
        self.findings.losses
    }

    /// Adds what is missing so far.
    pub(super) fn count_gaps(&self, losses: &mut Losses) {
        losses.stray_packets += self.strays.iter().filter(|stray| parse(stray).is_some()).count() as u64;
        for client in self.clients.values() {
            client.count_gaps(losses);
        }
    }

    /// Returns false if neither end is a known client.
    fn pass_to_client(&mut self, time: Duration, datagram: &Datagram) -> bool {
        let (direction, address, server) = if self.clients.contains_key(&datagram.from) {
            (Direction::ToServer, datagram.from, datagram.to)
        } else {
            (Direction::ToClient, datagram.to, datagram.from)
        };
        let Some(client) = self.clients.get_mut(&address) else { return false };
        self.held -= client.held();
        // A packet is large, so it is used where it was parsed.
        if let Ok((packet, seal @ (Seal::Plain | Seal::Keyed(_)))) = &mut Packet::parse(&datagram.bytes) {
            client.handle_packet(server, direction, (packet, *seal), datagram.bytes.len(), time, &mut self.findings);
        } else if let Some(header) = Packet::peek(&datagram.bytes).filter(|header| header.is_cut) {
            client.note_cut(server, direction, header, &mut self.findings);
        } else {
            client.note_damaged(server, direction, &datagram.bytes, &mut self.findings);
        }
        if self.held + client.held() > MOST_HELD {
            std::mem::replace(client, Client::new(address, self.order, time)).close(&mut self.findings);
        }
        self.held += client.held();
        true
    }

    /// Takes a datagram between two addresses of which nothing is known.
    fn meet(&mut self, time: Duration, datagram: &Datagram) {
        let address = match parse(datagram).and_then(|(packet, seal)| recognise(&packet, seal)) {
            Some(Direction::ToServer) => datagram.from,
            Some(Direction::ToClient) => datagram.to,
            None => return self.keep_stray(datagram),
        };
        self.make_room();
        self.clients.insert(address, Client::new(address, self.order, time));
        let is_its_own = |stray: &Datagram| stray.from == address || stray.to == address;
        let earlier: Vec<Datagram> = self.strays.iter().filter(|stray| is_its_own(stray)).cloned().collect();
        self.strays.retain(|stray| !is_its_own(stray));
        for datagram in earlier.iter().chain([datagram]) {
            self.pass_to_client(time, datagram);
        }
    }

    fn keep_stray(&mut self, datagram: &Datagram) {
        let Some(header) = Packet::peek(&datagram.bytes) else { return };
        let has_only_known_flags = PacketFlags::from_bits(header.flags.bits()).is_some();
        if !has_only_known_flags || !header.flags.contains(PacketFlags::FRAGMENTS) || header.size > LARGEST_BODY {
            return;
        }
        if self.strays.len() == MOST_STRAYS && self.strays.pop_front().is_some_and(|stray| parse(&stray).is_some()) {
            self.findings.losses.stray_packets += 1;
        }
        self.strays.push_back(datagram.clone());
    }

    fn make_room(&mut self) {
        if self.clients.len() < MOST_CLIENTS {
            return;
        }
        let last_heard = |(address, client): (&SocketAddr, &Client)| (client.heard_at.into_iter().max(), *address);
        let mut by_last_heard: Vec<_> = self.clients.iter().map(last_heard).collect();
        by_last_heard.sort_unstable();
        for (_, address) in &by_last_heard[..MOST_CLIENTS / 2] {
            if let Some(client) = self.clients.remove(address) {
                self.held -= client.held();
                client.close(&mut self.findings);
            }
        }
    }
}

/// `None` unless it is a whole packet, whose checksum is right as far as can be told with no keys.
fn parse(datagram: &Datagram) -> Option<(Packet, Seal)> {
    Packet::parse(&datagram.bytes).ok().filter(|(_, seal)| *seal != Seal::Broken)
}

/// Which way a packet of an unknown connection is going, if it holds something that only one side sends.
fn recognise(packet: &Packet, seal: Seal) -> Option<Direction> {
    let first_pieces = packet.pieces().iter().filter(|fragment| fragment.index == 0);
    let mut opcodes = first_pieces.filter_map(|fragment| fragment.data.0.first_chunk());
    match seal {
        Seal::Plain if packet.login_request.is_some() => Some(Direction::ToServer),
        Seal::Plain if packet.connect_request.is_some() => Some(Direction::ToClient),
        _ => opcodes.find_map(|opcode| {
            match (has_opcode::<ClientMessage>(opcode), has_opcode::<ServerMessage>(opcode)) {
                (true, false) => Some(Direction::ToServer),
                (false, true) => Some(Direction::ToClient),
                _ => None,
            }
        }),
    }
}

fn has_opcode<M: Wire>(opcode: &[u8; 4]) -> bool {
    !M::from_bytes(opcode).is_err_and(|error| matches!(error.fault(), Fault::UnknownTag { .. }))
}
