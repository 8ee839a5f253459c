//! Casting and forgetting spells.

use super::inventory::Portion;
use super::using::until_use_done;
use super::{FreePlaces, combat, equipment};
use crate::dat::records::{ItemType, SpellFlags};
use crate::game::request::{Lane, Plan, Request};
use crate::game::{GameState, Refusal};
use crate::net::messages::{CombatMode, EquipMask, GameAction, SpellId};
use crate::space::Guid;
use std::time::Duration;

/// The longest spells take several seconds to wind up, and the caster turns first.
const CAST_TIMEOUT: Duration = Duration::from_secs(20);

pub(in crate::game) fn cast(
    state: GameState<'_>,
    places: &mut FreePlaces,
    spell: SpellId,
    target: Option<Guid>,
) -> Plan {
    let target = state.spell_target(spell, target)?;
    if state.fighting_mode() != CombatMode::Magic {
        let caster = state.carried().find(|item| item.weenie.r#type.contains(ItemType::CASTER));
        let caster = Portion::whole(caster.ok_or(Refusal::NoCaster)?);
        return equipment::wield(state, places, caster, EquipMask::empty())?.send_first(Lane::Hands);
    }
    if state.combat_mode() != CombatMode::Magic {
        return combat::change_mode(CombatMode::Magic).send_first(Lane::Hands);
    }
    let action = match target {
        Some(object_id) => GameAction::CastTargetedSpell { object_id, spell_id: spell.into() },
        None => GameAction::CastUntargetedSpell { spell_id: spell.into() },
    };
    until_use_done(action).within(CAST_TIMEOUT).send()
}

pub(in crate::game) fn forget(state: GameState<'_>, spell: SpellId) -> Plan {
    if !state.sheet.spells().contains(&spell) {
        return Err(Refusal::UnknownSpell);
    }
    let action = GameAction::RemoveSpell { spell_id: spell.into() };
    Request::until(action, Lane::Parallel, move |state| !state.sheet.spells().contains(&spell)).send()
}

impl GameState<'_> {
    /// What a spell would be cast on, given the target that was asked for. `None` for a spell that takes no target.
    pub fn spell_target(self, spell: SpellId, asked: Option<Guid>) -> Result<Option<Guid>, Refusal> {
        if !self.sheet.spells().contains(&spell) {
            return Err(Refusal::UnknownSpell);
        }
        if asked.is_some_and(|target| self.object(target).is_none()) {
            return Err(Refusal::Gone);
        }
        let Some(spell) = self.tables.spell(spell).filter(|spell| !spell.non_component_target_type.is_empty()) else {
            return Ok(asked);
        };
        let target = asked.unwrap_or(self.player);
        // ACE lets a player cast Harm Other on itself.
        let suits_caster = spell.bitfield.intersects(SpellFlags::BENEFICIAL | SpellFlags::SELF_TARGETED);
        if target == self.player && !suits_caster { Err(Refusal::NoTarget) } else { Ok(Some(target)) }
    }
}
