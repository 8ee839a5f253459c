//! A mover with velocity: gravity, friction, jumps and bounces, one tick at a time.

use super::{ContactState, Mover, MoverFlags, PhysicsWorld, Trace, TransitionResult, WEDGED_STEPS};
use crate::space::{EPSILON, Plane, Position};
use glam::Vec3;

const GRAVITY: Vec3 = Vec3::new(0.0, 0.0, -9.8);
const MAX_VELOCITY: f32 = 50.0;
/// Below this speed a body comes to rest.
const SMALL_VELOCITY: f32 = 0.25;

/// A moving object: its shape, where it is, and how fast it is going.
#[derive(Debug, Clone)]
#[doc(alias = "PhysicsObj")]
pub struct Body {
    pub mover: Mover,
    pub position: Position,
    /// From falling, jumping and bouncing. Walking is not velocity, so a walker who leaves a ledge drops straight.
    pub velocity: Vec3,
    pub contact_state: ContactState,
}

impl Body {
    /// A body in the air, which will fall to whatever is under it.
    pub fn new(mover: Mover, position: Position) -> Self {
        Self { mover, position, velocity: Vec3::ZERO, contact_state: ContactState::default() }
    }

    /// Stands the body at or near a position, as at a login or a teleport. Says whether there was room for it; if
    /// there was not, it is put exactly there all the same.
    pub fn place(&mut self, physics_world: &PhysicsWorld, position: &Position) -> bool {
        *self = Self::new(self.mover, *position);
        let Some(placed) = physics_world.place(&self.mover, position) else { return false };
        self.apply(&TransitionResult { sliding_normal: None, ..placed });
        true
    }

    /// Finds out what a body that has been put somewhere stands on, if anything is just under its feet.
    pub fn find_contact(&mut self, physics_world: &PhysicsWorld) {
        const REACH: f32 = 0.1;
        if self.contact_state.in_contact {
            return;
        }
        let below = self.position.frame.origin - Vec3::Z * REACH;
        let result = physics_world.sweep(&self.mover, &self.position, &self.contact_state, below);
        if result.ok && result.contact.is_some() {
            // Landing on a slope counts as sliding along it, which would bar the way straight up.
            self.apply(&TransitionResult { sliding_normal: None, ..result });
        }
    }

    /// `None` in the air, and on a slope that is too steep to stand on.
    pub(crate) fn ground(&self) -> Option<Plane> {
        self.contact_state.contact.filter(|_| self.contact_state.on_walkable).map(|contact| contact.plane)
    }

    /// Leaves the ground with this velocity.
    pub fn jump(&mut self, velocity: Vec3) {
        self.velocity = velocity;
        self.contact_state.on_walkable = false;
    }

    /// Whether it has landed so hard that it will leave the ground again.
    pub(crate) fn is_bouncing(&self) -> bool {
        self.contact_state.contact.is_some_and(|contact| self.velocity.dot(contact.plane.normal) >= SMALL_VELOCITY)
    }

    /// Advances by `seconds`, in which walking would carry the body by `stride`. Returns the sweep's result, if it
    /// moved.
    pub fn tick(
        &mut self,
        physics_world: &PhysicsWorld,
        stride: Vec3,
        seconds: f32,
        trace: Option<&mut Trace>,
    ) -> Option<TransitionResult> {
        let target = self.integrate(stride, seconds);
        if target.abs_diff_eq(self.position.frame.origin, EPSILON) {
            self.position.frame.origin = target;
            return None;
        }
        let result = physics_world.sweep_traced(&self.mover, &self.position, &self.contact_for_sweep(), target, trace);
        if result.velocity_killed {
            self.velocity = Vec3::ZERO;
        }
        if result.ok {
            let was_walking = self.contact_state.on_walkable;
            self.apply(&result);
            self.bounce(&result, was_walking);
        }
        Some(result)
    }

    /// Where the body would be if nothing were in its way. Updates its velocity.
    fn integrate(&mut self, stride: Vec3, seconds: f32) -> Vec3 {
        let is_walking = self.contact_state.on_walkable;
        let falls = !is_walking && self.mover.flags.contains(MoverFlags::GRAVITY);
        let acceleration = if falls { GRAVITY } else { Vec3::ZERO };
        let mut target = self.position.frame.origin + if is_walking { stride } else { Vec3::ZERO };
        if self.velocity != Vec3::ZERO {
            self.velocity = self.velocity.clamp_length_max(MAX_VELOCITY);
            let is_too_slow = self.velocity.length_squared() - SMALL_VELOCITY * SMALL_VELOCITY < EPSILON;
            if let Some(contact) = self.contact_state.contact
                && is_walking
                && let normal = contact.plane.normal
                && self.velocity.dot(normal) < SMALL_VELOCITY
            {
                self.velocity =
                    self.velocity.reject_from_normalized(normal) * (1.0 - self.mover.friction).powf(seconds);
            }
            if is_too_slow {
                self.velocity = Vec3::ZERO;
            }
            target += acceleration * 0.5 * seconds * seconds + self.velocity * seconds;
        }
        self.velocity += acceleration * seconds;
        target
    }

    /// A body that is moving away from its contact has lost it.
    fn contact_for_sweep(&self) -> ContactState {
        match self.contact_state.contact {
            Some(contact) if self.velocity.dot(contact.plane.normal) > EPSILON => ContactState {
                contact: None,
                last_contact: Some(contact),
                in_contact: false,
                on_walkable: false,
                ..self.contact_state
            },
            _ => self.contact_state,
        }
    }

    fn apply(&mut self, result: &TransitionResult) {
        self.position = result.position;
        self.contact_state = ContactState {
            contact: result.contact,
            last_contact: None,
            in_contact: result.contact.is_some(),
            on_walkable: result.is_on_walkable(),
            sliding_normal: result.sliding_normal,
            stationary_fall: result.stationary_fall % WEDGED_STEPS,
        };
    }

    fn bounce(&mut self, result: &TransitionResult, was_walking: bool) {
        if result.stationary_fall > 1 {
            self.velocity = Vec3::ZERO;
        } else if let Some(normal) = result.collision_normal
            && !(was_walking && self.contact_state.on_walkable)
        {
            if self.mover.flags.contains(MoverFlags::INELASTIC) {
                self.velocity = Vec3::ZERO;
            } else {
                self.velocity -= normal * (self.velocity.dot(normal).min(0.0) * (1.0 + self.mover.elasticity));
            }
        }
    }
}
