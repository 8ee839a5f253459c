//! The requests that move an item, which both the packs and the equipment send.

use super::may_be_about_the_hands;
use crate::game::GameState;
use crate::game::request::{Heard, Lane, Request, Verdict};
use crate::net::messages::{GameAction, GameEvent};
use crate::space::Guid;
use crate::world::WorldObject;

/// An item, or some of a stack.
#[derive(Clone, Copy)]
pub(super) struct Portion<'a> {
    pub item: &'a WorldObject,
    /// `None` for the whole.
    pub part: Option<u16>,
}

impl<'a> Portion<'a> {
    pub(super) fn whole(item: &'a WorldObject) -> Self {
        Self { item, part: None }
    }

    pub(super) fn amount(self) -> i32 {
        self.part.unwrap_or(self.item.weenie.count()).into()
    }
}

/// The caller has taken a place for it.
pub(super) fn put_in(state: GameState<'_>, portion: Portion<'_>, container_id: Guid, slot: usize) -> Request {
    let object_id = portion.item.guid;
    let slot_index = slot as u32;
    let is_split = portion.part.is_some();
    let action = if is_split {
        GameAction::StackableSplitToContainer { object_id, container_id, slot_index, amount: portion.amount() }
    } else {
        GameAction::PutItemInContainer { object_id, container_id, slot_index }
    };
    let is_in_place = move |heard: Heard<'_>, _: GameState<'_>| match heard.event() {
        // What is split off is a new item.
        Some(GameEvent::InventoryPutObjInContainer { object_id: moved, container_id: holder, .. }) => {
            *holder == container_id && (is_split || *moved == object_id)
        }
        _ => false,
    };
    let stays_with_player = state.owns(object_id) && (container_id == state.player || state.owns(container_id));
    move_request(action, object_id, is_in_place).walking_if(!stays_with_player)
}

/// A move fails by `InventoryServerSaveFailed`, which names the item. ACE mostly gives its reason apart from that.
pub(super) fn move_request(
    action: GameAction,
    item: Guid,
    has_moved: impl Fn(Heard<'_>, GameState<'_>) -> bool + Send + 'static,
) -> Request {
    let watch = move |heard: Heard<'_>, state: GameState<'_>| match heard.event() {
        Some(&GameEvent::InventoryServerSaveFailed { object_id, reason }) if object_id == item => {
            Some(Verdict::refused(reason))
        }
        _ => has_moved(heard, state).then_some(Verdict::Done),
    };
    Request::watched(action, Lane::Hands, watch).explained_by(may_be_about_the_hands)
}
