//! Spending experience and skill credits.

use super::{Game, GameTables, Sheet, Vital};
use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::{GameAction, PropertyAttribute2nd, PropertyInt, PropertyInt64, SkillAdvancementClass};

/// In the order in which the game shows them.
pub const ATTRIBUTES: [(PropertyAttribute, &str); 6] = [
    (PropertyAttribute::Strength, "Strength"),
    (PropertyAttribute::Endurance, "Endurance"),
    (PropertyAttribute::Coordination, "Coordination"),
    (PropertyAttribute::Quickness, "Quickness"),
    (PropertyAttribute::Focus, "Focus"),
    (PropertyAttribute::Willpower, "Self"),
];
pub const VITALS: [(Vital, &str); 3] = [(Vital::Health, "Health"), (Vital::Stamina, "Stamina"), (Vital::Mana, "Mana")];

/// What experience can be spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    Attribute(PropertyAttribute),
    Vital(Vital),
    Skill(Skill),
}

impl Sheet {
    pub fn level(&self) -> u32 {
        self.properties().int(PropertyInt::Level).unwrap_or(1).cast_unsigned()
    }

    pub fn pyreals(&self) -> u32 {
        self.properties().int(PropertyInt::CoinValue).map_or(0, |it| it.max(0).cast_unsigned())
    }

    pub fn skill_credits(&self) -> u32 {
        self.properties().int(PropertyInt::AvailableSkillCredits).map_or(0, |it| it.max(0).cast_unsigned())
    }

    pub fn total_experience(&self) -> u64 {
        self.properties().int64(PropertyInt64::TotalExperience).map_or(0, |it| it.max(0).cast_unsigned())
    }

    pub fn unspent_experience(&self) -> u64 {
        self.properties().int64(PropertyInt64::AvailableExperience).map_or(0, |it| it.max(0).cast_unsigned())
    }

    /// The experience gained since this level began, and what the whole of it takes. `None` at the top.
    pub fn progress(&self, tables: &GameTables) -> Option<(u64, u64)> {
        let &[from, to] = tables.experience()?.levels.get(self.level() as usize..)?.first_chunk()?;
        Some((self.total_experience().saturating_sub(from), to.saturating_sub(from)))
    }

    pub fn value(&self, of: Trait) -> u32 {
        match of {
            Trait::Attribute(attribute) => self.attribute(attribute),
            Trait::Vital(vital) => self.max_vital(vital),
            Trait::Skill(skill) => self.skill(skill),
        }
    }

    /// The experience for up to so many more ranks. `None` at the top, and for a skill that is not trained.
    pub fn cost_to_raise(&self, tables: &GameTables, what: Trait, ranks: u32) -> Option<u32> {
        let table = tables.experience()?;
        let (steps, spent) = match what {
            Trait::Attribute(attribute) => (&table.attributes, self.attribute_level(attribute).experience_spent),
            Trait::Vital(vital) => (&table.vitals, self.vital_level(vital).attribute.experience_spent),
            Trait::Skill(skill) => match self.skill_level(skill) {
                it if it.training_level == SkillAdvancementClass::Trained => {
                    (&table.trained_skills, it.experience_spent)
                }
                it if it.training_level == SkillAdvancementClass::Specialized => {
                    (&table.specialized_skills, it.experience_spent)
                }
                _ => return None,
            },
        };
        Some(steps.iter().filter(|step| **step > spent).take(ranks as usize).last()? - spent)
    }

    /// In credits. `None` for a skill that is trained already.
    pub fn cost_to_train(&self, tables: &GameTables, skill: Skill) -> Option<u32> {
        let is_trained = matches!(
            self.skill_level(skill).training_level,
            SkillAdvancementClass::Trained | SkillAdvancementClass::Specialized
        );
        tables.skill(skill).filter(|_| !is_trained)?.trained_cost.try_into().ok()
    }
}

impl Game {
    /// ACE says nothing when it will not, so the reason is given here.
    pub(super) fn raise(&mut self, what: Trait, ranks: u32) {
        let experience = match self.sheet.cost_to_raise(&self.tables, what, ranks) {
            Some(cost) if u64::from(cost) <= self.sheet.unspent_experience() => cost,
            Some(cost) => return self.notify(format!("That takes {cost} experience, which is more than you have.")),
            None => return self.notify("That cannot be raised.".into()),
        };
        let vital = |r#type| GameAction::RaiseVital { r#type, experience };
        self.act(match what {
            Trait::Attribute(r#type) => GameAction::RaiseAttribute { r#type, experience },
            Trait::Vital(Vital::Health) => vital(PropertyAttribute2nd::MaxHealth),
            Trait::Vital(Vital::Stamina) => vital(PropertyAttribute2nd::MaxStamina),
            Trait::Vital(Vital::Mana) => vital(PropertyAttribute2nd::MaxMana),
            Trait::Skill(skill) => GameAction::RaiseSkill { skill, experience },
        });
    }

    pub(super) fn train(&mut self, skill: Skill) {
        match self.sheet.cost_to_train(&self.tables, skill) {
            Some(credits) if credits <= self.sheet.skill_credits() => {
                self.act(GameAction::TrainSkill { skill, credits })
            }
            Some(credits) => self.notify(format!("That takes {credits} skill credits, which is more than you have.")),
            None => self.notify("That cannot be trained.".into()),
        }
    }
}
