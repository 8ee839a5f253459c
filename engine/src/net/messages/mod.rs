//! Every message that ACE sends or handles, as one declaration. Four enums list them, under ACE's names; their larger
//! parts are grouped by subject.

mod actions;
mod appraisal;
mod chat;
mod client;
mod combat;
mod creation;
mod error_sentences;
mod errors;
mod events;
mod housing;
mod inventory;
mod login;
mod movement;
mod objects;
mod options;
mod pastimes;
mod patching;
mod properties;
mod property_keys;
mod property_values;
mod qualities;
mod server;
mod social;
mod weenie;
mod weenie_properties;

pub use {actions::*, client::*, events::*, server::*};
pub use {appraisal::*, chat::*, combat::*, creation::*, errors::*, housing::*, inventory::*, login::*, movement::*};
pub use {
    objects::*, options::*, pastimes::*, patching::*, properties::*, property_keys::*, property_values::*,
    qualities::*, social::*, weenie::*,
};

/// What nearly every declaration needs.
mod prelude {
    pub(super) use super::*;
    pub(super) use crate::dat::records::{
        AttackHeight, GfxObj, ItemType, Iteration, MotionCommand, MotionIndex, MotionTable, ObjDesc, Palette,
        ParentLocation, PhysicsScriptTable, Placement, PlayScript, PropertyAttribute, RenderSurface, Setup, Skill,
        SoundTable, SoundType, SurfaceTexture,
    };
    pub(super) use crate::dat::{DataId, Id};
    pub(super) use crate::space::{CellId, Frame, Guid, Position};
    pub(super) use crate::wire::*;
    pub(super) use glam::Vec3;
}
