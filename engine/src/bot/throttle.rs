//! Turns a line that keeps coming into counts.

use super::Happening;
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
    /// Says whether the line is news.
    pub(super) fn admit(&mut self, text: &str, now: Duration) -> bool {
        if let Some(known) = self.0.iter_mut().find(|it| it.text == text) {
            known.count += 1;
            return false;
        }
        if self.0.len() < MOST_WATCHED {
            self.0.push(Watched { text: text.into(), count: 0, due: now + COUNT_EVERY });
        }
        true
    }

    /// The counts that are due. A line that has not come since its last count is news again.
    pub(super) fn counts(&mut self, now: Duration) -> Vec<Happening> {
        self.0.retain(|it| it.due > now || it.count > 0);
        let count = |it: &mut Watched| {
            it.due = now.saturating_add(COUNT_EVERY);
            Happening::Repeated { text: it.text.clone(), count: std::mem::take(&mut it.count) }
        };
        self.0.iter_mut().filter(|it| it.due <= now).map(count).collect()
    }
}
