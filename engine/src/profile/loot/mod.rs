//! VTClassic's loot profiles (`.utl`): rules that say what to do with an item, and how to combine salvage.

mod colors;
mod explain;
mod fields;
mod item;
mod requirement;
mod salvage;
#[cfg(test)]
mod tests;
mod utl;

pub use colors::{ColorMatch, armor_parts};
pub use explain::Finding;
pub use fields::{Field, RequirementKind};
pub use requirement::Requirement;
pub use salvage::SalvageCombining;
pub(super) use utl::HEADER as UTL_HEADER;

use crate::game::GameState;
use crate::world::WorldObject;
use item::Item;
use std::fmt;

/// What to do with an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LootAction {
    NoLoot,
    Keep,
    Salvage,
    Sell,
    Read,
    /// Keep it while the character has fewer than so many.
    KeepUpTo(i32),
    /// One of the numbers that VTClassic leaves to other plugins.
    Other(i32),
}

impl LootAction {
    /// As it is spelt in JSON and in Lua.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoLoot => "no_loot",
            Self::Keep => "keep",
            Self::Salvage => "salvage",
            Self::Sell => "sell",
            Self::Read => "read",
            Self::KeepUpTo(_) => "keep_up_to",
            Self::Other(_) => "other",
        }
    }

    pub fn count(self) -> Option<i32> {
        if let Self::KeepUpTo(count) = self { Some(count) } else { None }
    }
}

impl fmt::Display for LootAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoLoot => f.write_str("leave"),
            Self::KeepUpTo(count) => write!(f, "keep up to {count}"),
            Self::Other(number) => write!(f, "another plugin's action {number}"),
            _ => f.write_str(self.name()),
        }
    }
}

/// What a profile says of an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// A rule may match, and only an appraisal can tell. An item whose appraisal has failed is judged as it is.
    NeedsAppraisal,
    NoMatch,
    /// `rule` counts from 0, with the disabled rules.
    Match {
        rule: usize,
        action: LootAction,
    },
}

impl Verdict {
    /// The rule that matched, and its action.
    pub fn matched(self) -> Option<(usize, LootAction)> {
        if let Self::Match { rule, action } = self { Some((rule, action)) } else { None }
    }
}

/// An action, for the items that meet all of some requirements.
#[derive(Debug, Clone, PartialEq)]
pub struct LootRule {
    pub name: String,
    pub action: LootAction,
    pub requirements: Vec<Requirement>,
    /// VTClassic saves this, and does not use it.
    pub priority: i32,
    /// A line that VTClassic's editor keeps for itself.
    pub editor_note: String,
}

impl LootRule {
    pub fn new(name: impl Into<String>, action: LootAction, requirements: Vec<Requirement>) -> Self {
        Self { name: name.into(), action, requirements, priority: 0, editor_note: String::new() }
    }

    pub fn is_enabled(&self) -> bool {
        !self.requirements.contains(&Requirement::Disabled(true))
    }

    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.requirements.retain(|requirement| !matches!(requirement, Requirement::Disabled(_)));
        if !is_enabled {
            self.requirements.push(Requirement::Disabled(true));
        }
    }

    /// Whether an item meets it, by what is known of the item now.
    pub fn matches(&self, state: GameState<'_>, item: &WorldObject) -> bool {
        let item = Item::new(state, item);
        self.requirements.iter().all(|requirement| requirement.holds(&item))
    }
}

/// The contents of a `.utl` file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LootProfile {
    rules: Vec<LootRule>,
    pub salvage: SalvageCombining,
    salvage_form: salvage::SalvageForm,
    /// The blocks that we do not understand, each behind its name.
    other_blocks: Vec<(String, String)>,
}

impl LootProfile {
    pub fn new(rules: Vec<LootRule>) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn rules(&self) -> &[LootRule] {
        &self.rules
    }

    pub fn rules_mut(&mut self) -> &mut Vec<LootRule> {
        &mut self.rules
    }

    /// The first rule that an item meets.
    pub fn verdict(&self, state: GameState<'_>, item: &WorldObject) -> Verdict {
        self.judge(&Item::new(state, item), item.appraisal().is_some())
    }

    /// The same by what is known now, where a missing value is 0 or empty. It is never [`Verdict::NeedsAppraisal`].
    pub fn verdict_as_known(&self, state: GameState<'_>, item: &WorldObject) -> Verdict {
        self.judge(&Item::new(state, item), true)
    }

    fn judge(&self, item: &Item<'_>, is_appraised: bool) -> Verdict {
        for (index, rule) in self.rules.iter().enumerate() {
            let is_open = |requirement: &Requirement| !is_appraised && requirement.needs_appraisal();
            if !rule.requirements.iter().all(|requirement| is_open(requirement) || requirement.holds(item)) {
                continue;
            }
            if rule.requirements.iter().any(is_open) {
                return Verdict::NeedsAppraisal;
            }
            return Verdict::Match { rule: index, action: rule.action };
        }
        Verdict::NoMatch
    }
}
