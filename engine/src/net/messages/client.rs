//! What a client sends.

use super::prelude::*;
use crate::net::Queue;

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum ClientMessage {
    CharacterLogOff = 0xF653,
    CharacterEnterWorld {
        character_id: Guid,
        /// As the character list spells it.
        account: String,
    } = 0xF657,
    GameAction {
        order: u32,
        action: GameAction,
    } = 0xF7B1,
    CharacterEnterWorldRequest = 0xF7C8,
    DddInterrogationResponse {
        language: u32,
        files: Vec<DatVersion>,
        files_without_keys: Vec<DatVersion>,
        flags: u32,
    } = 0xF7E6,
    DddEndDdd = 0xF7EA,
}

impl ClientMessage {
    pub fn queue(&self) -> Queue {
        match self {
            Self::GameAction { .. } => Queue::Weenie,
            Self::DddInterrogationResponse { .. } | Self::DddEndDdd => Queue::Database,
            _ => Queue::Login,
        }
    }
}
