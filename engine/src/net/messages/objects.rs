//! What a server says of an object's body, looks and holder.

use super::prelude::*;

/// All that is sent of an object when it comes into view.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ObjectDescription {
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub object_description: ObjDesc,
    pub physics_description: PhysicsDescription,
    #[wire(with = AsAceWrites)]
    pub weenie_description: WeenieDescription,
}

/// An object's appearance after a change, as of clothes.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct ObjDescUpdate {
    pub object_id: Guid,
    #[wire(with = AsAceWrites)]
    pub object_description: ObjDesc,
    pub instance: SequenceNumber,
    pub visual: SequenceNumber,
}

/// The news that an item now hangs from another object.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Parenting {
    pub parent_id: Guid,
    pub child_id: Guid,
    pub location: ParentLocation,
    pub placement: Placement,
    /// The parent's.
    pub instance: SequenceNumber,
    pub child_position: SequenceNumber,
}

flags! {
    /// How an object moves, collides and is drawn.
    PhysicsState: u32 {
        STATIC = 0x1 as "Static",
        UNUSED1 = 0x2 as "Unused1",
        ETHEREAL = 0x4 as "Ethereal",
        REPORT_COLLISIONS = 0x8 as "ReportCollisions",
        IGNORE_COLLISIONS = 0x10 as "IgnoreCollisions",
        NO_DRAW = 0x20 as "NoDraw",
        MISSILE = 0x40 as "Missile",
        PUSHABLE = 0x80 as "Pushable",
        ALIGN_PATH = 0x100 as "AlignPath",
        PATH_CLIPPED = 0x200 as "PathClipped",
        GRAVITY = 0x400 as "Gravity",
        LIGHTING_ON = 0x800 as "LightingOn",
        PARTICLE_EMITTER = 0x1000 as "ParticleEmitter",
        UNUSED2 = 0x2000 as "Unused2",
        HIDDEN = 0x4000 as "Hidden",
        SCRIPTED_COLLISION = 0x8000 as "ScriptedCollision",
        HAS_PHYSICS_BSP = 0x10000 as "HasPhysicsBSP",
        INELASTIC = 0x20000 as "Inelastic",
        HAS_DEFAULT_ANIM = 0x40000 as "HasDefaultAnim",
        HAS_DEFAULT_SCRIPT = 0x80000 as "HasDefaultScript",
        CLOAKED = 0x100000 as "Cloaked",
        REPORT_COLLISIONS_AS_ENVIRONMENT = 0x200000 as "ReportCollisionsAsEnvironment",
        EDGE_SLIDE = 0x400000 as "EdgeSlide",
        SLEDDING = 0x800000 as "Sledding",
        FROZEN = 0x1000000 as "Frozen",
    }
}

open_enum! {
    /// A fog or a sound that an administrator lays over the world.
    EnvironChangeType: u32 {
        Clear = 0x0,
        RedFog = 0x1,
        BlueFog = 0x2,
        WhiteFog = 0x3,
        GreenFog = 0x4,
        BlackFog = 0x5,
        BlackFog2 = 0x6,
        RoarSound = 0x65,
        BellSound = 0x66,
        Chant1Sound = 0x67,
        Chant2Sound = 0x68,
        DarkWhispers1Sound = 0x69,
        DarkWhispers2Sound = 0x6A,
        DarkLaughSound = 0x6B,
        DarkWindSound = 0x6C,
        DarkSpeechSound = 0x6D,
        DrumsSound = 0x6E,
        GhostSpeakSound = 0x6F,
        BreathingSound = 0x70,
        HowlSound = 0x71,
        LostSoulsSound = 0x72,
        SquealSound = 0x75,
        Thunder1Sound = 0x76,
        Thunder2Sound = 0x77,
        Thunder3Sound = 0x78,
        Thunder4Sound = 0x79,
        Thunder5Sound = 0x7A,
        Thunder6Sound = 0x7B,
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

/// An object's model, place and motion.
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
    pub default_script: Option<PlayScript>,
    #[wire(flag(flags, 0x4000))]
    pub default_script_intensity: Option<f32>,
    pub stamps: ObjectSequences,
}
