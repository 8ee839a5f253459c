//! A run of steps in which a mover gets nowhere, from its first step to its diagnosis.

use super::Examination;
use super::causes::{Cause, Diagnosis};
use super::suspects::Suspect;
use acdream_engine::probe::{PartId, Resolve};
use acdream_engine::space::{CellId, Frame, Guid, Position, heading_along};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// A mover is stuck after this many hindered steps in one place.
const STUCK_AFTER: u64 = 30;

/// A run of steps in which a mover got nowhere.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Stuck {
    pub line: u64,
    pub mover: Guid,
    pub steps: u64,
    /// 0 if the log does not say.
    pub cell: CellId,
    pub position: Vec3,
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    /// The part that the diagnosis rests on, if that is an object's.
    pub object: Option<PartId>,
    /// The doorway that the mover was heading for.
    pub doorway: Option<CellId>,
    /// What the dats add, if they have been asked.
    #[serde(skip)]
    pub examination: Option<Examination>,
    /// Its first step. `None` if a client has only said that it is stuck.
    #[serde(skip)]
    pub(super) step: Option<Resolve>,
    /// Its last step, with that step's line.
    #[serde(skip)]
    pub(super) last_step: Option<(u64, Resolve)>,
    #[serde(skip)]
    pub(super) suspects: Vec<Suspect>,
    #[serde(skip)]
    culprit: Option<usize>,
    /// A bit for each eighth of the compass towards which a step was blocked.
    #[serde(skip)]
    directions: u8,
}

/// The eighth of the compass that a direction is in. North and the other seven points are in the middle of theirs.
#[inline]
fn octant(direction: Vec2) -> u8 {
    const HALF_AN_OCTANT: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);
    const BY_SIGNS: [u8; 8] = [0, 1, 3, 2, 7, 6, 4, 5];
    let Vec2 { x, y } = HALF_AN_OCTANT.rotate(direction);
    BY_SIGNS[usize::from(y < 0.0) << 2 | usize::from(x < 0.0) << 1 | usize::from(x.abs() < y.abs())]
}

impl Stuck {
    /// A run with no steps yet, at no place.
    pub(super) fn new(line: u64, mover: Guid) -> Self {
        Self {
            line,
            mover,
            steps: 0,
            cell: CellId(0),
            position: Vec3::ZERO,
            diagnosis: Diagnosis::NO_BLOCKER,
            object: None,
            doorway: None,
            examination: None,
            step: None,
            last_step: None,
            suspects: Vec::new(),
            culprit: None,
            directions: 0,
        }
    }

    pub(super) fn beginning_with(step: &Resolve, line: u64) -> Self {
        Self { cell: step.to.0, position: step.to.1, step: Some(*step), ..Self::new(line, step.mover) }
    }

    #[inline]
    pub(super) fn is_left_by(&self, step: &Resolve) -> bool {
        step.leaves((self.cell, self.position))
    }

    #[inline]
    pub(super) fn add(&mut self, step: &Resolve, line: u64) {
        self.last_step = Some((line, *step));
        self.steps += 1;
        self.directions |= u8::from(step.is_blocked()) << octant((step.target - step.from.1).truncate());
    }

    pub(super) fn is_long_enough(&self) -> bool {
        self.steps >= STUCK_AFTER
    }

    /// Works out the diagnosis from the suspects as they now stand.
    pub(super) fn diagnose(&mut self) {
        (self.diagnosis, self.culprit) = Diagnosis::of(&self.suspects);
        // Not even a niche leaves no two neighbouring directions open, but a crowd can.
        let open = !self.directions;
        if open & open.rotate_left(1) == 0 && self.diagnosis.cause > Cause::LiveObject {
            self.diagnosis = Diagnosis::sure(Cause::Trapped);
        }
        self.object = self.culprit().and_then(|culprit| culprit.part).map(|part| part.id);
        self.doorway = self.culprit().and_then(|culprit| culprit.opening?).map(|opening| opening.cell);
    }

    /// What the diagnosis rests on.
    pub fn culprit(&self) -> Option<&Suspect> {
        self.suspects.get(self.culprit?)
    }

    /// Where the mover stood, facing the way that it wanted to go.
    pub fn location(&self) -> Option<Position> {
        self.step.as_ref().map(location_of)
    }
}

/// Where a step began, facing the way that it was to go.
pub fn location_of(step: &Resolve) -> Position {
    let (cell, origin) = step.from;
    let way = step.target - origin;
    Position { cell, frame: Frame::facing(origin, heading_along(way)) }
}
