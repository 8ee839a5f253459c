//! A setting that is a number within limits.

use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A whole number from `MIN` to `MAX`, which is `DEFAULT` if the file does not give it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub(crate) struct Bounded<const MIN: u32, const MAX: u32, const DEFAULT: u32>(pub u32);

impl<const MIN: u32, const MAX: u32, const DEFAULT: u32> Bounded<MIN, MAX, DEFAULT> {
    const RANGE: RangeInclusive<u32> = MIN..=MAX;

    /// The numbers that it may be.
    pub(crate) fn range(self) -> RangeInclusive<u32> {
        Self::RANGE
    }

    /// Reads the number as a percentage, so that 100 gives 1.
    pub(crate) fn fraction(self) -> f32 {
        self.0 as f32 / 100.0
    }

    pub(crate) fn clamped(number: f32) -> Self {
        Self((number as u32).clamp(MIN, MAX))
    }
}

impl<const MIN: u32, const MAX: u32, const DEFAULT: u32> Default for Bounded<MIN, MAX, DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<const MIN: u32, const MAX: u32, const DEFAULT: u32> TryFrom<i64> for Bounded<MIN, MAX, DEFAULT> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fit = u32::try_from(number).ok().filter(|number| Self::RANGE.contains(number));
        fit.map(Self).ok_or_else(|| format!("expected a number from {MIN} to {MAX}"))
    }
}
