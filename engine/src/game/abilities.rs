//! What the player's attributes, skills and load mean for running and jumping. Enchantments are not counted yet.

use crate::dat::Dats;
use crate::dat::records::{Attribute, Formula, Skill, SkillTable};
use crate::motion;
use crate::net::messages::{AttributeLevel, GameEvent, IntProperty, ServerMessage, SkillLevel};
use rustc_hash::FxHashMap;

/// What each point of strength carries, and what each of up to five augmentations adds to that.
const BURDEN_A_POINT: i32 = 150;
const BURDEN_AN_AUGMENTATION: i32 = 30;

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
        (innate.round()
            + self.skills.get(&skill).map_or(0.0, |level| level.innate_points as f32 + f32::from(level.points_raised)))
            as u32
    }

    fn burden(&self) -> f32 {
        let number = |key| self.numbers.get(&key).copied().unwrap_or(0).max(0);
        let each_point = BURDEN_A_POINT + BURDEN_AN_AUGMENTATION * number(IntProperty::CarryingAugmentations).min(5);
        number(IntProperty::Encumbrance) as f32 / (self.attribute(Attribute::Strength) * each_point as f32).max(1.0)
    }

    pub(super) fn run_rate(&self) -> f32 {
        motion::run_rate(self.skill(Skill::Run, &self.run), self.burden())
    }

    pub(super) fn jump_speed(&self, power: f32) -> f32 {
        motion::jump_speed(self.skill(Skill::Jump, &self.jump), self.burden(), power)
    }
}
