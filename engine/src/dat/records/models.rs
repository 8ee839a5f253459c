//! Meshes, the models that are assembled from them, and their levels of detail.

use super::prelude::*;
use crate::space::{Cylinder, Sphere};

flags! {
    GfxObjFlags: u32 {
        HAS_PHYSICS = 0x1,
        HAS_DRAWING = 0x2,
        HAS_DEGRADE = 0x8,
    }
}

/// One rigid mesh, with separate polygons for collision.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct GfxObj {
    pub id: DataId,
    pub flags: GfxObjFlags,
    #[wire(with = List(COMPRESSED, Plain))]
    pub surfaces: Vec<Id<Surface>>,
    pub vertex_array: VertexArray,
    #[wire(flag(flags, GfxObjFlags::HAS_PHYSICS), with = Keyed(List(COMPRESSED, (Plain, Plain))))]
    pub physics_polygons: Option<Table<u16, Polygon>>,
    #[wire(when = flags.contains(GfxObjFlags::HAS_PHYSICS), with = BspKind::Physics)]
    pub physics_bsp: Option<BspTree>,
    pub sort_center: Vec3,
    #[wire(flag(flags, GfxObjFlags::HAS_DRAWING), with = Keyed(List(COMPRESSED, (Plain, Plain))))]
    pub polygons: Option<Table<u16, Polygon>>,
    #[wire(when = flags.contains(GfxObjFlags::HAS_DRAWING), with = BspKind::Drawing)]
    pub drawing_bsp: Option<BspTree>,
    #[wire(flag(flags, GfxObjFlags::HAS_DEGRADE))]
    pub did_degrade: Option<Id<GfxObjDegradeInfo>>,
}

flags! {
    SetupFlags: u32 {
        HAS_PARENT = 0x1,
        HAS_DEFAULT_SCALE = 0x2,
        ALLOW_FREE_HEADING = 0x4,
        HAS_PHYSICS_BSP = 0x8,
    }
}

open_enum! {
    /// A named pose of a Setup's parts.
    Placement: u32 {
        Default = 0,
        RightHandCombat = 1,
        RightHandNonCombat = 2,
        LeftHand = 3,
        Belt = 4,
        Quiver = 5,
        Shield = 6,
        LeftWeapon = 7,
        LeftUnarmed = 8,
        SpecialCrossbowBolt = 51,
        MissileFlight = 52,
        Resting = 101,
        Alternate = 102,
        Hook = 103,
        Random1 = 121,
        Random2 = 122,
        Random3 = 123,
        Random4 = 124,
        Random5 = 125,
        Random6 = 126,
        Random7 = 127,
        Random8 = 128,
        Random9 = 129,
        Random10 = 130,
    }
}

open_enum! {
    /// Where on its holder an item hangs.
    ParentLocation: u32 {
        None = 0,
        RightHand = 1,
        LeftHand = 2,
        Shield = 3,
        Belt = 4,
        Quiver = 5,
        Heraldry = 6,
        Mouth = 7,
        LeftWeapon = 8,
        LeftUnarmed = 9,
    }
}

/// A model of several meshes. Parts are not chained: each one's frame is relative to the model's root.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "SetupModel")]
pub struct Setup {
    pub id: DataId,
    pub flags: SetupFlags,
    pub parts: Vec<Id<GfxObj>>,
    #[wire(flag(flags, SetupFlags::HAS_PARENT), with = Exactly(parts.len(), Plain))]
    pub parent_index: Option<Vec<u32>>,
    #[wire(flag(flags, SetupFlags::HAS_DEFAULT_SCALE), with = Exactly(parts.len(), Plain))]
    pub default_scale: Option<Vec<Vec3>>,
    pub holding_locations: Table<ParentLocation, Attachment>,
    pub connection_points: Table<ParentLocation, Attachment>,
    #[wire(with = Keyed(List(0u32, (Plain, OfParts(parts.len())))))]
    pub placement_frames: Table<Placement, Keyframe>,
    pub cyl_spheres: Vec<Cylinder>,
    pub spheres: Vec<Sphere>,
    pub height: f32,
    pub radius: f32,
    pub step_up_height: f32,
    pub step_down_height: f32,
    pub sorting_sphere: Sphere,
    pub selection_sphere: Sphere,
    pub lights: Table<i32, Light>,
    pub default_animation: Id<Animation>,
    pub default_script: Id<PhysicsScript>,
    pub default_motion_table: Id<MotionTable>,
    pub default_sound_table: Id<SoundTable>,
    pub default_script_table: Id<PhysicsScriptTable>,
}

impl Setup {
    /// The pose of an object that stands in the dats: Resting, else Default, else the first that is stored.
    pub fn static_placement(&self) -> Option<Placement> {
        let stored = |placement: &Placement| self.placement_frames.get(*placement).is_some();
        let first = self.placement_frames.first().map(|(placement, _)| *placement);
        [Placement::Resting, Placement::Default].into_iter().find(stored).or(first)
    }

    /// The scale of one part, which is 1 unless the Setup says otherwise.
    pub fn scale_of(&self, part: usize) -> Vec3 {
        self.default_scale.as_ref().and_then(|scales| scales.get(part)).copied().unwrap_or(Vec3::ONE)
    }
}

/// Where on a model something is held.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "LocationType")]
pub struct Attachment {
    /// The part that holds it, or -1 for the root.
    pub part_id: i32,
    pub frame: Frame,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Light {
    pub view_space_location: Frame,
    pub color: Color,
    pub intensity: f32,
    pub falloff: f32,
    pub cone_angle: f32,
}

/// The meshes that stand in for one mesh, from near to far.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct GfxObjDegradeInfo {
    pub id: DataId,
    pub degrades: Vec<DetailLevel>,
}

open_enum! {
    /// All but `Fixed` turn to face the camera, the last three about one axis only.
    DegradeMode: u32 {
        Fixed = 1,
        Billboard = 2,
        KeepX = 3,
        KeepY = 4,
        KeepZ = 5,
    }
}

/// One of the meshes that stand in for a mesh, and the distances at which it does.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
#[doc(alias = "GfxObjInfo")]
pub struct DetailLevel {
    pub id: Id<GfxObj>,
    pub degrade_mode: DegradeMode,
    pub min_dist: f32,
    pub ideal_dist: f32,
    pub max_dist: f32,
}
