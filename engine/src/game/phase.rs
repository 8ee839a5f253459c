//! The phases of a game, from the login to its end.

use crate::space::Guid;

/// How far a game has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Until the server has listed the characters and accepted our dats.
    LoggingIn,
    Choosing,
    /// Waiting for the server to make a new character.
    Creating,
    /// Asking to bring this character in, and waiting for its surroundings.
    Entering(Guid),
    Playing,
    /// From a teleport's announcement until the server shows the player in its new surroundings. No position is
    /// reported meanwhile.
    InPortal,
    LoggingOut,
    Over,
}
