//! Follows a way tick by tick: cuts its corners, stops for doors, and plans again when it gets nowhere.

use super::planning_world::{PlanningWorld, Waypoint};
use super::search::Search;
use super::{Goal, PlanningBudget, Unreachable};
use crate::motion::Controls;
use crate::physics::Body;
use crate::space::{Frame, Guid, Position, heading_along, shortest_turn};
use crate::world::{World, WorldObject};
use glam::Vec2;

/// A walker that has not come this much nearer to its next waypoint in `STALLED_AFTER` ticks has stalled.
const PROGRESS: f32 = 0.15;
const STALLED_AFTER: u32 = 20;
/// The most stalls to put up with while getting no nearer to the goal than ever before, by `HEADWAY` metres.
const MOST_STALLS: u32 = 8;
/// How many ticks to keep pushing while someone else is in the way.
const PUSH_FOR: u32 = 90;
const MOST_HOPS: u8 = 6;
/// In degrees. It is the golden angle, so that each hop tries a direction far from those before it.
const TURN_BETWEEN_HOPS: f32 = 137.0;
const MOST_STALL_POINTS: usize = 32;
const LONGEST_FALL_TICKS: u32 = 300;
const HEADWAY: f32 = 5.0;
const LONGEST_LEG: f32 = 60.0;
/// No corner is cut over anything higher than a doorstep.
const LOW_STEP: f32 = 0.25;
const DOOR_REACH: f32 = 0.6;
const TICKS_A_SECOND: f32 = 30.0;
/// A walker whose heading would take it within this many metres of its waypoint is on course.
const ON_COURSE: f32 = 0.05;
/// How many metres a runner may swing wide of its line as it turns, in the open and elsewhere.
const WIDEST_SWING_IN_THE_OPEN: f32 = 1.0;
const WIDEST_SWING: f32 = 0.1;
/// The most ticks in one place for which turning on the spot is no stall. Half a circle takes 42.
const MOST_TURNING_TICKS: u32 = 150;

/// What the walker should do in this tick.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Steering {
    Wait,
    /// Stand, and turn this way.
    Turn {
        heading: f32,
    },
    /// Head this way, at a walk if `is_careful`.
    Go {
        heading: f32,
        is_careful: bool,
    },
    /// Open this door. A walk must be told if the door stays shut, and then looks for another way.
    Open(Guid),
    /// A small jump, to get off a perch.
    Hop {
        heading: f32,
    },
    Arrived,
}

enum Plan {
    Seeking(Box<Search>),
    Following(Leg),
}

/// A way, and the place on it that the walker is making for.
struct Leg {
    way: Vec<Waypoint>,
    target: usize,
    /// The nearest that the walker has been to that place, and the ticks since.
    nearest: f32,
    idle: u32,
    turning_ticks: u32,
}

impl Leg {
    fn to(way: Vec<Waypoint>, target: usize) -> Self {
        Self { way, target, nearest: f32::INFINITY, idle: 0, turning_ticks: 0 }
    }
}

/// A door that is in sight. Its place is kept here, as every door is looked at in every tick.
struct Door {
    guid: Guid,
    position: Position,
    radius: f32,
}

/// One journey to a [`Goal`], which says in each tick what the walker should do.
pub struct Walk {
    goal: Goal,
    run_step: f32,
    /// The plan, with the world that it was made in and where the goal was then.
    plan: Option<(Box<PlanningWorld>, Plan, Position)>,
    doors: Vec<Door>,
    shut: Vec<Guid>,
    stall_points: Vec<Position>,
    last_position: Option<Position>,
    ticks_in_air: u32,
    hops: u8,
    stalls: u32,
    nearest_stall: f32,
}

impl Walk {
    /// `run_step` is the metres that the walker runs in a tick.
    pub fn new(goal: Goal, run_step: f32) -> Self {
        Self {
            goal,
            run_step,
            plan: None,
            doors: Vec::new(),
            shut: Vec::new(),
            stall_points: Vec::new(),
            last_position: None,
            ticks_in_air: 0,
            hops: 0,
            stalls: 0,
            nearest_stall: f32::INFINITY,
        }
    }

    /// Plans again, without a door that will not open.
    pub(crate) fn give_up_on(&mut self, door: Guid) {
        self.shut.push(door);
        self.plan = None;
    }

    /// What to do now. Call it after every tick of the world, and do as it says.
    pub(crate) fn advise(&mut self, world: &World, budget: &mut PlanningBudget) -> Result<Steering, Unreachable> {
        let Some(body) = world.player().and_then(WorldObject::body) else { return Ok(Steering::Wait) };
        if let Some(missing) = world.missing_land_underfoot() {
            return Err(missing.into());
        }
        let pace =
            self.last_position.replace(body.position).map_or(0.0, |last| last.offset_to(&body.position).length());
        let Some(waypoint) = Waypoint::of(body) else {
            self.ticks_in_air += 1;
            return if self.ticks_in_air < LONGEST_FALL_TICKS {
                Ok(Steering::Wait)
            } else {
                Err(Unreachable::Stuck(body.position))
            };
        };
        self.ticks_in_air = 0;
        self.track_goal(world, body, pace)?;
        if self.plan.is_none() {
            self.make_plan(world, body, waypoint)?;
        }
        if self.goal.is_met(world.physics(), &body.position, 0.0) {
            return Ok(Steering::Arrived);
        }
        // A body goes nowhere until its swing or its gesture is over, and that is no stall.
        if world.player().is_some_and(|player| player.actions().next().is_some()) {
            return Ok(Steering::Wait);
        }
        if let Some((planning, plan, _)) = &mut self.plan
            && let Plan::Seeking(search) = plan
        {
            let shut = self.shut.last().and_then(|door| world.object(*door));
            let way = match (search.advance(planning, &self.goal, budget), shut) {
                (Ok(Some(way)), _) => way,
                (Ok(None), _) => return Ok(Steering::Wait),
                (Err(_), Some(door)) => return Err(Unreachable::ShutDoor(door.name().into())),
                (Err(_), None) if search.is_stranded() && self.hops < MOST_HOPS => {
                    let ahead = body.position.offset_to(&self.goal.position);
                    let heading = heading_along(ahead) + TURN_BETWEEN_HOPS * f32::from(self.hops);
                    self.plan = None;
                    self.hops += 1;
                    return Ok(Steering::Hop { heading });
                }
                // Some objects are set into walls.
                (Err(_), None) if std::mem::take(&mut self.goal.needs_sight) => {
                    self.plan = None;
                    return Ok(Steering::Wait);
                }
                (Err(why), None) => return Err(why),
            };
            *plan = Plan::Following(Leg::to(way, 0));
        }
        self.follow(world, body, waypoint, pace)
    }

    /// Drops a plan that the goal has left behind, or that the server has moved the walker away from.
    fn track_goal(&mut self, world: &World, body: &Body, pace: f32) -> Result<(), Unreachable> {
        const TELEPORT: f32 = 10.0;
        if let Some(object) = self.goal.object_id() {
            self.goal.position = world.object(object).and_then(WorldObject::position).ok_or(Unreachable::Gone)?;
        }
        let slack = (body.position.offset_to(&self.goal.position).length() / 4.0).max(0.5);
        self.plan.take_if(|(.., then)| pace > TELEPORT || then.offset_to(&self.goal.position).length() > slack);
        Ok(())
    }

    fn make_plan(&mut self, world: &World, body: &Body, waypoint: Waypoint) -> Result<(), Unreachable> {
        let mut planning = Box::new(PlanningWorld::new(world, body, self.run_step, &self.shut, &self.stall_points));
        self.goal.survey(&mut planning, &body.position)?;
        look_around(&mut planning, &mut self.doors, world, &self.goal);
        let target = planning.point(&self.goal.position).truncate();
        let is_worth_a_try =
            self.stalls == 0 && target.distance(planning.point(&body.position).truncate()) < LONGEST_LEG;
        let straight = is_worth_a_try.then(|| planning.try_move(&waypoint, target));
        let straight =
            straight.filter(|trial| !trial.end.is_careful && trial.climbed < LOW_STEP).map(|trial| trial.end);
        let plan = match straight.filter(|end| self.goal.is_met(&planning.physics_world, &end.position, 0.1)) {
            Some(end) => Plan::Following(Leg::to(vec![end], 0)),
            None => Plan::Seeking(Box::new(Search::new(&mut planning, waypoint, &self.goal))),
        };
        self.plan = Some((planning, plan, self.goal.position));
        Ok(())
    }

    fn follow(&mut self, world: &World, body: &Body, waypoint: Waypoint, pace: f32) -> Result<Steering, Unreachable> {
        let Some((planning, Plan::Following(leg), _)) = &mut self.plan else { return Ok(Steering::Wait) };
        let to_target = |leg: &Leg| body.position.offset_to(&leg.way[leg.target].position).truncate();
        while leg.target + 1 < leg.way.len() && to_target(leg).length() < (0.6 * pace).max(0.15) {
            look_around(planning, &mut self.doors, world, &self.goal);
            let target = farthest_in_reach(planning, &waypoint, &leg.way, leg.target + 1);
            *leg = Leg::to(std::mem::take(&mut leg.way), target);
        }
        let ahead = to_target(leg);
        let heading = heading_along(ahead);
        if let Some(door) = door_ahead(world, body, &self.doors, ahead).filter(|door| !self.shut.contains(door)) {
            leg.idle = 0;
            return Ok(Steering::Open(door));
        }
        let is_careful = leg.way[leg.target].is_careful;
        let is_in_the_open =
            !body.position.cell.is_indoors() && !planning.is_cluttered(planning.point(&body.position).truncate());
        let widest_swing = match (is_careful || self.stalls > 0, is_in_the_open) {
            (true, _) => 0.0,
            (false, true) => WIDEST_SWING_IN_THE_OPEN,
            (false, false) => WIDEST_SWING,
        };
        let off_course = shortest_turn(heading - body.position.frame.heading());
        let must_stand = !can_turn_on_the_run(off_course, ahead.length(), self.run_step, widest_swing);
        if ahead.length() < leg.nearest - PROGRESS {
            leg.nearest = ahead.length();
            leg.idle = 0;
            leg.turning_ticks = 0;
        } else if must_stand && leg.turning_ticks < MOST_TURNING_TICKS {
            leg.turning_ticks += 1;
        } else {
            leg.idle += 1;
        }
        // Whoever is passing will be gone soon.
        if leg.idle > STALLED_AFTER && !(leg.idle < PUSH_FOR && is_blocked_by_passer(world, body)) {
            let target = leg.way[leg.target].position;
            return self.stall(body, target);
        }
        if must_stand {
            return Ok(Steering::Turn { heading });
        }
        let is_closing_in =
            leg.target + 1 == leg.way.len() && self.goal.is_exact() && ahead.length() < 2.0 * self.run_step;
        let could_overshoot = is_closing_in && self.run_step > Goal::CLOSEST;
        Ok(Steering::Go { heading, is_careful: is_careful || could_overshoot })
    }

    fn stall(&mut self, body: &Body, target: Position) -> Result<Steering, Unreachable> {
        let ahead = body.position.offset_to(&target).clamp_length_max(0.5);
        self.stall_points.truncate(MOST_STALL_POINTS);
        self.stall_points.insert(0, Position { frame: Frame::at(body.position.frame.origin + ahead), ..body.position });
        let left = body.position.offset_to(&self.goal.position).length();
        self.stalls = if left < self.nearest_stall - HEADWAY { 1 } else { self.stalls + 1 };
        self.plan = None;
        self.nearest_stall = self.nearest_stall.min(left);
        if self.stalls <= MOST_STALLS { Ok(Steering::Wait) } else { Err(Unreachable::Stuck(body.position)) }
    }
}

/// Whether a runner that is so many degrees off course can come round to a point so many metres away, on the circle
/// that its turn key gives it, without swinging too wide.
fn can_turn_on_the_run(off_course: f32, distance: f32, run_step: f32, widest_swing: f32) -> bool {
    let (sine, cosine) = off_course.abs().to_radians().sin_cos();
    let radius = run_step * TICKS_A_SECOND / Controls::default().turn_speed();
    let is_on_course = distance * sine <= ON_COURSE;
    let is_outside_circle = distance > 2.0 * radius * sine;
    // A turn begins only after the next step.
    let swing = radius * (1.0 - cosine) + run_step * sine;
    cosine > 0.0 && (is_on_course || is_outside_circle && swing <= widest_swing)
}

fn is_blocked_by_passer(world: &World, body: &Body) -> bool {
    let passers = world
        .objects()
        .iter()
        .filter(|object| !object.is_player() && object.interpreted_motion().velocity() != glam::Vec3::ZERO);
    passers.filter_map(WorldObject::position).any(|position| body.position.offset_to(&position).length() < 2.0)
}

/// Doors and portals come into sight as a long walk goes on.
fn look_around(planning: &mut PlanningWorld, doors: &mut Vec<Door>, world: &World, goal: &Goal) {
    planning.avoid_portals(world, goal.object_id());
    let others = world.objects().iter().filter(|object| object.is_door() && Some(object.guid) != goal.object_id());
    let placed = |door: &WorldObject| Some(Door { guid: door.guid, position: door.position()?, radius: door.radius() });
    *doors = others.filter_map(placed).collect();
}

/// Looks ever further along a way, from `next`, for a place that can be run straight to.
pub(super) fn farthest_in_reach(planning: &mut PlanningWorld, from: &Waypoint, way: &[Waypoint], next: usize) -> usize {
    let here = planning.point(&from.position);
    let mut is_in_reach = |index: &usize| {
        let there = planning.point(&way[*index].position);
        here.distance(there) < LONGEST_LEG && {
            let trial = planning.try_move(from, there.truncate());
            trial.has_arrived
                && !trial.has_touched_wall
                && !trial.end.is_careful
                && trial.climbed < LOW_STEP
                && planning.point(&trial.end.position).distance(there) < 0.3
        }
    };
    let leaps = (0..).map(|power| next + (1 << power)).take_while(|index| *index < way.len() - 1);
    leaps.chain([way.len() - 1]).take_while(|index| is_in_reach(index)).last().unwrap_or(next)
}

fn door_ahead(world: &World, body: &Body, doors: &[Door], ahead: Vec2) -> Option<Guid> {
    /// Metres from a door's edge.
    const NEAR: f32 = 3.0;
    let is_in_the_way = |door: &Door| {
        body.position.offset_to(&door.position).length() - door.radius < NEAR
            && world.object(door.guid).is_some_and(|door| !door.is_open())
    };
    if !doors.iter().any(is_in_the_way) {
        return None;
    }
    let aim = body.position.frame.origin + ahead.clamp_length_max(DOOR_REACH).extend(0.0);
    let hit = world.physics().sweep(&body.mover, &body.position, &body.contact_state, aim).objects_hit;
    hit.into_iter().find(|guid| doors.iter().any(|door| door.guid == *guid && is_in_the_way(door)))
}
