//! The cell dat's landblocks and indoor cells, and the shapes that indoor cells share.

use super::prelude::*;
use crate::space::{CellId, Guid, LandblockId};

/// One terrain vertex: its road in bits 0-1, its type in bits 2-6, and its scenery in bits 11-15.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TerrainWord(pub u16);

impl TerrainWord {
    /// Packs a terrain type of 5 bits, a scenery number of 5 and a road of 2.
    pub fn new(terrain_type: u8, scenery: u8, road: u8) -> Self {
        Self(u16::from(scenery) << 11 | u16::from(terrain_type & 31) << 2 | u16::from(road & 3))
    }

    /// 0 for none.
    pub fn road(self) -> u8 {
        (self.0 & 3) as u8
    }

    /// An index into the Region's terrain types.
    pub fn terrain_type(self) -> u8 {
        (self.0 >> 2 & 31) as u8
    }

    /// An index into the terrain type's scene types.
    pub fn scenery(self) -> u8 {
        (self.0 >> 11) as u8
    }

    pub(crate) fn is_water(self) -> bool {
        (16..=20).contains(&self.terrain_type())
    }
}

/// Terrain: 9 by 9 vertices, indexed `x * 9 + y`.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[doc(alias = "CellLandblock")]
pub struct LandBlock {
    pub id: DataId,
    pub has_objects: bool,
    pub terrain: [TerrainWord; 81],
    /// Indices into the Region's height table.
    #[wire(pad)]
    pub height: [u8; 81],
}

impl LandBlock {
    /// The id of a landblock's terrain record.
    pub fn id_of(landblock: LandblockId) -> Id<Self> {
        Id::new(landblock.cell(0xFFFF).0)
    }
}

/// What stands in a landblock: its static objects, its buildings, and how many indoor cells it has.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct LandBlockInfo {
    pub id: DataId,
    pub num_cells: u32,
    pub objects: Vec<StaticObject>,
    #[wire(before(count: u16 = buildings.len()), before(present: u16 = 0), with = Exactly(count, Plain))]
    pub buildings: Vec<BuildingInfo>,
    /// The house that controls entry to a land cell.
    #[wire(flag(present, 0x1), with = Bucketed(Plain))]
    pub restriction_table: Option<Table<CellId, Guid>>,
}

impl LandBlockInfo {
    /// The id of a landblock's record of this type.
    pub fn id_of(landblock: LandblockId) -> Id<Self> {
        Id::new(landblock.cell(0xFFFE).0)
    }
}

/// A model that the dats place.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "Stab")]
pub struct StaticObject {
    /// A GfxObj or a Setup.
    pub id: DataId,
    /// Relative to the landblock, indoors too.
    pub frame: Frame,
}

/// A building's outer model, and the ways into it.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "BuildInfo")]
pub struct BuildingInfo {
    pub model_id: DataId,
    pub frame: Frame,
    pub num_leaves: u32,
    pub portals: Vec<BuildingPortal>,
}

flags! {
    /// With `PORTAL_SIDE` the cell lies in front of the portal's polygon.
    PortalFlags: u16 {
        EXACT_MATCH = 0x1,
        PORTAL_SIDE = 0x2,
    }
}

/// In place of a cell or portal index, where a portal leads outdoors.
pub const OUTDOORS: u16 = 0xFFFF;

/// An opening from the outdoors into one of a building's cells.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "CBldPortal")]
pub struct BuildingPortal {
    pub flags: PortalFlags,
    pub other_cell_id: u16,
    pub other_portal_id: u16,
    /// The cells that can be seen through it.
    #[wire(with = List(0u16, Plain), pad)]
    pub stab_list: Vec<u16>,
}

flags! {
    EnvCellFlags: u32 {
        SEEN_OUTSIDE = 0x1,
        HAS_STATICS = 0x2,
        HAS_RESTRICTION = 0x8,
    }
}

/// An indoor cell.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct EnvCell {
    pub id: DataId,
    pub flags: EnvCellFlags,
    pub cell_id: CellId,
    #[wire(before(surface_count: u8 = surfaces.len()))]
    #[wire(before(portal_count: u8 = cell_portals.len()))]
    #[wire(before(visible_count: u16 = visible_cells.len()))]
    #[wire(with = Exactly(surface_count, LowHalf(0x0800_0000)))]
    pub surfaces: SmallVec<[Id<Surface>; 8]>,
    #[wire(with = LowHalf(0x0D00_0000))]
    pub environment_id: Id<Environment>,
    pub cell_structure: u16,
    pub position: Frame,
    #[wire(with = Exactly(portal_count, Plain))]
    pub cell_portals: SmallVec<[CellPortal; 6]>,
    #[wire(with = Exactly(visible_count, Plain))]
    pub visible_cells: SmallVec<[u16; 32]>,
    #[wire(flag(flags, EnvCellFlags::HAS_STATICS))]
    pub static_objects: Option<Vec<StaticObject>>,
    #[wire(flag(flags, EnvCellFlags::HAS_RESTRICTION))]
    pub restriction_obj: Option<Guid>,
}

/// An opening from an indoor cell to another, or to the outdoors.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct CellPortal {
    pub flags: PortalFlags,
    pub polygon_id: u16,
    pub other_cell_id: u16,
    pub other_portal_id: u16,
}

/// A set of shapes for indoor cells.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Environment {
    pub id: DataId,
    pub cells: Table<u32, CellStructure>,
}

/// The shape of an indoor cell.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[doc(alias = "CellStruct")]
pub struct CellStructure {
    #[wire(before(drawn: u32 = polygons.len()))]
    #[wire(before(solid: u32 = physics_polygons.len()))]
    #[wire(before(openings: u32 = portals.len()))]
    pub vertex_array: VertexArray,
    #[wire(with = Keyed(Exactly(drawn, (Plain, Plain))))]
    pub polygons: Table<u16, Polygon>,
    #[wire(with = Exactly(openings, Plain), pad)]
    pub portals: Vec<u16>,
    #[wire(with = BspKind::Cell)]
    pub cell_bsp: BspTree,
    #[wire(with = Keyed(Exactly(solid, (Plain, Plain))))]
    pub physics_polygons: Table<u16, Polygon>,
    #[wire(with = BspKind::Physics)]
    pub physics_bsp: BspTree,
    #[wire(before(present: u32 = 0), flag(present, 0x1), with = BspKind::Drawing, pad)]
    pub drawing_bsp: Option<BspTree>,
}
