//! Each probe's record, and its text.

use super::{Attached, ChildCell};
use crate::space::{CellId, EntityId, Guid, LandblockId, Plane, Sphere};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};

/// Prints as one line, or for [`Contact`] and [`TreePath`] as several.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Record {
    Resolve(Resolve),
    Contact(Contact),
    Source(Source),
    CellTransit(CellTransit),
    TreePath(TreePath),
    ChildCell(ChildCell),
    Attached(Attached),
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resolve(record) => record.fmt(f),
            Self::Contact(record) => record.fmt(f),
            Self::Source(record) => record.fmt(f),
            Self::CellTransit(record) => record.fmt(f),
            Self::TreePath(record) => record.fmt(f),
            Self::ChildCell(record) => record.fmt(f),
            Self::Attached(record) => record.fmt(f),
        }
    }
}

/// `(x,y,z)`, with the formatter's width and precision for each.
struct Triple(Vec3);

impl Display for Triple {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (before, number) in ["(", ",", ","].into_iter().zip(self.0.to_array()) {
            f.write_str(before)?;
            (number + 0.0).fmt(f)?;
        }
        f.write_str(")")
    }
}

/// One part of an object. It prints as `entity * 256 + index`, in more than 32 bits where it needs them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PartId {
    pub entity: EntityId,
    pub index: u8,
}

impl Display for PartId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.entity.0 << 8 | u64::from(self.index))
    }
}

/// A part that can be run into: `[entity-source]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Source {
    pub part: PartId,
    /// The Setup or GfxObj.
    pub model: u32,
    pub landblock: LandblockId,
    /// False for an object that collides by cylinders or spheres.
    pub has_physics: bool,
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { part, model, landblock, has_physics } = self;
        write!(f, "[entity-source] id={part} entityId={} partIdx={} ", part.entity, part.index)?;
        write!(f, "src={model:#010X} lb={} hasPhys={has_physics}", landblock.cell(0))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum HitShape {
    /// The plane is in the part's frame. Each corner is given in that frame, and then in its landblock's.
    Polygon {
        id: u16,
        plane: Plane,
        corners: Vec<[Vec3; 2]>,
    },
    Cylinder,
    Sphere,
}

/// A hit on an object: `[resolve-bldg]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Contact {
    pub source: Source,
    pub physics_radius: f32,
    pub visual_radius: f32,
    /// The object's, in its landblock.
    pub origin: Vec3,
    pub shape: HitShape,
}

impl Display for Contact {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { source: Source { part, model, has_physics, .. }, physics_radius, visual_radius, origin, shape } =
            self;
        writeln!(f, "[resolve-bldg] obj={part} entityId={} partIdx={}", part.entity, part.index)?;
        writeln!(
            f,
            "{:15}src={model:#010X} hasPhys={has_physics} bspR={physics_radius:.2} vAabbR={visual_radius:.2}",
            ""
        )?;
        write!(f, "{0:15}entOrigin_lb={1:.1}\n{0:15}hitPoly: ", "", Triple(*origin))?;
        match shape {
            HitShape::Cylinder => f.write_str("n/a (cylinder)"),
            HitShape::Sphere => f.write_str("n/a (sphere)"),
            HitShape::Polygon { plane, corners, .. } => {
                let [x, y, z, d] = (plane.normal.extend(plane.d) + 0.0).to_array();
                write!(f, "numVerts={} plane=({x:.3},{y:.3},{z:.3},{d:.3})", corners.len())?;
                corners.iter().enumerate().try_for_each(|(index, [local, world])| {
                    write!(f, "\n{:24}v{index}_local={:5.2}  v{index}_world={:6.2}", "", Triple(*local), Triple(*world))
                })
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContactPlane {
    Valid,
    LastKnown,
    None,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blame {
    pub normal: Vec3,
    /// The last that was hit.
    pub object: Option<PartId>,
    pub environment: bool,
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
    pub hit: Option<Blame>,
    pub is_on_walkable: bool,
}

impl Display for Resolve {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let word = |truth: bool| if truth { "True" } else { "False" };
        let (Self { mover, from, to, .. }, plane) = (self, ["valid", "lastKnown", "none"][self.contact_plane as usize]);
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
            Some(Blame { normal, object, environment, objects }) => {
                write!(
                    f,
                    "hit=yes n={:.2}{}",
                    Triple(normal),
                    object.map(|part| format!(" obj={part}")).unwrap_or_default()
                )?;
                write!(
                    f,
                    "{}{}",
                    if environment { " env" } else { "" },
                    if objects > 1 { format!(" nObj={objects}") } else { String::new() }
                )?;
            }
        }
        write!(f, " walkable={}", word(self.is_on_walkable))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TransitReason {
    Resolver,
    /// A login, a teleport or a correction.
    Server,
}

/// The player has changed cell: `[cell-transit]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CellTransit {
    pub from: CellId,
    pub to: CellId,
    pub origin: Vec3,
    pub reason: TransitReason,
}

impl Display for CellTransit {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let reason = if self.reason == TransitReason::Resolver { "resolver" } else { "server" };
        write!(f, "[cell-transit] {} -> {} pos={:.3} reason={reason}", self.from, self.to, Triple(self.origin))
    }
}

/// What happens at one node of a BSP tree.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// Each with the distance from the node's plane.
    Front(f32),
    Behind(f32),
    Straddles(f32),
    OutOfBounds,
    Leaf {
        is_solid: bool,
    },
}

/// For people.
impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Front(distance) => write!(f, "in front by {distance:.3}"),
            Self::Behind(distance) => write!(f, "behind by {:.3}", -distance),
            Self::Straddles(distance) => write!(f, "on both sides, at {distance:.3}"),
            Self::OutOfBounds => f.write_str("outside its sphere"),
            Self::Leaf { is_solid } => f.write_str(if *is_solid { "solid leaf" } else { "open leaf" }),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Visit {
    pub node: usize,
    pub depth: usize,
    pub finding: Finding,
    /// The ids of the node's polygons that the sphere touches.
    pub touched: Vec<u16>,
}

/// The whole path through a tree of the query that found a hit: `[bsp-query]`, and a `[bsp-node]` for each visit.
#[derive(Debug, Clone, PartialEq)]
pub struct TreePath {
    /// The object's part, or else the room, that owns the tree.
    pub owner: Result<PartId, CellId>,
    /// In the tree's frame.
    pub sphere: Sphere,
    pub polygon: u16,
    pub visits: Vec<Visit>,
}

impl Display for TreePath {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let owner = self.owner.map_or_else(|room| format!("cell={room}"), |part| format!("obj={part}"));
        write!(f, "[bsp-query] {owner} center={:.4} r={:.4} ", Triple(self.sphere.origin), self.sphere.radius)?;
        write!(f, "polyId={} nodes={}", self.polygon, self.visits.len())?;
        for Visit { node, depth, finding, touched } in &self.visits {
            write!(f, "\n[bsp-node] node={node} depth={depth} ")?;
            match finding {
                Finding::Front(distance) => write!(f, "side=front dist={distance:.4}")?,
                Finding::Behind(distance) => write!(f, "side=back dist={distance:.4}")?,
                Finding::Straddles(distance) => write!(f, "side=both dist={distance:.4}")?,
                Finding::OutOfBounds => f.write_str("side=none")?,
                Finding::Leaf { is_solid } => {
                    write!(
                        f,
                        "leaf solid={is_solid} touches=({})",
                        touched.iter().map(u16::to_string).collect::<Vec<_>>().join(",")
                    )?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The example in the C# client's format notes.
    #[test]
    fn a_resolve_line_has_the_published_form() {
        let (cell, at) = (CellId(0xC6A9_001B), Vec3::new(84.4, 53.5, 42.0));
        let object = Some(PartId { entity: EntityId(0xC6_A942), index: 0 });
        let record = Resolve {
            mover: Guid(0xF4251),
            from: (cell, at),
            target: at.with_y(53.63),
            to: (cell, at),
            ok: true,
            was_grounded: true,
            contact_plane: ContactPlane::Valid,
            hit: Some(Blame { normal: Vec3::NEG_Y, object, environment: true, objects: 2 }),
            is_on_walkable: true,
        };
        let expected = "[resolve] ent=0x000F4251 in=(84.400,53.500,42.000) cell=0xC6A9001B tgt=(84.400,53.630,42.000) \
            out=(84.400,53.500,42.000) cell=0xC6A9001B ok=True groundedIn=True cp=valid hit=yes n=(0.00,-1.00,0.00) \
            obj=0xC6A94200 env nObj=2 walkable=True";
        assert_eq!(record.to_string(), expected);
    }

    #[test]
    fn an_entity_source_line_has_the_published_form() {
        let part = PartId { entity: EntityId(0x7D_6463), index: 2 };
        assert_eq!(
            Source { part, model: 0x0200_0A14, landblock: LandblockId(0x7D64), has_physics: true }.to_string(),
            "[entity-source] id=0x7D646302 entityId=0x7D6463 partIdx=2 src=0x02000A14 lb=0x7D640000 hasPhys=true"
        );
    }
}
