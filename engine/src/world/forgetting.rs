//! Lets go of what the server has stopped telling of, and of nothing else.
//!
//! ACE forgets that a player knows an object once that has been out of sight for 25 s. It sends no deletion, then or when
//! the object dies, and it never describes again what it thinks that we have. So sight is judged here as ACE judges it,
//! and the server is asked about whatever comes back into sight too near to the limit to be sure of.

use super::attachment::DEEPEST;
use super::{ItemLocation, World, WorldObject, sight};
use crate::space::{CellId, Guid};
use std::collections::{BTreeMap, BTreeSet};

/// In seconds. The count may be a second ahead, so this is one more than ACE's.
const FORGET_AFTER: u32 = 26;
/// After this many seconds by our count, ACE's may have run out, if datagrams were late.
const DOUBT_AFTER: u32 = 15;
/// ACE may be this many seconds late in forgetting, and what it still tells of is kept.
const HEARTBEAT: u32 = 5;
/// Metres. An object that is this near has been described again by now, if ACE had forgotten it.
const ASK_WITHIN: f32 = 75.0;
/// The fewest seconds that the server has for its answers.
const ANSWERED_WITHIN: u32 = 2;
/// The most objects to ask about at once.
const MOST_QUESTIONS: usize = 64;

/// An object that is out of sight.
#[derive(Clone, Copy, Default)]
struct Stray {
    seconds: u32,
    seconds_since_news: u32,
}

/// The server says nothing of an object that has gone. So it is last asked about the player, to mark the end.
struct Inquiry {
    unanswered: BTreeSet<Guid>,
    seconds: u32,
    has_last_answer: bool,
}

#[derive(Default)]
pub(super) struct Forgetting {
    /// The cell that the player was in when sight was last judged, and the one that the server had it in.
    viewpoints: Option<[CellId; 2]>,
    strays: BTreeMap<Guid, Stray>,
    /// The objects that may have gone with no word of it.
    doubtful: BTreeSet<Guid>,
    inquiry: Option<Inquiry>,
    has_doubt_in_sight: bool,
}

impl Forgetting {
    /// An object has been described or deleted. Says whether ACE may have forgotten it before that.
    pub(super) fn settle(&mut self, guid: Guid) -> bool {
        self.strays.remove(&guid);
        let was_asked_about = self.inquiry.as_mut().is_some_and(|inquiry| inquiry.unanswered.remove(&guid));
        self.doubtful.remove(&guid) || was_asked_about
    }

    /// Sight must be judged again, as more may be known of the cells.
    pub(super) fn note_new_land(&mut self) {
        self.viewpoints = None;
    }

    pub(super) fn doubt(&mut self, guid: Guid) {
        self.doubtful.insert(guid);
    }

    /// The server has said how an object moves.
    pub(super) fn note_news(&mut self, guid: Guid) {
        if let Some(stray) = self.strays.get_mut(&guid) {
            stray.seconds_since_news = 0;
        }
    }
}

/// All the land cells of a landblock see the same.
fn viewpoint(cell: CellId) -> CellId {
    if cell.is_indoors() { cell } else { cell.landblock().cell(1) }
}

impl World {
    /// Judges sight again if the player has come to where it sees something else.
    pub(super) fn look_around(&mut self) {
        let Some(player) = self.player() else { return };
        let viewpoints = player.position().map(|position| [position.cell, player.reported_cell].map(viewpoint));
        if std::mem::replace(&mut self.forgetting.viewpoints, viewpoints) != viewpoints {
            let changed = self.objects.iter().filter(|object| object.is_out_of_sight == self.is_in_sight(object));
            for guid in changed.map(|object| object.guid).collect::<Vec<_>>() {
                self.judge_sight(guid);
            }
        }
    }

    /// Call this when the server has said where an object is.
    pub(super) fn judge_sight(&mut self, guid: Guid) {
        let Some(object) = self.object(guid) else { return };
        let is_in_sight = self.is_in_sight(object);
        if object.is_out_of_sight == is_in_sight
            && let Some(object) = self.objects.get_mut(guid)
        {
            object.is_out_of_sight = !is_in_sight;
        }
        if is_in_sight {
            self.forgetting.strays.remove(&guid);
        }
    }

    /// Using both viewpoints makes an absence no longer by our count than by ACE's, however late the datagrams are.
    fn is_in_sight(&self, object: &WorldObject) -> bool {
        let Some(viewpoints) = self.forgetting.viewpoints.filter(|_| object.body().is_some()) else { return true };
        let find = |cell: CellId| self.physics.landblock(cell.landblock())?.indoor_cell(cell);
        viewpoints.into_iter().any(|viewer| sight::can_see(viewer, object.reported_cell, find))
    }

    /// Call this once a second.
    pub(super) fn forget_strays(&mut self) {
        let mut strays = BTreeMap::new();
        let mut forgotten = self.conclude_inquiry();
        for guid in self.objects.guids().iter().copied().filter(|guid| self.is_astray(*guid)) {
            let mut stray = self.forgetting.strays.get(&guid).copied().unwrap_or_default();
            stray.seconds += 1;
            stray.seconds_since_news += 1;
            strays.insert(guid, stray);
        }
        for (guid, stray) in &strays {
            // What is held or contained goes with its keeper.
            let keeper = self.objects.holders(*guid).last().and_then(|root| strays.get(&root.guid)).unwrap_or(stray);
            if keeper.seconds > FORGET_AFTER && keeper.seconds_since_news > HEARTBEAT {
                forgotten.push(*guid);
            } else if stray.seconds > DOUBT_AFTER && self.object(*guid).is_some_and(|object| object.body().is_some()) {
                self.forgetting.doubtful.insert(*guid);
            }
        }
        self.forgetting.strays = strays;
        for guid in forgotten {
            if let Some(object) = self.object(guid) {
                self.delete(guid, object.stamps.instance);
            }
        }
        let has_doubt_in_sight = self.doubts_in_sight().next().is_some();
        self.forgetting.has_doubt_in_sight = has_doubt_in_sight;
    }

    /// Whether an object, or whatever it goes about with, is out of sight or gone.
    fn is_astray(&self, mut guid: Guid) -> bool {
        // A veteran's possessions are most of all objects, and this spares reading each.
        if self.player().is_some_and(|player| self.inventory().is_with(guid, player.guid)) {
            return false;
        }
        for _ in 0..2 * DEEPEST {
            let Some(object) = self.object(guid) else { return self.tombstones.contains_key(&guid) };
            if object.body().is_some() {
                return object.is_out_of_sight;
            }
            let holder = object.hold().map(|hold| hold.parent).or_else(|| self.relations.awaited_parent(guid));
            match holder.or_else(|| self.inventory().location(guid).map(ItemLocation::keeper)) {
                Some(next) => guid = next,
                None => return !self.objects.is_player(guid),
            }
        }
        true
    }

    fn doubts_in_sight(&self) -> impl Iterator<Item = Guid> {
        let here = self.player().and_then(WorldObject::position);
        self.forgetting.doubtful.iter().copied().filter(move |guid| {
            let there = self.object(*guid).filter(|object| !object.is_out_of_sight).and_then(WorldObject::position);
            here.zip(there).is_some_and(|(here, there)| here.offset_to(&there).length() < ASK_WITHIN)
        })
    }

    /// The objects to ask the server about now, in this order. Those that it does not answer for will be forgotten.
    pub(crate) fn take_questions(&mut self) -> Vec<Guid> {
        if !std::mem::take(&mut self.forgetting.has_doubt_in_sight) || self.forgetting.inquiry.is_some() {
            return Vec::new();
        }
        let unanswered: BTreeSet<Guid> = self.doubts_in_sight().take(MOST_QUESTIONS).collect();
        self.forgetting.doubtful.retain(|guid| !unanswered.contains(guid));
        let questions = unanswered.iter().copied().chain(self.objects.player).collect();
        self.forgetting.inquiry = Some(Inquiry { unanswered, seconds: 0, has_last_answer: false });
        questions
    }

    /// The server has sent an object's looks, which shows that it is there.
    pub(super) fn note_answer(&mut self, guid: Guid) {
        if let Some(inquiry) = &mut self.forgetting.inquiry {
            inquiry.unanswered.remove(&guid);
            inquiry.has_last_answer |= self.objects.is_player(guid);
        }
    }

    /// Gives the objects that have turned out to be gone.
    fn conclude_inquiry(&mut self) -> Vec<Guid> {
        let over = self.forgetting.inquiry.take_if(|inquiry| {
            inquiry.seconds += 1;
            inquiry.has_last_answer && inquiry.seconds >= ANSWERED_WITHIN
        });
        let unanswered = over.into_iter().flat_map(|inquiry| inquiry.unanswered);
        // The server does not look in the landblocks that the player has left meanwhile.
        let (gone, unsure): (Vec<Guid>, Vec<Guid>) =
            unanswered.partition(|guid| self.object(*guid).is_none_or(|object| !object.is_out_of_sight));
        self.forgetting.doubtful.extend(unsure);
        gone.into_iter().filter(|guid| self.object(*guid).is_some_and(|object| object.body().is_some())).collect()
    }
}
