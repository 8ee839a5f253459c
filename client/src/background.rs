//! Work that would hold up a frame.

use std::sync::{Arc, OnceLock};

/// The result of work on a thread of its own, once there is one.
pub(crate) type Pending<T> = Arc<OnceLock<T>>;

pub(crate) fn in_background<T: Send + Sync + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Pending<T> {
    let result = Pending::default();
    let filled = result.clone();
    std::thread::spawn(move || _ = filled.set(work()));
    result
}
