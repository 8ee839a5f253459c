//! The figures that are being shown, which are built when they are first wanted.

use super::figure::Figure;
use super::loader::{Loader, Pending, Priority};
use crate::dat::DataId;
use crate::space::Guid;
use crate::world::ModelAppearance;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Figures are looked over this often, in frames. A look that has gone unused for as long is let go.
const TIDY_EVERY: u64 = 32;
/// A plain model that has not been drawn for this many frames is let go.
const KEEP_MODELS_FOR: u64 = 20_000;

/// A look goes by what it says, so an equal one that the server sends again is the same figure.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::render) enum FigureKey {
    Look(Arc<ModelAppearance>),
    Model(DataId),
}

struct Entry {
    figure: Pending<Figure>,
    last_frame: u64,
}

/// The last look of a live object that had loaded.
struct Worn {
    look: Arc<ModelAppearance>,
    entry: Entry,
}

/// What there is to draw for a live object.
pub(in crate::render) struct Shown {
    /// While a new look loads, this is the old one, if there was one on the same model.
    pub figure: Option<Pending<Figure>>,
    pub is_current: bool,
}

#[derive(Default)]
pub(in crate::render) struct Figures {
    entries: FxHashMap<FigureKey, Entry>,
    worn: FxHashMap<Guid, Worn>,
    frame: u64,
}

impl Figures {
    /// `None` until it has been asked for, and has loaded.
    pub(in crate::render) fn get(&mut self, key: &FigureKey) -> Option<Pending<Figure>> {
        let entry = self.entries.get_mut(key)?;
        entry.last_frame = self.frame;
        entry.figure.get().map(|_| entry.figure.clone())
    }

    pub(in crate::render) fn of_object(&mut self, guid: Guid, look: &Arc<ModelAppearance>) -> Shown {
        let mut old = None;
        if let Some(worn) = self.worn.get_mut(&guid).filter(|worn| worn.look.model == look.model) {
            worn.entry.last_frame = self.frame;
            old = Some(worn.entry.figure.clone());
            if Arc::ptr_eq(&worn.look, look) {
                return Shown { figure: old, is_current: true };
            }
        }
        let Some(figure) = self.get(&FigureKey::Look(look.clone())) else {
            return Shown { figure: old, is_current: false };
        };
        let entry = Entry { figure: figure.clone(), last_frame: self.frame };
        self.worn.insert(guid, Worn { look: look.clone(), entry });
        Shown { figure: Some(figure), is_current: true }
    }

    pub(in crate::render) fn ask_for(&mut self, key: &FigureKey, priority: Priority, loader: &mut Loader) {
        self.entries.entry(key.clone()).or_insert_with(|| {
            let look = match key {
                FigureKey::Look(look) => look.clone(),
                FigureKey::Model(model) => Arc::new(ModelAppearance { model: *model, ..ModelAppearance::default() }),
            };
            Entry {
                figure: loader.start(priority, move |library| Figure::build(library, &look)),
                last_frame: self.frame,
            }
        });
    }

    /// Now and then, lets go of what is no longer shown.
    pub(in crate::render) fn begin_frame(&mut self) {
        self.frame += 1;
        if !self.frame.is_multiple_of(TIDY_EVERY) {
            return;
        }
        let frame = self.frame;
        self.worn.retain(|_, worn| worn.entry.last_frame + TIDY_EVERY >= frame);
        let unused = self.entries.extract_if(|key, entry| {
            let kept_for = if matches!(key, FigureKey::Model(_)) { KEEP_MODELS_FOR } else { TIDY_EVERY };
            entry.last_frame + kept_for < frame && !entry.figure.is_shared()
        });
        super::loader::discard(unused.collect());
    }
}
