//! A character's options, shortcuts and spell bars.

use super::ServerWorld;
use crate::game::SHORTCUTS;
use crate::net::messages::{CharacterOption, GameAction};
use crate::space::Guid;

impl ServerWorld {
    pub(super) fn has_option(&self, player: Guid, option: CharacterOption) -> bool {
        self.characters.get(&player).is_some_and(|character| character.options.has(option))
    }

    /// Gives back an action that does not set a preference.
    pub(super) fn handle_preference_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        let options = &mut self.characters.get_mut(&player)?.options;
        match action {
            GameAction::SetSingleCharacterOption { option, value } => options.set(option, value),
            GameAction::SetDesiredComponentLevel { weenie_class_id, amount } => {
                options.set_component_level(weenie_class_id, amount)
            }
            GameAction::SpellbookFilter { filters } => options.spell_book_filters = Some(filters),
            GameAction::AddShortCut(new) if new.index < SHORTCUTS => {
                options.shortcuts.as_mut()?.retain(|shortcut| shortcut.index != new.index);
                options.shortcuts.as_mut()?.push(new);
            }
            GameAction::RemoveShortCut { index } => {
                options.shortcuts.as_mut()?.retain(|shortcut| shortcut.index != index)
            }
            GameAction::AddSpellFavorite { spell_id, index, spell_bar } if self.tables.spell(spell_id.id).is_some() => {
                let bar = options.spell_bars.get_mut(spell_bar as usize).filter(|bar| !bar.contains(&spell_id))?;
                bar.insert(bar.len().min(index as usize), spell_id);
            }
            GameAction::RemoveSpellFavorite { spell_id, spell_bar } => {
                options.spell_bars.get_mut(spell_bar as usize)?.retain(|favorite| *favorite != spell_id)
            }
            other => return Some(other),
        }
        None
    }
}
