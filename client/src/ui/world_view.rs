//! Goes between the world and the screen.

use crate::chase_camera::ChaseCamera;
use acdream_engine::render::Camera;
use acdream_engine::space::{Guid, Position};
use acdream_engine::world::{RenderObject, RenderSnapshot};
use egui::{Pos2, Rect, vec2};
use glam::{Vec2, Vec3, Vec4};

/// Creatures within this many metres of the camera have their names shown.
const NAMES_WITHIN: f32 = 30.0;

/// The world as it is drawn in this frame, for going between the world and the screen.
pub(crate) struct WorldView<'a> {
    pub render_snapshot: &'a RenderSnapshot,
    pub camera: Camera,
    pub chase: &'a ChaseCamera,
}

impl WorldView<'_> {
    /// Returns where a point `height` above `position` is on the screen, or `None` if it is behind the camera.
    pub(super) fn project(&self, screen: Rect, position: &Position, height: f32) -> Option<Pos2> {
        let point = position.origin_in(self.camera.cell.landblock()) + Vec3::Z * height;
        let clip = self.camera.view_projection(screen.aspect_ratio()) * point.extend(1.0);
        (clip.w > 0.0).then(|| to_screen(screen, clip))
    }

    /// What is under the pointer, unless a wall is in the way.
    pub(super) fn pick(&self, screen: Rect, pointer: Pos2) -> Option<Guid> {
        let fraction = (pointer - screen.min) / screen.size();
        let direction = self.camera.ray(screen.aspect_ratio(), Vec2::new(fraction.x, fraction.y));
        let (object, distance) = self.render_snapshot.pick(&self.camera.position(), direction)?;
        self.chase.can_see(&self.camera, self.camera.eye + direction * distance).then_some(object.guid)
    }

    pub(super) fn is_near_and_visible(&self, object: &RenderObject) -> bool {
        let top = object.position.origin_in(self.camera.cell.landblock()) + Vec3::Z * height_of(object);
        top.distance(self.camera.eye) < NAMES_WITHIN && self.chase.can_see(&self.camera, top)
    }
}

/// Where a point in clip space is on the screen.
pub(super) fn to_screen(screen: Rect, clip: Vec4) -> Pos2 {
    screen.lerp_inside(vec2(clip.x, -clip.y) / clip.w * 0.5 + vec2(0.5, 0.5))
}

pub(super) fn height_of(object: &RenderObject) -> f32 {
    object.model.as_ref().map_or(0.0, |model| model.setup.height).max(0.3) * object.scale
}
