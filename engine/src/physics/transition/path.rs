//! Cutting a path into steps, and accepting or undoing each.

use super::{Transition, TransitionResult, TransitionState, unit};
use crate::physics::{Contact, ContactState, Decision, Mover, MoverFlags, PhysicsWorld, Trace, WEDGED_STEPS};
use crate::space::{EPSILON, Plane, Position};
use glam::{Vec3, Vec3A};

/// A longer path is refused, as ACE refuses it.
pub(super) const MOST_STEPS: f32 = 1000.0;

/// How often one step's position may be moved before the step is given up.
pub(super) const STEP_ATTEMPTS: u32 = 3;

impl PhysicsWorld {
    /// Carries a mover towards `target`, a point in the frame of the landblock that it starts in.
    #[doc(alias = "transition")]
    pub fn sweep(
        &self,
        mover: &Mover,
        from: &Position,
        contact_state: &ContactState,
        target: Vec3,
    ) -> TransitionResult {
        self.sweep_traced(mover, from, contact_state, target, None)
    }

    /// As [`Self::sweep`], and with the same result, but records each decision in `trace`.
    pub fn sweep_traced(
        &self,
        mover: &Mover,
        from: &Position,
        contact_state: &ContactState,
        target: Vec3,
        trace: Option<&mut Trace>,
    ) -> TransitionResult {
        let mut decisions = Vec::new();
        let Some(home) = self.block_with(from.cell) else {
            return TransitionResult { position: *from, ..TransitionResult::default() };
        };
        let mut transition = Transition::new(self, home, mover, from, contact_state);
        transition.decisions = trace.is_some().then_some(&mut decisions);
        let ok = transition.find_transitional_position(target - from.frame.origin);
        let result = transition.finish(ok);
        if let Some(trace) = trace {
            *trace = Trace {
                decisions,
                mover: mover.id,
                from: *from,
                contact_state: *contact_state,
                target,
                result: result.clone(),
            };
        }
        result
    }
}

impl Transition<'_> {
    /// Takes the steps of a path. Returns false if the mover cannot set out.
    fn find_transitional_position(&mut self, path: Vec3) -> bool {
        let steps = (path.length() / self.radius()).ceil();
        if !(0.0..=MOST_STEPS).contains(&steps) {
            return false;
        }
        let stride = path * steps.recip();
        for step in 0..steps as u32 {
            let offset = self.adjust_offset(stride);
            if offset.length_squared() < EPSILON * EPSILON {
                self.record(|| Decision::Cancelled);
                return step > 0;
            }
            self.record(|| Decision::Step { number: step + 1, of: steps as u32, offset });
            self.result.sliding_normal = None;
            self.result.contact = None;
            self.shift(offset);
            let state = self.transitional_insert(STEP_ATTEMPTS);
            self.validate_transition(state);
            let missile_has_hit = self.has_flag(MoverFlags::MISSILE) && self.result.collision_normal.is_some();
            if self.result.stationary_fall > 0 || missile_has_hit {
                break;
            }
        }
        true
    }

    /// Bends a step to run along the ground, and along the wall that the last step slid on.
    fn adjust_offset(&mut self, stride: Vec3) -> Vec3 {
        self.result.sliding_normal = self.result.sliding_normal.filter(|wall| stride.dot(*wall) < 0.0);
        let wall = self.result.sliding_normal;
        let Some(contact) = self.result.contact else {
            return wall.map_or(stride, |wall| stride - wall * stride.dot(wall));
        };
        let normal = contact.plane.normal;
        self.lift_out_of(&contact);
        match wall {
            Some(wall) => unit(normal.cross(wall)).map_or(Vec3::ZERO, |crease| crease * crease.dot(stride)),
            None if stride.dot(normal) <= 0.0 => stride - normal * stride.dot(normal),
            None if normal.z.abs() <= EPSILON => stride,
            None => stride.with_z(Plane { normal, d: 0.0 }.height_at(stride)),
        }
    }

    /// Terrain holds a sphere by its lowest point, so on a slope the sphere starts a little inside the plane.
    fn lift_out_of(&mut self, contact: &Contact) {
        let sphere = self.sphere_at(&self.check_pos, 0, contact.cell.landblock());
        let depth = sphere.radius - sphere.height_over(&contact.plane);
        let lift = depth / contact.plane.normal.z;
        if !contact.is_water && depth > EPSILON && lift.abs() < sphere.radius {
            self.shift(Vec3A::Z * lift);
        }
    }

    /// Accepts or undoes a step, and brings the mover's contact up to date.
    fn validate_transition(&mut self, state: TransitionState) {
        let has_progressed = if state == TransitionState::Ok {
            let from = self.cur_pos;
            let to = self.check_pos;
            self.cur_pos = to;
            self.record(|| Decision::Arrived { cell: to.cell, origin: to.origin.into() });
            from.cell != to.cell || !from.origin.abs_diff_eq(to.origin, EPSILON)
        } else {
            self.undo_step()
        };
        if let Some(normal) = self.result.collision_normal {
            self.result.sliding_normal = Some(unit(normal.with_z(0.0)).unwrap_or_default());
        }
        if self.has_flag(MoverFlags::GRAVITY) {
            self.result.stationary_fall =
                if has_progressed { 0 } else { self.result.stationary_fall.min(WEDGED_STEPS - 1) + 1 };
            if self.result.stationary_fall == WEDGED_STEPS {
                self.give_level_ground();
            }
        }
        self.last_contact = self.result.contact;
        self.last_normal = self.last_contact.map_or(self.last_normal, |contact| contact.plane.normal);
        self.in_contact = self.result.contact.is_some();
        self.on_walkable = self.result.is_on_walkable();
    }

    /// Goes back to the current position. Returns whether the mover still stands on walkable ground.
    fn undo_step(&mut self) -> bool {
        self.record(|| Decision::Undone);
        self.check_pos = self.cur_pos;
        self.result.collision_normal.get_or_insert(Vec3::Z);
        let Some(contact) = self.last_contact else { return false };
        self.result.velocity_killed = true;
        let sphere = self.sphere_at(&self.cur_pos, 0, contact.cell.landblock());
        let is_touching = sphere.height_over(&contact.plane).abs() < sphere.radius + EPSILON;
        if is_touching {
            self.result.contact = Some(contact);
        }
        is_touching && self.on_walkable
    }

    /// A mover that is wedged where it can neither stand nor fall is given level ground.
    fn give_level_ground(&mut self) {
        let sphere = self.check_sphere(0);
        let plane = Plane { normal: Vec3::Z, d: sphere.radius - sphere.origin.z };
        self.result.contact = Some(Contact { plane, cell: self.check_pos.cell, is_water: false });
        if !self.in_contact {
            self.result.collision_normal = Some(Vec3::Z);
            self.result.collided_with_environment = true;
        }
    }
}
