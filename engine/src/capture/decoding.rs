//! A captured message, named and decoded for people and their tools.

use super::{CapturedMessage, Direction, censor::blank_spoken_password};
use crate::net::messages::{ClientMessage, ServerMessage};
use crate::space::Guid;
use crate::wire::{Describe, Node, Union, WireError};

pub(super) const GAME_EVENT: u32 = 0xF7B0;
pub(super) const GAME_ACTION: u32 = 0xF7B1;

/// A captured message as a tree of named fields.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Decoded {
    pub opcode: u32,
    /// The opcode of the event or action inside, if it is one.
    pub inner_opcode: Option<u32>,
    /// ACE's name for the message, or for its event or action. `Unknown` if it cannot be decoded.
    pub name: &'static str,
    /// The bytes, with any password blanked, as it is in the fields.
    pub payload: Vec<u8>,
    pub fields: Result<Node, WireError>,
}

impl CapturedMessage {
    /// Decodes the message. One that cannot be decoded still has its opcode and bytes.
    pub fn decode(self) -> Decoded {
        let mut payload = self.payload;
        blank_spoken_password(&mut payload);
        let word = |index: usize| payload.as_chunks().0.get(index).copied().map(u32::from_le_bytes);
        let opcode = word(0).unwrap_or(0);
        let inner_opcode = match opcode {
            GAME_EVENT => word(3),
            GAME_ACTION => word(2),
            _ => None,
        };
        let body = match self.direction {
            Direction::ToClient => ServerMessage::receive(&payload, Guid::default()).map(|message| match message {
                ServerMessage::GameEvent { event, .. } => named(&event),
                other => named(&other),
            }),
            Direction::ToServer => ClientMessage::overhear(&payload).map(|message| match message {
                ClientMessage::GameAction { action, .. } => named(&action),
                other => named(&other),
            }),
        };
        let name = body.as_ref().map_or("Unknown", |(name, _)| name);
        Decoded { opcode, inner_opcode, name, payload, fields: body.map(|(_, fields)| fields) }
    }
}

fn named(message: &(impl Union + Describe)) -> (&'static str, Node) {
    let mut fields = message.describe();
    if let Node::Struct(fields) = &mut fields {
        fields.retain(|(name, _)| *name != "kind");
    }
    (as_ace_spells(message.name()), fields)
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
