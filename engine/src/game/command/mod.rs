//! What a player can ask for. [`super::Game::command`] says how each is answered.

mod craft;
mod keys;
mod report;
mod steps;

pub use craft::{Craft, Ingredient};
pub use keys::{CombatKey, Interest, KeyCommand, SelectionStep};
pub use report::Report;
pub use steps::*;

use super::{Audience, Confirmation, Gesture, HelpTopic, InteractionKind, ItemOrder, Posture, Trait};
use crate::dat::records::{AttackHeight, Skill};
use crate::motion::Controls;
use crate::net::messages::{BarberAppearance, ChatMessageType, ContractId, HouseType};
use crate::net::messages::{CharacterOption, CombatMode, EquipMask, ItemProfile, NewCharacter, SpellId};
use crate::net::messages::{SpellBookFilterOptions, TitleId, WeenieClassId};
use crate::probe::Probes;
use crate::space::Guid;

/// One thing that a player, a script or a driver asks of the game.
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
    /// Holds these keys, and works the turn keys until the player faces a heading, in degrees clockwise from north. It
    /// is done when the turn begins. A `Move`, a teleport or a motion from the server ends the turn.
    Steer {
        keys: Controls,
        heading: f32,
    },
    /// As `Steer`, with the keys that are held already.
    Face(f32),
    /// Turns by so many degrees more to the right, as the mouse does: at up to 193 a second, and in sight of others.
    Turn(f32),
    /// Begins to gather power, which is full after a second, or after 0.8 s with two weapons.
    ChargeJump,
    ReleaseJump,
    /// Jumps at once with a power from 0 to 1.
    Jump(f32),
    /// It lasts until the next move.
    Pose(Posture),
    Gesture(Gesture),
    /// It is done when the player has arrived.
    Recall(RecallDestination),

    // Looking
    /// While an item waits for a target, this uses it on the object instead.
    Select(Option<Guid>),
    SelectNext(Interest, SelectionStep),
    /// Asks for an appraisal, which the object then keeps.
    Examine(Guid),
    /// As `Examine`, but nothing opens for it.
    Appraise(Guid),
    /// Stands for another command, which follows from the selection and the combat bar as they are at that moment.
    Key(KeyCommand),
    /// Asks how much mana one of the player's items has. Selecting a magical one does that too.
    QueryItemMana(Guid),
    /// Puts away something that an object has opened.
    Dismiss(InteractionKind),

    // Things
    /// Does the usual thing with an object: picks it up, puts it on or away, attacks it, or uses it.
    Activate(Guid),
    /// Works a door, enters a portal, opens a container, speaks to someone, or uses an item.
    Use(Guid),
    /// It is done only if something comes of it, as ACE calls a use done even when two things do not combine.
    UseOn {
        item: Guid,
        target: Guid,
    },
    /// Moves an item, or `amount` of a stack. It is refused if there is no room once earlier moves are done.
    Transfer {
        item: Guid,
        amount: Option<u16>,
        to: Destination,
    },
    /// Moves several items, one after another.
    TransferAll {
        items: Vec<Guid>,
        to: Destination,
    },
    /// What is picked up or taken off goes into this pack first. The player's own id stands for the main pack.
    OpenPack(Guid),
    SortPack(Guid, ItemOrder),
    /// Joins like stacks in all packs.
    MergeStacks,
    /// Joins bags of one material and a like workmanship, wherever nothing would be lost.
    CombineSalvage,
    /// It stops at the first try that is refused, and when the player declines a chance.
    Craft(Craft),
    /// As `UseOn`, with whichever items are left. It waits for the answer to an earlier question of chance.
    CraftOnce {
        tool: Ingredient,
        target: Ingredient,
    },
    /// Gives up every `Craft`.
    StopCrafting,
    /// Empties the open chest or corpse into the packs, an item at a time.
    TakeAll,
    Inscribe {
        item: Guid,
        text: String,
    },
    /// From the vendor that was last used, like `Sell`.
    Buy(Vec<ItemProfile>),
    Sell(Vec<Guid>),
    /// Buys what is missing of the spell components that the player wants to carry.
    FillComponents,
    /// Sets the number that is wanted of every spell component to 0.
    ClearComponentLevels,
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
    /// With whatever is wielded, after going into the mode that suits it. The first blow waits for the power
    /// bar to fill. It is done when the blows stop, and a movement key gives it up.
    Attack(Guid, Blow),
    StopAttacking,
    /// Sets the height and the power in the combat bar.
    SetBlow(Blow),
    /// Shows a spell bar, and chooses a place in it. Both count from 0.
    ChooseSpellSlot {
        bar: u32,
        slot: usize,
    },
    /// Puts a spell at a place in a bar, or moves it there.
    PlaceFavourite {
        bar: u32,
        spell: SpellId,
        slot: usize,
    },
    /// Takes up a wand first if need be. With no target, a helpful spell is cast on the player, and a harmful one
    /// is refused.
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
    /// It is done when the player has come back at the lifestone.
    Die,
    EnterPkLite,

    // The character
    /// Spends experience on up to this many ranks.
    Raise(Trait, u32),
    Train(Skill),
    SetOption(CharacterOption, bool),
    /// Sends all the options at once, as retail's client did on leaving. Each change has been sent already.
    SaveOptions,
    /// The schools and levels that the spell book shows, which the server keeps.
    SetSpellBookFilter(SpellBookFilterOptions),
    /// How many of a spell component the player wants to carry, which the server keeps. 0 is no wish.
    SetComponentLevel {
        component: WeenieClassId,
        amount: u32,
    },
    /// Shows one of the titles that have been earned.
    SetTitle(TitleId),
    AbandonContract(ContractId),
    /// Ends the visit to a barber. See [`super::GameState::barber_draft`].
    FinishBarber(Box<BarberAppearance>),

    // Houses
    /// Pays the price on the open sign, with the items of [`super::GameState::bill`]. A house gives no change for a
    /// trade note, so a payment that would lose some is refused unless it `may_overpay`.
    BuyHouse {
        may_overpay: bool,
    },
    /// As `BuyHouse`, for as much of the rent as the player carries.
    PayRent {
        may_overpay: bool,
    },
    House(HouseStep),
    /// Asks which houses of a kind are for sale.
    ListHouses(HouseType),

    // Others
    /// A line as typed in the chat box: speech, or a command that begins with `/` or `@`.
    Say(String),
    /// Only speaks, whatever the text begins with.
    Speak(Audience, String),
    Tell {
        to: String,
        text: String,
    },
    /// A tell to a player or a creature that is near.
    TellObject {
        to: Guid,
        text: String,
    },
    /// Describes the player doing something, to those near.
    Emote(String),
    /// One of the server's own commands, without its `@`.
    ServerCommand(String),
    SetAfk(bool),
    SetAfkMessage(String),
    Show(Information),
    Answer(Confirmation, bool),
    Fellowship(FellowshipStep),
    /// Asks for the fellows' vitals to be kept up to date.
    WatchFellows(bool),
    Allegiance(AllegianceStep),
    ManageAllegiance(ManagementStep),
    /// Asks for a report, which the state then keeps. The chat does not show it.
    Fetch(Report),
    /// Gives back a player's permit to loot its corpse.
    RemoveConsent(String),
    ClearConsent,
    /// Lets a player loot the character's corpse.
    SetCorpsePermit {
        name: String,
        is_on: bool,
    },
    SetFriend {
        name: String,
        is_on: bool,
    },
    RemoveAllFriends,
    /// Switched off, it ends any kind of squelch of that player.
    SetSquelch {
        name: String,
        is_on: bool,
    },
    /// Squelches all the characters of a player's account.
    SetAccountSquelch {
        name: String,
        is_on: bool,
    },
    /// Squelches one kind of chat from a player.
    SetKindSquelch {
        name: String,
        kind: ChatMessageType,
        is_on: bool,
    },
    /// Has the server hold back a kind of chat from everyone.
    SetChatFilter {
        kind: ChatMessageType,
        is_on: bool,
    },
    Chess(ChessAction),
    Staff(StaffAction),

    // For the driver
    /// Switched off, others stand where the server last put them, which saves nearly all of a crowd's cost.
    SetPrediction(bool),
    /// Switches on the events that a [`crate::effect_system::EffectSystem`] needs.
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

    /// Wears or wields an item wherever it fits.
    pub fn wield(item: Guid) -> Self {
        Self::put(item, Destination::Body(EquipMask::empty()))
    }

    /// Picks an item up, or takes it off.
    pub fn stow(item: Guid) -> Self {
        Self::put(item, Destination::Packs)
    }
}

/// Where an item is to go.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// The open pack, or else the first that has room. What is picked up joins a like stack, as far as that has room.
    Packs,
    /// The end of a pack, a chest, or the player's main pack.
    Inside(Guid),
    /// A place in a container, counted from 0. What is there moves up by one.
    Slot {
        container: Guid,
        slot: usize,
    },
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

/// What [`Command::Show`] puts in the chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Information {
    /// The list of chat commands.
    Help,
    /// The list of gestures.
    Emotes,
    Location,
    /// How long the character has been played.
    Age,
    Birth,
    HelpOn(HelpTopic),
    Report(Report),
    /// Where the player last died outdoors.
    Corpse,
    Titles,
    Friends,
    Squelches,
    /// The kinds of chat that can be squelched.
    MessageTypes,
    /// The house's guests, which are asked for first.
    Guests,
    /// The house's guests, as they were last heard of.
    KnownGuests,
}

/// Where a recall leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "script",
    derive(clap::ValueEnum, serde::Deserialize),
    serde(rename_all = "snake_case"),
    value(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum RecallDestination {
    Lifestone,
    Marketplace,
    House,
    Mansion,
    Hometown,
    PkArena,
    PklArena,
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
