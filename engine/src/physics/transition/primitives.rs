//! The check position against a sphere or an upright cylinder.

use super::{InsertType, Transition, TransitionState, unit};
use crate::physics::obstacle::Obstacle;
use crate::physics::{Collider, Contact, MoverFlags, Solidity};
use crate::probe::HitShape;
use crate::space::{Cylinder, EPSILON, Plane, Sphere};
use glam::{Vec3, Vec3Swizzles};

/// A way back from the check position to where a sphere rests on top of a shape.
pub(super) enum Rest {
    /// The sphere would come down beside the shape.
    Beside,
    /// The way back never reaches the top.
    Nowhere,
    /// The sphere rests after this share of the way back.
    At { share: f32, normal: Vec3 },
}

/// A sphere or a cylinder to collide with. The mover's spheres are given relative to the shape's origin.
#[doc(alias = "CylSphere")]
pub(super) trait Primitive {
    const IS_SPHERE: bool;
    fn origin(&self) -> Vec3;
    fn overlaps(&self, sphere: &Sphere) -> bool;
    /// How far the sphere must rise to be over the top.
    fn climb(&self, sphere: &Sphere) -> f32;
    /// The side that is met by a sphere that went from `before` to `after`.
    fn normal(&self, before: &Sphere, after: Vec3) -> Vec3;
    /// How much of `back` lifts the sphere onto the top.
    fn rest(&self, sphere: &Sphere, back: Vec3) -> Rest;
}

impl Primitive for Sphere {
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

    fn rest(&self, sphere: &Sphere, back: Vec3) -> Rest {
        let reach = self.radius + sphere.radius;
        let length_squared = back.length_squared();
        let along = -back.dot(sphere.origin);
        let discriminant = along * along - (sphere.origin.length_squared() - reach * reach) * length_squared;
        if discriminant < 0.0 {
            return Rest::Beside;
        }
        let share = (along + discriminant.sqrt()) / length_squared;
        Rest::At { share, normal: (sphere.origin + back * share) / reach }
    }
}

impl Primitive for Cylinder {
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

    fn rest(&self, sphere: &Sphere, back: Vec3) -> Rest {
        if back.z.abs() < EPSILON {
            return Rest::Nowhere;
        }
        let share = self.climb(sphere) / back.z;
        let is_beside =
            (sphere.origin + back * share).xy().length_squared() > (self.radius - EPSILON + sphere.radius).powi(2);
        if is_beside { Rest::Beside } else { Rest::At { share, normal: Vec3::Z } }
    }
}

impl Transition<'_> {
    #[inline(never)]
    pub(super) fn collide_with_primitive<R: Primitive>(&mut self, shape: &R, obstacle: &Obstacle) -> TransitionState {
        let landblock = obstacle.position.cell.landblock();
        let relative = |point, index| {
            let sphere = self.sphere_at(point, index, landblock);
            Sphere::new(Vec3::from(sphere.origin) - shape.origin(), sphere.radius)
        };
        let Some(touching) = (0..self.sphere_count).find(|index| shape.overlaps(&relative(&self.check_pos, *index)))
        else {
            return TransitionState::Ok;
        };
        let lower = relative(&self.check_pos, 0);
        let before = relative(&self.cur_pos, touching);
        let after = relative(&self.check_pos, touching).origin;
        let is_leaving = shape.overlaps(&before) && after.xy().length_squared() >= before.origin.xy().length_squared();
        if is_leaving && obstacle.solidity == Solidity::Creature && self.has_flag(MoverFlags::BACKS_OUT) {
            return TransitionState::Ok;
        }
        let normal = unit(shape.normal(&before, after));
        let is_slippery = R::IS_SPHERE && obstacle.solidity == Solidity::Creature;
        let is_coming_down = self.insert_type == InsertType::StepDown || self.landing.is_some();

        self.record_hit(|| {
            Collider::Object(obstacle.contact(None, if R::IS_SPHERE { HitShape::Sphere } else { HitShape::Cylinder }))
        });
        if matches!(self.insert_type, InsertType::Placement | InsertType::CheckWalkable | InsertType::InitialPlacement)
        {
            return TransitionState::Collided;
        }
        if is_coming_down && is_slippery {
            return TransitionState::Ok;
        }
        if self.insert_type == InsertType::StepDown {
            return self.land_on(
                shape,
                &lower,
                Vec3::Z * (self.step_down_amount * self.walk_interp),
                EPSILON * EPSILON,
            );
        }
        if is_coming_down {
            return self.land_on(shape, &lower, -self.travel(), EPSILON);
        }
        let Some(normal) = normal else { return TransitionState::Collided };
        if self.in_contact || self.on_walkable {
            let can_climb = touching == 0 && shape.climb(&lower) <= self.mover.step_up;
            return if can_climb { self.step_up(normal) } else { self.slide_sphere(normal) };
        }
        if touching == 0 && !self.has_flag(MoverFlags::MISSILE) {
            return self.begin_landing(normal);
        }
        self.set_collision_normal(normal);
        TransitionState::Collided
    }

    /// Lifts the mover along `back` until it rests on top of the shape.
    fn land_on<R: Primitive>(
        &mut self,
        shape: &R,
        lower: &Sphere,
        back: Vec3,
        shortest_squared: f32,
    ) -> TransitionState {
        let rest = if back.length_squared() < shortest_squared { Rest::Nowhere } else { shape.rest(lower, back) };
        let (share, normal) = match rest {
            Rest::Beside => return TransitionState::Ok,
            Rest::Nowhere => return TransitionState::Collided,
            Rest::At { share, normal } => (share, normal),
        };
        let walk_interp = self.walk_interp;
        if !self.lower_walk_interp(1.0 - share) {
            return TransitionState::Collided;
        }
        if normal.z <= self.walkable_allowance {
            self.walk_interp = walk_interp;
            return TransitionState::Ok;
        }
        // Landing on a sphere, retail takes the plane from where the mover had sunk to, not where it comes to rest.
        let is_early = R::IS_SPHERE && self.insert_type != InsertType::StepDown;
        let sphere = Sphere::from(self.check_sphere(0));
        let centre = sphere.origin + if is_early { Vec3::ZERO } else { back * share };
        let plane = Plane::through(centre - normal * sphere.radius, normal);
        self.shift(back * share);
        self.result.contact = Some(Contact { plane, cell: self.check_pos.cell, is_water: true });
        TransitionState::Adjusted
    }
}
