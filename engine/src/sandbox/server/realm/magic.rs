//! Spells that cost nothing and never fizzle.

use super::{Realm, Slip};
use crate::dat::records::{Attribute, MotionCommand};
use crate::net::messages::*;
use crate::sandbox::content::{LIFESTONE_RECALL, SPELLS, STRENGTH_SELF, STRENGTHENED};
use crate::space::Guid;

const RANGE: f32 = 8.0;

impl Realm {
    pub(super) fn cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>) {
        let failure_type = self.try_cast(player, spell, target).err().unwrap_or(WeenieError::None);
        self.tell_event(player, GameEvent::UseDone { failure_type });
    }

    fn try_cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>) -> Result<(), WeenieError> {
        let has_wand = self.actors.get(&player).and_then(|it| it.wielded()?.kind.slot()) == Some(EquipSlots::HELD);
        if !has_wand || self.presences.get(&player).is_none_or(|it| it.combat_mode != CombatMode::Magic) {
            self.slips.note(Slip::WrongCombatMode);
            return Err(WeenieError::ActionCancelled);
        }
        match (spell, target) {
            _ if !SPELLS.contains(&spell) => return Err(WeenieError::UnknownSpell),
            (LIFESTONE_RECALL, _) => self.teleport(player, self.start),
            (_, None) => return Err(WeenieError::TargetNotAcquired),
            (_, Some(target)) if (spell == STRENGTH_SELF) != (target == player) => {
                return Err(WeenieError::WrongKindOfTarget);
            }
            (_, Some(target)) if !self.is_near(player, target, RANGE) => return Err(WeenieError::OutOfRange),
            (_, Some(target)) => self.strengthen(player, spell, target),
        }
        Ok(())
    }

    pub(super) fn strengthen(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        self.gesture(caster, MotionCommand::MagicBlast);
        self.broadcast(target, &ServerMessage::PlayEffect { object_id: target, script_type: STRENGTHENED, speed: 1.0 });
        self.tell_event(target, GameEvent::MagicUpdateEnchantment(strength(spell, caster)));
    }
}

fn strength(id: SpellId, caster_id: Guid) -> Enchantment {
    let r#type = ModifierFlags::ATTRIBUTE | ModifierFlags::SINGLE_STAT | ModifierFlags::ADDITIVE;
    Enchantment {
        id: LayeredSpell { id, layer: 1 },
        spell_category: 1,
        power_level: 1,
        duration: 1800.0,
        caster_id,
        stat_mod: StatModifier { r#type, key: Attribute::Strength.into(), value: 10.0 },
        ..Enchantment::default()
    }
}
