//! A part of a model as the GPU has it: its levels of detail, and the shapes that each is drawn with.

use super::pages::{Page, Slot};
use crate::dat::records::DegradeMode;
use crate::land::{Blend, DrawnVertex};
use crate::space::Sphere;
use glam::{Mat3, Vec3};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

/// Metres that are taken off a distance before a level is chosen, as machines have grown since the levels were set.
const DETAIL_ALLOWANCE: f32 = 50.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct PaintedVertex {
    pub vertex: DrawnVertex,
    /// Its layer of its page; and its opacity, luminosity and cutoff, out of 255.
    pub paint: [u8; 4],
}

/// The triangles of a shape that one call can draw.
pub(super) struct DrawRange {
    pub indices: Range<u32>,
    pub page: Arc<Page>,
    pub is_tiled: bool,
    pub blend: Blend,
}

pub(super) struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub ranges: Vec<DrawRange>,
}

pub(super) struct Piece {
    pub shape: Arc<Shape>,
    /// The texture layer of a dyed piece, whose shape is shared with those of other colours.
    pub layer: Option<u8>,
    /// Kept here, so that gathering a frame need not look at the shape.
    pub is_partly_solid: bool,
    pub is_partly_clear: bool,
}

impl Piece {
    pub(super) fn new(shape: Arc<Shape>, layer: Option<u8>) -> Self {
        let is_partly_solid = shape.ranges.iter().any(|range| !range.blend.is_see_through());
        let is_partly_clear = shape.ranges.iter().any(|range| range.blend.is_see_through());
        Self { shape, layer, is_partly_solid, is_partly_clear }
    }
}

/// One level of detail.
#[derive(Default)]
pub(super) struct Level {
    /// It is shown nearer than this.
    pub until: f32,
    pub mode: DegradeMode,
    pub pieces: SmallVec<[Piece; 2]>,
    /// 1 if its polygons mostly face +y, and else -1.
    pub front: f32,
    /// Keeps its pictures in their pages.
    pub _slots: Vec<Arc<Slot>>,
}

pub(super) struct Part {
    /// There is always at least one level.
    pub levels: SmallVec<[Level; 1]>,
    pub bounds: Sphere,
    pub sort_centre: Vec3,
}

impl Part {
    /// The level to draw. `distance` is to the part's sort centre, over its z scale.
    #[inline]
    pub(super) fn level(&self, distance: f32) -> &Level {
        let last = &self.levels[self.levels.len() - 1];
        self.levels.iter().find(|level| level.until > (distance - DETAIL_ALLOWANCE).max(0.0)).unwrap_or(last)
    }
}

impl Level {
    #[inline]
    pub(super) fn is_billboard(&self) -> bool {
        !matches!(self.mode, DegradeMode::Fixed | DegradeMode::Other(_))
    }

    /// Its axes when it has turned to the eye as far as it may.
    pub(super) fn turned(&self, own: Mat3, to_eye: Vec3) -> Mat3 {
        let toward = to_eye * self.front;
        let about = |axis: Vec3, fallback: Vec3| toward.reject_from_normalized(axis).normalize_or(fallback);
        match self.mode {
            DegradeMode::Billboard => {
                let y = toward.normalize_or(own.y_axis);
                let x = y.cross(Vec3::Z).normalize_or(own.x_axis);
                Mat3::from_cols(x, y, x.cross(y))
            }
            DegradeMode::KeepX => {
                let z = about(own.x_axis, own.z_axis);
                Mat3::from_cols(own.x_axis, z.cross(own.x_axis), z)
            }
            DegradeMode::KeepY => {
                let x = about(own.y_axis, own.x_axis);
                Mat3::from_cols(x, own.y_axis, x.cross(own.y_axis))
            }
            DegradeMode::KeepZ => {
                let y = about(own.z_axis, own.y_axis);
                Mat3::from_cols(y.cross(own.z_axis), y, own.z_axis)
            }
            DegradeMode::Fixed | DegradeMode::Other(_) => own,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_level_that_reaches_past_the_distance_wins_or_else_the_last() {
        let levels = [10.0, 40.0, 100.0].map(|until| Level { until, ..Level::default() }).into_iter().collect();
        let part = Part { levels, bounds: Sphere::default(), sort_centre: Vec3::ZERO };
        assert_eq!(
            [0.0, 59.0, 60.0, 89.0, 91.0, 9999.0].map(|distance| part.level(distance).until),
            [10.0, 10.0, 40.0, 40.0, 100.0, 100.0]
        );
    }

    #[test]
    fn a_billboard_faces_the_eye_and_keeps_the_axis_that_it_must() {
        let to_eye = Vec3::new(3.0, 4.0, 12.0);
        let level = |mode| Level { mode, front: 1.0, ..Level::default() };
        assert!(level(DegradeMode::Billboard).turned(Mat3::IDENTITY, to_eye).y_axis.abs_diff_eq(to_eye / 13.0, 1e-6));
        for (mode, kept, facing) in [(DegradeMode::KeepX, 0, 2), (DegradeMode::KeepY, 1, 0), (DegradeMode::KeepZ, 2, 1)]
        {
            let axes = level(mode).turned(Mat3::IDENTITY, to_eye);
            assert!(axes.col(kept) == Vec3::AXES[kept] && (axes.determinant() - 1.0).abs() < 1e-5);
            assert!(axes.col(facing).abs_diff_eq(to_eye.reject_from(Vec3::AXES[kept]).normalize(), 1e-6));
        }
    }
}
