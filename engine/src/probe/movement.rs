//! The records of steps and of changes of cell.

use super::{Cursor, PartId, Triple};
use crate::space::{CellId, Guid};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};

const CONTACT_PLANES: [&str; 3] = ["valid", "lastKnown", "none"];
/// A step is blocked if it asks for this many metres over the ground, and gets less than this share of them.
const LEAST_STEP: f32 = 0.01;
const LEAST_SHARE: f32 = 0.1;
/// A step of at least this many metres is turned well aside if it misses its target by this share of them.
const LEAST_STRIDE: f32 = 0.1;
const LEAST_LOSS: f32 = 0.3;
/// In metres.
const STUCK_WITHIN: f32 = 0.5;
/// After this many hindered steps in one place, a mover is wedged, and each further one says what is in its way.
pub const WEDGED_AFTER: u64 = 8;

/// Whether a sweep ended on a surface, or only remembers one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContactPlane {
    Valid,
    LastKnown,
    None,
}

/// What a sweep hit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HitSummary {
    pub normal: Vec3,
    /// The last object that was hit.
    pub object: Option<PartId>,
    /// Whether it hit the terrain, or the walls of an indoor cell.
    pub environment: bool,
    /// How many parts of objects it hit.
    pub objects: usize,
}

/// One sweep: `[resolve]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Resolve {
    pub mover: Guid,
    pub from: (CellId, Vec3),
    pub target: Vec3,
    pub to: (CellId, Vec3),
    pub ok: bool,
    pub was_grounded: bool,
    pub contact_plane: ContactPlane,
    pub hit: Option<HitSummary>,
    pub is_on_walkable: bool,
}

impl Resolve {
    /// The last object that it hit.
    pub fn object(&self) -> Option<PartId> {
        self.hit?.object
    }

    /// Whether it asked to move over the ground, and got next to nowhere.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        let [asked, got] = [self.target, self.to.1].map(|point| (point - self.from.1).truncate().length_squared());
        asked >= LEAST_STEP.powi(2) && got < asked * LEAST_SHARE.powi(2)
    }

    /// Whether it was blocked, or turned well aside. A mover that is wedged often shuttles between two places.
    #[inline]
    pub fn is_hindered(&self) -> bool {
        let [asked, lost] = [self.from.1, self.to.1].map(|point| (self.target - point).truncate().length_squared());
        lost >= asked * LEAST_LOSS.powi(2) && (asked >= LEAST_STRIDE.powi(2) || self.is_blocked())
    }

    /// Whether it ends too far from a place for its mover to count as stuck there.
    #[inline]
    pub fn leaves(&self, (cell, place): (CellId, Vec3)) -> bool {
        cell.landblock() != self.to.0.landblock() || place.distance_squared(self.to.1) > STUCK_WITHIN.powi(2)
    }

    #[inline]
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let cell = |cursor: &mut Cursor<'_>| CellId(cursor.field("cell=", Cursor::id));
        let planes = [ContactPlane::Valid, ContactPlane::LastKnown, ContactPlane::None];
        let mover = Guid(cursor.field("ent=", Cursor::id));
        let start = cursor.field("in=", Cursor::spelt_vector);
        let from = (cell(cursor), start.0);
        let target = cursor.field("tgt=", Cursor::spelt_vector);
        let end = cursor.field("out=", |cursor| cursor.repeated_vector([target, start]));
        Self {
            mover,
            from,
            target: target.0,
            to: (cell(cursor), end),
            ok: cursor.field("ok=", Cursor::truth),
            was_grounded: cursor.field("groundedIn=", Cursor::truth),
            contact_plane: planes[cursor.field("cp=", |cursor| cursor.choice(&CONTACT_PLANES))],
            hit: (cursor.field("hit=", |cursor| cursor.choice(&["no", "yes"])) == 1).then(|| HitSummary::parse(cursor)),
            is_on_walkable: cursor.field("walkable=", Cursor::truth),
        }
    }
}

impl HitSummary {
    fn parse(cursor: &mut Cursor<'_>) -> Self {
        let normal = cursor.field("n=", Cursor::vector);
        let object = cursor.find("obj=").then(|| PartId(cursor.long_id())).filter(|object| object.0 != 0);
        let environment = cursor.take("env");
        Self {
            normal,
            object,
            environment,
            objects: if cursor.take("nObj=") { cursor.count() } else { object.iter().len() },
        }
    }
}

impl Display for Resolve {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let word = |truth: bool| if truth { "True" } else { "False" };
        let Self { mover, from, to, .. } = self;
        let plane = CONTACT_PLANES[self.contact_plane as usize];
        write!(f, "[resolve] ent={mover} in={:.3} cell={} tgt={:.3} ", Triple(from.1), from.0, Triple(self.target))?;
        write!(
            f,
            "out={:.3} cell={} ok={} groundedIn={} cp={plane} ",
            Triple(to.1),
            to.0,
            word(self.ok),
            word(self.was_grounded)
        )?;
        match self.hit {
            None => f.write_str("hit=no")?,
            Some(HitSummary { normal, object, environment, objects }) => {
                write!(f, "hit=yes n={:.2}", Triple(normal))?;
                if let Some(part) = object {
                    write!(f, " obj={part}")?;
                }
                if environment {
                    f.write_str(" env")?;
                }
                if objects > 1 {
                    write!(f, " nObj={objects}")?;
                }
            }
        }
        write!(f, " walkable={}", word(self.is_on_walkable))
    }
}

/// What moved the player into another cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TransitReason {
    /// The physics.
    Resolver,
    /// A login, a teleport or a correction.
    Server,
    /// A reason that only another client gives.
    Other,
}

/// The player has changed cell: `[cell-transit]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CellTransit {
    pub from: CellId,
    pub to: CellId,
    pub origin: Vec3,
    pub reason: TransitReason,
}

impl CellTransit {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self {
            from: CellId(cursor.field("", Cursor::id)),
            to: CellId(cursor.field("-> ", Cursor::id)),
            origin: cursor.field("pos=", Cursor::vector),
            reason: match cursor.field("reason=", Cursor::word) {
                b"resolver" => TransitReason::Resolver,
                b"server" => TransitReason::Server,
                _ => TransitReason::Other,
            },
        }
    }
}

impl Display for CellTransit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let reason = ["resolver", "server", "other"][self.reason as usize];
        write!(f, "[cell-transit] {} -> {} pos={:.3} reason={reason}", self.from, self.to, Triple(self.origin))
    }
}

/// Whom `[cell-transit]` lines are about, for a reader that has `[child-cell]` lines to match with them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LocalPlayer(pub Guid);

impl LocalPlayer {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self(Guid(cursor.field("id=", Cursor::id)))
    }
}

impl Display for LocalPlayer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[local-player] id={}", self.0)
    }
}
