//! What the server keeps for a character's interface: options, shortcuts and spell bars. It confirms no change.

use super::Game;
use crate::net::messages::{CharacterOption, GameAction, Shortcut, SpellId};
use crate::space::Guid;

pub const SHORTCUTS: u32 = 18;
pub const SPELL_BARS: u32 = 8;

impl Game {
    pub(super) fn set_option(&mut self, option: CharacterOption, value: bool) {
        self.sheet.options.set(option, value);
        self.act(GameAction::SetSingleCharacterOption { option, value });
    }

    /// An item has one shortcut at most.
    pub(super) fn set_shortcut(&mut self, slot: u32, item: Option<Guid>) {
        let all = self.sheet.options.shortcuts.get_or_insert_default();
        let old: Vec<Shortcut> = all.extract_if(.., |it| it.index == slot || Some(it.object_id) == item).collect();
        let new = item.filter(|_| slot < SHORTCUTS).map(|object_id| Shortcut {
            index: slot,
            object_id,
            ..Shortcut::default()
        });
        all.extend(new);
        old.iter().for_each(|it| self.act(GameAction::RemoveShortCut { index: it.index }));
        new.into_iter().for_each(|it| self.act(GameAction::AddShortCut(it)));
    }

    pub(super) fn set_favourite(&mut self, spell_bar: u32, spell: SpellId, is_on: bool) {
        let (bars, spell_id) = (&mut self.sheet.options.spell_bars, spell.into());
        bars.resize(SPELL_BARS as usize, Vec::new());
        let Some(bar) = bars.get_mut(spell_bar as usize).filter(|bar| bar.contains(&spell_id) != is_on) else { return };
        bar.retain(|it| *it != spell_id);
        let index = bar.len() as u32;
        bar.extend(is_on.then_some(spell_id));
        self.act(match is_on {
            true => GameAction::AddSpellFavorite { spell_id, index, spell_bar },
            false => GameAction::RemoveSpellFavorite { spell_id, spell_bar },
        });
    }
}
