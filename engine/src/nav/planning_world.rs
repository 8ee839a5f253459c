//! The world as a planner takes it to be: doors stand open, passers-by have passed, and portals are avoided.

use crate::land::Water;
use crate::net::messages::ObjectDescriptionFlag;
use crate::physics::{Body, CollisionBlocks, Contact, ContactState, Mover, PhysicsWorld, Trace};
use crate::space::{Guid, LandblockId, Position};
use crate::world::{World, WorldObject};
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The side of the squares in which clutter is noted.
pub(super) const TILE: f32 = 4.0;
/// A walker aims afresh after this many metres.
const PIECE: f32 = 1.9;
/// The steepest ground that can be walked on leaves 0.44 of a step's progress.
const LEAST_PROGRESS: f32 = 0.3;
/// What a walk covers in a tick. Which ledges a body gets on and off depends on the length of its steps.
const FOOTSTEP: f32 = 0.104;
/// Ground that departs by more than this from the plane that was stood on is tried again in footsteps.
const SMOOTH: f32 = 0.05;
/// Within this distance of a place where the walker has stalled, a metre costs `STALL_COST`.
const STALL_CLEARANCE: f32 = 1.0;
const STALL_COST: f32 = 12.0;
const PORTAL_CLEARANCE: f32 = 2.0;
const WADING_COST: f32 = 3.0;

/// A place that the planner has found can be stood on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Waypoint {
    pub position: Position,
    /// Whether it was reached at a walk.
    pub is_careful: bool,
    contact: Contact,
}

impl Waypoint {
    pub(super) fn of(body: &Body) -> Option<Self> {
        let contact = body.contact_state.contact.filter(|_| body.contact_state.on_walkable)?;
        Some(Self { position: body.position, is_careful: false, contact })
    }

    fn contact_state(&self) -> ContactState {
        ContactState { contact: Some(self.contact), in_contact: true, on_walkable: true, ..ContactState::default() }
    }
}

/// How an attempt to head for a point ended.
pub(super) struct TrialMove {
    pub end: Waypoint,
    pub has_arrived: bool,
    pub has_touched_wall: bool,
    /// Metres of steps and ledges.
    pub climbed: f32,
}

/// Points are in the frame of the landblock in which planning began.
pub(super) struct PlanningWorld {
    pub physics_world: PhysicsWorld,
    pub mover: Mover,
    /// Metres that have been swept, which is what planning costs.
    pub metres_swept: f32,
    /// What a run covers in a tick.
    run_step: f32,
    blocks: Arc<CollisionBlocks>,
    home: LandblockId,
    portals: Vec<Vec3>,
    stall_points: Vec<Vec3>,
    loaded: FxHashSet<LandblockId>,
    surveyed: FxHashSet<LandblockId>,
    cluttered: FxHashSet<IVec2>,
}

impl PlanningWorld {
    /// `shut` are the doors that would not open, and `stall_points` the places where the walker has stalled.
    pub(super) fn new(world: &World, body: &Body, run_step: f32, shut: &[Guid], stall_points: &[Position]) -> Self {
        let mut physics_world = world.physics().clone();
        physics_world.remove(body.mover.id);
        let will_yield = |object: &&WorldObject| {
            object.is_door() && !shut.contains(&object.guid) || object.interpreted_motion().velocity() != Vec3::ZERO
        };
        for object in world.objects().iter().filter(will_yield) {
            physics_world.remove(object.guid);
        }
        Self {
            physics_world,
            mover: body.mover,
            metres_swept: 0.0,
            run_step: run_step.max(FOOTSTEP),
            blocks: world.blocks().clone(),
            home: body.position.cell.landblock(),
            portals: Vec::new(),
            stall_points: stall_points
                .iter()
                .map(|position| position.origin_in(body.position.cell.landblock()))
                .collect(),
            loaded: FxHashSet::default(),
            surveyed: FxHashSet::default(),
            cluttered: FxHashSet::default(),
        }
    }

    /// Keeps clear of all portals in sight, but for one that is the goal.
    pub(super) fn avoid_portals(&mut self, world: &World, goal: Option<Guid>) {
        let portals =
            world.objects().iter().filter(|object| object.weenie.behavior.contains(ObjectDescriptionFlag::PORTAL));
        let portals = portals.filter(|object| Some(object.guid) != goal).filter_map(|object| object.position());
        self.portals = portals.map(|position| self.point(&position)).collect();
    }

    pub(super) fn point(&self, position: &Position) -> Vec3 {
        position.origin_in(self.home)
    }

    pub(super) fn load_around(&mut self, centre: LandblockId) {
        if self.loaded.insert(centre) {
            let wanted = centre.surroundings(1).filter(|id| self.physics_world.block(*id).is_none());
            let blocks: Vec<_> = wanted.filter_map(|id| self.blocks.get(id)).collect();
            for block in blocks {
                self.physics_world.add_block(block);
            }
        }
    }

    /// Asks for short steps around a box.
    pub(super) fn note_clutter(&mut self, min: Vec2, max: Vec2) {
        /// The most tiles along a side, so that a damaged model cannot claim the world.
        const WIDEST: i32 = 64;
        let [low, high] = [min - TILE, max + TILE].map(|corner| (corner / TILE).floor().as_ivec2());
        let high = high.min(low.saturating_add(IVec2::splat(WIDEST)));
        self.cluttered.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| IVec2::new(x, y))));
    }

    /// Loads a landblock and its neighbours, and notes its clutter.
    pub(super) fn survey_around(&mut self, centre: LandblockId) {
        self.load_around(centre);
        if self.surveyed.insert(centre) {
            let shift = self.home.offset_to(centre).truncate();
            let boxes: Vec<_> = self.physics_world.clutter(centre).collect();
            for bounds in boxes {
                self.note_clutter(bounds.min.truncate() + shift, bounds.max.truncate() + shift);
            }
        }
    }

    pub(super) fn is_cluttered(&self, point: Vec2) -> bool {
        self.cluttered.contains(&(point / TILE).floor().as_ivec2())
    }

    /// What a metre costs here, where one on dry ground costs 1.
    pub(super) fn cost_per_metre(&self, waypoint: &Waypoint) -> f32 {
        let Position { cell, frame } = waypoint.position;
        let stall_points = self.stalls_near(self.point(&waypoint.position), STALL_CLEARANCE);
        if stall_points > 0 {
            return STALL_COST * stall_points as f32;
        }
        let landblock =
            self.physics_world.landblock(cell.landblock()).filter(|_| waypoint.contact.is_water && !cell.is_indoors());
        if landblock.is_some_and(|landblock| landblock.terrain.ground_at(frame.origin).water == Water::Wholly) {
            WADING_COST
        } else {
            1.0
        }
    }

    fn stalls_near(&self, point: Vec3, metres: f32) -> usize {
        self.stall_points.iter().filter(|stall_point| stall_point.distance(point) < metres).count()
    }

    fn nears_portal(&self, from: Vec3, to: Vec3) -> bool {
        self.portals.iter().any(|portal| portal.distance(to) < PORTAL_CLEARANCE.min(portal.distance(from)))
    }

    /// Heads for a point as a walker would, sliding along what it meets, for as long as that gets it anywhere.
    pub(super) fn try_move(&mut self, from: &Waypoint, target: Vec2) -> TrialMove {
        const ARRIVED: f32 = 0.08;
        let mut trial = TrialMove {
            end: Waypoint { is_careful: false, ..*from },
            has_arrived: false,
            has_touched_wall: false,
            climbed: 0.0,
        };
        loop {
            let waypoint = trial.end;
            let here = self.point(&trial.end.position);
            let ahead = target - here.truncate();
            if ahead.length() < ARRIVED {
                return TrialMove { has_arrived: true, ..trial };
            }
            let piece = ahead.clamp_length_max(PIECE);
            self.metres_swept += piece.length().max(0.5);
            self.load_around(waypoint.position.cell.landblock());
            let aim = waypoint.position.frame.origin + piece.extend(0.0);
            let result = self.physics_world.sweep(&self.mover, &waypoint.position, &waypoint.contact_state(), aim);
            let there = self.point(&result.position);
            let contact_state =
                result.contact.filter(|contact| result.ok && contact.is_walkable() && !self.nears_portal(here, there));
            let Some(contact) = contact_state else { return trial };
            let mut end = Waypoint { position: result.position, is_careful: false, contact };
            let is_sliding = result.sliding_normal.is_some();
            let unevenness =
                waypoint.contact.plane.distance(end.position.origin_in(waypoint.contact.cell.landblock())).abs();
            let is_ledge = unevenness > SMOOTH && !(self.is_on_terrain(&waypoint) && self.is_on_terrain(&end));
            let is_near_stall = self.stalls_near(there, STALL_CLEARANCE + piece.length()) > 0;
            if is_ledge || is_near_stall || is_sliding && here.distance(there) > FOOTSTEP {
                end = self.at_either_pace(waypoint, here.truncate() + piece, is_near_stall);
            }
            trial.end = Waypoint { is_careful: end.is_careful || trial.end.is_careful, ..end };
            trial.has_touched_wall |= is_sliding || is_near_stall;
            trial.climbed += if is_ledge { unevenness } else { 0.0 };
            if ahead.length() - target.distance(self.point(&end.position).truncate()) < LEAST_PROGRESS * piece.length()
            {
                return trial;
            }
        }
    }

    fn is_on_terrain(&self, waypoint: &Waypoint) -> bool {
        let Position { cell, frame } = waypoint.position;
        let landblock = self.physics_world.landblock(cell.landblock()).filter(|_| !cell.is_indoors());
        landblock.is_some_and(|landblock| {
            landblock.terrain.ground_at(frame.origin).plane.normal.dot(waypoint.contact.plane.normal) > 0.98
                && frame.origin.z < landblock.terrain.height_at(frame.origin) + 0.3
        })
    }

    /// Goes at the preferred pace, unless the other gets clearly further.
    fn at_either_pace(&mut self, from: Waypoint, target: Vec2, prefers_walking: bool) -> Waypoint {
        let first = self.in_footsteps(from, target, prefers_walking);
        let short_by = self.point(&first.position).truncate().distance(target);
        let second = (short_by > self.run_step).then(|| self.in_footsteps(from, target, !prefers_walking));
        second
            .filter(|end| self.point(&end.position).truncate().distance(target) < short_by - FOOTSTEP)
            .unwrap_or(first)
    }

    /// Goes as far towards a point as a body gets, tick by tick.
    fn in_footsteps(&mut self, from: Waypoint, target: Vec2, is_careful: bool) -> Waypoint {
        let step = if is_careful { FOOTSTEP } else { self.run_step };
        let mut body = Body { contact_state: from.contact_state(), ..Body::new(self.mover, from.position) };
        let mut end = from;
        let mut nearest = f32::INFINITY;
        let mut idle = 0;
        loop {
            let ahead = target - self.point(&end.position).truncate();
            if ahead.length() < nearest - LEAST_PROGRESS * step {
                nearest = ahead.length();
                idle = 0;
            } else {
                idle += 1;
            }
            if ahead.length() < 0.6 * step || idle > 2 {
                return end;
            }
            self.metres_swept += 0.5;
            body.tick(&self.physics_world, (ahead.normalize() * step).extend(0.0), 1.0 / 30.0, None);
            let Some(waypoint) = Waypoint::of(&body) else { return end };
            end = Waypoint { is_careful, ..waypoint };
        }
    }

    /// In words, what stops a step towards a point.
    pub(super) fn obstacle(&self, from: &Waypoint, target: Vec2) -> Option<String> {
        let mut trace = Trace::default();
        let ahead = target - self.point(&from.position).truncate();
        let aim = from.position.frame.origin + ahead.clamp_length_max(TILE).extend(0.0);
        self.physics_world.sweep_traced(&self.mover, &from.position, &from.contact_state(), aim, Some(&mut trace));
        trace.hits().next().map(|(collider, _)| collider.to_string())
    }
}
