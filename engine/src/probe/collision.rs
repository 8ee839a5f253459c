//! The records of what can be run into, and of hits on it.

use super::{Cursor, Triple};
use crate::space::{CellId, EntityId, LandblockId, Plane};
use glam::Vec3;
use std::fmt::{self, Display, Formatter};

/// One part of an object: `entity * 256 + index`, in more than 32 bits where it needs them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId(pub u64);

impl PartId {
    /// The part of an object that has this index.
    pub fn new(entity: EntityId, index: u8) -> Self {
        Self(entity.0 << 8 | u64::from(index))
    }

    /// The object that the part belongs to.
    pub fn object(self) -> EntityId {
        EntityId(self.0 >> 8)
    }

    /// Which of its object's parts it is.
    pub fn index(self) -> u8 {
        self.0 as u8
    }
}

impl Display for PartId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.0)
    }
}

impl serde::Serialize for PartId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A part that can be run into: `[entity-source]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Source {
    pub part: PartId,
    /// The id of the Setup or GfxObj.
    pub model: u32,
    pub landblock: LandblockId,
    /// False for an object that collides by cylinders or spheres.
    pub has_physics: bool,
    /// The released C# client gives some objects one id for all their shapes, whose low byte is then no part.
    pub is_whole_entity: bool,
}

impl Source {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let id = cursor.field("id=", Cursor::long_id);
        let entity = cursor.field("entityId=", Cursor::long_id);
        let is_released = !cursor.take("partIdx=");
        let model = cursor.field("src=", Cursor::id);
        let landblock = CellId(cursor.field("lb=", Cursor::id)).landblock();
        let has_physics = if is_released {
            cursor.find("hasPhys=") && cursor.truth()
        } else {
            cursor.field("hasPhys=", Cursor::truth)
        };
        if is_released {
            cursor.field("flags=", Cursor::word);
        }
        Self { part: PartId(id), model, landblock, has_physics, is_whole_entity: id == entity }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { part, model, landblock, has_physics, .. } = self;
        write!(f, "[entity-source] id={part} entityId={} partIdx={} ", part.object(), part.index())?;
        write!(f, "src={model:#010X} lb={} hasPhys={has_physics}", landblock.cell(0))
    }
}

/// What a mover ran into.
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
    /// A polygon that the client did not keep.
    Unrecorded,
}

impl HitShape {
    fn parse(cursor: &mut Cursor<'_>) -> Self {
        if cursor.take("n/a") {
            if cursor.take("(cylinder)") {
                return Self::Cylinder;
            }
            if cursor.take("(sphere)") {
                return Self::Sphere;
            }
            return if cursor.remainder().ends_with(')') { Self::Unrecorded } else { cursor.garbled(Self::Unrecorded) };
        }
        if !cursor.take("numVerts=") {
            return cursor.garbled(Self::Unrecorded);
        }
        if cursor.is_skimming {
            return Self::Polygon { id: 0, plane: Plane::default(), corners: Vec::new() };
        }
        let count = cursor.count();
        let [x, y, z, d] = cursor.field("plane=", Cursor::numbers);
        let mut corners = Vec::with_capacity(count.min(8));
        while cursor.take("v") {
            corners.push(["_local=", "_world="].map(|key| {
                cursor.take("v");
                cursor.count();
                cursor.field(key, Cursor::vector)
            }));
        }
        // The released client prints four corners at most.
        cursor.is_whole &= corners.len() >= count || cursor.take("... (") && cursor.remainder().ends_with(')');
        Self::Polygon { id: 0, plane: Plane { normal: Vec3::new(x, y, z), d }, corners }
    }
}

/// Prose for people. A probe line has its own form.
impl Display for HitShape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Polygon { id, .. } => write!(f, "polygon {id}"),
            Self::Cylinder => f.write_str("a cylinder"),
            Self::Sphere => f.write_str("a sphere"),
            Self::Unrecorded => f.write_str("a polygon that was not recorded"),
        }
    }
}

/// A hit on an object: `[resolve-bldg]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Contact {
    pub source: Source,
    pub physics_radius: f32,
    pub visual_radius: f32,
    /// The object's origin, in its landblock.
    pub origin: Vec3,
    pub shape: HitShape,
}

impl Contact {
    /// The text says neither which landblock it is in nor the polygon's id.
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        let part = PartId(cursor.field("obj=", Cursor::long_id));
        cursor.field("entityId=", Cursor::long_id);
        cursor.field("partIdx=", Cursor::count);
        let model = if cursor.take("gfxObj=") { cursor.id() } else { cursor.field("src=", Cursor::id) };
        // Only a plain `false` counts against it.
        let has_physics = cursor.field("hasPhys=", |cursor| cursor.choice(&["true", "false"])) == 0;
        Self {
            source: Source { part, model, landblock: LandblockId(0), has_physics, is_whole_entity: false },
            physics_radius: cursor.field("bspR=", Cursor::number),
            visual_radius: cursor.field("vAabbR=", Cursor::number),
            origin: cursor.field("entOrigin_lb=", Cursor::vector),
            shape: cursor.field("hitPoly:", HitShape::parse),
        }
    }
}

impl Display for Contact {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { source: Source { part, model, has_physics, .. }, physics_radius, visual_radius, origin, shape } =
            self;
        writeln!(f, "[resolve-bldg] obj={part} entityId={} partIdx={}", part.object(), part.index())?;
        writeln!(
            f,
            "{:15}src={model:#010X} hasPhys={has_physics} bspR={physics_radius:.2} vAabbR={visual_radius:.2}",
            ""
        )?;
        write!(f, "{0:15}entOrigin_lb={1:.1}\n{0:15}hitPoly: ", "", Triple(*origin))?;
        match shape {
            HitShape::Cylinder => f.write_str("n/a (cylinder)"),
            HitShape::Sphere => f.write_str("n/a (sphere)"),
            HitShape::Unrecorded => f.write_str("n/a (BSP path not recorded)"),
            HitShape::Polygon { plane, corners, .. } => {
                let [x, y, z, d] = (plane.normal.extend(plane.d) + 0.0).to_array();
                write!(f, "numVerts={} plane=({x:.3},{y:.3},{z:.3},{d:.3})", corners.len())?;
                for (index, [local, world]) in corners.iter().enumerate() {
                    write!(
                        f,
                        "\n{:24}v{index}_local={:5.2}  v{index}_world={:6.2}",
                        "",
                        Triple(*local),
                        Triple(*world)
                    )?;
                }
                Ok(())
            }
        }
    }
}
