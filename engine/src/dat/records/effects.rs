//! Scripts, particle emitters and sounds.

use super::prelude::*;

/// Hooks to fire at set times, such as those that make a spell's particles and sound.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct PhysicsScript {
    pub id: DataId,
    pub script_data: Vec<TimedHook>,
}

#[derive(Wire, RecordPart, Debug, Clone, PartialEq)]
pub struct TimedHook {
    pub start_time: f64,
    pub hook: Hook,
}

/// The script that an object plays for each occasion.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct PhysicsScriptTable {
    pub id: DataId,
    pub script_table: Table<PlayScript, ScriptChoices>,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct ScriptChoices {
    pub scripts: Vec<ScriptChoice>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct ScriptChoice {
    /// The greatest intensity that it is played for.
    pub r#mod: f32,
    pub script_id: Id<PhysicsScript>,
}

open_enum! {
    EmitterType: u32 {
        BirthratePerSecond = 1,
        BirthratePerMetre = 2,
    }
}

open_enum! {
    /// In the parabolic types' names, L and G say whether velocity, acceleration and rotation are local or global.
    ParticleType: u32 {
        Still = 1,
        LocalVelocity = 2,
        ParabolicLvGa = 3,
        ParabolicLvGaGr = 4,
        Swarm = 5,
        Explode = 6,
        Implode = 7,
        ParabolicLvLa = 8,
        ParabolicLvLaLr = 9,
        ParabolicGvGa = 10,
        ParabolicGvGaGr = 11,
        GlobalVelocity = 12,
    }
}

/// How particles are born, move and fade.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
#[doc(alias = "ParticleEmitterInfo")]
pub struct ParticleEmitter {
    pub id: DataId,
    pub unknown: u32,
    pub emitter_type: EmitterType,
    pub particle_type: ParticleType,
    pub gfx_obj_id: Id<GfxObj>,
    pub hw_gfx_obj_id: Id<GfxObj>,
    /// An interval, in seconds or metres.
    pub birthrate: f64,
    pub max_particles: i32,
    pub initial_particles: i32,
    pub total_particles: i32,
    pub total_seconds: f64,
    pub lifespan: f64,
    pub lifespan_rand: f64,
    pub offset_dir: Vec3,
    pub min_offset: f32,
    pub max_offset: f32,
    pub a: Vec3,
    pub min_a: f32,
    pub max_a: f32,
    pub b: Vec3,
    pub min_b: f32,
    pub max_b: f32,
    pub c: Vec3,
    pub min_c: f32,
    pub max_c: f32,
    pub start_scale: f32,
    pub final_scale: f32,
    pub scale_rand: f32,
    pub start_trans: f32,
    pub final_trans: f32,
    pub trans_rand: f32,
    pub is_parent_local: bool,
}

/// A sound.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct Wave {
    pub id: DataId,
    /// A `WAVEFORMATEX`.
    #[wire(before(header_size: u32 = header.0.len()))]
    #[wire(before(data_size: u32 = data.0.len()))]
    #[wire(with = Bytes(header_size))]
    pub header: Blob,
    #[wire(with = Bytes(data_size))]
    pub data: Blob,
}

/// The sounds that an object makes for each occasion.
#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SoundTable {
    pub id: DataId,
    pub hash_key: i32,
    pub hashes: Table<u32, SoundDefaults>,
    pub sounds: Table<SoundType, SoundChoices>,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct SoundDefaults {
    pub priority: f32,
    pub probability: f32,
    pub volume: f32,
}

#[derive(Wire, RecordPart, Debug, Clone, Default, PartialEq)]
pub struct SoundChoices {
    pub entries: Vec<SoundChoice>,
    pub unknown: i32,
}

#[derive(Wire, RecordPart, Debug, Clone, Copy, Default, PartialEq)]
pub struct SoundChoice {
    pub id: Id<Wave>,
    pub priority: f32,
    pub probability: f32,
    pub volume: f32,
}
