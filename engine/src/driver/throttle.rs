//! Turns a line that keeps coming into counts.

use crate::game::Event;
use std::time::Duration;

const COUNT_EVERY: Duration = Duration::from_secs(10);
/// Further lines pass uncounted.
const MOST_WATCHED: usize = 32;

struct Watched {
    text: String,
    count: u64,
    due: Duration,
}

#[derive(Default)]
pub(super) struct Throttle(Vec<Watched>);

impl Throttle {
    /// Says whether an event is news. Only refusals and lines that nobody spoke can be repeats.
    pub(super) fn admit(&mut self, event: &Event, now: Duration) -> bool {
        let text = match event {
            Event::Chat(line) if line.speaker.is_none() => line.text.clone(),
            Event::Refused(_) | Event::VerbFailed { .. } => event.to_string(),
            _ => return true,
        };
        if let Some(watched) = self.0.iter_mut().find(|watched| watched.text == text) {
            watched.count += 1;
            return false;
        }
        if self.0.len() < MOST_WATCHED {
            self.0.push(Watched { text, count: 0, due: now + COUNT_EVERY });
        }
        true
    }

    /// The counts that are due. A line that has not come since its last count is news again.
    pub(super) fn take_counts(&mut self, now: Duration) -> Vec<Event> {
        self.0.retain(|watched| watched.due > now || watched.count > 0);
        let mut counts = Vec::new();
        for watched in self.0.iter_mut().filter(|watched| watched.due <= now) {
            watched.due = now.saturating_add(COUNT_EVERY);
            counts.push(Event::Repeated { text: watched.text.clone(), count: std::mem::take(&mut watched.count) });
        }
        counts
    }
}
