//! What a server tells one player, inside [`ServerMessage::GameEvent`].

use super::prelude::*;

#[derive(Wire, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum GameEvent {
    PopupString {
        message: String,
    } = 0x0004,
    PlayerDescription(Box<PlayerDescription>) = 0x0013,
    Tell {
        message: String,
        sender_name: String,
        sender_id: Guid,
        target_id: Guid,
        r#type: ChatType,
        secret_flags: u32,
    } = 0x02BD,
    CommunicationTransientString {
        message: String,
    } = 0x02EB,
}
