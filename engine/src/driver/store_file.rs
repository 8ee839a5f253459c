//! The file that a store is kept in, and its limits.
//!
//! It is JSON, and is replaced whole. It is changed only under the lock of a second file beside it, so several
//! processes lose none of each other's keys.

use crate::files::{FileKind, Output, TextError, WriteError, create_private_folder, read_text};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

const FORMAT_VERSION: u32 = 1;
/// In bytes of JSON.
pub(crate) const LARGEST_STORE: usize = 4 << 20;
const LONGEST_KEY: usize = 256;
/// Of tables within tables. JSON's reader gives up at 128.
pub(crate) const DEEPEST_VALUE: usize = 32;
pub(super) const LOCK_TIMEOUT: Duration = Duration::from_secs(15);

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
pub(super) struct Contents {
    /// A file that still has this text need not be parsed again.
    text: String,
    pub(super) values: StoredValues,
}

/// The stores that a group of pools has used, by their paths in its folder.
#[derive(Default)]
pub(super) struct Stores(pub(super) Mutex<BTreeMap<PathBuf, Contents>>);

/// What [`super::Store::set_now`] has been given while another process had the lock. `None` takes a key out.
pub(super) type Unsaved = BTreeMap<String, Option<Value>>;

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

pub(super) fn check_entry(key: &str, value: Option<&Value>) -> Result<(), StoreError> {
    if key.len() > LONGEST_KEY {
        return Err(StoreError::LongKey);
    }
    if value.is_some_and(|value| depth(value) > DEEPEST_VALUE) { Err(StoreError::TooDeep) } else { Ok(()) }
}

/// The file beside a store by which it is locked.
pub(super) struct LockFile {
    file: File,
    pub(super) store: PathBuf,
}

impl LockFile {
    fn unlockable(store: &Path, cause: io::Error) -> StoreError {
        StoreError::Unlockable { path: store.with_extension("lock"), cause }
    }

    pub(super) fn open(store: &Path) -> Result<Self, StoreError> {
        let open = || File::options().create(true).write(true).truncate(false).open(store.with_extension("lock"));
        let file = store.parent().map_or(Ok(()), create_private_folder).and_then(|()| open());
        Ok(Self { file: file.map_err(|cause| Self::unlockable(store, cause))?, store: store.into() })
    }

    /// Says whether the lock is ours now.
    pub(super) fn try_lock(&self) -> Result<bool, StoreError> {
        match self.file.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(cause)) => Err(Self::unlockable(&self.store, cause)),
        }
    }
}

impl Contents {
    pub(super) fn replace(&mut self, key: &str, value: Option<Value>) -> Option<Value> {
        match value {
            Some(value) => self.values.insert(key.into(), value),
            None => self.values.remove(key),
        }
    }

    pub(super) fn load(&mut self, path: &Path) -> Result<(), StoreError> {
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

    pub(super) fn save(&mut self, path: Option<&Path>) -> Result<(), StoreError> {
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
