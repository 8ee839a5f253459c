//! The values that scripts keep from run to run.

use super::shared::Shared;
use super::store_file::{Contents, LOCK_TIMEOUT, LockFile, StoreError, StoredValues, Unsaved, check_entry};
use super::{Bot, BotPool, next_tick, poll_once};
use crate::files::escaped_name;
use serde_json::Value;
use std::cell::RefMut;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::PoisonError;
use std::task::Poll;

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
