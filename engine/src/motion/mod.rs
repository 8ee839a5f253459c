//! Motion tables and animations: how a body is posed, and how far its animations carry it.

mod animator;
mod interpreted;
mod named;
mod sequence;
mod table;

pub use animator::{Animator, Stride};
pub use interpreted::{Controls, InterpretedMotion};
pub(crate) use interpreted::{
    FASTEST_MOUSE_TURN_RATE, OVERLOADED, RUN_SPEED, RUNNING_TURN_RATE, TURN_SPEED, jump_speed, retail_run_rate,
    run_rate, sane_rate,
};
pub use named::NamedMotion;
