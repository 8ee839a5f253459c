//! Combat modes, and a player's blows, which never miss. Their order and their pace are ACE's.

use super::blows::{HALF_A_SWING, Hit};
use super::move_to::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, Skill};
use crate::net::messages::*;
use crate::sandbox::server::action_id::ActionId;
use crate::sandbox::server::character::STAMINA;
use crate::sandbox::server::item::Item;
use crate::space::Guid;
use rand::RngExt;
use std::time::Duration;

const UNARMED_DAMAGE: u32 = 7;
const UNARMED_VARIANCE: f64 = 0.4;
/// What recklessness and a sneak attack each add to the damage rating of one who is trained in them.
const SKILL_RATING: i32 = 10;
/// How often one who is trained in deception makes a sneak attack from the front.
const DECEPTION_CHANCE: f64 = 0.1;
const BOW_RANGE: f32 = 40.0;

/// A run of blows at one target.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    target: Guid,
    power: f32,
    next_step: ActionId,
    is_swinging: bool,
    /// A swing cannot be stopped, so the attack then ends after it.
    is_cancelled: bool,
}

impl ServerWorld {
    pub(super) fn change_combat_mode(&mut self, player: Guid, mode: CombatMode) {
        if self.actors.get(&player).and_then(|actor| actor.wielded()).is_some_and(Item::hinders_combat) {
            self.violations.note(ProtocolViolation::WrongCombatMode);
            return self.send_error(player, WeenieError::ActionCancelled);
        }
        let Some(session) = self.sessions.get_mut(&player).filter(|session| session.combat_mode != mode) else {
            return;
        };
        session.combat_mode = mode;
        self.send_int_property(player, PropertyInt::CombatMode, mode.into());
        self.end_attack(player);
        let is_armed = self.actors[&player].wielded().is_some();
        let stance = match mode {
            CombatMode::Melee if is_armed => MotionCommand::SwordCombat,
            CombatMode::Melee => MotionCommand::HandCombat,
            CombatMode::Missile => MotionCommand::BowCombat,
            CombatMode::Magic => MotionCommand::Magic,
            _ => MotionCommand::NonCombat,
        };
        self.take_stance(player, stance);
        self.handle_trade_action(player, &GameAction::CloseTradeNegotiations);
    }

    fn attack_of(&mut self, player: Guid) -> Option<&mut Attack> {
        self.sessions.get_mut(&player)?.attack.as_mut()
    }

    /// Like ACE, it keeps to its first target for as long as that lives, and takes only the new power.
    pub(super) fn attack(&mut self, player: Guid, target: Guid, mode: CombatMode, power: f32) {
        if self.sessions.get(&player).is_none_or(|session| session.combat_mode != mode) {
            return self.violations.note(ProtocolViolation::WrongCombatMode);
        }
        if !(0.0..=1.0).contains(&power) {
            return self.violations.note(ProtocolViolation::BadRequest);
        }
        if let Some(attack) = self.attack_of(player) {
            attack.power = power;
            return;
        }
        let next_step = self.after(Duration::ZERO, player, move |world| world.swing(player, false));
        if let Some(session) = self.sessions.get_mut(&player) {
            session.attack = Some(Attack { target, power, next_step, is_swinging: false, is_cancelled: false });
        }
    }

    pub(super) fn cancel_attack(&mut self, player: Guid) {
        match self.attack_of(player) {
            Some(attack) if attack.is_swinging => attack.is_cancelled = true,
            _ => self.end_attack(player),
        }
    }

    /// ACE ends every run of blows with this reason.
    pub(super) fn end_attack(&mut self, player: Guid) {
        if let Some(attack) = self.sessions.get_mut(&player).and_then(|session| session.attack.take()) {
            self.cancel(attack.next_step);
            self.send_event(player, GameEvent::AttackDone { reason: WeenieError::ActionCancelled });
        }
    }

    fn continue_attack(&mut self, player: Guid, delay: Duration, is_swinging: bool, step: fn(&mut Self, Guid)) {
        let next_step = self.after(delay, player, move |world| step(world, player));
        if let Some(attack) = self.attack_of(player) {
            attack.next_step = next_step;
            attack.is_swinging = is_swinging;
        }
    }

    fn swing(&mut self, player: Guid, is_repeat: bool) {
        let Some(&mut Attack { target, .. }) = self.attack_of(player) else { return };
        let is_shot = self.sessions[&player].combat_mode == CombatMode::Missile;
        if self.is_dying(player) || !self.is_living_monster(target) || !self.check_reach(player, target, is_shot) {
            return self.end_attack(player);
        }
        if is_repeat {
            self.send_event(player, GameEvent::CombatCommenceAttack);
        }
        self.change_vital(player, STAMINA, -1);
        if is_shot {
            self.turn_to(player, target);
            self.hold_motion(player, MotionCommand::AimLevel, 1.0);
        } else {
            self.swing_at(player, target);
        }
        self.continue_attack(player, HALF_A_SWING, true, Self::land_blow);
    }

    fn ammunition(&self, player: Guid) -> Option<Item> {
        let items = &self.actors.get(&player)?.items;
        items.iter().find(|item| item.is_wielded && item.weenie.is(WeenieType::Ammunition)).cloned()
    }

    /// Tells the player why it cannot strike, if it cannot.
    fn check_reach(&mut self, player: Guid, target: Guid, is_shot: bool) -> bool {
        if is_shot && self.ammunition(player).is_none() {
            self.send_transient(player, "You are out of ammunition!".into());
            return false;
        }
        let is_near = self.is_near(player, target, if is_shot { BOW_RANGE } else { REACH });
        if !is_near {
            self.send_error(player, WeenieError::MissileOutOfRange);
        }
        is_near
    }

    fn land_blow(&mut self, player: Guid) {
        let Some(&mut Attack { target, power, .. }) = self.attack_of(player) else { return };
        let hit = self.roll_hit(player, target, power);
        if self.sessions[&player].combat_mode == CombatMode::Missile {
            if let Some(arrows) = self.ammunition(player) {
                self.set_count(player, player, arrows.guid, arrows.count - 1);
                self.send_coins_and_burden(player);
            }
            self.hold_motion(player, MotionCommand::Ready, 1.0);
        }
        self.continue_attack(player, HALF_A_SWING, true, Self::finish_swing);
        self.wound(player, target, hit);
    }

    /// The power decides where in a weapon's range the damage lies. Only a critical rating gives critical hits.
    fn roll_hit(&mut self, player: Guid, target: Guid, power: f32) -> Hit {
        let character = &self.characters[&player];
        let weapon = self.actors[&player].wielded().map(|weapon| &*weapon.weenie);
        let arrows = self.ammunition(player).filter(|_| self.sessions[&player].combat_mode == CombatMode::Missile);
        let arrows = arrows.as_ref().map(|arrows| &*arrows.weenie);
        let own = weapon.map_or(UNARMED_DAMAGE, |weapon| {
            weapon.number(PropertyInt::Damage) + weapon.number(PropertyInt::ElementalDamageBonus)
        });
        let aura = character.addend(EnchantmentTypeFlags::INT, PropertyInt::WeaponAuraDamage);
        let most = f64::from(own + arrows.map_or(0, |arrows| arrows.number(PropertyInt::Damage))) + f64::from(aura);
        let most = most * weapon.map_or(1.0, |weapon| weapon.fraction(PropertyFloat::DamageMod, 1.0));
        let sources = || weapon.into_iter().chain(arrows);
        let variance =
            sources().filter_map(|source| source.properties.float(PropertyFloat::DamageVariance)).next_back();
        let mut kinds = sources().flat_map(|source| DamageType::from(source.number(PropertyInt::DamageType)).iter());
        let mut hit = Hit::plain(kinds.next().unwrap_or(DamageType::BLUDGEON), 0);

        let is_deceiving = character.is_trained(Skill::Deception) && self.random.random_bool(DECEPTION_CHANCE);
        let is_sneaking = character.is_trained(Skill::SneakAttack) && (is_deceiving || self.is_behind(player, target));
        hit.conditions.set(AttackConditions::SNEAK_ATTACK, is_sneaking);
        let is_reckless = character.is_trained(Skill::Recklessness) && (0.1..=0.9).contains(&power);
        hit.conditions.set(AttackConditions::RECKLESSNESS, is_reckless);
        hit.is_critical = self.random.random_range(0..100) < character.rating(PropertyInt::CritRating);
        // Recklessness adds nothing to a critical hit.
        let bonuses = i32::from(is_sneaking) + i32::from(is_reckless && !hit.is_critical);
        let rating = character.rating(PropertyInt::DamageRating) + SKILL_RATING * bonuses;
        let share =
            if hit.is_critical { 2.0 } else { 1.0 - variance.unwrap_or(UNARMED_VARIANCE) * f64::from(1.0 - power) };
        Hit { damage: (most * share * f64::from(100 + rating) / 100.0).ceil() as u32, ..hit }
    }

    pub(super) fn is_behind(&self, attacker: Guid, defender: Guid) -> bool {
        self.actors.get(&attacker).zip(self.actors.get(&defender)).is_some_and(|(attacker, defender)| {
            let ahead = defender.position.frame.orientation * glam::Vec3::Y;
            ahead.dot(defender.position.offset_to(&attacker.position)) < 0.0
        })
    }

    /// Between blows, ACE waits for the power bar to fill again.
    fn finish_swing(&mut self, player: Guid) {
        let Some(&mut Attack { target, power, is_cancelled, .. }) = self.attack_of(player) else { return };
        if is_cancelled
            || !self.is_living_monster(target)
            || !self.has_option(player, CharacterOption::AutoRepeatAttacks)
        {
            return self.end_attack(player);
        }
        self.send_event(player, GameEvent::AttackDone { reason: WeenieError::None });
        self.continue_attack(player, Duration::from_secs_f32(power), false, |world, player| world.swing(player, true));
    }
}
