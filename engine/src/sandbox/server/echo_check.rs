//! ACE's test for a client whose clock has been sped up.

use std::time::Duration;

/// Seconds by which the two clocks may come to differ, and by which that must grow to count as drifting further.
const TOLERANCE: f64 = 2.0;
const GROWTH: f64 = 0.01;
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
        (self.drift, self.strikes) = if is_worse { (drift, self.strikes + 1) } else { (0.0, 0) };
    }

    /// Says so once, and starts afresh.
    pub(super) fn has_failed(&mut self) -> bool {
        let has_failed = self.strikes >= STRIKES;
        if has_failed {
            *self = Self::default();
        }
        has_failed
    }
}
