//! The point of view, and what it can see.

use crate::space::{CellId, Frame, Position, Sphere, heading_along};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

/// The distance of the near plane, in metres.
const NEAREST: f32 = 0.1;

/// An eye and the point that it looks at.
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

    /// Where the eye is, facing the way that it looks.
    pub fn position(&self) -> Position {
        let ahead = self.target - self.eye;
        Position { cell: self.cell, frame: Frame::facing(self.eye, heading_along(ahead)) }
    }

    /// The direction of a point of the screen, given from 0 to 1 rightwards and downwards.
    pub fn ray(&self, aspect: f32, point: Vec2) -> Vec3 {
        let at_origin = Self { eye: Vec3::ZERO, target: self.target - self.eye, ..*self };
        at_origin
            .view_projection(aspect)
            .inverse()
            .project_point3(Vec3::new(2.0 * point.x - 1.0, 1.0 - 2.0 * point.y, 1.0))
            .normalize()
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

/// A part of the screen, which goes from -1 to 1 both ways.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ScreenRect {
    min: Vec2,
    max: Vec2,
}

impl ScreenRect {
    pub(super) const WHOLE: Self = Self { min: Vec2::NEG_ONE, max: Vec2::ONE };

    /// The rectangle around the part of a polygon, in clip space, that is in front of the eye.
    pub(super) fn around(corners: &[Vec4]) -> Option<Self> {
        const FRONT: f32 = 0.001;
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossings = edges
            .filter(|(a, b)| (a.w > FRONT) != (b.w > FRONT))
            .map(|(a, b)| a.lerp(*b, (FRONT - a.w) / (b.w - a.w)).with_w(FRONT));
        let in_front = corners.iter().copied().filter(|corner| corner.w > FRONT);
        let points = in_front.chain(crossings).map(|corner| Vec2::new(corner.x, corner.y) / corner.w);
        points.map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let min = self.min.max(other.min);
        let max = self.max.min(other.max);
        min.cmplt(max).all().then_some(Self { min, max })
    }

    /// Left, top, width and height.
    pub(super) fn in_pixels(self, size: [u32; 2]) -> [u32; 4] {
        let [low, high] = [Vec2::new(self.min.x, -self.max.y), Vec2::new(self.max.x, -self.min.y)]
            .map(|corner| (corner + 1.0) / 2.0 * UVec2::from(size).as_vec2());
        let low = low.floor().as_uvec2();
        let high = high.ceil().as_uvec2().min(size.into());
        [low.x, low.y, high.x.saturating_sub(low.x), high.y.saturating_sub(low.y)]
    }
}

/// The four planes at the sides of the view through a rectangle. They are a matrix's rows, so one product tests them
/// all.
#[derive(Clone, Copy)]
pub(super) struct Frustum(Mat4);

impl Frustum {
    pub(super) fn new(view_projection: &Mat4, ScreenRect { min, max }: ScreenRect) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        let [a, b, c, d] =
            [x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y].map(|side| side / side.truncate().length());
        Self(Mat4::from_cols(a, b, c, d).transpose())
    }

    #[inline(always)]
    pub(super) fn sees(&self, sphere: &Sphere) -> bool {
        (self.0 * sphere.origin.extend(1.0)).cmpgt(Vec4::splat(-sphere.radius)).all()
    }
}
