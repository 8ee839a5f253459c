//! What has been counted of a swarm. Those of threads and of shards add up to that of the whole.

use super::times::Times;
use acdream_engine::game::{AnswerOutcome, AnswerTime, TimedRequest};
use acdream_engine::script::vtank::MacroTotals;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// It is stored in result files, so a change to it needs a new version of those.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub bots: u64,
    pub in_world: u64,
    /// The bots that are out of the game for good, or whose script has failed.
    pub failed: u64,
    pub disconnects: u64,
    pub metres_walked: f64,
    /// The other players that each bot knew of at the end, summed over the bots. It is 0 until then.
    #[serde(default)]
    pub players_seen: u64,
    pub threads: u64,
    pub ticks: u64,
    pub late_ticks: u64,
    /// Since the first login.
    pub seconds: f64,
    pub round_trips: Times,
    pub answers: Answers,
    /// `None` unless the bots run the macro.
    pub macro_totals: Option<MacroTotals>,
}

impl Tally {
    /// Adds the figures of bots that have played at the same time.
    pub(super) fn add(&mut self, other: &Self) {
        self.bots = self.bots.saturating_add(other.bots);
        self.in_world = self.in_world.saturating_add(other.in_world);
        self.failed = self.failed.saturating_add(other.failed);
        self.disconnects = self.disconnects.saturating_add(other.disconnects);
        self.metres_walked += other.metres_walked;
        self.players_seen = self.players_seen.saturating_add(other.players_seen);
        self.threads = self.threads.saturating_add(other.threads);
        self.ticks = self.ticks.saturating_add(other.ticks);
        self.late_ticks = self.late_ticks.saturating_add(other.late_ticks);
        self.seconds = self.seconds.max(other.seconds);
        self.round_trips.add(&other.round_trips);
        self.answers.add(&other.answers);
        if let Some(totals) = &other.macro_totals {
            self.macro_totals.get_or_insert_default().add(totals);
        }
    }

    /// From 0 to 1.
    pub(super) fn share_of_ticks_late(&self) -> f64 {
        self.late_ticks as f64 / self.ticks.max(1) as f64
    }
}

/// How the server has answered one kind of request.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RequestTally {
    /// A request that has timed out is among these with the time that it waited, so that it raises the percentiles. A
    /// refusal is quick and would lower them, so it is not.
    pub times: Times,
    pub refused: u64,
    pub timed_out: u64,
}

/// How the server has answered each kind of request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Answers(BTreeMap<TimedRequest, RequestTally>);

/// Each kind is there from the start, since Prometheus would miss the first step of a counter that came later.
impl Default for Answers {
    fn default() -> Self {
        Self(TimedRequest::ALL.map(|request| (request, RequestTally::default())).into())
    }
}

impl Answers {
    pub(super) fn record(&mut self, answer: AnswerTime) {
        let tally = self.0.entry(answer.request).or_default();
        match answer.outcome {
            AnswerOutcome::Done => tally.times.record(answer.time),
            AnswerOutcome::Refused => tally.refused += 1,
            AnswerOutcome::TimedOut => {
                tally.times.record(answer.time);
                tally.timed_out += 1;
            }
        }
    }

    fn add(&mut self, other: &Self) {
        for (request, more) in other.iter() {
            let tally = self.0.entry(request).or_default();
            tally.times.add(&more.times);
            tally.refused = tally.refused.saturating_add(more.refused);
            tally.timed_out = tally.timed_out.saturating_add(more.timed_out);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (TimedRequest, &RequestTally)> {
        self.0.iter().map(|(request, tally)| (*request, tally))
    }
}
