//! What a server says of an object's body, looks and holder.

use super::prelude::*;

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ObjectDescription {
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub object_description: ObjDesc,
    pub physics_description: PhysicsDescription,
    #[wire(with = AsAceWrites)]
    pub weenie_description: WeenieDescription,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct NewLooks {
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub object_description: ObjDesc,
    pub instance: Stamp,
    pub visual: Stamp,
}

#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Parenting {
    pub parent_id: Guid,
    pub child_id: Guid,
    pub location: ParentLocation,
    pub placement: Placement,
    /// The parent's.
    pub instance: Stamp,
    pub child_position: Stamp,
}

flags! {
    PhysicsState: u32 {
        STATIC = 0x1,
        ETHEREAL = 0x4,
        REPORT_COLLISIONS = 0x8,
        IGNORE_COLLISIONS = 0x10,
        NO_DRAW = 0x20,
        MISSILE = 0x40,
        PUSHABLE = 0x80,
        ALIGN_PATH = 0x100,
        PATH_CLIPPED = 0x200,
        GRAVITY = 0x400,
        LIGHTING_ON = 0x800,
        PARTICLE_EMITTER = 0x1000,
        HIDDEN = 0x4000,
        SCRIPTED_COLLISION = 0x8000,
        HAS_PHYSICS_BSP = 0x10000,
        INELASTIC = 0x20000,
        HAS_DEFAULT_ANIMATION = 0x40000,
        HAS_DEFAULT_SCRIPT = 0x80000,
        CLOAKED = 0x100000,
        REPORT_AS_ENVIRONMENT = 0x200000,
        EDGE_SLIDE = 0x400000,
        SLEDDING = 0x800000,
        FROZEN = 0x1000000,
    }
}

/// The holder of an item, or an item of a holder, and where it hangs.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Holding {
    pub object_id: Guid,
    pub location: ParentLocation,
}

/// A motion, behind its length in bytes. With none, the flag that follows it is absent too.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct InitialMovement {
    #[wire(with = Measured)]
    pub movement: Option<Movement>,
    #[wire(when = movement.is_some())]
    pub autonomous: Option<bool>,
}

#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PhysicsDescription {
    #[wire(before(flags: u32 = 0))]
    pub state: PhysicsState,
    #[wire(flag(flags, 0x10000))]
    pub movement: Option<InitialMovement>,
    #[wire(flag(flags, 0x20000))]
    pub placement: Option<Placement>,
    #[wire(flag(flags, 0x8000))]
    pub position: Option<Position>,
    #[wire(flag(flags, 0x2))]
    pub motion_id: Option<Id<MotionTable>>,
    #[wire(flag(flags, 0x800))]
    pub sound_id: Option<Id<SoundTable>>,
    #[wire(flag(flags, 0x1000))]
    pub physics_script_id: Option<Id<PhysicsScriptTable>>,
    #[wire(flag(flags, 0x1))]
    pub setup_id: Option<DataId>,
    #[wire(flag(flags, 0x20))]
    pub parent: Option<Holding>,
    #[wire(flag(flags, 0x40))]
    pub children: Option<Vec<Holding>>,
    #[wire(flag(flags, 0x80))]
    pub scale: Option<f32>,
    #[wire(flag(flags, 0x100))]
    pub friction: Option<f32>,
    #[wire(flag(flags, 0x200))]
    pub elasticity: Option<f32>,
    #[wire(flag(flags, 0x40000))]
    pub translucency: Option<f32>,
    #[wire(flag(flags, 0x4))]
    pub velocity: Option<Vec3>,
    #[wire(flag(flags, 0x8))]
    pub acceleration: Option<Vec3>,
    #[wire(flag(flags, 0x10))]
    pub omega: Option<Vec3>,
    #[wire(flag(flags, 0x2000))]
    pub default_script: Option<ScriptType>,
    #[wire(flag(flags, 0x4000))]
    pub default_script_intensity: Option<f32>,
    pub stamps: Stamps,
}
