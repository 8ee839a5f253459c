//! What a key asks for. It names no object, so that it acts on the state that the key before it left.

use crate::dat::records::AttackHeight;
use crate::net::messages::CharacterOption;

/// A command that finds its object when it is given. One that finds none does nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyCommand {
    SelectSelf,
    /// Uses the selection. While an item waits for a target, this uses the item on the selection.
    Use,
    Examine,
    PickUp,
    PutInMainPack,
    Drop,
    /// Gives the selected item to whoever was selected before it, or the other way round.
    Give,
    /// Asks the player how to split the selection.
    Split,
    /// Asks the player what to tell the selection.
    Tell,
    /// Selects a corpse that has not been opened, and opens it.
    OpenCorpse(SelectionStep),
    /// Empties the open chest or corpse.
    TakeAll,
    /// Casts the spell that the wand in hand has of its own.
    CastFromWand,
    /// Casts a spell of the bar in magic mode, and otherwise uses a shortcut. Slots count from 0.
    Slot(u32),
    Shortcut(u32),
    SelectShortcut(u32),
    MakeShortcut,
    Combat(CombatKey),
    ToggleOption(CharacterOption),
    /// Ends the first of these that there is: aiming an item, an attack, the selection.
    Cancel,
}

/// A key of the combat bar. Each has one meaning with a weapon, and another in magic mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CombatKey {
    /// Goes from peace to the mode that suits what is wielded, or back.
    Toggle,
    /// Less power, or the previous spell bar.
    Less,
    /// More power, or the next spell bar.
    More,
    /// The least power, or the first spell bar.
    Least,
    /// The most power, or the last spell bar.
    Most,
    /// Strikes at a height. In magic mode, low and high choose the previous and the next spell, and medium casts it.
    Strike(AttackHeight),
    /// A strike key has come up. In the advanced combat interface, that is when the blow falls.
    Release,
    FirstSpell,
    LastSpell,
}

/// The kinds of object that a key can step through.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interest {
    Monster,
    /// Loose items, corpses and chests.
    Item,
    /// Those that the player has not looked into.
    UnopenedCorpse,
    Player,
    /// Whatever the radar shows.
    Anything,
    Fellow,
    LastAttacker,
    LastSelected,
}

/// A step along the objects of interest, in order of distance and round again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SelectionStep {
    Nearest,
    Nearer,
    Farther,
}
