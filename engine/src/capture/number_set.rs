//! A set of numbers that stays small while they come in runs.

use std::collections::BTreeMap;

/// A wider gap means that the count began anew, or that a number is damaged.
const WIDEST_GAP: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct NumberSet {
    /// The first and the last number of each run.
    runs: BTreeMap<u64, u64>,
}

impl NumberSet {
    pub(super) fn contains(&self, number: u64) -> bool {
        self.last() >= Some(number) && self.runs.range(..=number).next_back().is_some_and(|(_, last)| number <= *last)
    }

    pub(super) fn insert(&mut self, number: u64) {
        // Nearly every number is the one after the last.
        if let Some(mut run) = self.runs.last_entry()
            && run.get().checked_add(1) == Some(number)
        {
            *run.get_mut() = number;
            return;
        }
        if self.contains(number) {
            return;
        }
        let following = number.checked_add(1).and_then(|next| self.runs.remove(&next));
        let end = following.unwrap_or(number);
        match self.runs.range_mut(..number).next_back() {
            Some((_, last)) if *last + 1 == number => *last = end,
            _ => _ = self.runs.insert(number, end),
        }
    }

    /// Whether it has both a lower number and a higher one.
    pub(super) fn surrounds(&self, number: u64) -> bool {
        self.runs.range(..number).next().is_some() && self.last() > Some(number)
    }

    pub(super) fn last(&self) -> Option<u64> {
        self.runs.last_key_value().map(|(_, last)| *last)
    }

    /// How many unbroken runs there are, which is the measure of its memory.
    pub(super) fn runs(&self) -> usize {
        self.runs.len()
    }

    /// How many numbers are absent between the first and the last.
    pub(super) fn absent(&self) -> u64 {
        let gaps = self.runs.values().zip(self.runs.keys().skip(1));
        gaps.map(|(last, next)| width(*last, *next)).sum()
    }

    /// Fills the earliest gap, and gives the count by which [`Self::absent`] falls.
    pub(super) fn fill_first_gap(&mut self) -> u64 {
        let Some((first, last)) = self.runs.pop_first() else { return 0 };
        let second = self.runs.pop_first();
        self.runs.insert(first, second.map_or(last, |(_, end)| end));
        second.map_or(0, |(next, _)| width(last, next))
    }
}

fn width(last: u64, next: u64) -> u64 {
    let width = next - last - 1;
    if width > WIDEST_GAP { 1 } else { width }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    proptest! {
        #![proptest_config(crate::seeded(128))]
        #[test]
        fn it_agrees_with_a_plain_set(numbers in prop::collection::vec(u64::MAX - 40..=u64::MAX, 1..60)) {
            let mut set = NumberSet::default();
            for number in &numbers {
                set.insert(*number);
            }
            let plain = BTreeSet::from_iter(numbers);
            prop_assert!((u64::MAX - 50..=u64::MAX).all(|number| set.contains(number) == plain.contains(&number)));
            let absent = plain.last().unwrap() - plain.first().unwrap() + 1 - plain.len() as u64;
            prop_assert_eq!(set.absent(), absent);
            prop_assert_eq!(set.fill_first_gap() + set.absent(), absent);
        }
    }
}
