//! Loot rules in English: what each asks, why an item meets it or not, and what is probably wrong with it.

use super::item::Item;
use super::requirement::matching_spells;
use super::{ColorMatch, Field, LootAction, LootProfile, Requirement, armor_parts};
use crate::game::{GameState, Trait};
use crate::world::WorldObject;
use serde::Serialize;
use std::fmt;

/// How one requirement of a rule came out for an item.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// The rule's index, from 0.
    pub rule: usize,
    /// The requirement's index in the rule, from 0.
    pub requirement: usize,
    pub asks: String,
    /// What the item or the character has, where that can be said.
    pub found: Option<String>,
    pub holds: bool,
}

impl LootProfile {
    /// The reasons for [`Self::verdict_as_known`]: one requirement that failed for each rule that was passed over, and
    /// then all those of the rule that matched.
    pub fn explain(&self, state: GameState<'_>, item: &WorldObject) -> Vec<Finding> {
        let item = Item::new(state, item);
        let mut findings = Vec::new();
        for (index, rule) in self.rules.iter().enumerate() {
            let finding = |(number, requirement): (usize, &Requirement)| Finding {
                rule: index,
                requirement: number,
                asks: requirement.to_string(),
                found: requirement.found(&item),
                holds: requirement.holds(&item),
            };
            let numbered = || rule.requirements.iter().enumerate();
            let disabling = numbered().find(|(_, requirement)| **requirement == Requirement::Disabled(true));
            match disabling.or_else(|| numbered().find(|(_, requirement)| !requirement.holds(&item))) {
                Some(failed) => findings.push(finding(failed)),
                None => {
                    findings.extend(numbered().map(finding));
                    break;
                }
            }
        }
        findings
    }

    /// What its enabled rules ask for that we would not carry out.
    pub fn unsupported(&self) -> Vec<String> {
        let mut unsupported = Vec::new();
        for rule in self.rules.iter().filter(|rule| rule.is_enabled()) {
            if let LootAction::Other(number) = rule.action {
                unsupported.push(format!("loot action {number}"));
            }
            for requirement in &rule.requirements {
                if let Requirement::Unknown { kind, .. } = requirement {
                    unsupported.push(format!("loot requirement {kind}"));
                }
            }
        }
        unsupported.sort();
        unsupported.dedup();
        unsupported
    }

    /// What is probably wrong with its enabled rules, each as a sentence.
    pub fn mistakes(&self) -> Vec<String> {
        let mut mistakes = Vec::new();
        let mut takes_all = None;
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.is_enabled()) {
            let mut note = |mistake: String| mistakes.push(format!("rule {index}, \"{}\", {mistake}", rule.name));
            if let Some(earlier) = takes_all {
                note(format!("is never reached, as rule {earlier} matches every item"));
            } else if rule.requirements.iter().all(|requirement| matches!(requirement, Requirement::Disabled(_))) {
                takes_all = Some(index);
            }
            for problem in rule.requirements.iter().filter_map(Requirement::problem) {
                note(problem);
            }
        }
        mistakes
    }
}

impl Requirement {
    /// Why it cannot work as it was meant to, as the rest of a sentence about its rule.
    pub fn problem(&self) -> Option<String> {
        if let Self::DamagePercentAtLeast(_) = self {
            return Some("asks for a damage percentage, which never holds".into());
        }
        self.clone().fields().into_iter().find_map(|(_, field)| match field {
            Field::Pattern(pattern) => Some(format!("has a faulty pattern \"{pattern}\": {}", pattern.problem()?)),
            Field::ArmorPart(part) if armor_parts().all(|known| known != part) => {
                Some(format!("names a part of armour that is not known, \"{part}\""))
            }
            _ => None,
        })
    }

    fn found(&self, item: &Item<'_>) -> Option<String> {
        let sheet = item.state.sheet;
        let rounded = |number: f64| ((number * 1e4).round() / 1e4).to_string();
        let list = |names: Vec<&str>| if names.is_empty() { "none".into() } else { names.join(", ") };
        Some(match *self {
            Self::Class(_) => item.class.to_string(),
            Self::Text { key, .. } => format!("\"{}\"", key.value(item.object).unwrap_or_default()),
            Self::IntAtMost { key, .. }
            | Self::IntAtLeast { key, .. }
            | Self::IntEquals { key, .. }
            | Self::IntDiffers { key, .. } => item.int(key).to_string(),
            Self::IntHasFlag { key, .. } => format!("{:#X}", item.int(key)),
            Self::FloatAtMost { key, .. } | Self::FloatAtLeast { key, .. } => rounded(item.float(key)),
            Self::BuffedIntAtLeast { key, .. } => rounded(item.buffed_int(key)),
            Self::BuffedFloatAtLeast { key, .. } => rounded(item.buffed_float(key)),
            Self::SpellName(ref pattern) => list(matching_spells(item, pattern, &Default::default()).collect()),
            Self::SpellMatches { ref pattern, ref except, .. } => {
                list(matching_spells(item, pattern, except).collect())
            }
            Self::SpellCountAtLeast(_) => item.spells().count().to_string(),
            Self::LeastDamageAtLeast(_) => rounded(item.least_damage()),
            Self::MedianDamageAtLeast(_) => rounded(item.median_damage()),
            Self::MissileDamageAtLeast(_) => rounded(item.missile_damage()),
            Self::TinkeredDamageAtLeast(_) => rounded(item.tinkered_damage(item.tinkers_left())),
            Self::TinkeredMelee { defense, attack, .. } => {
                item.tinkered_towards(defense, attack).map(rounded).join(", ")
            }
            Self::TotalRatingsAtLeast(_) => rounded(item.total_ratings()),
            Self::SlotPalette { slot, .. } => item.palettes().get(usize::try_from(slot).ok()?)?.sub_id.to_string(),
            Self::SkillAtLeast { skill, .. } => sheet.skill(skill).to_string(),
            Self::BaseSkillBetween { skill, .. } => sheet.base(Trait::Skill(skill)).to_string(),
            Self::FreeSlotsAtLeast(_) => item.free_slots().to_string(),
            Self::LevelAtLeast(_) | Self::LevelAtMost(_) => sheet.level().to_string(),
            _ => return None,
        })
    }
}

impl fmt::Display for ColorMatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "within {}° and {} of #{red:02X}{green:02X}{blue:02X}", self.hue_difference, self.shade_difference)
    }
}

/// What must be so for it to hold.
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(class) => write!(f, "the class is {class}"),
            Self::Text { key, pattern } => write!(f, "{key} matches \"{pattern}\""),
            Self::IntAtMost { key, value } => write!(f, "{key} is at most {value}"),
            Self::IntAtLeast { key, value } => write!(f, "{key} is at least {value}"),
            Self::IntEquals { key, value } => write!(f, "{key} is {value}"),
            Self::IntDiffers { key, value } => write!(f, "{key} is not {value}"),
            Self::IntHasFlag { key, value } => write!(f, "{key} has a flag of {value:#X}"),
            Self::FloatAtMost { key, value } => write!(f, "{key} is at most {value}"),
            Self::FloatAtLeast { key, value } => write!(f, "{key} is at least {value}"),
            Self::BuffedIntAtLeast { key, value } => write!(f, "buffed {key} is at least {value}"),
            Self::BuffedFloatAtLeast { key, value } => write!(f, "buffed {key} is at least {value}"),
            Self::SpellName(pattern) => write!(f, "a spell matches \"{pattern}\""),
            Self::SpellMatches { pattern, except, count } if except.as_str().trim().is_empty() => {
                write!(f, "{count} or more spells match \"{pattern}\"")
            }
            Self::SpellMatches { pattern, except, count } => {
                write!(f, "{count} or more spells match \"{pattern}\" and not \"{except}\"")
            }
            Self::SpellCountAtLeast(count) => write!(f, "it has {count} or more spells"),
            Self::DamagePercentAtLeast(value) => write!(f, "the damage percentage is at least {value}"),
            Self::LeastDamageAtLeast(value) => write!(f, "the least damage is at least {value}"),
            Self::MedianDamageAtLeast(value) => write!(f, "the buffed median damage is at least {value}"),
            Self::MissileDamageAtLeast(value) => write!(f, "the buffed missile damage is at least {value}"),
            Self::TinkeredDamageAtLeast(value) => write!(f, "tinkering can bring the damage to {value}"),
            Self::TinkeredMelee { damage, defense, attack } => {
                write!(f, "tinkering can bring damage, defence and attack to {damage}, {defense} and {attack}")
            }
            Self::TotalRatingsAtLeast(value) => write!(f, "the ratings add up to at least {value}"),
            Self::AnyColor(color) => write!(f, "a colour is {color}"),
            Self::ArmorPartColor { color, part } => write!(f, "the colour of {part} is {color}"),
            Self::SlotColor { color, slot } => write!(f, "the colour of slot {slot} is {color}"),
            Self::SlotPalette { slot, palette } => write!(f, "slot {slot} has the palette {palette:#X}"),
            Self::SkillAtLeast { skill, value } => write!(f, "the character's buffed {skill} is at least {value}"),
            Self::BaseSkillBetween { skill, least, most } => {
                write!(f, "the character's base {skill} is from {least} to {most}")
            }
            Self::FreeSlotsAtLeast(count) => write!(f, "the main pack has {count} or more free slots"),
            Self::LevelAtLeast(level) => write!(f, "the character's level is at least {level}"),
            Self::LevelAtMost(level) => write!(f, "the character's level is at most {level}"),
            Self::Disabled(_) => f.write_str("the rule must be enabled"),
            Self::Unknown { kind, .. } => write!(f, "requirement {kind}, which is not understood"),
        }
    }
}
