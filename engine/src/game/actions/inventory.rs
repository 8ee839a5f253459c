//! Moving items between packs, stacks, chests, people and the ground.

use super::moves::{Portion, move_request, put_in};
use super::{FreePlaces, equipment};
use crate::game::request::{Heard, Lane, Plan, Request, Step};
use crate::game::{Command, Destination, Game, GameState, Refusal, ServerRefusal};
use crate::net::messages::{ContainerType, GameAction, ObjectDescriptionFlag, ServerMessage, WeenieError};
use crate::space::Guid;
use crate::world::{ItemLocation, WorldObject};

pub(in crate::game) fn transfer(
    state: GameState<'_>,
    places: &mut FreePlaces,
    item: Guid,
    amount: Option<u16>,
    to: Destination,
) -> Plan {
    let item = state.object(item).filter(|item| state.can_reach(item)).ok_or(Refusal::Gone)?;
    // ACE notes in its log who has tried to move a fixture or a creature.
    let is_fixed = item.is_creature() || item.weenie.behavior.contains(ObjectDescriptionFlag::STUCK);
    if is_fixed && item.position().is_some() {
        return Err(Refusal::Stuck);
    }
    let count = item.weenie.count();
    if amount.is_some_and(|amount| !(1..=count).contains(&amount)) {
        return Err(Refusal::BadAmount);
    }
    let portion = Portion { item, part: amount.filter(|amount| *amount < count) };
    match to {
        Destination::Packs if portion.part.is_none() && is_in_packs(state, item) => Ok(Step::AlreadySo(Lane::Hands)),
        Destination::Packs => put_in_packs(state, places, portion),
        Destination::Inside(container) => {
            let last = state.neighbours(container, item).filter(|other| *other != item.guid).count();
            put_in_slot(state, places, portion, container, last)
        }
        Destination::Slot { container, slot } => put_in_slot(state, places, portion, container, slot),
        Destination::Ground => put_on_ground(state, portion),
        Destination::Body(slots) if slots.is_empty() && state.is_worn(item.guid) => Ok(Step::AlreadySo(Lane::Hands)),
        Destination::Body(slots) => equipment::wield(state, places, portion, slots)?.send(),
        Destination::Onto(target) => put_onto(state, places, portion, target),
    }
}

impl Game {
    pub(in crate::game) fn open_pack(&mut self, pack: Guid) -> Plan {
        if !self.state().packs().any(|own| own == pack) {
            return Err(Refusal::NotCarried);
        }
        self.interactions.open_pack = pack;
        Ok(Step::Done)
    }
}

/// ACE refuses an item while the player is stooping for another, so they go one at a time.
pub(in crate::game) fn take_all(state: GameState<'_>, places: &mut FreePlaces) -> Plan {
    let container = state.interactions.container.ok_or(Refusal::NoContainerOpen)?;
    // What does not fit is refused in its turn, so that the rest is still taken.
    let mut find_room = |item| match state.stack_with_room(item) {
        Some(_) => Ok(()),
        None => places.take_in_packs(state, item).map(drop),
    };
    let room: Vec<_> = state.contents(container).map(&mut find_room).collect();
    if let Some(Err(refusal)) = room.first().filter(|_| room.iter().all(Result::is_err)) {
        return Err(refusal.clone());
    }
    Ok(Step::Each(state.contents(container).map(|item| Command::stow(item.guid)).collect()))
}

/// ACE merges stacks only when it is asked to, as retail's client did by itself.
fn put_in_packs(state: GameState<'_>, places: &mut FreePlaces, portion: Portion<'_>) -> Plan {
    let item = portion.item;
    let Some(stack) = state.stack_with_room(item).filter(|_| !state.owns(item.guid)) else {
        return put_in(state, portion, places.take_in_packs(state, item)?, 0).send();
    };
    let room = i32::from(stack.weenie.room_for(&item.weenie));
    match portion.part {
        _ if room >= portion.amount() => merge(state, item, stack.guid, portion.amount()).send(),
        // The command is planned again for what is left.
        None => merge(state, item, stack.guid, room).send_first(Lane::Hands),
        Some(_) => put_in(state, portion, places.take_in_packs(state, item)?, 0).send(),
    }
}

fn is_in_packs(state: GameState<'_>, item: &WorldObject) -> bool {
    state.owns(item.guid) && !state.is_worn(item.guid)
}

fn put_onto(state: GameState<'_>, places: &mut FreePlaces, portion: Portion<'_>, target: Guid) -> Plan {
    let item = portion.item;
    if target == item.guid {
        return Err(Refusal::OntoItself);
    }
    let target = state.object(target).ok_or(Refusal::Gone)?;
    if target.guid == state.player {
        return if is_in_packs(state, item) {
            put_in_slot(state, places, portion, state.player, 0)
        } else {
            put_in_packs(state, places, portion)
        };
    }
    if target.is_creature() {
        return give(state, portion, target.guid);
    }
    let room_in_stack = target.weenie.room_for(&item.weenie);
    if room_in_stack > 0 {
        return merge(state, item, target.guid, portion.amount().min(room_in_stack.into())).send();
    }
    let location = state.objects.inventory().location(target.guid);
    // A pack that is dragged onto a carried pack changes places with it.
    let fits_inside = location.is_none() || item.weenie.container_type() == ContainerType::NonContainer;
    if target.weenie.container_type() == ContainerType::Container && fits_inside {
        return put_in_slot(state, places, portion, target.guid, 0);
    }
    match location {
        Some(ItemLocation::In(pack)) => {
            let slot = state.neighbours(pack, item).position(|other| other == target.guid).unwrap_or(0);
            put_in_slot(state, places, portion, pack, slot)
        }
        Some(ItemLocation::Wielded { slots, .. }) => equipment::wield(state, places, portion, slots)?.send(),
        None => put_on_ground(state, portion),
    }
}

fn put_in_slot(
    state: GameState<'_>,
    places: &mut FreePlaces,
    portion: Portion<'_>,
    container: Guid,
    slot: usize,
) -> Plan {
    let is_inside = state.objects.inventory().location(portion.item.guid) == Some(ItemLocation::In(container));
    if !is_inside || portion.part.is_some() {
        places.take_in(state, container, portion.item)?;
    }
    put_in(state, portion, container, slot).send()
}

fn merge(state: GameState<'_>, item: &WorldObject, target_id: Guid, amount: i32) -> Request {
    let action = GameAction::StackableMerge { object_id: item.guid, target_id, amount };
    let has_grown = move |heard: Heard<'_>, _: GameState<'_>| match heard {
        Heard::Message(ServerMessage::SetStackSize { object_id, .. }) => *object_id == target_id,
        _ => false,
    };
    move_request(action, item.guid, has_grown).walking_if(!state.owns(item.guid) || !state.owns(target_id))
}

fn put_on_ground(state: GameState<'_>, portion: Portion<'_>) -> Plan {
    let object_id = portion.item.guid;
    if !state.owns(object_id) {
        return Err(Refusal::NotCarried);
    }
    if portion.part.is_some() {
        let action = GameAction::StackableSplitTo3D { object_id, amount: portion.amount() };
        return move_request(action, object_id, has_left(portion.item)).send();
    }
    let has_landed = move |_: Heard<'_>, state: GameState<'_>| {
        !state.owns(object_id) && state.object(object_id).is_none_or(|item| item.position().is_some())
    };
    move_request(GameAction::DropItem { object_id }, object_id, has_landed).send()
}

fn give(state: GameState<'_>, portion: Portion<'_>, target_id: Guid) -> Plan {
    let object_id = portion.item.guid;
    if !state.owns(object_id) {
        return Err(Refusal::NotCarried);
    }
    let action = GameAction::GiveObjectRequest { target_id, object_id, amount: portion.amount() };
    // ACE explains why a player takes no gift, unless that player has no room or strength for it, or is logging out.
    let is_full = || ServerRefusal::Error { error: WeenieError::CannotCarryAnymore, subject: state.name(target_id) };
    let request = move_request(action, object_id, has_left(portion.item)).walking_if(true);
    Request { likely_reason: target_id.is_player().then(is_full), ..request }.send()
}

/// Tests whether some of an item is no longer the player's. One who wants a thing for a quest takes one of a stack.
fn has_left(item: &WorldObject) -> impl Fn(Heard<'_>, GameState<'_>) -> bool + use<> {
    let guid = item.guid;
    let count = item.weenie.count();
    move |heard, state| {
        // An item that is taken off on its way is nobody's for a moment, so only a tick's end tells.
        matches!(heard, Heard::Tick)
            && (!state.owns(guid) || state.object(guid).is_none_or(|item| item.weenie.count() < count))
    }
}
