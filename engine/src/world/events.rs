//! What has happened to objects, kept until someone asks.

use super::ItemLocation;
use crate::space::Guid;
use std::collections::VecDeque;

/// Beyond this many events that nobody has taken, the oldest is dropped.
const MOST_EVENTS: usize = 8192;

/// Something that has happened to an object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ObjectEvent {
    /// The server has described an object that we did not have.
    Created(Guid),
    /// It was deleted, or has been left behind and forgotten.
    Removed(Guid),
    /// Its properties, stack size, looks or state have changed. Its position does not count.
    Changed(Guid),
    /// An item has another container or wielder, or none. This may be told before the item is created.
    Moved { item: Guid, from: Option<ItemLocation>, to: Option<ItemLocation> },
    /// An appraisal of it has come, which may have failed.
    Appraised(Guid),
    /// The server has said how much of its health is left, from 0 to 1.
    Health { object: Guid, fraction: f32 },
    /// Told once, when its health reaches 0 or it takes the `Dead` motion.
    Died(Guid),
}

/// A queue that stays small if nobody empties it.
#[derive(Clone)]
pub(crate) struct EventQueue<T>(VecDeque<T>);

impl<T> Default for EventQueue<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> EventQueue<T> {
    pub(crate) fn push(&mut self, event: T) {
        if self.0.len() == MOST_EVENTS {
            self.0.pop_front();
        }
        self.0.push_back(event);
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        take_first(&mut self.0)
    }
}

/// Takes the front of a queue. One that is empty gives back the room that a login or a crowd made it take.
pub(crate) fn take_first<T>(queue: &mut VecDeque<T>) -> Option<T> {
    const ROOM_KEPT: usize = 8;
    let first = queue.pop_front();
    if first.is_some() && queue.is_empty() {
        queue.shrink_to(ROOM_KEPT);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_that_nobody_empties_keeps_the_latest() {
        let mut queue = EventQueue::default();
        for number in 0..MOST_EVENTS + 10 {
            queue.push(number);
        }
        assert!(std::iter::from_fn(|| queue.pop()).eq(10..MOST_EVENTS + 10));
    }
}
