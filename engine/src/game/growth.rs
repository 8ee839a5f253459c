//! Spending experience and skill credits.

use super::{Game, Trait, Vital};
use crate::dat::records::Skill;
use crate::net::messages::{GameAction, PropertyAttribute2nd};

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
