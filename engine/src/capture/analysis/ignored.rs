//! What a client did that ACE would pass over, mostly in silence.
//!
//! A rule is applied only once the capture has shown the state that it depends on.

use super::Moment;
use crate::capture::{CapturedPacket, ConnectionNumber, Decoded, Direction, Message, PacketState};
use crate::net::messages::{ClientMessage, CombatMode, GameAction, PositionReport, PropertyInt, ServerMessage};
use crate::net::{Emulator, PacketFlags};
use crate::space::{CellId, Guid};
use crate::wire::Fault;
use serde::Serialize;
use std::collections::BTreeMap;
use std::net::SocketAddr;

/// The size of the buffer into which ACE receives.
const LARGEST_PACKET: usize = 1024;

/// A kind of thing that ACE ignores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Violation {
    DamagedPacket,
    OversizedPacket,
    WrongId,
    WrongPort,
    SecondLoginRequest,
    KeyedResendRequest,
    DataBesideResendRequest,
    UnreadableMessage,
    AccentInRetailForm,
    NotInWorld,
    AlreadyInWorld,
    PositionInPortal,
    PositionOutOfReach,
    WrongCombatMode,
}

impl Violation {
    /// What the client sent, as a phrase.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::DamagedPacket => "a packet that is malformed, or has a wrong checksum or key",
            Self::OversizedPacket => "a packet of over 1,024 bytes",
            Self::WrongId => "a packet with another id than the handshake gave",
            Self::WrongPort => "a packet to the wrong one of the server's two ports",
            Self::SecondLoginRequest => "a second login request from one port, which ends the handshake",
            Self::KeyedResendRequest => "a request to resend in a packet with an encrypted checksum",
            Self::DataBesideResendRequest => "a message in the same packet as a request to resend",
            Self::UnreadableMessage => "a message that is unknown, or too short for its fields",
            Self::AccentInRetailForm => "accented text in Windows-1252, which ACE reads as UTF-8",
            Self::NotInWorld => "a message for the world, with no character in it",
            Self::AlreadyInWorld => "a message for the list of characters, with one in the world",
            Self::PositionInPortal => "a position between a login or a teleport and LoginComplete",
            Self::PositionOutOfReach => "a position that is out of reach of the last",
            Self::WrongCombatMode => "an attack or a spell in the wrong combat mode",
        }
    }
}

/// The violations of one kind, in one kind of message.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ignored {
    pub violation: Violation,
    /// `None` for a violation of a whole packet.
    pub message: Option<&'static str>,
    pub count: u64,
    /// This and what follows are of the first.
    pub connection: ConnectionNumber,
    #[serde(flatten)]
    pub first: Moment,
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<(Violation, Option<&'static str>), Ignored>);

impl Tally {
    pub(super) fn add(
        &mut self,
        violation: Violation,
        message: Option<&'static str>,
        connection: ConnectionNumber,
        first: Moment,
    ) {
        self.0
            .entry((violation, message))
            .or_insert(Ignored { violation, message, count: 0, connection, first })
            .count += 1;
    }

    pub(super) fn report(&self) -> Vec<Ignored> {
        self.0.values().cloned().collect()
    }
}

/// What the server has told a client to use on one connection.
#[derive(Default)]
pub(super) struct Handshake {
    /// Where the login request went.
    first_port: Option<SocketAddr>,
    client_id: Option<u16>,
    is_complete: bool,
}

impl Handshake {
    pub(super) fn judge(&mut self, captured: &CapturedPacket) -> Option<Violation> {
        let packet = &captured.packet;
        if captured.direction == Direction::ToClient {
            self.client_id = packet.connect_request.map(|request| request.client_id as u16).or(self.client_id);
            return None;
        }
        match captured.state {
            PacketState::Damaged | PacketState::WrongKey => return Some(Violation::DamagedPacket),
            PacketState::Cut | PacketState::Repeat => return None,
            PacketState::New if captured.size > LARGEST_PACKET => return Some(Violation::OversizedPacket),
            PacketState::New => {}
        }
        if packet.login_request.is_some() {
            self.first_port = Some(captured.server);
            return (self.client_id.is_some() && !self.is_complete).then_some(Violation::SecondLoginRequest);
        }
        let is_to_first_port = self.first_port.map(|port| port == captured.server);
        if packet.connect_response.is_some() {
            self.is_complete = true;
            return (is_to_first_port == Some(true)).then_some(Violation::WrongPort);
        }
        // These only keep the way through a router open.
        if packet.command.is_some() {
            return None;
        }
        if is_to_first_port == Some(false) {
            return Some(Violation::WrongPort);
        }
        if self.client_id.is_some_and(|id| id != packet.id) {
            return Some(Violation::WrongId);
        }
        let asks_to_resend = packet.request_retransmit.is_some();
        if asks_to_resend && packet.flags.contains(PacketFlags::ENCRYPTED_CHECKSUM) {
            return Some(Violation::KeyedResendRequest);
        }
        (asks_to_resend && !packet.pieces().is_empty()).then_some(Violation::DataBesideResendRequest)
    }
}

/// What ACE would take a client's state to be. Each part is `None` until the capture shows it.
#[derive(Default)]
pub(super) struct Session {
    is_in_world: Option<bool>,
    is_in_portal: bool,
    player: Option<Guid>,
    cell: Option<CellId>,
    mode: Option<CombatMode>,
    /// ACE also lets a client attack in the mode that it last asked for.
    asked_mode: Option<CombatMode>,
}

impl Session {
    /// Retail's client shakes hands with further servers while it plays, so this says something only at the start.
    pub(super) fn note_handshake(&mut self) {
        if self.player.is_none() {
            self.is_in_world.get_or_insert(false);
        }
    }

    pub(super) fn judge(&mut self, decoded: &Decoded) -> Option<Violation> {
        let message = match &decoded.message {
            Ok(Message::Client(message)) => message,
            Ok(Message::Server(message)) => {
                self.hear(message);
                return None;
            }
            Err(_) => return (decoded.direction == Direction::ToServer).then_some(Violation::UnreadableMessage),
        };
        match (self.is_in_world, is_for_the_world(message)) {
            (Some(false), true) => return Some(Violation::NotInWorld),
            (Some(true), false) => return Some(Violation::AlreadyInWorld),
            _ => {}
        }
        match message {
            ClientMessage::CharacterEnterWorld { .. } => self.is_in_world = Some(true),
            ClientMessage::GameAction { action, .. } if let Some(violation) = self.judge_action(action) => {
                return Some(violation);
            }
            _ => {}
        }
        let as_ace_reads = ClientMessage::from_bytes_for(&decoded.payload, Emulator::Ace);
        as_ace_reads
            .is_err_and(|error| !matches!(error.fault(), Fault::LeftOver(_)))
            .then_some(Violation::AccentInRetailForm)
    }

    fn hear(&mut self, message: &ServerMessage) {
        self.player = message.own_player().or(self.player);
        match *message {
            ServerMessage::CharacterList(_) => *self = Self { is_in_world: Some(false), ..Self::default() },
            // An attempt to enter has failed, or the connection is about to end.
            ServerMessage::CharacterError { .. } | ServerMessage::CharacterLogOff => *self = Self::default(),
            ServerMessage::PlayerCreate { .. } => {
                let at_peace = Some(CombatMode::NonCombat);
                let player = self.player;
                *self = Self {
                    is_in_world: Some(true),
                    is_in_portal: true,
                    player,
                    cell: None,
                    mode: at_peace,
                    asked_mode: at_peace,
                };
            }
            ServerMessage::PlayerTeleport { .. } => {
                self.is_in_portal = true;
                self.cell = None;
            }
            ServerMessage::UpdatePosition { object_id, ref position } if Some(object_id) == self.player => {
                self.cell = Some(position.origin.cell);
            }
            ServerMessage::PrivateUpdatePropertyInt { key: PropertyInt::CombatMode, value, .. } => {
                self.mode = Some(value.cast_unsigned().into());
            }
            _ => {}
        }
    }

    fn judge_action(&mut self, action: &GameAction) -> Option<Violation> {
        match action {
            GameAction::LoginComplete => self.is_in_portal = false,
            GameAction::ChangeCombatMode { mode } => self.asked_mode = Some(*mode),
            GameAction::AutonomousPosition(report) | GameAction::MoveToState { report, .. } => {
                return self.judge_position(report);
            }
            GameAction::TargetedMeleeAttack { .. } => return self.judge_mode(CombatMode::Melee),
            GameAction::TargetedMissileAttack { .. } => return self.judge_mode(CombatMode::Missile),
            GameAction::CastTargetedSpell { .. } | GameAction::CastUntargetedSpell { .. } => {
                return self.judge_mode(CombatMode::Magic);
            }
            _ => {}
        }
        None
    }

    fn judge_position(&mut self, report: &PositionReport) -> Option<Violation> {
        if self.is_in_portal {
            return Some(Violation::PositionInPortal);
        }
        if self.cell.is_some_and(|cell| !report.is_in_reach_of(cell)) {
            return Some(Violation::PositionOutOfReach);
        }
        self.cell = Some(report.position.cell);
        None
    }

    fn judge_mode(&self, needed: CombatMode) -> Option<Violation> {
        (self.mode? != needed && self.asked_mode? != needed).then_some(Violation::WrongCombatMode)
    }
}

/// ACE has each handler for one of the two states of a connection.
fn is_for_the_world(message: &ClientMessage) -> bool {
    !matches!(
        message,
        ClientMessage::CharacterEnterWorldRequest
            | ClientMessage::CharacterEnterWorld { .. }
            | ClientMessage::CharacterCreate { .. }
            | ClientMessage::CharacterDelete { .. }
            | ClientMessage::CharacterRestore(_)
            | ClientMessage::DddInterrogationResponse(_)
            | ClientMessage::DddEndDdd
    )
}
