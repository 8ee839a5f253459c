//! Meshes and the models made of them, and the one place that says where a model's parts are.

use super::{Assets, PhysicsBsp};
use crate::dat::records::{BspTree, GfxObj, Placement, Setup};
use crate::dat::{DataId, RecordKind};
use crate::space::{Aabb, Frame, Sphere};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

/// A GfxObj with what is worked out from it once.
pub struct Mesh {
    pub record: GfxObj,
    /// The box around every vertex.
    pub bounds: Aabb,
    pub(crate) bsp: Option<PhysicsBsp>,
}

impl Mesh {
    pub(super) fn new(record: GfxObj) -> Self {
        let physics = record.physics_bsp.as_ref().zip(record.physics_polygons.as_ref());
        Self {
            bsp: physics.and_then(|(tree, polygons)| PhysicsBsp::new(tree, polygons, &record.vertex_array)),
            bounds: Aabb::around(record.vertex_array.vertices.values().map(|vertex| vertex.origin)),
            record,
        }
    }

    /// The radius of the physics tree's sphere, if there is one.
    pub fn physics_radius(&self) -> Option<f32> {
        self.bsp.as_ref().map(|bsp| bsp.sphere().radius)
    }

    /// The radius of the sphere around [`Self::bounds`].
    pub fn visual_radius(&self) -> f32 {
        self.bounds.radius()
    }

    /// The sphere that decides which cells the mesh reaches. It never stands in for missing collision data.
    pub(crate) fn sorting_sphere(&self) -> Option<Sphere> {
        self.bsp.as_ref().map(PhysicsBsp::sphere).or_else(|| self.record.drawing_bsp.as_ref().and_then(BspTree::sphere))
    }
}

/// Where one part of an object is, for the renderer, the physics and effects alike.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PartTransform {
    pub frame: Frame,
    /// Sizes the mesh. It does not stretch the offset of anything that hangs from the part.
    pub scale: Vec3,
}

impl PartTransform {
    /// Scales, then rotates, then translates.
    #[inline]
    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.frame.orientation, self.frame.origin)
    }

    /// The sphere around where a sphere in the part's own frame ends up.
    #[inline]
    pub fn around(&self, local: &Sphere) -> Sphere {
        Sphere::new(self.frame.to_global(local.origin * self.scale), local.radius * self.scale.abs().max_element())
    }
}

/// A Setup with its meshes. A bare GfxObj becomes a Setup of one part.
#[doc(alias = "PartArray")]
pub struct Model {
    pub id: DataId,
    pub setup: Setup,
    /// One for each part, or `None` where it cannot be read.
    pub meshes: Vec<Option<Arc<Mesh>>>,
}

impl Model {
    pub(super) fn load(assets: &Assets, id: DataId) -> Option<Self> {
        if RecordKind::by_range(id) == Some(RecordKind::GfxObj) {
            let mesh = assets.mesh(id.typed())?;
            let sorting_sphere = mesh.sorting_sphere().unwrap_or_default();
            let setup = Setup { id, parts: vec![id.typed()], sorting_sphere, ..Setup::default() };
            return Some(Self { id, setup, meshes: vec![Some(mesh)] });
        }
        let setup: Setup = assets.read(id.typed())?;
        Some(Self { id, meshes: setup.parts.iter().map(|part| assets.mesh(*part)).collect(), setup })
    }

    /// The pose of an object that stands in the dats.
    pub fn static_pose(&self) -> &[Frame] {
        self.setup.static_placement().and_then(|placement| self.stored_pose(placement)).unwrap_or_default()
    }

    /// The pose of an object that the server placed: the one that it names, else the default, else a static's.
    pub fn pose(&self, placement: Placement) -> &[Frame] {
        let stored = self.stored_pose(placement).or_else(|| self.stored_pose(Placement::Default));
        stored.unwrap_or_else(|| self.static_pose())
    }

    fn stored_pose(&self, placement: Placement) -> Option<&[Frame]> {
        self.setup.placement_frames.get(placement).map(|keyframe| keyframe.frames.as_slice())
    }

    /// A part of an object at `root`. A part that the pose leaves out is at the root.
    #[inline(always)]
    pub fn part_transform(&self, root: &Frame, scale: f32, pose: &[Frame], part: usize) -> PartTransform {
        let local = pose.get(part).copied().unwrap_or(Frame::IDENTITY);
        PartTransform {
            frame: root.then(&Frame { origin: local.origin * scale, ..local }),
            scale: self.setup.scale_of(part) * scale,
        }
    }

    /// The frame that an emitter or a held item hangs from. An index that the pose lacks, such as -1, is the root.
    pub fn anchor(&self, root: &Frame, scale: f32, pose: &[Frame], part: u32) -> Frame {
        self.part_transform(root, scale, pose, part as usize).frame
    }

    /// The box around all its parts, as it stands in the dats.
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.parts().flat_map(|(part, mesh)| {
            let matrix = self.part_transform(&Frame::IDENTITY, 1.0, self.static_pose(), part).matrix();
            mesh.bounds.corners().map(|corner| matrix.transform_point3(corner))
        }))
    }

    /// Each readable part with its index.
    pub fn parts(&self) -> impl Iterator<Item = (usize, &Arc<Mesh>)> + Clone {
        self.meshes.iter().enumerate().filter_map(|(index, mesh)| Some((index, mesh.as_ref()?)))
    }

    /// Whether it collides by its parts' trees, and so by its pose.
    pub fn has_physics_tree(&self) -> bool {
        self.parts().any(|(_, mesh)| mesh.bsp.is_some())
    }
}
