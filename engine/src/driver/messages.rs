//! Messages between bots, which go by the names of their characters and never near the server.

use super::message_error::{LARGEST_MESSAGE, MOST_UNDELIVERED, MessageError};
use super::spool::Spool;
use crate::game::BotMessage;
use crate::wire::printable;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

const COLLECT_EVERY: Duration = Duration::from_millis(100);

type Queue = Arc<Mutex<Vec<Arc<BotMessage>>>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A name in any letter case, and with or without an administrator's mark, is one address.
fn address(name: &str) -> String {
    name.trim().trim_start_matches('+').to_lowercase()
}

/// The mailboxes of one group of pools, and its way to those of other processes.
#[derive(Default)]
pub(super) struct Mailboxes {
    queues: Mutex<BTreeMap<String, Queue>>,
    spool: OnceLock<io::Result<Spool>>,
    next_collection: Mutex<Duration>,
}

/// Messages for a name are taken in for as long as this lives.
pub(super) struct Mailbox {
    all: Arc<Mailboxes>,
    address: String,
    queue: Queue,
}

impl Mailbox {
    /// With a folder, other processes can send to it too.
    pub(super) fn open(all: &Arc<Mailboxes>, name: &str, folder: Option<&Path>) -> Self {
        let mailbox = Self { all: all.clone(), address: address(name), queue: Queue::default() };
        lock(&all.queues).insert(mailbox.address.clone(), mailbox.queue.clone());
        // A script that has no use for messages must run where nothing can be written. One that sends is told.
        if let Some(Ok(spool)) = folder.map(|folder| all.spool.get_or_init(|| Spool::open(folder)))
            && let Err(error) = spool.announce(&mailbox.address)
        {
            tracing::warn!("other processes cannot send to {}: {error}", printable(name));
        }
        mailbox
    }

    pub(super) fn is_for(&self, name: &str) -> bool {
        self.address == address(name)
    }

    pub(super) fn take(&self) -> Vec<Arc<BotMessage>> {
        std::mem::take(&mut lock(&self.queue))
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        let mut queues = lock(&self.all.queues);
        // Another login may have taken the character over.
        if queues.get(&self.address).is_some_and(|queue| Arc::ptr_eq(queue, &self.queue)) {
            queues.remove(&self.address);
            if let Some(Ok(spool)) = self.all.spool.get() {
                spool.withdraw(&self.address);
            }
        }
    }
}

fn push(queue: &Queue, message: &Arc<BotMessage>) -> Result<(), MessageError> {
    let mut queue = lock(queue);
    if queue.len() >= MOST_UNDELIVERED {
        return Err(MessageError::Full);
    }
    queue.push(message.clone());
    Ok(())
}

impl Mailboxes {
    /// Sends to one bot or, with no name, to all others that have room.
    pub(super) fn send(&self, to: Option<&str>, message: BotMessage) -> Result<(), MessageError> {
        if message.data.to_string().len() > LARGEST_MESSAGE {
            return Err(MessageError::TooLarge);
        }
        let message = Arc::new(message);
        let Some(name) = to else {
            self.deliver_to_all(&message, Some(&address(&message.from)));
            return self.spool()?.map_or(Ok(()), |spool| spool.broadcast(&message));
        };
        let to = address(name);
        if let Some(queue) = lock(&self.queues).get(&to) {
            return push(queue, &message);
        }
        match self.spool()? {
            Some(spool) if spool.send(&to, &message)? => Ok(()),
            _ => Err(MessageError::NoSuchBot(name.into())),
        }
    }

    fn spool(&self) -> Result<Option<&Spool>, MessageError> {
        self.spool.get().map(Result::as_ref).transpose().map_err(|error| MessageError::Files(error.to_string()))
    }

    fn deliver_to_all(&self, message: &Arc<BotMessage>, except: Option<&String>) {
        for (_, queue) in lock(&self.queues).iter().filter(|(address, _)| Some(*address) != except) {
            let _ = push(queue, message);
        }
    }

    /// Hands out what other processes have sent, a few times a second.
    pub(super) fn collect(&self, now: Duration) {
        let Some(Ok(spool)) = self.spool.get() else { return };
        // One thread collects at a time, which keeps the messages in order.
        let Some(mut next_collection) = self.next_collection.try_lock().ok().filter(|next| now >= **next) else {
            return;
        };
        *next_collection = now + COLLECT_EVERY;
        for (to, message) in spool.take() {
            let message = Arc::new(message);
            let Some(to) = to else {
                self.deliver_to_all(&message, None);
                continue;
            };
            if let Some(queue) = lock(&self.queues).get(&to) {
                let _ = push(queue, &message);
            }
        }
    }
}
