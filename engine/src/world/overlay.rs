//! The shapes around the player, for the developer's overlay.

use super::World;
use crate::physics::Outline;
use crate::probe::Blocker;
use crate::space::{LandblockId, Sphere};
use glam::Vec3;

/// The overlay shows the shapes that come within this distance of the player.
const OVERLAY_REACH: f32 = 10.0;
/// In metres, of the square that stands for the plane under the player.
const PLANE_HALF_WIDTH: f32 = 0.7;

/// In the frame of `landblock`.
#[derive(Debug, Clone, Default)]
pub struct Overlay {
    pub landblock: LandblockId,
    pub shapes: Outline,
    /// The player's own spheres.
    pub mover: Outline,
    /// A square of the plane that the player stands on, and its normal.
    pub contact_plane: Outline,
    pub last_polygon: Outline,
    /// What was in the way when the player was last stopped.
    pub blockers: Vec<Blocker>,
}

impl World {
    /// `None` unless it has been switched on.
    pub fn overlay(&self) -> Option<Overlay> {
        let body = self.player()?.body().filter(|_| self.watch.has_overlay)?;
        let landblock = body.position.cell.landblock();
        let frame = body.position.frame;
        let mut overlay = Overlay {
            landblock,
            shapes: Outline::near(
                &self.physics,
                landblock,
                Sphere::new(frame.origin, OVERLAY_REACH),
                self.objects.player_id(),
            ),
            blockers: self.watch.last_blockers.clone(),
            ..Overlay::default()
        };
        for sphere in body.mover.spheres() {
            overlay.mover.add_sphere(Sphere::new(frame.to_global(sphere.origin), sphere.radius));
        }
        if let Some(contact) = body.contact_state.contact {
            let normal = contact.plane.normal.normalize_or(Vec3::Z);
            let height = contact.plane.distance(body.position.origin_in(contact.cell.landblock()));
            let middle = frame.origin - normal * height;
            let (u, v) = normal.any_orthonormal_pair();
            overlay.contact_plane.0 = vec![
                [u + v, v - u, -u - v, u - v].map(|corner| middle + corner * PLANE_HALF_WIDTH).into(),
                vec![middle, middle + normal],
            ];
        }
        let moved = |(home, corners): &(LandblockId, Vec<Vec3>)| {
            corners.iter().map(|corner| *corner + landblock.offset_to(*home)).collect()
        };
        overlay.last_polygon.0.extend(self.watch.last_polygon.as_ref().map(moved));
        Some(overlay)
    }
}
