//! Whether a bot connects again when its game ends, and when.

use crate::game::Ending;
use crate::net::NetError;
use crate::net::messages::CharacterError;
use rand::{Rng, RngExt};
use std::time::Duration;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_mins(5);
/// A login that lasts this long has succeeded, and the back-off starts afresh.
const STEADY_AFTER: Duration = Duration::from_mins(1);

#[derive(Default)]
pub(super) struct Reconnection {
    in_world_since: Option<Duration>,
    pub has_ever_arrived: bool,
    /// Logins in a row that have failed, or not lasted.
    failures: u32,
    /// How many games have ended with the character in the world.
    pub disconnects: u32,
}

impl Reconnection {
    pub(super) fn note_arrival(&mut self, now: Duration) {
        self.in_world_since.get_or_insert(now);
        self.has_ever_arrived = true;
    }

    /// How long to wait before the next try. `None` if there is to be none.
    pub(super) fn after(
        &mut self,
        ending: &Ending,
        now: Duration,
        retries: u32,
        random: &mut impl Rng,
    ) -> Option<Duration> {
        let since = self.in_world_since.take();
        self.disconnects += u32::from(since.is_some());
        let was_steady = since.is_some_and(|since| now > since + STEADY_AFTER);
        self.failures = if was_steady { 1 } else { self.failures + 1 };
        if self.failures > retries || !self.may_pass(ending, since.is_some()) {
            return None;
        }
        // The wait doubles, and is spread so that a crowd does not come back all at once.
        let wait = FIRST_RETRY.saturating_mul(2_u32.saturating_pow(self.failures - 1)).min(SLOWEST_RETRY);
        Some(wait.mul_f64(random.random_range(1.0..1.25)))
    }

    /// Whether trying again may help, and would go against nobody's wishes.
    fn may_pass(&self, ending: &Ending, was_in_world: bool) -> bool {
        use CharacterError::*;
        match ending {
            Ending::LoggedInElsewhere => !was_in_world,
            Ending::Refused(Logon) | Ending::NetError(NetError::NoLogonServer | NetError::ServerClosedConnection) => {
                true
            }
            Ending::Refused(EnterGameCharacterInWorld | EnterGameCharacterInWorldServer) => true,
            Ending::Refused(LogonServerFull | ServerCrash1 | ServerCrash2) => true,
            // A server that has never let us in is more likely a wrong address than a passing fault.
            Ending::NoAnswer | Ending::Stalled | Ending::Network(_) => self.has_ever_arrived,
            Ending::WentSilent | Ending::Overflowed | Ending::LostInPortal | Ending::LoggedOut => true,
            Ending::PatchesRefused(_) => true,
            _ => false,
        }
    }
}
