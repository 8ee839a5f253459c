//! What each actor has, and telling a player of changes to it.

use super::ServerWorld;
use crate::dat::records::SoundType;
use crate::net::messages::*;
use crate::sandbox::content;
use crate::sandbox::server::actor::Actor;
use crate::sandbox::server::item::Item;
use crate::sandbox::server::treasure;
use crate::sandbox::server::weenie::{DestinationType, Weenie};
use crate::space::Guid;
use rand::RngExt;

impl ServerWorld {
    /// New items of the classes that come with another.
    pub(super) fn create_list(&mut self, weenie: &Weenie, destination: DestinationType) -> Vec<Item> {
        weenie
            .created(destination)
            .map(|(weenie, count)| Item { count, ..Item::new(self.fresh_guid(), weenie) })
            .collect()
    }

    /// What a corpse or a chest is filled with. Loot goes in the first pack among that, if there is one.
    pub(super) fn create_contents(&mut self, weenie: &Weenie, destination: DestinationType) -> Vec<Item> {
        let mut items = self.create_list(weenie, destination);
        if weenie.properties.data_id(PropertyDataId::DeathTreasureType).is_some() {
            let pack = items.iter().find(|item| item.is_pack()).map(|pack| pack.guid);
            for _ in 0..self.random.random_range(3..=5) {
                items.push(Item { pack, ..Item::new(self.fresh_guid(), treasure::generate(&mut self.random)) });
            }
        }
        items
    }

    /// Gives one of a player's items properties of its own, and tells nobody.
    pub(super) fn change_item(
        &mut self,
        player: Guid,
        guid: Guid,
        change: impl FnOnce(Weenie) -> Weenie,
    ) -> Option<Item> {
        let item = self.actors.get_mut(&player)?.items.iter_mut().find(|item| item.guid == guid)?;
        item.weenie = change(Weenie::clone(&item.weenie)).into();
        Some(item.clone())
    }

    /// Changes an item, and describes it again, as ACE does after a recipe.
    pub(super) fn update_item(&mut self, player: Guid, guid: Guid, change: impl FnOnce(Weenie) -> Weenie) {
        if let Some(item) = self.change_item(player, guid, change) {
            let description = item.description(Some(player), self.actors[&player].position);
            self.send(player, &ServerMessage::UpdateObject(Box::new(description)));
            if !item.is_wielded {
                self.take_from(player, guid);
                self.send_put_in_container(player, &item, item.pack.unwrap_or(player), 0);
                self.insert_item(player, item, 0);
            }
        }
    }

    pub(super) fn set_item_int(&mut self, player: Guid, object_id: Guid, key: PropertyInt, value: u32) {
        if self.change_item(player, object_id, |item| item.int(key, value)).is_some() {
            let value = value.cast_signed();
            self.send(player, &ServerMessage::PublicUpdatePropertyInt { sequence: 0, object_id, key, value });
        }
    }

    /// Sends whichever of the two has changed.
    pub(super) fn send_coins_and_burden(&mut self, player: Guid) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get(&player)) else { return };
        let load = actor.coins_and_burden();
        let reported = std::mem::replace(&mut session.reported_load, load);
        for (key, value) in load.into_iter().filter(|property| !reported.contains(property)) {
            self.send_int_property(player, key, value);
        }
    }

    pub(super) fn send_keeper(&mut self, player: Guid, object_id: Guid, key: PropertyInstanceId, value: Guid) {
        self.send(player, &ServerMessage::PublicUpdateInstanceId { sequence: 0, object_id, key, value });
    }

    /// Says who wields an item and where, or with no slot that nobody does.
    pub(super) fn send_wielding(&mut self, player: Guid, object_id: Guid, slot: EquipMask) {
        self.send_keeper(
            player,
            object_id,
            PropertyInstanceId::Wielder,
            if slot.is_empty() { Guid(0) } else { player },
        );
        let key = PropertyInt::CurrentWieldedLocation;
        let value = u32::from(slot).cast_signed();
        self.send(player, &ServerMessage::PublicUpdatePropertyInt { sequence: 0, object_id, key, value });
    }

    pub(super) fn send_put_in_container(&mut self, player: Guid, item: &Item, container_id: Guid, slot_index: u32) {
        let ContentProfile { object_id, container_type } = item.content_profile();
        self.send_event(
            player,
            GameEvent::InventoryPutObjInContainer { object_id, container_id, slot_index, container_type },
        );
    }

    pub(super) fn item(&self, keeper: Guid, guid: Guid) -> Option<Item> {
        self.actors.get(&keeper)?.items.iter().find(|item| item.guid == guid).cloned()
    }

    pub(super) fn carried(&self, keeper: Guid, weenie: &Weenie) -> impl Iterator<Item = Item> {
        let items = self.actors.get(&keeper).into_iter().flat_map(|actor| &actor.items);
        items.filter(move |item| item.weenie.class == weenie.class).cloned()
    }

    /// The free places for items in the main pack or a side pack. Packs hang at the side, and take none.
    pub(super) fn free_places(&self, keeper: Guid, pack: Option<Guid>) -> usize {
        /// ACE's, for a chest that names none.
        const USUAL_CAPACITY: i32 = 120;
        let Some(actor) = self.actors.get(&keeper) else { return 0 };
        let container =
            actor.items.iter().find(|item| Some(item.guid) == pack).map_or(actor.weenie, |pack| &pack.weenie);
        let capacity = container.properties.int(PropertyInt::ItemsCapacity).unwrap_or(USUAL_CAPACITY);
        let used = actor.items.iter().filter(|item| item.pack == pack && !item.is_wielded && !item.is_pack());
        (capacity as usize).saturating_sub(used.count())
    }

    pub(super) fn insert_item(&mut self, keeper: Guid, item: Item, slot: u32) {
        let Some(Actor { items, .. }) = self.actors.get_mut(&keeper) else { return };
        let is_alike = |other: &Item| {
            other.pack == item.pack
                && !other.is_wielded
                && other.content_profile().container_type == item.content_profile().container_type
        };
        let displaced =
            items.iter().enumerate().filter(|(_, other)| is_alike(other)).nth(slot as usize).map(|(index, _)| index);
        items.insert(displaced.unwrap_or(items.len()), item);
    }

    /// The main pack, and then each side pack.
    fn packs(&self, player: Guid) -> impl Iterator<Item = Option<Guid>> {
        let items = self.actors.get(&player).into_iter().flat_map(|actor| &actor.items);
        [None].into_iter().chain(items.filter(|item| item.is_pack()).map(|pack| Some(pack.guid)))
    }

    pub(super) fn free_places_in_all(&self, player: Guid) -> usize {
        self.packs(player).map(|pack| self.free_places(player, pack)).sum()
    }

    /// Puts an item in the first of a player's packs that has room, and describes it first, as the client may not know
    /// it.
    pub(super) fn receive(&mut self, player: Guid, item: Item) {
        let pack = self.packs(player).find(|pack| item.is_pack() || self.free_places(player, *pack) > 0).flatten();
        let item = Item { pack, ..item };
        self.send(player, &self.actors[&player].item_creation(&item));
        self.send_put_in_container(player, &item, pack.unwrap_or(player), 0);
        self.insert_item(player, item, 0);
    }

    /// Makes as many items as there is room for. Those that stack come in stacks.
    pub(super) fn create_items(&mut self, player: Guid, weenie: &'static Weenie, mut left: u32) {
        while left > 0 && self.free_places_in_all(player) > 0 {
            let count = left.min(weenie.max_stack_size().into());
            let item = Item { count: count as u16, ..Item::new(self.fresh_guid(), weenie) };
            self.receive(player, item);
            self.send_coins_and_burden(player);
            left -= count;
        }
    }

    /// Sets the size of a stack. A size of 0 destroys the item.
    pub(super) fn set_count(&mut self, player: Guid, keeper: Guid, object_id: Guid, count: u16) {
        let Some(item) =
            self.actors.get_mut(&keeper).and_then(|actor| actor.items.iter_mut().find(|item| item.guid == object_id))
        else {
            return;
        };
        item.count = count;
        let update = item.stack_size();
        if count == 0 {
            self.take_from(keeper, object_id);
            self.send(player, &ServerMessage::InventoryRemoveObject { object_id });
        } else {
            self.send(player, &update);
        }
    }

    /// ACE describes a player's looks again whenever it puts anything on or takes it off.
    pub(super) fn update_looks(&mut self, player: Guid) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let has_helmet =
            actor.items.iter().any(|item| item.is_wielded && item.weenie.slot() == Some(EquipMask::HEAD_WEAR));
        let parts = &mut actor.description.object_description.anim_part_changes;
        parts.retain(|part| *part != content::helmet());
        parts.extend(has_helmet.then(content::helmet));
        let object_description = actor.description.object_description.clone();
        let stamps = actor.stamps();
        let looks = ObjDescUpdate {
            object_id: player,
            object_description,
            instance: stamps.instance,
            visual: stamps.visual.advance(),
        };
        self.broadcast(player, &ServerMessage::ObjDescEvent(looks));
    }

    /// For onlookers an item in the hand is deleted, and it comes back with the same id and instance.
    pub(super) fn take_from(&mut self, keeper: Guid, object_id: Guid) -> Option<Item> {
        let mut item = self.actors.get_mut(&keeper)?.items.extract_if(.., |item| item.guid == object_id).next()?;
        if item.is_wielded {
            self.send_wielding(keeper, object_id, EquipMask::empty());
            self.update_looks(keeper);
            self.remove_spells_of(keeper, object_id);
        }
        if item.is_in_hand() {
            self.send(keeper, &item.pickup());
            self.send_to_watchers(keeper, Some(keeper), &item.deletion());
            self.change_combat_mode(keeper, CombatMode::NonCombat);
        }
        if item.is_wielded {
            self.play_sound(keeper, SoundType::UnwieldObject);
        }
        Some(Item { is_wielded: false, chosen_slot: None, pack: None, ..item })
    }

    /// Here a sack is sold, given, traded or dropped only when it is empty.
    pub(super) fn check_empty(&self, player: Guid, item: Guid) -> Result<(), WeenieError> {
        let is_full =
            self.actors.get(&player).is_some_and(|actor| actor.items.iter().any(|content| content.pack == Some(item)));
        if is_full { Err(WeenieError::YouAreTooEncumbered) } else { Ok(()) }
    }
}
