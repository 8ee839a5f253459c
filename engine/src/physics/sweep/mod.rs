//! Retail's "transition": carrying a mover along a short path, through whatever is in the way.
//!
//! The path is cut into steps no longer than the mover's radius (`path`). For each, a trial spot is offered to
//! everything in the cells that it touches (`obstacles`). A thing may accept it, refuse it, or move it, after which
//! the offer is made again (`resolve`). What a thing does depends on its shape (`ground`, `trees`, `rounds`) and on
//! the [`Query`]. `placing` uses the same machinery to find room for a mover that has no path.

mod ground;
mod obstacles;
mod path;
mod placing;
mod resolve;
mod rounds;
mod trees;

use super::cells::CellList;
use super::obstacle::Seat;
use super::{Block, Contact, Culprit, Decision, Footing, Mover, MoverFlags, PhysicsWorld};
use crate::land::Face;
use crate::space::{CellId, EPSILON, Frame, Guid, LandblockId, Position, Sphere};
use glam::{Quat, Vec3};
use smallvec::SmallVec;

/// Where a sweep ended, and what it met.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Swept {
    /// False if the mover could not set out. It then stays as it was, but for `velocity_killed`.
    pub ok: bool,
    pub position: Position,
    pub contact: Option<Contact>,
    pub sliding_normal: Option<Vec3>,
    pub collision_normal: Option<Vec3>,
    pub collided_with_environment: bool,
    /// Live objects that were touched, ethereal ones included.
    pub objects_hit: SmallVec<[Guid; 8]>,
    pub stationary_fall: u8,
    pub velocity_killed: bool,
}

impl Swept {
    pub fn is_on_walkable(&self) -> bool {
        self.contact.is_some_and(|contact| contact.is_walkable())
    }
}

/// What the trial spot is being asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Query {
    /// May the mover come here? If not, step up, slide, or begin a landing.
    Move,
    /// It has been lowered: raise it onto the highest floor that it has sunk into.
    StepDown,
    /// It has been lowered: is there a floor under its middle? `Blocked` means yes.
    Support,
    /// Is it clear of everything?
    Fit,
    /// Push it out of the walls.
    Settle,
}

/// The answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Clear,
    Blocked,
    /// The trial spot was moved, so ask again.
    Adjusted,
    /// It was moved sideways, and has lost its contact.
    Slid,
}

#[derive(Debug, Clone, Copy)]
struct Spot {
    cell: CellId,
    origin: Vec3,
}

/// A fall that has touched something, and waits to learn whether it can come to rest on it.
#[derive(Clone, Copy)]
struct Landing {
    touched_at: Spot,
    normal: Vec3,
}

/// The polygon that the mover was last set down on.
#[derive(Clone, Copy)]
struct Floor<'a> {
    face: &'a Face,
    seat: Seat,
    landblock: LandblockId,
    /// The lower sphere then, in the polygon's frame.
    sphere: Sphere,
}

/// A polygon that the mover touches without moving into its front.
#[derive(Clone, Copy)]
struct BackFace {
    normal: Vec3,
    is_low: bool,
}

struct Transition<'a> {
    stage: &'a PhysicsWorld,
    /// The block in which it began, which saves nearly every look-up.
    home: &'a Block,
    mover: &'a Mover,
    orientation: Quat,
    /// Turned to the mover's orientation. Only the first `sphere_count` count.
    spheres: [Sphere; 2],
    sphere_count: usize,

    current: Spot,
    trial: Spot,
    cells: CellList,
    query: Query,
    in_contact: bool,
    on_walkable: bool,
    is_stepping_up: bool,
    landing: Option<Landing>,
    back_face: Option<BackFace>,
    floor: Option<Floor<'a>>,
    /// Floors must face upwards by more than this.
    least_floor_z: f32,
    /// The height of the step down, and the share of it that floors have left.
    drop: f32,
    progress: f32,

    last_contact: Option<Contact>,
    /// Outlives `last_contact`: slides go by it even after a step in the air.
    last_normal: Vec3,
    result: Swept,
    notes: Option<&'a mut Vec<Decision>>,
}

fn unit(vector: Vec3) -> Option<Vec3> {
    let length = vector.length();
    (length >= EPSILON).then(|| vector * length.recip())
}

impl<'a> Transition<'a> {
    #[inline]
    fn new(stage: &'a PhysicsWorld, mover: &'a Mover, from: &Position, footing: &Footing) -> Option<Self> {
        let home = stage.block(from.cell.landblock()).filter(|block| block.landblock.has_cell(from.cell))?;
        let Frame { origin, orientation } = from.frame;
        // Most movers stand upright with their spheres on their axis, and turning those would only add rounding.
        let turned = |sphere: Sphere| match [sphere.origin.x, sphere.origin.y, orientation.x, orientation.y] {
            [0.0, 0.0, 0.0, 0.0] => sphere,
            _ => Sphere::new(orientation * sphere.origin, sphere.radius),
        };
        let spot = Spot { cell: from.cell, origin };
        let last_contact = footing.contact.or(footing.last_contact);
        Some(Self {
            stage,
            home,
            mover,
            orientation,
            spheres: [mover.lower, mover.upper.unwrap_or(mover.lower)].map(turned),
            sphere_count: 1 + usize::from(mover.upper.is_some()),
            current: spot,
            trial: spot,
            cells: CellList::default(),
            query: Query::Move,
            in_contact: footing.in_contact,
            on_walkable: footing.on_walkable,
            is_stepping_up: false,
            landing: None,
            back_face: None,
            floor: None,
            least_floor_z: 0.0,
            drop: 0.0,
            progress: 0.0,
            notes: None,
            last_contact,
            last_normal: last_contact.map_or(Vec3::ZERO, |contact| contact.plane.normal),
            result: Swept {
                contact: footing.contact,
                sliding_normal: footing.sliding_normal.map(|normal| unit(normal).unwrap_or_default()),
                stationary_fall: footing.stationary_fall,
                ..Swept::default()
            },
        })
    }

    #[inline]
    fn finish(self, ok: bool) -> Swept {
        let frame = Frame { origin: self.current.origin, orientation: self.orientation };
        Swept { ok, position: Position { cell: self.current.cell, frame }, ..self.result }
    }

    /// Costs one branch unless the sweep is being traced.
    #[inline(always)]
    fn note(&mut self, decision: impl FnOnce() -> Decision) {
        if let Some(notes) = &mut self.notes {
            std::hint::cold_path();
            notes.push(decision());
        }
    }

    /// Notes what the mover has run into. What its probes for floors meet is not that.
    #[inline(always)]
    fn note_hit(&mut self, culprit: impl FnOnce() -> Culprit) {
        if self.notes.is_some() && self.query == Query::Move {
            self.note(|| Decision::Hit { culprit: culprit(), path: None });
        }
    }

    fn is(&self, flags: MoverFlags) -> bool {
        self.mover.flags.contains(flags)
    }

    #[inline]
    fn block(&self, id: LandblockId) -> Option<&'a Block> {
        if id == self.home.landblock.id() { Some(self.home) } else { self.stage.block(id).map(|block| &**block) }
    }

    fn radius(&self) -> f32 {
        self.spheres[0].radius
    }

    /// One of the mover's spheres at a spot, in the frame of a landblock.
    #[inline]
    fn sphere_at(&self, spot: &Spot, index: usize, landblock: LandblockId) -> Sphere {
        let Sphere { origin, radius } = self.spheres[index];
        Sphere::new(spot.origin + origin + landblock.offset_to(spot.cell.landblock()), radius)
    }

    /// At the trial spot, in the frame of its own landblock.
    #[inline]
    fn trial_sphere(&self, index: usize) -> Sphere {
        self.sphere_at(&self.trial, index, self.trial.cell.landblock())
    }

    /// From the current spot to the trial one.
    #[inline]
    fn travel(&self) -> Vec3 {
        self.trial.origin - self.current.origin + self.current.cell.landblock().offset_to(self.trial.cell.landblock())
    }

    fn set_collision_normal(&mut self, normal: Vec3) {
        self.result.collision_normal = Some(unit(normal).unwrap_or_default());
    }

    /// Runs `probe` under another query.
    #[inline]
    fn asking<T>(&mut self, query: Query, probe: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.query, query);
        let answer = probe(self);
        self.query = before;
        answer
    }

    /// Takes a floor that leaves this share of the step down, unless an earlier one is higher or it is far too high.
    fn claim_progress(&mut self, share: f32) -> bool {
        let left = share * self.progress;
        let is_higher = (-0.1..self.progress).contains(&left);
        if is_higher {
            self.progress = left;
        }
        is_higher
    }
}
