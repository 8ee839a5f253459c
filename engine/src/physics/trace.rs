//! The record of each decision that a sweep made, from which probes and explanations are drawn.

use super::{ContactState, Obstruction, TransitionResult, WALKABLE_Z};
use crate::probe::{self, ContactPlane, HitShape, HitSummary, Probes, Record, TreePath};
use crate::space::{CellId, Guid, LandblockId, Position};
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

    /// Its own hits, and then those that were found afterwards to be in its way.
    fn hits_with<'a>(
        &'a self,
        obstruction: &'a Obstruction,
    ) -> impl DoubleEndedIterator<Item = (&'a Collider, Option<&'a TreePath>)> {
        self.hits().chain(obstruction.hits.iter().map(|(collider, path)| (collider, path.as_ref())))
    }

    /// The corners of the last polygon that was hit, and the landblock whose frame they are in.
    pub fn last_polygon(&self, obstruction: &Obstruction) -> Option<(LandblockId, Vec<Vec3>)> {
        self.hits_with(obstruction).rev().find_map(|(collider, _)| {
            let (landblock, shape) = match collider {
                Collider::IndoorCell { cell, shape } => (cell.landblock(), shape),
                Collider::Object(contact) => (contact.source.landblock, &contact.shape),
                _ => return None,
            };
            let HitShape::Polygon { corners, .. } = shape else { return None };
            Some((landblock, corners.iter().map(|[_, world]| *world).collect()))
        })
    }

    /// Where the sweep went, without what it hit.
    pub fn step(&self) -> probe::Resolve {
        self.resolve(None)
    }

    fn resolve(&self, hit: Option<HitSummary>) -> probe::Resolve {
        let Self { from, contact_state, result, .. } = self;
        probe::Resolve {
            mover: self.mover,
            from: (from.cell, from.frame.origin),
            target: self.target,
            to: (result.position.cell, result.position.frame.origin),
            ok: result.ok,
            was_grounded: contact_state.on_walkable,
            contact_plane: match (result.contact, contact_state.contact.or(contact_state.last_contact)) {
                (Some(_), _) => ContactPlane::Valid,
                (_, Some(_)) => ContactPlane::LastKnown,
                _ => ContactPlane::None,
            },
            hit,
            is_on_walkable: result.is_on_walkable(),
        }
    }

    /// The probe records of the sweep. Each part that was hit, or that is in its way, has one `[resolve-bldg]` for its
    /// last hit. They and the `[blocker]`s come before the `[resolve]`.
    pub fn records(&self, probes: Probes, obstruction: &Obstruction) -> Vec<Record> {
        let mut contacts: Vec<&probe::Contact> = Vec::new();
        let mut environment = self.result.collided_with_environment;
        for (collider, _) in self.hits_with(obstruction) {
            if let Collider::Object(contact) = collider {
                contacts.retain(|earlier| earlier.source.part != contact.source.part);
                contacts.push(contact);
            } else {
                environment = true;
            }
        }
        let object = contacts.last().map(|contact| contact.source.part);
        let objects = contacts.len();
        let hit = self.result.collision_normal.map(|normal| HitSummary { normal, object, environment, objects });

        let mut records = Vec::new();
        if probes.contains(Probes::BUILDING) {
            records.extend(contacts.into_iter().cloned().map(Record::Contact));
            records.extend(obstruction.blockers.iter().cloned().map(Box::new).map(Record::Blocker));
        }
        if probes.contains(Probes::BSP) {
            records.extend(self.hits_with(obstruction).rev().find_map(|(_, path)| path).cloned().map(Record::TreePath));
        }
        if probes.contains(Probes::RESOLVE) {
            records.push(Record::Resolve(self.resolve(hit)));
        }
        records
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
