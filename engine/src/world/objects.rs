//! Every live object, in a form that is cheap to hand to another thread.

use super::{Inventory, WorldObject};
use crate::net::messages::SequenceNumber;
use crate::space::{CellId, Guid};
use std::sync::Arc;

/// The live objects, and who keeps which.
///
/// A clone is a snapshot. It shares each object with the world until the world changes that one.
#[derive(Clone, Default)]
pub struct Objects {
    /// Sorted, so that a tick goes the same way every time. A search of this reads far less memory than one of a tree.
    guids: Vec<Guid>,
    /// In the order of `guids`.
    objects: Vec<Arc<WorldObject>>,
    pub(super) inventory: Inventory,
    pub(super) player: Option<Guid>,
    /// Where the player was last found in the lists. It is asked for many times in each tick.
    player_index: usize,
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
        Some(&self.objects[self.index_of(guid)?])
    }

    #[inline]
    fn index_of(&self, guid: Guid) -> Option<usize> {
        let is_at_players_index = self.guids.get(self.player_index) == Some(&guid);
        if is_at_players_index { Some(self.player_index) } else { self.guids.binary_search(&guid).ok() }
    }

    fn find_player(&mut self) {
        self.player_index = self.player.and_then(|player| self.index_of(player)).unwrap_or(0);
    }

    /// In order of guid.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &WorldObject> + Clone {
        self.objects.iter().map(Arc::as_ref)
    }

    /// In order.
    pub(super) fn guids(&self) -> &[Guid] {
        &self.guids
    }

    /// How many there are, carried ones included.
    pub fn len(&self) -> usize {
        self.guids.len()
    }

    /// Whether there are none, as before a login.
    pub fn is_empty(&self) -> bool {
        self.guids.is_empty()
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
        let index = self.index_of(guid)?;
        let object = Arc::make_mut(&mut self.objects[index]);
        self.item_changes += u64::from(object.place.locomotion().is_none());
        Some(object)
    }

    /// The object, unless the news that it is wanted for is of another life of it.
    pub(super) fn incarnation(&mut self, guid: Guid, instance: SequenceNumber) -> Option<&mut WorldObject> {
        self.get_mut(guid).filter(|object| object.stamps.instance == instance)
    }

    pub(super) fn insert(&mut self, object: WorldObject) {
        self.item_changes += u64::from(object.position().is_none());
        match self.guids.binary_search(&object.guid) {
            Ok(index) => self.objects[index] = Arc::new(object),
            Err(index) => {
                self.guids.insert(index, object.guid);
                self.objects.insert(index, Arc::new(object));
            }
        }
        self.find_player();
    }

    /// Says whether it was there.
    pub(super) fn remove(&mut self, guid: Guid) -> bool {
        let Some(index) = self.index_of(guid) else { return false };
        self.guids.remove(index);
        let object = self.objects.remove(index);
        self.item_changes += u64::from(object.position().is_none());
        self.find_player();
        true
    }
}
