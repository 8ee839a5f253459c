//! ACE's test for a client whose clock has been sped up.

use std::time::Duration;

/// The two clocks may drift apart by this many seconds.
const TOLERANCE: f64 = 2.0;
/// The drift must grow by this many seconds to count as getting worse.
const GROWTH: f64 = 0.01;
/// A client fails after this many echoes in a row have shown the drift getting worse.
const STRIKES: u32 = 10;

#[derive(Default)]
pub(super) struct EchoCheck {
    /// How far our clock was ahead at the first echo.
    first_lead: Option<f64>,
    drift: f64,
    strikes: u32,
}

impl EchoCheck {
    pub(super) fn hear(&mut self, client_time: f32, now: Duration) {
        let lead = now.as_secs_f64() - f64::from(client_time);
        let drift = (lead - *self.first_lead.get_or_insert(lead)).abs();
        let is_worse = drift > TOLERANCE && drift - self.drift > GROWTH;
        if is_worse {
            self.drift = drift;
            self.strikes += 1;
        } else {
            self.drift = 0.0;
            self.strikes = 0;
        }
    }

    /// Reports a failure only once, and then starts the check again.
    pub(super) fn has_failed(&mut self) -> bool {
        let has_failed = self.strikes >= STRIKES;
        if has_failed {
            *self = Self::default();
        }
        has_failed
    }
}
