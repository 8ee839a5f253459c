//! One declaration for each type of record, grouped by subject.
//!
//! Field names follow DatReaderWriter's, which most AC developers know, in snake case.

mod animation;
mod appearance;
mod bsp;
mod cells;
mod character;
mod effects;
mod geometry;
mod hooks;
mod input;
mod interface;
mod language;
mod lookup;
mod models;
mod motion_commands;
mod occasions;
mod properties;
mod region;
mod rules;
mod sky;
mod spells;
mod surfaces;

pub use {
    animation::*, appearance::*, bsp::*, cells::*, character::*, effects::*, geometry::*, hooks::*, input::*,
    interface::*, language::*, lookup::*, models::*, motion_commands::*, occasions::*, properties::*, region::*,
    rules::*, sky::*, spells::*, surfaces::*,
};

/// What nearly every declaration needs.
mod prelude {
    pub(super) use super::*;
    pub(super) use crate::dat::{DataId, Id};
    pub(super) use crate::space::{Frame, Position};
    pub(super) use crate::wire::*;
    pub(super) use glam::Vec3;
    pub(super) use smallvec::SmallVec;
}
