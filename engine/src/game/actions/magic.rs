//! Casting and forgetting spells.

use super::moves::Portion;
use super::use_done::until_use_done;
use super::{FreePlaces, combat, equipment};
use crate::dat::records::SpellFlags;
use crate::game::request::{Lane, Plan, Request};
use crate::game::{Examination, Fact, FactTopic, GameState, Mark, Refusal, SHORTCUTS, SpellTarget};
use crate::net::messages::{CombatMode, EquipMask, GameAction, SpellId};
use crate::space::Guid;
use crate::world::WorldObject;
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
    let caster = state.caster().or_else(|| best_carried_caster(state)).ok_or(Refusal::NoCaster)?;
    if let Some(preparation) = prepare(state, places, caster)? {
        return preparation.send_first(Lane::Hands);
    }
    let action = match target {
        Some(object_id) => GameAction::CastTargetedSpell { object_id, spell_id: spell.into() },
        None => GameAction::CastUntargetedSpell { spell_id: spell.into() },
    };
    until_use_done(action).within(CAST_TIMEOUT).send()
}

/// The wand to take up. One with a shortcut is the player's own choice. Most others are loot, which may ask for more
/// than the player has, and only an appraisal tells.
fn best_carried_caster(state: GameState<'_>) -> Option<&WorldObject> {
    let is_unmet = |fact: &Fact| fact.topic == FactTopic::Wielding && fact.mark == Some(Mark::Unmet);
    state.carried().filter(|item| item.weenie.is_caster()).min_by_key(|wand| {
        let examination = wand.appraisal().map(|appraisal| Examination::of(appraisal, state));
        let is_unknown_loot = examination.is_none() && wand.workmanship().is_some();
        let asks_too_much = examination.is_some_and(|examination| examination.facts.iter().any(is_unmet));
        let has_shortcut = (0..SHORTCUTS).any(|slot| state.sheet.options().shortcut(slot) == Some(wand.guid));
        (!has_shortcut, asks_too_much, is_unknown_loot)
    })
}

/// Casts a wand's own spell, which ACE does when the wand is wielded and used on a target.
pub(super) fn cast_from(
    state: GameState<'_>,
    places: &mut FreePlaces,
    wand: &WorldObject,
    spell: SpellId,
    target: Guid,
) -> Plan {
    state.aim(spell, Some(target))?;
    match prepare(state, places, wand)? {
        Some(preparation) => preparation.send_first(Lane::Hands),
        None => {
            let action = GameAction::UseWithTarget { object_id: wand.guid, target_id: target };
            until_use_done(action).within(CAST_TIMEOUT).send()
        }
    }
}

/// The next request towards standing in magic mode with this caster in hand. `None` if that is so already.
fn prepare(state: GameState<'_>, places: &mut FreePlaces, caster: &WorldObject) -> Result<Option<Request>, Refusal> {
    if !state.is_worn(caster.guid) {
        return equipment::wield(state, places, Portion::whole(caster), EquipMask::empty()).map(Some);
    }
    Ok((state.combat_mode() != CombatMode::Magic).then(|| combat::change_mode(CombatMode::Magic)))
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
        self.aim(spell, asked)
    }

    fn aim(self, spell: SpellId, asked: Option<Guid>) -> Result<Option<Guid>, Refusal> {
        if asked.is_some_and(|target| self.object(target).is_none()) {
            return Err(Refusal::Gone);
        }
        let Some(spell) = self.tables.spell(spell) else { return Ok(asked) };
        let target = asked.unwrap_or(self.player);
        match SpellTarget::of(spell) {
            SpellTarget::Nothing => Ok(None),
            SpellTarget::Caster if target != self.player => Err(Refusal::OnlyOnCaster),
            // ACE lets a player cast Harm Other on itself.
            SpellTarget::Chosen if target == self.player && !spell.bitfield.contains(SpellFlags::BENEFICIAL) => {
                Err(Refusal::NoTarget)
            }
            SpellTarget::Caster | SpellTarget::Chosen => Ok(Some(target)),
        }
    }
}
