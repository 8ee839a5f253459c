//! Spells, which never fizzle and are never resisted. Their order and their pace are ACE's.

use super::blows::Hit;
use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, PlayScript, SoundType, Spell, SpellFlags};
use crate::net::messages::*;
use crate::sandbox::content::{
    PRISMATIC_TAPER, SCARABS, STRENGTHENED, SpellDefinition, SpellEffect, component_classes,
};
use crate::sandbox::server::actor::Actor;
use crate::sandbox::server::character::{MANA, vital_index};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::Weenie;
use crate::space::{Frame, Guid, Position, heading_along};
use glam::Vec3;
use rand::RngExt;
use std::time::Duration;

/// ACE adds to a spell's range for the caster's skill.
const RANGE_FROM_SKILL: f32 = 5.0;
/// The prismatic tapers that a spell of each level takes.
const TAPERS: [usize; 8] = [1, 2, 3, 3, 4, 4, 4, 4];
/// A cooldown is sent as a spell whose id is the cooldown's with this bit.
const COOLDOWN_BIT: u32 = 0x8000;
const RING_REACH: f32 = 6.0;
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
    pub(super) fn cast(&mut self, player: Guid, spell: SpellId, target: Option<Guid>, wand: Option<Guid>) {
        let done = move |world: &mut Self, failure_type| world.send_event(player, GameEvent::UseDone { failure_type });
        let (target, mana) = match self.check_cast(player, spell, target, wand) {
            Ok(target_and_mana) => target_and_mana,
            Err(error) => return done(self, error),
        };
        if target != player && self.actors.contains_key(&target) {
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
            if wand.is_none() {
                world.burn_components(player, spell);
            }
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
        wand: Option<Guid>,
    ) -> Result<(Guid, u32), WeenieError> {
        let held = self.actors[&player].wielded().filter(|held| held.weenie.is(WeenieType::Caster));
        let is_ready = held.is_some_and(|held| wand.is_none_or(|wand| wand == held.guid));
        if !is_ready || self.sessions[&player].combat_mode != CombatMode::Magic {
            self.violations.note(ProtocolViolation::WrongCombatMode);
            return Err(WeenieError::ActionCancelled);
        }
        let tables = self.tables.clone();
        let character = &self.characters[&player];
        let spell = tables.spell(id).filter(|_| wand.is_some() || character.spells.contains(&id));
        let spell = spell.ok_or(WeenieError::YouDontKnowThatSpell)?;
        let mana = if wand.is_some() { 0 } else { spell.base_mana };
        let needed = components(id);
        let lacks = |(_, class): &(u32, &Weenie)| {
            let carried: usize = self.carried(player, class).map(|stack| usize::from(stack.count)).sum();
            carried < needed.iter().filter(|(_, other)| other == class).count()
        };
        if wand.is_none() && needed.iter().any(lacks) {
            return Err(WeenieError::YouDontHaveAllTheComponents);
        }
        if character.vitals[MANA].current < mana {
            return Err(WeenieError::YouDontHaveEnoughManaToCast);
        }
        if matches!(SpellDefinition::of(id).map(|spell| spell.effect), Some(SpellEffect::Ring(..))) {
            return if target.is_none() { Ok((player, mana)) } else { Err(WeenieError::IncorrectTargetType) };
        }
        let target = target.ok_or(WeenieError::TargetNotAcquired)?;
        let is_for_armor =
            matches!(SpellDefinition::of(id).map(|spell| spell.effect), Some(SpellEffect::ItemEnchantment(_)));
        if is_for_armor {
            let is_own = self.armor_meant(player, target).next().is_some();
            return if is_own { Ok((target, mana)) } else { Err(WeenieError::IncorrectTargetType) };
        }
        if spell.bitfield.contains(SpellFlags::SELF_TARGETED) != (target == player) {
            return Err(WeenieError::IncorrectTargetType);
        }
        if !self.is_near(player, target, spell.base_range_constant + RANGE_FROM_SKILL) {
            return Err(WeenieError::MissileOutOfRange);
        }
        if is_harmful(spell) && !self.is_living_monster(target) {
            // ACE calls this done, and objects only in words.
            self.send_transient(player, format!("That cannot be cast on {}.", self.actors[&target].name()));
            return Err(WeenieError::None);
        }
        Ok((target, mana))
    }

    /// The item that a spell for armour is cast on or, if it is cast on the caster, all the armour that that wears.
    fn armor_meant(&self, player: Guid, target: Guid) -> impl Iterator<Item = Guid> {
        let is_meant = move |item: &&Item| item.guid == target || target == player && item.is_wielded;
        let armor = self.actors[&player]
            .items
            .iter()
            .filter(|item| item.weenie.properties.int(PropertyInt::ArmorLevel).is_some());
        armor.filter(is_meant).map(|item| item.guid)
    }

    fn burn_components(&mut self, player: Guid, spell: SpellId) {
        let Some(loss) = SpellDefinition::of(spell).map(|spell| spell.record.component_loss) else { return };
        let mut burnt = Vec::new();
        for (key, class) in components(spell) {
            let chance = if key == PRISMATIC_TAPER { loss } else { loss / 2.0 };
            let stack = self.carried(player, class).next();
            if let Some(stack) = stack.filter(|_| self.random.random_bool(chance.into())) {
                self.set_count(player, player, stack.guid, stack.count - 1);
                burnt.push(class.name());
            }
        }
        if !burnt.is_empty() {
            self.send_coins_and_burden(player);
            let text = format!("The spell consumed the following components: {}", burnt.join(", "));
            self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Magic });
        }
    }

    fn dispel(&mut self, dispel: &Spell, target: Guid) {
        let Some(character) = self.characters.get_mut(&target) else { return };
        let is_removed = |(enchantment, _): &mut (Enchantment, f64)| {
            let spell = SpellDefinition::of(enchantment.id.id).map(|definition| &definition.record);
            enchantment.duration >= 0.0
                && spell.is_some_and(|spell| {
                    is_harmful(spell) && spell.school == dispel.school && spell.power <= dispel.power
                })
        };
        let spells: Vec<_> = character.enchantments.extract_if(.., is_removed).map(|(spell, _)| spell.id).collect();
        if !spells.is_empty() {
            self.send_event(target, GameEvent::MagicDispelMultipleEnchantments { spells });
        }
    }

    pub(super) fn take_effect(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        let Some(definition) = SpellDefinition::of(spell) else { return };
        match definition.effect {
            SpellEffect::Projectile(kind, damage) => {
                self.launch_bolt(caster, target, Hit::of_spell(spell, kind, damage))
            }
            SpellEffect::Ring(kind, damage) => {
                for monster in self.sessions.get(&caster).map(|session| session.known.clone()).unwrap_or_default() {
                    if self.is_living_monster(monster) && self.is_near(caster, monster, RING_REACH) {
                        self.wound(caster, monster, Hit::of_spell(spell, kind, damage));
                    }
                }
            }
            SpellEffect::Recall => self.teleport_by_spell(caster, self.sanctuary(caster)),
            SpellEffect::Boost(PropertyAttribute2nd::Health, amount) if amount < 0 => {
                self.wound(caster, target, Hit::of_spell(spell, DamageType::HEALTH, amount.unsigned_abs()))
            }
            SpellEffect::Boost(vital, amount) => {
                self.change_vital(target, vital_index(vital), amount);
                self.show_spell(caster, spell, target);
            }
            SpellEffect::Transfer { from, to, share, gain } => {
                let taken = self.characters[&caster].vitals[from as usize].current as f32 * share;
                self.change_vital(caster, from as usize, -(taken as i32));
                self.change_vital(target, to as usize, (taken * gain) as i32);
                self.show_spell(caster, spell, target);
            }
            SpellEffect::Dispel => {
                self.dispel(&definition.record, target);
                self.show_spell(caster, spell, target);
            }
            SpellEffect::Enchantment(_) => self.enchant(caster, spell, target),
            SpellEffect::ItemEnchantment(_) => {
                let until = self.now.as_secs_f64() + definition.record.duration.unwrap_or_default();
                for piece in self.armor_meant(caster, target).collect::<Vec<_>>() {
                    self.change_item(caster, piece, |mut piece| {
                        piece.enchantments.retain(|(earlier, _)| *earlier != spell);
                        piece.enchantments.push((spell, until));
                        piece
                    });
                    self.show_spell(caster, spell, piece);
                }
            }
        }
        if is_harmful(&definition.record) && self.is_living_monster(target) {
            self.wake(target, caster);
        }
    }

    fn show_spell(&mut self, caster: Guid, spell: SpellId, target: Guid) {
        let other = self.actors.get(&target).filter(|_| target != caster).map(Actor::name);
        let whom = other.or_else(|| Some(self.item(caster, target)?.full_name())).unwrap_or("yourself".into());
        let text = format!("You cast {} on {whom}", self.tables.spell_name(spell));
        self.send(caster, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Magic });
        self.play_effect(target, STRENGTHENED);
    }

    pub(super) fn play_effect(&mut self, object_id: Guid, script_type: PlayScript) {
        self.broadcast(object_id, &ServerMessage::PlayEffect { object_id, script_type, speed: 1.0 });
    }

    fn launch_bolt(&mut self, caster: Guid, target: Guid, hit: Hit) {
        let Some(there) = self.actors.get(&target).map(|target| target.position) else { return };
        let here = self.actors[&caster].position;
        let way = here.offset_to(&there);
        let frame = Frame::facing(here.frame.origin + Vec3::Z * BOLT_HEIGHT, heading_along(way));
        let guid = self.fresh_guid();
        let mut bolt = Actor::spawn(guid, Weenie::known("flamebolt"), Position { frame, ..here });
        bolt.description.physics_description.velocity = Some(way.normalize_or_zero() * BOLT_SPEED);
        bolt.description.physics_description.omega = Some(Vec3::Y * BOLT_SPIN);
        self.add(bolt);
        self.play_effect(guid, PlayScript::Launch);
        self.after(Duration::from_secs_f32(way.length() / BOLT_SPEED), guid, move |world| {
            if world.sessions.contains_key(&caster) {
                world.wound(caster, target, hit);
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
        let now = self.now.as_secs_f64();
        let bearer = self.characters.get_mut(&target).zip(SpellDefinition::of(spell));
        let enchantment = bearer.and_then(|(character, spell)| character.enchant(spell, caster, now));
        self.show_spell(caster, spell, target);
        if let Some(enchantment) = enchantment {
            self.send_event(target, GameEvent::MagicUpdateEnchantment(enchantment));
        }
    }

    /// For an item that has just been put on.
    pub(super) fn cast_spells_of(&mut self, player: Guid, item: &Item) {
        let cast = self.characters.get_mut(&player).map(|character| character.take_on_spells_of(item));
        for enchantment in cast.into_iter().flatten() {
            self.send_event(player, GameEvent::MagicUpdateEnchantment(enchantment));
        }
    }

    pub(super) fn remove_spells_of(&mut self, player: Guid, item: Guid) {
        let shed = self.characters.get_mut(&player).map(|character| character.shed_spells_of(item));
        for spell_id in shed.into_iter().flatten() {
            self.send_event(player, GameEvent::MagicRemoveEnchantment { spell_id });
        }
    }

    /// Says whether the item may be used now, and tells the player if not.
    pub(super) fn start_cooldown(&mut self, player: Guid, item: &Item) -> bool {
        let duration = item.weenie.properties.float(PropertyFloat::CooldownDuration);
        let Some((duration, character)) = duration.zip(self.characters.get_mut(&player)) else { return true };
        let id = LayeredSpell { id: SpellId(COOLDOWN_BIT | item.weenie.number(PropertyInt::SharedCooldown)), layer: 1 };
        if character.enchantments.iter().any(|(spell, _)| spell.id == id) {
            self.send_transient(player, "You have used this item too recently".into());
            return false;
        }
        let stat_mod = StatModifier { r#type: EnchantmentTypeFlags::COOLDOWN, ..StatModifier::default() };
        let cooldown = Enchantment {
            id,
            spell_category: COOLDOWN_BIT as u16,
            duration,
            caster_id: player,
            stat_mod,
            ..Enchantment::default()
        };
        character.enchantments.push((cooldown, self.now.as_secs_f64()));
        self.send_event(player, GameEvent::MagicUpdateEnchantment(cooldown));
        true
    }

    /// ACE says nothing in words of a spell that has run out.
    pub(super) fn expire_enchantments(&mut self) {
        let now = self.now.as_secs_f64();
        let mut expired = Vec::new();
        for player in self.sessions.keys() {
            let Some(character) = self.characters.get_mut(player) else { continue };
            let over = character
                .enchantments
                .extract_if(.., |(spell, cast)| spell.duration >= 0.0 && now >= *cast + spell.duration);
            expired.extend(over.map(|(enchantment, _)| (*player, enchantment.id)));
        }
        for (player, spell_id) in expired {
            self.send_event(player, GameEvent::MagicRemoveEnchantment { spell_id });
            self.play_sound(player, SoundType::SpellExpire);
        }
    }
}

fn is_harmful(spell: &Spell) -> bool {
    !spell.bitfield.contains(SpellFlags::BENEFICIAL)
}

/// The key and the class of each component that a spell takes. Every character here has the infusions.
fn components(spell: SpellId) -> Vec<(u32, &'static Weenie)> {
    let index = SpellDefinition::of(spell).map_or(0, |spell| spell.level - 1);
    let keys = [SCARABS[index].0].into_iter().chain(std::iter::repeat_n(PRISMATIC_TAPER, TAPERS[index]));
    let class_of =
        |key| component_classes().find(|(own, _)| *own == key).and_then(|(_, class)| Weenie::of_class(class.into()));
    keys.filter_map(|key| Some((key, class_of(key)?))).collect()
}
