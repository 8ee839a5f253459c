//! One client's connection, by the rules of ACE or GDLE: whatever that drops or ends in silence, this does too.

use super::echo_check::EchoCheck;
use super::gdle;
use super::violations::{ProtocolViolation, ViolationLog};
use crate::dat::{DatKind, Entry};
use crate::net::messages::ServerMessage;
use crate::net::{
    ConnectRequest, Emulator, FIRST_SEQUENCE, KeyWindow, Outbox, Packet, PacketFlags, Port, Queue, Reassembler, Seal,
    seal,
};
use crate::space::Guid;
use crate::wire::Wire;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::time::Duration;

const SERVER_ID: u16 = 0x0B;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);
/// ACE ignores the answer to its greeting until it has checked the password.
const PASSWORD_CHECK: Duration = Duration::from_millis(50);
const TIMEOUT: Duration = Duration::from_secs(60);
const GDLE_TIMEOUT: Duration = Duration::from_secs(30);
const GDLE_FIRST_MESSAGE: u32 = 2;
const LINGER: Duration = Duration::from_secs(2);
const ACK_EVERY: Duration = Duration::from_secs(2);
const SYNC_EVERY: Duration = Duration::from_secs(20);
const REQUEST_EVERY: Duration = Duration::from_secs(1);
const KEEP_COPIES_FOR: Duration = Duration::from_secs(120);
const FARTHEST_AHEAD: u32 = 257;
const MOST_REQUESTED: usize = 115;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PeerState {
    Handshake,
    Choosing,
    InWorld(Guid),
    LeavingWorld {
        at: Duration,
    },
    /// The client has been told why it must go, and may still ask for that packet to be resent.
    Dismissed {
        until: Duration,
    },
    Gone,
}

pub(super) struct Peer {
    pub state: PeerState,
    /// The account's name, in lower case.
    pub account: String,
    /// The character that it has in the world, until that begins to leave.
    pub character: Option<Guid>,
    pub echo_check: EchoCheck,
    pub transfer: Transfer,
    pub emulator: Emulator,
    /// Whether it has asked to enter since the characters were last listed.
    pub has_asked_to_enter: bool,
    handshake: ConnectRequest,
    is_connected: bool,
    keys: KeyWindow,
    /// The number of the last packet that was handled in order.
    handled: u32,
    early: FxHashMap<u32, Packet>,
    reassembler: Reassembler,
    outbox: Outbox,
    greeting: Option<Vec<u8>>,
    transmits: Vec<Vec<u8>>,
    times_out: Duration,
    next_ack: Duration,
    next_sync: Duration,
    next_request: Duration,
}

impl Peer {
    pub(super) fn new(handshake: ConnectRequest, account: String, emulator: Emulator, now: Duration) -> Self {
        let is_gdle = emulator == Emulator::Gdle;
        let mut greeting =
            Packet { id: SERVER_ID, iteration: 1, connect_request: Some(handshake), ..Packet::default() };
        Self {
            // GDLE does not wait for an answer to its greeting.
            state: if is_gdle { PeerState::Choosing } else { PeerState::Handshake },
            emulator,
            has_asked_to_enter: false,
            account,
            handshake,
            character: None,
            echo_check: EchoCheck::default(),
            transfer: Transfer::default(),
            is_connected: is_gdle,
            keys: KeyWindow::new(handshake.client_seed, KeyWindow::ACE_WIDTH),
            handled: FIRST_SEQUENCE - 1,
            early: FxHashMap::default(),
            reassembler: Reassembler::new(1),
            outbox: Outbox::new(SERVER_ID, handshake.server_seed, if is_gdle { GDLE_FIRST_MESSAGE } else { 0 }),
            greeting: Some(seal(&mut greeting, None)),
            transmits: Vec::new(),
            times_out: now + HANDSHAKE_TIMEOUT,
            next_ack: now + ACK_EVERY,
            next_sync: now,
            next_request: now,
        }
    }

    pub(super) fn is_admitted(&self) -> bool {
        !matches!(self.state, PeerState::Dismissed { .. } | PeerState::Gone)
    }

    /// Says whether this finishes the handshake.
    pub(super) fn confirm(&mut self, cookie: u64, now: Duration) -> bool {
        let is_answer = self.state == PeerState::Handshake
            && cookie == self.handshake.cookie
            && now.as_secs_f64() >= self.handshake.time + PASSWORD_CHECK.as_secs_f64();
        if is_answer {
            self.state = PeerState::Choosing;
            self.is_connected = true;
            self.times_out = now + TIMEOUT;
        }
        is_answer
    }

    pub(super) fn send(&mut self, message: &ServerMessage) {
        if let Ok(payload) = &message.to_bytes() {
            self.send_payload(message.queue(), payload);
        }
    }

    pub(super) fn send_payload(&mut self, queue: Queue, payload: &[u8]) {
        if self.emulator == Emulator::Ace {
            return self.outbox.queue(queue, payload);
        }
        let player = self.character.unwrap_or_default();
        if let Ok(payload) = ServerMessage::from_bytes(payload).and_then(|message| gdle::encode(message, player)) {
            self.outbox.queue(queue, &payload);
        }
    }

    pub(super) fn dismiss(&mut self, why: &ServerMessage, now: Duration) {
        self.send(why);
        self.state = PeerState::Dismissed { until: now + LINGER };
    }

    pub(super) fn drain_transmits(&mut self) -> impl Iterator<Item = (Port, Vec<u8>)> {
        let port = if self.is_connected { Port::Second } else { Port::First };
        let greeting = self.greeting.take().map(|datagram| (Port::First, datagram));
        greeting.into_iter().chain(self.transmits.drain(..).map(move |datagram| (port, datagram)))
    }

    /// Gives the messages that this packet completes.
    pub(super) fn receive(
        &mut self,
        packet: Packet,
        seal: Seal,
        now: Duration,
        violations: &mut ViolationLog,
    ) -> Vec<Vec<u8>> {
        if u32::from(packet.id) != self.handshake.client_id {
            violations.note(ProtocolViolation::WrongId);
            return Vec::new();
        }
        let ahead = packet.sequence.wrapping_sub(self.handled).cast_signed();
        if matches!(seal, Seal::Keyed(key) if !self.keys.accept(key)) {
            // A copy of a packet that has come already is nobody's fault.
            if ahead > 0 && !self.early.contains_key(&packet.sequence) {
                violations.note(ProtocolViolation::BadKey);
            }
            return Vec::new();
        }
        if let Some(wanted) = packet.request_retransmit.as_ref().filter(|_| seal == Seal::Plain) {
            self.resend(wanted, now);
            return Vec::new();
        }
        if packet.flags.intersects(PacketFlags::DISCONNECT | PacketFlags::NET_ERROR_DISCONNECT) {
            self.state = PeerState::Gone;
            return Vec::new();
        }
        if self.is_connected {
            self.times_out = now + if self.emulator == Emulator::Gdle { GDLE_TIMEOUT } else { TIMEOUT };
        }
        match ahead {
            ..=0 if packet.sequence == 0 || ahead == 0 && packet.flags == PacketFlags::ACK => self.handle(packet, now),
            ..=0 => {}
            1 => self.handle(packet, now),
            ahead if ahead.cast_unsigned() - 1 > FARTHEST_AHEAD => {
                violations.note(ProtocolViolation::TooFarAhead);
                self.state = PeerState::Gone;
            }
            ahead => self.hold(packet, ahead.cast_unsigned() - 1, now),
        }
        while let Some(next) = self.early.remove(&self.handled.wrapping_add(1)) {
            self.handle(next, now);
        }
        std::iter::from_fn(|| self.reassembler.pop()).map(|message| message.payload).collect()
    }

    fn handle(&mut self, packet: Packet, now: Duration) {
        if packet.flags != PacketFlags::ACK && packet.sequence != 0 {
            self.handled = packet.sequence;
        }
        // An ack frees only the copies below its number.
        if let Some(sequence) = packet.ack {
            self.outbox.acknowledge(sequence.wrapping_sub(1));
        }
        if let Some(sent) = packet.echo_request {
            if matches!(self.state, PeerState::InWorld(_)) {
                self.echo_check.hear(sent, now);
            }
            let echo = Packet { echo_response: Some([sent, now.as_secs_f32() - sent]), ..Packet::default() };
            self.transmits.push(match self.emulator {
                Emulator::Ace => self.outbox.numbered(echo, now),
                Emulator::Gdle => self.outbox.unnumbered(echo, now),
            });
        }
        for fragment in packet.fragments.into_iter().flatten() {
            self.reassembler.add(fragment);
        }
    }

    /// ACE keeps the first packet that it sees under a number, even a bare ack that only repeats that number.
    fn hold(&mut self, packet: Packet, past_wanted: u32, now: Duration) {
        self.early.entry(packet.sequence).or_insert(packet);
        if past_wanted >= 2 && now >= self.next_request {
            self.next_request = now + REQUEST_EVERY;
            let missing = (1..=past_wanted)
                .map(|step| self.handled.wrapping_add(step))
                .filter(|sequence| !self.early.contains_key(sequence));
            let request =
                Packet { request_retransmit: Some(missing.take(MOST_REQUESTED).collect()), ..Packet::default() };
            self.transmits.push(self.outbox.unnumbered(request, now));
        }
    }

    fn resend(&mut self, wanted: &[u32], now: Duration) {
        let mut gone = Vec::new();
        for sequence in wanted {
            match self.outbox.resend(*sequence, now) {
                Some(copy) => self.transmits.push(copy),
                None => gone.push(*sequence),
            }
        }
        if !gone.is_empty() {
            let mut rejection = Packet { id: SERVER_ID, reject_retransmit: Some(gone), ..Packet::default() };
            self.transmits.push(match self.emulator {
                Emulator::Ace => self.outbox.numbered(rejection, now),
                Emulator::Gdle => seal(&mut rejection, None),
            });
        }
    }

    /// Like ACE, this never resends a packet that the client has not asked for.
    pub(super) fn tick(&mut self, now: Duration) {
        if self.is_connected && now >= self.next_sync {
            self.next_sync = now + SYNC_EVERY;
            self.transmits
                .push(self.outbox.numbered(Packet { time_sync: Some(now.as_secs_f64()), ..Packet::default() }, now));
        }
        self.transmits.extend(std::iter::from_fn(|| self.outbox.next_datagram(now)));
        if self.is_connected && now >= self.next_ack {
            self.next_ack = now + ACK_EVERY;
            self.transmits.push(self.outbox.unnumbered(Packet { ack: Some(self.handled), ..Packet::default() }, now));
            let expired = now.checked_sub(KEEP_COPIES_FOR).and_then(|moment| self.outbox.sent_by(moment).last());
            if let Some(sequence) = expired {
                self.outbox.acknowledge(sequence);
            }
        }
        if now >= self.times_out
            || self.reassembler.is_overflowing()
            || matches!(self.state, PeerState::Dismissed { until } if now >= until)
        {
            self.state = PeerState::Gone;
        }
    }
}

/// The patches that are on their way to one client.
#[derive(Default)]
pub(super) struct Transfer {
    pub files: VecDeque<(DatKind, Entry)>,
    pub not_before: Duration,
    pub has_begun: bool,
}
