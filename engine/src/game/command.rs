//! What a player can ask for.

use super::{Audience, Gesture, Interest, Posture, Query, Step, Trait};
use crate::dat::records::{AttackHeight, Skill};
use crate::motion::Controls;
use crate::net::messages::{CharacterOption, CombatMode, EquipMask, Lot, NewCharacter, SpellId};
use crate::probe::Probes;
use crate::space::Guid;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Command {
    // Choosing a character
    EnterWorld(Guid),
    /// Enters the world as it, if the server agrees. See [`super::Draft`].
    CreateCharacter(Box<NewCharacter>),
    /// ACE keeps it for an hour, in which it can be restored.
    DeleteCharacter(Guid),
    RestoreCharacter(Guid),
    /// Goes back to the choice of character.
    LeaveWorld,
    /// Leaves the world, and then the server.
    LogOut,

    // Moving
    /// Holds these keys until the next such command.
    Move(Controls),
    /// Turns at once to a heading, in degrees clockwise from north.
    Face(f32),
    /// Begins to gather power, which is full after a second.
    ChargeJump,
    ReleaseJump,
    /// Jumps at once with a power from 0 to 1.
    Jump(f32),
    /// It lasts until the next move.
    Pose(Posture),
    Gesture(Gesture),
    Recall(RecallDestination),

    // Looking
    /// While an item waits for a target, this uses it on the object instead.
    Select(Option<Guid>),
    SelectNext(Interest, Step),
    Examine(Guid),
    /// Puts away something that an object has opened.
    Dismiss(InteractionKind),

    // Things
    /// Does the usual thing with an object: picks it up, puts it on or away, attacks it, or uses it.
    Activate(Guid),
    /// Works a door, enters a portal, opens a container, speaks to someone, or uses an item.
    Use(Guid),
    UseOn {
        item: Guid,
        target: Guid,
    },
    /// Moves an item, or `amount` of a stack. The world changes only when the server agrees.
    Transfer {
        item: Guid,
        amount: Option<u16>,
        to: Destination,
    },
    /// Empties the open chest or corpse into the packs, an item at a time.
    TakeAll,
    Inscribe {
        item: Guid,
        text: String,
    },
    /// From the vendor that was last used, like `Sell`.
    Buy(Vec<Lot>),
    Sell(Vec<Guid>),
    Trade(TradeStep),
    /// With the ust that the player carries.
    Salvage(Vec<Guid>),
    /// In the book that was last used.
    Book(BookStep),
    SetShortcut {
        slot: u32,
        item: Option<Guid>,
    },

    // Fighting
    SetCombatMode(CombatMode),
    /// With whatever is wielded, after going into the mode that suits it.
    Attack(Guid, Blow),
    StopAttacking,
    /// Takes up a wand first if need be. With no target, a spell that needs one is cast on the player.
    Cast {
        spell: SpellId,
        target: Option<Guid>,
    },
    SetFavourite {
        bar: u32,
        spell: SpellId,
        is_on: bool,
    },
    ForgetSpell(SpellId),
    Die,

    // The character
    /// Spends experience on up to this many ranks.
    Raise(Trait, u32),
    Train(Skill),
    SetOption(CharacterOption, bool),

    // Others
    /// A line as typed in the chat box: speech, or a command that begins with `/` or `@`.
    Say(String),
    Speak(Audience, String),
    Tell {
        to: String,
        text: String,
    },
    Answer(Query, bool),
    Fellowship(FellowshipStep),
    Allegiance(AllegianceStep),
    SetFriend {
        name: String,
        is_on: bool,
    },
    SetSquelch {
        name: String,
        is_on: bool,
    },

    // For the driver
    /// Switched off, others stand where the server last put them, which saves nearly all of a crowd's cost.
    SetPrediction(bool),
    /// Switches on the events that a [`crate::show::EffectSystem`] needs.
    SetCues(bool),
    /// Switches these probes on, and the others off.
    SetProbes(Probes),
    /// Keeps what [`crate::world::World::overlay`] shows.
    SetOverlay(bool),
}

impl Command {
    /// Moves the whole of an item.
    pub fn put(item: Guid, to: Destination) -> Self {
        Self::Transfer { item, amount: None, to }
    }

    /// A line from a chat box that is set to an audience. Commands and gestures work whatever that is.
    pub fn typed(audience: Audience, line: String) -> Self {
        let is_for_all = audience == Audience::Local || line.trim_start().starts_with(['/', '@', '*']);
        if is_for_all { Self::Say(line) } else { Self::Speak(audience, line) }
    }

    pub fn wield(item: Guid) -> Self {
        Self::put(item, Destination::Body(EquipMask::empty()))
    }

    pub fn stow(item: Guid) -> Self {
        Self::put(item, Destination::Packs)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// The first of the player's packs that has room.
    Packs,
    /// The end of a pack, a chest, or the player's main pack.
    Inside(Guid),
    /// As when it is dragged there: a like stack takes it in, a container holds it, a person is given it, and any other
    /// item makes way for it.
    Onto(Guid),
    Ground,
    /// One of these slots, or with none wherever it fits. What is in the way is put in the packs first.
    Body(EquipMask),
}

/// `power` goes from 0, the quickest, to 1, the strongest or the best aimed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blow {
    pub height: AttackHeight,
    pub power: f32,
}

impl Default for Blow {
    fn default() -> Self {
        Self { height: AttackHeight::Medium, power: 0.5 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InteractionKind {
    Appraisal,
    Container,
    Shop,
    Book,
    Salvage,
    /// An item's wait for a target.
    Aim,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "bot", derive(clap::ValueEnum, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum RecallDestination {
    Lifestone,
    Marketplace,
    House,
    Mansion,
    Hometown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TradeStep {
    Open(Guid),
    Offer(Guid),
    Accept,
    /// Takes an acceptance back.
    Decline,
    /// Clears both sides.
    Reset,
    Close,
}

/// Pages count from 0.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum BookStep {
    TurnTo(usize),
    Write(usize, String),
    AddPage,
    TearOut(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum FellowshipStep {
    Found {
        name: String,
        shares_experience: bool,
    },
    Recruit(Guid),
    Dismiss(Guid),
    Promote(Guid),
    /// In an open fellowship anyone may recruit.
    SetOpen(bool),
    /// Asks for the fellows' vitals to be kept up to date.
    Watch(bool),
    Quit,
    Disband,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum AllegianceStep {
    Swear(Guid),
    /// With a patron or a vassal.
    Break(Guid),
    Refresh,
}

/// Which of an account's characters enters the world.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CharacterChoice {
    /// The only one. With none or several, it is as `Lobby`.
    #[default]
    Ask,
    /// Always waits to be told, and comes back to wait after a refusal or a log-off.
    Lobby,
    /// The first in the server's list, which on ACE is the one last played.
    First,
    /// In any letter case, and with or without the `+` that marks an administrator.
    Named(String),
    /// A plain new character of this name.
    New(String),
    /// As `First`, or as `New` on an account that has none.
    FirstOrNew(String),
}
