//! The events that wait to be waited for.

use crate::game::{Event, EventKind};
use std::collections::{BTreeMap, VecDeque};

/// Of each kind. Beyond this the oldest is dropped, so a flood of one kind pushes out no other.
const MOST_LOGGED: usize = 256;
/// Of each of the kinds that come too often for a log.
const MOST_OTHERS: usize = 64;

#[derive(Default)]
pub(super) struct Inbox {
    /// Each event with its number in the order of arrival.
    by_kind: BTreeMap<EventKind, VecDeque<(u64, Event)>>,
    received: u64,
}

impl Inbox {
    pub(super) fn push(&mut self, kind: EventKind, event: Event) {
        let events = self.by_kind.entry(kind).or_default();
        if events.len() == if kind.is_logged() { MOST_LOGGED } else { MOST_OTHERS } {
            events.pop_front();
        }
        self.received += 1;
        events.push_back((self.received, event));
    }

    /// Takes the oldest event of a kind that passes a test.
    pub(super) fn take(&mut self, wanted: EventKind, fits: impl Fn(&Event) -> bool) -> Option<Event> {
        let queues = self.by_kind.iter_mut().filter(|(kind, _)| wanted.covers(**kind));
        let candidates = queues.filter_map(|(_, events)| {
            let index = events.iter().position(|(_, event)| fits(event))?;
            Some((index, events))
        });
        let (index, events) = candidates.min_by_key(|(index, events)| events[*index].0)?;
        events.remove(index).map(|(_, event)| event)
    }

    pub(super) fn forget(&mut self, kind: EventKind) {
        self.by_kind.remove(&kind);
    }
}
