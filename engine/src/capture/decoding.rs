//! A captured message, named and decoded for people and their tools.

use super::{CapturedMessage, ConnectionNumber, Direction, censor::blank_spoken_password};
use crate::net::messages::{ClientMessage, GameAction, GameEvent, ServerMessage};
use crate::space::{CellId, Frame, Guid, Position};
use crate::wire::{Describe, Node, Union, WireError};
use glam::{Quat, Vec3};
use std::net::SocketAddr;

pub(super) const GAME_EVENT: u32 = 0xF7B0;
pub(super) const GAME_ACTION: u32 = 0xF7B1;

/// A message of either side.
#[derive(Debug, Clone, PartialEq)]
pub enum Message {
    Server(ServerMessage),
    Client(ClientMessage),
}

/// A captured message, decoded.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decoded {
    pub connection: ConnectionNumber,
    pub client: SocketAddr,
    pub direction: Direction,
    pub opcode: u32,
    /// The opcode of the event or action inside, if it is one.
    pub inner_opcode: Option<u32>,
    /// ACE's name for the message, or for its event or action. `Unknown` if it cannot be decoded.
    pub name: &'static str,
    /// The bytes, with any password blanked, as it is in the fields.
    pub payload: Vec<u8>,
    pub message: Result<Message, WireError>,
}

impl CapturedMessage {
    /// Decodes the message. One that cannot be decoded still has its opcode and bytes.
    pub fn decode(self) -> Decoded {
        let Self { connection, client, direction, mut payload } = self;
        blank_spoken_password(&mut payload);
        let word = |index: usize| payload.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
        let opcode = word(0).unwrap_or(0);
        let inner_opcode = match opcode {
            GAME_EVENT => word(3),
            GAME_ACTION => word(2),
            _ => None,
        };
        let message = Message::read(direction, &payload);
        let name = message.as_ref().map_or("Unknown", Message::name);
        Decoded { connection, client, direction, opcode, inner_opcode, name, payload, message }
    }
}

impl Decoded {
    /// The fields as a tree. Those of an event or an action are without its wrapper.
    pub fn fields(&self) -> Result<Node, &WireError> {
        self.message.as_ref().map(Message::fields)
    }

    /// The player that the message shows to be its client's own. A capture that begins after the login has only these
    /// to tell by.
    pub fn own_player(&self) -> Option<Guid> {
        if let Ok(Message::Server(message)) = &self.message { message.own_player() } else { None }
    }

    /// Whether it tells of the client's own player, and does not name it.
    pub fn is_of_own_player(&self) -> bool {
        match &self.message {
            Ok(Message::Client(ClientMessage::GameAction { action, .. })) => matches!(
                action,
                GameAction::AutonomousPosition(_)
                    | GameAction::MoveToState { .. }
                    | GameAction::Jump(_)
                    | GameAction::LoginComplete
            ),
            Ok(Message::Server(ServerMessage::PlayerTeleport { .. })) => true,
            Ok(Message::Server(ServerMessage::GameEvent { event: GameEvent::PlayerDescription(_), .. })) => true,
            _ => self.name.starts_with("Private"),
        }
    }
}

impl Message {
    /// Decodes a payload that went this way.
    pub fn read(direction: Direction, payload: &[u8]) -> Result<Self, WireError> {
        match direction {
            Direction::ToClient => ServerMessage::receive(payload, Guid::default()).map(Self::Server),
            Direction::ToServer => ClientMessage::overhear(payload).map(Self::Client),
        }
    }

    /// ACE's name for it, or for its event or action.
    pub fn name(&self) -> &'static str {
        as_ace_spells(match self {
            Self::Server(ServerMessage::GameEvent { event, .. }) => event.name(),
            Self::Server(message) => message.name(),
            Self::Client(ClientMessage::GameAction { action, .. }) => action.name(),
            Self::Client(message) => message.name(),
        })
    }

    /// The message with any wrapper.
    pub(super) fn whole(&self) -> &dyn Describe {
        match self {
            Self::Server(message) => message,
            Self::Client(message) => message,
        }
    }

    /// The message, or the event or action that it wraps.
    pub(super) fn body(&self) -> &dyn Describe {
        match self {
            Self::Server(ServerMessage::GameEvent { event, .. }) => event,
            Self::Server(message) => message,
            Self::Client(ClientMessage::GameAction { action, .. }) => action,
            Self::Client(message) => message,
        }
    }

    /// The fields as a tree. Those of an event or an action are without its wrapper.
    pub fn fields(&self) -> Node {
        let mut fields = self.body().describe();
        if let Node::Struct(fields) = &mut fields {
            fields.retain(|(name, _)| *name != "kind");
        }
        fields
    }

    /// The first place that it names, which for most is where its object is.
    pub fn place(&self) -> Option<Position> {
        match self {
            Self::Server(ServerMessage::UpdatePosition { position, .. }) => Some(position.to_position()),
            Self::Server(ServerMessage::PositionAndMovement(news)) => Some(news.position.to_position()),
            // Where an object is going is described before where it is.
            Self::Server(ServerMessage::ObjectCreate(object) | ServerMessage::UpdateObject(object)) => {
                object.physics_description.position
            }
            _ => place_in(&self.body().describe()),
        }
    }
}

/// The first group of fields that has a cell, and a frame or a point in it.
fn place_in(node: &Node) -> Option<Position> {
    let numbers = |node: &Node| match node {
        Node::List(parts) => {
            parts.iter().map(|part| if let Node::Single(part) = part { Some(*part) } else { None }).collect()
        }
        _ => None::<Vec<f32>>,
    };
    if let Some(Node::Id(cell @ 1..)) = node.field("cell") {
        let frame = node.field("frame");
        let origin = frame.and_then(|frame| frame.field("origin")).or(node.field("location"))?;
        let origin = Vec3::from_array(numbers(origin)?.try_into().ok()?);
        let orientation = match frame.and_then(|frame| numbers(frame.field("orientation")?)).as_deref() {
            Some(&[w, x, y, z]) => Quat::from_xyzw(x, y, z, w),
            _ => Quat::IDENTITY,
        };
        return Some(Position { cell: CellId(*cell), frame: Frame { origin, orientation } });
    }
    match node {
        Node::Struct(fields) => fields.iter().find_map(|(_, field)| place_in(field)),
        Node::List(items) => items.iter().find_map(place_in),
        Node::Map(entries) => entries.iter().find_map(|(_, value)| place_in(value)),
        _ => None,
    }
}

fn as_ace_spells(name: &'static str) -> &'static str {
    match name {
        "DddInterrogation" => "DDD_Interrogation",
        "DddInterrogationResponse" => "DDD_InterrogationResponse",
        "DddBeginDdd" => "DDD_BeginDDD",
        "DddEndDdd" => "DDD_EndDDD",
        "DddDataMessage" => "DDD_DataMessage",
        "DddErrorMessage" => "DDD_ErrorMessage",
        "DddRequestDataMessage" => "DDD_RequestDataMessage",
        "MiscPortalStormSubsided" => "MiscPortalstormSubsided",
        "PrivateUpdatePropertyDataId" => "PrivateUpdatePropertyDataID",
        "PrivateUpdatePropertyInstanceId" => "PrivateUpdatePropertyInstanceID",
        "PublicUpdatePropertyDataId" => "PublicUpdatePropertyDataID",
        "RemoveSpell" => "RemoveSpellC2S",
        "SetSquelchDb" => "SetSquelchDB",
        "UpdateHar" => "UpdateHAR",
        _ => name,
    }
}
