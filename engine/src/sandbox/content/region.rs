//! The Region: heights, ground textures and the masks that blend them.

use super::catalog::Catalog;
use super::nature::SceneryKind;
use super::noise::{blotches, clouds, smoothstep};
use super::paints::{Paint, add_texture, image};
use super::sky::{DAY_LENGTH, FIRST_HOUR};
use crate::dat::Id;
use crate::dat::records::*;
use glam::Vec2;

pub(super) const LOWEST: f32 = 70.0;
pub(super) const HEIGHT_STEP: f32 = 0.5;

/// Terrain types, under retail's numbers: those from 16 to 20 are water to the physics.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TerrainKind {
    Rock = 0,
    Grass = 1,
    Ice = 2,
    Earth = 7,
    Meadow = 9,
    Sand = 10,
    Snow = 15,
    Water = 18,
}

/// As in retail, the colour that the Region gives a terrain type is not that of its ground. This is barren rock's.
const TERRAIN_COLOR: Color = Color(0xFF64_9664);
/// These two have retail's ids.
const GROUND_DETAIL: Id<SurfaceTexture> = Id::new(0x0500_1786);
const WALL_DETAIL: Id<SurfaceTexture> = Id::new(0x0500_1787);
const DETAIL_TILING: u32 = 4;

/// As in retail, a colour of about 42 and an alpha of about 34, which give what is under them a grain and no tint.
fn add_detail_texture(catalog: &mut Catalog, id: Id<SurfaceTexture>) {
    let picture = image(128, PixelFormat::A8R8G8B8, |point| {
        let grain = (12.0 + 60.0 * blotches(point, [64, 64], id.0 & 0xFF)) as u8;
        [grain, grain, grain, (24.0 + 20.0 * blotches(point, [16, 16], 1)) as u8]
    });
    add_texture(catalog, id, picture);
}

/// Makes a kind of scenery grow these scenes, on any terrain.
pub(super) fn add_scenery(region: &mut Region, kind: SceneryKind, scenes: Vec<Id<Scene>>) {
    let scene_types = &mut region.scene_info.get_or_insert_default().scene_types;
    for terrain_type in &mut region.terrain_info.terrain_types {
        terrain_type.scene_types[kind as usize] = scene_types.len() as u32;
    }
    scene_types.push(SceneType { stb_index: 1, scenes });
}

/// Adds what the Region refers to, and returns it.
pub(super) fn describe(catalog: &mut Catalog, scenes: Vec<Vec<Id<Scene>>>, sky: Sky) -> Region {
    let paints = [
        (TerrainKind::Rock as u32, Paint::Rock, 2),
        (TerrainKind::Grass as u32, Paint::Grass, 4),
        (TerrainKind::Ice as u32, Paint::Snow, 2),
        (TerrainKind::Earth as u32, Paint::Earth, 3),
        (TerrainKind::Meadow as u32, Paint::Meadow, 4),
        (TerrainKind::Sand as u32, Paint::Sand, 3),
        (TerrainKind::Snow as u32, Paint::Snow, 2),
        (TerrainKind::Water as u32, Paint::Water, 1),
        (TerrainDesc::ROAD, Paint::Cobbles, 5),
    ];
    for texture in [GROUND_DETAIL, WALL_DETAIL] {
        add_detail_texture(catalog, texture);
    }
    let terrain_desc = paints.map(|(terrain_type, paint, tex_tiling)| {
        // Retail takes the detail of buildings from the second description, and that of rooms from the third.
        let detail_texture_id = if matches!(terrain_type, 1 | 2) { WALL_DETAIL } else { GROUND_DETAIL };
        let terrain_tex = TerrainTexture {
            texture_id: paint.texture(),
            tex_tiling,
            detail_tex_tiling: DETAIL_TILING,
            detail_texture_id,
            ..TerrainTexture::default()
        };
        TerrainDesc { terrain_type, terrain_tex }
    });
    let terrain_types = (0..TerrainDesc::ROAD).map(|number| {
        let paint = paints.iter().find(|(terrain_type, ..)| *terrain_type == number);
        TerrainType {
            terrain_name: paint.map_or("Unused".into(), |(_, paint, _)| format!("{paint:?}")),
            terrain_color: TERRAIN_COLOR,
            scene_types: (0..32).map(|scenery| if scenery < scenes.len() as u32 { scenery } else { 0 }).collect(),
        }
    });

    // A mask shows its overlay out to `reach` by some measure of distance. Its north-west corner is at (0, 0).
    let mut ids = 0x0500_0080..;
    let mut mask = |code, reach: f32, fray: f32, distance: fn(Vec2) -> f32| {
        let seed = ids.next().unwrap_or_default();
        let picture = image(128, PixelFormat::LandscapeAlpha, |point| {
            // The fraying stops at the border, so that neighbouring cells meet.
            let inland = smoothstep(0.0, 0.12, point.min(1.0 - point).min_element());
            let frayed = distance(point) + (clouds(point, 4, seed) - 0.5) * fray * inland;
            [(255.0 * smoothstep(reach - fray * 0.3, reach + fray * 0.3, frayed)) as u8]
        });
        AlphaMap { code, texture_id: add_texture(catalog, Id::new(seed), picture) }
    };
    let tex_merge = TexMerge {
        base_tex_size: 256,
        corner_terrain_maps: vec![mask(8, 0.5, 0.6, Vec2::length), mask(8, 0.5, 0.6, Vec2::length)],
        side_terrain_maps: vec![mask(9, 0.5, 0.6, |point| point.x)],
        road_maps: vec![
            mask(9, 0.15, 0.07, |point| point.x),
            mask(10, 0.15, 0.07, |point| (point.x - point.y).abs()),
            mask(8, 0.15, 0.07, Vec2::length),
        ],
        terrain_desc: terrain_desc.into(),
    };
    let is_wooded = |scenery| scenery == SceneryKind::Broadleaf as u8 || scenery == SceneryKind::Pines as u8;
    let terrain_info =
        TerrainInfo { terrain_types: terrain_types.collect(), land_surfaces: LandSurfaces { r#type: 0, tex_merge } };
    Region {
        id: Region::ID.untyped(),
        region_number: 1,
        version: 1,
        region_name: "Sandbox".into(),
        land_defs: LandDefs {
            num_block_length: 255,
            num_block_width: 255,
            square_length: 24.0,
            l_block_length: 8,
            vertex_per_cell: 1,
            max_obj_height: 200.0,
            sky_height: 1000.0,
            road_width: 5.0,
            land_height_table: Box::new(std::array::from_fn(|step| LOWEST + HEIGHT_STEP * step as f32)),
        },
        game_time: GameTime {
            zero_time_of_year: (DAY_LENGTH * FIRST_HOUR / 24.0).into(),
            day_length: DAY_LENGTH,
            days_per_year: 360,
            ..GameTime::default()
        },
        parts_mask: RegionParts::empty(),
        sky_info: Some(sky),
        sound_info: Some(super::sounds::ambience()),
        scene_info: Some(SceneInfo {
            scene_types: (0..)
                .zip(scenes)
                .map(|(scenery, scenes)| SceneType { stb_index: u32::from(is_wooded(scenery)), scenes })
                .collect(),
        }),
        terrain_info,
        region_misc: None,
    }
}
