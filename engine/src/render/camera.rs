//! The point of view, and what it can see.

use crate::space::{CellId, Position, Sphere};
use glam::{Mat4, Vec3, Vec4};

const NEAREST: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// The cell that the eye is in, which decides what can be seen. Points are in the frame of its landblock.
    pub cell: CellId,
    pub eye: Vec3,
    pub target: Vec3,
    /// The vertical field of view, in degrees.
    pub field_of_view: f32,
}

impl Camera {
    pub fn new(eye: &Position, target: Vec3) -> Self {
        Self { cell: eye.cell, eye: eye.frame.origin, target, field_of_view: 55.0 }
    }

    /// Depth is reversed and has no far end, which keeps it exact at any distance.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let forward = (self.target - self.eye).normalize_or(Vec3::Y);
        let up = if forward.z.abs() > 0.9999 { Vec3::Y } else { Vec3::Z };
        let projection = glam::camera::rh::proj::directx::perspective_infinite_reverse(
            self.field_of_view.to_radians(),
            aspect,
            NEAREST,
        );
        projection * glam::camera::rh::view::look_to_mat4(self.eye, forward, up)
    }
}

/// The four sides of the view.
pub(super) struct Frustum([Vec4; 4]);

impl Frustum {
    pub(super) fn new(view_projection: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        Self([w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length()))
    }

    #[inline]
    pub(super) fn sees(&self, sphere: &Sphere) -> bool {
        self.0.iter().all(|side| side.dot(sphere.origin.extend(1.0)) > -sphere.radius)
    }
}
