//! Meshes and materials on the GPU, each shared for as long as anything shows it.

use super::pipelines::{Pipelines, bind};
use super::{Gpu, textures};
use crate::dat::Id;
use crate::dat::records::{GfxObj, Polygon, Surface, VertexArray};
use crate::land::{Assets, Blend, Cache, DrawnVertex, Dyes, Paint, Room, Section, triangulate};
use crate::space::{Aabb, Sphere};
use crate::wire::Table;
use crate::world::Look;
use glam::{Vec2, Vec3};
use std::{ops::Range, sync::Arc};
use wgpu::BindingResource::{Sampler, TextureView};

pub(super) struct Material {
    /// With its texture clamped, and repeating.
    bindings: [wgpu::BindGroup; 2],
    pub blend: Blend,
    is_textured: bool,
    is_visible: bool,
}

pub(super) struct Piece {
    pub indices: Range<u32>,
    pub material: Arc<Material>,
    is_tiled: bool,
}

impl Piece {
    pub(super) fn bindings(&self) -> &wgpu::BindGroup {
        &self.material.bindings[usize::from(self.is_tiled)]
    }
}

pub(super) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub pieces: Vec<Piece>,
    pub bounds: Sphere,
}

/// Rooms and buildings' shells are architecture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Architecture,
    Object,
}

#[derive(PartialEq, Eq, Hash)]
enum MeshKey {
    Part(Id<GfxObj>, Use, Dyes),
    Room(Id<crate::dat::records::Environment>, u16, Vec<Id<Surface>>),
    Placeholder,
}

pub(super) struct Library {
    pub gpu: Gpu,
    pub assets: Arc<Assets>,
    pub pipelines: Arc<Pipelines>,
    materials: Cache<(Id<Surface>, Dyes), Material>,
    meshes: Cache<MeshKey, GpuMesh>,
}

impl Library {
    pub(super) fn new(gpu: Gpu, assets: Arc<Assets>, pipelines: Arc<Pipelines>) -> Self {
        Self { gpu, assets, pipelines, materials: Cache::default(), meshes: Cache::default() }
    }

    /// `None` if it has nothing to show.
    pub(super) fn part(&self, id: Id<GfxObj>, usage: Use, dyes: &Dyes) -> Option<Arc<GpuMesh>> {
        let Some(named) = self.assets.mesh(id) else { return id.non_zero().and_then(|_| self.placeholder()) };
        self.meshes.get_or_build(MeshKey::Part(id, usage, dyes.clone()), || {
            let mesh = self.assets.mesh(self.assets.close_up(&named.record)?).unwrap_or(named);
            self.build(&mesh.record.vertex_array, mesh.record.polygons.as_ref()?, &mesh.record.surfaces, usage, dyes)
        })
    }

    pub(super) fn room(&self, room: &Room) -> Option<Arc<GpuMesh>> {
        let (record, structure) = (&room.record, &room.shape.structure);
        self.meshes.get_or_build(
            MeshKey::Room(record.environment_id, record.cell_structure, record.surfaces.to_vec()),
            || {
                self.build(
                    &structure.vertex_array,
                    &structure.polygons,
                    &record.surfaces,
                    Use::Architecture,
                    &Dyes::default(),
                )
            },
        )
    }

    /// A mesh for each part of a live object, after its swaps and dyes. The last swap for a part wins.
    pub(super) fn dress(&self, look: &Look) -> Vec<Option<Arc<GpuMesh>>> {
        let Some(model) = self.assets.model(look.model) else { return vec![self.placeholder()] };
        let dress = |(index, own): (usize, &Id<GfxObj>)| {
            let swap = look.changes.anim_part_changes.iter().rfind(|swap| usize::from(swap.part_index) == index);
            self.part(swap.map_or(*own, |swap| swap.part_id), Use::Object, &Dyes::of(&look.changes, index))
        };
        model.setup.parts.iter().enumerate().map(dress).collect()
    }

    /// A chequered box, for a model that cannot be read.
    pub(super) fn placeholder(&self) -> Option<Arc<GpuMesh>> {
        self.meshes.get_or_build(MeshKey::Placeholder, || {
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
            self.upload(vec![(section, self.material(Id::NONE, &Dyes::default())?)])
        })
    }

    fn build(
        &self,
        vertices: &VertexArray,
        polygons: &Table<u16, Polygon>,
        surfaces: &[Id<Surface>],
        usage: Use,
        dyes: &Dyes,
    ) -> Option<GpuMesh> {
        let painted = triangulate(vertices, polygons).into_iter().filter_map(|section| {
            let material = self.material(surfaces.get(section.surface).copied().unwrap_or_default(), dyes)?;
            material.is_visible.then_some((section, material))
        });
        let mut painted: Vec<_> = painted.collect();
        if usage == Use::Architecture {
            crate::land::drop_doorway_fillers(&mut painted, |(_, material)| material.is_textured);
        }
        self.upload(painted)
    }

    fn upload(&self, painted: Vec<(Section, Arc<Material>)>) -> Option<GpuMesh> {
        let (mut vertices, mut indices, mut pieces) = (Vec::<DrawnVertex>::new(), Vec::new(), Vec::new());
        for (section, material) in painted {
            let start = indices.len() as u32;
            indices.extend(section.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend(&section.vertices);
            pieces.push(Piece { indices: start..indices.len() as u32, material, is_tiled: section.is_tiled() });
        }
        let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.position));
        (!pieces.is_empty()).then(|| GpuMesh {
            vertices: textures::buffer(&self.gpu, wgpu::BufferUsages::VERTEX, &vertices),
            indices: textures::buffer(&self.gpu, wgpu::BufferUsages::INDEX, &indices),
            pieces,
            bounds: Sphere::new(bounds.centre(), bounds.radius()),
        })
    }

    fn material(&self, surface: Id<Surface>, dyes: &Dyes) -> Option<Arc<Material>> {
        self.materials.get_or_build((surface, dyes.clone()), || {
            let Paint { image, is_textured, blend, cutoff, opacity, luminosity } =
                Paint::load(&self.assets, surface, dyes);
            let size = image.dimensions().into();
            let view = textures::upload(&self.gpu, &[image], size, wgpu::TextureViewDimension::D2);
            let values = textures::buffer(&self.gpu, wgpu::BufferUsages::UNIFORM, &[opacity, luminosity, cutoff, 0.0]);
            let bindings = [&self.pipelines.clamping, &self.pipelines.repeating].map(|sampler| {
                let resources = [(0, TextureView(&view)), (1, Sampler(sampler)), (2, values.as_entire_binding())];
                bind(&self.gpu.device, &self.pipelines.material_layout, &resources)
            });
            Some(Material { bindings, blend, is_textured, is_visible: opacity > 0.0 })
        })
    }
}
