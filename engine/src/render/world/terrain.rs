//! Terrain on the GPU: one set of textures for the whole world, and a few hundred vertices for each landblock.

use crate::dat::records::{SurfaceTexture, TerrainDesc, TexMerge};
use crate::dat::{Id, PixelOptions};
use crate::land::{Assets, CellLayers, Mask, Paint, Terrain};
use crate::render::Radii;
use crate::render::resources::{Library, Resources, Slot, TerrainVertex, bind};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, LandblockId, Sphere};
use glam::{IVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use wgpu::BindingResource::{Sampler, TextureView};

/// The size of `tilings` in the shader. A mask's layer must fit in six bits, with one value to spare.
const MOST_TEXTURES: usize = 64;
const MOST_MASKS: usize = 63;
const NO_MASK: u8 = 255;
/// Lowers the drawn ground under floors that lie level with it.
const SINK: f32 = 0.01;
/// Each land cell of a landblock has two triangles.
pub(in crate::render) const TERRAIN_VERTICES: u32 = (CELLS_PER_SIDE * CELLS_PER_SIDE * 6) as u32;
const PATCH_BYTES: u64 = TERRAIN_VERTICES as u64 * size_of::<TerrainVertex>() as u64;

fn tex_merge(assets: &Assets) -> &TexMerge {
    static NONE: std::sync::LazyLock<TexMerge> = std::sync::LazyLock::new(TexMerge::default);
    assets.region().map_or(&NONE, |region| &region.terrain_info.land_surfaces.tex_merge)
}

/// The Region's terrain textures and blending masks, each in a page of its own.
pub(super) struct GroundTextures {
    textures: Vec<Slot>,
    masks: Vec<Slot>,
    tilings: Box<[Vec4; MOST_TEXTURES]>,
}

impl GroundTextures {
    pub(super) fn load(library: &Library) -> Self {
        let merge = tex_merge(&library.assets);
        let kinds = || merge.terrain_desc.iter().take(MOST_TEXTURES).map(|desc| desc.terrain_tex);
        let store = |mut ids: Vec<Id<SurfaceTexture>>| {
            // With none, there is one of checks.
            ids.resize(ids.len().max(1), Id::NONE);
            let options = PixelOptions { additive: true, ..PixelOptions::default() };
            let image = |id| library.assets.texture(id, options).unwrap_or_else(|| Paint::placeholder().image);
            library.store_together(ids.into_par_iter().map(image).collect())
        };
        let mut tilings = Box::new([Vec4::ONE; MOST_TEXTURES]);
        for (tiling, kind) in tilings.iter_mut().zip(kinds()) {
            tiling.x = kind.tex_tiling.max(1) as f32;
        }
        Self {
            textures: store(kinds().map(|kind| kind.texture_id).collect()),
            masks: store(merge.masks().take(MOST_MASKS).map(|map| map.texture_id).collect()),
            tilings,
        }
    }
}

/// One landblock's terrain.
pub(in crate::render) struct TerrainPatch {
    /// Its place in the ground's buffer.
    pub slot: u32,
    pub bounds: Sphere,
}

/// The terrain of all loaded landblocks in one buffer, so that a row of them is one call. It wraps around both ways.
pub(in crate::render) struct Ground {
    pub vertices: wgpu::Buffer,
    pub bindings: Option<wgpu::BindGroup>,
    side: i32,
    _textures: GroundTextures,
}

impl Ground {
    pub(super) fn new(resources: &Resources, textures: GroundTextures, radii: Radii) -> Self {
        let Resources { gpu, pipelines, store, .. } = resources;
        let side = 2 * (radii.far + 1) + 1;
        let tilings = gpu.buffer(wgpu::BufferUsages::UNIFORM, size_of_val(&*textures.tilings) as u64);
        gpu.queue.write_buffer(&tilings, 0, bytemuck::cast_slice(&*textures.tilings));
        let page_of = |slots: &[Slot]| store.page(slots.first()?.page());
        let bindings = page_of(&textures.textures).zip(page_of(&textures.masks)).map(|(layers, masks)| {
            let resources = [
                (3, TextureView(&layers.view)),
                (4, TextureView(&masks.view)),
                (5, Sampler(&pipelines.repeating)),
                (6, Sampler(&pipelines.clamping)),
                (7, tilings.as_entire_binding()),
            ];
            bind(&gpu.device, &pipelines.terrain_layout, &resources)
        });
        let vertices = gpu.buffer(wgpu::BufferUsages::VERTEX, side.pow(2) as u64 * PATCH_BYTES);
        Self { vertices, bindings, side, _textures: textures }
    }

    pub(super) fn store(&self, resources: &Resources, id: LandblockId, vertices: &[TerrainVertex]) -> TerrainPatch {
        let place = id.grid() % self.side;
        let slot = (place.x * self.side + place.y) as u32;
        resources.gpu.queue.write_buffer(&self.vertices, u64::from(slot) * PATCH_BYTES, bytemuck::cast_slice(vertices));
        TerrainPatch { slot, bounds: Sphere::around(vertices.iter().map(|vertex| vertex.position)) }
    }
}

/// `None` where the dats have no such landblock.
pub(super) fn vertices(assets: &Assets, id: LandblockId) -> Option<Vec<TerrainVertex>> {
    let terrain = assets.terrain(id)?;
    let merge = tex_merge(assets);
    // A type that the Region does not list is drawn as its first.
    let layer = |terrain_type: u32| {
        merge.terrain_desc.iter().take(MOST_TEXTURES).position(|desc| desc.terrain_type == terrain_type).unwrap_or(0)
            as u8
    };
    let normals = normals(assets, &terrain);
    let [column, row] = terrain.id.0.to_be_bytes();
    let pack = |mask: Option<Mask>| {
        mask.filter(|mask| mask.index < MOST_MASKS).map_or(NO_MASK, |mask| (mask.index as u8) << 2 | mask.quarter_turns)
    };
    let mut vertices = Vec::with_capacity(TERRAIN_VERTICES as usize);
    for square in (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y))) {
        let cell = CellLayers::of(&terrain, square, merge);
        let [first, second, third] = [0, 1, 2].map(|index| cell.overlays.get(index));
        let layers = [None, first, second, third]
            .map(|overlay| layer(overlay.map_or(cell.base, |overlay| overlay.terrain_type)));
        let [first, second, third] = [first, second, third].map(|overlay| pack(overlay.map(|overlay| overlay.mask)));
        let masks = [first, second, third, column];
        let road = [layer(TerrainDesc::ROAD), pack(cell.roads.first().copied()), pack(cell.roads.get(1).copied()), row];
        vertices.extend(terrain.diagonal(square).triangles().into_iter().flatten().map(|step| TerrainVertex {
            position: terrain.vertex(square + step) - Vec3::Z * SINK,
            normal: normals(square + step),
            uv: Vec2::new(step.x as f32, 1.0 - step.y as f32),
            layers,
            masks,
            road,
        }));
    }
    Some(vertices)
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
