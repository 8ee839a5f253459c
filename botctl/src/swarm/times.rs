//! A histogram of times. Two of them add up to just what one would have made of all their times.

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// So a time is known to within 1%.
const SIGNIFICANT_DIGITS: u8 = 2;
/// A longer time counts as this. Every wait is given up long before.
const LONGEST: Duration = Duration::from_hours(1);
/// No run comes near this count, and a million such files can be added up without an overflow.
const MOST_STORED: u64 = 1 << 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredTimes", try_from = "StoredTimes")]
pub(super) struct Times {
    microseconds: Histogram<u64>,
    /// Exact, unlike what the histogram would give.
    sum_microseconds: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredTimes {
    sum_microseconds: u64,
    /// Pairs of the longest time in a bucket, in microseconds, and how many it holds. Empty buckets are left out.
    buckets: Vec<(u64, u64)>,
}

fn microseconds(time: Duration) -> u64 {
    time.min(LONGEST).as_micros() as u64
}

impl Default for Times {
    fn default() -> Self {
        let histogram = Histogram::new_with_max(microseconds(LONGEST), SIGNIFICANT_DIGITS);
        Self { microseconds: histogram.expect("the bounds are valid"), sum_microseconds: 0 }
    }
}

impl Times {
    pub(super) fn record(&mut self, time: Duration) {
        self.microseconds.saturating_record(microseconds(time));
        self.sum_microseconds += microseconds(time);
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.microseconds.add(&other.microseconds).expect("all have the same bounds");
        self.sum_microseconds = self.sum_microseconds.saturating_add(other.sum_microseconds);
    }

    pub(super) fn count(&self) -> u64 {
        self.microseconds.len()
    }

    pub(super) fn count_up_to(&self, time: Duration) -> u64 {
        self.microseconds.count_between(0, microseconds(time))
    }

    pub(super) fn sum(&self) -> Duration {
        Duration::from_micros(self.sum_microseconds)
    }

    /// The time within which a share of them fall, from 0 to 1. `None` if there are none.
    pub(super) fn quantile(&self, share: f64) -> Option<Duration> {
        (self.count() > 0).then(|| Duration::from_micros(self.microseconds.value_at_quantile(share)))
    }
}

impl From<Times> for StoredTimes {
    fn from(times: Times) -> Self {
        let buckets = times.microseconds.iter_recorded();
        Self {
            sum_microseconds: times.sum_microseconds,
            buckets: buckets.map(|bucket| (bucket.value_iterated_to(), bucket.count_at_value())).collect(),
        }
    }
}

impl TryFrom<StoredTimes> for Times {
    type Error = &'static str;

    fn try_from(stored: StoredTimes) -> Result<Self, Self::Error> {
        let mut times = Self { sum_microseconds: stored.sum_microseconds, ..Self::default() };
        for (time, count) in stored.buckets.into_iter().filter(|(_, count)| *count > 0) {
            times.microseconds.record_n(time, count).map_err(|_| "a time is longer than any that is measured")?;
        }
        if times.count() > MOST_STORED { Err("a count is larger than any run could reach") } else { Ok(times) }
    }
}

#[test]
fn stored_histograms_add_up_to_the_histogram_of_all_their_times() {
    use rand::{RngExt, SeedableRng};
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut all: Vec<Duration> =
        (0..3000).map(|_| Duration::from_secs_f64(random.random_range(-9.0..9.0_f64).exp())).collect();
    all.sort();
    let times_of = |times: &[Duration]| {
        let mut histogram = Times::default();
        for time in times {
            histogram.record(*time);
        }
        histogram
    };
    let mut sum = Times::default();
    for part in all.chunks(1000) {
        sum.add(&serde_json::from_str(&serde_json::to_string(&times_of(part)).unwrap()).unwrap());
    }
    assert_eq!(sum, times_of(&all));
    let error = sum.quantile(0.5).unwrap().div_duration_f64(all[1499]) - 1.0;
    assert!(error.abs() < 0.01, "{error}");
}
