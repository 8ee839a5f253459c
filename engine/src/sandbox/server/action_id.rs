//! The name of something that the server is to do later.

use std::time::Duration;

/// Names one delayed action. They sort by when they are due, and then by the order in which they were queued.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ActionId(pub Duration, pub u64);
