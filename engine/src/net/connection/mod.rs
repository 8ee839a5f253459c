//! The client's side of a connection: the handshake, then reliable, ordered messages in both directions.

mod traffic;

pub use traffic::Traffic;

use super::clock::Clock;
use super::outbox::{FIRST_SEQUENCE, seal};
use super::reassembly::Gap;
use super::receipts::{Receipts, WINDOW};
use super::{
    ConnectRequest, Credentials, Emulator, KeyWindow, LoginRequest, NetError, Outbox, Packet, PacketFlags, Queue,
    Reassembler, Seal,
};
use std::{collections::VecDeque, net::SocketAddrV4, time::Duration};

/// How long a login is tried for.
pub(crate) const CONNECTION_TIMEOUT: Duration = Duration::from_secs(40);
/// How long a server may say nothing. ACE keeps a silent connection for as long, so any outage that it survives can pass.
pub(crate) const SILENCE_TIMEOUT: Duration = Duration::from_secs(60);
/// A gap this long between two ticks is a stall of our own.
const STALL: Duration = Duration::from_secs(5);
/// After such a stall, the server has this long to show that it is still there.
const GRACE_AFTER_STALL: Duration = Duration::from_secs(10);
/// The command that asks for nothing.
const NO_OPERATION: u64 = 1;
/// A packet that an ack leaves out is taken for lost once it is this old.
const RESEND_AFTER: Duration = Duration::from_millis(700);
/// ACE ends a connection whose packets run 257 ahead of one that it lacks.
const MOST_IN_FLIGHT: usize = 200;
/// The most fragments that may wait to be sent.
const LONGEST_BACKLOG: usize = 10_000;
/// As many numbers as retail's protocol allows in one request.
const MOST_REQUESTED: usize = 114;
/// GDLE takes a client for hostile if it has to reject more than this many at once.
const MOST_REQUESTED_OF_GDLE: usize = 80;
/// ACE sends a message's pieces all at once, though later messages may overtake it. If it throws while it sends, as it
/// can when its threads share a message, the rest never comes. A gap that stays the same for this long is such a one.
const NEVER_SENT_AFTER: Duration = Duration::from_secs(2);
const MOST_RESENT_AT_ONCE: usize = 32;

/// Puts a deadline off if this process has stood still since its last tick, which is no fault of the server's.
pub(crate) fn excuse_stall(deadline: &mut Option<Duration>, last_tick: Duration, now: Duration) {
    if now > last_tick + STALL {
        *deadline = deadline.map(|deadline| deadline.max(now + GRACE_AFTER_STALL));
    }
}

/// ACE listens on two ports in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Port {
    First = 0,
    Second = 1,
}

/// A datagram for the caller to send.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Transmit {
    pub port: Port,
    /// Send this and all that follow from a new local port. ACE drops a handshake that one port asks for twice.
    pub from_new_socket: bool,
    pub datagram: Vec<u8>,
}

/// What a connection has to tell its owner.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Incoming {
    Message(Vec<u8>),
    /// A message that came before the handshake was done. Nothing vouches for it, so trust it only to refuse us.
    Unverified(Vec<u8>),
    /// The server has refused or ended the connection in a packet's header.
    Error(NetError),
    /// The server sends us on to another. We never go, as the password or the play would go to a host that the player
    /// did not name. Neither ACE nor GDLE asks it.
    Referred(SocketAddrV4),
    /// The server never answered the login.
    NoAnswer,
    /// The server has stopped sending.
    WentSilent,
    /// One side has sent more than the other could take in.
    Overflowed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Timer {
    /// Start the handshake over.
    Login,
    /// ACE ignores our answer until it has checked the password, so it is repeated.
    Answer,
    /// Ask again for what is missing.
    Request,
    /// Acknowledges, measures the round trip, and keeps numbered packets flowing, which ACE needs to notice a gap.
    /// A bare ack is never sent: ACE may hold one in the place of the lost packet whose number it repeats, and then
    /// drop that packet's copy after using up its key, which stalls the connection for good.
    Echo,
    /// The server could not resend a packet. If that held part of a message, stop waiting for it.
    SkipGap,
    /// ACE sends all play from its second port. A home router stops letting that in unless we send there too.
    KeepAlive,
    GiveUp,
}

impl Timer {
    const ALL: [Self; 7] =
        [Self::GiveUp, Self::SkipGap, Self::Login, Self::Answer, Self::Request, Self::Echo, Self::KeepAlive];

    fn period(self) -> Duration {
        match self {
            Self::Login => Duration::from_secs(4),
            Self::Answer | Self::Request => Duration::from_millis(300),
            Self::Echo | Self::SkipGap => Duration::from_secs(2),
            // Retail waits 110 s, but some routers forget in 30, and the way must reopen soon after an outage.
            Self::KeepAlive => Duration::from_secs(10),
            Self::GiveUp => SILENCE_TIMEOUT,
        }
    }
}

struct Channel {
    cookie: u64,
    server_id: u16,
    /// Whether the server has shown that it took our answer.
    is_confirmed: bool,
    keys: KeyWindow,
    receipts: Receipts,
    reassembler: Reassembler,
    outbox: Outbox,
    /// What later messages were waiting for when no packet was missing, and since when.
    gap: Option<(Gap, Duration)>,
}

impl Channel {
    /// Stops waiting for a message that the server has left out. Call it only when no packet is missing.
    fn skip_what_was_never_sent(&mut self, now: Duration) {
        let gap = self.reassembler.gap();
        match self.gap {
            Some((earlier, since)) if gap == Some(earlier) => {
                if now >= since + NEVER_SENT_AFTER && self.reassembler.skip_gap() {
                    tracing::warn!("the server has left a message out, so the game may be out of step with it");
                }
            }
            _ => self.gap = gap.map(|gap| (gap, now)),
        }
    }

    fn whole_messages(&mut self) -> impl Iterator<Item = Incoming> {
        std::iter::from_fn(|| self.reassembler.pop()).map(|message| Incoming::Message(message.payload))
    }
}

/// The client's end of a connection, with no socket and no clock.
///
/// Call [`Self::handle_datagram`] and [`Self::send`] as things happen, and [`Self::tick`] some times a second. After
/// any of them, drain [`Self::poll_incoming`] and [`Self::poll_transmit`].
#[doc(alias = "NetworkSession")]
pub struct Connection {
    credentials: Credentials,
    channel: Option<Channel>,
    attempts: u32,
    last_tick: Duration,
    deadlines: [Option<Duration>; Timer::ALL.len()],
    transmits: VecDeque<Transmit>,
    incoming: VecDeque<Incoming>,
    clock: Clock,
    traffic: Traffic,
}

impl Connection {
    /// Begins the handshake: the login request is at once ready to be sent.
    pub fn new(credentials: Credentials, now: Duration) -> Self {
        let mut connection = Self {
            credentials,
            channel: None,
            attempts: 0,
            last_tick: now,
            deadlines: Default::default(),
            transmits: VecDeque::new(),
            incoming: VecDeque::new(),
            clock: Clock::default(),
            traffic: Traffic::default(),
        };
        connection.deadlines[Timer::GiveUp as usize] = Some(now + CONNECTION_TIMEOUT);
        connection.request_login(now);
        connection
    }

    /// The next datagram to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        let transmit = self.transmits.pop_front()?;
        self.traffic.datagrams_sent += 1;
        self.traffic.bytes_sent += transmit.datagram.len() as u64;
        Some(transmit)
    }

    /// What has been sent and received so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The next message or notice.
    pub fn poll_incoming(&mut self) -> Option<Incoming> {
        self.incoming.pop_front()
    }

    /// The kind of server that it was told to expect.
    pub fn emulator(&self) -> Emulator {
        self.credentials.emulator()
    }

    /// The time that the latest echo took.
    pub fn round_trip(&self) -> Option<Duration> {
        self.clock.round_trip()
    }

    /// The server's clock, in seconds.
    pub fn server_time(&self, now: Duration) -> Option<f64> {
        self.clock.server_time(now)
    }

    /// Whether the login has been asked for more than once, so that the server may still hold an earlier attempt.
    pub(crate) fn has_repeated_login(&self) -> bool {
        self.attempts > 1
    }

    /// Drops a handshake that was refused, and begins another shortly. The time allowed for the login runs on.
    pub(crate) fn retry_login(&mut self, now: Duration) {
        self.channel = None;
        self.arm(Timer::Login, now);
    }

    /// Queues a message. It goes out at the next tick, with whatever else is queued by then.
    pub fn send(&mut self, queue: Queue, payload: &[u8]) {
        if let Some(channel) = &mut self.channel {
            channel.outbox.queue(queue, payload);
        }
    }

    /// Tells the server that we are gone. Nothing is sent or received after it.
    pub fn close(&mut self, now: Duration) {
        if let Some(channel) = self.channel.take() {
            // The server does not answer this, so a few copies stand in for resending.
            let disconnect =
                channel.outbox.unnumbered(Packet { flags: PacketFlags::DISCONNECT, ..Packet::default() }, now);
            for _ in 0..3 {
                self.transmit(Port::First, disconnect.clone());
            }
        }
        self.deadlines = Default::default();
    }

    /// Takes a datagram from the server. One that is damaged, forged or repeated is ignored.
    pub fn handle_datagram(&mut self, datagram: &[u8], now: Duration) {
        self.traffic.datagrams_received += 1;
        self.traffic.bytes_received += datagram.len() as u64;
        let Ok((packet, seal)) = Packet::parse(datagram) else { return };
        if seal == Seal::Broken || self.deadlines[Timer::GiveUp as usize].is_none() {
            return;
        }
        match (&mut self.channel, packet.connect_request) {
            (None, Some(request)) => {
                self.clock.handle_packet(&packet, now);
                self.accept(&request, packet.id, now);
            }
            (None, None) => {
                self.heed_header(&packet);
                let whole = packet.fragments.into_iter().flatten().filter(|fragment| fragment.count == 1);
                self.incoming.extend(whole.map(|fragment| Incoming::Unverified(fragment.data.0)));
            }
            (Some(channel), None) if packet.id == channel.server_id => {
                let is_news = !packet.is_numbered() || channel.receipts.is_awaited(packet.sequence);
                let is_genuine = match seal {
                    Seal::Keyed(key) => is_news && channel.keys.accept(key),
                    _ => is_news && packet.fragments.is_none(),
                };
                if is_genuine {
                    self.receive(packet, now);
                } else if !is_news {
                    // After an outage, all that comes may be beyond the window. It still shows what to ask for.
                    channel.receipts.expect(packet.sequence);
                    self.request_soon(now);
                }
            }
            (Some(_), _) => {}
        }
    }

    /// Acts on the deadlines that have passed, and turns queued messages into datagrams.
    pub fn tick(&mut self, now: Duration) {
        excuse_stall(&mut self.deadlines[Timer::GiveUp as usize], self.last_tick, now);
        self.last_tick = now;
        for timer in Timer::ALL {
            if self.deadlines[timer as usize].take_if(|deadline| *deadline <= now).is_some() {
                self.expire(timer, now);
            }
        }
        while let Some(channel) = &mut self.channel
            && channel.is_confirmed
            && channel.outbox.in_flight() < MOST_IN_FLIGHT
            && let Some(datagram) = channel.outbox.next_datagram(now)
        {
            self.transmit(Port::First, datagram);
        }
        if let Some(channel) = &self.channel
            && (channel.outbox.backlog() > LONGEST_BACKLOG || channel.reassembler.is_overflowing())
        {
            self.give_up(Incoming::Overflowed, now);
        }
    }

    /// Whether the handshake is done.
    pub(crate) fn is_confirmed(&self) -> bool {
        self.channel.as_ref().is_some_and(|channel| channel.is_confirmed)
    }

    fn arm(&mut self, timer: Timer, now: Duration) {
        self.deadlines[timer as usize] = Some(now + timer.period());
    }

    fn transmit(&mut self, port: Port, datagram: Vec<u8>) {
        self.transmits.push_back(Transmit { port, from_new_socket: false, datagram });
    }

    fn give_up(&mut self, why: Incoming, now: Duration) {
        self.close(now);
        self.incoming.push_back(why);
    }

    /// A server switch needs no heed: it names the connection that it comes on, and we have only the one.
    fn heed_header(&mut self, packet: &Packet) {
        self.incoming.extend(packet.error().map(Incoming::Error));
        self.incoming.extend(packet.other_server().map(Incoming::Referred));
    }

    fn request_soon(&mut self, now: Duration) {
        /// A short wait lets a packet that is only late arrive by itself.
        const WAIT: Duration = Duration::from_millis(30);
        if self.channel.as_ref().is_some_and(|channel| channel.receipts.missing().next().is_some()) {
            self.deadlines[Timer::Request as usize].get_or_insert(now + WAIT);
        }
    }

    fn request_login(&mut self, now: Duration) {
        let request = LoginRequest::new(&self.credentials, now.as_secs() as u32).hide();
        let datagram = seal(&mut Packet { login_request: request.ok(), ..Packet::default() }, None);
        self.transmits.push_back(Transmit { port: Port::First, from_new_socket: self.attempts > 0, datagram });
        self.channel = None;
        self.attempts += 1;
        self.arm(Timer::Login, now);
    }

    fn accept(&mut self, request: &ConnectRequest, server_id: u16, now: Duration) {
        /// ACE forgets a handshake after 15 s.
        const ANSWER_FOR: Duration = Duration::from_secs(16);
        self.channel = Some(Channel {
            cookie: request.cookie,
            server_id,
            is_confirmed: false,
            keys: KeyWindow::new(request.server_seed, WINDOW),
            receipts: Receipts::new(FIRST_SEQUENCE),
            reassembler: Reassembler::new(0),
            outbox: Outbox::new(request.client_id as u16, request.client_seed, 1),
            gap: None,
        });
        self.deadlines[Timer::Login as usize] = Some(now + ANSWER_FOR);
        self.expire(Timer::Answer, now);
    }

    fn expire(&mut self, timer: Timer, now: Duration) {
        let blank = Packet::default();
        let (port, datagram) = match (timer, &mut self.channel) {
            (Timer::GiveUp, _) => {
                return self.give_up(if self.is_confirmed() { Incoming::WentSilent } else { Incoming::NoAnswer }, now);
            }
            (Timer::Login, _) => return self.request_login(now),
            (_, None) => return,
            (Timer::SkipGap, Some(channel)) if channel.receipts.missing().next().is_some() => {
                return self.arm(timer, now);
            }
            (Timer::SkipGap, Some(channel)) => {
                while channel.reassembler.skip_gap() {
                    self.incoming.extend(channel.whole_messages());
                }
                return;
            }
            (Timer::Answer, Some(channel)) => (
                Port::Second,
                channel.outbox.unnumbered(Packet { connect_response: Some(channel.cookie), ..blank }, now),
            ),
            // ACE knows this by its id of 0, and logs an error for any other.
            (Timer::KeepAlive, Some(_)) => {
                (Port::Second, seal(&mut Packet { command: Some(NO_OPERATION), ..blank }, None))
            }
            (Timer::Request, Some(channel)) => {
                let most = match self.credentials.emulator() {
                    Emulator::Ace => MOST_REQUESTED,
                    Emulator::Gdle => MOST_REQUESTED_OF_GDLE,
                };
                let missing: Vec<u32> = channel.receipts.missing().take(most).collect();
                if missing.is_empty() {
                    return;
                }
                self.traffic.requested += missing.len() as u64;
                (Port::First, channel.outbox.unnumbered(Packet { request_retransmit: Some(missing), ..blank }, now))
            }
            (Timer::Echo, Some(channel)) if channel.outbox.in_flight() >= MOST_IN_FLIGHT => {
                return self.arm(timer, now);
            }
            (Timer::Echo, Some(channel)) => {
                let ack = Some(channel.receipts.complete());
                let echo_request = Some(self.clock.echo_request(now));
                (Port::First, channel.outbox.numbered(Packet { ack, echo_request, ..blank }, now))
            }
        };
        self.transmit(port, datagram);
        self.arm(timer, now);
    }

    fn receive(&mut self, mut packet: Packet, now: Duration) {
        let Some(channel) = &mut self.channel else { return };
        self.clock.handle_packet(&packet, now);
        if packet.is_numbered() {
            channel.receipts.record(packet.sequence);
        } else if packet.sequence != 0 {
            channel.receipts.expect(packet.sequence);
        }
        for sequence in packet.reject_retransmit.iter().flatten() {
            if channel.receipts.missing().any(|missing| missing == *sequence) {
                channel.receipts.record(*sequence);
                self.deadlines[Timer::SkipGap as usize] = Some(now + Timer::SkipGap.period());
            }
        }

        // ACE asks only when two later packets have come, so its acks are all that show a lost last packet.
        let mut wanted = packet.request_retransmit.take().unwrap_or_default();
        wanted.truncate(MOST_IN_FLIGHT);
        if let Some(sequence) = packet.ack {
            channel.outbox.acknowledge(sequence);
            wanted.extend(channel.outbox.sent_by(now.saturating_sub(RESEND_AFTER)).take(MOST_RESENT_AT_ONCE));
        }
        for datagram in wanted.into_iter().filter_map(|sequence| channel.outbox.resend(sequence, now)) {
            self.traffic.resent += 1;
            self.transmits.push_back(Transmit { port: Port::First, from_new_socket: false, datagram });
        }

        // A refusal comes sealed like any message, before the server has taken our answer, and only acks follow it.
        let is_first_sign = !channel.is_confirmed && (packet.time_sync.is_some() || packet.sequence > FIRST_SEQUENCE);
        channel.is_confirmed |= is_first_sign;
        for fragment in packet.fragments.take().into_iter().flatten() {
            channel.reassembler.add(fragment);
        }

        self.incoming.extend(channel.whole_messages());
        if channel.receipts.missing().next().is_none() {
            channel.keys.forget_skipped();
            channel.skip_what_was_never_sent(now);
            self.incoming.extend(channel.whole_messages());
            // GDLE numbers its messages from 2, and sends them in order. With no packet missing, no earlier one can come.
            while self.credentials.emulator() == Emulator::Gdle && channel.reassembler.skip_gap() {
                self.incoming.extend(channel.whole_messages());
            }
        }

        self.heed_header(&packet);
        self.request_soon(now);
        if is_first_sign {
            self.deadlines[Timer::Login as usize] = None;
            self.deadlines[Timer::Answer as usize] = None;
            self.arm(Timer::Echo, now);
            self.arm(Timer::KeepAlive, now);
        }
        if self.is_confirmed() {
            self.arm(Timer::GiveUp, now);
        }
    }
}

#[cfg(test)]
mod tests;
