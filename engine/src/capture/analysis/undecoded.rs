//! The messages that cannot be decoded, grouped by their type and the cause.

use crate::capture::{Decoded, Direction};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// Further groups are counted in the last.
const MOST_GROUPS: usize = 1000;

/// The messages of one type that cannot be decoded for one cause.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Undecoded {
    pub direction: Direction,
    /// That of the event or the action, if it is one.
    #[serde(serialize_with = "in_hex")]
    pub opcode: u32,
    /// The field at fault and what is wrong with it, without the numbers that differ from one message to the next.
    pub cause: String,
    pub count: u64,
    /// That of the first.
    pub frame: u64,
}

fn in_hex<S: Serializer>(opcode: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{opcode:#06X}"))
}

/// Counts messages into groups.
#[derive(Default)]
pub struct UndecodedTally(BTreeMap<(Direction, u32, String), Undecoded>);

impl UndecodedTally {
    /// Counts the message if it cannot be decoded.
    #[inline]
    pub fn take(&mut self, frame: u64, decoded: &Decoded) {
        let Err(error) = &decoded.message else { return };
        let mut key = (decoded.direction, decoded.inner_opcode.unwrap_or(decoded.opcode), error.cause());
        if self.0.len() >= MOST_GROUPS && !self.0.contains_key(&key) {
            key = (decoded.direction, u32::MAX, "of further types and causes".into());
        }
        let (direction, opcode, cause) = key.clone();
        self.0.entry(key).or_insert(Undecoded { direction, opcode, cause, count: 0, frame }).count += 1;
    }

    /// The largest group first.
    pub fn report(&self) -> Vec<Undecoded> {
        let mut groups: Vec<Undecoded> = self.0.values().cloned().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }
}
