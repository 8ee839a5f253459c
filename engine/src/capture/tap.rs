//! Follows the connections in a capture, and puts their messages together.
//!
//! Who is the client is learnt from what is said, never from a port.

use super::Datagram;
use crate::net::{Assembled, KeyStream, Packet, Reassembler, Seal};
use std::collections::{BTreeMap, VecDeque};
use std::{net::SocketAddr, time::Duration};

/// Past this many connections, the one that has been quiet for longest is dropped.
const MOST_CONVERSATIONS: usize = 4096;
/// The most bytes of all connections together that may wait for earlier fragments.
const MOST_HELD: usize = 32 << 20;
/// A message that is still missing after this much more traffic is taken to have escaped the capture.
const GAP_PATIENCE: Duration = Duration::from_secs(10);
/// How many keys are known on each side of the latest.
const KEY_REACH: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    ToServer,
    ToClient,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// As each message's last piece was captured.
    Completion,
    /// As the receiver acts on them.
    Delivery,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Overheard {
    /// Tells connections apart.
    pub client: SocketAddr,
    pub direction: Direction,
    pub payload: Vec<u8>,
}

/// Unlike a receiver's window, this moves on past keys that the capture lacks.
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

    fn hear(&mut self, packet: Packet, seal: Seal, order: Order, elapsed: Duration) -> Vec<Assembled> {
        let mut messages = Vec::new();
        if let (Seal::Keyed(key), Some(keys)) = (seal, &mut self.keys)
            && !keys.contains(key)
        {
            return messages;
        }
        for fragment in packet.fragments.into_iter().flatten() {
            let sequence = fragment.sequence;
            let reassembler = self.reassembler.get_or_insert_with(|| Reassembler::new(sequence));
            if reassembler.add(fragment) && order == Order::Completion {
                messages.extend(reassembler.peek(sequence));
            }
        }
        let Some(reassembler) = &mut self.reassembler else { return messages };
        let due: Vec<Assembled> = std::iter::from_fn(|| reassembler.pop()).collect();
        // Silence does not count for much, as nothing can be resent while the link is down.
        let is_stalled = due.is_empty() && reassembler.held() > 0;
        self.stalled_for =
            if is_stalled { self.stalled_for + elapsed.min(Duration::from_secs(1)) } else { Duration::ZERO };
        let overdue = if self.stalled_for > GAP_PATIENCE { self.flush() } else { Vec::new() };
        messages.extend(due.into_iter().chain(overdue).filter(|_| order == Order::Delivery));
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
struct Conversation {
    cookie: Option<u64>,
    /// By [`Direction`].
    flows: [Flow; 2],
    heard_at: [Duration; 2],
}

impl Conversation {
    fn held(&self) -> usize {
        self.flows.iter().map(Flow::held).sum()
    }
}

pub struct Tap {
    order: Order,
    conversations: BTreeMap<SocketAddr, Conversation>,
    held: usize,
}

impl Tap {
    pub fn new(order: Order) -> Self {
        Self { order, conversations: BTreeMap::new(), held: 0 }
    }

    /// When a client last sent anything.
    pub(crate) fn last_heard(&self, client: SocketAddr) -> Option<Duration> {
        Some(self.conversations.get(&client)?.heard_at[Direction::ToServer as usize])
    }

    pub fn hear(&mut self, time: Duration, datagram: &Datagram) -> Vec<Overheard> {
        let Ok((packet, seal @ (Seal::Plain | Seal::Keyed(_)))) = Packet::parse(&datagram.bytes) else {
            return Vec::new();
        };
        let direction = match [datagram.from, datagram.to].map(|address| self.conversations.contains_key(&address)) {
            [true, _] => Direction::ToServer,
            [_, true] => Direction::ToClient,
            _ => match recognise(&packet, seal) {
                Some(direction) => direction,
                None => return Vec::new(),
            },
        };
        let client = if direction == Direction::ToServer { datagram.from } else { datagram.to };
        self.make_room(client);

        let conversation = self.conversations.entry(client).or_default();
        self.held -= conversation.held();
        let request = packet.connect_request.filter(|request| conversation.cookie != Some(request.cookie));
        if request.is_some() || packet.login_request.is_some() && conversation.cookie.is_none() {
            conversation.cookie = request.map(|request| request.cookie);
            conversation.flows = [
                Flow::from_start(1, request.map(|it| it.client_seed)),
                Flow::from_start(0, request.map(|it| it.server_seed)),
            ];
        }
        let elapsed = time.saturating_sub(std::mem::replace(&mut conversation.heard_at[direction as usize], time));
        let flow = &mut conversation.flows[direction as usize];
        let mut messages = flow.hear(packet, seal, self.order, elapsed);
        if self.held + flow.held() > MOST_HELD {
            messages.extend(flow.flush().into_iter().filter(|_| self.order == Order::Delivery));
            flow.reassembler = None;
        }
        self.held += conversation.held();
        messages.into_iter().map(|message| Overheard { client, direction, payload: message.payload }).collect()
    }

    /// What was still waiting, at the end of the capture, for a message that never came.
    pub fn finish(&mut self) -> Vec<Overheard> {
        let mut left = Vec::new();
        for (client, conversation) in std::mem::take(&mut self.conversations) {
            for (mut flow, direction) in conversation.flows.into_iter().zip([Direction::ToServer, Direction::ToClient])
            {
                let waiting = flow.flush().into_iter().filter(|_| self.order == Order::Delivery);
                left.extend(waiting.map(|message| Overheard { client, direction, payload: message.payload }));
            }
        }
        self.held = 0;
        left
    }

    fn make_room(&mut self, client: SocketAddr) {
        if self.conversations.len() >= MOST_CONVERSATIONS && !self.conversations.contains_key(&client) {
            let quietest =
                self.conversations.iter().min_by_key(|(_, it)| it.heard_at.iter().max()).map(|(client, _)| *client);
            self.held -= quietest.and_then(|client| self.conversations.remove(&client)).map_or(0, |it| it.held());
        }
    }
}

/// Which way a packet of an unknown connection is going, if it holds something that only one side sends.
fn recognise(packet: &Packet, seal: Seal) -> Option<Direction> {
    let mut opcodes = packet.pieces().iter().filter(|it| it.index == 0).filter_map(|it| it.data.0.first_chunk());
    match seal {
        Seal::Plain if packet.login_request.is_some() => Some(Direction::ToServer),
        Seal::Plain if packet.connect_request.is_some() => Some(Direction::ToClient),
        _ => opcodes.find_map(|opcode| match u32::from_le_bytes(*opcode) {
            0xF7B1 | 0xF7C8 | 0xF657 | 0xF7E6 => Some(Direction::ToServer),
            0xF7B0 | 0xF745..=0xF751 | 0xF658 | 0xF7DF..=0xF7E1 | 0xF7E5 | 0x02BB..=0x02E9 => Some(Direction::ToClient),
            _ => None,
        }),
    }
}
