//! A mover with velocity: gravity, friction, jumps and bounces, one tick at a time.

use super::{Footing, Mover, MoverFlags, PhysicsWorld, Swept, Trace};
use crate::space::{EPSILON, Position};
use glam::Vec3;

const GRAVITY: Vec3 = Vec3::new(0.0, 0.0, -9.8);
const TOP_SPEED: f32 = 50.0;
/// Below this speed a body comes to rest.
const CREEP_SPEED: f32 = 0.25;
/// The share of its speed that a body on the ground loses in a second.
const FRICTION: f32 = 0.95;
const ELASTICITY: f32 = 0.05;

#[derive(Debug, Clone)]
pub struct Body {
    pub mover: Mover,
    pub position: Position,
    /// From falling, jumping and bouncing. Walking is not velocity, so a walker who leaves a ledge drops straight.
    pub velocity: Vec3,
    pub footing: Footing,
}

impl Body {
    /// A body in the air, which will fall to whatever is under it.
    pub fn new(mover: Mover, position: Position) -> Self {
        Self { mover, position, velocity: Vec3::ZERO, footing: Footing::default() }
    }

    /// Stands the body at or near a position, as at a login or a teleport. Says whether there was room for it; if
    /// there was not, it is put exactly there all the same.
    pub fn place(&mut self, stage: &PhysicsWorld, position: &Position) -> bool {
        *self = Self::new(self.mover, *position);
        stage.place(&self.mover, position).map(|placed| self.adopt(&Swept { sliding_normal: None, ..placed })).is_some()
    }

    /// Finds out what a body that has been put somewhere stands on, if anything is just under its feet.
    pub fn find_footing(&mut self, stage: &PhysicsWorld) {
        const REACH: f32 = 0.1;
        if !self.footing.in_contact {
            let swept =
                stage.sweep(&self.mover, &self.position, &self.footing, self.position.frame.origin - Vec3::Z * REACH);
            if swept.ok && swept.contact.is_some() {
                // Landing on a slope counts as sliding along it, which would bar the way straight up.
                self.adopt(&Swept { sliding_normal: None, ..swept });
            }
        }
    }

    pub fn jump(&mut self, velocity: Vec3) {
        self.velocity = velocity;
        self.footing.on_walkable = false;
    }

    /// Advances by `seconds`, in which the body's legs would carry it by `stride`. Gives the sweep, if it moved.
    pub fn tick(
        &mut self,
        stage: &PhysicsWorld,
        stride: Vec3,
        seconds: f32,
        trace: Option<&mut Trace>,
    ) -> Option<Swept> {
        let target = self.aim(stride, seconds);
        if target.abs_diff_eq(self.position.frame.origin, EPSILON) {
            self.position.frame.origin = target;
            return None;
        }
        let swept = stage.sweep_traced(&self.mover, &self.position, &self.footing_for_sweep(), target, trace);
        if swept.velocity_killed {
            self.velocity = Vec3::ZERO;
        }
        if swept.ok {
            let was_walking = self.footing.on_walkable;
            self.adopt(&swept);
            self.rebound(&swept, was_walking);
        }
        Some(swept)
    }

    /// Where the body would be if nothing were in its way. Updates its velocity.
    fn aim(&mut self, stride: Vec3, seconds: f32) -> Vec3 {
        let is_walking = self.footing.on_walkable;
        let falls = !is_walking && self.mover.flags.contains(MoverFlags::GRAVITY);
        let acceleration = if falls { GRAVITY } else { Vec3::ZERO };
        let mut target = self.position.frame.origin + if is_walking { stride } else { Vec3::ZERO };
        if self.velocity != Vec3::ZERO {
            self.velocity = self.velocity.clamp_length_max(TOP_SPEED);
            let is_creeping = self.velocity.length_squared() - CREEP_SPEED * CREEP_SPEED < EPSILON;
            if let Some(normal) = self.footing.contact.map(|contact| contact.plane.normal).filter(|_| is_walking)
                && self.velocity.dot(normal) < CREEP_SPEED
            {
                self.velocity = self.velocity.reject_from_normalized(normal) * (1.0 - FRICTION).powf(seconds);
            }
            if is_creeping {
                self.velocity = Vec3::ZERO;
            }
            target += acceleration * 0.5 * seconds * seconds + self.velocity * seconds;
        }
        self.velocity += acceleration * seconds;
        target
    }

    /// A body that is moving away from its contact has lost it.
    fn footing_for_sweep(&self) -> Footing {
        match self.footing.contact {
            Some(contact) if self.velocity.dot(contact.plane.normal) > EPSILON => Footing {
                contact: None,
                last_contact: Some(contact),
                in_contact: false,
                on_walkable: false,
                ..self.footing
            },
            _ => self.footing,
        }
    }

    fn adopt(&mut self, swept: &Swept) {
        self.position = swept.position;
        self.footing = Footing {
            contact: swept.contact,
            last_contact: None,
            in_contact: swept.contact.is_some(),
            on_walkable: swept.is_on_walkable(),
            sliding_normal: swept.sliding_normal,
            stationary_fall: swept.stationary_fall % 3,
        };
    }

    fn rebound(&mut self, swept: &Swept, was_walking: bool) {
        if swept.stationary_fall > 1 {
            self.velocity = Vec3::ZERO;
        } else if let Some(normal) = swept.collision_normal.filter(|_| !(was_walking && self.footing.on_walkable)) {
            self.velocity -= normal * (self.velocity.dot(normal).min(0.0) * (1.0 + ELASTICITY));
        }
    }
}
