//! A sphere against one polygon.

use crate::land::{Edge, Face};
use crate::space::{EPSILON, Sphere};
use glam::Vec3;

impl Edge {
    /// Negative outside the polygon, and scaled by the edge's length.
    #[inline]
    fn inset(&self, point: Vec3) -> f32 {
        (point - self.start).dot(self.inward)
    }
}

impl Face {
    /// Whether a disc in the polygon's plane overlaps the polygon.
    #[inline]
    pub(super) fn overlaps_disc(&self, centre: Vec3, radius_squared: f32) -> bool {
        let mut is_inside = true;
        for edge in &self.edges {
            let from_start = centre - edge.start;
            let inset = edge.inset(centre);
            if inset < 0.0 {
                if inset * inset > edge.length_squared * radius_squared {
                    return false;
                }
                if (0.0..=edge.length_squared).contains(&from_start.dot(edge.along)) {
                    return true;
                }
                is_inside = false;
            }
            if from_start.length_squared() <= radius_squared {
                return true;
            }
        }
        is_inside
    }

    /// A sphere that only just rests on the polygon does not touch it.
    #[inline]
    #[doc(alias = "polygon_hits_sphere")]
    pub(super) fn touches(&self, sphere: &Sphere) -> bool {
        let height = self.plane.distance(sphere.origin);
        let radius = sphere.radius - EPSILON;
        height.abs() <= radius
            && self.overlaps_disc(sphere.origin - self.plane.normal * height, radius * radius - height * height)
    }

    /// Where a point comes to the polygon's plane, going along `up`.
    fn foot_of(&self, point: Vec3, up: Vec3) -> Vec3 {
        point - up * (self.plane.distance(point) / self.plane.normal.dot(up))
    }

    /// Whether the polygon is under the middle of a sphere: within half of its radius.
    #[doc(alias = "check_small_walkable")]
    pub(super) fn supports(&self, sphere: &Sphere, up: Vec3) -> bool {
        self.plane.normal.dot(up) >= EPSILON
            && self.overlaps_disc(self.foot_of(sphere.origin, up), sphere.radius * sphere.radius * 0.25)
    }

    /// The inward normal of the first edge that a point has gone past.
    pub(super) fn find_crossed_edge(&self, point: Vec3, up: Vec3) -> Option<Vec3> {
        if self.plane.normal.dot(up).abs() < EPSILON {
            return None;
        }
        let foot = self.foot_of(point, up);
        self.edges.iter().find(|edge| edge.inset(foot) < 0.0).map(|edge| edge.inward.normalize())
    }

    /// The share of `movement` that a sphere must take back to rest on the polygon's plane.
    #[doc(alias = "adjust_sphere_to_plane")]
    pub(super) fn overshoot(&self, sphere: &Sphere, movement: Vec3) -> Option<f32> {
        let height = self.plane.distance(sphere.origin);
        let approach = self.plane.normal.dot(movement);
        let depth = if approach < 0.0 { height - sphere.radius } else { -sphere.radius - height };
        (approach.abs() > EPSILON).then(|| depth / approach)
    }
}
