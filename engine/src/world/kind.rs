//! What sort of thing an object is.

use crate::dat::records::ItemType;
use crate::net::messages::{ObjectDescriptionFlag, WeenieDescription};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "script", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    Player,
    Monster,
    /// A creature that a player has summoned
    Pet,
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
    /// By the flags and the type in its description.
    pub fn of(weenie: &WeenieDescription) -> Self {
        let has = |flag| weenie.behavior.contains(flag);
        if has(ObjectDescriptionFlag::PLAYER) {
            Self::Player
        } else if weenie.r#type.contains(ItemType::CREATURE) {
            Self::of_creature(weenie)
        } else if has(ObjectDescriptionFlag::PORTAL) {
            Self::Portal
        } else if has(ObjectDescriptionFlag::DOOR) {
            Self::Door
        } else if has(ObjectDescriptionFlag::CORPSE) {
            Self::Corpse
        } else if !has(ObjectDescriptionFlag::STUCK) {
            Self::Item
        } else if weenie.r#type.contains(ItemType::CONTAINER) {
            Self::Container
        } else {
            Self::Other
        }
    }

    fn of_creature(weenie: &WeenieDescription) -> Self {
        let has = |flag| weenie.behavior.contains(flag);
        if weenie.pet_owner_id.is_some_and(|owner| owner.0 != 0) {
            Self::Pet
        } else if has(ObjectDescriptionFlag::ATTACKABLE) && !has(ObjectDescriptionFlag::VENDOR) {
            Self::Monster
        } else {
            Self::Npc
        }
    }
}

impl super::WorldObject {
    /// Whether it stands in the world and can be looked into: a chest, a corpse, or a pack that someone has dropped.
    pub fn is_ground_container(&self) -> bool {
        let is_corpse = Kind::of(&self.weenie) == Kind::Corpse;
        (is_corpse || self.weenie.r#type.contains(ItemType::CONTAINER)) && self.position().is_some()
    }
}
