//! What the player's attributes, skills and load mean for running and jumping. Enchantments are not counted yet.

use crate::dat::Dats;
use crate::dat::records::{Attribute, Formula, Skill, SkillTable};
use crate::motion;
use crate::net::messages::{AttributeLevel, GameEvent, IntProperty, ServerMessage, SkillLevel, Training};
use rustc_hash::FxHashMap;

/// What each point of strength carries, and what each of up to five augmentations adds to that.
const BURDEN_A_POINT: f32 = 150.0;
const BURDEN_AN_AUGMENTATION: f32 = 30.0;

pub(super) struct Abilities {
    run: Formula,
    jump: Formula,
    attributes: FxHashMap<Attribute, AttributeLevel>,
    skills: FxHashMap<Skill, SkillLevel>,
    numbers: FxHashMap<IntProperty, i32>,
}

impl Abilities {
    /// Dats with no skill table get retail's formulas.
    pub(super) fn new(dats: &Dats) -> Self {
        let table = dats.get(SkillTable::ID).unwrap_or_default();
        let formula = |skill, attribute1, attribute2, divisor| {
            table
                .skills
                .get(skill)
                .map_or(Formula { attribute1, attribute2, divisor, ..Formula::default() }, |info| info.formula)
        };
        Self {
            run: formula(Skill::Run, Attribute::Quickness, Attribute::None, 1),
            jump: formula(Skill::Jump, Attribute::Strength, Attribute::Coordination, 2),
            attributes: FxHashMap::default(),
            skills: FxHashMap::default(),
            numbers: FxHashMap::default(),
        }
    }

    /// Says whether the message was a whole description of the player.
    pub(super) fn learn(&mut self, message: &ServerMessage) -> bool {
        match message {
            ServerMessage::GameEvent { event: GameEvent::PlayerDescription(description), .. } => {
                let all = description.qualities.attributes.unwrap_or_default();
                let levels = [all.strength, all.endurance, all.quickness, all.coordination, all.focus, all.willpower];
                self.attributes = (1..).map(Attribute::from).zip(levels).collect();
                self.skills = description.qualities.skills.iter().flat_map(|skills| skills.iter().copied()).collect();
                self.numbers = description
                    .base_qualities
                    .int_properties
                    .iter()
                    .flat_map(|numbers| numbers.iter().copied())
                    .collect();
                return true;
            }
            ServerMessage::PrivateUpdateAttribute { key, value, .. } if !matches!(key, Attribute::Other(_)) => {
                _ = self.attributes.insert(*key, *value)
            }
            ServerMessage::PrivateUpdateSkill { key: key @ (Skill::Run | Skill::Jump), value, .. } => {
                _ = self.skills.insert(*key, *value)
            }
            ServerMessage::PrivateUpdatePropertyInt { key, value, .. } if !matches!(key, IntProperty::Other(_)) => {
                _ = self.numbers.insert(*key, *value)
            }
            _ => {}
        }
        false
    }

    fn attribute(&self, attribute: Attribute) -> f32 {
        self.attributes.get(&attribute).map_or(0.0, |level| level.innate_points as f32 + level.points_raised as f32)
    }

    fn skill(&self, skill: Skill, formula: &Formula) -> u32 {
        let innate =
            (self.attribute(formula.attribute1) + self.attribute(formula.attribute2)) / formula.divisor.max(1) as f32;
        let level = self.skills.get(&skill).copied().unwrap_or_default();
        (innate.round()
            + level.innate_points as f32
            + f32::from(level.points_raised)
            + self.bonus(level.training_level)) as u32
    }

    /// What augmentations, auras and enlightenment add to every skill that is trained this far.
    fn bonus(&self, training: Training) -> f32 {
        let (if_trained, if_specialized) = match training {
            Training::Specialized => (1.0, 2.0),
            Training::Trained => (1.0, 0.0),
            _ => (0.0, 0.0),
        };
        5.0 * self.number(IntProperty::JackOfAllTrades)
            + self.number(IntProperty::AllSkillsAura)
            + if_trained * self.number(IntProperty::Enlightenment)
            + if_specialized * self.number(IntProperty::SpecializedSkillsAura)
    }

    fn number(&self, key: IntProperty) -> f32 {
        self.numbers.get(&key).map_or(0.0, |number| *number.max(&0) as f32)
    }

    fn burden(&self) -> f32 {
        let each_point =
            BURDEN_A_POINT + BURDEN_AN_AUGMENTATION * self.number(IntProperty::CarryingAugmentations).min(5.0);
        self.number(IntProperty::Encumbrance) / (self.attribute(Attribute::Strength) * each_point).max(1.0)
    }

    pub(super) fn run_rate(&self) -> f32 {
        motion::run_rate(self.skill(Skill::Run, &self.run), self.burden())
    }

    pub(super) fn jump_speed(&self, power: f32) -> f32 {
        motion::jump_speed(self.skill(Skill::Jump, &self.jump), self.burden(), power)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Wire;

    /// In this capture ACE describes the player, and later tells everyone how fast that player runs.
    #[test]
    #[ignore = "needs ACDREAM_CONFORMANCE_DIR"]
    fn the_run_rate_is_the_one_that_ace_works_out() {
        let capture = std::env::var("ACDREAM_CONFORMANCE_DIR").unwrap() + "/net/others-second.jsonl";
        let mut abilities = Abilities::new(&Dats::from_archives(Default::default(), Vec::new()).unwrap());
        for line in std::fs::read_to_string(capture).unwrap().lines() {
            let line: serde_json::Value = serde_json::from_str(line).unwrap();
            let payload = hex::decode(line["payload"].as_str().unwrap()).unwrap();
            if line["dir"] == "s2c"
                && let Ok(message) = ServerMessage::from_bytes(&payload)
            {
                abilities.learn(&message);
            }
        }
        assert!((abilities.run_rate() - 1.514_227_6).abs() < 1e-6, "{}", abilities.run_rate());
    }

    #[test]
    fn bonuses_depend_on_how_far_a_skill_is_trained() {
        use IntProperty::*;
        let mut abilities = Abilities::new(&Dats::from_archives(Default::default(), Vec::new()).unwrap());
        abilities.numbers.extend([
            (JackOfAllTrades, 1),
            (AllSkillsAura, 10),
            (Enlightenment, 3),
            (SpecializedSkillsAura, 4),
        ]);
        assert_eq!(
            [Training::Untrained, Training::Trained, Training::Specialized].map(|it| abilities.bonus(it)),
            [15.0, 18.0, 26.0]
        );
    }
}
