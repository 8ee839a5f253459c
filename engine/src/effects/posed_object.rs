//! Where an object is and how it stands, which its effects are told each time that they advance.

use crate::land::Model;
use crate::space::{Frame, Position};

/// An object as it stands at this moment.
#[derive(Clone, Copy)]
pub struct PosedObject<'a> {
    pub model: &'a Model,
    pub position: Position,
    pub scale: f32,
    pub pose: &'a [Frame],
    /// Whether the eye is near. Far from it, endless emitters stand still.
    pub is_watched: bool,
}
