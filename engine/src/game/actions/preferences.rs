//! What the server keeps for a character's interface: options, shortcuts and spell bars. It confirms no change.

use crate::game::request::{Plan, Step};
use crate::game::{Game, HIGHEST_COMPONENT_LEVEL, Refusal, SHORTCUTS, SPELL_BARS};
use crate::net::messages::{
    CharacterOption, CharacterOptionDataFlag, GameAction, SavedOptions, Shortcut, SpellBookFilterOptions, SpellId,
    WeenieClassId,
};
use crate::space::Guid;

impl Game {
    pub(in crate::game) fn set_option(&mut self, option: CharacterOption, value: bool) -> Plan {
        self.sheet.options.set(option, value);
        self.send_only(GameAction::SetSingleCharacterOption { option, value })
    }

    pub(in crate::game) fn save_options(&mut self) -> Plan {
        use CharacterOptionDataFlag as Flag;
        let window_layout = self.interactions.window_layout.as_deref().cloned();
        let mut options = self.sheet.options.clone();
        options.spell_bars.resize(SPELL_BARS as usize, Vec::new());
        options.flags.remove(Flag::MULTI_SPELL_LIST | Flag::EXTENDED_MULTI_SPELL_LISTS);
        options.flags.insert(Flag::SPELL_LISTS8);
        options.flags.set(Flag::GAMEPLAY_OPTIONS, window_layout.is_some());
        self.send_only(GameAction::SetCharacterOptions(Box::new(SavedOptions { options, window_layout })))
    }

    pub(in crate::game) fn set_spell_book_filter(&mut self, filters: SpellBookFilterOptions) -> Plan {
        self.sheet.options.spell_book_filters = Some(filters);
        self.send_only(GameAction::SpellbookFilter { filters })
    }

    pub(in crate::game) fn set_component_level(&mut self, component: WeenieClassId, amount: u32) -> Plan {
        if amount > HIGHEST_COMPONENT_LEVEL {
            return Err(Refusal::ComponentLevelTooHigh);
        }
        self.sheet.options.set_component_level(component, amount);
        self.send_only(GameAction::SetDesiredComponentLevel { weenie_class_id: component, amount })
    }

    /// An item has one shortcut at most.
    pub(in crate::game) fn set_shortcut(&mut self, slot: u32, item: Option<Guid>) -> Plan {
        if slot >= SHORTCUTS {
            return Err(Refusal::NoSuchShortcut);
        }
        let shortcuts = self.sheet.options.shortcuts.get_or_insert_default();
        let is_replaced = |shortcut: &mut Shortcut| shortcut.index == slot || Some(shortcut.object_id) == item;
        let replaced: Vec<Shortcut> = shortcuts.extract_if(.., is_replaced).collect();
        let new = item.map(|object_id| Shortcut { index: slot, object_id, ..Shortcut::default() });
        shortcuts.extend(new);
        for shortcut in replaced {
            self.act(GameAction::RemoveShortCut { index: shortcut.index });
        }
        if let Some(shortcut) = new {
            self.act(GameAction::AddShortCut(shortcut));
        }
        Ok(Step::Done)
    }

    /// ACE leaves a forgotten spell in the bars.
    pub(in crate::game) fn take_off_every_bar(&mut self, spell: SpellId) {
        for spell_bar in 0..SPELL_BARS {
            if self.sheet.options.spell_bar(spell_bar).any(|favourite| favourite == spell) {
                self.sheet.options.spell_bars[spell_bar as usize].retain(|favourite| favourite.id != spell);
                self.act(GameAction::RemoveSpellFavorite { spell_id: spell.into(), spell_bar });
            }
        }
    }

    /// ACE moves no spell that is in the bar already, so it is taken off first.
    pub(in crate::game) fn place_favourite(&mut self, spell_bar: u32, spell: SpellId, slot: usize) -> Plan {
        if !self.sheet.spells().contains(&spell) {
            return Err(Refusal::UnknownSpell);
        }
        self.set_favourite(spell_bar, spell, false)?;
        let spell_id = spell.into();
        let bar = &mut self.sheet.options.spell_bars[spell_bar as usize];
        let index = slot.min(bar.len());
        bar.insert(index, spell_id);
        self.send_only(GameAction::AddSpellFavorite { spell_id, index: index as u32, spell_bar })
    }

    pub(in crate::game) fn set_favourite(&mut self, spell_bar: u32, spell: SpellId, is_on: bool) -> Plan {
        if is_on && !self.sheet.spells().contains(&spell) {
            return Err(Refusal::UnknownSpell);
        }
        let spell_id = spell.into();
        let bars = &mut self.sheet.options.spell_bars;
        bars.resize(SPELL_BARS as usize, Vec::new());
        let bar = bars.get_mut(spell_bar as usize).ok_or(Refusal::NoSuchSpellBar)?;
        if bar.contains(&spell_id) == is_on {
            return Ok(Step::Done);
        }
        if is_on {
            let index = bar.len() as u32;
            bar.push(spell_id);
            self.send_only(GameAction::AddSpellFavorite { spell_id, index, spell_bar })
        } else {
            bar.retain(|favourite| *favourite != spell_id);
            self.send_only(GameAction::RemoveSpellFavorite { spell_id, spell_bar })
        }
    }
}
