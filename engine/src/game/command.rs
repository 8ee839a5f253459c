//! What a player can ask for.

use super::Query;
use crate::motion::Controls;
use crate::net::messages::{CombatMode, SpellId};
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
    /// Puts an item first in the main pack, from the hand, the ground or an open container.
    Stow(Guid),
    Drop(Guid),
    /// Gives the whole of a stack.
    Give {
        item: Guid,
        to: Guid,
    },
    /// Works a door, enters a portal, opens a container, speaks to someone, or uses an item.
    Use(Guid),
    CloseContainer(Guid),
    SetCombatMode(CombatMode),
    /// With whatever is wielded. The combat mode must be [`super::Game::fighting_mode`].
    Attack(Guid),
    StopAttacking,
    /// With no target, a spell that needs one is cast on the player.
    Cast {
        spell: SpellId,
        target: Option<Guid>,
    },
    Tell {
        to: String,
        text: String,
    },
    Answer(Query, bool),
    /// Switched off, others stand where the server last put them, which saves nearly all of a crowd's cost.
    SetPrediction(bool),
    /// Switches on the events that a [`crate::show::Show`] needs.
    SetCues(bool),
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
    /// A plain new character of this name.
    New(String),
    /// As `First`, or as `New` on an account that has none.
    FirstOrNew(String),
}
