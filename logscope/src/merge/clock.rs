//! The clocks that a log may have: the ticks of acdream's probes, and a logger's time of day.

use acdream_engine::game::TICK;
use memchr::memmem;
use std::time::Duration;

const DAY: f64 = 86_400.0;
/// Every time zone is a multiple of this many seconds from UTC.
const ZONE_STEP: f64 = 900.0;
/// A logger's time is within this many bytes of the start of a line.
const LONGEST_PREFIX: usize = 64;

/// What each clock last said, in seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub ticks: Option<f64>,
    /// It counts on past midnight.
    pub time_of_day: Option<f64>,
}

impl Reading {
    /// By the best clock that both have.
    pub(super) fn since(self, earlier: Self) -> Option<f64> {
        let (now, then) = self.ticks.zip(earlier.ticks).or(self.time_of_day.zip(earlier.time_of_day))?;
        Some(now - then)
    }
}

#[derive(Default)]
pub(super) struct Clocks {
    pub reading: Reading,
    /// How far the time of day is ahead of UTC, if the log says.
    zone: Option<f64>,
}

/// The difference that is nearest to none, on a clock that comes round after `period`.
fn nearest(difference: f64, period: f64) -> f64 {
    difference - (difference / period).round() * period
}

fn two_digits(text: &[u8], at: usize) -> Option<f64> {
    let [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = *text.get(at..)?.first_chunk()? else { return None };
    Some(f64::from((tens - b'0') * 10 + ones - b'0'))
}

/// The seconds of an `HH:MM:SS` that the text begins with, with any fraction, and its zone if one follows.
fn time_of_day(text: &[u8]) -> Option<(f64, Option<f64>)> {
    let [_, _, b':', _, _, b':', _, _, rest @ ..] = text else { return None };
    let mut seconds = two_digits(text, 0)? * 3600.0 + two_digits(text, 3)? * 60.0 + two_digits(text, 6)?;
    let mut rest = rest;
    if let [b'.' | b',', fraction @ ..] = rest {
        let (digits, after) = fraction.split_at(fraction.iter().take_while(|byte| byte.is_ascii_digit()).count());
        seconds += digits.iter().rev().fold(0.0, |sum, digit| (sum + f64::from(digit - b'0')) / 10.0);
        rest = after;
    }
    let zone = match rest.strip_prefix(b" ").unwrap_or(rest) {
        _ if rest.starts_with(b"Z") => Some(0.0),
        [sign @ (b'+' | b'-'), offset @ ..] => {
            let minutes = two_digits(offset, if offset.get(2) == Some(&b':') { 3 } else { 2 });
            let size = two_digits(offset, 0).zip(minutes).map(|(hours, minutes)| hours * 3600.0 + minutes * 60.0);
            size.map(|size| if *sign == b'-' { -size } else { size })
        }
        _ => None,
    };
    Some((seconds, zone))
}

impl Clocks {
    /// Takes the log's next line.
    pub(super) fn read(&mut self, line: &[u8]) {
        const TICK_KEY: &[u8] = b" tick=";
        if let Some(at) = memmem::rfind(line, TICK_KEY) {
            let digits = line[at + TICK_KEY.len()..].iter().take_while(|byte| byte.is_ascii_digit());
            let ticks = digits.fold(0.0, |sum, digit| sum * 10.0 + f64::from(digit - b'0'));
            self.reading.ticks = Some(ticks * TICK.as_secs_f64());
        }
        // What comes after a field or a quote is no logger's.
        let prefix = line.iter().take(LONGEST_PREFIX).take_while(|byte| !matches!(byte, b'=' | b'"')).count();
        if let Some((seconds, zone)) = (0..prefix).find_map(|at| time_of_day(&line[at..])) {
            let before = self.reading.time_of_day.unwrap_or(seconds);
            self.reading.time_of_day = Some(before + nearest(seconds - before, DAY));
            self.zone = zone;
        }
    }

    /// How long after a moment since 1970 the time of day is. With no zone, it is taken to be within minutes of it.
    pub(super) fn seconds_since(&self, moment: Duration) -> Option<f64> {
        let difference = self.reading.time_of_day? - moment.as_secs_f64() % DAY;
        Some(self.zone.map_or_else(|| nearest(difference, ZONE_STEP), |zone| nearest(difference - zone, DAY)))
    }
}

#[test]
fn a_time_is_read_in_any_zone_and_counts_on_past_midnight() {
    let noon = Duration::from_secs(20_000 * 86_400 + 43_200);
    for (line, seconds) in [
        ("2027-01-02T12:20:01.5Z INFO [resolve] a=1", 1201.5),
        ("2027-01-02 07:20:00.250 -05:00 [INF] started", 1200.25),
        ("[17:31:00 INF] started", 60.0),
    ] {
        let mut clocks = Clocks::default();
        clocks.read(line.as_bytes());
        assert_eq!(clocks.seconds_since(noon), Some(seconds), "{line}");
    }
    let mut clocks = Clocks::default();
    clocks.read(b"23:59:59 one");
    let before = clocks.reading;
    clocks.read(b"00:00:01 two");
    clocks.read(b"[say] text=\"meet at 10:00:00\"");
    assert_eq!(clocks.reading.since(before), Some(2.0));
}
