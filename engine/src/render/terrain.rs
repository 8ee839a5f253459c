//! Terrain on the GPU: one set of textures for the whole world, and a few hundred vertices for each landblock.

use super::pipelines::{Pipelines, bind};
use super::{Gpu, Radii, textures};
use crate::dat::PixelOptions;
use crate::dat::records::{TerrainDesc, TexMerge};
use crate::land::{Assets, CellLayers, Mask, Paint, Terrain};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, LandblockId};
use glam::{IVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;
use wgpu::BindingResource::{Sampler, TextureView};

/// The size of `tilings` in the shader. A mask's layer must fit in six bits, with one value to spare.
const MOST_TEXTURES: usize = 64;
const MOST_MASKS: usize = 63;
const NO_MASK: u8 = 255;
const LARGEST_SIDE: u32 = 1024;
/// Lowers the drawn ground under floors that lie level with it.
const SINK: f32 = 0.01;
/// Each land cell of a landblock has two triangles.
pub(super) const VERTICES: u32 = (CELLS_PER_SIDE * CELLS_PER_SIDE * 6) as u32;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct TerrainVertex {
    pub position: Vec3,
    normal: Vec3,
    uv: Vec2,
    /// The texture layers of the base and of three overlays.
    layers: [u8; 4],
    /// The last of these, and of the next, are the landblock's column and row.
    masks: [u8; 4],
    road: [u8; 4],
}

/// The terrain of all loaded landblocks in one buffer, so that a row of them is one call. It wraps around both ways.
pub(super) struct TerrainBuffer {
    gpu: Gpu,
    side: i32,
    /// The buffer, and the terrain's textures. `None` until a landblock has been stored.
    pub stored: Option<(wgpu::Buffer, wgpu::BindGroup)>,
}

impl TerrainBuffer {
    pub(super) fn new(gpu: Gpu, radii: Radii) -> Self {
        Self { gpu, side: 2 * (radii.far + 1) + 1, stored: None }
    }

    /// Stores a landblock's vertices, and returns its slot.
    pub(super) fn store(
        &mut self,
        id: LandblockId,
        vertices: &[TerrainVertex],
        terrain_textures: wgpu::BindGroup,
    ) -> u32 {
        let place = id.grid() % self.side;
        let bytes = size_of_val(vertices);
        let open = || {
            (
                textures::writable(&self.gpu.device, wgpu::BufferUsages::VERTEX, self.side.pow(2) as usize * bytes),
                terrain_textures,
            )
        };
        let slot = (place.x * self.side + place.y) as usize;
        let (buffer, _) = self.stored.get_or_insert_with(open);
        self.gpu.queue.write_buffer(buffer, (slot * bytes) as u64, bytemuck::cast_slice(vertices));
        slot as u32
    }
}

/// The Region's terrain textures and blending masks, as two texture arrays.
pub(super) struct TerrainTextures {
    merge: TexMerge,
    pub textures: wgpu::BindGroup,
}

impl TerrainTextures {
    pub(super) fn load(gpu: &Gpu, assets: &Assets, pipelines: &Pipelines) -> Self {
        let merge =
            assets.region().map(|region| region.terrain_info.land_surfaces.tex_merge.clone()).unwrap_or_default();
        let terrain_textures = merge.terrain_desc.iter().take(MOST_TEXTURES).map(|desc| desc.terrain_tex);
        let layered = |ids: &mut dyn Iterator<Item = _>| {
            let load = |id| assets.texture(id, PixelOptions { additive: true, ..PixelOptions::default() });
            let layers: Vec<RgbaImage> = ids.map(|id| load(id).unwrap_or_else(|| Paint::placeholder().image)).collect();
            let layers = if layers.is_empty() { vec![Paint::placeholder().image] } else { layers };
            let side = layers.iter().map(RgbaImage::width).max().unwrap_or(1).min(LARGEST_SIDE);
            let (texture, view) = textures::array(gpu, [side; 2], layers.len() as u32);
            for (layer, image) in (0..).zip(&layers) {
                textures::fill(gpu, &texture, layer, image);
            }
            view
        };
        let texture_layers = layered(&mut terrain_textures.clone().map(|desc| desc.texture_id));
        let mask_layers = layered(&mut merge.masks().take(MOST_MASKS).map(|map| map.texture_id));
        let mut tilings = [Vec4::ONE; MOST_TEXTURES];
        for (tiling, desc) in tilings.iter_mut().zip(terrain_textures) {
            tiling.x = desc.tex_tiling.max(1) as f32;
        }
        let tilings = textures::buffer(gpu, wgpu::BufferUsages::UNIFORM, &tilings);
        let resources = [
            (3, TextureView(&texture_layers)),
            (4, TextureView(&mask_layers)),
            (5, Sampler(&pipelines.repeating)),
            (6, Sampler(&pipelines.clamping)),
            (7, tilings.as_entire_binding()),
        ];
        Self { textures: bind(&gpu.device, &pipelines.terrain_layout, &resources), merge }
    }

    /// A type that the Region does not list is drawn as its first.
    fn layer(&self, terrain_type: u32) -> u8 {
        self.merge
            .terrain_desc
            .iter()
            .take(MOST_TEXTURES)
            .position(|desc| desc.terrain_type == terrain_type)
            .unwrap_or(0) as u8
    }

    pub(super) fn vertices(&self, assets: &Assets, terrain: &Terrain) -> Vec<TerrainVertex> {
        let normals = normals(assets, terrain);
        let [column, row] = terrain.id.0.to_be_bytes();
        let pack = |mask: Option<Mask>| {
            mask.filter(|mask| mask.index < MOST_MASKS)
                .map_or(NO_MASK, |mask| (mask.index as u8) << 2 | mask.quarter_turns)
        };
        let mut vertices = Vec::with_capacity(VERTICES as usize);
        for square in (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
            let cell = CellLayers::of(terrain, square, &self.merge);
            let [first, second, third] = [0, 1, 2].map(|index| cell.overlays.get(index));
            let layers = [None, first, second, third]
                .map(|overlay| self.layer(overlay.map_or(cell.base, |overlay| overlay.terrain_type)));
            let [first, second, third] =
                [first, second, third].map(|overlay| pack(overlay.map(|overlay| overlay.mask)));
            let masks = [first, second, third, column];
            let road = [
                self.layer(TerrainDesc::ROAD),
                pack(cell.roads.first().copied()),
                pack(cell.roads.get(1).copied()),
                row,
            ];
            vertices.extend(terrain.diagonal(square).triangles().into_iter().flatten().map(|step| TerrainVertex {
                position: terrain.vertex(square + step) - Vec3::Z * SINK,
                normal: normals(square + step),
                uv: Vec2::new(step.x as f32, 1.0 - step.y as f32),
                layers,
                masks,
                road,
            }));
        }
        vertices
    }
}

/// The smooth normal at each vertex. Those on the border look into the next landblock, so that light has no seam.
fn normals<'a>(assets: &Assets, terrain: &'a Terrain) -> impl Fn(IVec2) -> Vec3 + 'a {
    let beside = |step: IVec2| LandblockId::at(terrain.id.grid() + step).and_then(|id| assets.terrain(id));
    let neighbours = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| (step, beside(step)));
    move |vertex| {
        let [east, west, north, south] =
            neighbours.each_ref().map(|(step, neighbour)| match (vertex + step, neighbour) {
                (inside, _) if inside.min_element() >= 0 && inside.max_element() <= CELLS_PER_SIDE => {
                    terrain.vertex(inside).z
                }
                (outside, Some(neighbour)) => neighbour.vertex(outside - step * CELLS_PER_SIDE).z,
                (_, None) => terrain.vertex(vertex).z,
            });
        Vec3::new(west - east, south - north, 2.0 * CELL_SIZE).normalize()
    }
}
