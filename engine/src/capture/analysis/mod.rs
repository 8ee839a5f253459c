//! What a capture shows of its connections and of the play on them, in memory that does not grow with its length.

mod answers;
mod arrivals;
mod ignored;
mod moment;
mod refusals;
mod sample;
mod spread;
mod transport;
mod undecoded;

pub use answers::Answers;
pub use arrivals::{Arrival, ArrivalKind};
pub use ignored::{Ignored, Violation};
pub use moment::Moment;
pub use refusals::Refused;
pub use sample::Sample;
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

/// All that a capture shows. Its fields are keys of `logscope report --json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The number of messages under each name.
    pub messages: BTreeMap<&'static str, u64>,
    pub connections: Sample<Connection>,
    pub arrivals: Sample<Arrival>,
    pub stalls: Sample<Stall>,
    pub refusals: Vec<Refused>,
    pub answers: Vec<Answers>,
    pub ignored_by_ace: Vec<Ignored>,
    pub undecoded: Vec<Undecoded>,
}

/// What is followed of one client, over all its connections.
#[derive(Default)]
struct Client {
    arrivals: arrivals::ArrivalTracker,
    requests: answers::Requests,
    session: ignored::Session,
    latest_request: refusals::LatestRequest,
}

/// Takes a capture's packets and messages one by one, and can give a [`Report`] at any point.
#[derive(Default)]
pub struct Analysis {
    messages: FxHashMap<&'static str, u64>,
    connections: BTreeMap<ConnectionNumber, (transport::ConnectionTracker, ignored::Handshake)>,
    latest_connection: u32,
    clients: FxHashMap<SocketAddr, Client>,
    arrivals: Sample<Arrival>,
    stalls: Sample<Stall>,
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
        let begin = || (transport::ConnectionTracker::new(number, now, packet), ignored::Handshake::default());
        let (tracker, handshake) = self.connections.entry(number).or_insert_with(begin);
        tracker.take_packet(now, packet, &mut self.stalls);
        if let Some(violation) = handshake.judge(packet) {
            self.ignored.add(violation, None, number, now);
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
        let Some((tracker, _)) = self.connections.get_mut(&decoded.connection) else { return };
        tracker.count_message(decoded.direction);
        let client = self.clients.entry(decoded.client).or_default();
        if let Some(violation) = client.session.judge(decoded) {
            self.ignored.add(violation, Some(decoded.name), decoded.connection, now);
        }
        let Ok(message) = &decoded.message else { return };
        client.arrivals.take(now, decoded.connection, message, &mut self.arrivals);
        client.requests.take(now, message, &mut self.answers);
        match decoded.direction {
            Direction::ToServer => client.latest_request.take(now, decoded),
            Direction::ToClient => self.refusals.take_message(now, decoded, &client.latest_request),
        }
    }

    /// The report on all that has been taken so far.
    pub fn report(&self) -> Report {
        let mut stalls = self.stalls.clone();
        let trackers = || self.connections.values().map(|(tracker, _)| tracker);
        for stall in trackers().filter_map(transport::ConnectionTracker::open_stall) {
            stalls.push(stall);
        }
        stalls.first.sort_by_key(|stall| stall.from.frame);
        Report {
            messages: self.messages.iter().map(|(name, count)| (*name, *count)).collect(),
            connections: Sample {
                count: self.latest_connection.into(),
                first: trackers().map(transport::ConnectionTracker::report).collect(),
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
