//! Every message as one declaration. The four enums here list them; their larger parts are grouped by subject.
//!
//! A variant has the name that ACE gives the message.

mod actions;
mod client;
mod events;
mod login;
mod movement;
mod objects;
mod qualities;
mod server;

pub use {actions::*, client::*, events::*, login::*, movement::*, objects::*, qualities::*, server::*};

/// What nearly every declaration needs.
mod prelude {
    pub(super) use super::*;
    pub(super) use crate::dat::records::*;
    pub(super) use crate::dat::{DataId, Id};
    pub(super) use crate::space::{CellId, Guid, Position};
    pub(super) use crate::wire::*;
    pub(super) use glam::Vec3;
}
