//! Experience and skill credits, and what they can buy.

use super::{Sheet, Trait};
use crate::dat::records::Skill;
use crate::game::GameTables;
use crate::net::messages::{PropertyInt, PropertyInt64, SkillAdvancementClass};

impl Sheet {
    /// The character's level.
    pub fn level(&self) -> u32 {
        self.properties().int(PropertyInt::Level).unwrap_or(1).cast_unsigned()
    }

    /// The coins in all its packs.
    pub fn pyreals(&self) -> u32 {
        self.count(PropertyInt::CoinValue)
    }

    /// Those that have not been spent.
    pub fn skill_credits(&self) -> u32 {
        self.count(PropertyInt::AvailableSkillCredits)
    }

    /// All that it has ever earned.
    pub fn total_experience(&self) -> u64 {
        self.experience(PropertyInt64::TotalExperience)
    }

    /// What it has left to raise traits with.
    pub fn unspent_experience(&self) -> u64 {
        self.experience(PropertyInt64::AvailableExperience)
    }

    pub(super) fn experience(&self, key: PropertyInt64) -> u64 {
        self.properties().int64(key).map_or(0, |points| points.max(0).cast_unsigned())
    }

    /// The experience gained since this level began, and what the whole of it takes. `None` at the top.
    pub fn progress(&self, tables: &GameTables) -> Option<(u64, u64)> {
        let &[from, to] = tables.experience()?.levels.get(self.level() as usize..)?.first_chunk()?;
        Some((self.total_experience().saturating_sub(from), to.saturating_sub(from)))
    }

    /// The experience for up to so many more ranks. `None` at the top, and for a skill that is not trained.
    pub fn cost_to_raise(&self, tables: &GameTables, what: Trait, ranks: u32) -> Option<u32> {
        let (steps, spent) = self.steps_left(tables, what)?;
        Some(steps[..steps.len().min(ranks as usize)].last()?.saturating_sub(spent))
    }

    /// How many more ranks the unspent experience pays for.
    pub fn affordable_ranks(&self, tables: &GameTables, what: Trait) -> u32 {
        let Some((steps, spent)) = self.steps_left(tables, what) else { return 0 };
        steps.partition_point(|step| u64::from(step.saturating_sub(spent)) <= self.unspent_experience()) as u32
    }

    /// The experience that takes one point off the vitae penalty, and that which ends it. `None` with no penalty.
    pub fn experience_against_vitae(&self) -> Option<(u64, u64)> {
        let died_at = self.properties().int(PropertyInt::DeathLevel).map_or(self.level().into(), f64::from);
        let cost = |percent: u32| {
            let vitae = f64::from(percent) / 100.0;
            ((died_at.powf(2.5) * 2.5 + 20.0) * vitae.powi(5)).round() as u64
        };
        let percent = (self.vitae() * 100.0).round() as u32;
        let earned = u64::from(self.count(PropertyInt::VitaeCpPool));
        let all = (percent..100).map(cost).reduce(u64::saturating_add)?;
        Some((cost(percent).saturating_sub(earned), all.saturating_sub(earned)))
    }

    /// The total experience at each rank that is still to come, and what has been spent so far.
    fn steps_left<'a>(&self, tables: &'a GameTables, what: Trait) -> Option<(&'a [u32], u32)> {
        let table = tables.experience()?;
        let (steps, spent) = match what {
            Trait::Attribute(attribute) => (&table.attributes, self.attribute_level(attribute).experience_spent),
            Trait::Vital(vital) => (&table.vitals, self.vital_level(vital).attribute.experience_spent),
            Trait::Skill(skill) => match self.skill_level(skill) {
                level if level.training_level == SkillAdvancementClass::Trained => {
                    (&table.trained_skills, level.experience_spent)
                }
                level if level.training_level == SkillAdvancementClass::Specialized => {
                    (&table.specialized_skills, level.experience_spent)
                }
                _ => return None,
            },
        };
        Some((&steps[steps.partition_point(|step| *step <= spent)..], spent))
    }

    /// Whether a skill is trained or specialized.
    pub fn is_trained(&self, skill: Skill) -> bool {
        let level = self.skill_level(skill).training_level;
        matches!(level, SkillAdvancementClass::Trained | SkillAdvancementClass::Specialized)
    }

    /// In credits. `None` for a skill that is trained already.
    pub fn cost_to_train(&self, tables: &GameTables, skill: Skill) -> Option<u32> {
        tables.skill(skill).filter(|_| !self.is_trained(skill))?.trained_cost.try_into().ok()
    }
}
