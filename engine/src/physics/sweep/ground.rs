//! The check position against the terrain, which holds the lower sphere by its lowest point.

use super::{Outcome, Query, Transition};
use crate::land::{Terrain, Water};
use crate::physics::{Contact, Culprit, MoverFlags};
use crate::space::{CellId, EPSILON};
use glam::Vec3;

impl Transition<'_> {
    #[doc(alias = "validate_walkable")]
    pub(super) fn meet_ground(&mut self, terrain: &Terrain, cell: CellId) -> Outcome {
        let sphere = self.sphere_at(&self.trial, 0, cell.landblock());
        let foot = sphere.origin - Vec3::Z * sphere.radius;
        let Some(ground) = terrain.ground_in(cell.square(), foot) else { return Outcome::Ok };
        if terrain.water == Water::Wholly && !self.is(MoverFlags::MISSILE) {
            self.note_hit(|| Culprit::DeepWater);
            return Outcome::Collided;
        }
        let clearance = ground.plane.distance(foot) + ground.depth;
        let is_sunk = clearance < -EPSILON;
        let is_stepping = self.query == Query::StepDown;
        if clearance > EPSILON {
            return Outcome::Ok;
        }
        if is_sunk && self.query == Query::CheckWalkable {
            return Outcome::Collided;
        }

        let contact = Contact { plane: ground.plane, cell, is_water: ground.water != Water::Dry };
        if is_sunk && !(self.on_walkable && contact.is_walkable()) {
            self.note_hit(|| Culprit::Terrain(ground.plane.normal.z));
        }
        // A walker is not lifted onto a slope too steep for it: it stays sunk, and so the position is never accepted.
        if is_stepping || !self.on_walkable || contact.is_walkable() {
            self.result.contact = Some(contact);
            if is_sunk {
                let lift = -clearance / ground.plane.normal.z;
                if is_stepping && !self.claim_progress(1.0 - lift / (self.drop * self.walk_interp)) {
                    return Outcome::Collided;
                }
                self.trial.origin.z += lift;
            }
        }
        if !self.in_contact && !is_stepping {
            self.set_collision_normal(ground.plane.normal);
            self.result.collided_with_environment = true;
        }
        if is_sunk { Outcome::Adjusted } else { Outcome::Ok }
    }
}
