//! Items changing hands, told in ACE's order.

use super::fixtures::REACH;
use super::{Chore, Realm};
use crate::net::messages::*;
use crate::sandbox::server::cast::{Actor, Role};
use crate::sandbox::server::item::Item;
use crate::space::Guid;

const PACK_HOLDS: usize = 102;
const LITTER_LASTS_SECONDS: u64 = 300;

impl Realm {
    fn refuse(&mut self, player: Guid, object_id: Guid, reason: WeenieError) {
        self.tell_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason });
    }

    fn tell_contained(&mut self, player: Guid, object_id: Guid, container_id: Guid) {
        let container_type = ContainerType::Item;
        self.tell_event(
            player,
            GameEvent::InventoryPutObjInContainer { object_id, container_id, slot_index: 0, container_type },
        );
    }

    fn has_room(&self, keeper: Guid) -> bool {
        self.actors.get(&keeper).is_some_and(|actor| actor.items.len() < PACK_HOLDS)
    }

    fn keep(&mut self, keeper: Guid, item: Item) {
        self.actors.get_mut(&keeper).into_iter().for_each(|actor| actor.items.insert(0, item));
    }

    /// Onlookers hear whose it is before they hear what it is.
    pub(super) fn wield(&mut self, player: Guid, object_id: Guid, slot: EquipSlots) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let (instance, has_free_hand) = (actor.stamps().instance, actor.wielded().is_none());
        let fits = |it: &&mut Item| it.guid == object_id && it.kind.slot() == Some(slot) && has_free_hand;
        let Some(item) = actor.items.iter_mut().find(fits) else {
            return self.refuse(player, object_id, WeenieError::None);
        };
        item.is_wielded = true;
        let (parenting, item) = (item.parenting(player, instance), *item);
        let creation = actor.item_creation(&item);
        self.tell_event(player, GameEvent::WieldObject { object_id, slot });
        self.broadcast(player, &parenting);
        self.tell_watchers(player, Some(player), &creation);
    }

    /// For onlookers a wielded item is deleted, and it comes back with the same id and instance.
    fn take_from(&mut self, keeper: Guid, object_id: Guid) -> Option<Item> {
        let mut item = self.actors.get_mut(&keeper)?.items.extract_if(.., |it| it.guid == object_id).next()?;
        if std::mem::take(&mut item.is_wielded) {
            let (pickup, key) = (item.pickup(), InstanceProperty::Wielder);
            let sequence = item.position.0 as u8;
            self.tell(keeper, &ServerMessage::PublicUpdateInstanceId { sequence, object_id, key, value: Guid(0) });
            self.tell(keeper, &pickup);
            self.tell_watchers(keeper, Some(keeper), &item.deletion());
            self.change_combat_mode(keeper, CombatMode::Peace);
        }
        Some(item)
    }

    fn take_from_world(&mut self, player: Guid, object_id: Guid) -> Result<Item, WeenieError> {
        if !self.has_room(player) {
            return Err(WeenieError::TooEncumbered);
        }
        let viewing = self.presences.get(&player).and_then(|presence| presence.viewing);
        match self.actors.get(&object_id).map(|actor| &actor.role) {
            None => viewing.and_then(|container| self.take_from(container, object_id)).ok_or(WeenieError::ObjectGone),
            Some(_) if !self.is_near(player, object_id, REACH) => Err(WeenieError::CannotGetThere),
            Some(&Role::Litter(kind)) => {
                self.lose_sight(player, object_id);
                let position = self.remove(object_id).ok_or(WeenieError::ObjectGone)?.stamps().position;
                let mut item = Item { position, ..Item::new(object_id, kind) };
                self.tell(player, &item.pickup());
                Ok(item)
            }
            Some(_) => Err(WeenieError::Stuck),
        }
    }

    pub(super) fn stow(&mut self, player: Guid, object_id: Guid, container_id: Guid) {
        if container_id != player {
            return self.refuse(player, object_id, WeenieError::None);
        }
        match self.take_from(player, object_id).map_or_else(|| self.take_from_world(player, object_id), Ok) {
            Ok(item) => {
                self.keep(player, item);
                self.tell_contained(player, object_id, player);
            }
            Err(reason) => self.refuse(player, object_id, reason),
        }
    }

    pub(super) fn drop_item(&mut self, player: Guid, object_id: Guid) {
        let Some(mut item) = self.take_from(player, object_id) else {
            return self.refuse(player, object_id, WeenieError::NotYourItem);
        };
        item.position.advance();
        let here = self.actors[&player].position;
        self.tell_event(player, GameEvent::InventoryPutObjectIn3D { object_id });
        self.add(Actor::new(Role::Litter(item.kind), here, item.description(None, here)));
        self.schedule(object_id, LITTER_LASTS_SECONDS, Chore::Remove(object_id));
    }

    pub(super) fn give(&mut self, player: Guid, object_id: Guid, taker: Guid) {
        let is_player = self.presences.contains_key(&taker);
        let is_willing = is_player || self.actors.get(&taker).is_some_and(|it| matches!(it.role, Role::Bystander));
        if !is_willing || taker == player || !self.is_near(player, taker, REACH) || !self.has_room(taker) {
            return self.refuse(player, object_id, WeenieError::None);
        }
        let Some(item) = self.take_from(player, object_id) else {
            return self.refuse(player, object_id, WeenieError::NotYourItem);
        };
        self.tell_contained(player, object_id, taker);
        self.tell(player, &item.deletion());
        if is_player {
            self.keep(taker, item);
            self.tell(taker, &self.actors[&taker].item_creation(&item));
            self.tell_contained(taker, object_id, taker);
        } else {
            self.whisper(taker, player, "Thank you kindly.".into());
        }
    }
}
