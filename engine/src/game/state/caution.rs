//! Why a player should be asked before an item is sold or destroyed.

use super::GameState;
use crate::net::messages::{PropertyInt, PropertyString};
use crate::world::WorldObject;

/// In pyreals. A veteran's ordinary loot is worth less.
const VALUABLE: u32 = 50_000;

/// A reason to think that the player would miss an item.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Caution {
    #[error("equipped")]
    Equipped,
    #[error("inscribed")]
    Inscribed,
    #[error("tinkered")]
    Tinkered,
    #[error("a rare")]
    Rare,
    #[error("valuable")]
    Valuable,
    /// Only an appraisal tells of inscriptions and tinkers.
    #[error("not examined yet")]
    Unexamined,
}

impl GameState<'_> {
    /// The weightiest reason not to part with an item. `None` for plain loot.
    pub fn caution(self, item: &WorldObject) -> Option<Caution> {
        let has = |property| item.int(property).is_some_and(|number| number != 0);
        let reasons = [
            (Caution::Equipped, self.is_worn(item.guid)),
            (Caution::Inscribed, item.string(PropertyString::Inscription).is_some_and(|text| !text.is_empty())),
            (Caution::Tinkered, has(PropertyInt::NumTimesTinkered) || has(PropertyInt::ImbuedEffect)),
            (Caution::Rare, has(PropertyInt::RareId)),
            (Caution::Valuable, item.weenie.value.is_some_and(|value| value >= VALUABLE)),
            (Caution::Unexamined, item.appraisal().is_none_or(|appraisal| !appraisal.success)),
        ];
        reasons.into_iter().find(|(_, applies)| *applies).map(|(caution, _)| caution)
    }
}
