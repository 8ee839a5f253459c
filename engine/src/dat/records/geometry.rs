//! Vertices and polygons, which models and indoor cells share.

use super::prelude::*;

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct VertexArray {
    pub vertex_type: u32,
    pub vertices: Table<u16, Vertex>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Vertex {
    #[wire(before(uv_count: u16 = uvs.len()))]
    pub origin: Vec3,
    pub normal: Vec3,
    /// Each polygon corner picks one of these.
    #[wire(with = Exactly(uv_count, Plain))]
    pub uvs: SmallVec<[Uv; 2]>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Uv {
    pub u: f32,
    pub v: f32,
}

flags! {
    /// Any of them makes the front's texture repeat.
    /// The two `NO_` flags say that UV indices are absent from the file, not that the side is invisible.
    Stippling: u8 {
        POSITIVE = 0x1,
        NEGATIVE = 0x2,
        NO_POS_UVS = 0x4,
        NO_NEG_UVS = 0x8,
    }
}

open_enum! {
    /// `Mirrored` shows the front's surface on the back too; `Distinct` has a surface and UVs for each.
    Sides: u32 {
        Single = 0,
        Mirrored = 1,
        Distinct = 2,
    }
}

/// A fan from its first corner, counter-clockwise when seen from the front.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Polygon {
    #[wire(before(corners: u8 = vertex_ids.len()))]
    pub stippling: Stippling,
    pub sides_type: Sides,
    /// An index into the owner's surfaces, or -1.
    pub pos_surface: i16,
    pub neg_surface: i16,
    #[wire(with = Exactly(corners, Plain))]
    pub vertex_ids: SmallVec<[u16; 8]>,
    #[wire(when = !stippling.contains(Stippling::NO_POS_UVS), with = Exactly(corners, Plain))]
    pub pos_uv_indices: Option<SmallVec<[u8; 16]>>,
    #[wire(when = *sides_type == Sides::Distinct && !stippling.contains(Stippling::NO_NEG_UVS))]
    #[wire(with = Exactly(corners, Plain))]
    pub neg_uv_indices: Option<SmallVec<[u8; 16]>>,
}

impl VertexArray {
    pub fn get(&self, id: u16) -> Option<&Vertex> {
        self.vertices.get_numbered(id)
    }

    /// `None` if the polygon names a vertex that is not there.
    pub fn corners(&self, polygon: &Polygon) -> Option<Vec<Vec3>> {
        polygon.vertex_ids.iter().map(|id| Some(self.get(*id)?.origin)).collect()
    }
}
