//! Saves building or finding the same thing twice.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Shares values for as long as anyone uses them.
pub(crate) struct Cache<K, V>(Mutex<FxHashMap<K, Weak<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    /// `build` runs unlocked, so it may use other caches, and slow builds do not hold up other threads.
    pub(crate) fn get_or_build(&self, key: K, build: impl FnOnce() -> Option<V>) -> Option<Arc<V>> {
        if let Some(shared) = self.lock().get(&key).and_then(Weak::upgrade) {
            return Some(shared);
        }
        let built = Arc::new(build()?);
        let mut entries = self.lock();
        if entries.len() == entries.capacity() {
            entries.retain(|_, value| value.strong_count() > 0);
            // Space for as many again keeps the cost of clearing out dead entries constant for each insertion.
            let live = entries.len();
            entries.reserve(live);
        }
        let slot = entries.entry(key).or_default();
        Some(slot.upgrade().unwrap_or_else(|| {
            *slot = Arc::downgrade(&built);
            built
        }))
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<K, Weak<V>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Small facts that are slow to find out, kept for good.
pub(super) struct Memo<K, V>(Mutex<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Copy> Memo<K, V> {
    /// More than retail has of any record that is a key. A server can name any id, so there must be a limit.
    const MOST_FACTS: usize = 1 << 16;

    /// `find` runs unlocked.
    pub(super) fn get_or_find(&self, key: K, find: impl FnOnce() -> V) -> V {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(&key).copied();
        known.unwrap_or_else(|| {
            let found = find();
            let mut facts = lock();
            if facts.len() < Self::MOST_FACTS {
                facts.insert(key, found);
            }
            found
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shared_while_held_and_forgotten_after() {
        let cache = Cache::default();
        let held = cache.get_or_build(0, || Some("first")).unwrap();
        for key in 1..10_000 {
            drop(cache.get_or_build(key, || Some("passing")));
        }
        assert!(Arc::ptr_eq(&held, &cache.get_or_build(0, || Some("second")).unwrap()));
        assert!(cache.lock().len() < 100);
    }
}
