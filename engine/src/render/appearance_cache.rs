//! The parts of live objects, particles and the sky, which are asked for when they are first needed.

use super::library::PartList;
use crate::dat::DataId;
use crate::land::Model;
use crate::world::ModelAppearance;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Entries are looked over this often, in frames.
const TIDY_EVERY: u64 = 64;
/// A plain model that has not been drawn for this many frames is let go.
const KEEP_MODELS_FOR: u64 = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A look goes by its address, which its entry keeps from being used again.
    Appearance(usize),
    Model(DataId),
}

pub(super) struct LoadedModel {
    pub parts: PartList,
    pub model: Option<Arc<Model>>,
}

impl std::ops::Deref for LoadedModel {
    type Target = PartList;

    fn deref(&self) -> &PartList {
        &self.parts
    }
}

struct Entry {
    look: Arc<ModelAppearance>,
    loaded: Option<Arc<LoadedModel>>,
    last_frame: u64,
}

#[derive(Default)]
pub(super) struct AppearanceCache {
    entries: FxHashMap<Key, Entry>,
    /// What the worker has yet to be asked to load.
    pub wanted: Vec<(Key, Arc<ModelAppearance>)>,
    frame: u64,
}

impl AppearanceCache {
    /// `None` until it has loaded.
    pub(super) fn look(&mut self, look: &Arc<ModelAppearance>) -> Option<Arc<LoadedModel>> {
        self.get(Key::Appearance(Arc::as_ptr(look).addr()), || look.clone())
    }

    pub(super) fn model(&mut self, model: DataId) -> Option<Arc<LoadedModel>> {
        self.get(Key::Model(model), || Arc::new(ModelAppearance { model, ..ModelAppearance::default() }))
    }

    fn get(&mut self, key: Key, look: impl FnOnce() -> Arc<ModelAppearance>) -> Option<Arc<LoadedModel>> {
        let entry = self.entries.entry(key).or_insert_with(|| {
            let look = look();
            self.wanted.push((key, look.clone()));
            Entry { look, loaded: None, last_frame: 0 }
        });
        entry.last_frame = self.frame;
        entry.loaded.clone()
    }

    pub(super) fn insert(&mut self, key: Key, loaded: LoadedModel) {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.loaded = Some(Arc::new(loaded));
        }
    }

    /// Now and then, drops the looks that nothing else holds and the models that have long gone unused.
    pub(super) fn begin_frame(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(TIDY_EVERY) {
            self.entries.retain(|key, entry| {
                let is_in_use = match key {
                    Key::Appearance(_) => Arc::strong_count(&entry.look) > 1,
                    Key::Model(_) => entry.last_frame + KEEP_MODELS_FOR > self.frame,
                };
                is_in_use || entry.loaded.is_none()
            });
        }
    }
}
