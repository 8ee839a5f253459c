//! Strikes and shoots at a monster, until it is dead or something else is more pressing.

use super::targets::Target;
use super::weapons::{Arms, Supply};
use crate::dat::records::{AttackHeight, Skill};
use crate::driver::{Failure, next_tick, poll_once};
use crate::game::{Blow, Command, CommandError, Refusal};
use crate::net::messages::{CombatMode, DamageType};
use crate::script::Result;
use crate::script::verbs::MELEE_REACH;
use crate::script::verbs::{StopOnDrop, is_out_of_reach};
use crate::script::vtank::Macro;
use crate::script::vtank::work::Work;
use crate::space::Guid;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

/// The server leads the character the last metres itself, and keeps it by a monster that moves.
const NEAR_ENOUGH_TO_STRIKE: f32 = 2.5;
/// The slowest crossbow has shot within this time, so this much of an attack counts as one attempt.
const ONE_ATTEMPT: Duration = Duration::from_secs(4);
const RECONSIDER_EVERY: Duration = Duration::from_millis(600);
const BETWEEN_ATTACKS: Duration = Duration::from_millis(100);
/// A monster that can be hit is fought for as long as that takes.
const LONGEST_FIGHT: Duration = Duration::from_hours(1);

/// The powers at which Recklessness adds to the damage.
const RECKLESS_POWERS: [f32; 2] = [0.11, 0.9];
/// A weapon that can do either thrusts below a quarter of the power bar. With two weapons it is a half.
const THRUST: f32 = 0.2;
const DUAL_THRUST: f32 = 0.49;
/// An unarmed blow is a kick above three quarters.
const PUNCH: f32 = 0.5;

/// The power that deals the wanted element fastest.
fn best_power(arms: &Arms) -> f32 {
    let Some(weapon) = arms.weapon.filter(|weapon| weapon.mode == CombatMode::Melee) else { return 1.0 };
    let can_do_either = weapon.elements.contains(DamageType::SLASH | DamageType::PIERCE);
    match arms.element() {
        DamageType::SLASH if weapon.is_unarmed && !arms.has_second_weapon && can_do_either => PUNCH,
        _ if weapon.is_unarmed && !arms.has_second_weapon => 0.0,
        DamageType::PIERCE if can_do_either => match (weapon.strikes_thrice, arms.off_hand) {
            (true, Some(_)) if arms.has_second_weapon => DUAL_THRUST,
            // Behind a shield, such a weapon always thrusts.
            (true, Some(_)) => 1.0,
            _ => THRUST,
        },
        _ => 1.0,
    }
}

impl Macro {
    pub(super) fn blows_work(&self, target: &Target, arms: Arms) -> Work {
        let verb = if arms.mode == CombatMode::Missile { "Shooting" } else { "Attacking" };
        let doing = format!("{verb} {}", self.name_of(target.guid));
        let fought = target.clone();
        let work = self.work(doing, target.why(), async move |this| {
            this.take_up(&arms).await?;
            if matches!(arms.supply, Some(Supply::Carried(_))) {
                this.fights().fletching.borrow_mut().forget_latest();
            }
            this.fight(&fought, &arms).await
        });
        work.interruptible().within(LONGEST_FIGHT)
    }

    fn blow(&self, arms: &Arms) -> Blow {
        let settings = self.settings();
        let (own_power, is_reckless) = self
            .bot()
            .read(|state| (state.interactions.combat_bar.blow.power, state.sheet.is_trained(Skill::Recklessness)));
        let power = match settings.auto_attack_power {
            false => own_power,
            true if settings.use_recklessness && is_reckless => {
                best_power(arms).clamp(RECKLESS_POWERS[0], RECKLESS_POWERS[1])
            }
            true => best_power(arms),
        };
        Blow { height: AttackHeight::from(settings.default_melee_attack_height.clamp(1, 3).cast_unsigned()), power }
    }

    async fn fight(&self, target: &Target, arms: &Arms) -> Result<()> {
        let monster = target.guid;
        let bot = self.bot();
        let _stop = StopOnDrop { bot, target: monster };
        let mut attacks = pin!(self.keep_attacking(monster, arms.mode, self.blow(arms)));
        let mut next_look = bot.now() + RECONSIDER_EVERY;
        let mut next_attempt = bot.now() + ONE_ATTEMPT;
        while self.is_alive(monster) {
            if let Poll::Ready(result) = poll_once(attacks.as_mut()) {
                return result;
            }
            let now = bot.now();
            if now >= next_look {
                next_look = now + RECONSIDER_EVERY;
                if self.has_better_to_do(target) {
                    break;
                }
            }
            if now >= next_attempt && bot.read(|state| state.is_attacking()) {
                next_attempt = now + ONE_ATTEMPT;
                if !self.count_attack(monster) {
                    break;
                }
            }
            next_tick().await;
        }
        Ok(())
    }

    /// Whether the monster is no longer the best, has another rule now, or needs a debuff again.
    fn has_better_to_do(&self, fought: &Target) -> bool {
        let best = self.best_target().filter(|best| best.guid == fought.guid && best.rule == fought.rule);
        !self.settings().enable_combat || best.is_none_or(|best| self.needs_debuff(&best))
    }

    /// It ends when the attack has to be planned again.
    async fn keep_attacking(&self, monster: Guid, mode: CombatMode, blow: Blow) -> Result<()> {
        let bot = self.bot();
        let mut reach = if mode == CombatMode::Melee { NEAR_ENOUGH_TO_STRIKE } else { f32::MAX };
        loop {
            let distance = bot.read(|state| state.distance_to(state.object(monster)?)).unwrap_or(0.0);
            let gap = if mode == CombatMode::Melee { MELEE_REACH } else { reach };
            if distance > reach && !self.close_in(monster, gap).await? {
                return Ok(());
            }
            match bot.run(Command::Attack(monster, blow)).await {
                Ok(()) => {}
                Err(Failure::Command(CommandError::Refused(Refusal::NoAmmunition | Refusal::Gone))) => return Ok(()),
                Err(Failure::Command(CommandError::Cancelled)) => return Ok(()),
                Err(failure @ Failure::Command(CommandError::Server(_))) => {
                    if is_out_of_reach(&failure) {
                        reach = distance / 2.0;
                    }
                    if self.is_alive(monster) && !self.count_attack(monster) {
                        return Err(failure);
                    }
                }
                Err(failure) => return Err(failure),
            }
            bot.sleep(BETWEEN_ATTACKS).await?;
        }
    }
}
