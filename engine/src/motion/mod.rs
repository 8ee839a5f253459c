//! Motion tables and animations: how a body is posed, and how far its animations carry it.

mod animator;
mod gait;
mod sequence;
mod table;

pub use animator::{Animator, Stride};
pub use gait::{Controls, Gait};
pub(crate) use gait::{jump_speed, run_rate};
