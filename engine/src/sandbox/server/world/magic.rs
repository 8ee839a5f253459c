//! Spells that burn no components and never fizzle. Their order and their pace are ACE's.

use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, PlayScript, PropertyAttribute, SoundType, SpellFlags, SpellType};
use crate::net::messages::*;
use crate::sandbox::content::STRENGTHENED;
use crate::sandbox::server::actor::Actor;
use crate::sandbox::server::character::{HEALTH, MANA};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::Weenie;
use crate::space::{Frame, Guid, Position};
use glam::Vec3;
use std::time::Duration;

/// ACE adds to a spell's range for the caster's skill.
const RANGE_FROM_SKILL: f32 = 5.0;
const HEALS: i32 = 20;
const CAST_SPEED: f32 = 2.0;
const GESTURE_TAKES: Duration = Duration::from_millis(300);
const RECOIL_TAKES: Duration = Duration::from_secs(1);
/// Metres a second, radians a second, and metres above the feet.
const BOLT_SPEED: f32 = 15.0;
const BOLT_SPIN: f32 = 12.0;
const BOLT_HEIGHT: f32 = 1.2;
/// ACE keeps a bolt that has burst, undrawn, so that its effects can end.
const BOLT_LINGERS: Duration = Duration::from_secs(5);

impl ServerWorld {
    /// Casts one of the player's own spells, or that of a wand in its hand, which takes no mana or components.
    pub(super) fn cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>, wand: Option<Item>) {
        let done = move |world: &mut Self, failure_type| world.send_event(player, GameEvent::UseDone { failure_type });
        let (target, mana) = match self.check_cast(player, spell, target, wand) {
            Ok(target_and_mana) => target_and_mana,
            Err(error) => return done(self, error),
        };
        if target != player {
            self.turn_to(player, target);
        }
        if wand.is_none() {
            self.send_in_earshot(player, |sender_name| ServerMessage::HearSpeech {
                message: "Ambra Solun".into(),
                sender_name,
                sender_id: player,
                r#type: ChatMessageType::Spellcasting,
            });
        }
        let gesture = if target == player { MotionCommand::MagicSelfHead } else { MotionCommand::MagicBlast };
        self.hold_motion(player, gesture, CAST_SPEED);
        self.after(GESTURE_TAKES, player, move |world| {
            world.change_vital(player, MANA, -mana.cast_signed());
            world.take_effect(player, spell, target);
            world.hold_motion(player, MotionCommand::Ready, 1.0);
            world.after(RECOIL_TAKES, player, move |world| done(world, WeenieError::None));
        });
    }

    /// Gives the target, and the mana that it costs.
    fn check_cast(
        &mut self,
        player: Guid,
        id: SpellId,
        target: Option<Guid>,
        wand: Option<Item>,
    ) -> Result<(Guid, u32), WeenieError> {
        let held = self.actors[&player].wielded().filter(|held| held.weenie.is(WeenieType::Caster));
        let is_ready = held.is_some_and(|held| wand.is_none_or(|wand| wand.guid == held.guid));
        if !is_ready || self.sessions[&player].combat_mode != CombatMode::Magic {
            self.violations.note(ProtocolViolation::WrongCombatMode);
            return Err(WeenieError::ActionCancelled);
        }
        let tables = self.tables.clone();
        let character = &self.characters[&player];
        let spell = tables.spell(id).filter(|_| wand.is_some() || character.spells.contains(&id));
        let spell = spell.ok_or(WeenieError::YouDontKnowThatSpell)?;
        let mana = if wand.is_some() { 0 } else { spell.base_mana };
        let lacks = |component| self.carried(player, Weenie::known(component)).next().is_none();
        if wand.is_none() && (lacks("scarab") || lacks("taper")) {
            return Err(WeenieError::YouDontHaveAllTheComponents);
        }
        if character.vitals[MANA].current < mana {
            return Err(WeenieError::YouDontHaveEnoughManaToCast);
        }
        let target = target.ok_or(WeenieError::TargetNotAcquired)?;
        if spell.bitfield.contains(SpellFlags::SELF_TARGETED) != (target == player) {
            return Err(WeenieError::IncorrectTargetType);
        }
        if !self.is_near(player, target, spell.base_range_constant + RANGE_FROM_SKILL) {
            return Err(WeenieError::MissileOutOfRange);
        }
        if spell.meta_spell_type == SpellType::Projectile && !self.is_living_monster(target) {
            // ACE calls this done, and objects only in words.
            self.send_transient(player, format!("That cannot be cast on {}.", self.actors[&target].name()));
            return Err(WeenieError::None);
        }
        Ok((target, mana))
    }

    fn take_effect(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        match self.tables.spell(spell).map(|spell| spell.meta_spell_type) {
            Some(SpellType::Projectile) => self.launch_bolt(caster, target),
            Some(SpellType::PortalRecall) => self.teleport_by_spell(caster, self.sanctuary(caster)),
            Some(SpellType::Boost) => {
                self.change_vital(target, HEALTH, HEALS);
                self.show_spell(caster, spell, target);
            }
            _ => self.enchant(caster, spell, target),
        }
    }

    fn show_spell(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        let whom = self.actors.get(&target).filter(|_| target != caster).map_or("yourself".into(), Actor::name);
        let text = format!("You cast {} on {whom}", self.tables.spell_name(spell));
        self.send(caster, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Magic });
        self.play_effect(target, STRENGTHENED);
    }

    pub(super) fn play_effect(&mut self, object_id: Guid, script_type: PlayScript) {
        self.broadcast(object_id, &ServerMessage::PlayEffect { object_id, script_type, speed: 1.0 });
    }

    fn launch_bolt(&mut self, caster: Guid, target: Guid) {
        let Some(there) = self.actors.get(&target).map(|target| target.position) else { return };
        let here = self.actors[&caster].position;
        let way = here.offset_to(&there);
        let frame = Frame::facing(here.frame.origin + Vec3::Z * BOLT_HEIGHT, way.x.atan2(way.y).to_degrees());
        let guid = self.fresh_guid();
        let mut bolt = Actor::spawn(guid, Weenie::known("flamebolt"), Position { frame, ..here });
        bolt.description.physics_description.velocity = Some(way.normalize_or_zero() * BOLT_SPEED);
        bolt.description.physics_description.omega = Some(Vec3::Y * BOLT_SPIN);
        let damage = bolt.weenie.number(PropertyInt::Damage);
        self.add(bolt);
        self.play_effect(guid, PlayScript::Launch);
        self.after(Duration::from_secs_f32(way.length() / BOLT_SPEED), guid, move |world| {
            if world.sessions.contains_key(&caster) {
                world.wound(caster, target, DamageType::FIRE, damage);
            }
            world.burst(guid);
        });
    }

    fn burst(&mut self, object_id: Guid) {
        let Some(bolt) = self.actors.get_mut(&object_id) else { return };
        let undrawn = bolt.set_state(PhysicsState::NO_DRAW | PhysicsState::ETHEREAL, true);
        let stamps = bolt.stamps();
        let instance = stamps.instance;
        let vector = stamps.vector.advance();
        self.broadcast(object_id, &undrawn);
        self.play_effect(object_id, PlayScript::Explode);
        let stop = ServerMessage::VectorUpdate { object_id, velocity: Vec3::ZERO, omega: Vec3::ZERO, instance, vector };
        self.broadcast(object_id, &stop);
        self.reset_after(BOLT_LINGERS, object_id, move |world| drop(world.remove(object_id)));
    }

    pub(super) fn forget_spell(&mut self, player: Guid, spell_id: LayeredSpell) {
        if self.characters.get_mut(&player).is_some_and(|character| character.spells.remove(&spell_id.id)) {
            self.send_event(player, GameEvent::MagicRemoveSpell { spell_id });
        }
    }

    pub(super) fn enchant(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        if let Some(character) = self.characters.get_mut(&target) {
            character.enchantments.retain(|(enchantment, _)| enchantment.id.id != spell);
            character.enchantments.push((strength(spell, caster), self.now.as_secs_f64()));
        }
        self.show_spell(caster, spell, target);
        self.send_event(target, GameEvent::MagicUpdateEnchantment(strength(spell, caster)));
    }

    /// ACE says nothing in words of a spell that has run out.
    pub(super) fn expire_enchantments(&mut self) {
        let now = self.now.as_secs_f64();
        let mut expired = Vec::new();
        for player in self.sessions.keys() {
            let Some(character) = self.characters.get_mut(player) else { continue };
            let over = character.enchantments.extract_if(.., |(enchantment, cast)| now >= *cast + enchantment.duration);
            expired.extend(over.map(|(enchantment, _)| (*player, enchantment.id)));
        }
        for (player, spell_id) in expired {
            self.send_event(player, GameEvent::MagicRemoveEnchantment { spell_id });
            self.play_sound(player, SoundType::SpellExpire);
        }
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
