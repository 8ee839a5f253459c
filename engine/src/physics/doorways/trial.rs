//! Stands a human in an opening, and walks it out on one side, through to the other, and back.

use super::lanes::{Lane, THROUGH};
use crate::physics::{Body, Collider, ContactState, Decision, Mover, PhysicsWorld, Trace, WALKABLE_Z};
use crate::probe::HitShape;
use crate::space::{CellId, Frame, Position};
use glam::Vec3;

const TICK_SECONDS: f32 = 1.0 / 30.0;
/// What a run and a walk cover in a tick. Which ledges a body gets on and off depends on the length of its steps.
const STRIDES: [f32; 2] = [0.25, 0.104];
/// A human who cannot go straight ahead veers by these degrees.
const VEERS: [f32; 3] = [0.0, 45.0, -45.0];
/// The heights above the threshold at which room to stand is looked for, since stairs may run through an opening.
const LIFTS: [f32; 8] = [0.02, 0.3, 0.6, 1.0, 1.5, 2.0, 2.5, 3.0];
/// How far a walk may stray from its lane. It is too little to go round by another opening.
const WIDEST_DRIFT: f32 = 1.0;
/// How far a human who stands high above the threshold may walk to get down to it.
const LONGEST_DESCENT: f32 = 8.0;
/// A walk is given up after this many ticks in a row that gain less than `LEAST_PROGRESS` of a stride.
const MOST_IDLE_TICKS: u32 = 3;
const LEAST_PROGRESS: f32 = 0.1;

/// Why a human cannot get through a doorway.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Blockage {
    #[error("in the way is {0}")]
    By(Box<Collider>),
    #[error("there is nowhere to stand in it, or no way on from it but over a ledge")]
    NoFooting,
}

struct Trial<'a> {
    physics_world: &'a PhysicsWorld,
    cell: CellId,
    lane: Lane,
    /// All that the human has met, if that is being recorded.
    met: Option<Vec<Collider>>,
}

pub(super) fn can_cross(physics_world: &PhysicsWorld, cell: CellId, lane: Lane) -> bool {
    Trial { physics_world, cell, lane, met: None }.run()
}

/// What stops a human in a lane that it cannot cross. An object comes before a wall, since a body that an object has
/// turned aside soon meets a wall as well.
pub(super) fn blockage(physics_world: &PhysicsWorld, cell: CellId, lane: Lane) -> Blockage {
    let mut trial = Trial { physics_world, cell, lane, met: Some(Vec::new()) };
    trial.run();
    let is_object = |collider: &Collider| matches!(collider, Collider::Object(_));
    let met = trial.met.into_iter().flatten();
    let culprit = met.min_by_key(|collider| (is_floor(collider), !is_object(collider)));
    culprit.map_or(Blockage::NoFooting, |collider| Blockage::By(Box::new(collider)))
}

fn is_floor(collider: &Collider) -> bool {
    let shape = match collider {
        Collider::Terrain(normal_z) => return *normal_z >= WALKABLE_Z,
        Collider::IndoorCell { shape, .. } => shape,
        Collider::Object(contact) => &contact.shape,
        Collider::DeepWater | Collider::Void => return false,
    };
    matches!(shape, HitShape::Polygon { plane, .. } if plane.normal.z >= WALKABLE_Z)
}

impl Trial<'_> {
    fn run(&mut self) -> bool {
        let Some(body) = LIFTS.into_iter().find_map(|lift| self.stand(lift)) else { return false };
        STRIDES.into_iter().any(|stride| [1.0, -1.0].into_iter().any(|side| self.cross(&body, side, stride).is_some()))
    }

    fn stand(&mut self, lift: f32) -> Option<Body> {
        let position = Position { cell: self.cell, frame: Frame::at(self.lane.threshold + Vec3::Z * lift) };
        let mut body = Body::new(Mover::HUMAN, position);
        if self.physics_world.has_room(&body.mover, &position) {
            return (body.place(self.physics_world, &position) && body.contact_state.on_walkable).then_some(body);
        }
        if self.met.is_some() && lift <= body.mover.step_up {
            // The least move through the air meets whatever the body overlaps.
            const NUDGE: Vec3 = Vec3::new(0.0, 0.0, 0.01);
            let mut trace = Trace::default();
            let target = position.frame.origin + NUDGE;
            self.physics_world.sweep_traced(&body.mover, &position, &ContactState::default(), target, Some(&mut trace));
            self.note(&trace);
        }
        None
    }

    /// Leaves by one side, which is 1 or -1, and then crosses twice. The first leg must get down to the threshold's
    /// level, or a body that had been stood on top of a crate would pass.
    fn cross(&mut self, body: &Body, side: f32, stride: f32) -> Option<Body> {
        let forward = self.lane.forward * side;
        let out = self.walk(body, forward, stride, body.mover.step_up)?;
        let through = self.walk(&out, -forward, stride, f32::INFINITY)?;
        self.walk(&through, forward, stride, f32::INFINITY)
    }

    /// Walks until the body is past the opening, and no more than `highest` above its threshold.
    fn walk(&mut self, from: &Body, forward: Vec3, stride: f32, highest: f32) -> Option<Body> {
        VEERS.into_iter().find_map(|degrees| {
            let step = forward.rotate_z(degrees.to_radians()) * stride;
            let mut body = from.clone();
            let mut farthest = f32::NEG_INFINITY;
            let mut idle_ticks = 0;
            loop {
                let offset = body.position.origin_in(self.cell.landblock()) - self.lane.threshold;
                let ahead = offset.dot(forward);
                let has_strayed = offset.dot(forward.cross(Vec3::Z)).abs() > WIDEST_DRIFT || ahead > LONGEST_DESCENT;
                if has_strayed || idle_ticks >= MOST_IDLE_TICKS {
                    return None;
                }
                if ahead >= THROUGH && offset.z <= highest && body.contact_state.on_walkable {
                    return Some(body);
                }
                if ahead > farthest + LEAST_PROGRESS * stride {
                    farthest = ahead;
                    idle_ticks = 0;
                } else {
                    idle_ticks += 1;
                }
                self.tick(&mut body, step);
            }
        })
    }

    fn tick(&mut self, body: &mut Body, step: Vec3) {
        let mut trace = self.met.is_some().then(Trace::default);
        body.tick(self.physics_world, step, TICK_SECONDS, trace.as_mut());
        if let Some(trace) = trace.filter(|trace| trace.hits().next().is_some()) {
            self.note(&trace);
        }
    }

    fn note(&mut self, trace: &Trace) {
        for decision in &trace.decisions {
            if let Decision::Hit { collider, .. } = decision
                && let Some(met) = &mut self.met
            {
                met.push(collider.clone());
            }
        }
    }
}
