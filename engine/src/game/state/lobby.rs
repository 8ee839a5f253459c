//! The account's characters, as the server has listed them.

use crate::game::LobbyRefusal;
use crate::net::messages::{Character, CharacterError};
use crate::space::Guid;
use std::time::Duration;

/// The account's characters, as the server has listed them.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Lobby {
    /// As the server spells it.
    pub account: String,
    /// The server's name.
    pub world: String,
    /// In the server's order, with those that wait to be deleted.
    pub characters: Vec<Character>,
    /// How many characters the account may have.
    pub slots: usize,
    /// Why the server would not do what was last asked here.
    pub objection: Option<LobbyRefusal>,
    /// A refusal that should pass by itself, which the game is waiting out.
    pub retrying: Option<CharacterError>,
    /// When a character was first asked for.
    pub(in crate::game) entering_since: Duration,
    pub(in crate::game) enter_again_at: Option<Duration>,
    /// GDLE says that it is ready only once for each list, even if the character is then refused.
    pub(in crate::game) is_server_ready: bool,
    pub(in crate::game) is_listed: bool,
    /// The server names a character to delete by its place in the list, so nothing is asked while that may change.
    pub(in crate::game) is_awaiting_list: bool,
}

impl Character {
    /// Whether it waits to be deleted, and can still be restored.
    pub fn is_deleted(&self) -> bool {
        self.seconds_greyed_out != 0
    }
}

impl Lobby {
    pub(in crate::game) fn position(&self, id: Guid, is_deleted: bool) -> Option<usize> {
        self.characters
            .iter()
            .position(|character| character.character_id == id && character.is_deleted() == is_deleted)
    }
}
