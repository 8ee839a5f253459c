//! A list that keeps its first items, and only counts the rest.

use serde::Serialize;

/// How many stalls, arrivals and kinds of refusal are listed.
pub(super) const MOST_LISTED: usize = 10_000;

/// The first few of many.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Sample<T, const MOST: usize = MOST_LISTED> {
    /// How many there were in all.
    pub count: u64,
    /// At most `MOST` of them.
    pub first: Vec<T>,
}

impl<T, const MOST: usize> Default for Sample<T, MOST> {
    fn default() -> Self {
        Self { count: 0, first: Vec::new() }
    }
}

impl<T, const MOST: usize> Sample<T, MOST> {
    /// Gives the item's index, if it is among the first.
    pub fn push(&mut self, item: T) -> Option<usize> {
        self.count += 1;
        let index = self.first.len();
        if index >= MOST {
            return None;
        }
        self.first.push(item);
        Some(index)
    }
}

impl<T, const MOST: usize> Extend<T> for Sample<T, MOST> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            self.push(item);
        }
    }
}
