//! Tells the player what has gone wrong, without saying it over and over.

use super::Macro;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

const REMEMBERED_COMPLAINTS: usize = 64;

/// The same complaint is not made again for this long, as a rule that has a mistake meets it at every look.
const BETWEEN_COMPLAINTS: Duration = Duration::from_mins(10);

/// Each with the time at which it was made. The latest is last.
#[derive(Default)]
pub(super) struct Complaints(RefCell<VecDeque<(String, Duration)>>);

impl Macro {
    /// Tells the player of something that has gone wrong, unless that was done a short while ago.
    pub(super) fn complain(&self, text: String) {
        let now = self.bot().now();
        let mut complaints = self.memory().complaints.0.borrow_mut();
        complaints.retain(|(_, made_at)| now < *made_at + BETWEEN_COMPLAINTS);
        if complaints.iter().any(|(earlier, _)| *earlier == text) {
            return;
        }
        if complaints.len() == REMEMBERED_COMPLAINTS {
            complaints.pop_front();
        }
        self.note(crate::net::conceal(&text));
        complaints.push_back((text, now));
    }
}
