//! The events that wait to be waited for.

use super::message_error::MOST_UNDELIVERED;
use crate::game::{Event, EventKind};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// Of each kind. Beyond this the oldest is dropped, so a flood of one kind pushes out no other.
const MOST_LOGGED: usize = 256;
/// Of each of the kinds that come too often for a log.
const MOST_OTHERS: usize = 64;
/// Of tells and of questions, which someone expects an answer to, and of probes' records. Room is taken only as they come.
const MOST_ADDRESSED: usize = 10_000;
/// The least time between two notes of dropped events.
const NOTE_EVERY: Duration = Duration::from_mins(1);

/// How far a wait has looked through the events. In each tick it then tests only those that are new.
#[derive(Default)]
pub struct Searched(u64);

#[derive(Default)]
pub(super) struct Inbox {
    /// Each event with its number in the order of arrival.
    by_kind: BTreeMap<EventKind, VecDeque<(u64, Event)>>,
    received: u64,
    /// The kinds that have been asked for.
    wanted: Vec<EventKind>,
    next_note: Duration,
}

impl Inbox {
    /// Keeps an event. `keeps_all` is false for a plugin, which seldom answers tells. Now and then, it gives a note
    /// for the log when it has dropped an event of a kind that has been asked for.
    pub(super) fn push(&mut self, kind: EventKind, event: Event, keeps_all: bool, now: Duration) -> Option<Event> {
        let most = match kind {
            EventKind::Tell | EventKind::Question | EventKind::Probe if keeps_all => MOST_ADDRESSED,
            EventKind::Message => MOST_UNDELIVERED,
            _ if kind.is_logged() => MOST_LOGGED,
            _ => MOST_OTHERS,
        };
        let events = self.by_kind.entry(kind).or_default();
        let is_full = events.len() >= most;
        if is_full {
            events.pop_front();
        }
        self.received += 1;
        events.push_back((self.received, event));
        if !is_full || now < self.next_note || !self.wanted.iter().any(|wanted| wanted.covers(kind)) {
            return None;
        }
        self.next_note = now + NOTE_EVERY;
        let kind = format!("{kind:?}").to_lowercase();
        Some(Event::Note(format!(
            "{most} {kind} events have not been taken by wait_for, so the oldest are being dropped"
        )))
    }

    /// Takes the oldest event of some kinds that passes a test.
    pub(super) fn take(
        &mut self,
        wanted: &[EventKind],
        searched: &mut Searched,
        fits: impl Fn(&Event) -> bool,
    ) -> Option<Event> {
        for kind in wanted {
            if !self.wanted.contains(kind) {
                self.wanted.push(*kind);
            }
        }
        let queues = self.by_kind.iter_mut().filter(|(kind, _)| wanted.iter().any(|wanted| wanted.covers(**kind)));
        let candidates = queues.filter_map(|(_, events)| {
            let first_new = events.partition_point(|(number, _)| *number <= searched.0);
            let index = first_new + events.range(first_new..).position(|(_, event)| fits(event))?;
            Some((index, events))
        });
        let Some((index, events)) = candidates.min_by_key(|(index, events)| events[*index].0) else {
            searched.0 = self.received;
            return None;
        };
        events.remove(index).map(|(_, event)| event)
    }

    pub(super) fn forget(&mut self, kind: EventKind) {
        self.by_kind.remove(&kind);
    }
}

#[test]
fn tells_outlast_a_flood_and_a_loss_is_noted_once_in_a_while() {
    let flood = |inbox: &mut Inbox, count: usize, keeps_all, seconds| {
        let now = Duration::from_secs(seconds);
        (0..count)
            .filter_map(|number| inbox.push(EventKind::Tell, Event::Note(number.to_string()), keeps_all, now))
            .count()
    };
    let mut scripted = Inbox::default();
    assert_eq!(flood(&mut scripted, MOST_ADDRESSED, true, 0), 0);
    assert_eq!(scripted.take(&[EventKind::Chat], &mut Searched::default(), |_| true).unwrap().to_string(), "0");
    assert_eq!([0, 59, 60].map(|seconds| flood(&mut scripted, 9, true, seconds)), [1, 0, 1]);

    let mut plugin = Inbox::default();
    assert_eq!(flood(&mut plugin, 1000, false, 0), 0);
    assert_eq!(plugin.by_kind[&EventKind::Tell].len(), MOST_LOGGED);
}

#[test]
fn a_wait_tests_each_event_once() {
    let mut inbox = Inbox::default();
    let mut searched = Searched::default();
    let tests = std::cell::Cell::new(0);
    let is_last = |event: &Event| {
        tests.set(tests.get() + 1);
        event.text() == "9"
    };
    let taken = (0..10).map(|number| {
        inbox.push(EventKind::Tell, Event::Note(number.to_string()), true, Duration::ZERO);
        inbox.take(&[EventKind::Tell], &mut searched, is_last).is_some()
    });
    assert_eq!(taken.enumerate().filter(|(_, is_taken)| *is_taken).collect::<Vec<_>>(), [(9, true)]);
    assert_eq!(tests.get(), 10);
}
