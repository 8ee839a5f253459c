//! Vitals, death, experience and what it is spent on.

use super::{ProtocolViolation, Realm};
use crate::dat::records::{PropertyAttribute, Skill};
use crate::net::messages::*;
use crate::sandbox::server::career::HEALTH;
use crate::sandbox::server::item::ItemKind;
use crate::space::Guid;

/// The rank that experience comes to. `None` beyond the last.
fn rank(steps: &[u32], spent: u32) -> Option<u32> {
    (spent <= *steps.last()?).then(|| steps.partition_point(|step| *step <= spent) as u32 - 1)
}

impl Realm {
    pub(super) fn tell_number(&mut self, player: Guid, key: PropertyInt, value: u32) {
        self.tell(player, &ServerMessage::PrivateUpdatePropertyInt { sequence: 0, key, value: value.cast_signed() });
    }

    pub(super) fn has_option(&self, player: Guid, option: CharacterOption) -> bool {
        self.careers.get(&player).is_some_and(|career| career.options.has(option))
    }

    pub(super) fn change_vital(&mut self, player: Guid, vital: usize, by: i32) {
        let Some(career) = self.careers.get_mut(&player) else { return };
        let value = career.vitals[vital].current.saturating_add_signed(by).min(career.most(vital));
        if std::mem::replace(&mut career.vitals[vital].current, value) != value {
            let key = [PropertyAttribute2nd::Health, PropertyAttribute2nd::Stamina, PropertyAttribute2nd::Mana][vital];
            self.tell(player, &ServerMessage::PrivateUpdateAttribute2ndLevel { sequence: 0, key, value });
            self.tell_fellows_of(player);
        }
    }

    pub(super) fn recover(&mut self) {
        let is_hurt = |player: &Guid| {
            self.careers.get(player).is_some_and(|it| (0..3).any(|vital| it.vitals[vital].current < it.most(vital)))
        };
        let resting = self.presences.iter().filter(|(player, it)| it.foe.is_none() && is_hurt(player));
        for player in resting.map(|(player, _)| *player).collect::<Vec<_>>() {
            for vital in 0..3 {
                self.change_vital(player, vital, 1);
            }
        }
    }

    pub(super) fn recall(&mut self, player: Guid) {
        self.teleport(player, self.careers.get(&player).and_then(|career| career.lifestone).unwrap_or(self.start));
    }

    /// It costs nothing here.
    pub(super) fn die(&mut self, player: Guid, message: String) {
        self.end_attack(player);
        self.change_vital(player, HEALTH, i32::MIN);
        self.tell_event(player, GameEvent::VictimNotification { message });
        for career in self.careers.get_mut(&player) {
            career.enchantments.clear();
        }
        self.tell_event(player, GameEvent::MagicPurgeEnchantments);
        self.change_combat_mode(player, CombatMode::NonCombat);
        self.recall(player);
        self.change_vital(player, HEALTH, 10);
    }

    pub(super) fn reward(&mut self, player: Guid, warden: Guid) {
        self.whisper(warden, player, "That is one less for the robbers. Take this for your trouble.".into());
        self.grant(player, ItemKind::Pyreal, 200);
        self.earn(player, 1000);
    }

    pub(super) fn earn(&mut self, player: Guid, amount: u64) {
        let Some((career, table)) = self.careers.get_mut(&player).zip(self.tables.experience()) else { return };
        career.experience = career.experience + amount;
        career.unspent = career.unspent + amount;
        let before = career.level;
        while table.levels.get(career.level as usize + 1).is_some_and(|next| *next <= career.experience) {
            career.level += 1;
            career.credits += table.skill_credits[career.level as usize];
        }
        let text = (career.level > before).then(|| format!("You are now level {}!", career.level));
        for text in text {
            self.tell(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Advancement })
        }
        self.tell_experience(player);
    }

    fn tell_experience(&mut self, player: Guid) {
        let career = &self.careers[&player];
        let longs =
            [(PropertyInt64::TotalExperience, career.experience), (PropertyInt64::AvailableExperience, career.unspent)];
        for (key, value) in [(PropertyInt::Level, career.level), (PropertyInt::AvailableSkillCredits, career.credits)] {
            self.tell_number(player, key, value);
        }
        for (key, value) in longs {
            self.tell(
                player,
                &ServerMessage::PrivateUpdatePropertyInt64 { sequence: 0, key, value: value.cast_signed() },
            );
        }
    }

    /// Like ACE, it says nothing to a request that it will not grant.
    pub(super) fn advance(&mut self, player: Guid, action: &GameAction) {
        match self.try_advance(player, action) {
            Some(news) => self.tell(player, &news),
            None => return self.violations.note(ProtocolViolation::BadRequest),
        }
        self.tell_experience(player);
    }

    fn try_advance(&mut self, player: Guid, action: &GameAction) -> Option<ServerMessage> {
        let career = self.careers.get_mut(&player)?;
        let table = self.tables.experience()?;
        let unspent = &mut career.unspent;
        let mut spend = |steps: &[u32], spent: &mut u32, amount: u32| {
            let left = unspent.checked_sub(amount.into())?;
            let rank = rank(steps, spent.checked_add(amount)?)?;
            *unspent = left;
            *spent = *spent + amount;
            Some(rank)
        };
        let place = |key: Skill| career.skills.iter().position(|(skill, _)| *skill == key);
        Some(match *action {
            GameAction::RaiseAttribute { r#type: key, experience } if key != PropertyAttribute::Undef => {
                let level = career.attributes.get_mut(u32::from(key) as usize - 1)?;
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
                let level = &mut career.vitals[u32::from(key) as usize / 2];
                level.attribute.points_raised =
                    spend(&table.vitals, &mut level.attribute.experience_spent, experience)?;
                ServerMessage::PrivateUpdateVital { sequence: 0, key, value: *level }
            }
            GameAction::RaiseSkill { skill: key, experience } => {
                let place = place(key)?;
                let level = &mut career.skills[place].1;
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
                    .filter(|place| career.skills[*place].1.training_level == SkillAdvancementClass::Untrained)?;
                career.credits = career.credits.checked_sub(credits)?;
                career.skills[place].1.training_level = SkillAdvancementClass::Trained;
                ServerMessage::PrivateUpdateSkill { sequence: 0, key, value: career.skills[place].1 }
            }
            _ => return None,
        })
    }

    /// Gives back an action that is no preference.
    pub(super) fn note_preference(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        let options = &mut self.careers.get_mut(&player)?.options;
        match action {
            GameAction::SetSingleCharacterOption { option, value } => options.set(option, value),
            GameAction::AddShortCut(new) if new.index < 18 => {
                options.shortcuts.as_mut()?.retain(|it| it.index != new.index);
                options.shortcuts.as_mut()?.push(new);
            }
            GameAction::RemoveShortCut { index } => options.shortcuts.as_mut()?.retain(|it| it.index != index),
            GameAction::AddSpellFavorite { spell_id, index, spell_bar }
                if crate::sandbox::content::SPELLS.contains(&spell_id.id) =>
            {
                let bar = options.spell_bars.get_mut(spell_bar as usize).filter(|bar| !bar.contains(&spell_id))?;
                bar.insert(bar.len().min(index as usize), spell_id);
            }
            GameAction::RemoveSpellFavorite { spell_id, spell_bar } => {
                options.spell_bars.get_mut(spell_bar as usize)?.retain(|it| *it != spell_id)
            }
            other => return Some(other),
        }
        None
    }
}
