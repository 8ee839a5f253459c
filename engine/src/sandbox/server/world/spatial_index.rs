//! Finds the actors that are nearest to a point without looking at them all.

use crate::space::{CellId, Guid, LandblockId, Position};
use glam::Vec2;
use std::collections::BinaryHeap;

/// An actor, as it was when the index was made.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub guid: Guid,
    pub cell: CellId,
    /// On the level, in the frame of the whole world.
    pub point: Vec2,
}

impl Entry {
    pub(super) fn new(guid: Guid, position: &Position) -> Self {
        Self { guid, cell: position.cell, point: position.origin_in(LandblockId(0)).truncate() }
    }
}

/// A k-d tree in one list. The middle entry of a stretch parts the rest, by x and by y in turn.
#[derive(Default)]
pub(super) struct SpatialIndex(Vec<Entry>);

fn arrange(entries: &mut [Entry], axis: usize) {
    if entries.len() > 1 {
        let by_axis = |one: &Entry, other: &Entry| one.point[axis].total_cmp(&other.point[axis]);
        let (lower, _, upper) = entries.select_nth_unstable_by(entries.len() / 2, by_axis);
        arrange(lower, 1 - axis);
        arrange(upper, 1 - axis);
    }
}

struct Search<F> {
    centre: Vec2,
    most: usize,
    /// Nothing at this squared distance or beyond is of use any more.
    limit: f32,
    is_wanted: F,
    /// Farthest first. A squared distance is kept as its bits, which sort as it does.
    found: BinaryHeap<(u32, Guid)>,
}

impl<F: FnMut(&Entry) -> bool> Search<F> {
    fn visit(&mut self, entries: &[Entry], axis: usize) {
        let (lower, rest) = entries.split_at(entries.len() / 2);
        let Some((middle, upper)) = rest.split_first() else { return };
        let across = self.centre[axis] - middle.point[axis];
        let [near, far] = if across < 0.0 { [lower, upper] } else { [upper, lower] };
        self.visit(near, 1 - axis);
        if across * across < self.limit {
            self.consider(middle);
            self.visit(far, 1 - axis);
        }
    }

    fn consider(&mut self, entry: &Entry) {
        let distance = self.centre.distance_squared(entry.point);
        if distance >= self.limit || !(self.is_wanted)(entry) {
            return;
        }
        self.found.push((distance.to_bits(), entry.guid));
        if self.found.len() > self.most {
            self.found.pop();
        }
        if self.found.len() == self.most {
            self.limit = self.found.peek().map_or(0.0, |(farthest, _)| f32::from_bits(*farthest));
        }
    }
}

impl SpatialIndex {
    pub(super) fn rebuild(&mut self, entries: impl Iterator<Item = Entry>) {
        self.0.clear();
        self.0.extend(entries);
        arrange(&mut self.0, 0);
    }

    /// The `most` nearest of the wanted entries within some metres, in no order.
    pub(super) fn nearest<F: FnMut(&Entry) -> bool>(
        &self,
        centre: Vec2,
        within: f32,
        most: usize,
        is_wanted: F,
    ) -> impl Iterator<Item = Guid> + use<F> {
        let mut search = Search { centre, most, limit: within * within, is_wanted, found: BinaryHeap::new() };
        search.visit(&self.0, 0);
        search.found.into_iter().map(|(_, guid)| guid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn index(points: impl Iterator<Item = Vec2>) -> SpatialIndex {
        let mut index = SpatialIndex::default();
        index.rebuild((0..).zip(points).map(|(number, point)| Entry { guid: Guid(number), cell: CellId(1), point }));
        index
    }

    #[test]
    fn a_search_looks_at_few_of_a_crowd_however_dense_it_is() {
        for spacing in [0.0, 0.01, 1.0] {
            let crowd =
                index((0..10_000u16).map(|number| Vec2::new((number % 100).into(), (number / 100).into()) * spacing));
            let mut looks = 0;
            let found = crowd.nearest(Vec2::splat(50.0 * spacing), 112.5, 16, |_| {
                looks += 1;
                true
            });
            assert_eq!(found.count(), 16);
            assert!(looks < 100, "{looks} at a spacing of {spacing}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]
        #[test]
        fn it_finds_what_looking_at_everything_finds(points in prop::collection::vec([-9..9i8, -9..9i8], 0..60), most in 0..20usize) {
            let points: Vec<Vec2> = points.into_iter().map(|point| point.map(f32::from).into()).collect();
            let distance = |number: usize| points[number].length_squared() as u32;
            let found = index(points.iter().copied()).nearest(Vec2::ZERO, 7.0, most, |entry| entry.guid.0 % 3 != 0);
            let mut found: Vec<u32> = found.map(|guid| distance(guid.0 as usize)).collect();
            let mut expected: Vec<u32> = (0..points.len()).filter(|number| number % 3 != 0).map(distance).collect();
            expected.retain(|squared| *squared < 49);
            expected.sort_unstable();
            expected.truncate(most);
            found.sort_unstable();
            prop_assert_eq!(found, expected);
        }
    }
}
