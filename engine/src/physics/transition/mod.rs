//! Retail's transition system, which carries a mover along a short path, through whatever is in the way.
//!
//! `path` cuts the path into steps no longer than the mover's radius. Each step gives a check position, which
//! `collisions` tests against everything in the cells that it touches. An object may accept that position, refuse it or
//! move it, and `insert` tries again until the matter is settled. What an object does depends on its shape (`terrain`,
//! `bsp`, `primitives`) and on the [`InsertType`]. `placement` uses the same tests to find space for a mover that has
//! no path.

mod bsp;
mod collisions;
mod insert;
mod path;
mod placement;
mod primitives;
mod terrain;

use super::cells::CellArray;
use super::obstacle::LocalSpace;
use super::{
    Collider, CollisionBlock, Contact, ContactState, Decision, Mover, MoverFlags, PhysicsWorld, TransitionResult,
};
use crate::land::Face;
use crate::space::{AabbA, CellId, EPSILON, Frame, LandblockId, Position, Sphere, SphereA};
use collisions::CellContents;
use glam::{Quat, Vec3, Vec3A};

/// Covers the tolerances of the exact tests, so that skipping by boxes changes no result.
const BOX_MARGIN: f32 = 0.05;

/// The kind of test that the check position is put to. Retail keeps step-down and walkable checks as separate flags.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum InsertType {
    /// An ordinary step. If the mover cannot come here, it steps up, slides or begins a landing.
    Transition,
    /// The mover has been lowered, and is to be raised onto the highest floor that it has sunk into.
    StepDown,
    /// The mover has been lowered to look for a floor under its middle. `Collided` means that there is one.
    CheckWalkable,
    /// Only asks whether the mover is clear of everything.
    Placement,
    /// Pushes the mover out of the walls.
    InitialPlacement,
}

/// The result of testing the check position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TransitionState {
    Ok,
    Collided,
    /// The check position was moved, and must be tested again.
    Adjusted,
    /// The check position was moved sideways, and has lost its contact.
    Slid,
}

/// A position on the path. The orientation is the same all along it.
#[derive(Debug, Clone, Copy, PartialEq)]
struct PathPoint {
    cell: CellId,
    origin: Vec3A,
}

impl PathPoint {
    /// What must be added to the origin to have it in the frame of a landblock.
    #[inline(always)]
    fn shift_to(&self, landblock: LandblockId) -> Vec3A {
        if landblock == self.cell.landblock() {
            return Vec3A::ZERO;
        }
        std::hint::cold_path();
        landblock.offset_to(self.cell.landblock()).into()
    }
}

/// A fall that has touched something, and waits to learn whether it can come to rest on it.
#[derive(Clone, Copy)]
struct Landing {
    touched_at: PathPoint,
    normal: Vec3,
}

/// The polygon that the mover was last set down on.
#[derive(Clone, Copy)]
struct Walkable<'a> {
    face: &'a Face,
    space: &'a LocalSpace,
    landblock: LandblockId,
    /// The lower sphere at that time, in the polygon's frame.
    sphere: SphereA,
}

/// A polygon that the mover touches without moving into its front.
#[derive(Clone, Copy)]
struct NegPolyHit {
    normal: Vec3,
    /// Whether it was the lower sphere that touched.
    is_low: bool,
}

/// One sweep in progress. Besides retail's `Transition`, it holds what retail keeps in its `SpherePath`.
#[doc(alias = "SpherePath")]
struct Transition<'a> {
    physics_world: &'a PhysicsWorld,
    /// The block in which the sweep began, which saves nearly every look-up.
    home: &'a CollisionBlock,
    /// What is in the cell that was last tested as the check position's own.
    own_cell: CellContents<'a>,
    mover: &'a Mover,
    orientation: Quat,
    /// The mover's spheres, turned to its orientation. If `sphere_count` is 1, they are the same.
    spheres: [SphereA; 2],
    sphere_count: usize,
    /// A box around the spheres, relative to the mover's origin.
    bounds: AabbA,

    /// The last position that was accepted.
    cur_pos: PathPoint,
    /// The position that is being tested.
    check_pos: PathPoint,
    cell_array: CellArray,
    /// The position that `cell_array` was built for, and the cell that holds it.
    listed_at: Option<(PathPoint, Option<CellId>)>,
    insert_type: InsertType,
    in_contact: bool,
    on_walkable: bool,
    is_stepping_up: bool,
    landing: Option<Landing>,
    neg_poly_hit: Option<NegPolyHit>,
    walkable: Option<Walkable<'a>>,
    /// Floors must face upwards by more than this.
    walkable_allowance: f32,
    /// The height of the step down.
    step_down_amount: f32,
    /// The share of the step down that floors have left.
    walk_interp: f32,

    last_contact: Option<Contact>,
    /// The normal of the last contact. It outlives `last_contact`, as slides go by it even after a step in the air.
    last_normal: Vec3,
    result: TransitionResult,
    /// Where decisions are recorded, if the sweep is being traced.
    decisions: Option<&'a mut Vec<Decision>>,
}

/// The direction of a vector, unless it is too short to have one.
fn unit(vector: Vec3) -> Option<Vec3> {
    let length = vector.length();
    (length >= EPSILON).then(|| vector * length.recip())
}

impl<'a> Transition<'a> {
    /// `home` is what [`PhysicsWorld::block_with`] gives for the cell of `from`.
    #[inline(always)]
    fn new(
        physics_world: &'a PhysicsWorld,
        home: &'a CollisionBlock,
        mover: &'a Mover,
        from: &Position,
        contact_state: &ContactState,
    ) -> Self {
        let Frame { origin, orientation } = from.frame;
        // Most movers stand upright with their spheres on their axis, and turning those would only add rounding.
        let turned = |sphere: Sphere| match [sphere.origin.x, sphere.origin.y, orientation.x, orientation.y] {
            [0.0, 0.0, 0.0, 0.0] => SphereA::from(sphere),
            _ => Sphere::new(orientation * sphere.origin, sphere.radius).into(),
        };
        let spheres = [turned(mover.lower), turned(mover.upper.unwrap_or(mover.lower))];
        let [lower, upper] = [spheres[0].origin, spheres[1].origin];
        let reach = spheres[0].radius.max(spheres[1].radius) + BOX_MARGIN;
        let point = PathPoint { cell: from.cell, origin: origin.into() };
        let last_contact = contact_state.contact.or(contact_state.last_contact);
        Self {
            physics_world,
            home,
            own_cell: CellContents::of(physics_world, home, from.cell),
            mover,
            orientation,
            spheres,
            bounds: AabbA { min: lower.min(upper) - reach, max: lower.max(upper) + reach },
            sphere_count: 1 + usize::from(mover.upper.is_some()),
            cur_pos: point,
            check_pos: point,
            cell_array: CellArray::default(),
            listed_at: None,
            insert_type: InsertType::Transition,
            in_contact: contact_state.in_contact,
            on_walkable: contact_state.on_walkable,
            is_stepping_up: false,
            landing: None,
            neg_poly_hit: None,
            walkable: None,
            walkable_allowance: 0.0,
            step_down_amount: 0.0,
            walk_interp: 0.0,
            decisions: None,
            last_contact,
            last_normal: last_contact.map_or(Vec3::ZERO, |contact| contact.plane.normal),
            result: TransitionResult {
                contact: contact_state.contact,
                sliding_normal: contact_state.sliding_normal.map(|normal| unit(normal).unwrap_or_default()),
                stationary_fall: contact_state.stationary_fall,
                ..TransitionResult::default()
            },
        }
    }

    #[inline]
    fn finish(self, ok: bool) -> TransitionResult {
        let frame = Frame { origin: self.cur_pos.origin.into(), orientation: self.orientation };
        TransitionResult { ok, position: Position { cell: self.cur_pos.cell, frame }, ..self.result }
    }

    /// Records a decision. It costs one branch unless the sweep is being traced.
    #[inline(always)]
    fn record(&mut self, decision: impl FnOnce() -> Decision) {
        if let Some(decisions) = &mut self.decisions {
            std::hint::cold_path();
            decisions.push(decision());
        }
    }

    /// Records what the mover has run into. What it meets while it feels for a floor does not count.
    #[inline(always)]
    fn record_hit(&mut self, collider: impl FnOnce() -> Collider) {
        if self.decisions.is_some() && self.insert_type == InsertType::Transition {
            self.record(|| Decision::Hit { collider: collider(), path: None });
        }
    }

    fn has_flag(&self, flags: MoverFlags) -> bool {
        self.mover.flags.contains(flags)
    }

    #[inline]
    fn block(&self, id: LandblockId) -> Option<&'a CollisionBlock> {
        if id == self.home.landblock.id() {
            Some(self.home)
        } else {
            self.physics_world.block(id).map(|block| &**block)
        }
    }

    fn radius(&self) -> f32 {
        self.spheres[0].radius
    }

    /// One of the mover's spheres at a point of the path, in the frame of a landblock.
    #[inline(always)]
    fn sphere_at(&self, point: &PathPoint, index: usize, landblock: LandblockId) -> SphereA {
        self.spheres[index].moved(point.origin).moved(point.shift_to(landblock))
    }

    /// One of the mover's spheres at the check position, in the frame of that position's landblock.
    #[inline]
    fn check_sphere(&self, index: usize) -> SphereA {
        self.spheres[index].moved(self.check_pos.origin)
    }

    /// A box around the mover at the check position, in the frame of a landblock.
    #[inline(always)]
    fn check_bounds(&self, landblock: LandblockId) -> AabbA {
        self.bounds.moved(self.check_pos.origin + self.check_pos.shift_to(landblock))
    }

    /// The offset from the current position to the check position.
    #[inline]
    fn travel(&self) -> Vec3 {
        (self.check_pos.origin - self.cur_pos.origin + self.check_pos.shift_to(self.cur_pos.cell.landblock())).into()
    }

    /// Moves the check position.
    #[inline(always)]
    #[doc(alias = "add_offset_to_check_pos")]
    fn shift(&mut self, offset: impl Into<Vec3A>) {
        self.check_pos.origin += offset.into();
    }

    fn set_collision_normal(&mut self, normal: Vec3) {
        self.result.collision_normal = Some(unit(normal).unwrap_or_default());
    }

    /// Runs `test` under another insert type.
    #[inline]
    fn with_insert_type<T>(&mut self, insert_type: InsertType, test: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.insert_type, insert_type);
        let answer = test(self);
        self.insert_type = before;
        answer
    }

    /// Takes a floor that leaves this share of the step down, unless an earlier one is higher or it is far too high.
    fn lower_walk_interp(&mut self, share: f32) -> bool {
        let left = share * self.walk_interp;
        let is_higher = (-0.1..self.walk_interp).contains(&left);
        if is_higher {
            self.walk_interp = left;
        }
        is_higher
    }
}
