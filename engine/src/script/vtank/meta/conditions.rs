//! Whether a meta's condition holds.

use super::News;
use super::chat::HeardLine;
use crate::profile::expression::Lifetime;
use crate::profile::meta::Condition;
use crate::profile::{ObjectClass, Pattern};
use crate::script::vtank::Macro;
use crate::script::vtank::queries::{burden_percent, carried_count, is_called, landscape, seconds_left};
use crate::world::WorldObject;
use std::time::Duration;

impl Macro {
    pub(super) fn holds(&self, condition: &Condition, news: &News) -> bool {
        let bot = self.bot();
        let visit = || self.meta_memory().visit.borrow();
        let has_passed = |since: Duration, seconds: &i32| (bot.now() - since).as_secs_f64() >= f64::from(*seconds);
        let carried = |name: &str| i64::from(bot.read(|state| carried_count(state, |item| is_called(item, name))));
        match condition {
            Condition::Never | Condition::Unknown { .. } => false,
            Condition::Always => true,
            Condition::All(conditions) => conditions.iter().all(|inner| self.holds(inner, news)),
            Condition::Any(conditions) => conditions.iter().any(|inner| self.holds(inner, news)),
            Condition::Not(inner) => !self.holds(inner, news),
            Condition::ChatMatch(pattern) => news.lines.iter().any(|line| pattern.is_match(&line.text)),
            Condition::ChatCapture { pattern, colors } => {
                news.lines.iter().any(|line| line.has_color_among(colors) && self.capture(pattern, line))
            }
            Condition::MainSlotsAtMost(count) => {
                bot.read(|state| state.free_slots_in(state.player)) as i64 <= i64::from(*count)
            }
            Condition::SecondsInState(seconds) => has_passed(visit().running_since, seconds),
            Condition::PersistentSecondsInState(seconds) => has_passed(visit().entered_at, seconds),
            Condition::RouteEmpty => self.is_route_over(),
            Condition::Death => news.has_died,
            Condition::VendorOpen => bot.read(|state| state.interactions.shop.is_some()),
            Condition::VendorClosed => bot.read(|state| state.interactions.shop.is_none()),
            Condition::ItemCountAtMost { name, count } => carried(name) <= i64::from(*count),
            Condition::ItemCountAtLeast { name, count } => carried(name) >= i64::from(*count),
            Condition::MonstersByName { name, count, distance } => {
                self.count_monsters(*distance, |monster, _| name.is_match(monster.name())) >= *count
            }
            Condition::MonstersByPriority { priority, count, distance } => {
                let has_priority = |monster: &WorldObject, metres| self.priority_of(monster, metres) == *priority;
                self.count_monsters(*distance, has_priority) >= *count
            }
            // A monster that is never attacked would keep the meta waiting for ever.
            Condition::NoMonstersWithin(distance) => {
                self.count_monsters(*distance, |monster, metres| self.priority_of(monster, metres) >= 0) == 0
            }
            Condition::NeedToBuff => self.needs_buffs(),
            Condition::InLandblock(cell) => bot.position().is_some_and(|at| at.cell.landblock() == cell.landblock()),
            Condition::InCell(cell) => bot.position().is_some_and(|at| at.cell == *cell),
            Condition::PortalEntered => news.has_entered_portal,
            Condition::PortalExited => news.has_left_portal,
            Condition::SecondsOnSpell { spell, seconds } => bot
                .read(|state| seconds_left(state, |active| active == *spell))
                .is_some_and(|left| left >= f64::from(*seconds)),
            Condition::BurdenPercentAtLeast(percent) => bot.read(burden_percent) >= *percent as f32,
            Condition::DistanceToRouteAtLeast(metres) => self.distance_to_route().is_none_or(|away| away >= *metres),
            Condition::Expression(text) => self.evaluate_for_rule(text).is_some_and(|value| value.is_true()),
        }
    }

    fn capture(&self, pattern: &Pattern, line: &HeardLine) -> bool {
        let Some(groups) = pattern.captures(&line.text) else { return false };
        let kept = self.keep_captures(groups);
        if let Err(error) = kept.and(self.set_variable(Lifetime::Session, "capturecolor", Some(line.color.into()))) {
            self.report_mistake(pattern.as_str(), error);
        }
        true
    }

    /// The test is given each living monster within a distance, and how many metres away it is.
    fn count_monsters(&self, within: f64, test: impl Fn(&WorldObject, f32) -> bool) -> i32 {
        self.bot().read(|state| {
            let is_monster = |object: &&WorldObject| ObjectClass::of(&object.weenie) == ObjectClass::Monster;
            let living = landscape(state).filter(is_monster).filter(|monster| !monster.is_dead());
            let distances = living.filter_map(|monster| Some((monster, state.distance_to(monster)?)));
            distances.filter(|(monster, metres)| f64::from(*metres) <= within && test(monster, *metres)).count() as i32
        })
    }
}
