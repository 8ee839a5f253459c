//! Spells that burn no components and never fizzle.

use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, PropertyAttribute};
use crate::net::messages::*;
use crate::sandbox::content::{FLAME_BOLT, HEAL_SELF, LIFESTONE_RECALL, SPELL_MANA, STRENGTH_SELF, STRENGTHENED};
use crate::sandbox::server::actor::Role;
use crate::sandbox::server::character::{HEALTH, MANA};
use crate::sandbox::server::item::ItemKind;
use crate::space::Guid;

const RANGE: f32 = 8.0;
const BOLT_RANGE: f32 = 30.0;
const BOLT_DAMAGE: u32 = 12;
const HEAL_SELF_HEALS: i32 = 20;

impl ServerWorld {
    pub(super) fn cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>) {
        let failure_type = self.try_cast(player, spell, target).err().unwrap_or(WeenieError::None);
        self.send_event(player, GameEvent::UseDone { failure_type });
    }

    fn try_cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>) -> Result<(), WeenieError> {
        let has_wand = self.actors.get(&player).and_then(|actor| actor.wielded()?.kind.slot()) == Some(EquipMask::HELD);
        if !has_wand || self.sessions.get(&player).is_none_or(|session| session.combat_mode != CombatMode::Magic) {
            self.violations.note(ProtocolViolation::WrongCombatMode);
            return Err(WeenieError::ActionCancelled);
        }
        let character = &self.characters[&player];
        if !character.spells.contains(&spell) {
            return Err(WeenieError::YouDontKnowThatSpell);
        }
        if self.carried(player, ItemKind::Scarab).is_none() || self.carried(player, ItemKind::Taper).is_none() {
            return Err(WeenieError::YouDontHaveAllTheComponents);
        }
        if character.vitals[MANA].current < SPELL_MANA {
            return Err(WeenieError::YouDontHaveEnoughManaToCast);
        }
        let range = if spell == FLAME_BOLT { BOLT_RANGE } else { RANGE };
        match (spell, target) {
            (LIFESTONE_RECALL, _) => self.recall(player),
            (_, None) => return Err(WeenieError::TargetNotAcquired),
            (_, Some(target)) if matches!(spell, STRENGTH_SELF | HEAL_SELF) != (target == player) => {
                return Err(WeenieError::IncorrectTargetType);
            }
            (_, Some(target)) if !self.is_near(player, target, range) => {
                return Err(WeenieError::MissileOutOfRange);
            }
            // ACE calls this done, and objects only in words.
            (FLAME_BOLT, Some(target)) if !matches!(self.actors[&target].role, Role::Monster { .. }) => {
                let message = format!("That cannot be cast on {}.", self.actors[&target].name());
                self.send_event(player, GameEvent::CommunicationTransientString { message });
            }
            (FLAME_BOLT, Some(target)) => {
                self.animate_cast(player, target);
                self.wound(player, target, DamageType::FIRE, BOLT_DAMAGE);
            }
            (HEAL_SELF, _) => {
                self.animate_cast(player, player);
                self.change_vital(player, HEALTH, HEAL_SELF_HEALS);
            }
            (_, Some(target)) => self.strengthen(player, spell, target),
        }
        self.change_vital(player, MANA, -SPELL_MANA.cast_signed());
        Ok(())
    }

    pub(super) fn forget_spell(&mut self, player: Guid, spell_id: LayeredSpell) {
        if self.characters.get_mut(&player).is_some_and(|character| character.spells.remove(&spell_id.id)) {
            self.send_event(player, GameEvent::MagicRemoveSpell { spell_id });
        }
    }

    fn animate_cast(&mut self, caster: Guid, target: Guid) {
        self.play_motion(caster, MotionCommand::MagicBlast);
        self.broadcast(target, &ServerMessage::PlayEffect { object_id: target, script_type: STRENGTHENED, speed: 1.0 });
    }

    pub(super) fn strengthen(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        self.animate_cast(caster, target);
        if let Some(character) = self.characters.get_mut(&target) {
            character.enchantments.retain(|(enchantment, _)| enchantment.id.id != spell);
            character.enchantments.push((strength(spell, caster), self.now.as_secs_f64()));
        }
        self.send_event(target, GameEvent::MagicUpdateEnchantment(strength(spell, caster)));
    }
}

fn strength(id: SpellId, caster_id: Guid) -> Enchantment {
    let r#type = EnchantmentTypeFlags::ATTRIBUTE | EnchantmentTypeFlags::SINGLE_STAT | EnchantmentTypeFlags::ADDITIVE;
    Enchantment {
        id: LayeredSpell { id, layer: 1 },
        spell_category: 1,
        power_level: 1,
        duration: 1800.0,
        caster_id,
        stat_mod: StatModifier { r#type, key: PropertyAttribute::Strength.into(), value: 10.0 },
        ..Enchantment::default()
    }
}
