//! Monsters, which give and take blows, fall, leave a corpse and come again.

use super::ServerWorld;
use super::blows::{HALF_A_SWING, Hit};
use super::move_to::REACH;
use crate::dat::records::{MotionCommand, PlayScript, Skill, SoundType};
use crate::game::skill_chance;
use crate::net::messages::*;
use crate::sandbox::server::actor::{Actor, Role};
use crate::sandbox::server::character::HEALTH;
use crate::sandbox::server::treasure::pick;
use crate::sandbox::server::weenie::{DestinationType, Weenie};
use crate::space::{Frame, Guid, heading_along};
use rand::RngExt;
use std::time::Duration;

/// However good a player's defence is here, so that a veteran too has to heal.
const LEAST_HIT_CHANCE: f64 = 0.6;
const DYING_TAKES: Duration = Duration::from_millis(1000);
const REVIVAL_TAKES: Duration = Duration::from_secs(45);
const CORPSE_LASTS: Duration = Duration::from_secs(40);
/// Loot takes time to judge.
const CORPSE_WITH_LOOT_LASTS: Duration = Duration::from_mins(5);

impl ServerWorld {
    pub(super) fn is_living_monster(&self, guid: Guid) -> bool {
        matches!(self.actors.get(&guid), Some(Actor { role: Role::Monster { health: 1.. }, .. }))
    }

    pub(super) fn send_health(&mut self, player: Guid, object_id: Guid) {
        let (health, most) = match (self.actors.get(&object_id), self.characters.get(&object_id)) {
            (Some(Actor { role: Role::Monster { health }, weenie, .. }), _) => (*health, weenie.max_health),
            (_, Some(character)) => (character.vitals[HEALTH].current, character.max_vital(HEALTH)),
            _ => return,
        };
        self.send_event(player, GameEvent::UpdateHealth { object_id, health: health as f32 / most as f32 });
    }

    /// ACE reports the last blow as a kill, and not as a blow.
    pub(super) fn wound(&mut self, player: Guid, target: Guid, hit: Hit) {
        let Some(Actor { role: Role::Monster { health: health @ 1.. }, weenie, .. }) = self.actors.get_mut(&target)
        else {
            return;
        };
        if weenie.has(PropertyBool::Invincible) {
            return;
        }
        *health = health.saturating_sub(hit.damage);
        let lives = *health > 0;
        let harm = hit.report(weenie.max_health);
        let defender_name: String = weenie.name().into();
        self.send_health(player, target);
        if !lives {
            return self.kill(player, target);
        }
        if let Some(spell) = hit.spell {
            // ACE tells of a spell's damage only in words.
            let name = self.tables.spell_name(spell);
            let points = hit.damage;
            let text = match hit.kind {
                DamageType::HEALTH => format!("With {name} you drain {points} points of health from {defender_name}."),
                _ => format!("You blast {defender_name} for {points} points with {name}."),
            };
            self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Magic });
        } else {
            let blow = AttackerNotification {
                defender_name,
                harm,
                critical: hit.is_critical,
                attack_conditions: hit.conditions,
            };
            self.send_event(player, GameEvent::AttackerNotification(blow));
        }
        self.show_wound(target);
        self.wake(target, player);
    }

    fn show_wound(&mut self, object_id: Guid) {
        self.play_sound(object_id, SoundType::HitFlesh1);
        let splatter =
            ServerMessage::PlayEffect { object_id, script_type: PlayScript::SplatterMidLeftFront, speed: 1.0 };
        self.broadcast(object_id, &splatter);
    }

    fn can_strike(&self, monster: Guid, player: Guid) -> bool {
        self.is_living_monster(monster) && self.is_near(player, monster, REACH)
    }

    pub(super) fn strike(&mut self, monster: Guid, player: Guid) {
        let way = self.actors[&monster].position.offset_to(&self.actors[&player].position);
        if self.is_behind(player, monster)
            && let Some(actor) = self.actors.get_mut(&monster)
        {
            actor.position.frame = Frame::facing(actor.position.frame.origin, heading_along(way));
        }
        self.swing_at(monster, player);
        self.after(HALF_A_SWING, monster, move |world| world.hit_player(monster, player));
    }

    /// `None` if the player evades it, which only a monster with a skill of attack allows.
    fn roll_monsters_hit(&mut self, monster: Guid, player: Guid) -> Option<Hit> {
        let weenie = self.actors[&monster].weenie;
        let character = &self.characters[&player];
        if let Some(attack) = weenie.properties.int(PropertyInt::AttackersSkillValue) {
            let chance = skill_chance(attack.cast_unsigned(), character.skill(Skill::MeleeDefense, &self.tables));
            self.random.random_bool(chance.max(LEAST_HIT_CHANCE)).then_some(())?;
        }
        let kind = weenie
            .properties
            .int(PropertyInt::DamageType)
            .map_or(DamageType::BLUDGEON, |kind| kind.cast_unsigned().into());
        let mut hit = Hit::plain(kind, 0);
        let sneak_rating =
            if self.is_behind(monster, player) { weenie.number(PropertyInt::SneakAttackRating) } else { 0 };
        hit.conditions.set(AttackConditions::SNEAK_ATTACK, sneak_rating > 0);
        hit.is_critical = self.random.random_range(0..100) < weenie.number(PropertyInt::CritRating);
        let variance = weenie.fraction(PropertyFloat::DamageVariance, 0.0) * self.random.random::<f64>();
        let share = if hit.is_critical { 2.0 } else { 1.0 - variance } * f64::from(100 + sneak_rating) / 100.0;
        let resistance = match kind {
            DamageType::SLASH => PropertyFloat::ResistSlash,
            DamageType::PIERCE => PropertyFloat::ResistPierce,
            DamageType::ACID => PropertyFloat::ResistAcid,
            _ => PropertyFloat::ResistBludgeon,
        };
        let damage =
            f64::from(weenie.number(PropertyInt::Damage)) * share * f64::from(character.multiplier(resistance));
        Some(Hit { damage: damage.ceil() as u32, ..hit })
    }

    fn hit_player(&mut self, monster: Guid, player: Guid) {
        if !self.can_strike(monster, player) {
            return;
        }
        let attacker_name = self.actors[&monster].name();
        let Some(hit) = self.roll_monsters_hit(monster, player) else {
            return self.send_event(player, GameEvent::EvasionDefenderNotification { attacker_name });
        };
        let key = PropertyInstanceId::CurrentAttacker;
        self.send(player, &ServerMessage::PrivateUpdatePropertyInstanceId { sequence: 0, key, value: monster });
        if self.characters[&player].vitals[HEALTH].current <= hit.damage {
            let message = format!("{attacker_name} has killed you!");
            return self.die(player, GameEvent::VictimNotification { message });
        }
        self.change_vital(player, HEALTH, -hit.damage.cast_signed());
        let blow = DefenderNotification {
            attacker_name,
            harm: hit.report(self.characters[&player].max_vital(HEALTH)),
            location: pick(&mut self.random, DamageLocation::NAMED),
            critical: hit.is_critical,
            attack_conditions: hit.conditions,
        };
        self.send_event(player, GameEvent::DefenderNotification(blow));
        self.show_wound(player);
    }

    fn kill(&mut self, player: Guid, target: Guid) {
        let weenie = self.actors[&target].weenie;
        self.send_event(player, GameEvent::KillerNotification { message: format!("You killed {}!", weenie.name()) });
        let sharers = self.sharers(player);
        for sharer in &sharers {
            self.earn(*sharer, u64::from(weenie.number(PropertyInt::XpOverride)) / sharers.len() as u64);
            self.earn_luminance(*sharer, weenie.number(PropertyInt::LuminanceAward) / sharers.len() as u32);
        }
        if let Some(monster) = self.actors.get_mut(&target) {
            monster.motion.current_style = Some(MotionCommand::NonCombat.index());
        }
        self.hold_motion(target, MotionCommand::Dead, 1.0);
        let killer = self.actors[&player].name();
        self.after(DYING_TAKES, target, move |world| world.leave_corpse(target, killer));
    }

    /// A corpse is a new object with its owner's body, which is described as dead already.
    fn leave_corpse(&mut self, target: Guid, killer: String) {
        let guid = self.fresh_guid();
        let Some(monster) = self.actors.get(&target) else { return };
        let weenie = monster.weenie;
        let name = format!("Corpse of {}", weenie.name());
        let mut corpse = Actor::spawn(guid, Weenie::known("corpse"), monster.position).named(&name);
        let body = &monster.description;
        corpse.description.object_description = body.object_description.clone();
        corpse.description.physics_description.setup_id = body.physics_description.setup_id;
        corpse.description.physics_description.motion_id = body.physics_description.motion_id;
        corpse.motion = monster.motion.clone();
        corpse.killer = Some(killer);
        corpse.items = self.create_contents(weenie, DestinationType::Treasure);
        self.add(corpse);
        let has_loot = weenie.properties.data_id(PropertyDataId::DeathTreasureType).is_some();
        self.reset_after(if has_loot { CORPSE_WITH_LOOT_LASTS } else { CORPSE_LASTS }, guid, move |world| {
            drop(world.remove(guid))
        });

        let Some(mut monster) = self.remove(target) else { return };
        monster.position = self.pursuits.remove(&target).map_or(monster.position, |pursuit| pursuit.home);
        monster.reset_sequences();
        monster.role = Role::Monster { health: weenie.max_health };
        self.after(REVIVAL_TAKES, None, |world| world.add(monster));
    }
}
