//! Builds parts from records. Each is shared for as long as anything shows it.

use super::pages::{Pages, Slot};
use super::parts::{DrawRange, Level, PaintedVertex, Part, Piece, Shape};
use super::{Gpu, pipelines::Pipelines, textures};
use crate::dat::Id;
use crate::dat::records::{DegradeMode, DetailLevel, Environment, GfxObj, Surface};
use crate::land::{Assets, Blend, Cache, DrawnVertex, Dyes, IndoorCell, Paint, Section, triangulate};
use crate::space::{Aabb, Sphere};
use crate::world::ModelAppearance;
use glam::{Vec2, Vec3};
use std::{cell::RefCell, sync::Arc};

/// A part for each of a model's, or `None` where there is nothing to show.
pub(super) type PartList = Vec<Option<Arc<Part>>>;

/// Indoor cells and buildings' shells are architecture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Architecture,
    Object,
}

#[derive(PartialEq, Eq, Hash)]
enum PartKey {
    Mesh(Id<GfxObj>, Usage, Dyes),
    IndoorCell(Id<Environment>, u16, Vec<Id<Surface>>),
    Placeholder,
}

#[derive(Clone)]
struct Material {
    slot: Arc<Slot>,
    blend: Blend,
    is_textured: bool,
    /// Opacity, luminosity and cutoff.
    values: [u8; 3],
}

type Materials = rustc_hash::FxHashMap<(Id<Surface>, Dyes), Option<Material>>;
type Painted = (Section, Material);

/// A mesh, the number of a section's surface, the page of its picture, and the rest of its material.
type SectionKey = (Id<GfxObj>, usize, u64, Blend, [u8; 3]);

pub(super) struct Library {
    pub gpu: Gpu,
    pub assets: Arc<Assets>,
    pub pipelines: Arc<Pipelines>,
    pub pages: Pages,
    /// The materials of the job in hand, whose parts mostly share them.
    materials: RefCell<Materials>,
    sections: Cache<SectionKey, Shape>,
    parts: Cache<PartKey, Part>,
}

impl Library {
    pub(super) fn new(gpu: Gpu, assets: Arc<Assets>, pipelines: Arc<Pipelines>, pages: Pages) -> Self {
        Self {
            gpu,
            assets,
            pipelines,
            pages,
            materials: Default::default(),
            sections: Cache::default(),
            parts: Cache::default(),
        }
    }

    pub(super) fn finish_job(&self) {
        self.materials.borrow_mut().clear();
    }

    /// A mesh with its levels of detail, or `None` if it has nothing to show.
    pub(super) fn part(&self, id: Id<GfxObj>, usage: Usage, dyes: &Dyes) -> Option<Arc<Part>> {
        let Some(named) = self.assets.mesh(id) else { return id.non_zero().and_then(|_| self.placeholder()) };
        self.parts.get_or_build(PartKey::Mesh(id, usage, dyes.clone()), || {
            let mut corners = Vec::new();
            let mut level = |detail: DetailLevel| {
                let mesh = detail.id.non_zero().map(|id| self.assets.mesh(id).unwrap_or(named.clone()));
                let record = mesh.as_ref().map(|mesh| &mesh.record);
                let sections =
                    record.and_then(|record| Some(triangulate(&record.vertex_array, record.polygons.as_ref()?)));
                let surfaces = record.map_or(&[][..], |record| &record.surfaces);
                let painted = self.paint(sections.unwrap_or_default(), surfaces, usage, dyes);
                corners.extend(painted.iter().flat_map(|(section, _)| &section.vertices).map(|vertex| vertex.position));
                let dyed = (*dyes != Dyes::default()).then_some(detail.id);
                Level { until: detail.max_dist, mode: detail.degrade_mode, ..self.level(painted, dyed) }
            };
            let levels = self.assets.detail_levels(&named.record).into_iter().map(&mut level).collect();
            assemble(levels, corners, named.record.sort_center)
        })
    }

    pub(super) fn indoor_cell(&self, indoor_cell: &IndoorCell) -> Option<Arc<Part>> {
        let record = &indoor_cell.record;
        let structure = &indoor_cell.shape.structure;
        let key = PartKey::IndoorCell(record.environment_id, record.cell_structure, record.surfaces.to_vec());
        self.parts.get_or_build(key, || {
            let sections = triangulate(&structure.vertex_array, &structure.polygons);
            self.plain_part(self.paint(sections, &record.surfaces, Usage::Architecture, &Dyes::default()))
        })
    }

    /// The parts of a live object, after its swaps and dyes. Of a part's swaps, the last that has a mesh wins.
    pub(super) fn parts_of(&self, look: &ModelAppearance) -> PartList {
        let Some(model) = self.assets.model(look.model) else {
            return vec![self.placeholder().filter(|_| look.model.0 != 0)];
        };
        let part_at = |(index, own): (usize, &Id<GfxObj>)| {
            let swaps = look.changes.anim_part_changes.iter().filter(|swap| usize::from(swap.part_index) == index);
            // A packed id of 0 is read as the first id of its type.
            let has_mesh = |id: &Id<GfxObj>| id.0 & 0xFF_FFFF != 0 && self.assets.mesh(*id).is_some();
            let mesh = swaps.map(|swap| swap.part_id).rfind(has_mesh).unwrap_or(*own);
            self.part(mesh, Usage::Object, &Dyes::of(&look.changes, index, || self.assets.palette_of(mesh)))
        };
        model.setup.parts.iter().enumerate().map(part_at).collect()
    }

    /// A chequered box, for a model that cannot be read.
    pub(super) fn placeholder(&self) -> Option<Arc<Part>> {
        self.parts.get_or_build(PartKey::Placeholder, || {
            let mut section = Section::default();
            for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let right = Vec3::new(normal.y, normal.z, normal.x);
                let corner = |uv: Vec2| {
                    let position =
                        (normal + right * (uv.x * 2.0 - 1.0) + normal.cross(right) * (uv.y * 2.0 - 1.0) + Vec3::Z)
                            * 0.25;
                    DrawnVertex { position, normal, uv }
                };
                section.indices.extend([0, 1, 2, 0, 2, 3].map(|index| index + section.vertices.len() as u32));
                section.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
            }
            self.plain_part(vec![(section, self.material(Id::NONE, &Dyes::default())?)])
        })
    }

    fn plain_part(&self, painted: Vec<Painted>) -> Option<Part> {
        let corners = painted.iter().flat_map(|(section, _)| &section.vertices).map(|vertex| vertex.position).collect();
        assemble(vec![self.level(painted, None)], corners, Vec3::ZERO)
    }

    fn paint(&self, sections: Vec<Section>, surfaces: &[Id<Surface>], usage: Usage, dyes: &Dyes) -> Vec<Painted> {
        let painted = sections.into_iter().filter_map(|section| {
            let material = self.material(surfaces.get(section.surface).copied().unwrap_or_default(), dyes)?;
            (material.values[0] > 0).then_some((section, material))
        });
        let mut painted: Vec<_> = painted.collect();
        if usage == Usage::Architecture {
            crate::land::drop_doorway_fillers(&mut painted, |(_, material)| material.is_textured);
        }
        painted
    }

    /// A plain mesh is one shape. A dyed one has a shape for each section, which all its colours share.
    fn level(&self, painted: Vec<Painted>, dyed: Option<Id<GfxObj>>) -> Level {
        let facing: f32 = painted.iter().flat_map(|(section, _)| &section.vertices).map(|vertex| vertex.normal.y).sum();
        let slots = painted.iter().map(|(_, material)| material.slot.clone()).collect();
        let pieces = match dyed {
            None => self.shape(painted).map(|shape| Piece::new(Arc::new(shape), None)).into_iter().collect(),
            Some(mesh) => {
                let piece = |(section, material): Painted| {
                    let key = (mesh, section.surface, material.slot.page.number, material.blend, material.values);
                    let layer = material.slot.layer;
                    let shape = self.sections.get_or_build(key, || self.shape(vec![(section, material)]))?;
                    Some(Piece::new(shape, Some(layer)))
                };
                painted.into_iter().filter_map(piece).collect()
            }
        };
        Level {
            until: 0.0,
            mode: DegradeMode::Fixed,
            pieces,
            front: if facing > 0.5 { 1.0 } else { -1.0 },
            _slots: slots,
        }
    }

    fn shape(&self, mut painted: Vec<Painted>) -> Option<Shape> {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        let mut ranges = Vec::<DrawRange>::new();
        // What is seen through keeps its order.
        painted.sort_by_key(|(section, material)| {
            (!material.blend.is_see_through()).then(|| (material.blend, material.slot.page.number, section.is_tiled()))
        });
        for (section, Material { slot, blend, values: [opacity, luminosity, cutoff], .. }) in painted {
            let start = indices.len() as u32;
            let is_tiled = section.is_tiled();
            let paint = [slot.layer, opacity, luminosity, cutoff];
            indices.extend(section.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend(section.vertices.iter().map(|&vertex| PaintedVertex { vertex, paint }));
            match ranges
                .last_mut()
                .filter(|last| (last.blend, last.page.number, last.is_tiled) == (blend, slot.page.number, is_tiled))
            {
                Some(last) => last.indices.end = indices.len() as u32,
                None => ranges.push(DrawRange {
                    indices: start..indices.len() as u32,
                    page: slot.page.clone(),
                    is_tiled,
                    blend,
                }),
            }
        }
        (!ranges.is_empty()).then(|| Shape {
            vertices: textures::buffer(&self.gpu, wgpu::BufferUsages::VERTEX, &vertices),
            indices: textures::buffer(&self.gpu, wgpu::BufferUsages::INDEX, &indices),
            ranges,
        })
    }

    fn material(&self, surface: Id<Surface>, dyes: &Dyes) -> Option<Material> {
        let load = || {
            let Paint { mut image, is_textured, blend, cutoff, opacity, luminosity } =
                Paint::load(&self.assets, surface, dyes);
            // An opaque surface is blended while its object fades, and must have no holes then.
            if blend == Blend::Opaque {
                for pixel in image.pixels_mut() {
                    pixel[3] = 255;
                }
            }
            let values = [opacity, luminosity, cutoff].map(|share| (share * 255.0).round() as u8);
            Some(Material { slot: self.pages.store(&self.gpu, &self.pipelines, &image)?, blend, is_textured, values })
        };
        self.materials.borrow_mut().entry((surface, dyes.clone())).or_insert_with(load).clone()
    }
}

fn assemble(levels: Vec<Level>, corners: Vec<Vec3>, sort_centre: Vec3) -> Option<Part> {
    let bounds = (!corners.is_empty()).then(|| Aabb::around(corners))?;
    // A billboard turns about its origin.
    let bounds = if levels.iter().any(Level::is_billboard) {
        Sphere::new(Vec3::ZERO, bounds.centre().length() + bounds.radius())
    } else {
        Sphere::new(bounds.centre(), bounds.radius())
    };
    Some(Part { levels: levels.into(), bounds, sort_centre })
}
