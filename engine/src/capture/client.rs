//! One client in a capture, with each server that it talks to, and the order in which their messages are acted on.
//!
//! ACE is one server. Retail's client talks to a login server and to several world servers at once, from one port.

use super::decoding::GAME_EVENT;
use super::flow::{Flow, is_counted};
use super::sequencer::Sequencer;
use super::{CapturedMessage, CapturedPacket, ConnectionNumber, Direction, Losses, MessageOrder, PacketState};
use crate::net::{Emulator, Fragment, Packet, PacketStart, Seal};
use std::net::SocketAddr;
use std::time::Duration;

/// Past this many servers, the first that the client spoke to is forgotten.
const MOST_SERVERS: usize = 64;
const FIRST_CLIENT_MESSAGE: u32 = 1;
const FIRST_ACE_MESSAGE: u32 = 0;
const FIRST_GDLE_MESSAGE: u32 = 2;
/// The stamp of the first event after a login.
const FIRST_STAMP: u32 = 1;
/// If the first stamp that is seen is no higher than this, it has overtaken the first events of a login.
const LATEST_LOGIN_STAMP: u32 = 32;
/// The opcode with which a server lets a character in, after which the stamps begin anew.
const CHARACTER_ENTER_WORLD_SERVER_READY: u32 = 0xF7DF;

/// Where the results of a packet go.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) due: Vec<CapturedMessage>,
    pub(super) losses: Losses,
    /// `None` unless they are asked for.
    pub(super) packets: Option<Vec<CapturedPacket>>,
    connections: u32,
}

impl Findings {
    fn next_connection(&mut self) -> ConnectionNumber {
        self.connections = self.connections.wrapping_add(1);
        ConnectionNumber(self.connections)
    }
}

/// What passes between the client and one server.
struct Connection {
    number: ConnectionNumber,
    server: SocketAddr,
    /// With no handshake: which way its first packet went. The other way may be by the server's other port.
    first_direction: Direction,
    has_handshake: bool,
    cookie: Option<u64>,
    /// By [`Direction`].
    flows: [Flow; 2],
}

impl Connection {
    fn has_second_port(&self, address: SocketAddr) -> bool {
        is_second_port(address, self.server)
    }

    /// Whether a packet that goes this way, to or from this address, is one of its own by way of the other port.
    fn has_other_port(&self, address: SocketAddr, direction: Direction) -> bool {
        match (self.first_direction, direction) {
            _ if self.has_handshake => self.has_second_port(address),
            (Direction::ToServer, Direction::ToClient) => self.has_second_port(address),
            (Direction::ToClient, Direction::ToServer) => is_second_port(self.server, address),
            _ => false,
        }
    }

    fn close(mut self, findings: &mut Findings) {
        for flow in &mut self.flows {
            flow.sequencer.flush(&mut findings.due);
            flow.count_gaps(&mut findings.losses);
        }
    }
}

/// After its handshake, a server sends from the port above the one that it listens on.
fn is_second_port(address: SocketAddr, first: SocketAddr) -> bool {
    first.ip() == address.ip() && first.port().checked_add(1) == Some(address.port())
}

pub(super) struct Client {
    address: SocketAddr,
    order: MessageOrder,
    connections: Vec<Connection>,
    /// For retail's client, which has one count for its messages to all servers.
    requests: Sequencer,
    /// For the events of retail's servers, by their stamps. These go on from one server to the next.
    events: Sequencer,
    /// The object that those events are for.
    events_object: Option<u32>,
    /// The kind of server that its latest login was for.
    emulator: Emulator,
    /// By [`Direction`].
    pub(super) heard_at: [Duration; 2],
}

impl Client {
    pub(super) fn new(address: SocketAddr, order: MessageOrder, time: Duration) -> Self {
        Self {
            address,
            order,
            connections: Vec::new(),
            requests: Sequencer::default(),
            events: Sequencer::default(),
            events_object: None,
            emulator: Emulator::Ace,
            heard_at: [time; 2],
        }
    }

    fn flows(&self) -> impl Iterator<Item = &Flow> {
        self.connections.iter().flat_map(|connection| &connection.flows)
    }

    /// The bytes that are waiting.
    pub(super) fn held(&self) -> usize {
        self.flows().map(Flow::held).sum::<usize>() + self.requests.held() + self.events.held()
    }

    /// Adds what is missing so far.
    pub(super) fn count_gaps(&self, losses: &mut Losses) {
        for flow in self.flows() {
            flow.count_gaps(losses);
        }
    }

    /// Hands on all that waits, and counts what never came.
    pub(super) fn close(mut self, findings: &mut Findings) {
        for connection in self.connections {
            connection.close(findings);
        }
        self.requests.flush(&mut findings.due);
        self.events.flush(&mut findings.due);
    }

    /// Counts a packet of which only the start was captured.
    pub(super) fn note_cut(
        &mut self,
        server: SocketAddr,
        direction: Direction,
        header: PacketStart,
        findings: &mut Findings,
    ) {
        findings.losses.cut_packets += 1;
        let index = self.connection_to(server, direction, findings);
        self.connections[index].flows[direction as usize].note_packet(header.sequence, &mut findings.losses);
        self.keep_packet(server, direction, findings, || (PacketState::Cut, header.into(), header.whole_size()));
    }

    /// Counts a packet that is malformed, or has a wrong checksum.
    pub(super) fn note_damaged(&self, server: SocketAddr, direction: Direction, bytes: &[u8], findings: &mut Findings) {
        findings.losses.damaged_packets += 1;
        let header = || Packet::peek(bytes).map(Packet::from).unwrap_or_default();
        self.keep_packet(server, direction, findings, || (PacketState::Damaged, header(), bytes.len()));
    }

    /// Keeps what `describe` gives, which is a packet's state, contents and size, if packets are being kept.
    fn keep_packet(
        &self,
        server: SocketAddr,
        direction: Direction,
        findings: &mut Findings,
        describe: impl FnOnce() -> (PacketState, Packet, usize),
    ) {
        let Some(packets) = &mut findings.packets else { return };
        let (state, packet, size) = describe();
        let connection = self.find_connection(server, direction).map(|index| self.connections[index].number);
        packets.push(CapturedPacket { connection, client: self.address, server, direction, state, size, packet });
    }

    pub(super) fn handle_packet(
        &mut self,
        server: SocketAddr,
        direction: Direction,
        (packet, seal): (&mut Packet, Seal),
        size: usize,
        time: Duration,
        findings: &mut Findings,
    ) {
        let elapsed = time.saturating_sub(std::mem::replace(&mut self.heard_at[direction as usize], time));
        self.follow_handshake(server, packet, findings);
        if packet.sequence == 0 && packet.pieces().is_empty() {
            return self.keep_packet(server, direction, findings, || (PacketState::New, std::mem::take(packet), size));
        }
        let index = self.connection_to(server, direction, findings);
        if findings.packets.is_some() {
            let state = self.connections[index].flows[direction as usize].judge(packet, seal);
            self.keep_packet(server, direction, findings, || (state, packet.clone(), size));
        }
        let flow = &mut self.connections[index].flows[direction as usize];
        for fragment in flow.accept(packet, seal, &mut findings.losses) {
            self.handle_fragment(index, direction, fragment, findings);
        }
        self.connections[index].flows[direction as usize].sequencer.wait(elapsed, &mut findings.due);
        match direction {
            Direction::ToServer => self.requests.wait(elapsed, &mut findings.due),
            Direction::ToClient => self.events.wait(elapsed, &mut findings.due),
        }
    }

    /// Begins a connection anew if the packet is the first that is seen of its handshake, or brings its keys.
    fn follow_handshake(&mut self, server: SocketAddr, packet: &Packet, findings: &mut Findings) {
        if packet.login_request.is_none() && packet.connect_request.is_none() {
            return;
        }
        if let Some(body) = &packet.login_request {
            self.emulator = body.open().map(|request| request.emulator()).unwrap_or_default();
            self.requests.restart(&mut findings.due);
            self.requests.begin_at(FIRST_CLIENT_MESSAGE);
        }
        let request = packet.connect_request;
        let is_repeat = |known: &Connection| {
            let has_same_cookie = request.is_none_or(|request| known.cookie == Some(request.cookie));
            known.server == server && known.has_handshake && has_same_cookie
        };
        if self.connections.iter().any(is_repeat) {
            return;
        }
        let first_server_message = match self.emulator {
            Emulator::Ace => FIRST_ACE_MESSAGE,
            Emulator::Gdle => FIRST_GDLE_MESSAGE,
        };
        // The server's half of a handshake belongs to the connection that the client's half began.
        let is_unanswered =
            |known: &&Connection| known.server == server && known.has_handshake && known.cookie.is_none();
        let begun = self.connections.iter().find(is_unanswered).map(|known| known.number);
        let new = Connection {
            number: begun.unwrap_or_else(|| findings.next_connection()),
            server,
            first_direction: Direction::ToServer,
            has_handshake: true,
            cookie: request.map(|request| request.cookie),
            flows: [
                Flow::from_start(FIRST_CLIENT_MESSAGE, request.map(|request| request.client_seed)),
                Flow::from_start(first_server_message, request.map(|request| request.server_seed)),
            ],
        };
        for earlier in self.connections.extract_if(.., |old| old.server == server || new.has_second_port(old.server)) {
            earlier.close(findings);
        }
        self.add_connection(new, findings);
    }

    fn find_connection(&self, server: SocketAddr, direction: Direction) -> Option<usize> {
        self.connections.iter().position(|known| known.server == server || known.has_other_port(server, direction))
    }

    /// The index of the connection with a server, which is added if it is new.
    fn connection_to(&mut self, server: SocketAddr, direction: Direction, findings: &mut Findings) -> usize {
        self.find_connection(server, direction).unwrap_or_else(|| {
            let new = Connection {
                number: findings.next_connection(),
                server,
                first_direction: direction,
                has_handshake: false,
                cookie: None,
                flows: Default::default(),
            };
            self.add_connection(new, findings)
        })
    }

    fn add_connection(&mut self, connection: Connection, findings: &mut Findings) -> usize {
        if self.connections.len() == MOST_SERVERS {
            self.connections.remove(0).close(findings);
        }
        // Most clients have only one, and a capture may have a great many clients.
        self.connections.reserve_exact(1);
        self.connections.push(connection);
        self.connections.len() - 1
    }

    fn handle_fragment(&mut self, index: usize, direction: Direction, fragment: Fragment, findings: &mut Findings) {
        let is_counted = is_counted(&fragment);
        let sequence = fragment.sequence;
        if !is_counted && direction == Direction::ToClient && fragment.index == 0 {
            self.expect_event(&fragment.data.0, findings);
        }
        let connection = self.connections[index].number;
        let flow = &mut self.connections[index].flows[direction as usize];
        let payload = flow.join(fragment, &mut findings.losses);
        let turn = match direction {
            _ if is_counted => Some((&mut flow.sequencer, sequence)),
            Direction::ToServer => Some((&mut self.requests, sequence)),
            Direction::ToClient => {
                payload.as_deref().and_then(event_header).map(|(_, stamp)| (&mut self.events, stamp))
            }
        };
        let message = payload.map(|payload| CapturedMessage { connection, client: self.address, direction, payload });
        match turn.filter(|_| self.order == MessageOrder::Delivery) {
            Some((sequencer, number)) => {
                sequencer.begin_at(number);
                if let Some(message) = message {
                    sequencer.push(number, message, &mut findings.due);
                }
            }
            None => findings.due.extend(message),
        }
    }

    /// Learns from the first piece of a server's message where the stamps begin.
    fn expect_event(&mut self, start: &[u8], findings: &mut Findings) {
        if start.starts_with(&CHARACTER_ENTER_WORLD_SERVER_READY.to_le_bytes()) {
            self.events_object = None;
            self.events.restart(&mut findings.due);
        }
        let Some((object, stamp)) = event_header(start) else { return };
        if self.events_object.replace(object) != Some(object) {
            self.events.restart(&mut findings.due);
            self.events.begin_at(if stamp <= LATEST_LOGIN_STAMP { stamp.min(FIRST_STAMP) } else { stamp });
        }
    }
}

/// The object and the stamp of an event. Retail does not order events that are for no object.
fn event_header(payload: &[u8]) -> Option<(u32, u32)> {
    let words: [[u8; 4]; 3] = *payload.as_chunks().0.first_chunk()?;
    let [opcode, object, stamp] = words.map(u32::from_le_bytes);
    (opcode == GAME_EVENT && object != 0).then_some((object, stamp))
}
