//! Futures that go on in step with the ticks.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// Work that goes on a little after each tick.
pub type Task<T> = Pin<Box<dyn Future<Output = T>>>;

/// Lets work go on until it next waits for a tick. Nothing needs waking, as everything is polled after each tick.
pub fn poll_once<F: Future + ?Sized>(work: Pin<&mut F>) -> Poll<F::Output> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Waits until the runner has ticked once.
pub async fn next_tick() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await;
}
