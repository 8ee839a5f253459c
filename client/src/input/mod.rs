//! The keyboard: what can be asked for, which keys ask for it, and which are down.

mod action;
mod bindings;
mod chord;
mod held;

pub(crate) use action::{Action, ActionId, CameraMode, Hold, Opening};
pub(crate) use bindings::Bindings;
pub(crate) use chord::{Chord, Key, Modifiers};
pub(crate) use held::Keys;
