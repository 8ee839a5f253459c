//! One connection's packets: what was lost and resent, its round trips, and when it stood still.

use super::spread::Waits;
use super::{Moment, Sample, Spread};
use crate::capture::flow::is_counted;
use crate::capture::{CapturedPacket, ConnectionNumber, Direction, PacketState};
use crate::net::{Packet, PacketFlags};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::SocketAddr;

/// In seconds. Each side acknowledges every two, even with nothing else to say.
const LONGEST_SILENCE: f64 = 5.0;
/// In seconds. A receiver asks for a missing packet within one.
const LONGEST_GAP: f64 = 1.0;
/// How many numbers of absent packets, and of lost ones, are remembered.
const MOST_NUMBERS: usize = 1024;
const MOST_ECHOES: usize = 16;

/// The packets that went one way on a connection.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Traffic {
    pub packets: u64,
    pub bytes: u64,
    pub messages: u64,
    /// How many different packets had a number of their own. Only those can be missed.
    pub numbered: u64,
    /// How many different packets the receiver asked for again, or the sender marked as resent.
    pub lost: u64,
    /// The packets that are marked as resent.
    pub resent: u64,
    /// The packets that came twice with no such mark.
    pub duplicated: u64,
    /// The packets that came after a later one with no such mark.
    pub out_of_order: u64,
    /// The packets that the sender said it no longer had.
    pub given_up: u64,
    /// The numbers that the capture never shows.
    pub missing: u64,
    pub damaged: u64,
}

/// What passed between one client and one server.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Connection {
    pub number: ConnectionNumber,
    pub client: SocketAddr,
    pub server: SocketAddr,
    pub first: Moment,
    pub last: Moment,
    /// False if the capture began after the connection did.
    pub has_handshake: bool,
    /// The way that the first packet went which says that it is over.
    pub closed_by: Option<Direction>,
    pub c2s: Traffic,
    pub s2c: Traffic,
    /// From each of the client's echo requests to its response, as the capturing machine saw them.
    pub round_trips: Option<Spread>,
}

/// Why a connection stood still.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StallKind {
    ServerSilent,
    ClientSilent,
    BothSilent,
    /// Later packets waited for one of the server's that was missing.
    ServerPacketLate,
    ClientPacketLate,
}

/// A time in which a connection stood still.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stall {
    pub connection: ConnectionNumber,
    pub kind: StallKind,
    pub from: Moment,
    pub seconds: f64,
    /// False if it lasts to the connection's last packet.
    pub has_ended: bool,
}

#[derive(Default)]
struct Side {
    traffic: Traffic,
    heard: Option<Moment>,
    highest: Option<u32>,
    /// The numbers that have been passed over, and when.
    absent: BTreeMap<u32, Moment>,
    lost: BTreeSet<u32>,
    /// The frame at which the latest gap that was reported opened.
    reported_gap: u64,
}

impl Side {
    fn note_lost(&mut self, number: u32) {
        self.traffic.lost += u64::from(self.lost.insert(number));
        if self.lost.len() > MOST_NUMBERS {
            self.lost.pop_first();
        }
    }

    /// Gives the moment from which the number was absent, if it was.
    fn note_number(&mut self, number: u32, now: Moment) -> Option<Moment> {
        let highest = *self.highest.get_or_insert(number);
        if number <= highest {
            return self.absent.remove(&number);
        }
        self.highest = Some(number);
        let room = MOST_NUMBERS - self.absent.len();
        self.absent.extend((highest + 1..number).take(room).map(|absent| (absent, now)));
        self.traffic.missing += u64::from(number - highest - 1).saturating_sub(room as u64).min(MOST_NUMBERS as u64);
        // The oldest are given up on, to leave room for the next gap.
        while self.absent.len() > MOST_NUMBERS / 2 {
            self.absent.pop_first();
            self.traffic.missing += 1;
        }
        None
    }

    fn report(&self) -> Traffic {
        Traffic { missing: self.traffic.missing + self.absent.len() as u64, ..self.traffic }
    }
}

pub(super) struct ConnectionTracker {
    connection: Connection,
    /// By [`Direction`].
    sides: [Side; 2],
    /// The client's clock in each echo request that has no response yet.
    echoes: VecDeque<(f32, Moment)>,
    round_trips: Waits,
    /// Whether the server numbers its messages as ACE and GDLE do, and not as retail's.
    is_emulator: bool,
}

impl ConnectionTracker {
    pub(super) fn new(number: ConnectionNumber, now: Moment, first: &CapturedPacket) -> Self {
        let connection = Connection {
            number,
            client: first.client,
            server: first.server,
            first: now,
            last: now,
            has_handshake: false,
            closed_by: None,
            c2s: Traffic::default(),
            s2c: Traffic::default(),
            round_trips: None,
        };
        Self {
            connection,
            sides: Default::default(),
            echoes: VecDeque::new(),
            round_trips: Waits::default(),
            is_emulator: false,
        }
    }

    pub(super) fn count_message(&mut self, direction: Direction) {
        self.sides[direction as usize].traffic.messages += 1;
    }

    pub(super) fn take_packet(&mut self, now: Moment, captured: &CapturedPacket, stalls: &mut Sample<Stall>) {
        let CapturedPacket { direction, state, ref packet, .. } = *captured;
        let traffic = &mut self.sides[direction as usize].traffic;
        traffic.packets += 1;
        traffic.bytes += captured.size as u64;
        if matches!(state, PacketState::Damaged | PacketState::WrongKey) {
            traffic.damaged += 1;
            return;
        }
        // Of a server's two ports, the one that it listens on is its name.
        if direction == Direction::ToServer && packet.sequence != 0 && !self.connection.has_handshake {
            self.connection.server = captured.server;
        }
        self.connection.last = now;
        self.connection.has_handshake |= packet.login_request.is_some() || packet.connect_request.is_some();
        // A login that is repeated every few seconds to a server that is away is no stall of the client's.
        let is_under_way = packet.sequence != 0 && self.connection.closed_by.is_none();
        if is_under_way && let Some(stall) = self.end_silence(direction, now) {
            stalls.push(stall);
        }
        if let Some(stall) = self.take_number(now, captured) {
            stalls.push(stall);
        }
        if state == PacketState::New {
            self.take_headers(now, direction, packet);
        }
    }

    fn stall(&self, kind: StallKind, from: Moment, until: Moment) -> Stall {
        Stall { connection: self.connection.number, kind, from, seconds: until.time - from.time, has_ended: true }
    }

    /// The silence of one side up to a moment, if that is too long.
    fn silence(&self, direction: Direction, until: Moment) -> Option<Stall> {
        let from = self.sides[direction as usize].heard.filter(|from| until.time - from.time > LONGEST_SILENCE)?;
        let other = self.sides[direction.opposite() as usize].heard;
        Some(match (other.filter(|other| until.time - other.time > LONGEST_SILENCE), direction) {
            (Some(other), _) => {
                self.stall(StallKind::BothSilent, if other.time < from.time { other } else { from }, until)
            }
            (None, Direction::ToClient) => self.stall(StallKind::ServerSilent, from, until),
            (None, Direction::ToServer) => self.stall(StallKind::ClientSilent, from, until),
        })
    }

    fn end_silence(&mut self, direction: Direction, now: Moment) -> Option<Stall> {
        let stall = self.silence(direction, now);
        if stall.is_some_and(|stall| stall.kind == StallKind::BothSilent) {
            self.sides[direction.opposite() as usize].heard = Some(now);
        }
        self.sides[direction as usize].heard = Some(now);
        stall
    }

    fn take_number(&mut self, now: Moment, captured: &CapturedPacket) -> Option<Stall> {
        let CapturedPacket { direction, state, ref packet, .. } = *captured;
        if !packet.is_numbered() || packet.sequence == 0 {
            return None;
        }
        let side = &mut self.sides[direction as usize];
        let is_resent = packet.flags.contains(PacketFlags::RETRANSMISSION);
        if is_resent {
            side.traffic.resent += 1;
            side.note_lost(packet.sequence);
        }
        if state == PacketState::Repeat {
            side.traffic.duplicated += u64::from(!is_resent);
            return None;
        }
        side.traffic.numbered += 1;
        let from = side.note_number(packet.sequence, now)?;
        side.traffic.out_of_order += u64::from(!is_resent);
        if now.time - from.time <= LONGEST_GAP || std::mem::replace(&mut side.reported_gap, from.frame) == from.frame {
            return None;
        }
        let is_servers = direction == Direction::ToClient;
        Some(self.stall(if is_servers { StallKind::ServerPacketLate } else { StallKind::ClientPacketLate }, from, now))
    }

    fn take_headers(&mut self, now: Moment, direction: Direction, packet: &Packet) {
        for number in packet.request_retransmit.iter().flatten() {
            self.sides[direction.opposite() as usize].note_lost(*number);
        }
        let side = &mut self.sides[direction as usize];
        for number in packet.reject_retransmit.iter().flatten() {
            side.absent.remove(number);
            side.traffic.given_up += 1;
        }
        if packet.flags.intersects(PacketFlags::DISCONNECT | PacketFlags::NET_ERROR_DISCONNECT) {
            self.connection.closed_by.get_or_insert(direction);
        }
        self.is_emulator |= direction == Direction::ToClient && packet.pieces().iter().any(is_counted);
        // The wait for a packet that was resent is no round trip.
        if packet.flags.contains(PacketFlags::RETRANSMISSION) {
            self.echoes.clear();
            return;
        }
        if let Some(clock) = packet.echo_request.filter(|_| direction == Direction::ToServer) {
            self.echoes.truncate(MOST_ECHOES);
            self.echoes.push_front((clock, now));
        }
        if let Some([clock, second]) = packet.echo_response.filter(|_| direction == Direction::ToClient)
            && let Some(index) = self.echoes.iter().position(|(asked, _)| *asked == clock)
            && let Some((_, asked)) = self.echoes.remove(index)
        {
            // Retail's servers say how long they held the request. ACE puts the difference of the clocks there.
            let wait = now.time - asked.time;
            let held = Some(f64::from(second)).filter(|held| !self.is_emulator && (0.0..=wait).contains(held));
            self.round_trips.add(wait - held.unwrap_or(0.0), asked.frame);
        }
    }

    /// The silence of one side while the other went on to the end.
    pub(super) fn open_stall(&self) -> Option<Stall> {
        let until = self.sides.iter().filter_map(|side| side.heard).max_by_key(|heard| heard.frame)?;
        let stall = self.silence(Direction::ToClient, until).or(self.silence(Direction::ToServer, until))?;
        Some(Stall { has_ended: false, ..stall })
    }

    pub(super) fn report(&self) -> Connection {
        let [c2s, s2c] = self.sides.each_ref().map(Side::report);
        Connection { c2s, s2c, round_trips: self.round_trips.spread(), ..self.connection.clone() }
    }
}
