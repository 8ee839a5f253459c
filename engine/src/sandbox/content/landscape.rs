//! The island: hills, a mountain, a lake and two roads, with level ground for the town.

use super::catalog::Catalog;
use super::nature::SceneryKind;
use super::noise::{clouds, smoothstep};
use super::region::{HEIGHT_STEP, LOWEST, TerrainKind};
use super::town::{DUNGEON, TOWN, TOWN_HEIGHT};
use crate::dat::records::{LandBlock, TerrainWord};
use crate::space::CELL_SIZE;
use glam::{IVec2, Vec2};

/// In landblocks from the town.
const WORLD_RADIUS: i32 = 12;
const SEA_LEVEL: f32 = 88.0;
/// This and the next two are in metres, in the frame of the town's landblock.
const CROSSROADS: Vec2 = Vec2::new(96.0, 48.0);
const LAKE: Vec2 = Vec2::new(330.0, 230.0);
const MOUNTAIN: Vec2 = Vec2::new(-60.0, 640.0);
const NOISE_REPEAT: f32 = 6400.0;

fn height(point: Vec2, seed: u32) -> f32 {
    let noise = |count, salt| clouds(point / NOISE_REPEAT, count, seed.wrapping_mul(64).wrapping_add(salt));
    let hills = TOWN_HEIGHT - 4.0 + 75.0 * (noise(16, 0) - 0.3).max(0.0);
    let mountain = 85.0 * smoothstep(430.0, 0.0, point.distance(MOUNTAIN)) * (0.55 + 0.8 * noise(40, 8));
    let basin = smoothstep(210.0, 70.0, point.distance(LAKE)).max(smoothstep(
        900.0,
        1400.0,
        point.distance(CROSSROADS) + 500.0 * (noise(8, 16) - 0.5),
    ));
    let wild = hills + mountain + (SEA_LEVEL - 3.0 - hills - mountain) * basin;
    (TOWN_HEIGHT + (wild - TOWN_HEIGHT) * smoothstep(95.0, 280.0, point.distance(CROSSROADS))).max(SEA_LEVEL)
}

fn word(point: Vec2, seed: u32) -> TerrainWord {
    let noise = |count, salt| clouds(point / NOISE_REPEAT, count, seed.wrapping_mul(64).wrapping_add(salt));
    let z = height(point, seed);
    let from_town = point.distance(CROSSROADS);
    let rise = |step: Vec2| height(point + step, seed) - height(point - step, seed);
    let slope = Vec2::new(rise(Vec2::X * 12.0), rise(Vec2::Y * 12.0)).length() / CELL_SIZE;
    let dryness = noise(32, 24);
    let woods = noise(24, 32);
    let (terrain_kind, scenery) = if z <= SEA_LEVEL {
        (TerrainKind::Water, SceneryKind::Bare)
    } else if z < SEA_LEVEL + 1.5 {
        (TerrainKind::Sand, SceneryKind::Bare)
    } else if z > 172.0 {
        (TerrainKind::Snow, SceneryKind::Bare)
    } else if z > 150.0 || slope > 0.55 {
        (TerrainKind::Rock, SceneryKind::Scree)
    } else if from_town < 1.0 {
        (TerrainKind::Earth, SceneryKind::Bare)
    } else if from_town < 80.0 {
        (TerrainKind::Grass, SceneryKind::Bare)
    } else if woods > 0.48 {
        (TerrainKind::Grass, if z > 112.0 { SceneryKind::Pines } else { SceneryKind::Broadleaf })
    } else {
        (if dryness > 0.55 { TerrainKind::Meadow } else { TerrainKind::Grass }, SceneryKind::Open)
    };
    let is_road = point.cmpeq(CROSSROADS).any()
        && from_town < 700.0
        && !matches!(terrain_kind, TerrainKind::Water | TerrainKind::Snow);
    TerrainWord::new(terrain_kind as u8, scenery as u8, is_road.into())
}

pub(super) fn add(catalog: &mut Catalog, seed: u32) {
    for landblock in TOWN.surroundings(WORLD_RADIUS) {
        let corner = TOWN.offset_to(landblock).truncate();
        let vertices: [Vec2; 81] =
            std::array::from_fn(|index| corner + IVec2::new(index as i32 / 9, index as i32 % 9).as_vec2() * CELL_SIZE);
        let terrain = vertices.map(|point| word(point, seed));
        let height = vertices.map(|point| ((height(point, seed) - LOWEST) / HEIGHT_STEP).round() as u8);
        catalog.put(LandBlock::id_of(landblock), |id| LandBlock {
            id,
            has_objects: landblock == TOWN,
            terrain,
            height,
        });
    }
    let terrain = [TerrainWord::default(); 81];
    let height = [0; 81];
    catalog.put(LandBlock::id_of(DUNGEON), |id| LandBlock { id, has_objects: true, terrain, height });
}
