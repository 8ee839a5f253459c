//! The combat bar: the height and power of blows, and the chosen spell.

use super::GameState;
use crate::dat::records::MotionCommand;
use crate::game::Blow;
use crate::net::messages::{GameEvent, WeenieError};
use crate::space::Guid;
use std::time::Duration;

const POWER_BAR_FILLS: Duration = Duration::from_secs(1);
const POWER_BAR_FILLS_WITH_TWO_WEAPONS: Duration = Duration::from_millis(800);

/// What the player has chosen in the combat bar. The server keeps none of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct CombatBar {
    /// What a strike key or a double click attacks with.
    pub blow: Blow,
    /// The spell bar that is shown, from 0.
    pub spell_bar: u32,
    /// The chosen place in that bar, from 0.
    pub spell_slot: usize,
    /// Since when a strike key has been held, in the advanced combat interface.
    pub(in crate::game) held_since: Option<Duration>,
    /// Since when the bar has been filling for a blow that repeats.
    refilling_since: Option<Duration>,
    /// An attack whose power was gathered by holding its key, so that it need not wait again.
    pub(in crate::game) charged: Option<(Guid, Blow)>,
}

impl CombatBar {
    pub(in crate::game) fn learn(&mut self, event: &GameEvent, now: Duration) {
        match event {
            GameEvent::AttackDone { reason } => {
                self.refilling_since = (*reason == WeenieError::None).then_some(now);
                self.charged = None;
            }
            GameEvent::CombatCommenceAttack => self.refilling_since = None,
            _ => {}
        }
    }
}

impl GameState<'_> {
    /// How long the power bar takes to fill from end to end.
    pub(in crate::game) fn power_bar_time(self) -> Duration {
        let has_two_weapons = self.combat_stance() == Some(MotionCommand::DualWieldCombat.index());
        if has_two_weapons { POWER_BAR_FILLS_WITH_TWO_WEAPONS } else { POWER_BAR_FILLS }
    }

    /// How full the power bar is, from 0 to 1.
    pub fn power_level(self) -> f32 {
        let bar = &self.interactions.combat_bar;
        let filled_since = |since| self.now.saturating_sub(since).div_duration_f32(self.power_bar_time()).min(1.0);
        let refilling_since = bar.refilling_since.filter(|_| self.attack_target.is_some());
        match (bar.held_since, self.wind_up, refilling_since) {
            (Some(since), _, _) => filled_since(since),
            (_, Some(share), _) => share * bar.blow.power,
            (_, _, Some(since)) => filled_since(since).min(bar.blow.power),
            _ => 0.0,
        }
    }
}
