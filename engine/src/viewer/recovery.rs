//! Goes on after the graphics device has failed, as one does when its driver is reset or its memory is used up.

use super::Display;
use crate::render::RenderError;
use std::time::{Duration, Instant};

/// A device that fails again within this time is being asked for too much.
const SOON: Duration = Duration::from_secs(60);
/// While a driver is being reset, no device can be opened.
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// After so many failures, each soon after the last, nothing more can be tried.
const MOST_IN_A_ROW: u32 = 30;

/// Gives a display a new device when its own has failed.
#[derive(Default)]
pub struct Recovery {
    last_try: Option<Instant>,
    tries_in_a_row: u32,
    steps_lowered: usize,
    /// Whether the last try opened no device, so that the failure which is still there is no new one.
    is_waiting: bool,
}

/// What became of a display that was looked at.
#[derive(Debug, PartialEq)]
pub enum Health {
    /// Nothing has gone wrong.
    Working,
    /// It has a new device. This is what to tell the user.
    Reopened(String),
    /// It has none yet.
    Waiting,
}

impl Recovery {
    /// Call it before each frame. It fails only when a new device has been tried for long in vain.
    pub fn check(&mut self, display: &mut impl Display, now: Instant) -> Result<Health, RenderError> {
        let Err(failure) = display.canvas().gpu.check() else { return Ok(Health::Working) };
        let since_last = self.last_try.map_or(Duration::MAX, |last| now.saturating_duration_since(last));
        if since_last < RETRY_EVERY {
            return Ok(Health::Waiting);
        }
        self.last_try = Some(now);
        self.tries_in_a_row = if since_last < SOON { self.tries_in_a_row + 1 } else { 1 };
        if self.tries_in_a_row > MOST_IN_A_ROW {
            return Err(failure);
        }
        if !self.is_waiting && (failure == RenderError::OutOfMemory || since_last < SOON) {
            self.steps_lowered += 1;
        }
        self.is_waiting = display.reopen(self.steps_lowered).is_err();
        if self.is_waiting {
            return Ok(Health::Waiting);
        }
        let outcome = if self.steps_lowered > 0 { "at a lower quality until the next start" } else { "as before" };
        Ok(Health::Reopened(format!("{failure}; drawing goes on {outcome}")))
    }
}
