//! What an object is told to do, and the tables in which it looks that up.

use crate::dat::Id;
use crate::dat::records::{HookAction, PhysicsScript, PhysicsScriptTable, PlayScript, Setup, SoundTable, SoundType};

/// The tables that give an object's scripts and sounds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct EffectTables {
    pub scripts: Id<PhysicsScriptTable>,
    pub sounds: Id<SoundTable>,
    /// What a hook that asks for the default script plays, with its intensity.
    pub default: Option<(PlayScript, f32)>,
}

impl EffectTables {
    /// The tables that a Setup gives by default.
    pub fn of(setup: &Setup) -> Self {
        Self { scripts: setup.default_script_table, sounds: setup.default_sound_table, default: None }
    }
}

/// Something for an object to do, from the server or from its animation.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    Script(Id<PhysicsScript>),
    /// The script that the object's table has for a type and an intensity.
    ScriptOfType(PlayScript, f32),
    /// The sound that the object's table has for a type, at a volume.
    Sound(SoundType, f32),
    Hook(HookAction),
    /// A sound of the interface's table, which is heard alike wherever the object is.
    InterfaceSound(SoundType),
    /// The flash of an object that has just been selected. It ends that of any other.
    Flash,
}
