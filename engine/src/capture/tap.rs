//! Follows the connections in a capture, and puts their messages together.
//!
//! Who is the client is learnt from what is said, never from a port.

use super::Datagram;
use super::decoding::{GAME_ACTION, GAME_EVENT};
use crate::net::{Assembled, KeyStream, Packet, Reassembler, Seal};
use std::collections::{BTreeMap, VecDeque};
use std::{net::SocketAddr, time::Duration};

/// Past this many connections, the one that has been quiet for longest is dropped.
const MOST_CONNECTIONS: usize = 4096;
/// The most bytes of all connections together that may wait for earlier fragments.
const MOST_HELD: usize = 32 << 20;
/// A message that is still missing after this much more traffic is taken to have escaped the capture.
const GAP_TIMEOUT: Duration = Duration::from_secs(10);
/// How many keys are known on each side of the latest.
const KEY_REACH: usize = 1024;

// Opcodes that only one side sends, by which a connection is recognised without its handshake.
const CHARACTER_ENTER_WORLD: u32 = 0xF657;
const CHARACTER_ENTER_WORLD_REQUEST: u32 = 0xF7C8;
const DDD_INTERROGATION_RESPONSE: u32 = 0xF7E6;
const HEAR_SPEECH: u32 = 0x02BB;
const PRIVATE_UPDATE_ATTRIBUTE_2ND_LEVEL: u32 = 0x02E9;
const CHARACTER_LIST: u32 = 0xF658;
const OBJECT_CREATE: u32 = 0xF745;
const PLAYER_TELEPORT: u32 = 0xF751;
const CHARACTER_ENTER_WORLD_SERVER_READY: u32 = 0xF7DF;
const SERVER_NAME: u32 = 0xF7E1;
const DDD_INTERROGATION: u32 = 0xF7E5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToServer,
    ToClient,
}

/// The order in which a [`Tap`] yields messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MessageOrder {
    /// As each message's last piece was captured.
    Completion,
    /// As the receiver acts on them.
    Delivery,
}

/// A whole message that was found in a capture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CapturedMessage {
    /// The client's address, which tells connections apart.
    pub client: SocketAddr,
    pub direction: Direction,
    pub payload: Vec<u8>,
}

/// The keys around the latest that was seen. Unlike a receiver's window, this moves on past keys that the capture
/// lacks.
struct RecentKeys {
    stream: KeyStream,
    keys: VecDeque<u32>,
    latest: usize,
}

impl RecentKeys {
    fn new(seed: u32) -> Self {
        Self { stream: KeyStream::new(seed), keys: VecDeque::new(), latest: 0 }
    }

    fn contains(&mut self, key: u32) -> bool {
        let spent = self.latest.saturating_sub(KEY_REACH);
        self.keys.drain(..spent);
        self.latest -= spent;
        self.keys.resize_with(self.latest + KEY_REACH, || self.stream.next_key());
        let found = (self.latest..self.keys.len()).chain(0..self.latest).find(|index| self.keys[*index] == key);
        self.latest = self.latest.max(found.unwrap_or(0));
        found.is_some()
    }
}

/// One direction of a connection. Without the handshake, neither its keys nor its first message are known.
#[derive(Default)]
struct Flow {
    keys: Option<RecentKeys>,
    reassembler: Option<Reassembler>,
    stalled_for: Duration,
}

impl Flow {
    fn from_start(first_message: u32, seed: Option<u32>) -> Self {
        Self { keys: seed.map(RecentKeys::new), reassembler: Some(Reassembler::new(first_message)), ..Self::default() }
    }

    fn held(&self) -> usize {
        self.reassembler.as_ref().map_or(0, Reassembler::held)
    }

    fn handle_packet(&mut self, packet: Packet, seal: Seal, order: MessageOrder, elapsed: Duration) -> Vec<Assembled> {
        let mut messages = Vec::new();
        if let (Seal::Keyed(key), Some(keys)) = (seal, &mut self.keys)
            && !keys.contains(key)
        {
            return messages;
        }
        for fragment in packet.fragments.into_iter().flatten() {
            let sequence = fragment.sequence;
            let reassembler = self.reassembler.get_or_insert_with(|| Reassembler::new(sequence));
            if reassembler.add(fragment) && order == MessageOrder::Completion {
                messages.extend(reassembler.peek(sequence));
            }
        }
        let Some(reassembler) = &mut self.reassembler else { return messages };
        let due: Vec<Assembled> = std::iter::from_fn(|| reassembler.pop()).collect();
        // Silence does not count for much, as nothing can be resent while the link is down.
        let is_stalled = due.is_empty() && reassembler.held() > 0;
        self.stalled_for =
            if is_stalled { self.stalled_for + elapsed.min(Duration::from_secs(1)) } else { Duration::ZERO };
        let overdue = if self.stalled_for > GAP_TIMEOUT { self.flush() } else { Vec::new() };
        if order == MessageOrder::Delivery {
            messages.extend(due.into_iter().chain(overdue));
        }
        messages
    }

    /// Gives up on what is missing.
    fn flush(&mut self) -> Vec<Assembled> {
        self.stalled_for = Duration::ZERO;
        let Some(reassembler) = &mut self.reassembler else { return Vec::new() };
        std::iter::from_fn(|| reassembler.skip_gap().then(|| reassembler.pop())?).collect()
    }
}

#[derive(Default)]
struct TrackedConnection {
    cookie: Option<u64>,
    /// By [`Direction`].
    flows: [Flow; 2],
    heard_at: [Duration; 2],
}

impl TrackedConnection {
    fn held(&self) -> usize {
        self.flows.iter().map(Flow::held).sum()
    }
}

/// Turns captured datagrams into messages, for any number of connections.
pub struct Tap {
    order: MessageOrder,
    connections: BTreeMap<SocketAddr, TrackedConnection>,
    held: usize,
}

impl Tap {
    pub fn new(order: MessageOrder) -> Self {
        Self { order, connections: BTreeMap::new(), held: 0 }
    }

    /// When a client last sent anything.
    pub(crate) fn last_heard(&self, client: SocketAddr) -> Option<Duration> {
        Some(self.connections.get(&client)?.heard_at[Direction::ToServer as usize])
    }

    /// Takes the next datagram of a capture, and returns the messages that it makes due.
    pub fn handle_datagram(&mut self, time: Duration, datagram: &Datagram) -> Vec<CapturedMessage> {
        let Ok((packet, seal @ (Seal::Plain | Seal::Keyed(_)))) = Packet::parse(&datagram.bytes) else {
            return Vec::new();
        };
        let direction = match [datagram.from, datagram.to].map(|address| self.connections.contains_key(&address)) {
            [true, _] => Direction::ToServer,
            [_, true] => Direction::ToClient,
            _ => match recognise(&packet, seal) {
                Some(direction) => direction,
                None => return Vec::new(),
            },
        };
        let client = if direction == Direction::ToServer { datagram.from } else { datagram.to };
        self.make_room(client);

        let connection = self.connections.entry(client).or_default();
        self.held -= connection.held();
        let request = packet.connect_request.filter(|request| connection.cookie != Some(request.cookie));
        if request.is_some() || packet.login_request.is_some() && connection.cookie.is_none() {
            connection.cookie = request.map(|request| request.cookie);
            connection.flows = [
                Flow::from_start(1, request.map(|request| request.client_seed)),
                Flow::from_start(0, request.map(|request| request.server_seed)),
            ];
        }
        let elapsed = time.saturating_sub(std::mem::replace(&mut connection.heard_at[direction as usize], time));
        let flow = &mut connection.flows[direction as usize];
        let mut messages = flow.handle_packet(packet, seal, self.order, elapsed);
        if self.held + flow.held() > MOST_HELD {
            let waiting = flow.flush();
            if self.order == MessageOrder::Delivery {
                messages.extend(waiting);
            }
            flow.reassembler = None;
        }
        self.held += connection.held();
        messages.into_iter().map(|message| CapturedMessage { client, direction, payload: message.payload }).collect()
    }

    /// What was still waiting, at the end of the capture, for a message that never came.
    pub fn finish(&mut self) -> Vec<CapturedMessage> {
        let mut left = Vec::new();
        for (client, connection) in std::mem::take(&mut self.connections) {
            for (mut flow, direction) in connection.flows.into_iter().zip([Direction::ToServer, Direction::ToClient]) {
                let waiting = flow.flush().into_iter();
                if self.order == MessageOrder::Delivery {
                    left.extend(waiting.map(|message| CapturedMessage { client, direction, payload: message.payload }));
                }
            }
        }
        self.held = 0;
        left
    }

    fn make_room(&mut self, client: SocketAddr) {
        if self.connections.len() < MOST_CONNECTIONS || self.connections.contains_key(&client) {
            return;
        }
        let quietest = self.connections.iter().min_by_key(|(_, connection)| connection.heard_at.iter().max());
        if let Some((&address, _)) = quietest
            && let Some(dropped) = self.connections.remove(&address)
        {
            self.held -= dropped.held();
        }
    }
}

/// Which way a packet of an unknown connection is going, if it holds something that only one side sends.
fn recognise(packet: &Packet, seal: Seal) -> Option<Direction> {
    let first_pieces = packet.pieces().iter().filter(|fragment| fragment.index == 0);
    let mut opcodes = first_pieces.filter_map(|fragment| fragment.data.0.first_chunk());
    match seal {
        Seal::Plain if packet.login_request.is_some() => Some(Direction::ToServer),
        Seal::Plain if packet.connect_request.is_some() => Some(Direction::ToClient),
        _ => opcodes.find_map(|opcode| match u32::from_le_bytes(*opcode) {
            GAME_ACTION | CHARACTER_ENTER_WORLD_REQUEST | CHARACTER_ENTER_WORLD | DDD_INTERROGATION_RESPONSE => {
                Some(Direction::ToServer)
            }
            GAME_EVENT
            | OBJECT_CREATE..=PLAYER_TELEPORT
            | CHARACTER_LIST
            | CHARACTER_ENTER_WORLD_SERVER_READY..=SERVER_NAME
            | DDD_INTERROGATION
            | HEAR_SPEECH..=PRIVATE_UPDATE_ATTRIBUTE_2ND_LEVEL => Some(Direction::ToClient),
            _ => None,
        }),
    }
}
