//! The record of what stopped a step, and of the doorway that the step was heading for.

use super::{Cursor, HitShape, PartId, Triple};
use crate::space::{CellId, Guid};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};
use strum::{VariantArray, VariantNames};

/// What sort of thing stopped a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BlockerKind {
    /// A building's shell.
    Building,
    /// Anything else that the dats place, indoors or out.
    Static,
    /// An indoor cell's own walls.
    Room,
    Door,
    Creature,
    /// Any other object of the server's.
    Object,
    /// Terrain that is too steep.
    Ground,
    Water,
    Ledge,
    /// A house that the mover may not enter.
    Barrier,
    /// No cell holds the place that the step leads to.
    Void,
    /// The step was refused with nothing in its way.
    Nothing,
}

/// The part of an object that stopped a step.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BlockingPart {
    pub id: PartId,
    /// The id of the Setup or GfxObj.
    pub model: u32,
    pub origin: Vec3,
}

/// The shape that stopped a step.
#[derive(Debug, Clone, PartialEq)]
pub enum BlockingShape {
    Polygon {
        /// `None` if it is known only from a `[resolve-bldg]`, which does not say.
        id: Option<u16>,
        corners: Vec<Vec3>,
    },
    Cylinder,
    Sphere,
    Unknown,
}

impl BlockingShape {
    /// A shape that was hit, with `shift` added to its corners.
    pub fn of(shape: &HitShape, shift: Vec3) -> Self {
        match shape {
            HitShape::Polygon { id, corners, .. } => {
                Self::Polygon { id: Some(*id), corners: corners.iter().map(|[_, world]| *world + shift).collect() }
            }
            HitShape::Cylinder => Self::Cylinder,
            HitShape::Sphere => Self::Sphere,
            HitShape::Unrecorded => Self::Unknown,
        }
    }

    fn parse(cursor: &mut Cursor<'_>) -> Self {
        match cursor.choice(&["cylinder", "sphere", "polygon"]) {
            0 => Self::Cylinder,
            1 => Self::Sphere,
            _ => Self::Polygon {
                id: cursor.take("polyId=").then(|| cursor.count() as u16),
                corners: cursor.field("verts=[", points),
            },
        }
    }
}

/// Prose for people. A probe line has its own form.
impl Display for BlockingShape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Polygon { id: Some(id), .. } => write!(f, "polygon {id}"),
            Self::Polygon { id: None, .. } => f.write_str("a polygon"),
            Self::Cylinder => f.write_str("a cylinder"),
            Self::Sphere => f.write_str("a sphere"),
            Self::Unknown => f.write_str("a shape"),
        }
    }
}

/// An upright opening between two cells, or from one to the outdoors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    /// The smaller of the cells that it joins, which is usually the one that fills the door's frame.
    pub cell: CellId,
    /// The two ends of its lower edge.
    pub sill: [Vec3; 2],
}

impl Opening {
    /// How far a point is from the nearest point of the sill.
    pub fn distance(&self, point: Vec3) -> f32 {
        let [start, end] = self.sill;
        let share = (point - start).dot(end - start) / start.distance_squared(end);
        start.lerp(end, share.clamp(0.0, 1.0)).distance(point)
    }

    fn parse(cursor: &mut Cursor<'_>) -> Option<Self> {
        if cursor.take("none") {
            return None;
        }
        let cell = CellId(cursor.id());
        let sill = cursor.field("sill=[", points).try_into().ok();
        cursor.is_whole &= sill.is_some();
        Some(Self { cell, sill: sill? })
    }
}

/// One thing in the way of a step that got nowhere: `[blocker]`. Its points are in the frame of the mover's landblock.
#[derive(Debug, Clone, PartialEq)]
pub struct Blocker {
    pub mover: Guid,
    pub kind: BlockerKind,
    pub part: Option<BlockingPart>,
    /// The indoor cell whose wall it is.
    pub room: Option<CellId>,
    pub shape: BlockingShape,
    /// The nearest doorway that the step was heading for.
    pub opening: Option<Opening>,
}

impl Blocker {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self {
            mover: Guid(cursor.field("ent=", Cursor::id)),
            kind: cursor.field("kind=", Cursor::variant),
            part: cursor.take("obj=").then(|| BlockingPart {
                id: PartId(cursor.long_id()),
                model: cursor.field("src=", Cursor::id),
                origin: cursor.field("origin=", Cursor::vector),
            }),
            room: cursor.take("cell=").then(|| CellId(cursor.id())),
            shape: if cursor.take("shape=") { BlockingShape::parse(cursor) } else { BlockingShape::Unknown },
            opening: cursor.field("doorway=", Opening::parse),
        }
    }

    /// Names it in prose.
    pub fn describe(&self) -> String {
        let Self { kind, shape, .. } = self;
        match (self.part, self.room, kind) {
            (Some(BlockingPart { id, model, .. }), ..) => {
                format!("{shape} of part {} of {kind} {} (model {model:#010X})", id.index(), id.object())
            }
            (_, Some(room), _) => format!("{shape} of cell {room}"),
            (.., BlockerKind::Ground) => "ground that is too steep".into(),
            (.., BlockerKind::Water) => "deep water".into(),
            (.., BlockerKind::Ledge) => "a ledge".into(),
            (.., BlockerKind::Barrier) => "a house's barrier".into(),
            (.., BlockerKind::Void) => "a place that is in no cell".into(),
            _ => kind.to_string(),
        }
    }
}

impl Display for Blocker {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[blocker] ent={} kind={}", self.mover, self.kind)?;
        if let Some(BlockingPart { id, model, origin }) = self.part {
            write!(f, " obj={id} src={model:#010X} origin={:.2}", Triple(origin))?;
        }
        if let Some(room) = self.room {
            write!(f, " cell={room}")?;
        }
        match &self.shape {
            BlockingShape::Polygon { id, corners } => {
                f.write_str(" shape=polygon")?;
                if let Some(id) = id {
                    write!(f, " polyId={id}")?;
                }
                write!(f, " verts={}", Points(corners))?;
            }
            BlockingShape::Cylinder => f.write_str(" shape=cylinder")?,
            BlockingShape::Sphere => f.write_str(" shape=sphere")?,
            BlockingShape::Unknown => {}
        }
        match &self.opening {
            Some(Opening { cell, sill }) => write!(f, " doorway={cell} sill={}", Points(sill)),
            None => f.write_str(" doorway=none"),
        }
    }
}

/// `[(x,y,z),(x,y,z)]`.
struct Points<'a>(&'a [Vec3]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (index, point) in self.0.iter().enumerate() {
            write!(f, "{}{:.2}", if index == 0 { "" } else { "," }, Triple(*point))?;
        }
        f.write_str("]")
    }
}

/// Reads [`Points`], from after their opening bracket.
fn points(cursor: &mut Cursor<'_>) -> Vec<Vec3> {
    const MOST_CORNERS: usize = 255;
    let mut points = Vec::new();
    while cursor.is_whole && !cursor.take("]") {
        cursor.take(",");
        points.push(cursor.vector());
        cursor.is_whole &= points.len() <= MOST_CORNERS;
    }
    points
}
