//! What the sheet comes to, with enchantments, vitae and augmentations counted as ACE counts them.

use super::{Sheet, Vital};
use crate::dat::Dats;
use crate::dat::records::{Formula, PropertyAttribute, Skill, SkillTable, VitalTable};
use crate::motion;
use crate::net::messages::{EnchantmentTypeFlags, PropertyAttribute2nd, PropertyInt, SkillAdvancementClass};
use rustc_hash::FxHashMap;

/// What each point of strength carries, and what each of up to five augmentations adds to that.
const BURDEN_A_POINT: f32 = 150.0;
const BURDEN_AN_AUGMENTATION: f32 = 30.0;
/// With no stamina left, a player runs as if carrying this many times its capacity.
const EXHAUSTED_BURDEN: f32 = 3.0;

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
        let vitals = dats
            .get(VitalTable::ID)
            .map_or([of(Endurance, Undef, 2), of(Endurance, Undef, 1), of(Willpower, Undef, 1)], |table| {
                [table.health, table.stamina, table.mana]
            });
        let moving =
            [(Skill::Run, (of(Quickness, Undef, 1), true)), (Skill::Jump, (of(Strength, Coordination, 2), true))];
        let table = dats.get(SkillTable::ID).unwrap_or_default();
        let listed = table.skills.iter().map(|(skill, info)| (*skill, (info.formula, info.min_level == 1)));
        Self { vitals, skills: moving.into_iter().chain(listed).collect() }
    }
}

/// The augmentation that adds to a skill, and the family of skills that one spell can lower together.
fn kinship(skill: Skill) -> (Option<PropertyInt>, EnchantmentTypeFlags) {
    use Skill::*;
    let (attack, neither) = (EnchantmentTypeFlags::ATTACK_SKILLS, EnchantmentTypeFlags::empty());
    match skill {
        LightWeapons | HeavyWeapons | FinesseWeapons | DualWield | TwoHandedCombat | Axe | Dagger | Mace | Spear
        | Staff | Sword | UnarmedCombat => (Some(PropertyInt::AugmentationSkilledMelee), attack),
        MissileWeapons | Bow | Crossbow | Sling | ThrownWeapon => {
            (Some(PropertyInt::AugmentationSkilledMissile), attack)
        }
        WarMagic | LifeMagic | VoidMagic => (Some(PropertyInt::AugmentationSkilledMagic), attack),
        CreatureEnchantment | ItemEnchantment => (Some(PropertyInt::AugmentationSkilledMagic), neither),
        MeleeDefense | MissileDefense | MagicDefense | Shield => (Option::None, EnchantmentTypeFlags::DEFENSE_SKILLS),
        _ => (Option::None, neither),
    }
}

impl Sheet {
    pub fn attribute(&self, attribute: PropertyAttribute) -> u32 {
        let Some(level) = self.attributes.get(&attribute) else { return 0 };
        let base = level.innate_points as f32 + level.points_raised as f32;
        let (factor, addend) =
            self.effects.on(EnchantmentTypeFlags::ATTRIBUTE, attribute.into(), EnchantmentTypeFlags::empty());
        (base * factor + addend).round().max(if base >= 10.0 { 10.0 } else { 1.0 }) as u32
    }

    pub fn vital(&self, vital: Vital) -> u32 {
        self.vital_level(vital).current
    }

    pub fn max_vital(&self, vital: Vital) -> u32 {
        let level = self.vital_level(vital).attribute;
        let (key, bonus) = match vital {
            Vital::Health => (
                PropertyAttribute2nd::MaxHealth,
                2.0 * self.number(PropertyInt::Enlightenment) + self.number(PropertyInt::GearMaxHealth),
            ),
            Vital::Stamina => (PropertyAttribute2nd::MaxStamina, 0.0),
            Vital::Mana => (PropertyAttribute2nd::MaxMana, 0.0),
        };
        let base = self.work_out(&self.formulas.vitals[vital as usize])
            + level.innate_points as f32
            + level.points_raised as f32
            + bonus;
        let (factor, addend) =
            self.effects.on(EnchantmentTypeFlags::SECOND_ATT, key.into(), EnchantmentTypeFlags::empty());
        (base * factor * self.effects.vitae() + addend).round().max(if base >= 5.0 { 5.0 } else { 1.0 }) as u32
    }

    pub fn skill(&self, skill: Skill) -> u32 {
        let level = self.skill_level(skill);
        let is_specialized = level.training_level == SkillAdvancementClass::Specialized;
        let is_trained = is_specialized || level.training_level == SkillAdvancementClass::Trained;
        let formula =
            self.formulas.skills.get(&skill).filter(|(_, needs_no_training)| is_trained || *needs_no_training);
        let (augmentation, family) = kinship(skill);
        let base = formula.map_or(0.0, |(formula, _)| self.work_out(formula))
            + level.innate_points as f32
            + f32::from(level.points_raised)
            + self.number(PropertyInt::LumAugAllSkills)
            + augmentation.map_or(0.0, |augmentation| 10.0 * self.number(augmentation))
            + f32::from(is_trained) * self.number(PropertyInt::Enlightenment);
        let beyond_vitae = 5.0 * self.number(PropertyInt::AugmentationJackOfAllTrades)
            + f32::from(is_specialized) * 2.0 * self.number(PropertyInt::LumAugSkilledSpec);
        let (factor, addend) = self.effects.on(EnchantmentTypeFlags::SKILL, skill.into(), family);
        (base * factor * self.effects.vitae() + beyond_vitae + addend).round() as u32
    }

    /// What the player carries, as a share of what it can carry at full speed.
    pub fn burden(&self) -> f32 {
        let each_point = BURDEN_A_POINT
            + BURDEN_AN_AUGMENTATION * self.number(PropertyInt::AugmentationIncreasedCarryingCapacity).min(5.0);
        self.number(PropertyInt::EncumbranceVal)
            / (self.attribute(PropertyAttribute::Strength) as f32 * each_point).max(1.0)
    }

    pub(in crate::game) fn run_rate(&self) -> f32 {
        motion::run_rate(self.skill(Skill::Run), if self.is_exhausted() { EXHAUSTED_BURDEN } else { self.burden() })
    }

    pub(in crate::game) fn jump_speed(&self, power: f32) -> f32 {
        motion::jump_speed(if self.is_exhausted() { 0 } else { self.skill(Skill::Jump) }, self.burden(), power)
    }

    fn is_exhausted(&self) -> bool {
        self.vital(Vital::Stamina) == 0
    }

    fn work_out(&self, formula: &Formula) -> f32 {
        let sum = self.attribute(formula.attribute1) as f32 + self.attribute(formula.attribute2) as f32;
        if formula.attribute1_multiplier == 0 { 0.0 } else { (sum / formula.divisor.max(1) as f32).round() }
    }

    fn number(&self, key: PropertyInt) -> f32 {
        self.properties.int(key).map_or(0.0, |number| number.max(0) as f32)
    }
}
