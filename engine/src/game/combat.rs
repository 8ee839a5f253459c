//! Attacks and spells.

use super::Game;
use crate::dat::records::{AttackHeight, SpellTable};
use crate::net::messages::{CombatMode, EquipSlots, GameAction, IntProperty, LayeredSpell, SpellId};
use crate::space::Guid;

/// Half way between the quickest blow and the strongest.
const POWER: f32 = 0.5;

impl Game {
    /// As the server last said.
    pub fn combat_mode(&self) -> CombatMode {
        let number = self.sheet.properties().int(IntProperty::CombatMode);
        number.map_or(CombatMode::Peace, |number| number.cast_unsigned().into())
    }

    /// The mode that suits what the player wields.
    pub fn fighting_mode(&self) -> CombatMode {
        let wielded = self.world.player().into_iter().flat_map(|player| self.world.belongings().wielded(player.guid));
        match wielded.map(|(_, slots)| slots).collect::<EquipSlots>() {
            slots if slots.contains(EquipSlots::HELD) => CombatMode::Magic,
            slots if slots.contains(EquipSlots::MISSILE_WEAPON) => CombatMode::Missile,
            _ => CombatMode::Melee,
        }
    }

    /// ACE reports the health of whatever was last asked about.
    pub(super) fn attack(&mut self, object_id: Guid) {
        let height = AttackHeight::Medium;
        self.act(GameAction::QueryHealth { object_id });
        self.act(match self.fighting_mode() {
            CombatMode::Missile => GameAction::TargetedMissileAttack { object_id, height, accuracy: POWER },
            _ => GameAction::TargetedMeleeAttack { object_id, height, power: POWER },
        });
    }

    pub(super) fn cast(&mut self, id: SpellId, target: Option<Guid>) {
        let table = self.world.assets().record(SpellTable::ID);
        let spell = table.as_ref().and_then(|table| table.spells.get(id.0));
        let needs_target = spell.is_some_and(|spell| !spell.non_component_target_type.is_empty());
        let own = self.world.player().map(|player| player.guid).filter(|_| needs_target);
        let spell_id = LayeredSpell { id, layer: 0 };
        self.act(match target.or(own) {
            Some(object_id) => GameAction::CastTargetedSpell { object_id, spell_id },
            None => GameAction::CastUntargetedSpell { spell_id },
        });
    }
}
