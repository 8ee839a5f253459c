//! Which of the other side's numbered packets have arrived.

use std::collections::VecDeque;

/// How far ahead of the first missing packet we keep count.
pub(super) const WINDOW: usize = 1024;

pub(super) struct Receipts {
    /// The first number that has not arrived.
    wanted: u32,
    /// Whether each has arrived, from `wanted` up to the highest number known to have been sent.
    arrived: VecDeque<bool>,
}

impl Receipts {
    pub(super) fn new(first: u32) -> Self {
        Self { wanted: first, arrived: VecDeque::new() }
    }

    /// Notes that everything up to this number has been sent. Gives its place in the window.
    pub(super) fn expect(&mut self, sequence: u32) -> Option<usize> {
        let ahead = usize::try_from(sequence.wrapping_sub(self.wanted).cast_signed()).ok()?;
        self.arrived.resize(self.arrived.len().max(ahead + 1).min(WINDOW), false);
        (ahead < WINDOW).then_some(ahead)
    }

    /// Whether a packet with this number would be news, and within the window.
    pub(super) fn is_awaited(&self, sequence: u32) -> bool {
        let ahead = sequence.wrapping_sub(self.wanted) as usize;
        ahead < WINDOW && self.arrived.get(ahead) != Some(&true)
    }

    pub(super) fn record(&mut self, sequence: u32) {
        if let Some(ahead) = self.expect(sequence) {
            self.arrived[ahead] = true;
        }
        while self.arrived.pop_front_if(|arrived| *arrived).is_some() {
            self.wanted = self.wanted.wrapping_add(1);
        }
    }

    /// The number up to which nothing is missing.
    pub(super) fn complete(&self) -> u32 {
        self.wanted.wrapping_sub(1)
    }

    pub(super) fn missing(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.arrived).filter(|(_, arrived)| !**arrived).map(|(ahead, _)| self.wanted.wrapping_add(ahead))
    }
}
