//! Builds meshes and pictures from records, on any thread. Each is shared for as long as anything shows it.

use super::geometry::GeometryPool;
use super::mips::{self, Mips};
use super::pages::{Pages, Slot};
use super::parts::{Material, PaintedMesh, Piece, Shape, Triangles};
use super::pipelines::Stage;
use super::upload::Outbox;
use crate::dat::Id;
use crate::dat::records::{Environment, GfxObj, Surface};
use crate::land::{Assets, Cache, DrawnVertex, Dyes, IndoorCell, Paint, Picture, Section, triangulate};
use crate::render::instance::{Finish, FinishFlags, byte};
use crate::render::{Gpu, Quality};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use rayon::prelude::*;
use smallvec::SmallVec;
use std::sync::Arc;

/// What a mesh is drawn as. Rooms and shells close their doorways with untextured polygons, which are never shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::render) enum Usage {
    Object,
    Shell,
    Room,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ShapeKey {
    Mesh(Id<GfxObj>),
    Room(Id<Environment>, u16),
    Placeholder,
}

#[derive(PartialEq, Eq, Hash)]
enum MeshKey {
    Mesh(Id<GfxObj>, Usage, Dyes),
    Room(ShapeKey, SmallVec<[Id<Surface>; 8]>),
    Placeholder,
}

pub(in crate::render) struct Library {
    pub assets: Arc<Assets>,
    largest_texture: u32,
    keeps_compressed: bool,
    geometry: GeometryPool,
    pages: Pages,
    pictures: Cache<Picture, Slot>,
    materials: Cache<(Id<Surface>, Dyes), Material>,
    shapes: Cache<ShapeKey, Shape>,
    meshes: Cache<MeshKey, PaintedMesh>,
}

impl Library {
    pub(super) fn new(assets: Arc<Assets>, gpu: &Gpu, quality: Quality, outbox: Outbox) -> Self {
        Self {
            assets,
            largest_texture: quality.largest_texture,
            keeps_compressed: gpu.abilities.can_keep_compressed,
            geometry: GeometryPool::new(gpu.device.limits().max_buffer_size, outbox.clone()),
            pages: Pages::new(gpu, outbox),
            pictures: Cache::default(),
            materials: Cache::default(),
            shapes: Cache::default(),
            meshes: Cache::default(),
        }
    }

    /// One level of a mesh that a model names, or `None` if it has nothing to show. The named mesh stands in for a
    /// level that cannot be read.
    pub(in crate::render) fn level(
        &self,
        named: &GfxObj,
        level: Id<GfxObj>,
        usage: Usage,
        dyes: &Dyes,
    ) -> Option<Arc<PaintedMesh>> {
        self.meshes.get_or_build(MeshKey::Mesh(level.non_zero()?, usage, dyes.clone()), || {
            let shape = self.shapes.get_or_build(ShapeKey::Mesh(level), || {
                let own = (level.untyped() != named.id).then(|| self.assets.read(level)).flatten();
                let record = own.as_ref().unwrap_or(named);
                let nodes = record.drawing_bsp.iter().flat_map(|tree| &tree.nodes);
                Some(Shape {
                    geometry: self.geometry.store(&triangulate(&record.vertex_array, record.polygons.as_ref()?))?,
                    surfaces: record.surfaces.clone(),
                    has_portals: nodes.into_iter().any(|node| !node.portals.is_empty()),
                })
            })?;
            Some(self.paint(&shape, &shape.surfaces, usage, dyes))
        })
    }

    /// A room's own walls. Retail draws none whose shape has no drawing tree.
    pub(in crate::render) fn room(&self, indoor_cell: &IndoorCell) -> Option<Arc<PaintedMesh>> {
        let record = &indoor_cell.record;
        let structure = &indoor_cell.shape.structure;
        structure.drawing_bsp.as_ref()?;
        let key = ShapeKey::Room(record.environment_id, record.cell_structure);
        self.meshes.get_or_build(MeshKey::Room(key, record.surfaces.clone()), || {
            let shape = self.plain_shape(key, || triangulate(&structure.vertex_array, &structure.polygons))?;
            Some(self.paint(&shape, &record.surfaces, Usage::Room, &Dyes::default()))
        })
    }

    /// A chequered box, for a model that cannot be read.
    pub(in crate::render) fn placeholder(&self) -> Option<Arc<PaintedMesh>> {
        self.meshes.get_or_build(MeshKey::Placeholder, || {
            let shape = self.plain_shape(ShapeKey::Placeholder, || vec![small_box()])?;
            Some(self.paint(&shape, &[], Usage::Object, &Dyes::default()))
        })
    }

    /// Gives images a page to themselves, in their order, stretched to one square.
    pub(in crate::render) fn store_together(&self, images: Vec<RgbaImage>) -> Vec<Slot> {
        const LARGEST_SIDE: u32 = 1024;
        let widest = images.iter().map(RgbaImage::width).max().unwrap_or(1);
        let side = widest.min(LARGEST_SIDE).min(self.largest_texture);
        let pictures = images.into_par_iter().map(|image| Mips::plain(mips::resized(image, [side; 2]), side));
        self.pages.store_together(pictures.collect()).unwrap_or_default()
    }

    fn plain_shape(&self, key: ShapeKey, sections: impl FnOnce() -> Vec<Section>) -> Option<Arc<Shape>> {
        self.shapes.get_or_build(key, || {
            Some(Shape { geometry: self.geometry.store(&sections())?, surfaces: Vec::new(), has_portals: false })
        })
    }

    fn paint(&self, shape: &Arc<Shape>, surfaces: &[Id<Surface>], usage: Usage, dyes: &Dyes) -> PaintedMesh {
        let mut pieces = SmallVec::new();
        let mut materials = SmallVec::new();
        for section in &shape.geometry.sections {
            let Some(material) = self.material(surfaces.get(section.surface).copied().unwrap_or_default(), dyes) else {
                continue;
            };
            if usage != Usage::Object && !material.is_textured {
                continue;
            }
            let mut flags = match usage {
                Usage::Object => FinishFlags::empty(),
                Usage::Shell => FinishFlags::SHELL,
                Usage::Room => FinishFlags::ROOM,
            };
            flags.set(FinishFlags::TILED, section.is_tiled);
            let finish = Finish {
                layer: material.image.layer,
                blend: material.blend,
                flags,
                opacity: byte(material.opacity),
                // In retail the light that is baked into a room's walls takes the place of their own.
                luminosity: if usage == Usage::Room { 0 } else { byte(material.luminosity) },
                cutoff: byte(material.cutoff),
            };
            let triangles = Triangles {
                stage: Stage::of(material.blend, material.cutoff > 0.0),
                page: material.image.page(),
                first_index: section.indices.start,
                index_count: section.indices.len() as u32,
            };
            pieces.push(Piece { triangles, finish, bounds: section.bounds });
            materials.push(material);
        }
        PaintedMesh { pieces, shape: shape.clone(), _materials: materials }
    }

    /// `None` for a surface that cannot be seen.
    fn material(&self, id: Id<Surface>, dyes: &Dyes) -> Option<Arc<Material>> {
        self.materials.get_or_build((id, dyes.clone()), || {
            let surface = self.assets.read(id);
            let paint = surface.map_or(Paint::MISSING, |surface| Paint::describe(&self.assets, &surface, dyes));
            if byte(paint.opacity) == 0 {
                return None;
            }
            let slot = self.pictures.get_or_build(paint.image.clone(), || self.pages.store(self.mips(&paint.image)))?;
            Some(paint.with_image(slot))
        })
    }

    fn mips(&self, picture: &Picture) -> Mips {
        let stored = picture.stored(&self.assets);
        let kind = stored.as_ref().and_then(Mips::compressed_kind);
        let kind =
            kind.filter(|kind| self.keeps_compressed && kind.size.iter().all(|side| *side <= self.largest_texture));
        match (stored, kind) {
            (Some(stored), Some(kind)) => {
                Mips::compressed(kind, stored, &self.assets).unwrap_or_else(|| self.mips(&Picture::Placeholder))
            }
            (stored, _) => Mips::plain(picture.pixels_from(&self.assets, stored.as_ref()), self.largest_texture),
        }
    }
}

/// A box of half a metre, which stands on the origin.
fn small_box() -> Section {
    let mut section = Section::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let right = Vec3::new(normal.y, normal.z, normal.x);
        let corner = |uv: Vec2| {
            let across = uv * 2.0 - 1.0;
            let position = (normal + right * across.x + normal.cross(right) * across.y + Vec3::Z) * 0.25;
            DrawnVertex { position, normal, uv }
        };
        section.indices.extend([0, 1, 2, 0, 2, 3].map(|index| index + section.vertices.len() as u32));
        section.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
    }
    section
}
