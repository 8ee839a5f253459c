//! What an animation or a script makes happen at some moment.

use super::prelude::*;

open_enum! {
    HookDirection: i32 {
        Backward = -1,
        Both = 0,
        Forward = 1,
    }
}

/// An action, and the direction of play in which it fires.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[doc(alias = "AnimationHook")]
pub struct Hook {
    #[wire(before(tag: u32 = action.tag()))]
    pub direction: HookDirection,
    #[wire(with = Tagged(tag))]
    pub action: HookAction,
}

/// A value that goes from `start` to `end` in `time` seconds.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct Ramp {
    pub start: f32,
    pub end: f32,
    pub time: f32,
}

/// Which emitter to create, and where it hangs.
#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct EmitterHook {
    pub emitter_info_id: Id<ParticleEmitter>,
    /// The part that it hangs from, or 0xFFFFFFFF for the root.
    pub part_index: u32,
    pub offset: Frame,
    /// Names the emitter for later hooks, unless 0.
    pub emitter_id: u32,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct AttackCone {
    pub part_index: u32,
    pub left_x: f32,
    pub left_y: f32,
    pub right_x: f32,
    pub right_y: f32,
    pub radius: f32,
    pub height: f32,
}

/// What a hook does.
#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
#[repr(u32)]
#[non_exhaustive]
pub enum HookAction {
    NoOp = 0,
    Sound {
        id: Id<Wave>,
    } = 1,
    SoundTable {
        sound_type: SoundType,
    } = 2,
    Attack {
        attack_cone: AttackCone,
    } = 3,
    AnimationDone = 4,
    ReplaceObject {
        part_index: u8,
        #[wire(with = Packed(0x0100_0000), pad)]
        part_id: Id<GfxObj>,
    } = 5,
    Ethereal {
        ethereal: bool,
    } = 6,
    TransparentPart {
        part_index: u32,
        ramp: Ramp,
    } = 7,
    Luminous {
        ramp: Ramp,
    } = 8,
    LuminousPart {
        part_index: u32,
        ramp: Ramp,
    } = 9,
    Diffuse {
        ramp: Ramp,
    } = 10,
    DiffusePart {
        part_index: u32,
        ramp: Ramp,
    } = 11,
    Scale {
        end: f32,
        time: f32,
    } = 12,
    CreateParticle(EmitterHook) = 13,
    DestroyParticle {
        emitter_id: u32,
    } = 14,
    StopParticle {
        emitter_id: u32,
    } = 15,
    NoDraw {
        no_draw: bool,
    } = 16,
    DefaultScript = 17,
    DefaultScriptPart {
        part_index: u32,
    } = 18,
    CallPES {
        pes: Id<PhysicsScript>,
        /// The upper end of a random delay.
        pause: f32,
    } = 19,
    Transparent {
        ramp: Ramp,
    } = 20,
    SoundTweaked {
        sound_id: Id<Wave>,
        priority: f32,
        probability: f32,
        volume: f32,
    } = 21,
    SetOmega {
        axis: Vec3,
    } = 22,
    TextureVelocity {
        u_speed: f32,
        v_speed: f32,
    } = 23,
    TextureVelocityPart {
        part_index: u32,
        u_speed: f32,
        v_speed: f32,
    } = 24,
    SetLight {
        lights_on: bool,
    } = 25,
    CreateBlockingParticle(EmitterHook) = 26,
}

impl HookAction {
    /// The part of a model that it acts on or hangs from. `None` for the root or the whole.
    pub fn part(&self) -> Option<u32> {
        let part = match self {
            Self::Attack { attack_cone } => attack_cone.part_index,
            Self::ReplaceObject { part_index, .. } => (*part_index).into(),
            Self::CreateParticle(hook) | Self::CreateBlockingParticle(hook) => hook.part_index,
            Self::TransparentPart { part_index, .. }
            | Self::LuminousPart { part_index, .. }
            | Self::DiffusePart { part_index, .. }
            | Self::DefaultScriptPart { part_index }
            | Self::TextureVelocityPart { part_index, .. } => *part_index,
            _ => return None,
        };
        (part != u32::MAX).then_some(part)
    }
}
