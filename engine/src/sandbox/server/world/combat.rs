//! Blows that never miss, at monsters that strike back, leave a ruby and come again.

use super::fixtures::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{ItemType, MotionCommand};
use crate::net::messages::*;
use crate::sandbox::content::ObjectModel;
use crate::sandbox::server::actor::{Actor, Role, weenie};
use crate::sandbox::server::character::HEALTH;
use crate::sandbox::server::item::{Item, ItemKind};
use crate::space::Guid;
use std::time::Duration;

pub(super) const MONSTER_HEALTH: u32 = 30;
const MONSTER_DAMAGE: u32 = 4;
const UNARMED_DAMAGE: u32 = 6;
const MONSTER_EXPERIENCE: u64 = 300;
const ATTACK_TAKES: Duration = Duration::from_secs(1);
const BOW_RANGE: f32 = 40.0;
const REVIVAL_TAKES: Duration = Duration::from_secs(45);
const CORPSE_LASTS: Duration = Duration::from_secs(40);

#[derive(Clone, Copy)]
pub(super) struct Attack {
    target: Guid,
    power: f32,
    lands_at: Duration,
}

impl ServerWorld {
    pub(super) fn change_combat_mode(&mut self, player: Guid, mode: CombatMode) {
        let Some(session) = self.sessions.get_mut(&player).filter(|session| session.combat_mode != mode) else {
            return;
        };
        session.combat_mode = mode;
        self.send_int_property(player, PropertyInt::CombatMode, mode.into());
        self.end_attack(player);
        self.handle_trade_action(player, &GameAction::CloseTradeNegotiations);
    }

    pub(super) fn send_health(&mut self, player: Guid, object_id: Guid) {
        let (health, most) =
            match (self.actors.get(&object_id).map(|actor| &actor.role), self.characters.get(&object_id)) {
                (Some(Role::Monster { wounds }), _) => (MONSTER_HEALTH - wounds, MONSTER_HEALTH),
                (_, Some(character)) => (character.vitals[HEALTH].current, character.max_vital(HEALTH)),
                _ => return,
            };
        self.send_event(player, GameEvent::UpdateHealth { object_id, health: health as f32 / most as f32 });
    }

    pub(super) fn attack(&mut self, player: Guid, target: Guid, mode: CombatMode, power: f32) {
        let Some(session) = self.sessions.get_mut(&player).filter(|session| session.combat_mode == mode) else {
            return self.violations.note(ProtocolViolation::WrongCombatMode);
        };
        if !(0.0..=1.0).contains(&power) {
            return self.violations.note(ProtocolViolation::BadRequest);
        }
        // An attack that is under way takes the new target and power, but lands no sooner or later.
        if let Some(attack) = &mut session.attack {
            attack.target = target;
            attack.power = power;
            return;
        }
        session.attack = Some(Attack { target, power, lands_at: self.now + ATTACK_TAKES });
        self.play_motion(player, MotionCommand::SlashHigh);
    }

    /// ACE ends every run of blows with this reason.
    pub(super) fn end_attack(&mut self, player: Guid) {
        if self.sessions.get_mut(&player).and_then(|session| session.attack.take()).is_some() {
            self.send_event(player, GameEvent::AttackDone { reason: WeenieError::ActionCancelled });
        }
    }

    pub(super) fn resolve_attacks(&mut self) {
        let due = self.sessions.iter().filter_map(|(player, session)| {
            Some((*player, session.combat_mode, session.attack.filter(|attack| attack.lands_at <= self.now)?))
        });
        for (player, mode, Attack { target, power, .. }) in due.collect::<Vec<_>>() {
            let goes_on =
                self.strike(player, target, mode, power) && self.has_option(player, CharacterOption::AutoRepeatAttacks);
            if goes_on && self.sessions.get_mut(&player).and_then(|session| session.attack.take()).is_some() {
                self.send_event(player, GameEvent::AttackDone { reason: WeenieError::None });
                self.send_event(player, GameEvent::CombatCommenceAttack);
                self.attack(player, target, mode, power);
            } else {
                self.end_attack(player);
            }
        }
    }

    /// Lands one attack, and says whether the target is still there to be attacked again.
    fn strike(&mut self, player: Guid, target: Guid, mode: CombatMode, power: f32) -> bool {
        if !self.actors.contains_key(&target) {
            return false;
        }
        let arrows =
            self.actors[&player].items.iter().find(|item| item.is_wielded && item.kind == ItemKind::Arrow).copied();
        match (mode, arrows) {
            (CombatMode::Melee, _) if self.is_near(player, target, REACH) => {}
            (CombatMode::Missile, Some(arrows)) if self.is_near(player, target, BOW_RANGE) => {
                self.set_count(player, player, arrows.guid, arrows.count - 1)
            }
            (CombatMode::Missile, None) => {
                self.send_system_chat(player, "You have no ammunition.".into());
                return false;
            }
            _ => {
                self.send_error(player, WeenieError::MissileOutOfRange);
                return false;
            }
        }
        let usual = self.actors[&player].wielded().and_then(|weapon| weapon.kind.damage()).unwrap_or(UNARMED_DAMAGE);
        self.wound(player, target, DamageType::SLASH, (usual as f32 * (0.75 + power / 2.0)).round() as u32)
    }

    /// Says whether the target is a monster that lives on.
    pub(super) fn wound(&mut self, player: Guid, target: Guid, r#type: DamageType, damage: u32) -> bool {
        let Some(Role::Monster { wounds }) = self.actors.get_mut(&target).map(|actor| &mut actor.role) else {
            return false;
        };
        *wounds = (*wounds + damage).min(MONSTER_HEALTH);
        let lives = *wounds < MONSTER_HEALTH;
        let defender_name = self.actors[&target].name();
        let harm = DamageReport { r#type, damage, damage_percent: f64::from(damage) / f64::from(MONSTER_HEALTH) };
        self.send_event(
            player,
            GameEvent::AttackerNotification(AttackerNotification {
                defender_name,
                harm,
                critical: false,
                attack_conditions: Default::default(),
            }),
        );
        self.send_health(player, target);
        if !lives {
            self.kill(player, target);
        } else if self.is_near(player, target, REACH) {
            self.strike_back(target, player);
        }
        lives
    }

    fn strike_back(&mut self, monster: Guid, player: Guid) {
        let attacker_name = self.actors[&monster].name();
        let health = self.characters[&player].vitals[HEALTH].current;
        let last_words = format!("{attacker_name} has killed you!");
        let harm = DamageReport { r#type: DamageType::BLUDGEON, damage: MONSTER_DAMAGE, damage_percent: 0.1 };
        self.play_motion(monster, MotionCommand::SlashHigh);
        self.send(
            player,
            &ServerMessage::PrivateUpdatePropertyInstanceId {
                sequence: 0,
                key: PropertyInstanceId::CurrentAttacker,
                value: monster,
            },
        );
        let blow = DefenderNotification {
            attacker_name,
            harm,
            location: DamageLocation::Chest,
            critical: false,
            attack_conditions: Default::default(),
        };
        self.send_event(player, GameEvent::DefenderNotification(blow));
        if health > MONSTER_DAMAGE {
            self.change_vital(player, HEALTH, -MONSTER_DAMAGE.cast_signed())
        } else {
            self.die(player, GameEvent::VictimNotification { message: last_words })
        }
    }

    fn kill(&mut self, player: Guid, target: Guid) {
        let Some(mut monster) = self.remove(target) else { return };
        let name = monster.name();
        let guid = self.fresh_guid();
        self.send_event(player, GameEvent::KillerNotification { message: format!("You killed {name}!") });
        let sharers = self.sharers(player);
        for sharer in sharers.iter() {
            self.earn(*sharer, MONSTER_EXPERIENCE / sharers.len() as u64);
        }

        let behavior = ObjectDescriptionFlag::OPENABLE | ObjectDescriptionFlag::CORPSE | ObjectDescriptionFlag::STUCK;
        let weenie = weenie(&format!("Corpse of {name}"), ItemType::CONTAINER, behavior);
        let mut corpse = Actor::fixture(guid, weenie, ObjectModel::Bones.id(), Role::Container, monster.position);
        corpse.items.push(Item::new(self.fresh_guid(), ItemKind::Ruby));
        self.add(corpse);
        self.reset_after(CORPSE_LASTS, guid, move |world| drop(world.remove(guid)));

        monster.reset_sequences();
        monster.role = Role::Monster { wounds: 0 };
        self.after(REVIVAL_TAKES, None, |world| world.add(monster));
    }
}
