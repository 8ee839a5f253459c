//! Attacks and spells.

use super::dispatch::Condition;
use super::{Blow, Command, Game};
use crate::dat::records::ItemType;
use crate::net::messages::{CombatMode, EquipMask, GameAction, PropertyInt, SpellId};
use crate::space::Guid;

impl Game {
    /// As the server last said.
    pub fn combat_mode(&self) -> CombatMode {
        let number = self.sheet.properties().int(PropertyInt::CombatMode);
        number.map_or(CombatMode::NonCombat, |number| number.cast_unsigned().into())
    }

    /// The mode that suits what the player wields.
    pub(crate) fn fighting_mode(&self) -> CombatMode {
        match self.worn().map(|(_, slots)| slots).collect::<EquipMask>() {
            slots if slots.contains(EquipMask::HELD) => CombatMode::Magic,
            slots if slots.contains(EquipMask::MISSILE_WEAPON) => CombatMode::Missile,
            _ => CombatMode::Melee,
        }
    }

    fn enter_mode_for(&mut self, mode: CombatMode, command: Command) {
        self.act(GameAction::ChangeCombatMode { mode });
        self.defer(Condition::InMode(mode), command);
    }

    pub(super) fn attack(&mut self, object_id: Guid, blow: Blow) {
        let (height, power) = (blow.height, if blow.power.is_nan() { 0.0 } else { blow.power.clamp(0.0, 1.0) });
        self.interactions.aiming = None;
        self.select(Some(object_id));
        let action = match self.fighting_mode() {
            CombatMode::Magic => {
                return self.notify("You cannot strike with that. Wield a weapon, or cast a spell.".into());
            }
            mode if mode != self.combat_mode() => return self.enter_mode_for(mode, Command::Attack(object_id, blow)),
            CombatMode::Missile => GameAction::TargetedMissileAttack { object_id, height, accuracy: power },
            _ => GameAction::TargetedMeleeAttack { object_id, height, power },
        };
        self.interactions.is_attacking = true;
        self.act(action);
    }

    pub(super) fn stop_attacking(&mut self) {
        self.cancel_deferred(|it| matches!(it, Command::Attack(..)));
        self.interactions.is_attacking = false;
        self.act(GameAction::CancelAttack);
    }

    pub(super) fn cast(&mut self, spell: SpellId, target: Option<Guid>) {
        let again = Command::Cast { spell, target };
        if self.fighting_mode() != CombatMode::Magic {
            let Some(wand) = self.find_carried(|it| it.r#type.contains(ItemType::CASTER)) else {
                return self.notify("You need a wand, a staff or an orb to cast with.".into());
            };
            self.carry_out(Command::wield(wand));
            return self.defer(Condition::Worn(wand), again);
        }
        if self.combat_mode() != CombatMode::Magic {
            return self.enter_mode_for(CombatMode::Magic, again);
        }
        let needs_target = self.tables.spell(spell).is_some_and(|spell| !spell.non_component_target_type.is_empty());
        self.act(match target.or(needs_target.then(|| self.player_id())) {
            Some(object_id) => GameAction::CastTargetedSpell { object_id, spell_id: spell.into() },
            None => GameAction::CastUntargetedSpell { spell_id: spell.into() },
        });
    }
}
