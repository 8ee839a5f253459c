//! Helpers for writing English.

use std::fmt;

/// "1 hit" or "2 hits".
pub fn counted(count: impl TryInto<u64> + fmt::Display + Copy, noun: &str) -> String {
    format!("{count} {noun}{}", if count.try_into().is_ok_and(|count| count == 1) { "" } else { "s" })
}
