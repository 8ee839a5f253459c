//! Gathers what the camera can see into one list of instances, grouped by mesh.

use super::camera::Frustum;
use super::library::GpuMesh;
use super::pipelines::{Instance, Lighting};
use super::scenery::Item;
use super::streaming::Streamer;
use super::{Extent, Scene};
use crate::land::PartTransform;
use crate::space::{CellId, LandblockId, Sphere};
use glam::{Affine3A, Vec3};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// From outdoors, the insides of buildings farther than this are left out.
const INTERIORS_WITHIN: f32 = 120.0;
/// Things that would span less than this angle, in radians, are left out.
const SMALLEST_ANGLE: f32 = 0.0025;

pub(super) struct Batch {
    pub mesh: Arc<GpuMesh>,
    gathered: Vec<Instance>,
    /// Its place in the frame's list.
    pub instances: Range<u32>,
}

/// An instance of a mesh with see-through pieces.
pub(super) struct Veil {
    pub batch: usize,
    pub index: u32,
    distance: f32,
}

/// Its lists keep their room from frame to frame.
#[derive(Default)]
pub(super) struct DrawList {
    /// The grounds' come first.
    pub instances: Vec<Instance>,
    pub grounds: Vec<LandblockId>,
    pub batches: Vec<Batch>,
    by_mesh: FxHashMap<usize, usize>,
    /// From far to near.
    pub veils: Vec<Veil>,
}

struct View {
    frustum: Frustum,
    eye: Vec3,
}

impl DrawList {
    pub(super) fn gather(&mut self, scene: &Scene<'_>, aspect: f32, streamer: &Streamer) {
        self.clear();
        let (camera, home) = (&scene.camera, scene.camera.cell.landblock());
        let view = View { frustum: Frustum::new(&camera.view_projection(aspect)), eye: camera.eye };
        let own_room = streamer.room(camera.cell);
        let is_sealed = match scene.extent {
            Extent::World => streamer.is_sealed(camera.cell),
            Extent::Landblock => {
                streamer.blocks.get(&home).and_then(|it| it.landblock.as_ref()).is_some_and(|it| it.is_dungeon())
            }
            Extent::Room | Extent::Figures => true,
        };
        let is_listed = |cell: CellId| own_room.is_some_and(|own| own.id == cell || own.visible().any(|it| it == cell));
        let can_see_into = |cell: CellId| match scene.extent {
            Extent::World => is_listed(cell) || !is_sealed && !streamer.is_sealed(cell),
            Extent::Landblock => true,
            Extent::Room | Extent::Figures => cell == camera.cell,
        };

        for (id, block) in streamer.blocks.iter().filter(|(id, _)| !is_sealed || **id == home) {
            let shift = home.offset_to(*id);
            let ground = Sphere::new(block.ground.bounds.origin + shift, block.ground.bounds.radius);
            if !is_sealed {
                if view.frustum.sees(&ground) {
                    self.grounds.push(*id);
                    self.instances.push(Instance::new(Affine3A::from_translation(shift), Lighting::Outdoors));
                }
                block.outdoors.iter().for_each(|item| self.add(item, shift, &view));
            }
            let is_near =
                |item: &&Item| is_sealed || (item.bounds.origin + shift).distance(view.eye) < INTERIORS_WITHIN;
            let rooms = block.rooms.iter().filter(|(cell, _)| id.distance(home) <= 1 && can_see_into(**cell));
            rooms.flat_map(|(_, items)| items).filter(is_near).for_each(|item| self.add(item, shift, &view));
        }

        for figure in scene.figures.iter().filter(|figure| can_see_into(figure.position.cell)) {
            let (root, cell) = (&figure.position.frame, figure.position.cell);
            for (part, mesh) in streamer.outfit(&figure.look).iter().enumerate() {
                let Some(mesh) = mesh else { continue };
                let whole = PartTransform { frame: *root, scale: Vec3::ONE };
                let transform = figure
                    .model
                    .as_ref()
                    .map_or(whole, |model| model.part_transform(root, figure.scale, &figure.pose, part));
                self.add(
                    &Item::new(mesh.clone(), &transform, Lighting::of(streamer.room(cell))),
                    home.offset_to(cell.landblock()),
                    &view,
                );
            }
        }

        for batch in &mut self.batches {
            batch.instances = self.instances.len() as u32..(self.instances.len() + batch.gathered.len()) as u32;
            self.instances.append(&mut batch.gathered);
        }
        self.veils.sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance));
    }

    /// A batch holds its mesh, so those that went unused in the last frame are let go.
    fn clear(&mut self) {
        self.instances.clear();
        self.grounds.clear();
        self.veils.clear();
        self.batches.retain(|batch| !batch.instances.is_empty());
        if self.by_mesh.len() != self.batches.len() {
            self.by_mesh.clear();
            self.by_mesh.extend(self.batches.iter().map(|batch| Arc::as_ptr(&batch.mesh).addr()).zip(0..));
        }
    }

    #[inline]
    fn add(&mut self, item: &Item, shift: Vec3, view: &View) {
        let bounds = Sphere::new(item.bounds.origin + shift, item.bounds.radius);
        let distance = bounds.origin.distance(view.eye);
        if 2.0 * bounds.radius < distance * SMALLEST_ANGLE || !view.frustum.sees(&bounds) {
            return;
        }
        let batch = *self.by_mesh.entry(Arc::as_ptr(&item.mesh).addr()).or_insert_with(|| {
            self.batches.push(Batch { mesh: item.mesh.clone(), gathered: Vec::new(), instances: 0..0 });
            self.batches.len() - 1
        });
        let gathered = &mut self.batches[batch].gathered;
        if item.mesh.pieces.iter().any(|piece| piece.material.blend.is_see_through()) {
            self.veils.push(Veil { batch, index: gathered.len() as u32, distance });
        }
        gathered.push(item.instance.shifted(shift));
    }
}
