//! The record of each decision that a sweep made, from which probes and explanations are drawn.

use super::{ContactState, TransitionResult, WALKABLE_Z};
use crate::probe::{self, HitShape, TreePath};
use crate::space::{CellId, Guid, Position};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};

/// What got in the way.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// The terrain, with the z of its normal.
    Terrain(f32),
    DeepWater,
    /// No cell holds the position, as at the edge of the world.
    Void,
    IndoorCell {
        cell: CellId,
        shape: HitShape,
    },
    Object(probe::Contact),
}

/// One thing that a sweep did.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Decision {
    Step {
        number: u32,
        of: u32,
        offset: Vec3,
    },
    /// The wall that the last step slid along leaves nothing of this one.
    Cancelled,
    Hit {
        collider: Collider,
        path: Option<TreePath>,
    },
    SteppedUp {
        height: f32,
        found: bool,
    },
    SteppedDown {
        height: f32,
        found: bool,
    },
    Landed {
        found: bool,
    },
    Ledge {
        is_followed: bool,
    },
    Slid {
        wall: Vec3,
    },
    Arrived {
        cell: CellId,
        origin: Vec3,
    },
    /// The step led nowhere, and the mover went back to where it began it.
    Undone,
}

/// The record of the last sweep that was given this to fill in.
#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub decisions: Vec<Decision>,
    pub(super) mover: Guid,
    pub(super) from: Position,
    pub(super) contact_state: ContactState,
    pub(super) target: Vec3,
    pub(super) result: TransitionResult,
}

impl Trace {
    /// What the sweep was turned aside or stopped by, in order.
    pub fn hits(&self) -> impl DoubleEndedIterator<Item = (&Collider, Option<&TreePath>)> {
        let counted = self.decisions.iter().filter(|_| self.result.collision_normal.is_some());
        counted.filter_map(|decision| {
            if let Decision::Hit { collider, path } = decision { Some((collider, path.as_ref())) } else { None }
        })
    }
}

impl Display for Collider {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let degrees = |z: f32| z.clamp(-1.0, 1.0).acos().to_degrees();
        match self {
            Self::Terrain(z) if *z < WALKABLE_Z => {
                write!(
                    f,
                    "ground that slopes by {:.0}°, where {:.0}° is the most that can be walked on",
                    degrees(*z),
                    degrees(WALKABLE_Z)
                )
            }
            Self::Terrain(_) => f.write_str("the ground"),
            Self::DeepWater => f.write_str("a landblock that is all water"),
            Self::Void => f.write_str("a place that is in no cell"),
            Self::IndoorCell { cell, shape } => write!(f, "{shape} of cell {cell}"),
            Self::Object(probe::Contact { source, shape, origin, .. }) => {
                write!(f, "{shape} of part {} of entity {} ", source.part.index(), source.part.object())?;
                write!(f, "(model {:#010X}, at {origin:.2})", source.model)
            }
        }
    }
}

impl Display for Decision {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step { number, of, offset } => write!(f, "step {number} of {of}, by {offset:.3}"),
            Self::Cancelled => f.write_str("the wall that it last slid along leaves nothing of the step"),
            Self::Hit { collider, .. } => write!(f, "met {collider}"),
            Self::SteppedUp { height, found: true } => write!(f, "stepped up onto a floor within {height} m"),
            Self::SteppedUp { height, .. } => write!(f, "found no floor with room within {height} m above"),
            Self::SteppedDown { height, found: true } => write!(f, "stepped down onto a floor within {height} m"),
            Self::SteppedDown { height, .. } => write!(f, "found no floor to walk on within {height} m below"),
            Self::Landed { found } => f.write_str(if *found { "landed" } else { "found nothing there to land on" }),
            Self::Ledge { is_followed } => {
                f.write_str(if *is_followed { "kept to the ledge" } else { "went over the edge" })
            }
            Self::Slid { wall } => write!(f, "slid along a surface that faces {wall:.2}"),
            Self::Arrived { cell, origin } => write!(f, "arrived at {cell} {origin:.3}"),
            Self::Undone => f.write_str("found no way on, so the step was undone"),
        }
    }
}
