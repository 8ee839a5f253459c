//! A sphere against one polygon.

use crate::land::Face;
use crate::space::{EPSILON, FourVectors, SphereA};
use glam::{Vec3, Vec3A, Vec4};

impl Face {
    /// Whether a disc in the polygon's plane overlaps the polygon. The first edge that can tell decides.
    #[inline(always)]
    pub(super) fn overlaps_disc(&self, centre: Vec3A, radius_squared: f32) -> bool {
        let mut is_inside = true;
        for edges in &self.edges {
            let from_start = FourVectors::splat(centre) - edges.start;
            let inset = from_start.dot(edges.inward);
            let along = from_start.dot(edges.along);
            let is_outside = inset.cmplt(Vec4::ZERO);
            let is_beside = along.cmpge(Vec4::ZERO) & along.cmple(edges.length_squared);
            let holds_corner = from_start.dot(from_start).cmple(Vec4::splat(radius_squared));
            let misses = (is_outside & (inset * inset).cmpgt(edges.length_squared * radius_squared)).bitmask();
            let can_tell = misses | (is_outside & is_beside | holds_corner).bitmask();
            if can_tell != 0 {
                return misses.trailing_zeros() != can_tell.trailing_zeros();
            }
            is_inside &= !is_outside.any();
        }
        is_inside
    }

    /// A sphere that only just rests on the polygon does not touch it.
    #[inline(always)]
    #[doc(alias = "polygon_hits_sphere")]
    pub(super) fn touches(&self, sphere: SphereA) -> bool {
        let height = sphere.height_over(&self.plane);
        let radius = sphere.radius - EPSILON;
        height.abs() <= radius
            && self.overlaps_disc(sphere.origin - self.plane.normal_a() * height, radius * radius - height * height)
    }

    /// How far the polygon faces up, from -1 to 1.
    #[inline(always)]
    pub(super) fn rise(&self, up: Vec3A) -> f32 {
        self.plane.normal_a().dot(up)
    }

    /// Where a sphere's centre comes to the polygon's plane, going along `up`.
    #[inline(always)]
    fn foot_of(&self, sphere: SphereA, up: Vec3A) -> Vec3A {
        sphere.origin - up * (sphere.height_over(&self.plane) / self.rise(up))
    }

    /// Whether the polygon is under the middle of a sphere: within half of its radius.
    #[doc(alias = "check_small_walkable")]
    pub(super) fn supports(&self, sphere: SphereA, up: Vec3A) -> bool {
        self.rise(up) >= EPSILON && self.overlaps_disc(self.foot_of(sphere, up), sphere.radius * sphere.radius * 0.25)
    }

    /// The inward normal of the first edge that a sphere's centre has gone past.
    pub(super) fn find_crossed_edge(&self, sphere: SphereA, up: Vec3A) -> Option<Vec3> {
        if self.rise(up).abs() < EPSILON {
            return None;
        }
        let foot = FourVectors::splat(self.foot_of(sphere, up));
        self.edges.iter().find_map(|edges| {
            let insets = (foot - edges.start).dot(edges.inward).to_array();
            let crossed = insets.into_iter().position(|inset| inset < 0.0)?;
            Some(edges.inward.get(crossed).normalize())
        })
    }

    /// The share of `movement` that a sphere must take back to rest on the polygon's plane.
    #[inline(always)]
    #[doc(alias = "adjust_sphere_to_plane")]
    pub(super) fn overshoot(&self, sphere: SphereA, movement: Vec3A) -> Option<f32> {
        let height = sphere.height_over(&self.plane);
        let approach = self.plane.normal_a().dot(movement);
        let depth = if approach < 0.0 { height - sphere.radius } else { -sphere.radius - height };
        (approach.abs() > EPSILON).then(|| depth / approach)
    }
}
