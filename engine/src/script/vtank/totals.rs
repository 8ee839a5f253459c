//! What the macro has done since it was made.

use super::Macro;
use crate::game::Event;
use crate::world::ObjectEvent;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The figures of a hunt. Those of several characters can be added up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MacroTotals {
    pub kills: u64,
    pub deaths: u64,
    /// The items that have come out of corpses and chests. What joins a stack counts too.
    pub items_looted: u64,
    pub monsters_blacklisted: u64,
    /// By the part's name.
    pub parts: BTreeMap<Cow<'static, str>, PartTotals>,
}

/// What one part of the macro has done.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartTotals {
    /// The pieces of work that it has begun, and how many of them have failed.
    pub begun: u64,
    pub failed: u64,
    pub seconds: f64,
    pub last_failure: Option<String>,
}

impl MacroTotals {
    /// Adds another character's figures.
    pub fn add(&mut self, other: &Self) {
        self.kills += other.kills;
        self.deaths += other.deaths;
        self.items_looted += other.items_looted;
        self.monsters_blacklisted += other.monsters_blacklisted;
        for (name, part) in &other.parts {
            let sum = self.parts.entry(name.clone()).or_default();
            sum.begun += part.begun;
            sum.failed += part.failed;
            sum.seconds += part.seconds;
            sum.last_failure = sum.last_failure.take().or_else(|| part.last_failure.clone());
        }
    }
}

impl Macro {
    /// What it has done since it was made.
    pub fn totals(&self) -> MacroTotals {
        self.memory().totals.borrow().clone()
    }

    pub(super) fn tally(&self, change: impl FnOnce(&mut MacroTotals)) {
        change(&mut self.memory().totals.borrow_mut());
    }

    pub(super) fn count_event(&self, event: &Event) {
        match event {
            Event::Killed { .. } => self.tally(|totals| totals.kills += 1),
            Event::Died => self.tally(|totals| totals.deaths += 1),
            Event::Object(ObjectEvent::Moved { from: Some(from), .. })
                if self.bot().read(|state| state.interactions.container) == Some(from.keeper()) =>
            {
                self.tally(|totals| totals.items_looted += 1)
            }
            _ => {}
        }
    }
}
