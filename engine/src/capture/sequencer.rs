//! Holds numbered messages until those before them have come. It never drops one.

use super::CapturedMessage;
use std::collections::BTreeMap;
use std::time::Duration;

/// A message that is still missing after this much more traffic is taken to have escaped the capture.
const GAP_TIMEOUT: Duration = Duration::from_secs(10);
/// Silence counts for no more than this, as nothing can be resent while the link is down.
const LONGEST_SILENCE: Duration = Duration::from_secs(1);
/// What keeping a message or a piece of one costs beyond its bytes.
pub(super) const OVERHEAD: usize = 256;

#[derive(Default)]
pub(super) struct Sequencer {
    /// The number that is due. It goes on counting where the numbers on the wire wrap, as do the keys of `waiting`.
    next: Option<u64>,
    waiting: BTreeMap<u64, CapturedMessage>,
    held: usize,
    stalled_for: Duration,
}

impl Sequencer {
    /// Says which number comes first, unless that is known already.
    pub(super) fn begin_at(&mut self, number: u32) {
        self.next.get_or_insert(number.into());
    }

    /// The bytes that are waiting.
    pub(super) fn held(&self) -> usize {
        self.held
    }

    /// Takes a message, and adds to `due` all whose turn has come. One whose turn is past is due at once.
    pub(super) fn push(&mut self, number: u32, message: CapturedMessage, due: &mut Vec<CapturedMessage>) {
        let next = *self.next.get_or_insert(number.into());
        let ahead = number.wrapping_sub(next as u32).cast_signed();
        match u64::try_from(ahead).map(|ahead| next + ahead) {
            Ok(turn) if turn == next => {
                due.push(message);
                self.release_from(next + 1, due);
            }
            Ok(turn) if !self.waiting.contains_key(&turn) => {
                self.held += message.payload.len() + OVERHEAD;
                self.waiting.insert(turn, message);
            }
            _ => due.push(message),
        }
    }

    /// Counts the time between two packets, and gives up on what is missing once that has been too long.
    pub(super) fn wait(&mut self, elapsed: Duration, due: &mut Vec<CapturedMessage>) {
        if !self.waiting.is_empty() {
            self.stalled_for += elapsed.min(LONGEST_SILENCE);
        }
        if self.stalled_for > GAP_TIMEOUT {
            self.flush(due);
        }
    }

    /// Gives up on all that is missing.
    pub(super) fn flush(&mut self, due: &mut Vec<CapturedMessage>) {
        while let Some((&earliest, _)) = self.waiting.first_key_value() {
            self.release_from(earliest, due);
        }
    }

    /// Hands on all that waits, and forgets the count.
    pub(super) fn restart(&mut self, due: &mut Vec<CapturedMessage>) {
        self.flush(due);
        self.next = None;
    }

    fn release_from(&mut self, mut turn: u64, due: &mut Vec<CapturedMessage>) {
        while let Some(message) = self.waiting.remove(&turn) {
            self.held -= message.payload.len() + OVERHEAD;
            due.push(message);
            turn += 1;
        }
        self.next = Some(turn);
        self.stalled_for = Duration::ZERO;
    }
}
