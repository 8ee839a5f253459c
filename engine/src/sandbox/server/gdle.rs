//! Where GDLE's messages differ from ACE's. The sandbox's world speaks as ACE does, and is translated here.

use super::violations::{ProtocolViolation, ViolationLog};
use crate::net::messages::{ClientMessage, GameAction, GameEvent, RoomBody, ServerMessage};
use crate::space::Guid;
use crate::wire::{self, Wire};

/// The opcode of the wrapper around an event.
const GAME_EVENT: u32 = 0xF7B0;

/// The bytes that GDLE would send for a message.
pub(super) fn encode(message: ServerMessage, player: Guid) -> wire::Result<Vec<u8>> {
    use GameEvent::{ChannelBroadcast, PopupString, SetTurbineChatChannels};
    match message {
        ServerMessage::GameEvent {
            event: event @ (ChannelBroadcast { .. } | PopupString { .. } | SetTurbineChatChannels(_)),
            ..
        } => event.to_bytes(),
        // GDLE wraps this one only after a trade.
        ServerMessage::InventoryRemoveObject { .. } => {
            Ok([[GAME_EVENT, player.0, 0].to_bytes()?, message.to_bytes()?].concat())
        }
        ServerMessage::PublicUpdateInstanceId { sequence, object_id, key, value: Guid(0) } => {
            ServerMessage::PublicRemovePropertyInstanceId { sequence, object_id, key }.to_bytes()
        }
        _ => message.to_bytes(),
    }
}

/// What GDLE would take a client's message to mean. `None` if it would drop it.
pub(super) fn interpret(message: ClientMessage, violations: &mut ViolationLog) -> Option<ClientMessage> {
    let command = match &message {
        ClientMessage::GameAction { action: GameAction::Jump(jump), .. } if jump.position.is_none() => {
            violations.note(ProtocolViolation::UnreadableMessage);
            return None;
        }
        ClientMessage::GameAction { action: GameAction::Talk { message }, .. } => {
            message.trim_start_matches(' ').strip_prefix(['@', '/'])
        }
        ClientMessage::TurbineChat(room) => match &room.body {
            RoomBody::Say { speech, .. } => speech.text.strip_prefix(['@', '/', '!']),
            _ => None,
        },
        _ => None,
    };
    Some(match command {
        Some(command) => {
            ClientMessage::GameAction { order: 0, action: GameAction::Talk { message: format!("@{command}") } }
        }
        None => message,
    })
}
