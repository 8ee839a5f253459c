//! Writes a capture in which a client and a server say what a test wants, when it wants.

use acdream_engine::dat::Id;
use acdream_engine::net::messages::{
    ClientMessage, GameAction, GameEvent, ObjectDescription, PhysicsDescription, PositionReport, ServerMessage,
    WeenieDescription,
};
use acdream_engine::net::{Fragment, Packet};
use acdream_engine::space::{CellId, Frame, Guid, Position};
use acdream_engine::wire::{Blob, Wire};
use acdream_tests::traffic::{self, ACE_ID, CLIENT, SERVER};

pub(crate) const PLAYER: Guid = Guid(0x5001_ABCD);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Client,
    Server,
}

pub(crate) struct Conversation {
    /// In seconds.
    pub now: f64,
    pub client_port: u16,
    /// The latest numbers, by [`Side`].
    pub packets: [u32; 2],
    messages: [u32; 2],
    pub file: Vec<u8>,
}

pub(crate) fn place(cell: u32, x: f32) -> Position {
    Position { cell: CellId(cell), frame: Frame { origin: [x, 20.0, 30.0].into(), orientation: glam::Quat::IDENTITY } }
}

pub(crate) fn report(cell: u32, x: f32) -> GameAction {
    GameAction::AutonomousPosition(PositionReport { position: place(cell, x), ..Default::default() })
}

pub(crate) fn object(id: Guid, name: &str) -> Box<ObjectDescription> {
    Box::new(ObjectDescription {
        object_id: id,
        physics_description: PhysicsDescription { position: Some(place(0xA9B4_0019, 10.0)), ..Default::default() },
        weenie_description: WeenieDescription { name: name.into(), icon: Id::new(0x0600_0001), ..Default::default() },
        ..Default::default()
    })
}

impl Conversation {
    pub(crate) fn new() -> Self {
        Self { now: 0.0, client_port: CLIENT.port(), packets: [1; 2], messages: [0; 2], file: traffic::raw_pcap([]) }
    }

    /// Sends a packet with the number that it has.
    pub(crate) fn send(&mut self, side: Side, mut packet: Packet) {
        let client = std::net::SocketAddrV4::new(*CLIENT.ip(), self.client_port);
        let (from, to) = if side == Side::Client { (client, SERVER) } else { (SERVER, client) };
        let key = (packet.sequence != 0).then_some(7);
        let frame = traffic::ip(from, to, &packet.seal(key).unwrap());
        let micros = (self.now * 1e6).round() as u64;
        for word in [micros / 1_000_000, micros % 1_000_000, frame.len() as u64, frame.len() as u64] {
            self.file.extend((word as u32).to_le_bytes());
        }
        self.file.extend(frame);
    }

    /// Sends a packet with the next number.
    pub(crate) fn next(&mut self, side: Side, packet: Packet) {
        self.packets[side as usize] += 1;
        self.send(side, Packet { sequence: self.packets[side as usize], ..packet });
    }

    pub(crate) fn payload(&mut self, side: Side, payload: &[u8]) {
        self.messages[side as usize] += 1;
        let pieces: Vec<&[u8]> = payload.chunks(448).collect();
        for (index, piece) in (0..).zip(&pieces) {
            let whole = traffic::fragment(ACE_ID, self.messages[side as usize], Vec::new());
            let fragment = Fragment { count: pieces.len() as u16, index, data: Blob(piece.to_vec()), ..whole };
            self.next(side, Packet { fragments: Some(vec![fragment]), ..Packet::default() });
        }
    }

    pub(crate) fn news(&mut self, message: ServerMessage) {
        self.payload(Side::Server, &message.to_bytes().unwrap());
    }

    pub(crate) fn event(&mut self, event: GameEvent) {
        self.news(ServerMessage::GameEvent { object: PLAYER, order: 1, event });
    }

    pub(crate) fn request(&mut self, message: ClientMessage) {
        self.payload(Side::Client, &message.to_bytes().unwrap());
    }

    pub(crate) fn action(&mut self, action: GameAction) {
        self.request(ClientMessage::GameAction { order: 1, action });
    }

    /// Lets whole seconds pass, in which both sides show that they are there.
    pub(crate) fn wait(&mut self, seconds: u32) {
        for _ in 0..seconds {
            self.now += 1.0;
            self.next(Side::Client, Packet::default());
            self.next(Side::Server, Packet::default());
        }
    }

    pub(crate) fn log_in(&mut self, name: &str) {
        self.news(ServerMessage::PlayerCreate { character_id: PLAYER });
        self.news(ServerMessage::ObjectCreate(object(PLAYER, name)));
        self.action(GameAction::LoginComplete);
    }
}
