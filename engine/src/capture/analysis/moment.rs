//! Where in a capture something happened.

use serde::Serialize;

/// A place in a capture.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Moment {
    pub frame: u64,
    /// In seconds from the first frame.
    pub time: f64,
}
