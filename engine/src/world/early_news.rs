//! News that has come before the object that it is about, kept until that comes too.

use super::World;
use crate::net::messages::{PhysicsState, ServerMessage};
use crate::space::Guid;
use std::collections::VecDeque;

/// In seconds. ACE holds descriptions back for one after a teleport, but not other news.
const KEPT_FOR: u32 = 3;
const MOST_KEPT: usize = 512;

struct Item {
    subject: Guid,
    message: ServerMessage,
    seconds: u32,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct EarlyNews(VecDeque<Item>);

impl EarlyNews {
    /// Call this once a second.
    pub(super) fn age(&mut self) {
        self.0.retain_mut(|item| {
            item.seconds += 1;
            item.seconds <= KEPT_FOR
        });
    }
}

/// `None` for a message that need not wait for its object.
fn subject_of(message: &ServerMessage) -> Option<Guid> {
    match *message {
        ServerMessage::UpdatePosition { object_id, .. }
        | ServerMessage::SetState { object_id, .. }
        | ServerMessage::VectorUpdate { object_id, .. }
        | ServerMessage::PlayEffect { object_id, .. }
        | ServerMessage::PlayScript { object_id, .. }
        | ServerMessage::Sound { object_id, .. }
        | ServerMessage::ObjectDelete { object_id, .. } => Some(object_id),
        ServerMessage::MovementEvent(ref event) => Some(event.object_id),
        ServerMessage::PositionAndMovement(ref news) => Some(news.object_id),
        ServerMessage::ObjDescEvent(ref update) => Some(update.object_id),
        _ => None,
    }
}

impl World {
    /// Keeps a message if it is about an object that we do not have.
    pub(super) fn keep_if_early(&mut self, message: &ServerMessage) {
        let Some(subject) = subject_of(message).filter(|subject| self.object(*subject).is_none()) else { return };
        if self.early_news.0.len() == MOST_KEPT {
            self.early_news.0.pop_front();
        }
        self.early_news.0.push_back(Item { subject, message: message.clone(), seconds: 0 });
    }

    /// Applies what came before an object's description. The stamps leave out whatever that has overtaken.
    pub(super) fn apply_early_news(&mut self, guid: Guid) {
        while self.object(guid).is_some()
            && let Some(index) = self.early_news.0.iter().position(|item| item.subject == guid)
            && let Some(Item { message, .. }) = self.early_news.0.remove(index)
        {
            let is_missile = self.object(guid).is_some_and(|object| object.state.contains(PhysicsState::MISSILE));
            match message {
                // ACE also deletes what it is about to describe afresh, such as a weapon that changes hands.
                ServerMessage::ObjectDelete { .. } if !is_missile => self.forgetting.doubt(guid),
                _ => _ = self.apply_to_objects(&message),
            }
        }
    }
}
