//! The step by which a game's time passes.

use std::time::Duration;

/// Physics steps at retail's rate, whatever the frame rate.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);
