//! The values that scripts keep from run to run.
//!
//! Each store is one JSON file, which is replaced whole. It is read and changed only under the lock of a second file
//! beside it, so several processes lose none of each other's keys.

use super::BotPool;
use super::next_tick;
use crate::files::{FileKind, Output, TextError, WriteError, create_private_folder, escaped_name, read_text};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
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

/// The stores that a pool has used, by their paths in its folder.
#[derive(Default)]
pub(super) struct Stores(RefCell<BTreeMap<PathBuf, Contents>>);

/// One script's values for one character, or for all its characters on a server.
#[derive(Clone)]
pub struct Store {
    pool: BotPool,
    name: PathBuf,
}

impl BotPool {
    /// A script's store for a character or, with none, the one that its characters share. It is kept in memory, unless
    /// the pool has been given a folder by [`Self::keep_script_data_in`].
    pub fn store(&self, script: &str, character: Option<&str>) -> Store {
        let owner = match character {
            Some(name) => format!("character-{}", escaped_name(name.trim_start_matches('+'))),
            None => "shared".into(),
        };
        let name = Path::new(&format!("store-{}", escaped_name(script))).join(owner + ".json");
        Store { pool: self.clone(), name }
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
        if key.len() > LONGEST_KEY {
            return Err(StoreError::LongKey);
        }
        if value.as_ref().is_some_and(|value| depth(value) > DEEPEST_VALUE) {
            return Err(StoreError::TooDeep);
        }
        let path = self.path();
        let _lock = self.lock(path.as_deref()).await?;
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
        Some(self.pool.shared.script_folder.get()?.join(&self.name))
    }

    fn with_contents<T>(
        &self,
        path: Option<&Path>,
        work: impl FnOnce(&mut Contents) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let mut stores = self.pool.shared.stores.0.borrow_mut();
        let contents = stores.entry(self.name.clone()).or_default();
        if let Some(path) = path {
            contents.load(path)?;
        }
        work(contents)
    }

    /// The game goes on while this waits. The system lets go of the lock if the process is killed.
    async fn lock(&self, store: Option<&Path>) -> Result<Option<File>, StoreError> {
        let Some(store) = store else { return Ok(None) };
        let path = store.with_extension("lock");
        let unlockable = |cause| StoreError::Unlockable { path: path.clone(), cause };
        if let Some(folder) = path.parent() {
            create_private_folder(folder).map_err(unlockable)?;
        }
        let file = File::options().create(true).write(true).truncate(false).open(&path).map_err(unlockable)?;
        let deadline = self.pool.now() + LOCK_TIMEOUT;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) if self.pool.now() < deadline => next_tick().await,
                Err(TryLockError::WouldBlock) => return Err(StoreError::Locked(store.into())),
                Err(TryLockError::Error(cause)) => return Err(unlockable(cause)),
            }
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
