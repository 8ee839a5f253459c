//! What a sweep gives back.

use super::Contact;
use crate::space::{Guid, Position};
use glam::Vec3;
use smallvec::SmallVec;

/// Where a sweep ended, and what it met.
#[derive(Debug, Clone, Default, PartialEq)]
#[doc(alias = "CollisionInfo")]
pub struct TransitionResult {
    /// False if the mover could not set out. It then stays as it was, but for `velocity_killed`.
    pub ok: bool,
    pub position: Position,
    /// The surface that the mover rests against at the end.
    pub contact: Option<Contact>,
    /// The level normal of the wall that the mover slid along.
    pub sliding_normal: Option<Vec3>,
    /// The normal of the last surface that turned the mover aside or stopped it.
    pub collision_normal: Option<Vec3>,
    pub collided_with_environment: bool,
    /// Live objects that were touched, ethereal ones included.
    pub objects_hit: SmallVec<[Guid; 8]>,
    /// How many steps in a row got nowhere while off the ground.
    pub stationary_fall: u8,
    /// Whether the mover has lost all its velocity.
    pub velocity_killed: bool,
}

impl TransitionResult {
    pub fn is_on_walkable(&self) -> bool {
        self.contact.is_some_and(|contact| contact.is_walkable())
    }
}
