//! Models, animations, cells and landblocks as glTF scenes.

use super::drawable::Drawable;
use super::glb::{Glb, Index};
use super::terrain::{TerrainPainter, opaque};
use crate::source::{File, Source};
use acdream_engine::dat::records::*;
use acdream_engine::dat::{AnyRecord, DataId, Id};
use acdream_engine::land::{
    self, Assets, Blend, DrawnVertex, Dyes, Fixture, FixtureKind, IndoorCell, Model, Paint, Terrain,
};
use acdream_engine::motion::NamedMotion;
use acdream_engine::physics::{CollisionBlocks, Outline};
use acdream_engine::space::{BLOCK_SIZE, CELLS_PER_SIDE, CellId, Frame, Plane};
use acdream_engine::viewer::{MotionChoice, motion_in};
use acdream_engine::wire::Table;
use anyhow::{Context, Result};
use glam::{IVec2, Vec2, Vec3};
use std::collections::HashMap;

const FRAME_RATE: f32 = 30.0;
const GROUND_TEXTURE_SIDE: u32 = 1024;

/// What goes into a glTF file besides the record.
#[derive(Default)]
pub(crate) struct Options<'a> {
    pub(super) collision: bool,
    pub(super) setup: Option<DataId>,
    pub(super) motions: &'a [MotionChoice],
    /// A weenie's, which takes the place of its Setup's.
    pub(super) motion_table: Id<MotionTable>,
}

struct Builder<'a> {
    assets: &'a Assets,
    glb: Glb,
    /// `None` for a surface that cannot be seen. With each, whether it is textured.
    materials: HashMap<Id<Surface>, Option<(Index, bool)>>,
    /// With each id, whether it is drawn as architecture.
    meshes: HashMap<(Id<GfxObj>, bool), Option<Index>>,
    cell_meshes: HashMap<CellLook, Option<Index>>,
}

/// Indoor cells that have these in common share a mesh.
#[derive(PartialEq, Eq, Hash)]
struct CellLook {
    environment: Id<Environment>,
    structure: u16,
    surfaces: Vec<Id<Surface>>,
}

pub(super) fn of(source: &Source, file: &File, options: &Options<'_>) -> Result<Vec<u8>> {
    let Options { collision, motions, .. } = *options;
    let blocks = CollisionBlocks::new(source.assets());
    let mut builder = Builder {
        assets: blocks.assets(),
        glb: Glb::default(),
        materials: HashMap::new(),
        meshes: HashMap::new(),
        cell_meshes: HashMap::new(),
    };
    let assets = blocks.assets();
    let body = || {
        let setup = options.setup.or_else(|| assets.setup_for(file.id()));
        if setup.is_none() {
            tracing::warn!("no Setup fits {}, so its parts have no meshes; name one with --setup", file.id());
        }
        setup
    };
    let chosen_motions = |table: Option<&MotionTable>| {
        motions.iter().map(|choice| motion_in(assets, table, choice)).collect::<Result<Vec<_>, _>>()
    };
    let nodes = match source.decode(file)? {
        AnyRecord::MotionTable(table) if !collision => {
            let motions = if motions.is_empty() { table.named_motions() } else { chosen_motions(Some(&table))? };
            builder.motions(&motions, body())?
        }
        AnyRecord::Setup(setup) if !motions.is_empty() => {
            let table = assets.read(options.motion_table.non_zero().unwrap_or(setup.default_motion_table));
            builder.motions(&chosen_motions(table.as_ref())?, Some(setup.id))?
        }
        _ if !motions.is_empty() => anyhow::bail!("--motion is for a Setup or a MotionTable"),
        AnyRecord::Animation(animation) if !collision => builder.animation(&animation, body())?,
        AnyRecord::Environment(environment) => builder.environment(&environment, collision)?,
        // A cell needs no landblock for its own shape.
        AnyRecord::EnvCell(_) if !collision => {
            let indoor_cell =
                IndoorCell::load(blocks.assets(), CellId(file.id().0)).context("its shape cannot be read")?;
            builder.furnished(&indoor_cell)?
        }
        _ => match Drawable::load(&blocks, file)? {
            drawable if collision => builder.collision(&drawable),
            Drawable::Model(model) => builder.parts(&model, false)?,
            Drawable::IndoorCell(block, _) | Drawable::Landblock(block) => {
                let landblock = &block.landblock;
                let ground = (!landblock.is_dungeon()).then(|| builder.ground(&landblock.terrain, true)).transpose()?;
                let indoor_cells = landblock
                    .indoor_cells()
                    .map(|indoor_cell| builder.indoor_cell(indoor_cell))
                    .collect::<Result<Vec<_>>>()?;
                let fixtures =
                    landblock.all_fixtures().map(|fixture| builder.fixture(fixture)).collect::<Result<Vec<_>>>()?;
                ground.into_iter().chain(indoor_cells).chain(fixtures).collect()
            }
        },
    };
    builder.glb.finish(&file.id().to_string(), &nodes)
}

impl Builder<'_> {
    fn mesh(
        &mut self,
        name: &str,
        vertices: &VertexArray,
        polygons: &Table<u16, Polygon>,
        surfaces: &[Id<Surface>],
        is_architecture: bool,
    ) -> Result<Option<Index>> {
        let mut painted = Vec::new();
        for section in land::triangulate(vertices, polygons) {
            let surface = surfaces.get(section.surface).copied().unwrap_or_default();
            if !self.materials.contains_key(&surface) {
                let paint =
                    Some(Paint::load(self.assets, surface, &Dyes::default())).filter(|paint| paint.opacity > 0.0);
                let material = paint
                    .map(|paint| anyhow::Ok((self.glb.material(&surface.to_string(), &paint)?, paint.is_textured)));
                self.materials.insert(surface, material.transpose()?);
            }
            if let Some((material, is_textured)) = self.materials[&surface] {
                painted.push((section, material, is_textured));
            }
        }
        if is_architecture {
            painted.retain(|(.., is_textured)| *is_textured);
        }
        let primitives = painted
            .iter()
            .map(|(section, material, _)| self.glb.primitive(&section.vertices, &section.indices, Some(*material)))
            .collect();
        Ok(self.glb.mesh(name, primitives))
    }

    fn gfx_obj(&mut self, id: Id<GfxObj>, is_architecture: bool) -> Result<Option<Index>> {
        if let Some(known) = self.meshes.get(&(id, is_architecture)) {
            return Ok(*known);
        }
        let shown = self.assets.mesh(id).and_then(|named| {
            Some(self.assets.mesh(self.assets.nearest_detail_level(&named.record)?).unwrap_or(named))
        });
        let mesh = match shown.as_ref().and_then(|mesh| Some((&mesh.record, mesh.record.polygons.as_ref()?))) {
            Some((record, polygons)) => {
                self.mesh(&id.to_string(), &record.vertex_array, polygons, &record.surfaces, is_architecture)?
            }
            None => None,
        };
        Ok(*self.meshes.entry((id, is_architecture)).or_insert(mesh))
    }

    fn parts(&mut self, model: &Model, is_architecture: bool) -> Result<Vec<Index>> {
        let part = |(index, id): (usize, &Id<GfxObj>)| {
            let transform = model.part_transform(&Frame::IDENTITY, 1.0, model.static_pose(), index);
            let mesh = self.gfx_obj(*id, is_architecture)?;
            Ok(self.glb.node(&format!("part {index}"), &transform.frame, transform.scale, mesh, &[]))
        };
        model.setup.parts.iter().enumerate().map(part).collect()
    }

    fn fixture(&mut self, fixture: &Fixture) -> Result<Index> {
        let parts =
            fixture.model.as_ref().map(|model| self.parts(model, fixture.kind == FixtureKind::Building)).transpose()?;
        Ok(self.glb.node(
            &fixture.id.to_string(),
            &fixture.position.frame,
            Vec3::splat(fixture.scale),
            None,
            &parts.unwrap_or_default(),
        ))
    }

    fn indoor_cell(&mut self, indoor_cell: &IndoorCell) -> Result<Index> {
        let record = &indoor_cell.record;
        let look = CellLook {
            environment: record.environment_id,
            structure: record.cell_structure,
            surfaces: record.surfaces.to_vec(),
        };
        let mesh = match self.cell_meshes.get(&look) {
            Some(known) => *known,
            None => {
                let name = format!("{} structure {}", look.environment, look.structure);
                let structure = &indoor_cell.shape.structure;
                let mesh = self.mesh(&name, &structure.vertex_array, &structure.polygons, &look.surfaces, true)?;
                self.cell_meshes.insert(look, mesh);
                mesh
            }
        };
        Ok(self.glb.node(&indoor_cell.id.to_string(), &indoor_cell.frame, Vec3::ONE, mesh, &[]))
    }

    fn furnished(&mut self, indoor_cell: &IndoorCell) -> Result<Vec<Index>> {
        let mut nodes = vec![self.indoor_cell(indoor_cell)?];
        for object in indoor_cell.record.static_objects.iter().flatten() {
            let parts =
                self.assets.model(object.id).map(|model| self.parts(&model, false)).transpose()?.unwrap_or_default();
            nodes.push(self.glb.node(&object.id.to_string(), &object.frame, Vec3::ONE, None, &parts));
        }
        Ok(nodes)
    }

    /// Its surfaces come from the cells that use it, so it is bare.
    fn environment(&mut self, environment: &Environment, collision: bool) -> Result<Vec<Index>> {
        let structure = |(index, cell): &(u32, CellStructure)| {
            let polygons = if collision { &cell.physics_polygons } else { &cell.polygons };
            self.bare(
                &format!("structure {index}"),
                &Outline(polygons.values().filter_map(|polygon| cell.vertex_array.corners(polygon)).collect()),
            )
        };
        Ok(environment.cells.iter().map(structure).collect())
    }

    /// A model's root and its parts, with bare ones added if it has fewer than are moved.
    fn skeleton(&mut self, setup: Option<DataId>, moved: usize) -> Result<(Index, Vec<Index>)> {
        let model =
            setup.map(|id| self.assets.model(id).with_context(|| format!("cannot read the model {id}"))).transpose()?;
        let mut parts = model.map(|model| self.parts(&model, false)).transpose()?.unwrap_or_default();
        for index in parts.len()..moved {
            parts.push(self.glb.node(&format!("part {index}"), &Frame::IDENTITY, Vec3::ONE, None, &[]));
        }
        Ok((self.glb.node("root", &Frame::IDENTITY, Vec3::ONE, None, &parts), parts))
    }

    /// A model with a clip for each motion, under its name, as the game would play it once.
    fn motions(&mut self, motions: &[NamedMotion], setup: Option<DataId>) -> Result<Vec<Index>> {
        let first_animation = motions.iter().find_map(|motion| self.assets.read(motion.first_animation()?));
        let moved = first_animation.and_then(|animation| Some(animation.part_frames.first()?.frames.len()));
        let (root, parts) = self.skeleton(setup, moved.unwrap_or(0))?;
        let mut standing =
            setup.and_then(|id| self.assets.model(id)).map_or(Vec::new(), |model| model.static_pose().to_vec());
        standing.resize(parts.len(), Frame::IDENTITY);
        for motion in motions {
            let mut tracks: Vec<(Index, Vec<Frame>)> =
                parts.iter().chain([&root]).map(|node| (*node, Vec::new())).collect();
            let mut animator = motion.animator(self.assets);
            let mut pose = standing.clone();
            let mut place = Frame::IDENTITY;
            for _ in 0..=(motion.seconds(self.assets) * FRAME_RATE).round() as u32 {
                animator.pose(&mut pose);
                for ((_, frames), frame) in tracks.iter_mut().zip(pose.iter().chain([&place])) {
                    frames.push(*frame);
                }
                place = place.then(&animator.advance(FRAME_RATE.recip(), |_| {}));
            }
            self.glb.animation(&motion.name, FRAME_RATE, &tracks);
        }
        Ok(vec![root])
    }

    fn animation(&mut self, animation: &Animation, setup: Option<DataId>) -> Result<Vec<Index>> {
        let moved = animation.part_frames.first().map_or(0, |keyframe| keyframe.frames.len());
        let (root, parts) = self.skeleton(setup, moved)?;
        let travel = animation
            .pos_frames
            .iter()
            .flatten()
            .scan(Frame::IDENTITY, |frame, step| Some(std::mem::replace(frame, frame.then(&step.sanitised()))));
        let poses = (0..moved)
            .map(|part| (parts[part], animation.part_frames.iter().map(|keyframe| keyframe.frames[part]).collect()));
        self.glb.animation(
            &animation.id.to_string(),
            FRAME_RATE,
            &poses.chain([(root, travel.collect())]).collect::<Vec<_>>(),
        );
        Ok(vec![root])
    }

    fn ground(&mut self, terrain: &Terrain, is_painted: bool) -> Result<Index> {
        let mut painter = TerrainPainter::new(self.assets);
        let paint = |x: u32, y: u32| {
            let uv = (Vec2::new(x as f32, y as f32) + 0.5) / GROUND_TEXTURE_SIDE as f32;
            opaque(painter.paint(terrain, Vec2::new(uv.x, 1.0 - uv.y) * BLOCK_SIZE))
        };
        let image = is_painted.then(|| image::RgbaImage::from_fn(GROUND_TEXTURE_SIDE, GROUND_TEXTURE_SIDE, paint));
        let material = image
            .map(|image| self.glb.material("terrain", &Paint { image, blend: Blend::Opaque, ..Paint::placeholder() }))
            .transpose()?;
        let squares = (0..CELLS_PER_SIDE).flat_map(|x| (0..CELLS_PER_SIDE).map(move |y| IVec2::new(x, y)));
        let triangles = squares.flat_map(|square| {
            terrain
                .diagonal(square)
                .triangles()
                .map(|triangle| triangle.map(|step| terrain.vertex(square + step)).to_vec())
        });
        Ok(self.flat("terrain", &Outline(triangles.collect()), material))
    }

    fn collision(&mut self, drawable: &Drawable) -> Vec<Index> {
        let ground = match drawable {
            Drawable::Landblock(block) if !block.landblock.is_dungeon() => {
                self.ground(&block.landblock.terrain, false).ok()
            }
            _ => None,
        };
        ground.into_iter().chain([self.bare("collision", &drawable.outline())]).collect()
    }

    fn bare(&mut self, name: &str, outline: &Outline) -> Index {
        self.flat(name, outline, None)
    }

    /// Flat polygons. A material is spread over a whole landblock.
    fn flat(&mut self, name: &str, outline: &Outline, material: Option<Index>) -> Index {
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        for corners in
            outline.0.iter().filter(|corners| corners.len() >= 3 && corners.iter().all(|corner| corner.is_finite()))
        {
            let first = vertices.len() as u32;
            let normal = Plane::of_polygon(corners).normal.normalize_or(Vec3::Z);
            indices.extend((2..corners.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
            vertices.extend(corners.iter().map(|&position| DrawnVertex {
                position,
                normal,
                uv: Vec2::new(position.x, BLOCK_SIZE - position.y) / BLOCK_SIZE,
            }));
        }
        let primitives = (!indices.is_empty()).then(|| self.glb.primitive(&vertices, &indices, material));
        let mesh = self.glb.mesh(name, primitives.into_iter().collect());
        self.glb.node(name, &Frame::IDENTITY, Vec3::ONE, mesh, &[])
    }
}
