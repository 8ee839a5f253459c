//! Monsters, which strike back, fall, leave a corpse and come again.

use super::ServerWorld;
use super::combat::HALF_A_SWING;
use super::fixtures::REACH;
use crate::dat::records::{MotionCommand, PlayScript, SoundType};
use crate::net::messages::*;
use crate::sandbox::server::actor::{Actor, Role};
use crate::sandbox::server::character::HEALTH;
use crate::sandbox::server::weenie::{DestinationType, Weenie};
use crate::space::Guid;
use std::time::Duration;

const STRIKES_BACK_AFTER: Duration = Duration::from_millis(600);
const DYING_TAKES: Duration = Duration::from_millis(1000);
const REVIVAL_TAKES: Duration = Duration::from_secs(45);
const CORPSE_LASTS: Duration = Duration::from_secs(40);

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
    pub(super) fn wound(&mut self, player: Guid, target: Guid, r#type: DamageType, damage: u32) {
        let Some(Actor { role: Role::Monster { health: health @ 1.. }, weenie, .. }) = self.actors.get_mut(&target)
        else {
            return;
        };
        *health = health.saturating_sub(damage);
        let lives = *health > 0;
        let harm = DamageReport { r#type, damage, damage_percent: f64::from(damage) / f64::from(weenie.max_health) };
        let defender_name = weenie.name().into();
        self.send_health(player, target);
        if !lives {
            return self.kill(player, target);
        }
        let blow = AttackerNotification { defender_name, harm, critical: false, attack_conditions: Default::default() };
        self.send_event(player, GameEvent::AttackerNotification(blow));
        self.show_wound(target);
        if self.actors[&target].motion.current_style.is_none() {
            self.take_stance(target, MotionCommand::HandCombat);
        }
        self.after(STRIKES_BACK_AFTER, target, move |world| world.strike_back(target, player));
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

    fn strike_back(&mut self, monster: Guid, player: Guid) {
        if self.can_strike(monster, player) {
            self.swing_at(monster, player);
            self.after(HALF_A_SWING, monster, move |world| world.hit_player(monster, player));
        }
    }

    fn hit_player(&mut self, monster: Guid, player: Guid) {
        if !self.can_strike(monster, player) {
            return;
        }
        let attacker_name = self.actors[&monster].name();
        let damage = self.actors[&monster].weenie.number(PropertyInt::Damage);
        let key = PropertyInstanceId::CurrentAttacker;
        self.send(player, &ServerMessage::PrivateUpdatePropertyInstanceId { sequence: 0, key, value: monster });
        if self.characters[&player].vitals[HEALTH].current <= damage {
            let message = format!("{attacker_name} has killed you!");
            return self.die(player, GameEvent::VictimNotification { message });
        }
        self.change_vital(player, HEALTH, -damage.cast_signed());
        let blow = DefenderNotification {
            attacker_name,
            harm: DamageReport { r#type: DamageType::BLUDGEON, damage, damage_percent: 0.1 },
            location: DamageLocation::Chest,
            critical: false,
            attack_conditions: Default::default(),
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
        }
        if let Some(monster) = self.actors.get_mut(&target) {
            monster.motion.current_style = Some(MotionCommand::NonCombat.index());
        }
        self.hold_motion(target, MotionCommand::Dead, 1.0);
        self.after(DYING_TAKES, target, move |world| world.leave_corpse(target));
    }

    /// A corpse is a new object with its owner's body, which is described as dead already.
    fn leave_corpse(&mut self, target: Guid) {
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
        corpse.items = self.create_list(weenie, DestinationType::Treasure);
        self.add(corpse);
        self.reset_after(CORPSE_LASTS, guid, move |world| drop(world.remove(guid)));

        let Some(mut monster) = self.remove(target) else { return };
        monster.reset_sequences();
        monster.role = Role::Monster { health: weenie.max_health };
        self.after(REVIVAL_TAKES, None, |world| world.add(monster));
    }
}
