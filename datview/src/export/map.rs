//! Landblocks from above, with north at the top.

use acdream_engine::dat::PixelOptions;
use acdream_engine::dat::records::TerrainDesc;
use acdream_engine::land::{Assets, CellLayers, FixtureKind, Landblock, Mask, Terrain};
use acdream_engine::space::{Aabb, BLOCK_SIZE, CELL_SIZE, LandblockId};
use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage, imageops};
use std::{collections::HashMap, sync::Arc};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

pub(crate) const SIDE: u32 = 768;
const TO_SUN: Vec3 = Vec3::new(-0.5, 0.5, 0.707);
const INK: [u8; 4] = [25, 20, 15, 255];

/// The Region's ground textures and masks, which paint terrain without a GPU.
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
        texture.as_ref().map_or(Vec4::splat(128.0), |(image, tiling)| sample(image, (uv * *tiling).fract()))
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
        let square = (point / CELL_SIZE).as_ivec2().clamp(glam::IVec2::ZERO, glam::IVec2::splat(7));
        let within = point / CELL_SIZE - square.as_vec2();
        let uv = Vec2::new(within.x, 1.0 - within.y);
        let Some(region) = self.assets.region() else { return Vec4::splat(128.0) };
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

pub(crate) struct Map {
    canvas: Pixmap,
    /// Points are in the frame of this landblock.
    home: LandblockId,
    north_west: Vec2,
    pixels_a_metre: f32,
}

impl Map {
    /// All of some landblocks, of which there must be one at least.
    pub(crate) fn of(assets: &Assets, landblocks: &[Arc<Landblock>], side: u32) -> Self {
        let home = landblocks[0].id();
        let corners = landblocks
            .iter()
            .flat_map(|landblock| landblock.bounds().corners().map(|corner| corner + home.offset_to(landblock.id())));
        Self::of_area(assets, landblocks, Aabb::around(corners), side)
    }

    /// A square around `area`, which is in the frame of the first landblock.
    pub(crate) fn of_area(assets: &Assets, landblocks: &[Arc<Landblock>], area: Aabb, side: u32) -> Self {
        let metres = (area.max - area.min).truncate().max_element().max(1.0);
        let north_west = area.centre().truncate() + Vec2::new(-metres, metres) / 2.0;
        let canvas = Pixmap::new(side, side).expect("a side above 0");
        let mut map = Self { canvas, home: landblocks[0].id(), north_west, pixels_a_metre: side as f32 / metres };
        map.paint_ground(assets, landblocks);
        for landblock in landblocks {
            map.mark(landblock);
        }
        map
    }

    fn paint_ground(&mut self, assets: &Assets, landblocks: &[Arc<Landblock>]) {
        let outdoors: HashMap<_, _> = landblocks
            .iter()
            .filter(|landblock| !landblock.is_dungeon())
            .map(|landblock| (landblock.id(), &landblock.terrain))
            .collect();
        let mut painter = TerrainPainter::new(assets);
        let side = self.canvas.width();
        for (index, pixel) in (0..).zip(self.canvas.data_mut().as_chunks_mut().0) {
            let point = (self.north_west
                + Vec2::new((index % side) as f32 + 0.5, -((index / side) as f32) - 0.5) / self.pixels_a_metre)
                .extend(0.0);
            let terrain = self.home.land_cell_at(point).and_then(|cell| outdoors.get(&cell.landblock()));
            *pixel = terrain.map_or([40, 40, 46, 255], |terrain| {
                let point = point + terrain.id.offset_to(self.home);
                let light = 0.45 + 0.75 * terrain.ground_at(point).plane.normal.dot(TO_SUN).max(0.0);
                opaque(painter.paint(terrain, point.truncate().clamp(Vec2::ZERO, Vec2::splat(BLOCK_SIZE))) * light).0
            });
        }
    }

    /// Floors are pale, walls dark, statics brown dots and scenery green ones.
    fn mark(&mut self, landblock: &Landblock) {
        let id = landblock.id();
        let polygons = || {
            landblock.indoor_cells().flat_map(|indoor_cell| {
                let structure = &indoor_cell.shape.structure;
                let corners =
                    structure.physics_polygons.values().filter_map(|polygon| structure.vertex_array.corners(polygon));
                corners.map(|corners| {
                    corners.into_iter().map(|corner| indoor_cell.frame.to_global(corner)).collect::<Vec<_>>()
                })
            })
        };
        let rise = |corners: &[Vec3]| acdream_engine::space::Plane::of_polygon(corners).normal.z;
        for floor in polygons().filter(|corners| rise(corners) > 0.5) {
            self.fill(id, &floor, [222, 208, 176, 255]);
        }
        for wall in polygons().filter(|corners| rise(corners).abs() < 0.5) {
            self.trace(id, &wall, INK, 1.0);
        }
        for fixture in &landblock.fixtures {
            let (color, radius) = if fixture.kind == FixtureKind::Scenery {
                ([20, 70, 25, 255], 0.8 * fixture.scale)
            } else {
                ([130, 70, 30, 255], 0.4)
            };
            self.dot(id, fixture.position.frame.origin, (radius * self.pixels_a_metre).clamp(1.0, 12.0), color);
        }
    }

    fn pixel(&self, landblock: LandblockId, point: Vec3) -> Vec2 {
        ((point + self.home.offset_to(landblock)).truncate() - self.north_west)
            * Vec2::new(1.0, -1.0)
            * self.pixels_a_metre
    }

    fn path(&self, landblock: LandblockId, points: &[Vec3]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for Vec2 { x, y } in points.iter().map(|point| self.pixel(landblock, *point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn fill(&mut self, landblock: LandblockId, corners: &[Vec3], color: [u8; 4]) {
        if let Some(path) = self.path(landblock, corners) {
            self.canvas.fill_path(
                &path,
                &Paint { anti_alias: false, ..ink(color) },
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    pub(crate) fn trace(&mut self, landblock: LandblockId, points: &[Vec3], color: [u8; 4], width: f32) {
        if let Some(path) = self.path(landblock, points) {
            self.canvas.stroke_path(
                &path,
                &ink(color),
                &Stroke { width, ..Stroke::default() },
                Transform::identity(),
                None,
            );
        }
    }

    pub(crate) fn dot(&mut self, landblock: LandblockId, point: Vec3, radius: f32, color: [u8; 4]) {
        let Vec2 { x, y } = self.pixel(landblock, point);
        if let Some(path) = PathBuilder::from_circle(x, y, radius) {
            self.canvas.fill_path(&path, &ink(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub(crate) fn into_image(self) -> RgbaImage {
        RgbaImage::from_raw(self.canvas.width(), self.canvas.height(), self.canvas.take()).expect("four bytes a pixel")
    }
}

fn ink([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
