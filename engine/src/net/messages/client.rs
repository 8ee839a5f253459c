//! What a client sends.

use super::prelude::*;
use crate::net::Queue;

/// Any message from a client.
#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ClientMessage {
    GameAction { order: u32, action: GameAction } = 0xF7B1,
    TurbineChat(Box<RoomMessage>) = 0xF7DE,
    ForceObjectDescSend { object_id: Guid } = 0xF6EA,
    GetServerVersion = 0xF7CC,
    FriendsOld { command: u32, character_name: String } = 0xF7CD,
    // Characters. An account must be spelt as the character list spells it.
    CharacterEnterWorldRequest = 0xF7C8,
    CharacterEnterWorld { character_id: Guid, account: String } = 0xF657,
    CharacterLogOff = 0xF653,
    CharacterCreate { account: String, result: Box<NewCharacter> } = 0xF656,
    CharacterDelete { account: String, slot: u32 } = 0xF655,
    CharacterRestore(Restoration) = 0xF7D9,
    // Dats
    DddInterrogationResponse(DatVersions) = 0xF7E6,
    DddRequestDataMessage { resource_type: u32, resource_id: DataId } = 0xF7E3,
    DddEndDdd = 0xF7EA,
}

impl ClientMessage {
    /// The queue that it travels in.
    pub fn queue(&self) -> Queue {
        match self {
            Self::GameAction { .. } => Queue::Weenie,
            Self::ForceObjectDescSend { .. } | Self::GetServerVersion | Self::FriendsOld { .. } => Queue::Control,
            Self::DddInterrogationResponse(_) | Self::DddRequestDataMessage { .. } | Self::DddEndDdd => Queue::Database,
            _ => Queue::Login,
        }
    }
}
