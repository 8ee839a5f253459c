//! What a view lacks.

use super::resources::{FigureKey, Priority, Urgency};
use super::world::Land;

pub(super) enum Wanted {
    Figure(FigureKey),
    Land(Land),
}

pub(super) struct Want {
    pub wanted: Wanted,
    pub priority: Priority,
}

/// How a picture suffers until something has loaded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lack {
    /// It is in view, and is not drawn or is drawn in its old clothes.
    Missing,
    /// It is in view, and is drawn at the level of detail of where the eye was.
    Stale,
    /// It is out of view, until the camera turns or moves.
    Unseen,
}

impl Lack {
    pub(super) fn when_seen(self, is_seen: bool) -> Self {
        if is_seen { self } else { Self::Unseen }
    }
}

/// All that one frame lacked.
#[derive(Default)]
pub(super) struct Wants {
    pub now: Vec<Want>,
    pub later: Vec<Want>,
    pub missing: usize,
}

impl Wants {
    pub(super) fn clear(&mut self) {
        self.now.clear();
        self.later.clear();
        self.missing = 0;
    }

    /// `distance` is in metres from the eye.
    pub(super) fn add(&mut self, wanted: Wanted, lack: Lack, distance: f32) {
        let urgency = match (lack, &wanted) {
            (Lack::Unseen, _) => Urgency::Later,
            (_, Wanted::Figure(_)) => Urgency::First,
            (_, Wanted::Land(_)) => Urgency::Soon,
        };
        self.missing += usize::from(lack == Lack::Missing);
        let list = if lack == Lack::Unseen { &mut self.later } else { &mut self.now };
        list.push(Want { wanted, priority: Priority { urgency, metres: distance as u32 } });
    }

    /// At most `count` of the wants for later.
    pub(super) fn nearest_for_later(&mut self, count: usize) -> &[Want] {
        if self.later.len() > count {
            self.later.select_nth_unstable_by_key(count, |want| want.priority);
            self.later.truncate(count);
        }
        &self.later
    }
}
