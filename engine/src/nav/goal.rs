//! Where a walk should end, and why it may not.

use super::planning_world::PlanningWorld;
use crate::land::Water;
use crate::physics::{ContactState, Mover, MoverFlags, PhysicsWorld, WALKABLE_Z};
use crate::space::{CellId, Dimensions, Frame, Guid, Location, Position};
use crate::wire::printable;
use crate::world::{MissingLand, WorldObject};
use glam::Vec3;

/// The longest walk, in metres.
const FARTHEST: f32 = 10_000.0;
/// How much longer than the straight line a way may be, on top of half as much again.
const USUAL_DETOUR: f32 = 400.0;
/// How far from an exact place a walker may stand instead, to be clear of a wall.
const NUDGE: f32 = 1.0;
/// How far an exact place may be from the floor, as one that was noted during a jump is.
const HEIGHT_SLACK: f32 = 3.0;

/// Why a walk cannot get to its goal.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unreachable {
    #[error("the dats have no cell {0}")]
    NoSuchCell(CellId),
    #[error(transparent)]
    MissingLand(#[from] MissingLand),
    #[error("it is {:.1} m {} the floor there, which is at a height of {floor:.1}", above.abs(), if *above > 0.0 { "above" } else { "below" })]
    WrongHeight { above: f32, floor: f32 },
    #[error("only a portal leads into or out of a dungeon")]
    NeedsPortal,
    #[error("it is {:.1} km away, and a walk may be {} km at most", .0 / 1000.0, FARTHEST / 1000.0)]
    TooFar(f32),
    #[error("it is in deep water")]
    DeepWater,
    #[error("the ground there is too steep to stand on")]
    TooSteep,
    #[error("there is no room to stand there")]
    NoRoom,
    #[error("no way leads nearer than {short_by:.1} m{}", explain_dead_end(obstacle.as_deref(), *length_limit))]
    NoWay {
        short_by: f32,
        obstacle: Option<String>,
        /// In metres, if any way was given up for being longer than this.
        length_limit: Option<f32>,
    },
    #[error("the only way is through {}, which will not open", printable(.0))]
    ShutDoor(String),
    #[error("it has gone")]
    Gone,
    #[error("stuck at {0}")]
    Stuck(Position),
}

fn explain_dead_end(obstacle: Option<&str>, length_limit: Option<f32>) -> String {
    let obstacle = obstacle.map(|name| format!("; in the way is {name}"));
    let limit =
        length_limit.map(|metres| format!("; detours that make the way longer than {metres:.0} m were not tried"));
    obstacle.into_iter().chain(limit).collect()
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum GoalKind {
    /// Somewhere to stand, which has yet to be looked at.
    Place(Location),
    Point,
    Object(Guid),
}

/// ACE's rule for being near enough to use an object.
#[derive(Debug, Clone, Copy, PartialEq)]
struct UseRadius {
    metres: f32,
    walker: Dimensions,
    object: Dimensions,
}

/// Where a walk should end, and how near is near enough.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Goal {
    kind: GoalKind,
    pub(super) position: Position,
    /// How near the walker must come on the level, in metres.
    within: f32,
    /// How near it must come in height.
    rise: f32,
    /// If there is one, it counts in place of `within` and `rise`.
    use_radius: Option<UseRadius>,
    pub(super) detour: f32,
    /// Whether a wall between the walker and the goal keeps it from being met.
    pub(super) needs_sight: bool,
}

impl Goal {
    /// A walker cannot stop more exactly than this.
    pub(crate) const CLOSEST: f32 = 0.25;

    /// Standing at a place, or as near as there is room.
    pub fn place(location: Location, within: f32) -> Self {
        Self { kind: GoalKind::Place(location), ..Self::near(location.position(), within) }
    }

    /// Near a point, which need not be one to stand on.
    pub fn near(position: Position, within: f32) -> Self {
        let within = within.max(Self::CLOSEST);
        Self {
            kind: GoalKind::Point,
            position,
            within,
            rise: within.max(1.0),
            use_radius: None,
            detour: USUAL_DETOUR,
            needs_sight: false,
        }
    }

    /// With at most `gap` between the walker's edge and the object's, wherever that goes.
    pub fn object(object: &WorldObject, walker: &WorldObject, gap: f32) -> Option<Self> {
        let near = Self::near(object.position()?, object.radius() + walker.radius() + gap);
        Some(Self { kind: GoalKind::Object(object.guid), rise: gap.max(2.0), needs_sight: true, ..near })
    }

    /// Within `metres` of an object as ACE measures it, in which a difference in height counts.
    pub fn use_of(object: &WorldObject, walker: &WorldObject, metres: f32) -> Option<Self> {
        let use_radius = Some(UseRadius { metres, walker: walker.dimensions(), object: object.dimensions() });
        Some(Self { use_radius, ..Self::object(object, walker, metres)? })
    }

    /// Refuses ways that stray more than about half of `metres` from the straight line.
    pub fn with_detour(self, metres: f32) -> Self {
        Self { detour: metres, ..self }
    }

    pub(super) fn object_id(&self) -> Option<Guid> {
        if let GoalKind::Object(guid) = self.kind { Some(guid) } else { None }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.within < 2.0 * Self::CLOSEST
    }

    /// Whether a walker at `walker` has arrived. `margin` allows for one that does not tread exactly where its plan
    /// did.
    pub(super) fn is_met(&self, physics_world: &PhysicsWorld, walker: &Position, margin: f32) -> bool {
        let offset = walker.offset_to(&self.position);
        let is_near = match self.use_radius {
            Some(radius) => {
                walker.cylinder_distance(radius.walker, &self.position, radius.object) <= radius.metres - margin
            }
            None => offset.truncate().length() <= self.within - margin && offset.z.abs() <= self.rise,
        };
        is_near && (!self.needs_sight || self.is_in_sight(physics_world, walker))
    }

    /// Carries a small body from eye to eye, over counters and fences.
    pub fn is_in_sight(&self, physics_world: &PhysicsWorld, from: &Position) -> bool {
        self.is_in_sight_past(physics_world, from, |_| false)
    }

    /// As [`Self::is_in_sight`], where some live objects do not count as being in the way.
    pub fn is_in_sight_past(
        &self,
        physics_world: &PhysicsWorld,
        from: &Position,
        is_ignored: impl Fn(Guid) -> bool,
    ) -> bool {
        const EYES: Vec3 = Vec3::new(0.0, 0.0, 1.15);
        const NEAR_ENOUGH: f32 = 0.45;
        let mut probe = Mover::HUMAN.scaled(0.4);
        probe.flags = MoverFlags::empty();
        let mut ghost = probe;
        ghost.flags = MoverFlags::ETHEREAL;
        let mut eye = Position { frame: Frame::at(from.frame.origin + EYES), ..*from };
        loop {
            let ahead = eye.offset_to(&self.position) + EYES;
            let piece = ahead.clamp_length_max(2.0);
            if ahead.length() < NEAR_ENOUGH {
                return true;
            }
            let sweep = |probe| physics_world.sweep(&probe, &eye, &ContactState::default(), eye.frame.origin + piece);
            let mut result = sweep(probe);
            if !result.objects_hit.is_empty() && result.objects_hit.iter().all(|object| is_ignored(*object)) {
                result = sweep(ghost);
            }
            let left = (result.position.offset_to(&self.position) + EYES).length();
            if !result.ok || left > ahead.length() - 0.95 * piece.length() {
                return left < NEAR_ENOUGH || result.objects_hit.iter().any(|guid| Some(*guid) == self.object_id());
            }
            eye = result.position;
        }
    }

    /// Finds the faults that need no search, and where exactly a place has room.
    pub(super) fn survey(&mut self, planning: &mut PlanningWorld, from: &Position) -> Result<(), Unreachable> {
        let home = from.cell.landblock();
        let there = self.position.cell.landblock();
        planning.load_around(there);
        let landblock =
            planning.physics_world.landblock(there).filter(|landblock| landblock.has_cell(self.position.cell));
        let landblock = landblock.ok_or(Unreachable::NoSuchCell(self.position.cell))?;
        if home != there
            && (landblock.is_dungeon()
                || planning.physics_world.landblock(home).is_some_and(|landblock| landblock.is_dungeon()))
        {
            return Err(Unreachable::NeedsPortal);
        }
        let distance = from.offset_to(&self.position).length();
        if distance > FARTHEST {
            return Err(Unreachable::TooFar(distance));
        }
        if let GoalKind::Place(location) = self.kind {
            self.position = self.standing_place(planning, location)?;
            let above = self.position.offset_to(&location.position()).z;
            if matches!(location, Location::Exact(_)) && above.abs() > HEIGHT_SLACK.max(self.within) {
                return Err(Unreachable::WrongHeight { above, floor: self.position.frame.origin.z });
            }
            self.kind = GoalKind::Point;
        }
        Ok(())
    }

    fn standing_place(&self, planning: &PlanningWorld, location: Location) -> Result<Position, Unreachable> {
        let waypoint = |wanted: &Position| {
            let placed = planning
                .physics_world
                .place(&planning.mover, wanted)
                .filter(|placed| placed.is_on_walkable())?
                .position;
            let is_near = wanted.offset_to(&placed).truncate().length() <= NUDGE.max(self.within);
            (is_near || matches!(location, Location::OnGround(_))).then_some(placed)
        };
        let wanted = planning.physics_world.resolve(location).ok_or(Unreachable::NoSuchCell(self.position.cell))?;
        let on_ground =
            planning.physics_world.resolve(Location::OnGround(wanted)).filter(|_| !wanted.cell.is_indoors());
        let found = waypoint(&in_its_cell(&planning.physics_world, wanted)).or_else(|| waypoint(&on_ground?));
        found.ok_or_else(|| {
            let landblock = on_ground.and_then(|_| planning.physics_world.landblock(wanted.cell.landblock()));
            match landblock.map(|landblock| &landblock.terrain) {
                Some(terrain) if terrain.water == Water::Wholly => Unreachable::DeepWater,
                Some(terrain) if terrain.ground_at(wanted.frame.origin).plane.normal.z < WALKABLE_Z => {
                    Unreachable::TooSteep
                }
                _ => Unreachable::NoRoom,
            }
        })
    }
}

/// Moves a position into the indoor cell that holds it, as map coordinates name a land cell even where a building
/// stands.
fn in_its_cell(physics_world: &PhysicsWorld, position: Position) -> Position {
    let landblock = physics_world.landblock(position.cell.landblock());
    let waist = position.frame.origin + Vec3::Z;
    let indoor_cell =
        landblock.and_then(|landblock| landblock.indoor_cells().find(|indoor_cell| indoor_cell.contains(waist)));
    Position {
        cell: indoor_cell.map_or(position.cell, |indoor_cell| indoor_cell.id),
        frame: Frame::at(position.frame.origin),
    }
}
