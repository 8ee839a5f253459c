//! What sort of thing an object is.

use crate::dat::records::ItemType;
use crate::net::messages::{Behavior, WeenieDescription};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "bot", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    Player,
    Monster,
    Npc,
    Portal,
    Door,
    Corpse,
    Container,
    /// Anything that can be carried
    Item,
    Other,
}

impl Kind {
    pub fn of(weenie: &WeenieDescription) -> Self {
        let (has, is_creature) =
            (|behavior| weenie.behavior.contains(behavior), weenie.r#type.contains(ItemType::CREATURE));
        match () {
            () if has(Behavior::PLAYER) => Self::Player,
            () if is_creature && has(Behavior::ATTACKABLE) && !has(Behavior::VENDOR) => Self::Monster,
            () if is_creature => Self::Npc,
            () if has(Behavior::PORTAL) => Self::Portal,
            () if has(Behavior::DOOR) => Self::Door,
            () if has(Behavior::CORPSE) => Self::Corpse,
            () if !has(Behavior::STUCK) => Self::Item,
            () if weenie.r#type.contains(ItemType::CONTAINER) => Self::Container,
            () => Self::Other,
        }
    }
}
