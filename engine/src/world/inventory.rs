//! Which container each item is in, or who wields it. This is often told before the item itself is.

use super::{EventQueue, ItemLocation, MOST_OBJECTS, ObjectEvent};
use crate::net::messages::*;
use crate::space::Guid;
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, sync::Arc};

/// Items beyond this many in one keeper's charge are ignored. A main pack holds 102.
const MOST_KEPT: usize = 1024;

/// Who keeps each item. A clone shares its tables until one of them changes.
#[derive(Clone, Default)]
pub struct Inventory {
    location: Arc<FxHashMap<Guid, ItemLocation>>,
    /// By keeper, with a container's contents in the order of their slots.
    kept: Arc<FxHashMap<Guid, Vec<(ContentProfile, ItemLocation)>>>,
    /// Where each item was before the changes that have yet to be reported.
    origins: BTreeMap<Guid, Option<ItemLocation>>,
}

fn is_at_side(kind: ContainerType) -> bool {
    kind != ContainerType::NonContainer
}

impl Inventory {
    /// `None` for an item that is on the ground, or not known.
    pub fn location(&self, item: Guid) -> Option<ItemLocation> {
        self.location.get(&item).copied()
    }

    /// Whether one is a clone of the other, and neither has changed since.
    pub(super) fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kept, &other.kept)
    }

    /// Whether someone wears an item, or has it in a pack.
    pub(crate) fn is_with(&self, item: Guid, owner: Guid) -> bool {
        let keeper = |item: &Guid| self.location(*item).map(ItemLocation::keeper);
        std::iter::successors(keeper(&item), keeper).take(2).any(|keeper| keeper == owner)
    }

    /// In the order of their slots.
    pub fn contents(&self, container: Guid) -> impl Iterator<Item = ContentProfile> {
        self.kept_by(container).filter(|(_, location)| matches!(location, ItemLocation::In(_))).map(|(item, _)| item)
    }

    /// What someone holds or wears, and where.
    pub fn wielded(&self, wielder: Guid) -> impl Iterator<Item = (Guid, EquipMask)> {
        self.kept_by(wielder).filter_map(|(item, location)| match location {
            ItemLocation::Wielded { slots, .. } => Some((item.object_id, slots)),
            ItemLocation::In(_) => None,
        })
    }

    pub(super) fn kept_by(&self, keeper: Guid) -> impl Iterator<Item = (ContentProfile, ItemLocation)> {
        self.kept.get(&keeper).into_iter().flatten().copied()
    }

    pub(super) fn apply(&mut self, message: &ServerMessage) {
        // Retail builds such an item anew, which puts it first in its pack, and ACE moves it there without a word.
        if let ServerMessage::UpdateObject(item) = message
            && let Some(container) = item.weenie_description.container_id.filter(|container| container.0 != 0)
        {
            let container_type = item.weenie_description.container_type();
            self.put(
                ContentProfile { object_id: item.object_id, container_type },
                ItemLocation::In(container),
                Some(0),
            );
        }
        let ServerMessage::GameEvent { object: player, event, .. } = message else { return };
        match *event {
            GameEvent::PlayerDescription(ref description) => {
                self.fill(*player, &description.content_profile);
                for worn in &description.inventory_placement {
                    self.wield(worn.object_id, *player, worn.location);
                }
            }
            GameEvent::ViewContents { container_id, ref items } => self.fill(container_id, items),
            GameEvent::InventoryPutObjInContainer { object_id, container_id, slot_index, container_type } => {
                self.put(
                    ContentProfile { object_id, container_type },
                    ItemLocation::In(container_id),
                    Some(slot_index),
                );
            }
            GameEvent::WieldObject { object_id, slot } => self.wield(object_id, *player, slot),
            GameEvent::InventoryPutObjectIn3D { object_id } => self.release(object_id),
            _ => {}
        }
    }

    /// Takes these facts out of an item's description, so that they are kept in one place.
    pub(super) fn take_from(&mut self, item: Guid, weenie: &mut WeenieDescription) {
        let container = weenie.container_id.take();
        let wielder = weenie.wielder_id.take();
        let slots = weenie.slot.take();
        let is_someone = |guid: &Guid| guid.0 != 0;
        match (wielder.filter(is_someone), container.filter(is_someone)) {
            (Some(wielder), _) => self.wield(item, wielder, slots.unwrap_or_default()),
            (_, Some(container)) => self.contain(item, container, weenie.container_type()),
            _ => self.release(item),
        }
    }

    /// Says whether the property is one of those that are kept here.
    pub(super) fn change(&mut self, item: Guid, kind: ContainerType, change: &PropertyChange) -> bool {
        use PropertyInstanceId::{Container, Wielder};
        match (change, self.location(item)) {
            (PropertyChange::Instance(Container, Guid(0)), Some(ItemLocation::In(_)))
            | (PropertyChange::Instance(Wielder, Guid(0)), Some(ItemLocation::Wielded { .. })) => self.release(item),
            (PropertyChange::Instance(Container | Wielder, Guid(0)), _) => {}
            (PropertyChange::Instance(Container, container), _) => self.contain(item, *container, kind),
            (PropertyChange::Instance(Wielder, wielder), Some(ItemLocation::Wielded { slots, .. })) => {
                self.wield(item, *wielder, slots)
            }
            (PropertyChange::Instance(Wielder, wielder), _) => self.wield(item, *wielder, EquipMask::empty()),
            (
                PropertyChange::Int(PropertyInt::CurrentWieldedLocation, slots),
                Some(ItemLocation::Wielded { by, .. }),
            ) => {
                self.wield(item, by, EquipMask::from_bits_retain(slots.cast_unsigned()));
            }
            (PropertyChange::Int(PropertyInt::CurrentWieldedLocation, _), _) => {}
            _ => return false,
        }
        true
    }

    /// Tells of each item that is somewhere else than when this was last called.
    pub(super) fn report_moves(&mut self, events: &mut EventQueue<ObjectEvent>) {
        while let Some((item, from)) = self.origins.pop_first() {
            let to = self.location(item);
            if from != to {
                events.push(ObjectEvent::Moved { item, from, to });
            }
        }
    }

    pub(super) fn release(&mut self, item: Guid) {
        let Some(location) = self.location(item) else { return };
        self.origins.entry(item).or_insert(Some(location));
        Arc::make_mut(&mut self.location).remove(&item);
        let by_keeper = Arc::make_mut(&mut self.kept);
        let kept = by_keeper.entry(location.keeper()).or_default();
        kept.retain(|(other, _)| other.object_id != item);
        if kept.is_empty() {
            by_keeper.remove(&location.keeper());
        }
    }

    fn fill(&mut self, container: Guid, items: &[ContentProfile]) {
        for item in self.contents(container).collect::<Vec<_>>() {
            self.release(item.object_id);
        }
        for item in items.iter().take(MOST_KEPT) {
            self.put(*item, ItemLocation::In(container), None);
        }
    }

    /// An item that is there already keeps its slot.
    fn contain(&mut self, object_id: Guid, container: Guid, container_type: ContainerType) {
        if self.location(object_id) != Some(ItemLocation::In(container)) {
            self.put(ContentProfile { object_id, container_type }, ItemLocation::In(container), None);
        }
    }

    fn wield(&mut self, object_id: Guid, by: Guid, slots: EquipMask) {
        self.put(
            ContentProfile { object_id, container_type: ContainerType::NonContainer },
            ItemLocation::Wielded { by, slots },
            None,
        );
    }

    /// Whatever was in the slot moves up by one. With no slot, the item goes last.
    fn put(&mut self, item: ContentProfile, location: ItemLocation, slot: Option<u32>) {
        self.release(item.object_id);
        let keeper = location.keeper();
        if self.location.len() >= MOST_OBJECTS || self.kept.get(&keeper).is_some_and(|kept| kept.len() >= MOST_KEPT) {
            return;
        }
        let is_alike = |other: &ContentProfile| is_at_side(other.container_type) == is_at_side(item.container_type);
        let displaced = slot.and_then(|slot| self.contents(keeper).filter(is_alike).nth(slot as usize));
        let kept = Arc::make_mut(&mut self.kept).entry(keeper).or_default();
        let index = displaced.and_then(|displaced| kept.iter().position(|(other, _)| *other == displaced));
        kept.insert(index.unwrap_or(kept.len()), (item, location));
        self.origins.entry(item.object_id).or_insert(None);
        Arc::make_mut(&mut self.location).insert(item.object_id, location);
    }
}
