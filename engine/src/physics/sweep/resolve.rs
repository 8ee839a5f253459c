//! Turning the check position into one that the mover can be in: landing, stepping up and down, and sliding.

use super::{Landing, Outcome, Query, Spot, Transition, unit};
use crate::physics::{Decision, LANDING_Z, MoverFlags, WALKABLE_Z};
use crate::space::EPSILON;
use glam::Vec3;
use std::ops::ControlFlow::{self, Break, Continue};

/// How far a mover on ground too steep to walk on steps up or down.
const SCRAMBLE_HEIGHT: f32 = 0.04;
/// How often floors may raise a mover that is stepping down.
const STEP_DOWN_ATTEMPTS: u32 = 5;

impl Transition<'_> {
    /// Tests the check position until it is accepted or refused, or has been moved `attempts` times.
    pub(super) fn resolve(&mut self, attempts: u32) -> Outcome {
        let mut outcome = Outcome::Collided;
        for _ in 0..attempts {
            outcome = self.offer(attempts);
            if outcome == Outcome::Collided {
                break;
            }
            if outcome != Outcome::Ok {
                self.back_face = None;
                continue;
            }
            match self.settle_on_ground(attempts) {
                Break(last) => return last,
                Continue(next) => outcome = next,
            }
        }
        outcome
    }

    /// What follows once nothing overlaps the check position. `Continue` means that it must be tested again.
    fn settle_on_ground(&mut self, attempts: u32) -> ControlFlow<Outcome, Outcome> {
        if let Some(landing) = self.landing.take() {
            return Break(self.finish_landing(landing, attempts));
        }
        let is_stepping = self.query == Query::StepDown || self.is_stepping_up;
        if let Some(face) = self.back_face.take_if(|_| !is_stepping) {
            return Continue(if face.is_low { self.step_up(face.normal) } else { self.slide(face.normal) });
        }
        let has_left_ground = self.in_contact && self.result.contact.is_none();
        if !has_left_ground || self.query == Query::StepDown || self.is(MoverFlags::MISSILE) {
            return Break(Outcome::Ok);
        }

        let (walkable_allowance, height) = self.stepping(self.mover.step_down);
        let above = self.trial;
        let found = self.reach_down(height, walkable_allowance);
        self.note(|| Decision::SteppedDown { height, found });
        if found {
            self.floor = None;
            return Break(Outcome::Ok);
        }
        let (substep_height, _) = self.in_stages(height);
        self.meet_edge(above, substep_height, walkable_allowance)
    }

    /// The steepest floor to accept and the height to step by, given the height for a mover that is walking.
    fn stepping(&self, height: f32) -> (f32, f32) {
        if self.on_walkable { (WALKABLE_Z, height) } else { (LANDING_Z, SCRAMBLE_HEIGHT) }
    }

    /// Splits a drop so that no floor slips past the spheres. Returns the height of each substep, and how many there
    /// are.
    fn in_stages(&self, height: f32) -> (f32, u32) {
        match (height > self.radius() * 2.0, self.sphere_count) {
            (false, _) => (height, 1),
            (true, 1) => (self.radius() * 0.5, 1),
            (true, _) => (height * 0.5, 2),
        }
    }

    /// Looks for a floor up to `height` below.
    pub(super) fn reach_down(&mut self, height: f32, walkable_allowance: f32) -> bool {
        self.least_floor_z = walkable_allowance;
        let (height, substeps) = self.in_stages(height);
        (0..substeps).any(|_| self.step_down(height, walkable_allowance))
    }

    /// Sets the mover on a floor within `height` and checks that it fits there. A step up is the same, from above.
    fn step_down(&mut self, height: f32, walkable_allowance: f32) -> bool {
        self.back_face = None;
        self.drop = height;
        self.walk_interp = 1.0;
        if !self.is_stepping_up {
            self.trial.origin.z -= height;
        }
        self.asking(Query::StepDown, |sweep| sweep.resolve(STEP_DOWN_ATTEMPTS)) == Outcome::Ok
            && self.result.contact.is_some_and(|contact| contact.plane.normal.z >= walkable_allowance)
            && (!self.is(MoverFlags::EDGE_SLIDE) || self.is_stepping_up || self.is_supported(walkable_allowance))
            && self.asking(Query::Placement, |sweep| sweep.resolve(1)) == Outcome::Ok
    }

    /// Climbs onto what the lower sphere has run into, or else slides along it.
    pub(super) fn step_up(&mut self, normal: Vec3) -> Outcome {
        let (walkable_allowance, height) = self.stepping(self.mover.step_up);
        let before = self.trial;
        self.result.contact = None;
        self.is_stepping_up = true;
        self.least_floor_z = walkable_allowance;
        let has_climbed = self.step_down(height, walkable_allowance);
        self.is_stepping_up = false;
        self.floor = None;
        self.note(|| Decision::SteppedUp { height, found: has_climbed });
        if has_climbed {
            return Outcome::Ok;
        }
        self.trial = before;
        self.result.contact = None;
        self.slide(normal)
    }

    /// A walker may not balance on a rim: some floor must be under its middle.
    fn is_supported(&mut self, walkable_allowance: f32) -> bool {
        if !self.on_walkable || self.floor.is_none_or(|floor| floor.face.supports(&floor.sphere, floor.seat.up())) {
            return true;
        }
        let before = self.trial;
        self.least_floor_z = walkable_allowance;
        let (substep_height, _) = self.in_stages(self.mover.step_down);
        self.trial.origin.z -= substep_height;
        let outcome = self.asking(Query::CheckWalkable, |sweep| sweep.resolve(1));
        self.trial = before;
        outcome != Outcome::Ok
    }

    /// Notes that a fall has touched something, so that the next test tries to set the mover down on it.
    #[doc(alias = "set_collide")]
    pub(super) fn begin_landing(&mut self, normal: Vec3) -> Outcome {
        self.landing = Some(Landing { touched_at: self.trial, normal });
        self.walk_interp = 1.0;
        self.least_floor_z = LANDING_Z;
        Outcome::Adjusted
    }

    fn finish_landing(&mut self, landing: Landing, attempts: u32) -> Outcome {
        let has_landed = self.result.contact.is_some()
            && self.is_supported(LANDING_Z)
            && self.asking(Query::Placement, |sweep| sweep.resolve(attempts)) == Outcome::Ok;
        self.floor = None;
        self.note(|| Decision::Landed { found: has_landed });
        if has_landed {
            return Outcome::Ok;
        }
        self.trial = landing.touched_at;
        self.result.contact = None;
        match self.last_contact.take() {
            Some(_) => self.result.velocity_killed = true,
            None => self.set_collision_normal(landing.normal),
        }
        Outcome::Collided
    }

    /// There is no floor to step down to from `above`: go over the edge, or follow it.
    #[doc(alias = "precipice_slide")]
    fn meet_edge(&mut self, above: Spot, height: f32, walkable_allowance: f32) -> ControlFlow<Outcome, Outcome> {
        let below = self.result.contact;
        let steep = below.filter(|contact| contact.plane.normal.z < walkable_allowance);
        let keeps_to_ledges = self.on_walkable && self.is(MoverFlags::EDGE_SLIDE);
        if keeps_to_ledges && below.is_none() && self.floor.is_none() {
            // Nothing at all is below, so find the floor that the step began on.
            self.trial.origin -= self.travel();
            self.step_down(height, walkable_allowance);
            if let Some(mut floor) = self.floor {
                floor.sphere.origin = floor.seat.to_local(self.sphere_at(&above, 0, floor.landblock).origin);
                self.floor = Some(floor);
            }
        }
        self.trial = above;
        self.result.contact = None;

        self.note(|| Decision::Ledge { is_followed: keeps_to_ledges });
        let floor = self.floor.take();
        if !keeps_to_ledges {
            return Break(Outcome::Ok);
        }
        match (floor, steep) {
            (_, Some(slope)) => Continue(self.slide_along_slope(slope.plane.normal)),
            (None, None) => Break(if below.is_some() { Outcome::Ok } else { Outcome::Collided }),
            (Some(floor), None) => {
                let Some(inward) = floor.face.edge_crossed_by(floor.sphere.origin, floor.seat.up()) else {
                    return Break(Outcome::Collided);
                };
                self.is_stepping_up = false;
                let normal = floor.seat.rotation * inward;
                match self.slide(if normal.dot(self.travel()) > 0.0 { -normal } else { normal }) {
                    Outcome::Collided => Break(Outcome::Collided),
                    outcome => Continue(outcome),
                }
            }
        }
    }

    /// Meets the line where the ground gives way to a slope too steep to walk on.
    fn slide_along_slope(&mut self, slope: Vec3) -> Outcome {
        let Some(across) = unit(slope.cross(self.last_normal).truncate().perp().extend(0.0)) else {
            return Outcome::Ok;
        };
        let crossed = across.dot(self.travel());
        self.trial.origin -= across * crossed.abs();
        self.set_collision_normal(if crossed <= 0.0 { across } else { -across });
        Outcome::Adjusted
    }

    /// Keeps the part of the step that runs along both a wall and the ground.
    pub(super) fn slide(&mut self, wall: Vec3) -> Outcome {
        let travel = self.travel();
        if wall == Vec3::ZERO {
            self.trial.origin -= travel * 0.5;
            return Outcome::Adjusted;
        }
        self.set_collision_normal(wall);
        let ground = self.result.contact.map_or(self.last_normal, |contact| contact.plane.normal);
        let crease = wall.cross(ground);
        if crease.length_squared() >= EPSILON {
            let along = travel.project_onto(crease);
            if along.length_squared() < EPSILON {
                return Outcome::Collided;
            }
            self.trial.origin += along - travel;
        } else if wall.dot(ground) >= 0.0 {
            self.trial.origin -= wall * wall.dot(travel);
        } else {
            // A ceiling that lies flat against the ground leaves no way along.
            self.result.collision_normal = unit(-travel).or(self.result.collision_normal);
            return Outcome::Collided;
        }
        self.note(|| Decision::Slid { wall });
        Outcome::Slid
    }
}
