//! The check position against a sphere or an upright cylinder.

use super::{Outcome, Query, Transition, unit};
use crate::physics::obstacle::Obstacle;
use crate::physics::{Contact, Culprit, MoverFlags, Solidity};
use crate::probe::HitShape;
use crate::space::{Cylinder, EPSILON, Plane, Sphere};
use glam::{Vec3, Vec3Swizzles};

/// A way back from the check position to where a sphere rests on top of a shape.
pub(super) enum Perch {
    /// The sphere would come down beside the shape.
    Beside,
    /// The way back never reaches the top.
    Nowhere,
    /// The sphere rests after this share of the way back.
    At { share: f32, normal: Vec3 },
}

/// A sphere or a cylinder to collide with. The mover's spheres are given relative to the shape's origin.
#[doc(alias = "CylSphere")]
pub(super) trait Round {
    const IS_SPHERE: bool;
    fn origin(&self) -> Vec3;
    fn overlaps(&self, sphere: &Sphere) -> bool;
    /// How far the sphere must rise to be over the top.
    fn climb(&self, sphere: &Sphere) -> f32;
    /// The side that is met by a sphere that went from `before` to `after`.
    fn normal(&self, before: &Sphere, after: Vec3) -> Vec3;
    /// How much of `back` lifts the sphere onto the top.
    fn perch(&self, sphere: &Sphere, back: Vec3) -> Perch;
}

impl Round for Sphere {
    const IS_SPHERE: bool = true;

    fn origin(&self) -> Vec3 {
        self.origin
    }

    fn overlaps(&self, sphere: &Sphere) -> bool {
        sphere.origin.length_squared() <= (self.radius + sphere.radius - EPSILON).powi(2)
    }

    fn climb(&self, sphere: &Sphere) -> f32 {
        self.radius + sphere.radius - sphere.origin.z
    }

    fn normal(&self, before: &Sphere, _: Vec3) -> Vec3 {
        before.origin
    }

    fn perch(&self, sphere: &Sphere, back: Vec3) -> Perch {
        let reach = self.radius + sphere.radius;
        let length_squared = back.length_squared();
        let along = -back.dot(sphere.origin);
        let discriminant = along * along - (sphere.origin.length_squared() - reach * reach) * length_squared;
        if discriminant < 0.0 {
            return Perch::Beside;
        }
        let share = (along + discriminant.sqrt()) / length_squared;
        Perch::At { share, normal: (sphere.origin + back * share) / reach }
    }
}

impl Round for Cylinder {
    const IS_SPHERE: bool = false;

    fn origin(&self) -> Vec3 {
        self.origin
    }

    fn overlaps(&self, sphere: &Sphere) -> bool {
        let half = self.height * 0.5;
        sphere.origin.xy().length_squared() <= (self.radius - EPSILON + sphere.radius).powi(2)
            && (half - sphere.origin.z).abs() <= sphere.radius - EPSILON + half
    }

    fn climb(&self, sphere: &Sphere) -> f32 {
        self.height + sphere.radius - sphere.origin.z
    }

    fn normal(&self, before: &Sphere, after: Vec3) -> Vec3 {
        if before.origin.xy().length_squared() > (self.radius - EPSILON + before.radius).powi(2) {
            before.origin.with_z(0.0)
        } else if after.z <= before.origin.z {
            Vec3::Z
        } else {
            Vec3::NEG_Z
        }
    }

    fn perch(&self, sphere: &Sphere, back: Vec3) -> Perch {
        if back.z.abs() < EPSILON {
            return Perch::Nowhere;
        }
        let share = self.climb(sphere) / back.z;
        let is_beside =
            (sphere.origin + back * share).xy().length_squared() > (self.radius - EPSILON + sphere.radius).powi(2);
        if is_beside { Perch::Beside } else { Perch::At { share, normal: Vec3::Z } }
    }
}

impl Transition<'_> {
    pub(super) fn meet_round<R: Round>(&mut self, shape: &R, obstacle: &Obstacle) -> Outcome {
        let landblock = obstacle.position.cell.landblock();
        let relative = |spot, index| {
            let sphere = self.sphere_at(spot, index, landblock);
            Sphere::new(sphere.origin - shape.origin(), sphere.radius)
        };
        let Some(touching) = (0..self.sphere_count).find(|index| shape.overlaps(&relative(&self.trial, *index))) else {
            return Outcome::Ok;
        };
        let lower = relative(&self.trial, 0);
        let before = relative(&self.current, touching);
        let after = relative(&self.trial, touching).origin;
        let is_leaving = shape.overlaps(&before) && after.xy().length_squared() >= before.origin.xy().length_squared();
        if is_leaving && obstacle.solidity == Solidity::Creature && self.is(MoverFlags::BACKS_OUT) {
            return Outcome::Ok;
        }
        let normal = unit(shape.normal(&before, after));
        let is_slippery = R::IS_SPHERE && obstacle.solidity == Solidity::Creature;
        let is_coming_down = self.query == Query::StepDown || self.landing.is_some();

        self.note_hit(|| {
            Culprit::Object(obstacle.contact(None, if R::IS_SPHERE { HitShape::Sphere } else { HitShape::Cylinder }))
        });
        if matches!(self.query, Query::Placement | Query::CheckWalkable | Query::InitialPlacement) {
            return Outcome::Collided;
        }
        if is_coming_down && is_slippery {
            return Outcome::Ok;
        }
        if self.query == Query::StepDown {
            return self.perch_on(shape, &lower, Vec3::Z * (self.drop * self.walk_interp), EPSILON * EPSILON);
        }
        if is_coming_down {
            return self.perch_on(shape, &lower, -self.travel(), EPSILON);
        }
        let Some(normal) = normal else { return Outcome::Collided };
        if self.in_contact || self.on_walkable {
            let can_climb = touching == 0 && shape.climb(&lower) <= self.mover.step_up;
            return if can_climb { self.step_up(normal) } else { self.slide(normal) };
        }
        if touching == 0 && !self.is(MoverFlags::MISSILE) {
            return self.begin_landing(normal);
        }
        self.set_collision_normal(normal);
        Outcome::Collided
    }

    /// Lifts the mover along `back` until it rests on top of the shape.
    fn perch_on<R: Round>(&mut self, shape: &R, lower: &Sphere, back: Vec3, shortest_squared: f32) -> Outcome {
        let perch = if back.length_squared() < shortest_squared { Perch::Nowhere } else { shape.perch(lower, back) };
        let (share, normal) = match perch {
            Perch::Beside => return Outcome::Ok,
            Perch::Nowhere => return Outcome::Collided,
            Perch::At { share, normal } => (share, normal),
        };
        let walk_interp = self.walk_interp;
        if !self.claim_progress(1.0 - share) {
            return Outcome::Collided;
        }
        if normal.z <= self.least_floor_z {
            self.walk_interp = walk_interp;
            return Outcome::Ok;
        }
        // Landing on a sphere, retail takes the plane from where the mover had sunk to, not where it comes to rest.
        let is_early = R::IS_SPHERE && self.query != Query::StepDown;
        let sphere = self.trial_sphere(0);
        let centre = sphere.origin + if is_early { Vec3::ZERO } else { back * share };
        let plane = Plane::through(centre - normal * sphere.radius, normal);
        self.trial.origin += back * share;
        self.result.contact = Some(Contact { plane, cell: self.trial.cell, is_water: true });
        Outcome::Adjusted
    }
}
