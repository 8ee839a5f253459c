//! Turning the check position into one that the mover can be in: landing, stepping up and down, and sliding.

use super::{InsertType, Landing, PathPoint, Transition, TransitionState, unit};
use crate::physics::{Decision, LANDING_Z, MoverFlags, WALKABLE_Z};
use crate::space::EPSILON;
use glam::{Vec3, Vec3A};
use std::ops::ControlFlow::{self, Break, Continue};

/// How far a mover on ground too steep to walk on steps up or down.
const STEEP_STEP_HEIGHT: f32 = 0.04;
/// How often floors may raise a mover that is stepping down.
const STEP_DOWN_ATTEMPTS: u32 = 5;

impl Transition<'_> {
    /// Tests the check position until it is accepted or refused, or has been moved `attempts` times.
    pub(super) fn transitional_insert(&mut self, attempts: u32) -> TransitionState {
        let mut state = TransitionState::Collided;
        for _ in 0..attempts {
            state = self.insert_into_cell(attempts);
            if state == TransitionState::Collided {
                break;
            }
            if state != TransitionState::Ok {
                self.neg_poly_hit = None;
                continue;
            }
            match self.settle_on_ground(attempts) {
                Break(last) => return last,
                Continue(next) => state = next,
            }
        }
        state
    }

    /// What follows once nothing overlaps the check position. `Continue` means that it must be tested again.
    fn settle_on_ground(&mut self, attempts: u32) -> ControlFlow<TransitionState, TransitionState> {
        if let Some(landing) = self.landing.take() {
            return Break(self.finish_landing(landing, attempts));
        }
        let is_stepping = self.insert_type == InsertType::StepDown || self.is_stepping_up;
        if let Some(face) = self.neg_poly_hit.take_if(|_| !is_stepping) {
            return Continue(if face.is_low { self.step_up(face.normal) } else { self.slide_sphere(face.normal) });
        }
        let has_left_ground = self.in_contact && self.result.contact.is_none();
        if !has_left_ground || self.insert_type == InsertType::StepDown || self.has_flag(MoverFlags::MISSILE) {
            return Break(TransitionState::Ok);
        }

        let (walkable_allowance, height) = self.step_limits(self.mover.step_down);
        let above = self.check_pos;
        let found = self.find_floor(height, walkable_allowance);
        self.record(|| Decision::SteppedDown { height, found });
        if found {
            self.walkable = None;
            return Break(TransitionState::Ok);
        }
        let (substep_height, _) = self.substeps(height);
        self.edge_slide(above, substep_height, walkable_allowance)
    }

    /// The steepest floor to accept and the height to step by, given the height for a mover that is walking.
    fn step_limits(&self, height: f32) -> (f32, f32) {
        if self.on_walkable { (WALKABLE_Z, height) } else { (LANDING_Z, STEEP_STEP_HEIGHT) }
    }

    /// Splits a drop so that no floor slips past the spheres. Returns the height of each substep, and how many there
    /// are.
    fn substeps(&self, height: f32) -> (f32, u32) {
        match (height > self.radius() * 2.0, self.sphere_count) {
            (false, _) => (height, 1),
            (true, 1) => (self.radius() * 0.5, 1),
            (true, _) => (height * 0.5, 2),
        }
    }

    /// Looks for a floor up to `height` below.
    pub(super) fn find_floor(&mut self, height: f32, walkable_allowance: f32) -> bool {
        self.walkable_allowance = walkable_allowance;
        let (height, substeps) = self.substeps(height);
        (0..substeps).any(|_| self.step_down(height, walkable_allowance))
    }

    /// Sets the mover on a floor within `height` and checks that it fits there. A step up is the same, from above.
    fn step_down(&mut self, height: f32, walkable_allowance: f32) -> bool {
        self.neg_poly_hit = None;
        self.step_down_amount = height;
        self.walk_interp = 1.0;
        if !self.is_stepping_up {
            self.shift(Vec3A::NEG_Z * height);
        }
        self.with_insert_type(InsertType::StepDown, |transition| transition.transitional_insert(STEP_DOWN_ATTEMPTS))
            == TransitionState::Ok
            && self.result.contact.is_some_and(|contact| contact.plane.normal.z >= walkable_allowance)
            && (!self.has_flag(MoverFlags::EDGE_SLIDE)
                || self.is_stepping_up
                || self.check_walkable(walkable_allowance))
            && self.with_insert_type(InsertType::Placement, |transition| transition.transitional_insert(1))
                == TransitionState::Ok
    }

    /// Climbs onto what the lower sphere has run into, or else slides along it.
    pub(super) fn step_up(&mut self, normal: Vec3) -> TransitionState {
        let (walkable_allowance, height) = self.step_limits(self.mover.step_up);
        let before = self.check_pos;
        self.result.contact = None;
        self.is_stepping_up = true;
        self.walkable_allowance = walkable_allowance;
        let has_climbed = self.step_down(height, walkable_allowance);
        self.is_stepping_up = false;
        self.walkable = None;
        self.record(|| Decision::SteppedUp { height, found: has_climbed });
        if has_climbed {
            return TransitionState::Ok;
        }
        self.check_pos = before;
        self.result.contact = None;
        self.slide_sphere(normal)
    }

    /// A walker may not balance on a rim: some floor must be under its middle.
    fn check_walkable(&mut self, walkable_allowance: f32) -> bool {
        if !self.on_walkable
            || self.walkable.is_none_or(|walkable| walkable.face.supports(walkable.sphere, walkable.space.up()))
        {
            return true;
        }
        let before = self.check_pos;
        self.walkable_allowance = walkable_allowance;
        let (substep_height, _) = self.substeps(self.mover.step_down);
        self.shift(Vec3A::NEG_Z * substep_height);
        let state = self.with_insert_type(InsertType::CheckWalkable, |transition| transition.transitional_insert(1));
        self.check_pos = before;
        state != TransitionState::Ok
    }

    /// Notes that a fall has touched something, so that the next test tries to set the mover down on it.
    #[doc(alias = "set_collide")]
    pub(super) fn begin_landing(&mut self, normal: Vec3) -> TransitionState {
        self.landing = Some(Landing { touched_at: self.check_pos, normal });
        self.walk_interp = 1.0;
        self.walkable_allowance = LANDING_Z;
        TransitionState::Adjusted
    }

    fn finish_landing(&mut self, landing: Landing, attempts: u32) -> TransitionState {
        let has_landed = self.result.contact.is_some()
            && self.check_walkable(LANDING_Z)
            && self.with_insert_type(InsertType::Placement, |transition| transition.transitional_insert(attempts))
                == TransitionState::Ok;
        self.walkable = None;
        self.record(|| Decision::Landed { found: has_landed });
        if has_landed {
            return TransitionState::Ok;
        }
        self.check_pos = landing.touched_at;
        self.result.contact = None;
        match self.last_contact.take() {
            Some(_) => self.result.velocity_killed = true,
            None => self.set_collision_normal(landing.normal),
        }
        TransitionState::Collided
    }

    /// There is no floor to step down to from `above`: go over the edge, or follow it.
    #[doc(alias = "precipice_slide")]
    fn edge_slide(
        &mut self,
        above: PathPoint,
        height: f32,
        walkable_allowance: f32,
    ) -> ControlFlow<TransitionState, TransitionState> {
        let below = self.result.contact;
        let steep = below.filter(|contact| contact.plane.normal.z < walkable_allowance);
        let keeps_to_ledges = self.on_walkable && self.has_flag(MoverFlags::EDGE_SLIDE);
        if keeps_to_ledges && below.is_none() && self.walkable.is_none() {
            // Nothing at all is below, so find the floor that the step began on.
            self.shift(-self.travel());
            self.step_down(height, walkable_allowance);
            if let Some(mut walkable) = self.walkable {
                walkable.sphere.origin = walkable.space.to_local(self.sphere_at(&above, 0, walkable.landblock).origin);
                self.walkable = Some(walkable);
            }
        }
        self.check_pos = above;
        self.result.contact = None;

        self.record(|| Decision::Ledge { is_followed: keeps_to_ledges });
        let walkable = self.walkable.take();
        if !keeps_to_ledges {
            return Break(TransitionState::Ok);
        }
        match (walkable, steep) {
            (_, Some(slope)) => Continue(self.cliff_slide(slope.plane.normal)),
            (None, None) => Break(if below.is_some() { TransitionState::Ok } else { TransitionState::Collided }),
            (Some(walkable), None) => {
                let Some(inward) = walkable.face.find_crossed_edge(walkable.sphere, walkable.space.up()) else {
                    return Break(TransitionState::Collided);
                };
                self.is_stepping_up = false;
                let normal = walkable.space.rotation * inward;
                match self.slide_sphere(if normal.dot(self.travel()) > 0.0 { -normal } else { normal }) {
                    TransitionState::Collided => Break(TransitionState::Collided),
                    state => Continue(state),
                }
            }
        }
    }

    /// Meets the line where the ground gives way to a slope too steep to walk on.
    fn cliff_slide(&mut self, slope: Vec3) -> TransitionState {
        let Some(across) = unit(slope.cross(self.last_normal).truncate().perp().extend(0.0)) else {
            return TransitionState::Ok;
        };
        let crossed = across.dot(self.travel());
        self.shift(-across * crossed.abs());
        self.set_collision_normal(if crossed <= 0.0 { across } else { -across });
        TransitionState::Adjusted
    }

    /// Keeps the part of the step that runs along both a wall and the ground.
    pub(super) fn slide_sphere(&mut self, wall: Vec3) -> TransitionState {
        let travel = self.travel();
        if wall == Vec3::ZERO {
            self.shift(-travel * 0.5);
            return TransitionState::Adjusted;
        }
        self.set_collision_normal(wall);
        let ground = self.result.contact.map_or(self.last_normal, |contact| contact.plane.normal);
        let crease = wall.cross(ground);
        if crease.length_squared() >= EPSILON {
            let along = travel.project_onto(crease);
            if along.length_squared() < EPSILON {
                return TransitionState::Collided;
            }
            self.shift(along - travel);
        } else if wall.dot(ground) >= 0.0 {
            self.shift(-wall * wall.dot(travel));
        } else {
            // A ceiling that lies flat against the ground leaves no way along.
            self.result.collision_normal = unit(-travel).or(self.result.collision_normal);
            return TransitionState::Collided;
        }
        self.record(|| Decision::Slid { wall });
        TransitionState::Slid
    }
}
