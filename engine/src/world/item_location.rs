//! Where an item is kept.

use crate::net::messages::EquipMask;
use crate::space::Guid;

/// Where an item is, if it is not on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemLocation {
    /// In this container, which for a main pack is its owner.
    In(Guid),
    /// Held or worn.
    Wielded { by: Guid, slots: EquipMask },
}

impl ItemLocation {
    /// The container or the wielder.
    pub fn keeper(self) -> Guid {
        let (Self::In(keeper) | Self::Wielded { by: keeper, .. }) = self;
        keeper
    }
}
