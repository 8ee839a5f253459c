//! What a key asks for. It names no object, so that it acts on the state that the key before it left.

use super::CombatKey;
use crate::game::request::{Plan, Step};
use crate::game::{Command, Destination, Event, Game, InteractionKind, Interest, Refusal, SelectionStep};
use crate::net::messages::{CharacterOption, CombatMode};
use crate::space::Guid;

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

/// What the player must be asked before a [`KeyCommand`] can go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Prompt {
    /// How much of this stack to split off.
    Split(Guid),
    /// What to tell the player of this name.
    Tell(String),
}

impl Game {
    pub(in crate::game) fn press(&mut self, key: KeyCommand) -> Plan {
        let state = self.state();
        let selected = state.interactions.selected;
        let options = state.sheet.options();
        let command = match key {
            KeyCommand::SelectSelf => Some(Command::Select(Some(state.player))),
            KeyCommand::Use => selected.map(|object| match state.interactions.aiming {
                Some(item) if item != object => Command::Select(Some(object)),
                _ => state.use_command(object),
            }),
            KeyCommand::Examine => selected.map(Command::Examine),
            KeyCommand::PickUp => selected.map(Command::stow),
            KeyCommand::PutInMainPack => selected.map(|item| Command::put(item, Destination::Inside(state.player))),
            KeyCommand::Drop => selected.map(|item| Command::put(item, Destination::Ground)),
            KeyCommand::Give => Some(self.give_command()?),
            KeyCommand::Split => {
                self.events.extend(selected.map(Prompt::Split).map(Event::Prompt));
                None
            }
            KeyCommand::Tell => {
                let name = state.selected_player().ok_or(Refusal::NotAnotherPlayer)?.weenie.name.clone();
                self.events.push_back(Event::Prompt(Prompt::Tell(name)));
                None
            }
            KeyCommand::OpenCorpse(step) => state.next_selection(Interest::UnopenedCorpse, step).map(|corpse| {
                self.select(Some(corpse));
                Command::Use(corpse)
            }),
            KeyCommand::TakeAll => Some(Command::TakeAll),
            KeyCommand::CastFromWand => {
                state.caster().filter(|wand| wand.weenie.caster_spell().is_some()).map(|wand| state.cast_from(wand))
            }
            KeyCommand::Slot(slot) if self.intended_combat_mode() == CombatMode::Magic => self.cast_slot(slot as usize),
            KeyCommand::Slot(slot) | KeyCommand::Shortcut(slot) => options.shortcut(slot).map(Command::Activate),
            KeyCommand::SelectShortcut(slot) => options.shortcut(slot).map(|item| Command::Select(Some(item))),
            KeyCommand::MakeShortcut => selected.and_then(|item| state.new_shortcut(item)),
            KeyCommand::Combat(key) => self.press_combat_key(key),
            KeyCommand::ToggleOption(option) => Some(Command::SetOption(option, !options.has(option))),
            KeyCommand::Cancel if state.interactions.aiming.is_some() => Some(Command::Dismiss(InteractionKind::Aim)),
            KeyCommand::Cancel if state.is_attacking() => Some(Command::StopAttacking),
            KeyCommand::Cancel => Some(Command::Select(None)),
        };
        Ok(command.map_or(Step::Done, Step::Instead))
    }

    fn give_command(&self) -> Result<Command, Refusal> {
        let state = self.state();
        let (last, before) =
            state.interactions.selected.zip(state.interactions.selected_before).ok_or(Refusal::NoGift)?;
        let (item, taker) = if state.owns(last) { (last, before) } else { (before, last) };
        let is_gift = state.owns(item) && state.object(taker).is_some_and(|taker| state.is_person(taker));
        if is_gift { Ok(Command::put(item, Destination::Onto(taker))) } else { Err(Refusal::NoGift) }
    }
}
