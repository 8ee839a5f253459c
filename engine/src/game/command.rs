//! What a player can ask for.

use crate::motion::Controls;
use crate::probe::Probes;
use crate::space::Guid;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// The answer to [`super::Event::Characters`].
    EnterWorld(Guid),
    /// Leaves the world, and then the server.
    LogOut,
    /// Holds these keys until the next such command.
    Move(Controls),
    /// Turns at once to a heading, in degrees clockwise from north.
    Face(f32),
    /// Begins to gather power, which is full after a second.
    ChargeJump,
    ReleaseJump,
    /// Jumps at once with a power from 0 to 1.
    Jump(f32),
    /// A line as typed in the chat box: speech, or a command that begins with `/` or `@`.
    Say(String),
    /// Holds or wears an item, in the slots that it fits.
    Wield(Guid),
    /// Puts an item first in the main pack.
    Stow(Guid),
    /// Switches these probes on, and the others off.
    SetProbes(Probes),
    /// Keeps what [`crate::world::World::overlay`] shows.
    SetOverlay(bool),
}

/// Which of an account's characters enters the world.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum CharacterChoice {
    /// The only one, or else whichever [`Command::EnterWorld`] names.
    #[default]
    Ask,
    /// The first in the server's list, which on ACE is the one last played.
    First,
    /// In any letter case, and with or without the `+` that marks an administrator.
    Named(String),
}
