//! Every live object, in a form that is cheap to hand to another thread.

use super::{Inventory, WorldObject};
use crate::space::{CellId, Guid};
use std::{collections::BTreeMap, sync::Arc};

/// The live objects, and who keeps which.
///
/// A clone is a snapshot. It shares each object with the world until the world changes that one.
#[derive(Clone, Default)]
pub struct Objects {
    /// Ordered, so that a tick goes the same way every time.
    by_guid: BTreeMap<Guid, Arc<WorldObject>>,
    pub(super) inventory: Inventory,
    pub(super) player: Option<Guid>,
    /// How often an object with no place of its own, as a carried one has none, has come, changed or gone.
    item_changes: u64,
}

/// Two are equal only if no carried item has changed or moved between them, so that a list need not be made again.
#[derive(Clone)]
pub struct ItemRevision {
    changes: u64,
    inventory: Inventory,
}

impl PartialEq for ItemRevision {
    fn eq(&self, other: &Self) -> bool {
        self.changes == other.changes && self.inventory.is_copy_of(&other.inventory)
    }
}

impl Objects {
    /// `None` for an object that the server has not described, or that has gone.
    pub fn get(&self, guid: Guid) -> Option<&WorldObject> {
        self.get_shared(guid).map(Arc::as_ref)
    }

    /// An object as it is now, in a form that can be kept.
    pub fn get_shared(&self, guid: Guid) -> Option<&Arc<WorldObject>> {
        self.by_guid.get(&guid)
    }

    /// In order of guid.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &WorldObject> + Clone {
        self.by_guid.values().map(Arc::as_ref)
    }

    /// How many there are, carried ones included.
    pub fn len(&self) -> usize {
        self.by_guid.len()
    }

    /// Whether there are none, as before a login.
    pub fn is_empty(&self) -> bool {
        self.by_guid.is_empty()
    }

    /// `None` until the server has described the player's body.
    pub fn player(&self) -> Option<&WorldObject> {
        self.get(self.player?)
    }

    /// `Guid(0)` until the server has said who the player is.
    pub fn player_id(&self) -> Guid {
        self.player.unwrap_or_default()
    }

    /// Which container each item is in, or who wields it.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    /// Costs the same however many items there are.
    pub fn item_revision(&self) -> ItemRevision {
        ItemRevision { changes: self.item_changes, inventory: self.inventory.clone() }
    }

    /// An object's own cell, or that of whatever holds it.
    pub fn cell_of(&self, guid: Guid) -> Option<CellId> {
        Some(self.holders(guid).last()?.position()?.cell)
    }

    /// Whether an object lies out of sight in another landblock, as what a teleport has left behind does for a while.
    pub fn is_left_behind(&self, object: &WorldObject) -> bool {
        object.is_out_of_sight
            && self.player().is_some_and(|player| player.reported_cell.landblock() != object.reported_cell.landblock())
    }

    /// The object, its holder, and so on up.
    pub(super) fn holders(&self, guid: Guid) -> impl Iterator<Item = &WorldObject> {
        std::iter::successors(self.get(guid), |object| self.get(object.hold()?.parent))
    }

    pub(super) fn is_player(&self, guid: Guid) -> bool {
        self.player == Some(guid)
    }

    /// Copies the object if a snapshot shares it, so ask only when there is something to change.
    pub(super) fn get_mut(&mut self, guid: Guid) -> Option<&mut WorldObject> {
        let object = Arc::make_mut(self.by_guid.get_mut(&guid)?);
        self.item_changes += u64::from(object.position().is_none());
        Some(object)
    }

    pub(super) fn insert(&mut self, object: WorldObject) {
        self.item_changes += u64::from(object.position().is_none());
        self.by_guid.insert(object.guid, Arc::new(object));
    }

    /// Says whether it was there.
    pub(super) fn remove(&mut self, guid: Guid) -> bool {
        let Some(object) = self.by_guid.remove(&guid) else { return false };
        self.item_changes += u64::from(object.position().is_none());
        true
    }
}
