//! What the sheet comes to, with enchantments, vitae and augmentations counted as ACE counts them.

use super::{ATTRIBUTES, Sheet, SheetEvent, Trait, VITALS, Vital};
use crate::dat::Dats;
use crate::dat::records::{Formula, PropertyAttribute, Skill, SkillTable, VitalTable};
use crate::motion;
use crate::net::messages::{EnchantmentTypeFlags, Properties, PropertyInt, SkillAdvancementClass};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// What each point of strength carries, and what each augmentation adds to that.
const BURDEN_A_POINT: u32 = 150;
const BURDEN_AN_AUGMENTATION: u32 = 30;
const MOST_CARRYING_AUGMENTATIONS: u32 = 5;
/// With no stamina left, a player runs as if carrying this many times its capacity.
const EXHAUSTED_BURDEN: f32 = 3.0;
/// Enchantments cannot take an attribute or a vital below these, or below 1 if it was lower to begin with.
const LEAST_ATTRIBUTE: f32 = 10.0;
const LEAST_VITAL: f32 = 5.0;
/// The `min_level` of a skill that can be used untrained.
const USABLE_UNTRAINED: u32 = 1;

pub(super) struct Formulas {
    vitals: [Formula; 3],
    /// Each with whether the skill can be used untrained.
    skills: FxHashMap<Skill, (Formula, bool)>,
}

impl Formulas {
    /// Dats without these tables get retail's formulas for the vitals, and for running and jumping.
    pub(super) fn new(dats: &Dats) -> Self {
        use PropertyAttribute::*;
        let of = |attribute1, attribute2, divisor| Formula {
            attribute1,
            attribute2,
            divisor,
            attribute1_multiplier: 1,
            ..Formula::default()
        };
        let usual = [of(Endurance, Undef, 2), of(Endurance, Undef, 1), of(Willpower, Undef, 1)];
        let vitals = dats.get(VitalTable::ID).map_or(usual, |table| [table.health, table.stamina, table.mana]);
        let moving =
            [(Skill::Run, (of(Quickness, Undef, 1), true)), (Skill::Jump, (of(Strength, Coordination, 2), true))];
        let table = dats.get(SkillTable::ID).unwrap_or_default();
        let listed =
            table.skills.iter().map(|(skill, info)| (*skill, (info.formula, info.min_level == USABLE_UNTRAINED)));
        Self { vitals, skills: moving.into_iter().chain(listed).collect() }
    }
}

/// The points that the player's properties add to its health and skills.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bonuses {
    health: f32,
    all_skills: f32,
    trained_skills: f32,
    melee: f32,
    missile: f32,
    magic: f32,
    /// This and the next are not part of a skill's base, and vitae does not lessen them.
    jack_of_all_trades: f32,
    specialized_skills: f32,
}

impl Bonuses {
    pub(super) fn of(properties: &Properties) -> Self {
        let number = |key| properties.int(key).map_or(0.0, |number| number.max(0) as f32);
        Self {
            health: 2.0 * number(PropertyInt::Enlightenment) + number(PropertyInt::GearMaxHealth),
            all_skills: number(PropertyInt::LumAugAllSkills),
            trained_skills: number(PropertyInt::Enlightenment),
            melee: 10.0 * number(PropertyInt::AugmentationSkilledMelee),
            missile: 10.0 * number(PropertyInt::AugmentationSkilledMissile),
            magic: 10.0 * number(PropertyInt::AugmentationSkilledMagic),
            jack_of_all_trades: 5.0 * number(PropertyInt::AugmentationJackOfAllTrades),
            specialized_skills: 2.0 * number(PropertyInt::LumAugSkilledSpec),
        }
    }

    /// What an augmentation adds to a skill, and the family of skills that one spell can lower together with it.
    fn of_family(&self, skill: Skill) -> (f32, Option<EnchantmentTypeFlags>) {
        use Skill::*;
        let attack = Some(EnchantmentTypeFlags::ATTACK_SKILLS);
        match skill {
            LightWeapons | HeavyWeapons | FinesseWeapons | DualWield | TwoHandedCombat | Axe | Dagger | Mace
            | Spear | Staff | Sword | UnarmedCombat => (self.melee, attack),
            MissileWeapons | Bow | Crossbow | Sling | ThrownWeapon => (self.missile, attack),
            WarMagic | LifeMagic | VoidMagic => (self.magic, attack),
            CreatureEnchantment | ItemEnchantment => (self.magic, Option::None),
            MeleeDefense | MissileDefense | MagicDefense | Shield => (0.0, Some(EnchantmentTypeFlags::DEFENSE_SKILLS)),
            _ => (0.0, Option::None),
        }
    }
}

/// The points that a character's augmentations add to a skill's base.
#[cfg(feature = "sandbox")]
pub(crate) fn skill_augmentations(properties: &Properties, skill: Skill) -> u32 {
    let bonuses = Bonuses::of(properties);
    (bonuses.all_skills + bonuses.of_family(skill).0) as u32
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Score {
    base: u32,
    buffed: u32,
}

/// What each trait came to when the sheet last changed. Each list is indexed by the traits' numbers.
#[derive(Clone)]
pub(super) struct Scores {
    attributes: [Score; PropertyAttribute::NAMED.len()],
    vitals: [Score; VITALS.len()],
    skills: [Score; Skill::NAMED.len()],
}

impl Default for Scores {
    fn default() -> Self {
        Self { attributes: [Score::default(); _], vitals: [Score::default(); _], skills: [Score::default(); _] }
    }
}

impl Scores {
    fn get(&self, of: Trait) -> Score {
        let score = match of {
            Trait::Attribute(attribute) => self.attributes.get(u32::from(attribute) as usize),
            Trait::Vital(vital) => self.vitals.get(vital as usize),
            Trait::Skill(skill) => self.skills.get(u32::from(skill) as usize),
        };
        score.copied().unwrap_or_default()
    }

    /// A formula's result from the base attributes, and from the buffed ones.
    fn work_out(&self, formula: &Formula) -> (f32, f32) {
        if formula.attribute1_multiplier == 0 {
            return (0.0, 0.0);
        }
        let first = self.get(Trait::Attribute(formula.attribute1));
        let second = self.get(Trait::Attribute(formula.attribute2));
        let share = |one: u32, other: u32| ((one as f32 + other as f32) / formula.divisor.max(1) as f32).round();
        (share(first.base, second.base), share(first.buffed, second.buffed))
    }
}

/// The chance of a skill against a difficulty, from 0 to 1.
pub fn skill_chance(skill: u32, difficulty: u32) -> f64 {
    1.0 - 1.0 / (1.0 + (0.03 * (f64::from(skill) - f64::from(difficulty))).exp())
}

fn at_least(least: f32, unenchanted: f32, enchanted: f32) -> u32 {
    enchanted.round().max(if unenchanted >= least { least } else { 1.0 }) as u32
}

impl Sheet {
    /// With enchantments and vitae. For a vital, this is its maximum.
    pub fn value(&self, of: Trait) -> u32 {
        self.scores.get(of).buffed
    }

    /// With no enchantments or vitae, on it or on the attributes that it follows from.
    pub fn base(&self, of: Trait) -> u32 {
        self.scores.get(of).base
    }

    /// With enchantments.
    pub fn attribute(&self, attribute: PropertyAttribute) -> u32 {
        self.value(Trait::Attribute(attribute))
    }

    /// How much health, stamina or mana is left.
    pub fn vital(&self, vital: Vital) -> u32 {
        self.vital_level(vital).current
    }

    /// With enchantments and vitae.
    pub fn max_vital(&self, vital: Vital) -> u32 {
        self.value(Trait::Vital(vital))
    }

    /// With enchantments and vitae.
    pub fn skill(&self, skill: Skill) -> u32 {
        self.value(Trait::Skill(skill))
    }

    /// The burden of all that the player carries and wears.
    pub fn encumbrance(&self) -> u32 {
        self.count(PropertyInt::EncumbranceVal)
    }

    /// The burden that the player can carry at full speed. It cannot pick up more than three times this.
    pub fn capacity(&self) -> u32 {
        let augmentations = self.count(PropertyInt::AugmentationIncreasedCarryingCapacity);
        let each_point = BURDEN_A_POINT + BURDEN_AN_AUGMENTATION * augmentations.min(MOST_CARRYING_AUGMENTATIONS);
        self.attribute(PropertyAttribute::Strength).saturating_mul(each_point)
    }

    /// [`Self::encumbrance`] as a share of [`Self::capacity`].
    pub fn burden(&self) -> f32 {
        self.encumbrance() as f32 / self.capacity().max(1) as f32
    }

    /// How fast the player runs, as a multiple of its animation's own speed.
    pub fn run_rate(&self) -> f32 {
        motion::run_rate(self.skill(Skill::Run), self.running_burden())
    }

    /// The rate at which the player does run. Above a skill of 800 it is less than the server's.
    pub fn retail_run_rate(&self) -> f32 {
        motion::retail_run_rate(self.skill(Skill::Run), self.running_burden())
    }

    fn running_burden(&self) -> f32 {
        if self.is_exhausted() { EXHAUSTED_BURDEN } else { self.burden() }
    }

    pub(in crate::game) fn jump_speed(&self, power: f32) -> f32 {
        motion::jump_speed(if self.is_exhausted() { 0 } else { self.skill(Skill::Jump) }, self.burden(), power)
    }

    fn is_exhausted(&self) -> bool {
        self.vital(Vital::Stamina) == 0
    }

    /// Works every trait out again, and tells of those that have changed, and of one that has been `raised`.
    pub(super) fn recount(&mut self, raised: Option<Trait>) {
        let scores = Arc::new(self.count_scores());
        let before = std::mem::replace(&mut self.scores, scores);
        let attributes = ATTRIBUTES.into_iter().map(|(attribute, _)| Trait::Attribute(attribute));
        let vitals = VITALS.into_iter().map(|(vital, _)| Trait::Vital(vital));
        let skills = Skill::NAMED.iter().copied().filter(|skill| self.skills.contains_key(skill)).map(Trait::Skill);
        for each in attributes.chain(vitals).chain(skills) {
            if raised == Some(each) || self.scores.get(each) != before.get(each) {
                self.events.push(SheetEvent::Trait(each));
            }
        }
    }

    /// All are 0 until the server has described the player.
    pub(super) fn count_scores(&self) -> Scores {
        let mut scores = Scores::default();
        if self.vitals.is_none() {
            return scores;
        }
        let bonuses = Bonuses::of(&self.properties);
        let vitae = self.vitae();
        for (attribute, _) in ATTRIBUTES {
            scores.attributes[u32::from(attribute) as usize] = self.count_attribute(attribute);
        }
        scores.vitals = VITALS.map(|(vital, _)| self.count_vital(vital, &scores, &bonuses, vitae));
        scores.skills =
            std::array::from_fn(|number| self.count_skill((number as u32).into(), &scores, &bonuses, vitae));
        scores
    }

    fn count_attribute(&self, attribute: PropertyAttribute) -> Score {
        let level = self.attribute_level(attribute);
        let base = level.innate_points.saturating_add(level.points_raised);
        let multiplier = self.enchantments.multiplier(EnchantmentTypeFlags::ATTRIBUTE, attribute.into());
        let addends = self.enchantments.addends(EnchantmentTypeFlags::ATTRIBUTE, attribute.into());
        let enchanted = base as f32 * multiplier + addends.map(f32::trunc).sum::<f32>();
        Score { base, buffed: at_least(LEAST_ATTRIBUTE, base as f32, enchanted) }
    }

    fn count_vital(&self, vital: Vital, scores: &Scores, bonuses: &Bonuses, vitae: f32) -> Score {
        let level = self.vital_level(vital).attribute;
        let bonus = if vital == Vital::Health { bonuses.health } else { 0.0 };
        let own = level.innate_points as f32 + level.points_raised as f32 + bonus;
        let (from_base, from_buffed) = scores.work_out(&self.formulas.vitals[vital as usize]);
        let key = vital.maximum().into();
        let multiplier = self.enchantments.multiplier(EnchantmentTypeFlags::SECOND_ATT, key);
        let addend: f32 = self.enchantments.addends(EnchantmentTypeFlags::SECOND_ATT, key).sum();
        let enchanted = (own + from_buffed) * multiplier * vitae + addend;
        Score { base: (own + from_base) as u32, buffed: at_least(LEAST_VITAL, own + from_buffed, enchanted) }
    }

    fn count_skill(&self, skill: Skill, scores: &Scores, bonuses: &Bonuses, vitae: f32) -> Score {
        let level = self.skill_level(skill);
        // ACE takes a skill that a character lacks to be untrained.
        let training = self.skills.get(&skill).map_or(SkillAdvancementClass::Untrained, |level| level.training_level);
        let is_specialized = training == SkillAdvancementClass::Specialized;
        let is_trained = is_specialized || training == SkillAdvancementClass::Trained;
        let (from_base, from_buffed) = match self.formulas.skills.get(&skill) {
            Some((formula, _)) if is_trained => scores.work_out(formula),
            Some((formula, true)) if training == SkillAdvancementClass::Untrained => scores.work_out(formula),
            _ => (0.0, 0.0),
        };
        let (augmentation, family) = bonuses.of_family(skill);
        let own = level.innate_points as f32
            + f32::from(level.points_raised)
            + bonuses.all_skills
            + augmentation
            + if is_trained { bonuses.trained_skills } else { 0.0 };
        let beyond_vitae = bonuses.jack_of_all_trades + if is_specialized { bonuses.specialized_skills } else { 0.0 };
        let multiplier = self.enchantments.multiplier(EnchantmentTypeFlags::SKILL, skill.into());
        let addend = self.enchantments.addends(EnchantmentTypeFlags::SKILL, skill.into()).map(f32::trunc).sum::<f32>()
            + family.map_or(0.0, |family| self.enchantments.addend_of_family(family).round_ties_even());
        let enchanted = (own + from_buffed) * multiplier * vitae + beyond_vitae + addend;
        Score { base: (own + from_base) as u32, buffed: enchanted.round() as u32 }
    }
}
