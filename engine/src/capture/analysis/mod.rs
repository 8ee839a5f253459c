//! What a capture shows of its connections and of the play on them, in memory that does not grow with its length.

mod answers;
mod arrivals;
mod ignored;
mod refusals;
mod spread;
mod transport;
mod undecoded;

pub use answers::Answers;
pub use arrivals::{Arrival, ArrivalKind};
pub use ignored::{Ignored, Slip};
pub use refusals::Refused;
pub use spread::Spread;
pub use transport::{Connection, Stall, StallKind, Traffic};
pub use undecoded::{Undecoded, UndecodedTally};

use super::{CapturedPacket, ConnectionNumber, Decoded, Direction};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::net::SocketAddr;

/// Later connections are counted, and not judged.
const MOST_CONNECTIONS: usize = 10_000;
/// How many stalls, arrivals and kinds of refusal are listed.
const MOST_LISTED: usize = 10_000;

/// A place in a capture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Moment {
    pub frame: u64,
    /// In seconds from the first frame.
    pub time: f64,
}

/// The first few of many.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Listed<T> {
    /// How many there were in all.
    pub count: u64,
    pub first: Vec<T>,
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self { count: 0, first: Vec::new() }
    }
}

impl<T> Listed<T> {
    /// Gives its index, if it is among the first.
    fn push(&mut self, item: T) -> Option<usize> {
        self.count += 1;
        (self.first.len() < MOST_LISTED).then(|| {
            self.first.push(item);
            self.first.len() - 1
        })
    }
}

/// All that a capture shows. Its fields are keys of `logscope report --json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of messages under each name.
    pub messages: BTreeMap<&'static str, u64>,
    pub connections: Listed<Connection>,
    pub arrivals: Listed<Arrival>,
    pub stalls: Listed<Stall>,
    pub refusals: Vec<Refused>,
    pub answers: Vec<Answers>,
    pub ignored_by_ace: Vec<Ignored>,
    pub undecoded: Vec<Undecoded>,
}

/// What is followed of one client, over all its connections.
#[derive(Default)]
struct Client {
    journey: arrivals::Journey,
    requests: answers::Requests,
    session: ignored::Session,
    latest_request: refusals::LatestRequest,
}

/// Takes a capture's packets and messages one by one, and can give a [`Report`] at any point.
#[derive(Default)]
pub struct Analysis {
    messages: FxHashMap<&'static str, u64>,
    connections: BTreeMap<ConnectionNumber, (transport::Watch, ignored::Handshake)>,
    latest_connection: u32,
    clients: FxHashMap<SocketAddr, Client>,
    arrivals: Listed<Arrival>,
    stalls: Listed<Stall>,
    refusals: refusals::Tally,
    answers: answers::Tally,
    ignored: ignored::Tally,
    undecoded: UndecodedTally,
}

impl Analysis {
    /// Takes a packet, before the messages that it completes.
    pub fn take_packet(&mut self, now: Moment, packet: &CapturedPacket) {
        let Some(number) = packet.connection else { return };
        self.latest_connection = self.latest_connection.max(number.0);
        if number.0 as usize > MOST_CONNECTIONS {
            return;
        }
        let begin = || (transport::Watch::new(number, now, packet), ignored::Handshake::default());
        let (watch, handshake) = self.connections.entry(number).or_insert_with(begin);
        watch.take_packet(now, packet, &mut self.stalls);
        if let Some(slip) = handshake.judge(packet) {
            self.ignored.add(slip, None, number, now);
        }
        self.refusals.take_packet(number, now, packet);
        if packet.packet.connect_request.is_some() {
            self.clients.entry(packet.client).or_default().session.note_handshake();
        }
    }

    /// Takes a message, in order of completion.
    pub fn take_message(&mut self, now: Moment, decoded: &Decoded) {
        *self.messages.entry(decoded.name).or_default() += 1;
        self.undecoded.take(now.frame, decoded);
        let Some((watch, _)) = self.connections.get_mut(&decoded.connection) else { return };
        watch.count_message(decoded.direction);
        let client = self.clients.entry(decoded.client).or_default();
        if let Some(slip) = client.session.judge(decoded) {
            self.ignored.add(slip, Some(decoded.name), decoded.connection, now);
        }
        let Ok(message) = &decoded.message else { return };
        client.journey.take(now, decoded.connection, message, &mut self.arrivals);
        client.requests.take(now, message, &mut self.answers);
        match decoded.direction {
            Direction::ToServer => client.latest_request.take(now, decoded),
            Direction::ToClient => self.refusals.take_message(now, decoded, &client.latest_request),
        }
    }

    /// The report on all that has been taken so far.
    pub fn report(&self) -> Report {
        let mut stalls = self.stalls.clone();
        let watches = || self.connections.values().map(|(watch, _)| watch);
        for stall in watches().filter_map(transport::Watch::open_stall) {
            stalls.push(stall);
        }
        stalls.first.sort_by_key(|stall| stall.from.frame);
        Report {
            messages: self.messages.iter().map(|(name, count)| (*name, *count)).collect(),
            connections: Listed {
                count: self.latest_connection.into(),
                first: watches().map(transport::Watch::report).collect(),
            },
            arrivals: self.arrivals.clone(),
            stalls,
            refusals: self.refusals.report(),
            answers: self.answers.report(),
            ignored_by_ace: self.ignored.report(),
            undecoded: self.undecoded.report(),
        }
    }
}
