//! Asks for appraisals, and remembers when the latest came.

use super::Macro;
use crate::driver::{next_tick, poll_once};
use crate::game::Command;
use crate::script::Result;
use crate::space::Guid;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::task::Poll;

/// So many appraisals are asked for together.
const APPRAISALS_AT_ONCE: usize = 16;
const REMEMBERED_APPRAISALS: usize = 256;

/// Each object with the time of its appraisal, in whole seconds since 1970. The latest is last.
#[derive(Default)]
pub(super) struct AppraisalTimes(RefCell<VecDeque<(Guid, u32)>>);

impl Macro {
    pub(super) fn note_appraisal(&self, object: Guid) {
        let mut appraisals = self.memory().appraisal_times.0.borrow_mut();
        if appraisals.len() == REMEMBERED_APPRAISALS {
            appraisals.pop_front();
        }
        appraisals.push_back((object, self.bot().unix_time().as_secs() as u32));
    }

    pub(super) fn appraised_at(&self, object: Guid) -> Option<u32> {
        let appraisals = self.memory().appraisal_times.0.borrow();
        appraisals.iter().rfind(|(appraised, _)| *appraised == object).map(|(_, time)| *time)
    }

    /// Asks for several at a time, since each takes a round trip.
    pub(super) async fn appraise_all(&self, objects: &[Guid]) -> Result<()> {
        for batch in objects.chunks(APPRAISALS_AT_ONCE) {
            let mut waiting: Vec<_> =
                batch.iter().map(|item| Box::pin(self.bot().run(Command::Appraise(*item)))).collect();
            while !waiting.is_empty() {
                for index in (0..waiting.len()).rev() {
                    if let Poll::Ready(result) = poll_once(waiting[index].as_mut()) {
                        result?;
                        drop(waiting.swap_remove(index));
                    }
                }
                next_tick().await;
            }
        }
        Ok(())
    }
}
