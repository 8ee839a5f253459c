//! Paints the ground with the Region's textures and masks, without a GPU.

use acdream_engine::dat::PixelOptions;
use acdream_engine::dat::records::TerrainDesc;
use acdream_engine::land::{Assets, CellLayers, Mask, Terrain};
use acdream_engine::space::{CELL_SIZE, CELLS_PER_SIDE};
use glam::{IVec2, Vec2, Vec4};
use image::{Rgba, RgbaImage, imageops};
use std::collections::HashMap;

/// For ground whose texture cannot be read.
const GREY: Vec4 = Vec4::splat(128.0);

/// Keeps the textures and masks that it has read.
pub(super) struct TerrainPainter<'a> {
    assets: &'a Assets,
    textures: HashMap<u32, Option<(RgbaImage, f32)>>,
    masks: HashMap<usize, Option<RgbaImage>>,
}

impl<'a> TerrainPainter<'a> {
    pub(super) fn new(assets: &'a Assets) -> Self {
        Self { assets, textures: HashMap::new(), masks: HashMap::new() }
    }

    fn color(&mut self, terrain_type: u32, uv: Vec2) -> Vec4 {
        /// Small enough that a map's pixels do not skip over a texture's.
        const SHRUNK: u32 = 32;
        let texture = self.textures.entry(terrain_type).or_insert_with(|| {
            let merge = &self.assets.region()?.terrain_info.land_surfaces.tex_merge;
            let own = merge.terrain_desc.iter().find(|desc| desc.terrain_type == terrain_type);
            let texture = own.or(merge.terrain_desc.first())?.terrain_tex;
            let image = self.assets.texture(texture.texture_id, PixelOptions::default())?;
            Some((
                imageops::resize(&image, SHRUNK, SHRUNK, imageops::FilterType::Triangle),
                texture.tex_tiling.max(1) as f32,
            ))
        });
        texture.as_ref().map_or(GREY, |(image, tiling)| sample(image, (uv * *tiling).fract()))
    }

    fn hidden(&mut self, mask: Mask, uv: Vec2) -> f32 {
        let image = self.masks.entry(mask.index).or_insert_with(|| {
            let map = self.assets.region()?.terrain_info.land_surfaces.tex_merge.masks().nth(mask.index)?;
            self.assets.texture(map.texture_id, PixelOptions { additive: true, ..Default::default() })
        });
        let turned = (0..mask.quarter_turns).fold(uv, |uv, _| Vec2::new(1.0 - uv.y, uv.x));
        image.as_ref().map_or(1.0, |image| sample(image, turned).x / 255.0)
    }

    /// The colour of the ground at a point of its landblock.
    pub(super) fn paint(&mut self, terrain: &Terrain, point: Vec2) -> Vec4 {
        let square = (point / CELL_SIZE).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(CELLS_PER_SIDE - 1));
        let within = point / CELL_SIZE - square.as_vec2();
        let uv = Vec2::new(within.x, 1.0 - within.y);
        let Some(region) = self.assets.region() else { return GREY };
        let layers = CellLayers::of(terrain, square, &region.terrain_info.land_surfaces.tex_merge);
        let mut color = self.color(layers.base, uv);
        for overlay in &layers.overlays {
            color = self.color(overlay.terrain_type, uv).lerp(color, self.hidden(overlay.mask, uv));
        }
        let off_road: f32 = layers.roads.iter().map(|mask| self.hidden(*mask, uv)).product();
        if off_road < 1.0 { self.color(TerrainDesc::ROAD, uv).lerp(color, off_road) } else { color }
    }
}

fn sample(image: &RgbaImage, uv: Vec2) -> Vec4 {
    let [x, y] = [(uv.x, image.width()), (uv.y, image.height())]
        .map(|(share, side)| ((share * side as f32) as u32).min(side - 1));
    Vec4::from(image.get_pixel(x, y).0.map(f32::from))
}

pub(super) fn opaque(color: Vec4) -> Rgba<u8> {
    Rgba([color.x as u8, color.y as u8, color.z as u8, 255])
}
