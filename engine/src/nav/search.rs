//! A* over moves that are really swept: long ones in the open, and short ones indoors and among things.
//!
//! A square is settled by the first move that ends in it, so each costs about one sweep. The ways are not the shortest,
//! but the walker cuts their corners.

use super::planning_world::{PlanningWorld, TILE, Waypoint};
use super::{Goal, Unreachable};
use crate::physics::{Blockage, Doorway};
use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::{cmp::Reverse, collections::BinaryHeap};

/// The side of a square. It is less than a body is wide, so no square holds places on both sides of a wall.
const STEP: f32 = 0.5;
const STEPS_IN_A_TILE: i32 = (TILE / STEP) as i32;
/// Places in one square are on different floors if their heights differ by this.
const FLOOR_GAP: f32 = 0.3;
/// How much the distance left counts for, against the distance come.
const HEURISTIC_WEIGHT: f32 = 1.5;
const MOST_PLACES: usize = 300_000;
/// Whatever has fewer places than this is taken for a piece of furniture.
const FEWEST_PLACES_OF_A_FLOOR: usize = 60;
/// What a metre of steps and ledges costs, so that a way goes round the furniture.
const CLIMB_COST: f32 = 8.0;
/// How much nearer to the goal than it need be a plan must end.
const MARGIN: f32 = 0.1;

/// Metres of sweeping that planners may still do in this tick. One is shared by all in a process.
#[derive(Debug, Clone, Copy)]
pub struct PlanningBudget(f32);

impl PlanningBudget {
    /// Some 5 ms of work.
    pub(crate) const A_TICK: Self = Self(2000.0);

    pub(super) fn is_left(self) -> bool {
        self.0 > 0.0
    }

    pub(super) fn spend(&mut self, metres: f32) {
        self.0 -= metres;
    }
}

struct Place {
    waypoint: Waypoint,
    before: Option<u32>,
    cost: f32,
}

pub(super) struct Search {
    start: Vec3,
    end: Vec3,
    /// The longest that the two straight lines through a place may be.
    length_limit: f32,
    has_met_limit: bool,
    places: Vec<Place>,
    heights: FxHashMap<IVec2, SmallVec<[f32; 2]>>,
    /// The places still to expand, by their estimate. That is kept as a float's bits, which sort as it does.
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

fn around() -> impl Iterator<Item = IVec2> {
    (0..9).map(|index| IVec2::new(index / 3 - 1, index % 3 - 1))
}

impl Search {
    pub(super) fn new(planning: &mut PlanningWorld, from: Waypoint, goal: &Goal) -> Self {
        let start = planning.point(&from.position);
        let end = planning.point(&goal.position);
        for point in [start, end] {
            planning.note_clutter(point.truncate(), point.truncate());
        }
        let length_limit = 1.5 * start.distance(end) + goal.detour;
        let mut search = Self {
            start,
            end,
            length_limit,
            has_met_limit: false,
            places: Vec::new(),
            heights: FxHashMap::default(),
            open: BinaryHeap::new(),
        };
        search.settle(planning, from, None, 0.0);
        search
    }

    /// Returns the way from the start to the goal, or `None` if the budget is spent first.
    pub(super) fn advance(
        &mut self,
        planning: &mut PlanningWorld,
        goal: &Goal,
        budget: &mut PlanningBudget,
    ) -> Result<Option<Vec<Waypoint>>, Unreachable> {
        while budget.is_left() {
            let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.places.len() < MOST_PLACES) else {
                return Err(self.dead_end(planning, goal));
            };
            planning.metres_swept = STEP;
            if let Some(last) = self.finish(planning, goal, index) {
                let trail = std::iter::successors(Some(index), |index| self.places[*index as usize].before);
                let mut way: Vec<_> =
                    [last].into_iter().chain(trail.map(|index| self.places[index as usize].waypoint)).collect();
                way.reverse();
                return Ok(Some(way));
            }
            self.expand(planning, index);
            budget.spend(planning.metres_swept);
        }
        Ok(None)
    }

    /// After a dead end: whether the walker is on something as small as a table, with no way off on foot.
    pub(super) fn is_stranded(&self) -> bool {
        !self.has_met_limit && self.places.len() < FEWEST_PLACES_OF_A_FLOOR
    }

    fn finish(&self, planning: &mut PlanningWorld, goal: &Goal, index: u32) -> Option<Waypoint> {
        let waypoint = self.places[index as usize].waypoint;
        if goal.is_met(&planning.physics_world, &waypoint.position, MARGIN) {
            return Some(waypoint);
        }
        let is_close = planning.point(&waypoint.position).distance(self.end) < 3.0 * STEP;
        is_close
            .then(|| planning.try_move(&waypoint, self.end.truncate()).end)
            .filter(|end| goal.is_met(&planning.physics_world, &end.position, MARGIN))
    }

    fn expand(&mut self, planning: &mut PlanningWorld, index: u32) {
        let waypoint = self.places[index as usize].waypoint;
        planning.survey_around(waypoint.position.cell.landblock());
        let here = planning.point(&waypoint.position);
        let is_indoors = waypoint.position.cell.is_indoors();
        let square = self.square(here);
        let is_tight = is_indoors || planning.is_cluttered(here.truncate());
        let corner = (square.as_vec2() / STEPS_IN_A_TILE as f32).round().as_ivec2() * STEPS_IN_A_TILE;

        if !is_indoors && (!is_tight || square == corner) {
            for target in around().map(|step| corner + step * STEPS_IN_A_TILE) {
                // Open ground has one floor.
                let gap = if planning.is_cluttered(self.middle(target)) { FLOOR_GAP } else { f32::INFINITY };
                if !self.is_settled(target, here.z, gap) {
                    let trial = planning.try_move(&waypoint, self.middle(target));
                    if trial.has_arrived {
                        self.settle(planning, trial.end, Some(index), trial.climbed);
                    }
                }
            }
        }
        if !is_tight {
            return;
        }
        for target in around().map(|step| square + step) {
            if !self.is_settled(target, here.z, FLOOR_GAP) {
                let trial = planning.try_move(&waypoint, self.middle(target));
                self.settle(planning, trial.end, Some(index), trial.climbed);
            }
        }
    }

    fn settle(&mut self, planning: &PlanningWorld, waypoint: Waypoint, before: Option<u32>, climbed: f32) {
        let point = planning.point(&waypoint.position);
        let square = self.square(point);
        let left = point.distance(self.end);
        let is_too_far = point.distance(self.start) + left > self.length_limit;
        self.has_met_limit |= is_too_far;
        if is_too_far || self.is_settled(square, point.z, FLOOR_GAP) {
            return;
        }
        let cost = before.map(|index| &self.places[index as usize]).map_or(0.0, |before| {
            before.cost
                + planning.point(&before.waypoint.position).distance(point) * planning.cost_per_metre(&waypoint)
                + CLIMB_COST * climbed
        });
        self.heights.entry(square).or_default().push(point.z);
        self.open.push(Reverse(((cost + HEURISTIC_WEIGHT * left).to_bits(), self.places.len() as u32)));
        self.places.push(Place { waypoint, before, cost });
    }

    fn is_settled(&self, square: IVec2, height: f32, gap: f32) -> bool {
        self.heights.get(&square).is_some_and(|known| known.iter().any(|known| (known - height).abs() < gap))
    }

    /// The grid goes through the start, so planning again from elsewhere tries other moves.
    fn square(&self, point: Vec3) -> IVec2 {
        ((point - self.start).truncate() / STEP).round().as_ivec2()
    }

    fn middle(&self, square: IVec2) -> Vec2 {
        self.start.truncate() + square.as_vec2() * STEP
    }

    /// What blocks the doorway nearest to an indoor goal, of those that the search has come to. The place nearest to
    /// such a goal is usually at a wall, which is not to blame.
    fn blocked_doorway(&self, planning: &PlanningWorld, goal: &Goal) -> Option<String> {
        const BESIDE: f32 = 2.0;
        /// Two places are in one room, or in neighbouring ones, if they are no further apart.
        const NEARBY: f32 = 15.0;
        let is_reached = |place: &Place| place.waypoint.position.cell == goal.position.cell;
        if !goal.position.cell.is_indoors() || self.places.iter().any(is_reached) {
            return None;
        }
        let point_of = |doorway: &Doorway| planning.point(&doorway.past_threshold(0.0));
        let mut doorways = Doorway::all_in(&planning.physics_world, goal.position.cell.landblock());
        doorways.retain(|doorway| {
            let point = point_of(doorway);
            let is_beside = |place: &Place| planning.point(&place.waypoint.position).distance(point) < BESIDE;
            point.distance(self.end) < NEARBY && self.places.iter().any(is_beside)
        });
        doorways.sort_by_key(|doorway| point_of(doorway).distance(self.end).to_bits());
        doorways.iter().find_map(|doorway| match doorway.try_out(&planning.physics_world) {
            Err(Blockage::By(collider)) => Some(format!("{collider}, in {doorway}")),
            _ => None,
        })
    }

    fn dead_end(&self, planning: &PlanningWorld, goal: &Goal) -> Unreachable {
        let gaps = self
            .places
            .iter()
            .map(|place| (planning.point(&place.waypoint.position).distance(self.end), &place.waypoint));
        let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0));
        Unreachable::NoWay {
            short_by: nearest.map_or(self.start.distance(self.end), |(gap, _)| gap),
            obstacle: self
                .blocked_doorway(planning, goal)
                .or_else(|| planning.obstacle(nearest?.1, self.end.truncate())),
            length_limit: self.has_met_limit.then_some(self.length_limit),
        }
    }
}
