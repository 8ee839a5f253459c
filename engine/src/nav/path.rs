//! The way to a goal as points on the ground, for those who want to know it without walking it.

use super::planning_world::{PlanningWorld, Waypoint};
use super::search::Search;
use super::walk::farthest_in_reach;
use super::{Goal, PlanningBudget, Unreachable};
use crate::space::Position;
use crate::world::{World, WorldObject};

/// The most metres on the level between two points, so that a line through them follows the ground.
const SPACING: f32 = 2.0;

/// A way that can be walked, from where the walker stands.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Path {
    pub points: Vec<Position>,
}

impl Path {
    /// In metres.
    pub fn length(&self) -> f32 {
        self.points.windows(2).fold(0.0, |length, pair| length + pair[0].offset_to(&pair[1]).length())
    }
}

enum Stage {
    Seeking(Box<Search>),
    /// The corners of the way are being cut as a walker cuts them, which has come to the place `reached`.
    Straightening {
        way: Vec<Waypoint>,
        reached: usize,
    },
}

/// Finds a [`Path`] over as many ticks as it takes.
pub(crate) struct PathFinder {
    goal: Goal,
    start: Waypoint,
    planning: PlanningWorld,
    stage: Stage,
    path: Path,
}

impl PathFinder {
    /// `None` while the player does not stand on anything. `run_step` is the metres that it runs in a tick.
    pub(crate) fn new(world: &World, mut goal: Goal, run_step: f32) -> Result<Option<Self>, Unreachable> {
        if let Some(missing) = world.missing_land_underfoot() {
            return Err(missing.into());
        }
        let Some(body) = world.player().and_then(WorldObject::body) else { return Ok(None) };
        let Some(start) = Waypoint::of(body) else { return Ok(None) };
        let mut planning = PlanningWorld::new(world, body, run_step, &[], &[]);
        goal.survey(&mut planning, &body.position)?;
        planning.avoid_portals(world, goal.object_id());
        let stage = Stage::Seeking(Box::new(Search::new(&mut planning, start, &goal)));
        Ok(Some(Self { goal, start, planning, stage, path: Path { points: vec![start.position] } }))
    }

    /// Gives the path, or `None` if the budget is spent first.
    pub(crate) fn advance(&mut self, budget: &mut PlanningBudget) -> Result<Option<Path>, Unreachable> {
        while budget.is_left() {
            match &mut self.stage {
                Stage::Seeking(search) => match search.advance(&mut self.planning, &self.goal, budget) {
                    Ok(Some(way)) => self.stage = Stage::Straightening { way, reached: 0 },
                    Ok(None) => break,
                    // Some objects are set into walls.
                    Err(_) if std::mem::take(&mut self.goal.needs_sight) => {
                        **search = Search::new(&mut self.planning, self.start, &self.goal);
                    }
                    Err(why) => return Err(why),
                },
                Stage::Straightening { way, reached } if *reached + 1 >= way.len() => {
                    self.path.points.dedup_by(|one, other| one.offset_to(other).length() < 0.01);
                    return Ok(Some(std::mem::take(&mut self.path)));
                }
                Stage::Straightening { way, reached } => {
                    self.planning.metres_swept = 0.0;
                    let next = farthest_in_reach(&mut self.planning, &way[*reached], way, *reached + 1);
                    self.path.points.extend(follow_ground(&mut self.planning, way[*reached], way[next]));
                    *reached = next;
                    budget.spend(self.planning.metres_swept);
                }
            }
        }
        Ok(None)
    }
}

/// The points of a straight run, without its first.
fn follow_ground(planning: &mut PlanningWorld, from: Waypoint, to: Waypoint) -> Vec<Position> {
    let start = planning.point(&from.position).truncate();
    let end = planning.point(&to.position).truncate();
    let pieces = (start.distance(end) / SPACING).ceil() as u32;
    let mut points = Vec::new();
    let mut here = from;
    for piece in 1..pieces {
        here = planning.try_move(&here, start.lerp(end, piece as f32 / pieces as f32)).end;
        points.push(here.position);
    }
    points.push(to.position);
    points
}
