//! The check position against the terrain, which holds the lower sphere by its lowest point.

use super::{InsertType, Transition, TransitionState};
use crate::land::{Terrain, Water};
use crate::physics::{Collider, Contact, MoverFlags};
use crate::space::{CellId, EPSILON};
use glam::{Vec3, Vec3A};

impl Transition<'_> {
    #[doc(alias = "validate_walkable")]
    pub(super) fn collide_with_terrain(&mut self, terrain: &Terrain, cell: CellId) -> TransitionState {
        let sphere = self.sphere_at(&self.check_pos, 0, cell.landblock());
        let foot = Vec3::from(sphere.origin) - Vec3::Z * sphere.radius;
        let Some(ground) = terrain.ground_in(cell, foot.truncate()) else { return TransitionState::Ok };
        if terrain.water == Water::Wholly && !self.has_flag(MoverFlags::MISSILE) {
            self.record_hit(|| Collider::DeepWater);
            return TransitionState::Collided;
        }
        let clearance = ground.plane.distance(foot) + ground.depth;
        let is_sunk = clearance < -EPSILON;
        let is_stepping = self.insert_type == InsertType::StepDown;
        if clearance > EPSILON {
            return TransitionState::Ok;
        }
        if is_sunk && self.insert_type == InsertType::CheckWalkable {
            return TransitionState::Collided;
        }

        let contact = Contact { plane: ground.plane, cell, is_water: ground.water != Water::Dry };
        if is_sunk && !(self.on_walkable && contact.is_walkable()) {
            self.record_hit(|| Collider::Terrain(ground.plane.normal.z));
        }
        // A walker is not lifted onto a slope too steep for it: it stays sunk, and so the position is never accepted.
        if is_stepping || !self.on_walkable || contact.is_walkable() {
            self.result.contact = Some(contact);
            if is_sunk {
                let lift = -clearance / ground.plane.normal.z;
                if is_stepping && !self.lower_walk_interp(1.0 - lift / (self.step_down_amount * self.walk_interp)) {
                    return TransitionState::Collided;
                }
                self.shift(Vec3A::Z * lift);
            }
        }
        if !self.in_contact && !is_stepping {
            self.set_collision_normal(ground.plane.normal);
            self.result.collided_with_environment = true;
        }
        if is_sunk { TransitionState::Adjusted } else { TransitionState::Ok }
    }
}
