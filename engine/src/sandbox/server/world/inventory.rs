//! Items changing hands, told in ACE's order.

use super::fixtures::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::net::messages::*;
use crate::sandbox::content;
use crate::sandbox::server::actor::{Actor, PACK_CAPACITY, Role};
use crate::sandbox::server::item::{Item, ItemKind, SACK_CAPACITY};
use crate::space::Guid;
use std::time::Duration;

const GROUND_ITEM_LASTS: Duration = Duration::from_secs(300);

type Outcome = Result<(), WeenieError>;

impl ServerWorld {
    /// Gives back an action that moves no item.
    pub(super) fn handle_inventory_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        let (object_id, outcome) = match action {
            GetAndWieldItem { object_id, slot } => (object_id, self.wield(player, object_id, None, slot)),
            StackableSplitToWield { object_id, slot, amount } => {
                (object_id, self.wield(player, object_id, Some(amount), slot))
            }
            PutItemInContainer { object_id, container_id, slot_index } => {
                (object_id, self.stow(player, object_id, None, container_id, slot_index))
            }
            StackableSplitToContainer { object_id, container_id, slot_index, amount } => {
                (object_id, self.stow(player, object_id, Some(amount), container_id, slot_index))
            }
            DropItem { object_id } => (object_id, self.drop_item(player, object_id, None)),
            StackableSplitTo3D { object_id, amount } => (object_id, self.drop_item(player, object_id, Some(amount))),
            StackableMerge { object_id, target_id, amount } => {
                (object_id, self.merge(player, object_id, target_id, amount))
            }
            GiveObjectRequest { target_id, object_id, amount } => {
                (object_id, self.give(player, object_id, amount, target_id))
            }
            other => return Some(other),
        };
        if let Err(reason) = outcome {
            self.send_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason });
        }
        self.send_coins_and_burden(player);
        None
    }

    pub(super) fn send_coins_and_burden(&mut self, player: Guid) {
        let load = self.actors.get(&player).map(Actor::coins_and_burden);
        for (key, value) in load.into_iter().flatten() {
            self.send_int_property(player, key, value);
        }
    }

    pub(super) fn send_put_in_container(&mut self, player: Guid, item: &Item, container_id: Guid, slot_index: u32) {
        let ContentProfile { object_id, container_type } = item.content_profile();
        self.send_event(
            player,
            GameEvent::InventoryPutObjInContainer { object_id, container_id, slot_index, container_type },
        );
    }

    pub(super) fn item(&self, keeper: Guid, guid: Guid) -> Option<Item> {
        self.actors.get(&keeper)?.items.iter().find(|item| item.guid == guid).copied()
    }

    pub(super) fn carried(&self, keeper: Guid, kind: ItemKind) -> Option<Item> {
        self.actors.get(&keeper)?.items.iter().find(|item| item.kind == kind).copied()
    }

    /// The free places for items in the main pack or a side pack. Sacks hang at the side, and take none.
    pub(super) fn free_places(&self, keeper: Guid, pack: Option<Guid>) -> usize {
        let Some(keeper) = self.actors.get(&keeper) else { return 0 };
        let used =
            keeper.items.iter().filter(|item| item.pack == pack && !item.is_wielded && item.kind != ItemKind::Sack);
        usize::from(if pack.is_some() { SACK_CAPACITY } else { PACK_CAPACITY }).saturating_sub(used.count())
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

    /// Puts an item in the player's main pack, and describes it first, as the client may not know it.
    pub(super) fn receive(&mut self, player: Guid, item: Item) {
        self.insert_item(player, item, 0);
        self.send(player, &self.actors[&player].item_creation(&item));
        self.send_put_in_container(player, &item, player, 0);
    }

    /// Makes separate items in the main pack, as many as there is room for.
    pub(super) fn create_items(&mut self, player: Guid, kind: ItemKind, count: usize) {
        for _ in 0..count.min(self.free_places(player, None)) {
            let item = Item::new(self.fresh_guid(), kind);
            self.receive(player, item);
        }
        self.send_coins_and_burden(player);
    }

    /// Adds to a stack if there is one with room.
    pub(super) fn grant(&mut self, player: Guid, kind: ItemKind, count: u16) {
        match self.carried(player, kind).filter(|stack| stack.count + count <= kind.max_stack_size()) {
            Some(stack) => self.set_count(player, player, stack.guid, stack.count + count),
            None => {
                let item = Item { count, ..Item::new(self.fresh_guid(), kind) };
                self.receive(player, item);
            }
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
        let update = ServerMessage::SetStackSize {
            sequence: 0,
            object_id,
            amount: count.into(),
            new_value: item.value().cast_signed(),
        };
        if count == 0 {
            self.take_from(keeper, object_id);
            self.send(player, &ServerMessage::InventoryRemoveObject { object_id });
        } else {
            self.send(player, &update);
        }
    }

    fn set_helmet(&mut self, player: Guid, is_on: bool) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let parts = &mut actor.description.object_description.anim_part_changes;
        if is_on {
            parts.push(content::helmet());
        } else {
            parts.pop();
        }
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

    /// Onlookers hear whose it is before they hear what it is.
    fn wield(&mut self, player: Guid, object_id: Guid, amount: Option<i32>, slot: EquipMask) -> Outcome {
        let needed = if slot.intersects(EquipMask::MAIN_HAND) { EquipMask::MAIN_HAND } else { slot };
        let is_in_the_way =
            |item: &Item| item.is_wielded && item.kind.slot().is_some_and(|occupied| occupied.intersects(needed));
        self.item(player, object_id)
            .filter(|item| item.kind.slot() == Some(slot) && !self.actors[&player].items.iter().any(is_in_the_way))
            .ok_or(WeenieError::None)?;
        let mut item = Item { is_wielded: true, ..self.take(player, player, object_id, amount)? };
        let parenting = item
            .is_in_hand()
            .then(|| item.parenting(player, self.actors[&player].description.physics_description.stamps.instance));
        self.insert_item(player, item, 0);
        let creation = self.actors[&player].item_creation(&item);
        if amount.is_some() {
            self.send(player, &creation);
        }
        self.send_event(player, GameEvent::WieldObject { object_id: item.guid, slot });
        if let Some(parenting) = parenting {
            self.broadcast(player, &parenting);
            self.send_to_watchers(player, Some(player), &creation);
        } else if item.kind == ItemKind::Helm {
            self.set_helmet(player, true);
        }
        Ok(())
    }

    /// For onlookers an item in the hand is deleted, and it comes back with the same id and instance.
    pub(super) fn take_from(&mut self, keeper: Guid, object_id: Guid) -> Option<Item> {
        let mut item = self.actors.get_mut(&keeper)?.items.extract_if(.., |item| item.guid == object_id).next()?;
        if item.is_wielded {
            let key = PropertyInstanceId::Wielder;
            let sequence = item.position.0 as u8;
            self.send(keeper, &ServerMessage::PublicUpdateInstanceId { sequence, object_id, key, value: Guid(0) });
        }
        if item.is_in_hand() {
            self.send(keeper, &item.pickup());
            self.send_to_watchers(keeper, Some(keeper), &item.deletion());
            self.change_combat_mode(keeper, CombatMode::NonCombat);
        } else if item.is_wielded && item.kind == ItemKind::Helm {
            self.set_helmet(keeper, false);
        }
        Some(Item { is_wielded: false, pack: None, ..item })
    }

    /// Takes the whole item or, given an amount, a new stack that is split off it.
    fn take(&mut self, player: Guid, keeper: Guid, object_id: Guid, amount: Option<i32>) -> Result<Item, WeenieError> {
        let Some(amount) = amount else {
            return self.take_from(keeper, object_id).ok_or(WeenieError::YouDoNotOwnThatItem);
        };
        let stack = self.item(keeper, object_id).ok_or(WeenieError::YouDoNotOwnThatItem)?;
        let count =
            u16::try_from(amount).ok().filter(|count| (1..stack.count).contains(count)).ok_or(WeenieError::None)?;
        self.set_count(player, keeper, object_id, stack.count - count);
        Ok(Item { count, ..Item::new(self.fresh_guid(), stack.kind) })
    }

    /// Finds who has an item: either the player, or the container that the player has open.
    fn keeper_of(&self, player: Guid, item: Guid) -> Option<Guid> {
        let viewing = self.sessions.get(&player).and_then(|session| session.viewing);
        [player].into_iter().chain(viewing).find(|keeper| self.item(*keeper, item).is_some())
    }

    /// Here a sack leaves its owner only when it is empty.
    pub(super) fn check_empty(&self, player: Guid, item: Guid) -> Outcome {
        let is_full =
            self.actors.get(&player).is_some_and(|actor| actor.items.iter().any(|content| content.pack == Some(item)));
        if is_full { Err(WeenieError::YouAreTooEncumbered) } else { Ok(()) }
    }

    fn pick_up(&mut self, player: Guid, object_id: Guid) -> Result<Item, WeenieError> {
        let actor = self.actors.get(&object_id).ok_or(WeenieError::ObjectGone)?;
        if !self.is_near(player, object_id, REACH) {
            return Err(WeenieError::CantGetThere);
        }
        let Role::GroundItem(mut item) = actor.role else { return Err(WeenieError::Stuck) };
        self.forget_object(player, object_id);
        item.position = self.remove(object_id).ok_or(WeenieError::ObjectGone)?.stamps().position;
        self.send(player, &item.pickup());
        Ok(item)
    }

    fn stow(&mut self, player: Guid, object_id: Guid, amount: Option<i32>, container_id: Guid, slot: u32) -> Outcome {
        let source = self.keeper_of(player, object_id);
        let viewing = self.sessions.get(&player).and_then(|session| session.viewing);
        let is_sack = |keeper, guid| self.item(keeper, guid).is_some_and(|item| item.kind == ItemKind::Sack);
        let is_moving_sack = is_sack(source.unwrap_or(player), object_id);
        let (keeper, pack) = if container_id == player {
            (player, None)
        } else if is_sack(player, container_id) && !is_moving_sack {
            (player, Some(container_id))
        } else if Some(container_id) == viewing {
            self.check_empty(player, object_id)?;
            (container_id, None)
        } else {
            return Err(WeenieError::None);
        };
        let stays =
            amount.is_none() && self.item(keeper, object_id).is_some_and(|item| item.pack == pack && !item.is_wielded);
        if !stays && !is_moving_sack && self.free_places(keeper, pack) == 0 {
            self.violations.note(ProtocolViolation::NoRoom);
            return Err(WeenieError::YouAreTooEncumbered);
        }
        let item = match source {
            Some(source) => Item { pack, ..self.take(player, source, object_id, amount)? },
            None => Item { pack, ..self.pick_up(player, object_id)? },
        };
        self.insert_item(keeper, item, slot);
        if source != Some(player) {
            self.start_pickup_delay(player);
        }
        if item.guid != object_id {
            self.send(player, &self.actors[&keeper].item_creation(&item));
        }
        self.send_put_in_container(player, &item, container_id, slot);
        Ok(())
    }

    fn merge(&mut self, player: Guid, from: Guid, onto: Guid, amount: i32) -> Outcome {
        let find = |guid| {
            self.keeper_of(player, guid)
                .and_then(|keeper| Some((keeper, self.item(keeper, guid)?)))
                .ok_or(WeenieError::YouDoNotOwnThatItem)
        };
        let (source, taken) = find(from)?;
        let (target, stack) = find(onto)?;
        let fits = |amount: &u16| (1..=taken.count.min(stack.kind.max_stack_size() - stack.count)).contains(amount);
        let amount = u16::try_from(amount)
            .ok()
            .filter(|amount| fits(amount) && taken.kind == stack.kind && from != onto)
            .ok_or(WeenieError::YouCannotMergeDifferentStacks)?;
        self.set_count(player, source, from, taken.count - amount);
        self.set_count(player, target, onto, stack.count + amount);
        Ok(())
    }

    fn drop_item(&mut self, player: Guid, object_id: Guid, amount: Option<i32>) -> Outcome {
        self.check_empty(player, object_id)?;
        let mut item = self.take(player, player, object_id, amount)?;
        let here = self.actors[&player].position;
        item.position.advance();
        if item.guid == object_id {
            self.send_event(player, GameEvent::InventoryPutObjectIn3D { object_id });
        }
        self.add(Actor::new(Role::GroundItem(item), here, item.description(None, here)));
        self.reset_after(GROUND_ITEM_LASTS, item.guid, move |world| drop(world.remove(item.guid)));
        Ok(())
    }

    fn give(&mut self, player: Guid, object_id: Guid, amount: i32, taker: Guid) -> Outcome {
        let offered = self.item(player, object_id).ok_or(WeenieError::YouDoNotOwnThatItem)?;
        let is_willing = match self.actors.get(&taker).map(|actor| &actor.role) {
            Some(Role::Player) => {
                taker != player && self.has_option(taker, CharacterOption::LetOtherPlayersGiveYouItems)
            }
            Some(Role::Warden) => offered.kind == ItemKind::Ruby,
            other => matches!(other, Some(Role::Npc)),
        };
        if !is_willing || !self.is_near(player, taker, REACH) || self.free_places(taker, None) == 0 {
            return Err(WeenieError::None);
        }
        self.check_empty(player, object_id)?;
        let split = (amount != i32::from(offered.count)).then_some(amount);
        let item = self.take(player, player, object_id, split)?;
        if item.guid == object_id {
            self.send_put_in_container(player, &item, taker, 0);
            self.send(player, &item.deletion());
        }
        match self.actors[&taker].role {
            Role::Player => {
                self.receive(taker, item);
                self.send_coins_and_burden(taker);
            }
            Role::Warden => self.reward(player, taker),
            _ => self.send_tell(taker, player, "Thank you kindly.".into()),
        }
        Ok(())
    }
}
