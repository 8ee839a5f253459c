//! Collision and movement by retail's rules.
//!
//! A [`PhysicsWorld`] holds the landblocks and live objects that can be run into. [`PhysicsWorld::sweep`] carries a
//! [`Mover`] through it along one short path, which retail calls a transition. A [`Body`] adds velocity, gravity and
//! friction to that, tick by tick.

mod block;
mod body;
mod bsp;
pub mod cases;
mod cells;
mod doorways;
mod face;
mod faults;
mod mover;
mod obstacle;
mod obstruction;
mod openings;
mod outline;
mod overlaps;
mod records;
mod result;
mod shadows;
mod trace;
mod transition;
mod traversal;
mod world;

pub use block::{CollisionBlock, CollisionBlocks};
pub use body::Body;
pub use doorways::{Blockage, Doorway, DoorwaySurvey};
pub use faults::BuildingFault;
pub use mover::{Contact, ContactState, KillerStatus, Mover, MoverFlags};
pub use obstacle::{LiveObject, Solidity};
pub use obstruction::Obstruction;
pub use openings::{nearest_opening, opening_ahead, sills_level_with};
pub use outline::Outline;
pub use result::TransitionResult;
pub use trace::{Collider, Decision, Trace};
pub use traversal::BspTraversal;
pub use world::{PhysicsWorld, TouchedCells};

/// The least z of the normal of ground that can be stood on, a slope of about 48 degrees.
#[doc(alias = "FloorZ")]
pub const WALKABLE_Z: f32 = 0.664_174_14;
/// The least z of the normal of a surface that stops a fall, a slope of 85 degrees.
const LANDING_Z: f32 = 0.087_155_7;
/// After this many steps in a row that get nowhere, a falling mover counts as wedged and is given a floor.
const WEDGED_STEPS: u8 = 3;
