//! Works out, after the fact, what stopped a sweep. It runs only for a probe, so the sweep itself pays nothing.

use super::overlaps::Hit;
use super::{Collider, ContactState, Decision, Mover, PhysicsWorld, Trace, WALKABLE_Z, opening_ahead};
use crate::land::FixtureKind;
use crate::probe::{Blocker, BlockerKind, BlockingPart, BlockingShape};
use crate::space::{Frame, LandblockId, Plane, Position, Sphere};
use glam::Vec3;

/// The least move through the air meets whatever a mover overlaps.
const NUDGE: Vec3 = Vec3::new(0.0, 0.0, 0.01);
/// A mover that is lowered by this many metres is in what it stood on.
const SINKING: f32 = 0.1;

/// What was in a sweep's way.
#[derive(Debug, Clone, Default)]
pub struct Obstruction {
    pub(super) hits: Vec<Hit>,
    /// There is at least one, though it may say that nothing was in the way.
    pub blockers: Vec<Blocker>,
}

impl PhysicsWorld {
    /// Finds what was in the way of a traced sweep, which its own hits often do not say.
    ///
    /// The wall that a mover last slid along cancels a step before anything is tested, so the step is taken again with
    /// that wall forgotten. And a step that cannot be climbed is blamed for whatever stands on it, such as a door.
    /// Other objects that are in the way count too, since the first to be tested hides them.
    pub fn obstruction(&self, mover: &Mover, trace: &Trace) -> Obstruction {
        let mut afresh = Trace::default();
        if trace.contact_state.sliding_normal.is_some() {
            let contact_state = ContactState { sliding_normal: None, ..trace.contact_state };
            self.sweep_traced(mover, &trace.from, &contact_state, trace.target, Some(&mut afresh));
        }
        let home = trace.from.cell.landblock();
        let height_of =
            |collider: &Collider| climb(&blocker_of(collider, mover, home), mover, trace.from.frame.origin.z);
        let mut found: Vec<Hit> = Vec::new();
        let mut lift = 0.0;
        for (collider, path) in afresh.hits().chain(trace.hits()) {
            match height_of(collider) {
                Some(height) => {
                    lift = height;
                    found.extend(self.overlapped(mover, trace, height));
                }
                None => found.push((collider.clone(), path.cloned())),
            }
        }
        if !found.is_empty() || trace.step().is_hindered() {
            let way = (trace.target - trace.from.frame.origin).with_z(0.0);
            let others = self.objects_against(mover, &lifted_target(trace, lift), way);
            found.extend(others.into_iter().filter(|(collider, _)| height_of(collider).is_none()));
        }
        let mut hits: Vec<Hit> = Vec::new();
        for hit in found {
            if hits.iter().all(|(known, _)| *known != hit.0) {
                hits.push(hit);
            }
        }
        if hits.is_empty() {
            hits.extend(self.overlapped(mover, trace, 0.0).filter(|_| trace.step().is_hindered()));
        }

        let mut blockers: Vec<Blocker> = hits.iter().map(|(collider, _)| blocker_of(collider, mover, home)).collect();
        if blockers.is_empty() {
            let ledge = Decision::Ledge { is_followed: true };
            let kind = if self.meets_barrier(mover, trace) {
                BlockerKind::Barrier
            } else if trace.decisions.contains(&ledge) || afresh.decisions.contains(&ledge) {
                BlockerKind::Ledge
            } else {
                BlockerKind::Nothing
            };
            blockers.push(shapeless(kind, mover));
        }
        let feet = trace.from.frame.origin;
        let opening = self.landblock(home).and_then(|landblock| opening_ahead(landblock, feet, trace.target));
        if opening.is_some_and(|opening| feet.z - opening.sill[0].z > mover.step_up) {
            blockers.extend(self.underfoot(mover, &trace.from));
        }
        for blocker in &mut blockers {
            blocker.opening = opening;
        }
        Obstruction { hits, blockers }
    }

    /// The first thing that a mover would be inside, at this height over a sweep's target.
    fn overlapped(&self, mover: &Mover, trace: &Trace, height: f32) -> Option<Hit> {
        let position = lifted_target(trace, height);
        let origin = position.frame.origin;
        let mut nudge = Trace::default();
        self.sweep_traced(mover, &position, &ContactState::default(), origin + NUDGE, Some(&mut nudge));
        nudge.decisions.into_iter().find_map(|decision| match decision {
            Decision::Hit { collider, path } => Some((collider, path)),
            _ => None,
        })
    }

    /// The static that a mover stands on. One that has lifted it over a doorway's sill is why it does not fit through.
    fn underfoot(&self, mover: &Mover, position: &Position) -> Option<Blocker> {
        let frame = Frame { origin: position.frame.origin - Vec3::Z * SINKING, ..position.frame };
        let hits = self.objects_against(mover, &Position { frame, ..*position }, Vec3::NEG_Z);
        let mut blockers = hits.iter().map(|(collider, _)| blocker_of(collider, mover, position.cell.landblock()));
        blockers.find(|blocker| blocker.kind == BlockerKind::Static)
    }

    fn meets_barrier(&self, mover: &Mover, trace: &Trace) -> bool {
        let sphere = Sphere::new(trace.target + mover.lower.origin, mover.lower.radius);
        let holder = self.touched_cells(trace.from.cell, sphere).holder;
        holder.is_some_and(|holder| self.is_barred(trace.from.cell, holder))
    }
}

/// Just over this height above where a sweep was going.
fn lifted_target(trace: &Trace, height: f32) -> Position {
    Position { frame: Frame { origin: trace.target + Vec3::Z * height + NUDGE, ..trace.from.frame }, ..trace.from }
}

/// How far a mover must rise to be over a polygon, if it is a floor or a step that it can climb.
fn climb(blocker: &Blocker, mover: &Mover, feet: f32) -> Option<f32> {
    let BlockingShape::Polygon { corners, .. } = &blocker.shape else { return None };
    let height = corners.iter().map(|corner| corner.z - feet).fold(0.0, f32::max);
    let can_climb = height <= mover.step_up || Plane::of_polygon(corners).normal.z >= WALKABLE_Z;
    can_climb.then_some(height.min(mover.step_up))
}

fn shapeless(kind: BlockerKind, mover: &Mover) -> Blocker {
    Blocker { mover: mover.id, kind, part: None, room: None, shape: BlockingShape::Unknown, opening: None }
}

/// The physics does not know a door from any other live object.
fn blocker_of(collider: &Collider, mover: &Mover, home: LandblockId) -> Blocker {
    match collider {
        Collider::Terrain(_) => shapeless(BlockerKind::Ground, mover),
        Collider::DeepWater => shapeless(BlockerKind::Water, mover),
        Collider::Void => shapeless(BlockerKind::Void, mover),
        Collider::IndoorCell { cell, shape } => Blocker {
            room: Some(*cell),
            shape: BlockingShape::of(shape, home.offset_to(cell.landblock())),
            ..shapeless(BlockerKind::Room, mover)
        },
        Collider::Object(contact) => {
            let id = contact.source.part;
            let shift = home.offset_to(contact.source.landblock);
            let kind = match id.object().guid() {
                Some(_) => BlockerKind::Object,
                None if FixtureKind::Building.has(id.object()) => BlockerKind::Building,
                None => BlockerKind::Static,
            };
            Blocker {
                part: Some(BlockingPart { id, model: contact.source.model, origin: contact.origin + shift }),
                shape: BlockingShape::of(&contact.shape, shift),
                ..shapeless(kind, mover)
            }
        }
    }
}
