//! The values that scripts keep from run to run.
//!
//! Each store is one JSON file, which is replaced whole. It is changed only under the lock of a second file
//! beside it, so several processes lose none of each other's keys.

use super::pool::Shared;
use super::{Bot, BotPool, next_tick, poll_once};
use crate::files::{FileKind, Output, TextError, WriteError, create_private_folder, escaped_name, read_text};
use serde_json::Value;
use std::cell::RefMut;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

const FORMAT_VERSION: u32 = 1;
/// In bytes of JSON.
pub(crate) const LARGEST_STORE: usize = 4 << 20;
const LONGEST_KEY: usize = 256;
/// Of tables within tables. JSON's reader gives up at 128.
pub(crate) const DEEPEST_VALUE: usize = 32;
const LOCK_TIMEOUT: Duration = Duration::from_secs(15);

/// A store's keys and their values.
pub type StoredValues = BTreeMap<String, Value>;

/// Why a store was not read or changed. It is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("a store may hold {} MiB", LARGEST_STORE >> 20)]
    Full,
    #[error("a key may have {LONGEST_KEY} bytes")]
    LongKey,
    #[error("a value may be nested {DEEPEST_VALUE} deep")]
    TooDeep,
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: TextError },
    #[error("{} is damaged ({cause}); mend it or delete it", path.display())]
    Damaged { path: PathBuf, cause: serde_json::Error },
    #[error("{} has format version {version}, and this release knows only {FORMAT_VERSION}", path.display())]
    OtherVersion { path: PathBuf, version: u32 },
    #[error("cannot lock {}: {cause}", path.display())]
    Unlockable { path: PathBuf, cause: io::Error },
    #[error("another process has kept {} locked for {} s", .0.display(), LOCK_TIMEOUT.as_secs())]
    Locked(PathBuf),
    #[error(transparent)]
    Unwritable(#[from] WriteError),
}

#[derive(serde::Serialize, serde::Deserialize)]
struct StoreFile<T> {
    version: u32,
    values: T,
}

/// A store as it was last read or written.
#[derive(Default)]
struct Contents {
    /// A file that still has this text need not be parsed again.
    text: String,
    values: StoredValues,
}

/// The stores that a group of pools has used, by their paths in its folder.
#[derive(Default)]
pub(super) struct Stores(Mutex<BTreeMap<PathBuf, Contents>>);

/// What [`Store::set_now`] has been given while another process had the lock. `None` takes a key out.
pub(super) type Unsaved = BTreeMap<String, Option<Value>>;

/// One script's values for one character, or for all its characters on a server.
#[derive(Clone)]
pub struct Store {
    shared: Rc<Shared>,
    name: PathBuf,
}

impl BotPool {
    /// A script's store for a character or, with none, the one that its characters share. It is kept in memory, unless
    /// the pool has been given a folder by [`Self::keep_script_data_in`].
    pub fn store(&self, script: &str, character: Option<&str>) -> Store {
        Store::new(self.shared.clone(), script, character)
    }
}

impl Bot {
    /// As [`BotPool::store`], in the bot's pool.
    pub fn store(&self, script: &str, character: Option<&str>) -> Store {
        Store::new(self.0.borrow().shared.clone(), script, character)
    }
}

impl Store {
    fn new(shared: Rc<Shared>, script: &str, character: Option<&str>) -> Self {
        let owner = match character {
            Some(name) => format!("character-{}", escaped_name(name.trim_start_matches('+'))),
            None => "shared".into(),
        };
        let name = Path::new(&format!("store-{}", escaped_name(script))).join(owner + ".json");
        Self { shared, name }
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

impl Store {
    /// Looks at the values as they are now.
    pub async fn read<T>(&self, query: impl FnOnce(&StoredValues) -> T) -> Result<T, StoreError> {
        let path = self.path();
        if path.as_ref().is_some_and(|path| !path.exists()) {
            return Ok(query(&StoredValues::new()));
        }
        let _lock = self.lock(path.as_deref()).await?;
        self.with_contents(path.as_deref(), |contents| Ok(query(&contents.values)))
    }

    /// Gives a key a value, or takes it out. It is on the disk when this returns.
    pub async fn set(&self, key: &str, value: Option<Value>) -> Result<(), StoreError> {
        self.set_if(key, value, |_| true).await.map(drop)
    }

    /// As [`Self::set`], if the key's present value passes a test. Says whether it did.
    pub async fn set_if(
        &self,
        key: &str,
        value: Option<Value>,
        is_expected: impl FnOnce(Option<&Value>) -> bool,
    ) -> Result<bool, StoreError> {
        check_entry(key, value.as_ref())?;
        let _lock = self.lock(self.path().as_deref()).await?;
        self.set_under_lock(key, value, is_expected)
    }

    /// A key's value, with no wait. That needs no lock, since the file is only ever replaced whole.
    pub fn get_now(&self, key: &str) -> Result<Option<Value>, StoreError> {
        if let Some(unsaved) = self.unsaved().get(key) {
            return Ok(unsaved.clone());
        }
        self.with_contents(self.path().as_deref(), |contents| Ok(contents.values.get(key).cloned()))
    }

    /// The keys for which [`Self::get_now`] has a value, in order.
    pub fn keys_now(&self) -> Result<Vec<String>, StoreError> {
        let unsaved = self.unsaved();
        self.with_contents(self.path().as_deref(), |contents| {
            let keys: BTreeSet<&String> = contents.values.keys().chain(unsaved.keys()).collect();
            Ok(keys.into_iter().filter(|key| unsaved.get(*key) != Some(&None)).cloned().collect())
        })
    }

    /// As [`Self::set`], for a caller that cannot wait. If another process has the lock, the value is saved after a
    /// later tick, and a failure of that is logged. [`Self::get_now`] gives the value meanwhile.
    pub fn set_now(&self, key: &str, value: Option<Value>) -> Result<(), StoreError> {
        check_entry(key, value.as_ref())?;
        let is_waiting_already = self.unsaved().insert(key.into(), value).is_some();
        if is_waiting_already {
            return Ok(());
        }
        let mut saving = Box::pin(self.clone().save(key.into()));
        if let Poll::Ready(result) = poll_once(saving.as_mut()) {
            return result;
        }
        self.shared.spawned.borrow_mut().push(Box::pin(async {
            if let Err(error) = saving.await {
                tracing::warn!("a value was not kept: {error}");
            }
        }));
        Ok(())
    }

    fn unsaved(&self) -> RefMut<'_, Unsaved> {
        RefMut::map(self.shared.unsaved.borrow_mut(), |stores| stores.entry(self.name.clone()).or_default())
    }

    /// Saves the latest value that a key has been given by the time that the lock is free.
    async fn save(self, key: String) -> Result<(), StoreError> {
        let lock = self.lock(self.path().as_deref()).await;
        let value = self.unsaved().remove(&key).flatten();
        let _lock = lock?;
        self.set_under_lock(&key, value, |_| true).map(drop)
    }

    fn set_under_lock(
        &self,
        key: &str,
        value: Option<Value>,
        is_expected: impl FnOnce(Option<&Value>) -> bool,
    ) -> Result<bool, StoreError> {
        let path = self.path();
        self.with_contents(path.as_deref(), |contents| {
            let present = contents.values.get(key);
            if !is_expected(present) {
                return Ok(false);
            }
            if present != value.as_ref() {
                let earlier = contents.replace(key, value);
                contents.save(path.as_deref()).inspect_err(|_| drop(contents.replace(key, earlier)))?;
            }
            Ok(true)
        })
    }

    fn path(&self) -> Option<PathBuf> {
        Some(self.shared.script_folder.get()?.join(&self.name))
    }

    fn with_contents<T>(
        &self,
        path: Option<&Path>,
        work: impl FnOnce(&mut Contents) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut stores = self.shared.link.stores.0.lock().unwrap_or_else(PoisonError::into_inner);
        let contents = stores.entry(self.name.clone()).or_default();
        if let Some(path) = path {
            contents.load(path)?;
        }
        work(contents)
    }

    /// The game goes on while this waits. The system lets go of the lock if the process is killed.
    async fn lock(&self, store: Option<&Path>) -> Result<Option<LockFile>, StoreError> {
        let Some(lock) = store.map(LockFile::open).transpose()? else { return Ok(None) };
        let deadline = self.shared.now.get() + LOCK_TIMEOUT;
        while !lock.try_lock()? {
            if self.shared.now.get() >= deadline {
                return Err(StoreError::Locked(lock.store));
            }
            next_tick().await;
        }
        Ok(Some(lock))
    }
}

fn check_entry(key: &str, value: Option<&Value>) -> Result<(), StoreError> {
    if key.len() > LONGEST_KEY {
        return Err(StoreError::LongKey);
    }
    if value.is_some_and(|value| depth(value) > DEEPEST_VALUE) { Err(StoreError::TooDeep) } else { Ok(()) }
}

/// The file beside a store by which it is locked.
struct LockFile {
    file: File,
    store: PathBuf,
}

impl LockFile {
    fn unlockable(store: &Path, cause: io::Error) -> StoreError {
        StoreError::Unlockable { path: store.with_extension("lock"), cause }
    }

    fn open(store: &Path) -> Result<Self, StoreError> {
        let open = || File::options().create(true).write(true).truncate(false).open(store.with_extension("lock"));
        let file = store.parent().map_or(Ok(()), create_private_folder).and_then(|()| open());
        Ok(Self { file: file.map_err(|cause| Self::unlockable(store, cause))?, store: store.into() })
    }

    /// Says whether the lock is ours now.
    fn try_lock(&self) -> Result<bool, StoreError> {
        match self.file.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(cause)) => Err(Self::unlockable(&self.store, cause)),
        }
    }
}

impl Contents {
    fn replace(&mut self, key: &str, value: Option<Value>) -> Option<Value> {
        match value {
            Some(value) => self.values.insert(key.into(), value),
            None => self.values.remove(key),
        }
    }

    fn load(&mut self, path: &Path) -> Result<(), StoreError> {
        // Someone may have laid the file out in an editor, which makes it longer.
        let text = match read_text(path, 4 * LARGEST_STORE as u64) {
            Ok(text) if text == self.text => return Ok(()),
            Ok(text) => text,
            Err(TextError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                *self = Self::default();
                return Ok(());
            }
            Err(cause) => return Err(StoreError::Unreadable { path: path.into(), cause }),
        };
        let damaged = |cause| StoreError::Damaged { path: path.into(), cause };
        let file: StoreFile<Option<Value>> = serde_json::from_str(&text).map_err(damaged)?;
        if file.version != FORMAT_VERSION {
            return Err(StoreError::OtherVersion { path: path.into(), version: file.version });
        }
        *self = Self { values: serde_json::from_value(file.values.unwrap_or_default()).map_err(damaged)?, text };
        Ok(())
    }

    fn save(&mut self, path: Option<&Path>) -> Result<(), StoreError> {
        let file = StoreFile { version: FORMAT_VERSION, values: &self.values };
        let text = serde_json::to_string(&file).expect("JSON values can be written") + "\n";
        if text.len() > LARGEST_STORE {
            return Err(StoreError::Full);
        }
        if let Some(path) = path {
            Output::new(path, FileKind::Json).private().write(text.as_bytes())?;
            self.text = text;
        }
        Ok(())
    }
}
