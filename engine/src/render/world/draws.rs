//! A group's walls and still fixtures, ready to be copied into a frame.
//!
//! Levels of detail are chosen here, on a thread that loads, and again when the eye has moved. So a frame does no more
//! than cull, and a level that is not shown is never built.

use super::scenery::{GroupNumber, Scenery};
use crate::dat::Id;
use crate::dat::records::{DegradeMode, DetailLevel, GfxObj};
use crate::land::{Dyes, Fixture, FixtureKind, Mesh, PartTransform};
use crate::render::instance::{Instance, Lighting};
use crate::render::resources::{Library, PaintedMesh, Triangles, Usage, level_at};
use crate::space::Sphere;
use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// A level may be this many metres late in changing, or this share of its distance if that is more.
const LEAST_SLACK: f32 = 1.0;
const SLACK_SHARE: f32 = 0.02;

/// In the frame of its landblock. The three lists are in step, and sorted so that like things are neighbours.
#[derive(Default)]
pub(in crate::render) struct Draws {
    pub bounds: Vec<Sphere>,
    pub triangles: Vec<Triangles>,
    pub instances: Vec<Instance>,
    /// Around them all.
    pub whole: Sphere,
    /// The buildings that are at a level which has doorways. Rooms are seen only through those.
    pub open_buildings: SmallVec<[u16; 4]>,
    /// Where the eye was, and how far it may move before any level should change.
    eye: Option<Vec3>,
    slack: f32,
    _meshes: Vec<Arc<PaintedMesh>>,
}

struct Builder<'a> {
    library: &'a Library,
    plain: Instance,
    levels: FxHashMap<Id<GfxObj>, Vec<DetailLevel>>,
    unsorted: Vec<(Triangles, Sphere, Instance)>,
    draws: Draws,
}

impl Draws {
    /// With no eye, everything has its nearest level.
    pub(super) fn build(library: &Library, scenery: &Scenery, number: GroupNumber, eye: Option<Vec3>) -> Self {
        let group = scenery.group(number);
        let indoor_cell = group.room.and_then(|cell| scenery.landblock.indoor_cell(cell));
        let mut builder = Builder {
            library,
            plain: Instance::new(Lighting::of(indoor_cell)),
            levels: FxHashMap::default(),
            unsorted: Vec::new(),
            draws: Self { eye, slack: f32::INFINITY, ..Self::default() },
        };
        if let Some(indoor_cell) = indoor_cell.filter(|_| group.has_walls) {
            let transform = PartTransform { frame: indoor_cell.frame, scale: Vec3::ONE };
            builder.add_mesh(library.room(indoor_cell), &transform, DegradeMode::Fixed);
        }
        for &index in &group.still {
            let fixture = scenery.fixture(index);
            let has_doorways = builder.add_fixture(fixture);
            if has_doorways && fixture.kind == FixtureKind::Building {
                builder.draws.open_buildings.push(index as u16);
            }
        }
        let Builder { mut unsorted, draws, .. } = builder;
        unsorted.sort_by_key(|(triangles, ..)| *triangles);
        let bounds: Vec<Sphere> = unsorted.iter().map(|(_, bounds, _)| *bounds).collect();
        Self {
            whole: bounds.iter().copied().reduce(Sphere::union).unwrap_or_default(),
            bounds,
            triangles: unsorted.iter().map(|(triangles, ..)| *triangles).collect(),
            instances: unsorted.iter().map(|(.., instance)| *instance).collect(),
            ..draws
        }
    }

    /// Whether it should be built again for this eye.
    #[inline]
    pub(in crate::render) fn is_stale(&self, eye: Option<Vec3>) -> bool {
        match (self.eye, eye) {
            (Some(before), Some(now)) => before.distance_squared(now) > self.slack * self.slack,
            (before, now) => before.is_some() != now.is_some(),
        }
    }
}

impl Builder<'_> {
    /// Returns whether its first part is at a level that has doorways.
    fn add_fixture(&mut self, fixture: &Fixture) -> bool {
        let frame = fixture.position.frame;
        let Some(model) = &fixture.model else {
            let placeholder = self.library.placeholder().filter(|_| fixture.model_id.0 != 0);
            self.add_mesh(placeholder, &PartTransform { frame, scale: Vec3::ONE }, DegradeMode::Fixed);
            return true;
        };
        let usage = if fixture.kind == FixtureKind::Building { Usage::Shell } else { Usage::Object };
        let pose = model.static_pose();
        let mut has_doorways = true;
        for (index, (id, mesh)) in model.setup.parts.iter().zip(&model.meshes).enumerate() {
            let transform = model.part_transform(&frame, fixture.scale, pose, index);
            match mesh {
                Some(mesh) => {
                    let is_open = self.add_part(*id, mesh, usage, &transform);
                    has_doorways &= is_open || index > 0;
                }
                None => self.add_mesh(
                    id.non_zero().and_then(|_| self.library.placeholder()),
                    &transform,
                    DegradeMode::Fixed,
                ),
            }
        }
        has_doorways
    }

    /// Returns whether its level is the nearest, or one that has portals too.
    fn add_part(&mut self, id: Id<GfxObj>, named: &Mesh, usage: Usage, transform: &PartTransform) -> bool {
        let levels = self.levels.entry(id).or_insert_with(|| self.library.assets.detail_levels(&named.record));
        let mut index = 0;
        if let Some(eye) = self.draws.eye {
            let distance = transform.frame.to_global(named.record.sort_center * transform.scale).distance(eye);
            let size = transform.scale.z.abs();
            let chosen = level_at(levels.iter().map(|level| level.max_dist), distance / size);
            let slack = (chosen.margin * size).max(LEAST_SLACK).max(distance * SLACK_SHARE);
            self.draws.slack = self.draws.slack.min(slack);
            index = chosen.index;
        }
        let Some(&level) = levels.get(index) else { return true };
        let mesh = self.library.level(&named.record, level.id, usage, &Dyes::default());
        let is_open = index == 0 || mesh.as_ref().is_some_and(|mesh| mesh.has_portals());
        self.add_mesh(mesh, transform, level.degrade_mode);
        is_open
    }

    fn add_mesh(&mut self, mesh: Option<Arc<PaintedMesh>>, transform: &PartTransform, mode: DegradeMode) {
        let Some(mesh) = mesh else { return };
        let instance = self.plain.placed(transform.matrix()).turning(mode);
        for piece in &mesh.pieces {
            // What turns to the eye does so about its origin.
            let any_way = Sphere::new(Vec3::ZERO, piece.bounds.origin.length() + piece.bounds.radius);
            let bounds = if mode == DegradeMode::Fixed { piece.bounds } else { any_way };
            self.unsorted.push((piece.triangles, transform.around(&bounds), instance.finished(&piece.finish)));
        }
        self.draws._meshes.push(mesh);
    }
}
