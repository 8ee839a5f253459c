//! Keeping up health, stamina and mana, with kits, food and spells.

use super::Macro;
use super::setbacks::Setbacks;
use super::spells::{Recipient, SpellUse};
use super::supplies::{is_listed, may_use_unlisted, objects};
use super::work::Work;
use crate::dat::records::Skill;
use crate::game::{Command, GameState, SpellKind, VITALS, Vital, skill_chance, spell_level};
use crate::net::messages::{CombatMode, PropertyFloat, PropertyInt, SkillAdvancementClass, SpellId};
use crate::profile::settings::{ConsumableKind, RechargeMethod, RechargeStance, RechargedVital, seconds};
use crate::script::Result;
use crate::space::Guid;
use crate::world::WorldObject;
use std::cell::Cell;
use std::cmp::Reverse;
use std::time::Duration;

/// A kit spends a point of stamina on each five that it restores.
const LEAST_STAMINA_FOR_A_KIT: u32 = 15;
/// What each level of Heal Self restores on average.
const HEALS: [f64; 8] = [17.0, 25.0, 32.0, 45.0, 67.0, 87.0, 115.0, 135.0];
/// What each level of a transfer gives for each point of its source, of which it takes half, and the most it gives.
#[rustfmt::skip]
const TRANSFERS: [(f64, f64); 8] = [
    (0.45, 50.0), (0.5, 100.0), (0.55, 150.0), (0.6, 200.0),
    (0.675, f64::MAX), (0.75, f64::MAX), (0.875, f64::MAX), (1.0, f64::MAX),
];

/// What raises a vital.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Kit(Guid),
    Food(Guid),
    Spell(SpellId),
}

#[derive(Default)]
pub(super) struct RechargeMemory {
    /// Until then vitals count as lower, so that more is done with a wand that was taken up for one of them.
    boosted_until: Cell<Duration>,
    failed: Setbacks<Remedy>,
}

/// In percent.
pub(super) fn percentage(current: u32, most: u32) -> f64 {
    100.0 * f64::from(current) / f64::from(most.max(1))
}

pub(super) fn vital_name(vital: Vital) -> &'static str {
    ["health", "stamina", "mana"][vital as usize]
}

fn missing(state: GameState<'_>, vital: Vital) -> u32 {
    state.sheet.max_vital(vital).saturating_sub(state.sheet.vital(vital))
}

fn boost_of(item: &WorldObject) -> i32 {
    item.int(PropertyInt::BoostValue).unwrap_or(0)
}

fn boosted_vital(item: &WorldObject) -> Option<Vital> {
    Vital::of(item.int(PropertyInt::BoosterEnum)?.cast_unsigned().into())
}

/// ACE's chance that a kit works, from 0 to 1.
fn kit_chance(state: GameState<'_>, kit: &WorldObject, vital: Vital, is_at_peace: bool) -> f64 {
    let is_specialized = state.sheet.skill_level(Skill::Healing).training_level == SkillAdvancementClass::Specialized;
    let skill = state.sheet.skill(Skill::Healing).saturating_add_signed(boost_of(kit));
    let skill = f64::from(skill) * if is_specialized { 1.5 } else { 1.1 };
    let difficulty = f64::from(missing(state, vital)) * if is_at_peace { 2.0 } else { 2.2 };
    skill_chance(skill.round() as u32, difficulty.round() as u32)
}

impl Macro {
    /// While the macro is stopped, it is only for the buffs that have been forced.
    pub(super) fn recharge_work(&self) -> Option<Work> {
        (self.is_running() || self.is_forcing_buffs()).then(|| self.work_for_vitals(self.usual_thresholds()))?
    }

    pub(super) fn idle_recharge_work(&self) -> Option<Work> {
        let settings = self.settings();
        self.work_for_vitals([
            settings.recharge_no_target_health,
            settings.recharge_no_target_stamina,
            settings.recharge_no_target_mana,
        ])
    }

    fn usual_thresholds(&self) -> [i32; 3] {
        let settings = self.settings();
        [settings.recharge_norm_health, settings.recharge_norm_stamina, settings.recharge_norm_mana]
    }

    fn work_for_vitals(&self, thresholds: [i32; 3]) -> Option<Work> {
        let is_boosted = self.bot().now() < self.memory().recharge.boosted_until.get();
        let boost = if is_boosted { self.settings().recharge_boost_amount.max(0).cast_unsigned() } else { 0 };
        self.bot().read(|state| {
            VITALS.into_iter().zip(thresholds).find_map(|((vital, _), threshold)| {
                let current = state.sheet.vital(vital);
                let most = state.sheet.max_vital(vital);
                if current >= most || percentage(current.saturating_sub(boost), most) >= f64::from(threshold) {
                    return None;
                }
                let percent = percentage(current, most);
                let remedy = self.remedy(state, vital, percent)?;
                let doing = match remedy {
                    Remedy::Kit(item) | Remedy::Food(item) => format!("Using the {}", state.name(item)),
                    Remedy::Spell(spell) => format!("Casting {}", state.tables.spell_name(spell)),
                };
                Some(self.work(doing, format!("{} is at {}%", vital_name(vital), percent.floor()), async move |this| {
                    let result = this.apply(remedy).await;
                    this.memory().recharge.failed.record(remedy, result.is_ok(), this.bot().now());
                    result
                }))
            })
        })
    }

    /// By the first row of `RechargeHandlerSet` that applies and can be carried out.
    fn remedy(&self, state: GameState<'_>, vital: Vital, percent: f64) -> Option<Remedy> {
        let settings = self.settings();
        let stance =
            if state.combat_mode() == CombatMode::Magic { RechargeStance::Magic } else { RechargeStance::Other };
        let recharged = [RechargedVital::Health, RechargedVital::Stamina, RechargedVital::Mana][vital as usize];
        let rows = settings.tables.recharge_handlers.iter().filter(|row| {
            row.vital == recharged
                && row.stance == stance
                && (row.min_percent..=row.max_percent).contains(&(percent as i32))
        });
        let mut remedies = rows.filter_map(|row| match row.method {
            RechargeMethod::Kit => self.best_kit(state, vital).map(Remedy::Kit),
            RechargeMethod::Food => self.best_food(state, vital).map(Remedy::Food),
            RechargeMethod::Spell => self.usual_spell(state, vital).map(Remedy::Spell),
            RechargeMethod::StaminaToHealth => {
                self.transfer_to_health(state, Vital::Stamina, settings.stamina_to_health_multiplier).map(Remedy::Spell)
            }
            RechargeMethod::ManaToHealth => {
                self.transfer_to_health(state, Vital::Mana, settings.mana_to_health_multiplier).map(Remedy::Spell)
            }
        });
        remedies.find(|remedy| !self.has_just_failed(*remedy))
    }

    fn has_just_failed(&self, remedy: Remedy) -> bool {
        self.memory().recharge.failed.is_resting(&remedy, self.bot().now())
    }

    /// The one that restores most, and of those the one that is nearest to being used up.
    fn best_kit(&self, state: GameState<'_>, vital: Vital) -> Option<Guid> {
        let settings = self.settings();
        let is_barred = !state.sheet.is_trained(Skill::Healing)
            || state.combat_mode() == CombatMode::Magic && !settings.use_kits_in_magic_mode
            || vital != Vital::Stamina && state.sheet.vital(Vital::Stamina) < LEAST_STAMINA_FOR_A_KIT;
        if is_barred {
            return None;
        }
        let kind = [ConsumableKind::HealthKit, ConsumableKind::StaminaKit, ConsumableKind::ManaKit][vital as usize];
        let is_at_peace = settings.go_to_peace_mode_to_use_kits || state.combat_mode() == CombatMode::NonCombat;
        let suits = |kit: &&WorldObject| {
            let is_meant = is_listed(&settings, kit, kind)
                || may_use_unlisted(&settings, kit) && boosted_vital(kit).unwrap_or(Vital::Health) == vital;
            is_meant
                && 100.0 * kit_chance(state, kit, vital, is_at_peace)
                    >= f64::from(settings.minimum_heal_kit_success_chance)
                && !self.has_just_failed(Remedy::Kit(kit.guid))
        };
        let percent_restored = |kit: &WorldObject| (100.0 * kit.float(PropertyFloat::HealkitMod).unwrap_or(1.0)) as u32;
        let supplies = self.supplies();
        let kits = objects(state, &supplies.kits).filter(suits);
        kits.max_by_key(|kit| (percent_restored(kit), Reverse(kit.weenie.structure))).map(|kit| kit.guid)
    }

    /// The one that restores most of what is missing, with the least waste.
    fn best_food(&self, state: GameState<'_>, vital: Vital) -> Option<Guid> {
        let settings = self.settings();
        let kind = [ConsumableKind::HealthFood, ConsumableKind::StaminaFood, ConsumableKind::ManaFood][vital as usize];
        let suits = |food: &&WorldObject| {
            let is_plain = boosted_vital(food) == Some(vital) && boost_of(food) > 0 && food.weenie.spell_id.is_none();
            (is_listed(&settings, food, kind) || is_plain && may_use_unlisted(&settings, food))
                && state.sheet.cooldown_left(&food.weenie, state.now).is_none()
                && !self.has_just_failed(Remedy::Food(food.guid))
        };
        let missing = missing(state, vital).cast_signed();
        let supplies = self.supplies();
        let food = objects(state, &supplies.food).filter(suits);
        food.max_by_key(|food| (boost_of(food).min(missing), Reverse(boost_of(food)))).map(|food| food.guid)
    }

    /// Mana is made of stamina, unless that is low too.
    fn usual_spell(&self, state: GameState<'_>, vital: Vital) -> Option<SpellId> {
        let kind = match vital {
            Vital::Health | Vital::Stamina => SpellKind::Boost(vital),
            Vital::Mana => {
                let stamina = percentage(state.sheet.vital(Vital::Stamina), state.sheet.max_vital(Vital::Stamina));
                let has_stamina = stamina >= f64::from(self.settings().recharge_norm_stamina);
                has_stamina.then_some(SpellKind::Transfer { from: Vital::Stamina, to: Vital::Mana })?
            }
        };
        self.best_spell(kind, Recipient::Caster, SpellUse::Hunt)
    }

    /// A transfer is cast only if it would do so many times as much as a heal.
    fn transfer_to_health(&self, state: GameState<'_>, from: Vital, multiplier: f64) -> Option<SpellId> {
        let index = |spell: SpellId| Some(spell_level(state.tables.spell(spell)?) - 1);
        let transfer =
            self.best_spell(SpellKind::Transfer { from, to: Vital::Health }, Recipient::Caster, SpellUse::Hunt)?;
        let heal = self.usual_spell(state, Vital::Health).and_then(index).map_or(0.0, |index| HEALS[index]);
        let (rate, most) = TRANSFERS[index(transfer)?];
        let restored = (f64::from(state.sheet.vital(from)) * rate).min(most).min(missing(state, Vital::Health).into());
        (restored > heal * multiplier).then_some(transfer)
    }

    async fn apply(&self, remedy: Remedy) -> Result<()> {
        let bot = self.bot();
        let settings = self.settings();
        match remedy {
            Remedy::Food(food) => bot.run(Command::Use(food)).await,
            Remedy::Kit(item) => {
                if settings.go_to_peace_mode_to_use_kits {
                    bot.run(Command::SetCombatMode(CombatMode::NonCombat)).await?;
                }
                bot.run(Command::UseOn { item, target: bot.read(|state| state.player) }).await
            }
            Remedy::Spell(spell) => {
                let takes_wand = bot.read(|state| state.combat_mode() != CombatMode::Magic);
                self.cast(spell, None).await?;
                if takes_wand && !settings.clear_level_boost_flag_on_cast {
                    self.memory().recharge.boosted_until.set(bot.now() + seconds(settings.recharge_boost_time_seconds));
                }
                Ok(())
            }
        }
    }
}
