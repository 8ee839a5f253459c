//! What the shell and stdio get back for a request.

use acdream_engine::driver::{Failure, StoreError};
use serde_json::Value;

pub(crate) type Answer = Result<Value, Problem>;

/// Why a request has no result.
pub(crate) struct Problem {
    /// For programs. See [`Failure::code`].
    pub code: &'static str,
    pub text: String,
    /// The verb of a race that has ended first, and failed. It counts from 1.
    pub winner: Option<usize>,
}

impl Problem {
    pub(crate) fn bad_request(text: impl Into<String>) -> Self {
        Self { code: "bad_request", text: text.into(), winner: None }
    }
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        Self { code: failure.code(), text: failure.to_string(), winner: None }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self { code: "store", text: error.to_string(), winner: None }
    }
}
