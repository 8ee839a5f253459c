//! Numbers the keys that a record repeats.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A record with more different keys than this has the rest counted in a table.
const FEW: usize = 24;

/// How many times each key of a record has come.
#[derive(Default)]
pub(super) struct Keys<'a> {
    few: SmallVec<[(&'a [u8], u32); FEW]>,
    /// A bit for each of the few, by which most new keys are known as new with no search.
    marks: u64,
    many: FxHashMap<&'a [u8], u32>,
}

impl<'a> Keys<'a> {
    /// Gives which time this is, from 1. The key is not empty.
    #[inline(always)]
    pub(super) fn count(&mut self, key: &'a [u8]) -> u32 {
        let mark = 1 << ((usize::from(key[0]) * 5 + usize::from(key[key.len() - 1]) + key.len() * 11) % 64);
        if self.marks & mark != 0
            && let Some((_, times)) = self.few.iter_mut().find(|(known, _)| *known == key)
        {
            *times += 1;
            return *times;
        }
        if self.few.len() == FEW {
            return *self.many.entry(key).and_modify(|times| *times += 1).or_insert(1);
        }
        self.marks |= mark;
        self.few.push((key, 1));
        1
    }
}
