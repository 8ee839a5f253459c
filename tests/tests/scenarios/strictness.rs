//! Each of ACE's checks, tripped on purpose, so that the sandbox is known to catch what it claims to.

use acdream_engine::dat::records::MotionCommand;
use acdream_engine::net::messages::*;
use acdream_engine::net::{Connection, Credentials, Incoming, Packet, Port, Queue, Seal};
use acdream_engine::sandbox::{ProtocolViolation, Server};
use acdream_engine::space::{CellId, Frame, Guid, Position};
use acdream_engine::wire::Wire;
use acdream_tests::simulation::sandbox_blocks;
use std::net::SocketAddr;
use std::time::Duration;

const ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 5000);

/// A client that says whatever it is told to.
struct Rogue {
    server: Server,
    connection: Connection,
    now: Duration,
    /// How fast its own clock runs.
    haste: u32,
    sent: Vec<Vec<u8>>,
    heard: Vec<ServerMessage>,
}

impl Rogue {
    fn connected() -> Self {
        let connection =
            Connection::new(Credentials::new("ash", String::from("secret").into()).unwrap(), Duration::ZERO);
        let server = Server::new(&sandbox_blocks(), None, 0).unwrap();
        let mut rogue = Self { server, connection, now: Duration::ZERO, haste: 1, sent: Vec::new(), heard: Vec::new() };
        rogue.run(1);
        rogue
    }

    fn entered() -> Self {
        let mut rogue = Self::connected();
        rogue.send(&ClientMessage::CharacterEnterWorld { character_id: Guid(0x5000_0001), account: "ash".into() });
        rogue
    }

    fn playing() -> Self {
        let mut rogue = Self::entered();
        rogue.act(GameAction::LoginComplete);
        assert_eq!(rogue.violations(), []);
        rogue
    }

    fn run(&mut self, seconds: u32) {
        for _ in 0..seconds * 10 {
            self.now += Duration::from_millis(100);
            self.connection.tick(self.now * self.haste);
            while let Some(transmit) = self.connection.poll_transmit() {
                self.server.handle_datagram(transmit.port, ADDRESS, &transmit.datagram, self.now);
                self.sent.push(transmit.datagram);
            }
            self.server.tick(self.now);
            while let Some((_, _, datagram)) = self.server.poll_transmit() {
                self.connection.handle_datagram(&datagram, self.now * self.haste);
            }
            while let Some(Incoming::Message(payload)) = self.connection.poll_incoming() {
                self.heard.push(ServerMessage::from_bytes(&payload).unwrap());
            }
        }
    }

    fn send(&mut self, message: &ClientMessage) {
        self.connection.send(message.queue(), &message.to_bytes().unwrap());
        self.run(1);
    }

    fn act(&mut self, action: GameAction) {
        self.send(&ClientMessage::GameAction { order: 0, action });
    }

    fn report(&mut self, cell: u32, height: f32, contact: ContactFlags) {
        let position = Position { cell: CellId(cell), frame: Frame::at([84.0, 7.0, height].into()) };
        self.act(GameAction::AutonomousPosition(PositionReport {
            position,
            contact,
            stamps: MoverSequences::default(),
        }));
    }

    fn violations(&mut self) -> Vec<ProtocolViolation> {
        self.server.take_violations().into_iter().collect()
    }

    fn last_position(&self) -> Option<PositionUpdate> {
        self.heard.iter().rev().find_map(|message| match message {
            ServerMessage::UpdatePosition { object_id: Guid(0x5000_0001), position } => Some(*position),
            _ => None,
        })
    }
}

#[test]
fn each_kind_of_bad_packet_is_dropped_and_noted() {
    let honest = Rogue::playing();
    let (last, Seal::Keyed(spent)) = Packet::parse(honest.sent.last().unwrap()).unwrap() else { panic!("not keyed") };
    let next = Packet { sequence: last.sequence + 1, ..last.clone() };
    let sealed = |mut packet: Packet, key| packet.seal(key).unwrap();
    let mut flipped = sealed(next.clone(), None);
    flipped[8] ^= 1;
    for (port, datagram, violation) in [
        (Port::First, flipped[..19].to_vec(), ProtocolViolation::MalformedPacket),
        (Port::First, flipped, ProtocolViolation::BadChecksum),
        (Port::First, sealed(next.clone(), Some(spent)), ProtocolViolation::BadKey),
        (Port::First, sealed(Packet { id: last.id + 1, ..next.clone() }, None), ProtocolViolation::WrongId),
        (Port::Second, sealed(next.clone(), None), ProtocolViolation::WrongPort),
        (Port::First, honest.sent[0].clone(), ProtocolViolation::SecondLogin),
        (Port::First, sealed(Packet { sequence: next.sequence + 258, ..next }, None), ProtocolViolation::TooFarAhead),
    ] {
        let mut rogue = Rogue::playing();
        rogue.server.handle_datagram(port, ADDRESS, &datagram, rogue.now);
        assert_eq!(rogue.violations(), [violation]);
        rogue.act(GameAction::PingRequest);
        let is_answered = rogue
            .heard
            .iter()
            .any(|message| matches!(message, ServerMessage::GameEvent { event: GameEvent::PingResponse, .. }));
        assert_eq!(
            is_answered,
            !matches!(violation, ProtocolViolation::SecondLogin | ProtocolViolation::TooFarAhead),
            "{violation:?}"
        );
    }
}

#[test]
fn a_short_jump_and_an_action_before_entering_are_noted() {
    let mut rogue = Rogue::connected();
    rogue.act(GameAction::LoginComplete);
    assert_eq!(rogue.violations(), [ProtocolViolation::MessageOutOfTurn]);
    let jump = Jump { unused1: Some(0), unused2: Some(0), ..Jump::default() };
    let jump = ClientMessage::GameAction { order: 0, action: GameAction::Jump(jump) }.to_bytes().unwrap();
    rogue.connection.send(Queue::Weenie, &jump[..jump.len() - 8]);
    rogue.run(1);
    assert_eq!(rogue.violations(), [ProtocolViolation::UnreadableMessage]);
}

#[test]
fn positions_are_ignored_in_a_portal_or_out_of_reach_and_a_flier_is_put_back() {
    let mut rogue = Rogue::entered();
    rogue.report(0xA9B4_0019, 94.0, ContactFlags::IN_CONTACT);
    rogue.act(GameAction::LoginComplete);
    rogue.report(0xABB4_0019, 94.0, ContactFlags::IN_CONTACT);
    assert_eq!((rogue.violations(), rogue.last_position()), (vec![ProtocolViolation::Leap], None));
    rogue.report(0xA9B4_0019, 105.0, ContactFlags::empty());
    let forced = rogue.last_position().unwrap();
    assert!(
        rogue.violations() == [ProtocolViolation::Flight]
            && forced.force_position == SequenceNumber(1)
            && forced.origin.location.z < 95.0
    );

    rogue.act(GameAction::Talk { message: "@teleloc 0xA9B40001 [5 5 100]".into() });
    rogue.act(GameAction::LoginComplete);
    rogue.report(0xA9B4_0019, 94.0, ContactFlags::IN_CONTACT);
    assert_eq!(rogue.violations(), [ProtocolViolation::StalePosition]);
}

#[test]
fn a_fast_clock_and_an_endless_teleport_each_log_the_player_off() {
    for (mut rogue, haste, seconds, violation) in [
        (Rogue::playing(), 2, 36, ProtocolViolation::ClockDrift),
        (Rogue::entered(), 1, 307, ProtocolViolation::NeverArrived),
    ] {
        rogue.haste = haste;
        rogue.run(seconds);
        assert!(
            rogue.violations() == [violation] && rogue.heard.contains(&ServerMessage::CharacterLogOff),
            "{violation:?}"
        );
    }
}

#[test]
fn a_trespass_and_a_jump_from_sitting_or_overloaded_are_noted() {
    let mut rogue = Rogue::playing();
    rogue.act(GameAction::Talk { message: "@house shut".into() });
    rogue.report(0xA9B4_0021, 94.0, ContactFlags::IN_CONTACT);
    assert_eq!(rogue.violations(), [ProtocolViolation::Trespass]);

    for (forward_command, violations) in
        [(Some(MotionCommand::Sitting), &[ProtocolViolation::ForbiddenJump][..]), (None, &[])]
    {
        let raw_motion_state = RawMotionState { forward_command, ..RawMotionState::default() };
        let position = Position { cell: CellId(0xA9B4_0019), frame: Frame::at([84.0, 7.0, 94.0].into()) };
        rogue.act(GameAction::MoveToState {
            raw_motion_state,
            report: PositionReport { position, ..Default::default() },
        });
        rogue.act(GameAction::Jump(Jump { position: Some(Position::default()), ..Jump::default() }));
        assert_eq!(rogue.violations(), violations);
    }
    for _ in 0..80 {
        rogue.act(GameAction::Talk { message: "@ci buckler".into() });
    }
    rogue.act(GameAction::Jump(Jump { position: Some(Position::default()), ..Jump::default() }));
    assert_eq!(rogue.violations(), [ProtocolViolation::OverloadedJump]);
}

#[test]
fn steps_of_the_dead_are_noted_once_the_client_knows_of_the_death() {
    for (is_known, violations) in [(false, &[][..]), (true, &[ProtocolViolation::MovedWhileDead])] {
        let mut rogue = Rogue::playing();
        rogue.act(GameAction::Suicide);
        let stamps = MoverSequences { server_control: SequenceNumber(is_known.into()), ..MoverSequences::default() };
        let position = Position { cell: CellId(0xA9B4_0019), frame: Frame::at([84.0, 7.0, 94.0].into()) };
        let raw_motion_state =
            RawMotionState { forward_command: Some(MotionCommand::WalkForward), ..RawMotionState::default() };
        rogue.act(GameAction::MoveToState {
            raw_motion_state,
            report: PositionReport { position, stamps, ..Default::default() },
        });
        assert_eq!(rogue.violations(), violations);
    }
}
