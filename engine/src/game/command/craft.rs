//! What is to be crafted.

use crate::net::messages::WeenieClassId;
use crate::space::Guid;
use crate::world::WorldObject;

/// One of the two things that are put together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ingredient {
    pub item: Guid,
    pub name: String,
    /// What may take its place. Nothing may for loot, or a failed tinker would go on to destroy the next sword.
    pub(in crate::game) class: Option<WeenieClassId>,
}

impl Ingredient {
    /// An item, and those like it once it is used up.
    pub fn of(item: &WorldObject) -> Self {
        let is_unique = item.workmanship().is_some() && !item.weenie.is_salvage_bag();
        Self { item: item.guid, name: item.full_name(), class: (!is_unique).then_some(item.weenie.weenie_class_id) }
    }
}

/// A tool that is to be used on a target, a number of times.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Craft {
    pub tool: Ingredient,
    pub target: Ingredient,
    pub times: u32,
}
