//! Which object is under the mouse.

use super::{RenderObject, RenderSnapshot};
use crate::space::{Aabb, Position};
use glam::Vec3;

/// Metres by which a part is taken to be larger, so that a wand can be clicked.
const SLACK: f32 = 0.05;

/// How far along a ray it enters a box, in units of `direction`.
fn entry(bounds: &Aabb, origin: Vec3, direction: Vec3) -> Option<f32> {
    let [low, high] = [bounds.min - SLACK, bounds.max + SLACK].map(|corner| (corner - origin) / direction);
    let enters = low.min(high).max_element();
    let leaves = low.max(high).min_element();
    (enters <= leaves && enters >= 0.0).then_some(enters)
}

impl RenderObject {
    fn hit_by(&self, eye: &Position, direction: Vec3) -> Option<f32> {
        let model = self.model.as_ref()?;
        let origin = eye.origin_in(self.position.cell.landblock());
        let hits = model.parts().filter_map(|(index, mesh)| {
            let into_part =
                model.part_transform(&self.position.frame, self.scale, &self.pose, index).matrix().inverse();
            entry(&mesh.bounds, into_part.transform_point3(origin), into_part.transform_vector3(direction))
        });
        hits.min_by(f32::total_cmp)
    }
}

impl RenderSnapshot {
    /// The nearest object that a ray meets in its present pose, and how far away. A held item stands for its holder.
    pub fn pick(&self, eye: &Position, direction: Vec3) -> Option<(&RenderObject, f32)> {
        let direction = direction.normalize();
        let drawn = self.objects.iter().filter(|object| object.is_drawn && object.is_selectable);
        let hits = drawn.filter_map(|object| {
            let distance = object.hit_by(eye, direction)?;
            let holder = object.holder.and_then(|holder| self.object(holder));
            Some((holder.unwrap_or(object), distance))
        });
        hits.filter(|(object, _)| object.guid != self.player).min_by(|(_, one), (_, other)| one.total_cmp(other))
    }
}
