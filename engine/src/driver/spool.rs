//! Carries messages between the processes of one user as files, so that nothing listens on any socket.
//!
//! Each process has a folder under `messages`. It holds the lock of the file `lock` there for as long as it lives,
//! keeps an empty file for each of its bots, and empties `inbox`. A message is written elsewhere and then moved in.

use super::message_error::{LARGEST_MESSAGE, MOST_UNDELIVERED, MessageError};
use crate::files::{create_private_folder, escaped_name, read_text};
use crate::game::BotMessage;
use crate::space::Guid;
use serde_json::Value;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use tempfile::TempDir;

const FORMAT_VERSION: u32 = 1;
const LOCK: &str = "lock";
const INBOX: &str = "inbox";
/// A message with its names.
const LARGEST_FILE: u64 = 2 * LARGEST_MESSAGE as u64;

#[derive(serde::Serialize, serde::Deserialize)]
struct MessageFile {
    version: u32,
    /// With none, it is for all.
    to: Option<String>,
    from: String,
    from_id: u32,
    data: Value,
}

pub(super) struct Spool {
    /// It comes first, as Windows deletes no folder that has an open file.
    _lock: File,
    own: TempDir,
    all: PathBuf,
    sent: AtomicU64,
}

/// The system lets go of a process's lock however it ends.
fn is_alive(process: &Path) -> bool {
    File::open(process.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn marker(process: &Path, address: &str) -> PathBuf {
    process.join(format!("bot-{}", escaped_name(address)))
}

fn paths_in(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()))
}

impl Spool {
    /// Makes this process's folder, and deletes those that killed processes have left.
    pub(super) fn open(script_folder: &Path) -> io::Result<Self> {
        let all = script_folder.join("messages");
        create_private_folder(&all)?;
        let own = tempfile::Builder::new().prefix("process-").tempdir_in(&all)?;
        let lock = File::create(own.path().join(LOCK))?;
        lock.lock()?;
        // Others leave a folder alone until it has this, so none is deleted before it has been locked.
        create_private_folder(&own.path().join(INBOX))?;
        let spool = Self { _lock: lock, own, all, sent: AtomicU64::new(0) };
        for process in spool.others()?.filter(|process| !is_alive(process)) {
            let _ = fs::remove_dir_all(process);
        }
        Ok(spool)
    }

    fn others(&self) -> io::Result<impl Iterator<Item = PathBuf>> {
        let is_other = |process: &PathBuf| process.file_name() != self.own.path().file_name();
        Ok(paths_in(&self.all)?.filter(is_other).filter(|process| process.join(INBOX).is_dir()))
    }

    pub(super) fn announce(&self, address: &str) -> io::Result<()> {
        File::create(marker(self.own.path(), address)).map(drop)
    }

    pub(super) fn withdraw(&self, address: &str) {
        let _ = fs::remove_file(marker(self.own.path(), address));
    }

    /// Says whether another process has such a bot.
    pub(super) fn send(&self, to: &str, message: &BotMessage) -> Result<bool, MessageError> {
        let found = self.others()?.find(|process| marker(process, to).exists() && is_alive(process));
        let Some(process) = found else { return Ok(false) };
        self.post(&process, Some(to), message).map(|()| true)
    }

    /// A process that has no room, or that ends meanwhile, is passed over.
    pub(super) fn broadcast(&self, message: &BotMessage) -> Result<(), MessageError> {
        for process in self.others()?.filter(|process| is_alive(process)) {
            match self.post(&process, None, message) {
                Err(error @ MessageError::Files(_)) if is_alive(&process) => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn post(&self, process: &Path, to: Option<&str>, message: &BotMessage) -> Result<(), MessageError> {
        let inbox = process.join(INBOX);
        if paths_in(&inbox)?.nth(MOST_UNDELIVERED - 1).is_some() {
            return Err(MessageError::Full);
        }
        let file = MessageFile {
            version: FORMAT_VERSION,
            to: to.map(String::from),
            from: message.from.clone(),
            from_id: message.from_id.0,
            data: message.data.clone(),
        };
        let number = self.sent.fetch_add(1, Ordering::Relaxed);
        let draft = self.own.path().join(format!("draft-{number}"));
        fs::write(&draft, serde_json::to_vec(&file).map_err(io::Error::from)?)?;
        // The names of one sender's messages sort in the order that they were sent.
        let sender = self.own.path().file_name().unwrap_or_default().display();
        Ok(fs::rename(draft, inbox.join(format!("{sender}-{number:020}.json")))?)
    }

    /// Empties the inbox. Each message comes with its address, if it has one.
    pub(super) fn take(&self) -> Vec<(Option<String>, BotMessage)> {
        let Ok(paths) = paths_in(&self.own.path().join(INBOX)) else { return Vec::new() };
        let mut paths: Vec<PathBuf> = paths.collect();
        paths.sort();
        let mut messages = Vec::new();
        for path in paths.iter().filter(|path| path.is_file()).take(MOST_UNDELIVERED) {
            let file = read_text(path, LARGEST_FILE).ok().and_then(|text| serde_json::from_str(&text).ok());
            // One that stays is taken in a later round, and not twice.
            if fs::remove_file(path).is_err() {
                continue;
            }
            match file {
                Some(MessageFile { version: FORMAT_VERSION, to, from, from_id, data }) => {
                    messages.push((to, BotMessage { from, from_id: Guid(from_id), data }));
                }
                _ => tracing::warn!("dropped a message that is damaged, or from another release"),
            }
        }
        messages
    }
}
