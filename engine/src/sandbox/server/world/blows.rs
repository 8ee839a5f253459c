//! What the blows of players, monsters and pets have in common.

use crate::net::messages::{AttackConditions, DamageReport, DamageType, SpellId};
use std::time::Duration;

/// From the start of a swing to its blow, and from there to its end.
pub(super) const HALF_A_SWING: Duration = Duration::from_millis(450);

/// A blow or a spell that has landed.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub kind: DamageType,
    pub damage: u32,
    pub is_critical: bool,
    pub conditions: AttackConditions,
    pub spell: Option<SpellId>,
}

impl Hit {
    pub(super) fn plain(kind: DamageType, damage: u32) -> Self {
        Self { kind, damage, is_critical: false, conditions: AttackConditions::empty(), spell: None }
    }

    pub(super) fn of_spell(spell: SpellId, kind: DamageType, damage: u32) -> Self {
        Self { spell: Some(spell), ..Self::plain(kind, damage) }
    }

    pub(super) fn report(&self, max_health: u32) -> DamageReport {
        DamageReport {
            r#type: self.kind,
            damage: self.damage,
            damage_percent: f64::from(self.damage) / f64::from(max_health),
        }
    }
}
