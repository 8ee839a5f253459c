//! Experience, and what it is spent on.

use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::*;
use crate::space::Guid;

/// The rank that the experience spent has bought, or `None` if it is more than the last rank costs.
fn rank(steps: &[u32], spent: u32) -> Option<u32> {
    (spent <= *steps.last()?).then(|| steps.partition_point(|step| *step <= spent) as u32 - 1)
}

impl ServerWorld {
    pub(super) fn send_int_property(&mut self, player: Guid, key: PropertyInt, value: u32) {
        self.send(player, &ServerMessage::PrivateUpdatePropertyInt { sequence: 0, key, value: value.cast_signed() });
    }

    pub(super) fn earn(&mut self, player: Guid, amount: u64) {
        self.work_off_vitae(player, amount);
        let Some((character, table)) = self.characters.get_mut(&player).zip(self.tables.experience()) else { return };
        character.experience += amount;
        character.unspent += amount;
        let before = character.level;
        while table.levels.get(character.level as usize + 1).is_some_and(|next| *next <= character.experience) {
            character.level += 1;
            character.credits += table.skill_credits[character.level as usize];
        }
        if character.level > before {
            let text = format!("You are now level {}!", character.level);
            let credits = character.credits;
            let level = character.level;
            self.send_experience(player);
            self.send_int_property(player, PropertyInt::Level, level);
            self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Advancement });
            return self.send_int_property(player, PropertyInt::AvailableSkillCredits, credits);
        }
        self.send_experience(player);
    }

    fn send_experience(&mut self, player: Guid) {
        let character = &self.characters[&player];
        let longs = [
            (PropertyInt64::TotalExperience, character.experience),
            (PropertyInt64::AvailableExperience, character.unspent),
        ];
        for (key, value) in longs {
            self.send(
                player,
                &ServerMessage::PrivateUpdatePropertyInt64 { sequence: 0, key, value: value.cast_signed() },
            );
        }
    }

    /// Like ACE, it says nothing to a request that it will not grant.
    pub(super) fn advance(&mut self, player: Guid, action: &GameAction) {
        match self.try_advance(player, action) {
            Some(update) => self.send(player, &update),
            None => return self.violations.note(ProtocolViolation::BadRequest),
        }
        if matches!(action, GameAction::TrainSkill { .. }) {
            self.send_int_property(player, PropertyInt::AvailableSkillCredits, self.characters[&player].credits);
        } else {
            self.send_experience(player);
        }
    }

    fn try_advance(&mut self, player: Guid, action: &GameAction) -> Option<ServerMessage> {
        let character = self.characters.get_mut(&player)?;
        let table = self.tables.experience()?;
        let unspent = &mut character.unspent;
        let mut spend = |steps: &[u32], spent: &mut u32, amount: u32| {
            let left = unspent.checked_sub(amount.into())?;
            let rank = rank(steps, spent.checked_add(amount)?)?;
            *unspent = left;
            *spent += amount;
            Some(rank)
        };
        let place = |key: Skill| character.skills.iter().position(|(skill, _)| *skill == key);
        Some(match *action {
            GameAction::RaiseAttribute { r#type: key, experience } if key != PropertyAttribute::Undef => {
                let level = character.attributes.get_mut(u32::from(key) as usize - 1)?;
                level.points_raised = spend(&table.attributes, &mut level.experience_spent, experience)?;
                ServerMessage::PrivateUpdateAttribute { sequence: 0, key, value: *level }
            }
            GameAction::RaiseVital {
                r#type:
                    key @ (PropertyAttribute2nd::MaxHealth
                    | PropertyAttribute2nd::MaxStamina
                    | PropertyAttribute2nd::MaxMana),
                experience,
            } => {
                let level = &mut character.vitals[u32::from(key) as usize / 2];
                level.attribute.points_raised =
                    spend(&table.vitals, &mut level.attribute.experience_spent, experience)?;
                ServerMessage::PrivateUpdateVital { sequence: 0, key, value: *level }
            }
            GameAction::RaiseSkill { skill: key, experience } => {
                let place = place(key)?;
                let level = &mut character.skills[place].1;
                let steps = match level.training_level {
                    SkillAdvancementClass::Trained => &table.trained_skills,
                    SkillAdvancementClass::Specialized => &table.specialized_skills,
                    _ => return None,
                };
                level.points_raised = spend(steps, &mut level.experience_spent, experience)? as u16;
                ServerMessage::PrivateUpdateSkill { sequence: 0, key, value: *level }
            }
            GameAction::TrainSkill { skill: key, credits }
                if self.tables.skill(key)?.trained_cost == credits.cast_signed() =>
            {
                let place = place(key)
                    .filter(|place| character.skills[*place].1.training_level == SkillAdvancementClass::Untrained)?;
                character.credits = character.credits.checked_sub(credits)?;
                character.skills[place].1.training_level = SkillAdvancementClass::Trained;
                ServerMessage::PrivateUpdateSkill { sequence: 0, key, value: character.skills[place].1 }
            }
            _ => return None,
        })
    }
}
