//! One process's share of a swarm's accounts.

use std::fmt;
use std::str::FromStr;

/// The most bots that a swarm may have in all its shards.
pub(super) const LARGEST_SWARM: u32 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shard {
    /// From 0.
    pub index: u32,
    pub count: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, count: 1 };

    /// The numbers of its accounts, in a swarm of so many bots.
    pub(super) fn numbers(self, bots: u32) -> impl ExactSizeIterator<Item = u32> {
        (self.index..bots).step_by(self.count as usize)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        text.split_once('/')
            .and_then(read)
            .filter(|shard| shard.index < shard.count)
            .ok_or("expected I/N with I from 0 to N-1, such as 0/4")
    }
}
