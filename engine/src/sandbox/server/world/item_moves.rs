//! A player's requests to move items, answered in ACE's order.

use super::move_to::REACH;
use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, SoundType};
use crate::net::messages::*;
use crate::sandbox::server::actor::{Actor, Role};
use crate::sandbox::server::item::Item;
use crate::sandbox::server::weenie::EmoteCategory;
use crate::space::Guid;
use std::time::Duration;

const GROUND_ITEM_LASTS: Duration = Duration::from_secs(300);
const STOOPING_TAKES: Duration = Duration::from_millis(500);

type Outcome = Result<(), WeenieError>;

impl ServerWorld {
    /// Gives back an action that moves no item.
    pub(super) fn handle_inventory_action(&mut self, player: Guid, action: GameAction) -> Option<GameAction> {
        use GameAction::*;
        let is_own = |guid: Guid| guid == player || self.item(player, guid).is_some();
        let sound = match action {
            GetAndWieldItem { .. } | StackableSplitToWield { .. } | GiveObjectRequest { .. } => None,
            DropItem { .. } | StackableSplitTo3D { .. } => Some(SoundType::DropItem),
            PutItemInContainer { object_id, container_id: to, .. }
            | StackableSplitToContainer { object_id, container_id: to, .. }
            | StackableMerge { object_id, target_id: to, .. } => match [is_own(object_id), is_own(to)] {
                [true, false] => Some(SoundType::DropItem),
                [false, true] => Some(SoundType::PickUpItem),
                _ => None,
            },
            other => return Some(other),
        };
        match sound {
            Some(sound) => self.stoop_and_move(player, action, sound),
            None => _ = self.move_item(player, &action),
        }
        None
    }

    /// What comes to a player or leaves it does so at the bottom of a stoop.
    fn stoop_and_move(&mut self, player: Guid, action: GameAction, sound: SoundType) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let position = actor.position_update(true);
        self.broadcast(player, &position);
        self.start_pickup_delay(player);
        self.hold_motion(player, MotionCommand::Pickup, 1.0);
        self.after(STOOPING_TAKES, player, move |world| {
            if world.move_item(player, &action) {
                world.play_sound(player, sound);
            }
            world.start_pickup_delay(player);
            world.hold_motion(player, MotionCommand::Ready, 1.0);
        });
    }

    /// Says whether it has moved.
    fn move_item(&mut self, player: Guid, action: &GameAction) -> bool {
        use GameAction::*;
        let (object_id, outcome) = match *action {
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
            _ => return false,
        };
        if let Err(reason) = outcome {
            self.send_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason });
        }
        self.send_coins_and_burden(player);
        outcome.is_ok()
    }

    /// Onlookers hear whose it is before they hear what it is.
    fn wield(&mut self, player: Guid, object_id: Guid, amount: Option<i32>, slot: EquipMask) -> Outcome {
        if let Some(item) = self.item(player, object_id) {
            self.characters[&player].check_wielding(&item.weenie, &self.tables)?;
        }
        let needed = if slot.intersects(EquipMask::MAIN_HAND) { EquipMask::MAIN_HAND } else { slot };
        let is_in_the_way = |item: &Item| item.location().intersects(needed);
        let fits = |item: &Item| {
            let valid = item.weenie.slot().unwrap_or_default();
            let has_choice = valid == EquipMask::FINGER_WEAR || valid == EquipMask::WRIST_WEAR;
            let is_off_hand = valid == EquipMask::MELEE_WEAPON && slot == EquipMask::SHIELD;
            is_off_hand
                || if has_choice { valid.iter().any(|one| one == slot) } else { valid == slot && !slot.is_empty() }
        };
        self.item(player, object_id)
            .filter(|item| fits(item) && !self.actors[&player].items.iter().any(is_in_the_way))
            .ok_or(WeenieError::None)?;
        // ACE puts what is no weapon in the hand only at peace.
        let is_at_peace = self.sessions[&player].combat_mode == CombatMode::NonCombat;
        self.item(player, object_id).filter(|item| is_at_peace || !item.hinders_combat()).ok_or(WeenieError::None)?;
        let mut item =
            Item { is_wielded: true, chosen_slot: Some(slot), ..self.take(player, player, object_id, amount)? };
        let parenting = item
            .is_in_hand()
            .then(|| item.parenting(player, self.actors[&player].description.physics_description.stamps.instance));
        self.insert_item(player, item.clone(), 0);
        let creation = self.actors[&player].item_creation(&item);
        if amount.is_some() {
            self.send(player, &creation);
        }
        self.send_wielding(player, item.guid, slot);
        self.send_event(player, GameEvent::WieldObject { object_id: item.guid, slot });
        if let Some(parenting) = parenting {
            self.broadcast(player, &parenting);
            self.send_to_watchers(player, Some(player), &creation);
        }
        self.update_looks(player);
        self.play_sound(player, SoundType::WieldObject);
        self.cast_spells_of(player, &item);
        Ok(())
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
        Ok(Item { count, ..Item::new(self.fresh_guid(), stack.weenie) })
    }

    /// Finds who has an item: either the player, or the container that the player has open.
    fn keeper_of(&self, player: Guid, item: Guid) -> Option<Guid> {
        let viewing = self.sessions.get(&player).and_then(|session| session.viewing);
        [player].into_iter().chain(viewing).find(|keeper| self.item(*keeper, item).is_some())
    }

    fn pick_up(&mut self, player: Guid, object_id: Guid) -> Result<Item, WeenieError> {
        let actor = self.actors.get(&object_id).ok_or(WeenieError::ObjectGone)?;
        if !self.is_near(player, object_id, REACH) {
            return Err(WeenieError::CantGetThere);
        }
        let Role::GroundItem(item) = &actor.role else { return Err(WeenieError::Stuck) };
        let mut item = item.clone();
        self.forget_object(player, object_id);
        item.position = self.remove(object_id).ok_or(WeenieError::ObjectGone)?.stamps().position;
        self.send(player, &item.pickup());
        Ok(item)
    }

    fn stow(&mut self, player: Guid, object_id: Guid, amount: Option<i32>, container_id: Guid, slot: u32) -> Outcome {
        let source = self.keeper_of(player, object_id);
        let viewing = self.sessions.get(&player).and_then(|session| session.viewing);
        let is_sack = |keeper, guid| self.item(keeper, guid).is_some_and(|item| item.is_pack());
        let is_moving_sack = is_sack(source.unwrap_or(player), object_id);
        let (keeper, pack) = if container_id == player {
            (player, None)
        } else if let Some(keeper) =
            self.keeper_of(player, container_id).filter(|keeper| is_sack(*keeper, container_id) && !is_moving_sack)
        {
            (keeper, Some(container_id))
        } else if Some(container_id) == viewing {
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
        if let Some(source) = source.filter(|source| *source != player) {
            self.claim_quest_item(player, source, object_id)?;
        }
        let item = match source {
            Some(source) => Item { pack, ..self.take(player, source, object_id, amount)? },
            None => Item { pack, ..self.pick_up(player, object_id)? },
        };
        self.insert_item(keeper, item.clone(), slot);
        if item.guid == object_id {
            self.send_keeper(player, object_id, PropertyInstanceId::Container, container_id);
        } else {
            self.send(player, &self.actors[&keeper].item_creation(&item));
        }
        self.send_put_in_container(player, &item, container_id, slot);
        if let Some(source) = source.filter(|source| *source != keeper).and_then(|source| self.actors.get_mut(&source))
        {
            let contents: Vec<_> = source.items.extract_if(.., |content| content.pack == Some(object_id)).collect();
            for content in contents {
                self.insert_item(keeper, content, u32::MAX);
            }
        }
        Ok(())
    }

    /// An item that names a quest can be taken once by each character.
    fn claim_quest_item(&mut self, player: Guid, keeper: Guid, item: Guid) -> Outcome {
        let item = self.item(keeper, item);
        let quest = item.as_ref().and_then(|item| item.weenie.properties.string(PropertyString::Quest));
        let Some((quest, character)) = quest.zip(self.characters.get_mut(&player)) else { return Ok(()) };
        if character.quests.insert(quest.into()) {
            return Ok(());
        }
        self.send_system_chat(player, "You have done that quest already.".into());
        Err(WeenieError::None)
    }

    /// A stack can be merged from the ground too.
    fn merge(&mut self, player: Guid, from: Guid, onto: Guid, amount: i32) -> Outcome {
        let find = |guid| self.keeper_of(player, guid).and_then(|keeper| Some((keeper, self.item(keeper, guid)?)));
        let lying = match self.actors.get(&from).filter(|_| self.is_near(player, from, REACH)) {
            Some(Actor { role: Role::GroundItem(item), .. }) => Some((from, item.clone())),
            _ => None,
        };
        let (source, taken) = find(from).or(lying).ok_or(WeenieError::YouDoNotOwnThatItem)?;
        let (target, stack) = find(onto).ok_or(WeenieError::YouDoNotOwnThatItem)?;
        let fits = |amount: &u16| (1..=taken.count.min(stack.weenie.max_stack_size() - stack.count)).contains(amount);
        let amount = u16::try_from(amount)
            .ok()
            .filter(|amount| fits(amount) && taken.weenie.class == stack.weenie.class && from != onto)
            .ok_or(WeenieError::YouCannotMergeDifferentStacks)?;
        let rest = Item { count: taken.count - amount, ..taken };
        match self.actors.get_mut(&from) {
            Some(lying) if rest.count > 0 => {
                lying.role = Role::GroundItem(rest.clone());
                lying.description.weenie_description = rest.weenie_description();
                self.broadcast(from, &rest.stack_size());
            }
            Some(_) => drop(self.remove(from)),
            None => self.set_count(player, source, from, rest.count),
        }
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
        let guid = item.guid;
        self.add(Actor::on_the_ground(item, here));
        self.reset_after(GROUND_ITEM_LASTS, guid, move |world| drop(world.remove(guid)));
        Ok(())
    }

    fn give(&mut self, player: Guid, object_id: Guid, amount: i32, taker: Guid) -> Outcome {
        let offered = self.item(player, object_id).ok_or(WeenieError::YouDoNotOwnThatItem)?;
        let emotes = &self.actors.get(&taker).ok_or(WeenieError::ObjectGone)?.weenie.emotes;
        let gifts = [Some(offered.weenie.class_name), None].map(EmoteCategory::Give);
        let thanks = gifts.into_iter().find(|gift| emotes.iter().any(|(category, _)| category == gift));
        let is_willing =
            thanks.is_some() || taker != player && self.has_option(taker, CharacterOption::LetOtherPlayersGiveYouItems);
        if !is_willing && taker != player && self.sessions.contains_key(&taker) {
            let r#type = WeenieError::IsNotAcceptingGiftsRightNow;
            self.send_event(player, GameEvent::WeenieErrorWithString { r#type, text: self.character_name(taker) });
        }
        // ACE does not say that the taker has no room.
        if !is_willing || !self.is_near(player, taker, REACH) || self.free_places_in_all(taker) == 0 {
            return Err(WeenieError::None);
        }
        self.check_empty(player, object_id)?;
        let split = (amount != i32::from(offered.count)).then_some(amount);
        let item = self.take(player, player, object_id, split)?;
        if item.guid == object_id {
            self.send_put_in_container(player, &item, taker, 0);
            self.send(player, &item.deletion());
        }
        match thanks {
            None => {
                self.receive(taker, item);
                self.send_coins_and_burden(taker);
            }
            Some(category) => self.run_emotes(taker, category, player),
        }
        Ok(())
    }
}
