//! The player's titles, and the contracts by which it follows its quests.

use super::{GameState, Interactions};
use crate::game::Event;
use crate::game::limits::{LONGEST_LIST, push_within_limit};
use crate::net::messages::{ContractId, ContractProgress, ContractStage, GameEvent, TitleId};
use crate::text::rough_time;
use std::sync::Arc;
use std::time::Duration;

/// The titles that the player has earned.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Titles {
    /// The one that others see.
    pub shown: Option<TitleId>,
    pub earned: Vec<TitleId>,
}

/// One of the player's contracts. The dats have its name and its places: see [`crate::game::GameTables::contract`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TrackedContract {
    progress: ContractProgress,
    /// The server's times count from then.
    heard_at: Duration,
}

/// How far a contract has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContractStatus {
    Available,
    /// With the time that is left, if it has a limit.
    InProgress(Option<Duration>),
    /// With the number of kills or items so far.
    Counting(u32),
    /// It is done, and can be done again after this long.
    RepeatsIn(Duration),
    Done,
}

impl TrackedContract {
    /// `now` is on the game's clock.
    pub fn status(&self, now: Duration) -> ContractStatus {
        let left =
            |seconds: f64| Duration::try_from_secs_f64(seconds).ok()?.checked_sub(now.saturating_sub(self.heard_at));
        let ContractProgress { stage, time_when_done, time_when_repeats, .. } = self.progress;
        match stage {
            ContractStage::InProgress => {
                ContractStatus::InProgress(left(time_when_done).filter(|left| !left.is_zero()))
            }
            ContractStage::DoneOrPendingRepeat if time_when_repeats > 0.0 => {
                left(time_when_repeats).map_or(ContractStatus::Available, ContractStatus::RepeatsIn)
            }
            ContractStage::DoneOrPendingRepeat => ContractStatus::Done,
            _ => match u32::from(stage).checked_sub(ContractStage::ProgressCounter.into()) {
                Some(count) => ContractStatus::Counting(count),
                None => ContractStatus::Available,
            },
        }
    }
}

impl GameState<'_> {
    /// A contract's status in a few words.
    pub fn contract_progress(self, id: ContractId, status: ContractStatus) -> String {
        match status {
            ContractStatus::Available => "Available".into(),
            ContractStatus::InProgress(None) => "In progress".into(),
            ContractStatus::InProgress(Some(left)) => format!("In progress, {} left", rough_time(left)),
            ContractStatus::Counting(count) => {
                match self.tables.contract(id).map(|contract| &contract.description_progress) {
                    Some(template) if !template.is_empty() => template.replacen("%d", &count.to_string(), 1),
                    _ => format!("In progress: {count}"),
                }
            }
            ContractStatus::RepeatsIn(wait) => format!("Done, again in {}", rough_time(wait)),
            ContractStatus::Done => "Done".into(),
        }
    }
}

impl Interactions {
    pub(super) fn learn_of_contracts(&mut self, event: &GameEvent, heard_at: Duration) -> Option<Event> {
        match *event {
            GameEvent::CharacterTitle { display_title, ref titles, .. } => {
                // ACE lists a title 0 for a character whose profession has none.
                let earned = titles.iter().filter(|title| title.0 != 0).take(LONGEST_LIST).copied().collect();
                self.titles = Arc::new(Titles { shown: Some(display_title).filter(|title| title.0 != 0), earned });
                None
            }
            GameEvent::UpdateTitle { title_id: title, is_displayed } => {
                let titles = Arc::make_mut(&mut self.titles);
                if !titles.earned.contains(&title) {
                    push_within_limit(&mut titles.earned, title);
                }
                if is_displayed {
                    titles.shown = Some(title);
                }
                Some(Event::Title { title, is_shown: is_displayed })
            }
            GameEvent::SendClientContractTrackerTable(ref list) => {
                let listed = list.contracts.values().take(LONGEST_LIST);
                let tracked = listed.map(|&progress| (progress.contract_id, TrackedContract { progress, heard_at }));
                self.contracts = Arc::new(tracked.collect());
                None
            }
            GameEvent::SendClientContractTracker { contract: progress, is_deleted, .. } => {
                let contracts = Arc::make_mut(&mut self.contracts);
                contracts.remove(&progress.contract_id);
                if !is_deleted && contracts.len() < LONGEST_LIST {
                    contracts.insert(progress.contract_id, TrackedContract { progress, heard_at });
                }
                Some(Event::Contract { contract: progress.contract_id, is_removed: is_deleted })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contracts_times_count_from_when_they_were_heard() {
        let seconds = Duration::from_secs;
        let status = |stage: u32, time: f64, now| {
            let progress = ContractProgress {
                stage: stage.into(),
                time_when_done: time,
                time_when_repeats: time,
                ..Default::default()
            };
            TrackedContract { progress, heard_at: seconds(100) }.status(seconds(now))
        };
        assert_eq!(status(2, 60.0, 110), ContractStatus::InProgress(Some(seconds(50))));
        assert_eq!(status(2, f64::NAN, 110), ContractStatus::InProgress(None));
        assert_eq!(status(3, 60.0, 110), ContractStatus::RepeatsIn(seconds(50)));
        assert_eq!(status(3, 60.0, 161), ContractStatus::Available);
        assert_eq!(status(3, 0.0, 110), ContractStatus::Done);
        assert_eq!(status(11, 0.0, 110), ContractStatus::Counting(7));
    }
}
