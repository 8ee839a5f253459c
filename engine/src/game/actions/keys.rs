//! Finds the command that a key stands for.

use crate::game::request::{Plan, Step};
use crate::game::{Command, Destination, Event, Game, InteractionKind, Interest, KeyCommand, Prompt, Refusal};
use crate::net::messages::CombatMode;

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
