//! The world's constants: heights, terrain types and their textures, scenery and ambient sound.

use super::prelude::*;

flags! {
    RegionParts: u32 {
        SOUND = 0x1,
        SCENES = 0x2,
        SKY = 0x10,
        MISC = 0x200,
    }
}

/// What holds for the whole world: its measures, calendar, sky, terrain types and scenery.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[doc(alias = "RegionDesc")]
pub struct Region {
    pub id: DataId,
    pub region_number: u32,
    pub version: u32,
    pub region_name: String,
    pub land_defs: LandDefs,
    pub game_time: GameTime,
    pub parts_mask: RegionParts,
    #[wire(flag(parts_mask, RegionParts::SKY))]
    pub sky_info: Option<Sky>,
    #[wire(flag(parts_mask, RegionParts::SOUND))]
    pub sound_info: Option<AmbientSounds>,
    #[wire(flag(parts_mask, RegionParts::SCENES))]
    pub scene_info: Option<SceneInfo>,
    pub terrain_info: TerrainInfo,
    #[wire(flag(parts_mask, RegionParts::MISC))]
    pub region_misc: Option<RegionMisc>,
}

impl Region {
    pub const ID: Id<Self> = Id::new(0x1300_0000);
}

/// The world's measures, and the height that each of a landblock's height bytes stands for.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
pub struct LandDefs {
    pub num_block_length: i32,
    pub num_block_width: i32,
    pub square_length: f32,
    pub l_block_length: i32,
    pub vertex_per_cell: i32,
    pub max_obj_height: f32,
    pub sky_height: f32,
    pub road_width: f32,
    pub land_height_table: Box<[f32; 256]>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct AmbientSounds {
    pub stb_desc: Vec<AmbientSoundSet>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct AmbientSoundSet {
    pub stb_id: Id<SoundTable>,
    pub ambient_sounds: Vec<AmbientSound>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct AmbientSound {
    pub s_type: SoundType,
    pub volume: f32,
    /// The chance of playing at each turn. 0 marks a sound that is constant.
    pub base_chance: f32,
    pub min_rate: f32,
    pub max_rate: f32,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SceneInfo {
    pub scene_types: Vec<SceneType>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SceneType {
    pub stb_index: u32,
    pub scenes: Vec<Id<Scene>>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct TerrainInfo {
    pub terrain_types: Vec<TerrainType>,
    pub land_surfaces: LandSurfaces,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct TerrainType {
    pub terrain_name: String,
    pub terrain_color: Color,
    /// For each scenery number of a terrain word, an index into the Region's scene types.
    pub scene_types: Vec<u32>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct LandSurfaces {
    pub r#type: u32,
    pub tex_merge: TexMerge,
}

/// The terrain's textures, and the masks that blend them.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct TexMerge {
    pub base_tex_size: u32,
    pub corner_terrain_maps: Vec<AlphaMap>,
    pub side_terrain_maps: Vec<AlphaMap>,
    pub road_maps: Vec<AlphaMap>,
    pub terrain_desc: Vec<TerrainDesc>,
}

/// A mask through which one terrain texture shows over another.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct AlphaMap {
    /// The corners that it covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west.
    pub code: u32,
    pub texture_id: Id<SurfaceTexture>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct TerrainDesc {
    pub terrain_type: u32,
    pub terrain_tex: TerrainTexture,
}

impl TerrainDesc {
    /// The type that stands for roads, one past those that a terrain word can hold.
    pub const ROAD: u32 = 32;
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct TerrainTexture {
    pub texture_id: Id<SurfaceTexture>,
    pub tex_tiling: u32,
    pub max_vert_bright: u32,
    pub min_vert_bright: u32,
    pub max_vert_saturate: u32,
    pub min_vert_saturate: u32,
    pub max_vert_hue: u32,
    pub min_vert_hue: u32,
    pub detail_tex_tiling: u32,
    pub detail_texture_id: Id<SurfaceTexture>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct RegionMisc {
    pub version: u32,
    pub game_map_id: DataId,
    pub autotest_map_id: DataId,
    pub autotest_map_size: u32,
    pub clear_cell_id: DataId,
    pub clear_monster_id: DataId,
}

/// Things that may grow or lie around one terrain vertex.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Scene {
    pub id: DataId,
    pub objects: Vec<SceneObject>,
}

/// One thing that a scene may place, and how chance varies it.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "ObjectDesc")]
pub struct SceneObject {
    pub object_id: DataId,
    pub base_loc: Frame,
    pub frequency: f32,
    pub displace_x: f32,
    pub displace_y: f32,
    pub min_scale: f32,
    pub max_scale: f32,
    pub max_rotation: f32,
    pub min_slope: f32,
    pub max_slope: f32,
    pub align: i32,
    pub orient: i32,
    pub weenie_obj: u32,
}
