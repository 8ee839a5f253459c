//! The streams of keys that seal packets, one for each direction.

use std::collections::VecDeque;

/// ISAAC, set up as the game does it: from an empty seed array, with the seed going into its three registers. No
/// crate offers that.
#[derive(Clone)]
#[doc(alias = "ISAAC")]
pub struct KeyStream {
    memory: [u32; 256],
    registers: [u32; 3],
    /// Keys that have been made and not yet handed out. They are used last to first.
    ready: Vec<u32>,
}

impl KeyStream {
    pub fn new(seed: u32) -> Self {
        let mut lanes = [0x9E37_79B9; 8];
        for _ in 0..4 {
            stir(&mut lanes);
        }
        let mut memory = [0; 256];
        for _ in 0..2 {
            for row in memory.as_chunks_mut::<8>().0 {
                lanes = std::array::from_fn(|lane| lanes[lane].wrapping_add(row[lane]));
                stir(&mut lanes);
                *row = lanes;
            }
        }
        Self { memory, registers: [seed; 3], ready: Vec::with_capacity(256) }
    }

    pub fn next_key(&mut self) -> u32 {
        if self.ready.is_empty() {
            self.refill();
        }
        self.ready.pop().unwrap_or_default()
    }

    fn refill(&mut self) {
        let [mut accumulator, last, counter] = self.registers;
        let counter = counter.wrapping_add(1);
        let mut last = last.wrapping_add(counter);
        for index in 0..256 {
            let shifted = [accumulator << 13, accumulator >> 6, accumulator << 2, accumulator >> 16][index % 4];
            accumulator = (accumulator ^ shifted).wrapping_add(self.memory[index ^ 128]);
            let old = self.memory[index];
            let new = self.memory[(old >> 2) as usize % 256].wrapping_add(accumulator).wrapping_add(last);
            self.memory[index] = new;
            last = self.memory[(new >> 10) as usize % 256].wrapping_add(old);
            self.ready.push(last);
        }
        self.registers = [accumulator, last, counter];
    }
}

fn stir(lanes: &mut [u32; 8]) {
    for (lane, shift) in [11, 2, 8, 16, 10, 4, 8, 9].into_iter().enumerate() {
        let [next, second, third] = [1, 2, 3].map(|step| (lane + step) % 8);
        lanes[lane] ^= if lane % 2 == 0 { lanes[next] << shift } else { lanes[next] >> shift };
        lanes[third] = lanes[third].wrapping_add(lanes[lane]);
        lanes[next] = lanes[next].wrapping_add(lanes[second]);
    }
}

/// The oldest keys of the other side's stream that it has not used yet. Each is good once.
#[derive(Clone)]
#[doc(alias = "CryptoSystem")]
pub struct KeyWindow {
    stream: KeyStream,
    unused: VecDeque<u32>,
    /// How many of those come before a key that has been used.
    skipped: usize,
}

impl KeyWindow {
    /// The width of ACE's window on a client's keys.
    pub const ACE_WIDTH: usize = 257;

    /// Holds `width` keys at a time.
    pub fn new(seed: u32, width: usize) -> Self {
        let mut stream = KeyStream::new(seed);
        Self { unused: (0..width).map(|_| stream.next_key()).collect(), stream, skipped: 0 }
    }

    /// Whether this key is in the window. If so, it is used up.
    pub fn accept(&mut self, key: u32) -> bool {
        let Some(index) = self.unused.iter().position(|unused| *unused == key) else { return false };
        self.unused.remove(index);
        self.unused.push_back(self.stream.next_key());
        self.skipped = index.max(self.skipped.saturating_sub(1));
        true
    }

    /// Gives up the keys that were passed over, once their packets are known never to come.
    pub(super) fn forget_skipped(&mut self) {
        for _ in 0..std::mem::take(&mut self.skipped) {
            self.unused.pop_front();
            self.unused.push_back(self.stream.next_key());
        }
    }
}
