//! The least, the median and the most of many waits, in bounded memory.

use serde::Serialize;
use std::collections::BTreeMap;

/// Longer waits are counted by the second, and those of over an hour as one.
const FINEST_UNTIL: u32 = 2000;
const LONGEST: u32 = 3_600_000;

/// How long some waits were, in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Spread {
    pub count: u64,
    pub least_ms: u32,
    pub median_ms: u32,
    pub most_ms: u32,
    /// The frame with which the longest began.
    pub most_frame: u64,
}

#[derive(Clone, Default)]
pub(super) struct Waits {
    counts: BTreeMap<u32, u64>,
    least: u32,
    /// The longest, and its frame.
    most: (u32, u64),
}

impl Waits {
    pub(super) fn add(&mut self, seconds: f64, frame: u64) {
        let wait = (seconds * 1000.0).round() as u32;
        if self.counts.is_empty() || wait < self.least {
            self.least = wait;
        }
        if self.counts.is_empty() || wait > self.most.0 {
            self.most = (wait, frame);
        }
        let step = if wait < FINEST_UNTIL { wait } else { wait.min(LONGEST) / 1000 * 1000 };
        *self.counts.entry(step).or_default() += 1;
    }

    /// `None` if there have been none.
    pub(super) fn spread(&self) -> Option<Spread> {
        let count: u64 = self.counts.values().sum();
        let mut passed = 0;
        let (median, _) = self.counts.iter().find(|(_, times)| {
            passed += **times;
            passed * 2 >= count
        })?;
        let (most_ms, most_frame) = self.most;
        Some(Spread { count, least_ms: self.least, median_ms: (*median).max(self.least), most_ms, most_frame })
    }
}
