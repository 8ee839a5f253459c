//! A swarm's figures as people and programs read them.

use super::tally::{RequestTally, Tally};
use super::times::Times;
use crate::macro_plan::print_totals;
use crate::output::print;
use acdream_engine::game::TimedRequest;
use acdream_engine::script::vtank::MacroTotals;
use serde::Serialize;
use std::collections::BTreeMap;

/// With this share of its ticks late, a swarm has too little CPU for its times to be trusted.
const MOST_LATE_PERCENT: f64 = 1.0;

/// What `--json` prints.
#[derive(Serialize)]
pub(super) struct Summary {
    pub bots: u64,
    pub in_world: u64,
    pub failed: u64,
    pub disconnects: u64,
    pub metres_walked: f64,
    pub ticks_late_percent: f64,
    /// 0 until one has been measured.
    pub rtt_ms_p50: f64,
    pub rtt_ms_p99: f64,
    pub seconds: f64,
    /// By each bot at the end, on average.
    pub players_seen: f64,
    pub threads: u64,
    pub answers: BTreeMap<TimedRequest, RequestSummary>,
    #[serde(flatten)]
    macro_totals: Option<MacroTotals>,
}

/// The times are `None` until one has been measured.
#[derive(Serialize)]
pub(super) struct RequestSummary {
    /// All that have ended, in any way.
    pub count: u64,
    pub refused: u64,
    pub timed_out: u64,
    pub ms_p50: Option<f64>,
    pub ms_p99: Option<f64>,
    pub ms_max: Option<f64>,
}

/// One line of the text.
pub(super) struct Figure {
    pub name: &'static str,
    pub value: String,
    pub is_bad: bool,
}

pub(super) fn to_hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn milliseconds_at(times: &Times, share: f64) -> Option<f64> {
    times.quantile(share).map(|time| to_hundredths(time.as_secs_f64() * 1000.0))
}

pub(super) fn time_text(milliseconds: Option<f64>) -> String {
    match milliseconds {
        None => "-".into(),
        Some(short) if short < 1000.0 => format!("{short:.0} ms"),
        Some(long) => format!("{:.2} s", long / 1000.0),
    }
}

pub(super) fn request_text(request: TimedRequest) -> String {
    request.name().replace('_', " ")
}

impl RequestSummary {
    fn of(tally: &RequestTally) -> Self {
        Self {
            count: tally.times.count().saturating_add(tally.refused),
            refused: tally.refused,
            timed_out: tally.timed_out,
            ms_p50: milliseconds_at(&tally.times, 0.5),
            ms_p99: milliseconds_at(&tally.times, 0.99),
            ms_max: milliseconds_at(&tally.times, 1.0),
        }
    }
}

impl Summary {
    pub(super) fn of(tally: &Tally) -> Self {
        Self {
            bots: tally.bots,
            in_world: tally.in_world,
            failed: tally.failed,
            disconnects: tally.disconnects,
            metres_walked: tally.metres_walked.round(),
            ticks_late_percent: to_hundredths(100.0 * tally.share_of_ticks_late()),
            rtt_ms_p50: milliseconds_at(&tally.round_trips, 0.5).unwrap_or_default(),
            rtt_ms_p99: milliseconds_at(&tally.round_trips, 0.99).unwrap_or_default(),
            seconds: to_hundredths(tally.seconds),
            players_seen: to_hundredths(tally.players_seen as f64 / tally.in_world.max(1) as f64),
            threads: tally.threads,
            answers: tally.answers.iter().map(|(request, tally)| (request, RequestSummary::of(tally))).collect(),
            macro_totals: tally.macro_totals.clone(),
        }
    }

    pub(super) fn figures(&self) -> [Figure; 8] {
        let figure = |name, value, is_bad| Figure { name, value, is_bad };
        let late = self.ticks_late_percent;
        [
            figure("time", format!("{:.0} s", self.seconds), false),
            figure("in world", format!("{} of {}", self.in_world, self.bots), false),
            figure("failed", self.failed.to_string(), self.failed > 0),
            figure("disconnects", self.disconnects.to_string(), self.disconnects > 0),
            figure("walked", format!("{:.2} km", self.metres_walked / 1000.0), false),
            figure("threads", self.threads.to_string(), false),
            figure("ticks late", format!("{late:.2}%"), late >= MOST_LATE_PERCENT),
            figure("round trip", format!("{:.1} ms, p99 {:.1} ms", self.rtt_ms_p50, self.rtt_ms_p99), false),
        ]
    }

    pub(super) fn print(&self) {
        for Figure { name, value, .. } in self.figures() {
            print(format_args!("{name:<12} {value}"));
        }
        print("\nanswers to      count   median      p99  slowest  refused  timed out");
        for (request, summary) in self.answers.iter().filter(|(_, summary)| summary.count > 0) {
            let RequestSummary { count, refused, timed_out, .. } = summary;
            let name = request_text(*request);
            let [median, p99, slowest] = [summary.ms_p50, summary.ms_p99, summary.ms_max].map(time_text);
            print(format_args!("{name:<12} {count:>8} {median:>8} {p99:>8} {slowest:>8} {refused:>8} {timed_out:>10}"));
        }
        if let Some(totals) = &self.macro_totals {
            print("");
            print_totals(totals);
        }
    }
}
