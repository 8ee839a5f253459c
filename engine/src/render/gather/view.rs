//! What the camera sees of one thing.

use crate::effects::Appearance;
use crate::render::{
    Extent, Scene, camera::Frustum, draw_list::Layer, instance::Instance, parts::Part, portals::Eye,
    streaming::Streamer,
};
use crate::space::{EntityId, LandblockId, Sphere};
use glam::{Mat4, Vec3};

/// Things that would span less than this angle, in radians, are left out.
const SMALLEST_ANGLE: f32 = 0.0025;

pub(super) struct View<'a> {
    pub scene: &'a Scene<'a>,
    pub streamer: &'a Streamer,
    pub home: LandblockId,
    pub eye: Vec3,
    pub view_projection: Mat4,
    /// For the outer layer and the inner.
    pub frusta: [Frustum; 2],
}

impl View<'_> {
    pub(super) fn appearance(&self, id: EntityId) -> Option<&Appearance> {
        self.scene.effect_system?.effects().appearance(id)
    }

    pub(super) fn eye_in(&self, landblock: LandblockId) -> Eye {
        let shift = self.home.offset_to(landblock);
        Eye { point: self.eye - shift, view_projection: self.view_projection * Mat4::from_translation(shift) }
    }

    /// The distance to something that is in view and large enough to see.
    #[inline]
    pub(super) fn sees(&self, layer: usize, bounds: &Sphere) -> Option<f32> {
        self.frusta[layer].sees(bounds).then(|| distance_if_large(bounds, self.eye))?
    }

    /// `eye` is in the frame of the instance's landblock.
    #[inline(always)]
    pub(super) fn add_part(&self, layer: &mut Layer, part: &Part, instance: &Instance, eye: Vec3, distance: f32) {
        let level = match part.levels.as_slice() {
            [only] => only,
            [nearest, ..] if self.scene.extent != Extent::World => nearest,
            _ => part.level(instance.point(part.sort_centre).distance(eye) / instance.z_scale()),
        };
        let turned =
            level.is_billboard().then(|| instance.turned(|axes| level.turned(axes, eye - instance.point(Vec3::ZERO))));
        for piece in &level.pieces {
            layer.add(piece, turned.as_ref().unwrap_or(instance), distance);
        }
    }
}

#[inline]
pub(super) fn distance_if_large(bounds: &Sphere, eye: Vec3) -> Option<f32> {
    Some(bounds.origin.distance(eye)).filter(|distance| 2.0 * bounds.radius >= distance * SMALLEST_ANGLE)
}

#[inline]
pub(super) fn shifted(bounds: &Sphere, by: Vec3) -> Sphere {
    Sphere::new(bounds.origin + by, bounds.radius)
}
