//! Helpers for writing English.

use std::fmt;
use std::time::Duration;

/// "1 hit" or "2 hits".
pub fn counted(count: impl TryInto<u64> + fmt::Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if count.try_into().is_ok_and(|count| count == 1) { "" } else { "s" })
}

/// A time in its two largest units, such as "3 days 4 hours".
pub fn rough_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let units = [(seconds / 86_400, "day"), (seconds / 3600 % 24, "hour"), (seconds / 60 % 60, "minute")];
    let largest = units.into_iter().skip_while(|(count, _)| *count == 0).take(2).filter(|(count, _)| *count > 0);
    let words: Vec<String> = largest.map(|(count, unit)| counted(count, unit)).collect();
    if words.is_empty() { counted(seconds, "second") } else { words.join(" ") }
}
