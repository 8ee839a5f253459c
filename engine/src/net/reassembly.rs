//! Puts fragments together, and hands messages on once each and in order.

use super::{Fragment, Queue};
use std::collections::{BTreeMap, VecDeque};

/// The most that may wait for earlier fragments. A login in a crowded town sends under a hundredth of this.
const MOST_HELD: usize = 32 << 20;
/// What keeping a piece costs beyond its bytes.
const OVERHEAD: usize = 256;

/// A whole message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Assembled {
    pub sequence: u32,
    pub queue: Queue,
    pub payload: Vec<u8>,
}

struct Partial {
    count: u16,
    queue: Queue,
    pieces: BTreeMap<u16, Vec<u8>>,
}

impl Partial {
    fn is_whole(&self) -> bool {
        self.pieces.len() == usize::from(self.count)
    }

    fn assemble(&self, sequence: u32) -> Assembled {
        Assembled {
            sequence,
            queue: self.queue,
            payload: self.pieces.values().map(Vec::as_slice).collect::<Vec<_>>().concat(),
        }
    }
}

/// The message that is due while others wait behind it. It changes whenever a piece of that one comes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gap {
    turn: u64,
    pieces: usize,
}

/// The receiving half of one side of a connection.
pub struct Reassembler {
    /// Messages that came whole and in their turn, as nearly all do. They are before `next`.
    ready: VecDeque<Assembled>,
    /// The number of the message that is due. It goes on counting where the numbers on the wire wrap, as do the keys of
    /// `waiting`.
    next: u64,
    waiting: BTreeMap<u64, Partial>,
    held: usize,
}

impl Reassembler {
    /// A server numbers its messages from 0, and a client from 1.
    pub fn new(first: u32) -> Self {
        Self { ready: VecDeque::new(), next: first.into(), waiting: BTreeMap::new(), held: 0 }
    }

    /// Stores a fragment, and returns whether it was the last that its message lacked.
    pub fn add(&mut self, fragment: Fragment) -> bool {
        let Fragment { sequence, count, index, queue, data, .. } = fragment;
        let Some(turn) = self.turn_of(sequence).filter(|_| !self.is_overflowing() && index < count) else {
            return false;
        };
        if count == 1 && turn == self.next && self.waiting.is_empty() {
            self.held += data.0.len() + OVERHEAD;
            self.ready.push_back(Assembled { sequence, queue, payload: data.0 });
            self.next += 1;
            return true;
        }
        let partial = self.waiting.entry(turn).or_insert_with(|| Partial { count, queue, pieces: BTreeMap::new() });
        if index >= partial.count || partial.pieces.contains_key(&index) {
            return false;
        }
        self.held += data.0.len() + OVERHEAD;
        partial.pieces.insert(index, data.0);
        partial.is_whole()
    }

    /// `None` for a message whose turn is past.
    fn turn_of(&self, sequence: u32) -> Option<u64> {
        u64::try_from(sequence.wrapping_sub(self.next as u32).cast_signed()).ok().map(|ahead| self.next + ahead)
    }

    /// The bytes that are waiting.
    #[cfg(test)]
    pub(crate) fn held(&self) -> usize {
        self.held
    }

    /// Once this is true, fragments are dropped, and so the connection is of no more use.
    pub(crate) fn is_overflowing(&self) -> bool {
        self.held > MOST_HELD
    }

    /// A whole message that is still waiting for its turn.
    fn peek(&self, sequence: u32) -> Option<Assembled> {
        let partial = self.waiting.get(&self.turn_of(sequence)?)?;
        partial.is_whole().then(|| partial.assemble(sequence))
    }

    /// The next message in order, once it is whole.
    pub fn pop(&mut self) -> Option<Assembled> {
        if let Some(message) = self.ready.pop_front() {
            self.held -= message.payload.len() + OVERHEAD;
            return Some(message);
        }
        let message = self.peek(self.next as u32)?;
        self.move_on_to(self.next + 1);
        Some(message)
    }

    /// `None` if nothing is waiting.
    pub(super) fn gap(&self) -> Option<Gap> {
        let (turn, earliest) = self.waiting.first_key_value()?;
        Some(Gap { turn: self.next, pieces: if *turn == self.next { earliest.pieces.len() } else { 0 } })
    }

    /// Gives up on all that comes before the earliest whole message. Says whether there is one.
    pub(crate) fn skip_gap(&mut self) -> bool {
        let earliest = self.waiting.iter().find(|(_, partial)| partial.is_whole()).map(|(turn, _)| *turn);
        let Some(turn) = earliest else { return false };
        self.move_on_to(turn);
        true
    }

    fn move_on_to(&mut self, turn: u64) {
        let past = self.waiting.extract_if(..turn, |_, _| true).flat_map(|(_, partial)| partial.pieces.into_values());
        self.held -= past.map(|piece| piece.len() + OVERHEAD).sum::<usize>();
        self.next = turn;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Blob;
    use proptest::prelude::*;

    fn piece(message: u32, index: u16) -> Fragment {
        let data = Blob(vec![message as u8, index as u8]);
        Fragment { sequence: message.wrapping_add(u32::MAX - 3), count: 3, index, data, ..Fragment::default() }
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]
        #[test]
        fn any_order_with_repeats_gives_each_message_once_across_the_wrap(order in Just((0..48).collect::<Vec<u32>>()).prop_shuffle()) {
            let mut reassembler = Reassembler::new(u32::MAX - 3);
            let mut received = Vec::new();
            for number in order {
                reassembler.add(piece(number % 8, (number / 8 % 3) as u16));
                received.extend(std::iter::from_fn(|| reassembler.pop()).map(|message| message.payload));
            }
            prop_assert_eq!(received, (0..8).map(|n| vec![n, 0, n, 1, n, 2]).collect::<Vec<_>>());
            prop_assert_eq!(reassembler.held, 0);
        }
    }

    #[test]
    fn what_waits_is_bounded() {
        let mut reassembler = Reassembler::new(u32::MAX - 3);
        for message in 1..500_000 {
            reassembler.add(piece(message, 0));
        }
        assert!(reassembler.is_overflowing() && reassembler.waiting.len() <= MOST_HELD / OVERHEAD);
    }
}
