//! A map of the world.

use super::Assets;
use crate::dat::records::{LandBlock, TerrainDesc};
use crate::dat::{DatKind, PixelOptions};
use crate::space::{BLOCK_SIZE, CELL_SIZE, CELLS_PER_SIDE, LandblockId};
use glam::{IVec2, U64Vec3, UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

const TO_SUN: Vec3 = Vec3::new(-0.5, 0.5, 0.707);
/// For a terrain type whose texture cannot be read.
const UNKNOWN_COLOR: Vec3 = Vec3::splat(128.0);

/// The terrain from above, in the colours of its ground, with north at the top and a pixel for each land cell.
pub struct WorldMap {
    pub image: RgbaImage,
    south_west: LandblockId,
}

/// The average of each terrain type's texture. The Region's own colours are not the ground's: its barren rock is green.
fn ground_colors(assets: &Assets) -> Option<FxHashMap<u32, Vec3>> {
    let average = |description: &TerrainDesc| {
        let texture = assets.texture(description.terrain_tex.texture_id, PixelOptions::default())?;
        let colors =
            texture.pixels().map(|&Rgba([red, green, blue, _])| U64Vec3::new(red.into(), green.into(), blue.into()));
        let average = colors.sum::<U64Vec3>().as_vec3() / texture.pixels().len().max(1) as f32;
        Some((description.terrain_type, average))
    };
    Some(assets.region()?.terrain_info.land_surfaces.tex_merge.terrain_desc.iter().filter_map(average).collect())
}

impl WorldMap {
    /// Draws all the land that the dats have. Retail's takes 2,040 pixels a side.
    pub fn draw(assets: &Assets) -> Option<Self> {
        let colors = ground_colors(assets)?;
        let is_there = |id: LandblockId| assets.dats().contains(DatKind::Cell, LandBlock::id_of(id).untyped());
        let all = (0..=u16::MAX).map(LandblockId).filter(|id| is_there(*id));
        // A dungeon has a landblock too, which may lie far from any land.
        let land: Vec<LandblockId> =
            all.filter(|id| id.surroundings(1).any(|other| other != *id && is_there(other))).collect();
        let low = land.iter().map(|id| id.grid()).reduce(IVec2::min)?;
        let high = land.iter().map(|id| id.grid()).reduce(IVec2::max)?;
        let size = (high - low + 1) * CELLS_PER_SIDE;
        let mut image = RgbaImage::new(size.x as u32, size.y as u32);
        for terrain in land.into_iter().filter_map(|id| assets.terrain(id)) {
            for corner in (0..CELLS_PER_SIDE * CELLS_PER_SIDE)
                .map(|index| IVec2::new(index / CELLS_PER_SIDE, index % CELLS_PER_SIDE))
            {
                let word = terrain.word(corner);
                let here = terrain.vertex(corner);
                let normal = (terrain.vertex(corner + IVec2::X) - here).cross(terrain.vertex(corner + IVec2::Y) - here);
                let light = 0.5 + 0.7 * normal.normalize_or(Vec3::Z).dot(TO_SUN).max(0.0);
                let terrain_type = if word.road() != 0 { TerrainDesc::ROAD } else { word.terrain_type().into() };
                let color = colors.get(&terrain_type).copied().unwrap_or(UNKNOWN_COLOR);
                let [red, green, blue] = (color * light).as_u8vec3().to_array();
                let pixel = (terrain.id.grid() - low) * CELLS_PER_SIDE + corner;
                image.put_pixel(pixel.x as u32, (size.y - 1 - pixel.y) as u32, Rgba([red, green, blue, 255]));
            }
        }
        Some(Self { image, south_west: LandblockId::at(low)? })
    }

    /// The image's south-west and north-east corners, in metres from the south-west corner of the world.
    pub fn corners(&self) -> [Vec2; 2] {
        // The middle of a pixel is at a corner of its land cell.
        let south_west = self.south_west.grid().as_vec2() * BLOCK_SIZE - CELL_SIZE / 2.0;
        [south_west, south_west + UVec2::from(self.image.dimensions()).as_vec2() * CELL_SIZE]
    }
}
