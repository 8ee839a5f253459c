//! Which of a tree's polygons are near a sphere, found in a few look-ups and without walking the tree.

use crate::space::{Aabb, SphereA};
use glam::Vec3A;
use std::num::NonZeroU64;
use std::ops::{BitAnd, BitOr};

/// How many slabs a tree's box is cut into along each axis. It must be a power of two.
const SLABS: usize = 32;
/// Covers rounding, so that no polygon which a sphere touches is left out.
const MARGIN: f32 = 0.01;

/// Some of a tree's polygons, as a bit for each. In a tree that has more polygons than bits, neighbours share one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct FaceSet(u64);

impl FaceSet {
    pub(crate) const BITS: usize = u64::BITS as usize;

    #[inline]
    pub(crate) fn of(bit: usize) -> Self {
        Self(1 << bit)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The number of its bit, if it has just one.
    #[inline]
    pub(crate) fn only_bit(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    /// The numbers of its bits, from the lowest.
    #[inline(always)]
    pub(crate) fn bits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let bit = NonZeroU64::new(self.0)?.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(bit as usize)
        })
    }
}

impl BitOr for FaceSet {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for FaceSet {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The boxes of a tree's polygons, by the slabs in which they begin and end.
pub(crate) struct FaceIndex {
    /// Around all of the polygons.
    pub bounds: Aabb,
    corner: Vec3A,
    slabs_a_metre: Vec3A,
    /// By axis and slab, the polygons that begin in that slab or before it.
    begun: [[FaceSet; SLABS]; 3],
    /// By axis and slab, the polygons that end in that slab or after it.
    unfinished: [[FaceSet; SLABS]; 3],
}

impl FaceIndex {
    pub(super) fn new(boxes: &[(FaceSet, Aabb)]) -> Self {
        let whole = Aabb::around(boxes.iter().flat_map(|(_, bounds)| [bounds.min, bounds.max]));
        // The first and the last slab lie outside the box, so that a sphere which is outside it is near nothing.
        let slab = (Vec3A::from(whole.max - whole.min) + 2.0 * MARGIN) / (SLABS - 3) as f32;
        let mut index = Self {
            bounds: whole,
            corner: Vec3A::from(whole.min) - MARGIN - slab,
            slabs_a_metre: slab.recip(),
            begun: [[FaceSet::default(); SLABS]; 3],
            unfinished: [[FaceSet::default(); SLABS]; 3],
        };
        for &(face, bounds) in boxes {
            let first = index.slabs_at(Vec3A::from(bounds.min) - MARGIN);
            let last = index.slabs_at(Vec3A::from(bounds.max) + MARGIN);
            for axis in 0..3 {
                for set in index.begun[axis][first[axis]..].iter_mut().chain(&mut index.unfinished[axis][..=last[axis]])
                {
                    *set = *set | face;
                }
            }
        }
        index
    }

    #[inline(always)]
    fn slabs_at(&self, point: Vec3A) -> [usize; 3] {
        /// Adding this leaves a small number's nearest integer in the float's low bits, which is quicker than a cast.
        const TO_INTEGER: f32 = (1 << 23) as f32;
        let slabs = ((point - self.corner) * self.slabs_a_metre).max(Vec3A::ZERO).min(Vec3A::splat((SLABS - 1) as f32));
        let bits: [u32; 4] = bytemuck::cast((slabs + TO_INTEGER).extend(0.0));
        [bits[0] as usize % SLABS, bits[1] as usize % SLABS, bits[2] as usize % SLABS]
    }

    /// Every polygon that the sphere touches, and some that it does not.
    #[inline(always)]
    pub(crate) fn near(&self, sphere: SphereA) -> FaceSet {
        let first = self.slabs_at(sphere.origin - sphere.radius);
        let last = self.slabs_at(sphere.origin + sphere.radius);
        let mut near = FaceSet(u64::MAX);
        for axis in 0..3 {
            near = near & self.begun[axis][last[axis]] & self.unfinished[axis][first[axis]];
        }
        near
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Vec3;
    use proptest::prelude::*;

    fn point(reach: f32) -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-reach..reach).prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn every_box_that_a_sphere_reaches_is_near_it_and_no_far_one_is(
            corners in prop::collection::vec((point(10.0), point(3.0)), 1..FaceSet::BITS),
            centre in point(12.0),
            radius in 0.0..4.0_f32,
        ) {
            let boxes = corners.iter().map(|&(corner, size)| Aabb::around([corner, corner + size]));
            let boxes: Vec<_> = boxes.enumerate().map(|(bit, bounds)| (FaceSet::of(bit), bounds)).collect();
            let whole = Aabb::around(boxes.iter().flat_map(|(_, bounds)| [bounds.min, bounds.max]));
            let is_within = centre.clamp(whole.min, whole.max) == centre;
            let near = FaceIndex::new(&boxes).near(SphereA { origin: centre.into(), radius });
            for (face, bounds) in boxes {
                let gap = (bounds.min - centre).max(centre - bounds.max).max_element();
                prop_assert!(gap > radius || near.overlaps(face));
                prop_assert!(gap < radius + 1.0 || !is_within || !near.overlaps(face));
            }
        }
    }
}
