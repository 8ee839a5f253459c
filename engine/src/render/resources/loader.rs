//! Runs jobs on all cores, the most pressing first.

use super::Library;
use super::upload::{Delivery, Outbox, Upload};
use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) enum Urgency {
    /// People and things, which a player needs more than the scenery.
    First,
    Soon,
    Later,
}

/// The least goes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) struct Priority {
    pub urgency: Urgency,
    /// From the eye.
    pub metres: u32,
}

/// The result of a job, once it is on the device. A job whose result nobody holds any more is not run.
pub(in crate::render) struct Pending<T>(Arc<OnceLock<T>>);

impl<T> Clone for Pending<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Pending<T> {
    #[inline]
    pub(in crate::render) fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// `None` if it has not come, or if another holds it too.
    pub(in crate::render) fn into_inner(self) -> Option<T> {
        Arc::into_inner(self.0)?.into_inner()
    }

    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// Drops things on another thread, as freeing a landblock or a crowd takes longer than a frame.
pub(in crate::render) fn discard<T: Send + 'static>(things: Vec<T>) {
    if !things.is_empty() {
        rayon::spawn(move || drop(things));
    }
}

type Job = Box<dyn FnOnce(&Library) -> Delivery + Send>;

/// What the threads that load have in common.
struct Shared {
    library: Library,
    outbox: Outbox,
    /// By priority, and then in the order of asking.
    waiting: Mutex<BTreeMap<(Priority, u64), Job>>,
}

pub(in crate::render) struct Loader {
    shared: Arc<Shared>,
    deliveries: Receiver<Delivery>,
    started: u64,
    ended: u64,
}

impl Loader {
    pub(super) fn new(library: impl FnOnce(Outbox) -> Library) -> Self {
        let (sender, deliveries) = mpsc::channel();
        let outbox = Outbox(sender);
        let shared = Shared { library: library(outbox.clone()), outbox, waiting: Mutex::default() };
        Self { shared: Arc::new(shared), deliveries, started: 0, ended: 0 }
    }

    pub(super) fn library(&self) -> &Library {
        &self.shared.library
    }

    pub(in crate::render) fn start<T: Send + Sync + 'static>(
        &mut self,
        priority: Priority,
        work: impl FnOnce(&Library) -> T + Send + 'static,
    ) -> Pending<T> {
        let pending = Pending(Arc::default());
        let place = Arc::downgrade(&pending.0);
        let job: Job = Box::new(move |library| {
            let result = (place.strong_count() > 0).then(|| work(library));
            Delivery::Done(Box::new(move || {
                if let (Some(place), Some(result)) = (place.upgrade(), result) {
                    place.get_or_init(|| result);
                }
            }))
        });
        self.started += 1;
        let shared = self.shared.clone();
        shared.waiting.lock().unwrap_or_else(PoisonError::into_inner).insert((priority, self.started), job);
        // Each task runs whichever job is the most pressing when its turn comes.
        rayon::spawn(move || {
            let next = shared.waiting.lock().unwrap_or_else(PoisonError::into_inner).pop_first();
            if let Some((_, job)) = next {
                shared.outbox.send(job(&shared.library));
            }
        });
        pending
    }

    /// How many jobs have yet to end.
    pub(in crate::render) fn jobs(&self) -> usize {
        (self.started - self.ended) as usize
    }

    pub(in crate::render) fn is_idle(&self) -> bool {
        self.jobs() == 0
    }

    /// The next upload that has come. Results that came before it are handed over.
    pub(super) fn poll(&mut self) -> Option<Upload> {
        self.next_upload(|loader| loader.deliveries.try_recv().ok())
    }

    /// As [`Self::poll`], but gives `None` only when all jobs have ended.
    pub(super) fn wait(&mut self) -> Option<Upload> {
        self.next_upload(|loader| {
            if loader.is_idle() { loader.deliveries.try_recv().ok() } else { loader.deliveries.recv().ok() }
        })
    }

    fn next_upload(&mut self, receive: impl Fn(&Self) -> Option<Delivery>) -> Option<Upload> {
        loop {
            match receive(self)? {
                Delivery::Upload(upload) => return Some(upload),
                Delivery::Done(hand_over) => {
                    self.ended += 1;
                    hand_over();
                }
            }
        }
    }
}
