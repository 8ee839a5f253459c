//! What sort of thing an object is.

use crate::dat::records::ItemType;
use crate::net::messages::{ObjectDescriptionFlag, WeenieDescription};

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
            () if has(ObjectDescriptionFlag::PLAYER) => Self::Player,
            () if is_creature && has(ObjectDescriptionFlag::ATTACKABLE) && !has(ObjectDescriptionFlag::VENDOR) => {
                Self::Monster
            }
            () if is_creature => Self::Npc,
            () if has(ObjectDescriptionFlag::PORTAL) => Self::Portal,
            () if has(ObjectDescriptionFlag::DOOR) => Self::Door,
            () if has(ObjectDescriptionFlag::CORPSE) => Self::Corpse,
            () if !has(ObjectDescriptionFlag::STUCK) => Self::Item,
            () if weenie.r#type.contains(ItemType::CONTAINER) => Self::Container,
            () => Self::Other,
        }
    }
}
