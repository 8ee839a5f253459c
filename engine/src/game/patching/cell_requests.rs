//! Asking a server for the land that our dats lack.

use super::PatchProgress;
use super::download::unpack;
use super::patched_dats::{Claim, lacking_files};
use crate::dat::{DatKind, DataId, Dats, FileChange, Overlay};
use crate::game::{Event, Game, PatchError, Phase};
use crate::net::messages::{ClientMessage, PatchFile};
use crate::space::{CellId, LandblockId};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// ACE answers in order, some 17 files a second, so this bounds the wait behind land that we have left.
const MOST_UNANSWERED: usize = 100;
/// ACE says nothing of a file that it lacks. If one comes later after all, it is still taken.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// A file that the server has purged is sure to come, though others' downloads can hold it up.
const AWAITED_ANSWER_WITHIN: Duration = Duration::from_mins(2);
/// Cells that we did not ask for, as in a replay, are gathered for this long.
const GATHER_FOR: Duration = Duration::from_secs(1);

/// What one game knows of the land around its player.
#[derive(Default)]
pub(super) struct CellRequests {
    /// Whether the server is known to send cells, or our cell dat is empty and so relies on it.
    is_offered: bool,
    /// The landblock around which nothing more is to be had.
    surveyed: Option<LandblockId>,
    /// Whether land that the physics needs is on its way.
    is_waiting: bool,
    batch: Option<Batch>,
}

/// Landblocks that are fetched together, as each reload is costly.
#[derive(Default)]
struct Batch {
    _claim: Claim,
    /// Where the player was when it began. `None` if it began with a cell that was not asked for.
    centre: Option<LandblockId>,
    landblocks: Vec<LandblockId>,
    cells: Overlay,
    /// Every file that has been wanted, whether or not it came.
    wanted: BTreeSet<DataId>,
    unasked: VecDeque<DataId>,
    unanswered: VecDeque<DataId>,
    /// When the server last sent a cell, or was first asked for one.
    silent_since: Duration,
    /// Whether it is to end as soon as all is answered, because the player has moved on.
    is_cut_short: bool,
}

fn landblock_of(id: DataId) -> LandblockId {
    CellId(id.0).landblock()
}

impl CellRequests {
    pub(super) fn note_dats(&mut self, dats: &Dats) {
        let is_empty = dats.iteration(DatKind::Cell).is_ok_and(|iteration| iteration.total == 0);
        self.is_offered = is_empty || !dats.patches().is_empty();
        self.surveyed = None;
    }

    /// Lets go of the landblocks that this game was fetching.
    pub(super) fn abandon(&mut self) {
        self.batch = None;
        self.surveyed = None;
        self.is_waiting = false;
    }

    pub(super) fn receive(&mut self, file: &PatchFile, now: Duration) -> Result<(), PatchError> {
        let id = file.resource_id;
        let cell = unpack(file)?;
        let batch = self.batch.get_or_insert_default();
        batch.cells.insert(DatKind::Cell, id, cell)?;
        batch.silent_since = now;
        if !batch.landblocks.contains(&landblock_of(id)) {
            batch.landblocks.push(landblock_of(id));
        }
        // ACE answers in order, so it lacks whatever was asked for before this.
        if let Some(index) = batch.unanswered.iter().position(|asked| *asked == id) {
            batch.unanswered.drain(..=index);
        }
        Ok(())
    }

    pub(super) fn note_refusal(&mut self, id: DataId) {
        if let Some(batch) = &mut self.batch {
            batch.unanswered.retain(|asked| *asked != id);
        }
    }

    pub(super) fn progress(&self) -> Option<PatchProgress> {
        let counts =
            |batch: &Batch| (batch.wanted.len() - batch.unasked.len() - batch.unanswered.len(), batch.wanted.len());
        self.is_waiting.then(|| {
            let (files, total_files) = self.batch.as_ref().map(counts).unwrap_or_default();
            PatchProgress::Land { files, total_files }
        })
    }
}

impl Batch {
    fn give_up_on_silence(&mut self, dats: &Dats, now: Duration) {
        let is_awaited = |id: &DataId| dats.patches().get(DatKind::Cell, *id) == Some(&FileChange::Awaited);
        let patience = if self.unanswered.iter().any(is_awaited) { AWAITED_ANSWER_WITHIN } else { ANSWER_WITHIN };
        if !self.unanswered.is_empty() && now > self.silent_since + patience {
            self.unanswered.clear();
            self.unasked.clear();
        }
    }

    /// Lists what the cells that have come show to be lacking still.
    fn want_more(&mut self, dats: &Dats) {
        let Ok(patches) = dats.patches().merged_with(&self.cells) else { return };
        let dats = dats.with_patches(Arc::new(patches));
        for id in self.landblocks.iter().flat_map(|landblock| lacking_files(&dats, *landblock)) {
            if self.wanted.insert(id) {
                self.unasked.push_back(id);
            }
        }
    }
}

impl Game {
    /// Whether land that the player stands on, or next to, is still coming from the server.
    pub fn is_waiting_for_land(&self) -> bool {
        self.patching.cells.is_waiting
    }

    pub(super) fn request_cells(&mut self) {
        // ACE takes these requests only from a player who is in the world, as one with a position is.
        if !matches!(self.phase, Phase::Entering(_) | Phase::Playing | Phase::InPortal) {
            return self.patching.cells.abandon();
        }
        self.advance_batch();
        if !self.is_spectating() {
            self.survey_land();
        }
    }

    fn survey_land(&mut self) {
        let Some(centre) = self.state().position().map(|position| position.cell.landblock()) else { return };
        let cells = &mut self.patching.cells;
        if let Some(batch) = &mut cells.batch {
            if batch.centre.is_some_and(|earlier| earlier != centre) {
                batch.is_cut_short = true;
                for id in batch.unasked.drain(..) {
                    batch.wanted.remove(&id);
                }
            }
            cells.is_waiting |= self.world.missing_land_underfoot().is_some();
            return;
        }
        // A server that does not patch may boot whoever asks, so we risk that only for a player who cannot move at all.
        if cells.surveyed == Some(centre) || !cells.is_offered && self.world.missing_land_underfoot().is_none() {
            cells.is_waiting = false;
            return;
        }
        let dats = &self.patching.dats;
        let claim = Claim::default();
        let mut survey = dats.survey(centre.surroundings(cells.is_offered.into()), &claim);
        cells.is_waiting = survey.is_left_to_others || !survey.claimed.is_empty();
        if cells.is_offered && !cells.is_waiting {
            survey = dats.survey(centre.surroundings(dats.reach()), &claim);
        }
        cells.surveyed = (survey.claimed.is_empty() && !survey.is_left_to_others).then_some(centre);
        if !survey.claimed.is_empty() {
            let landblocks = survey.claimed;
            cells.batch = Some(Batch { _claim: claim, centre: Some(centre), landblocks, ..Batch::default() });
        }
    }

    fn advance_batch(&mut self) {
        let Some(mut batch) = self.patching.cells.batch.take() else { return };
        let dats = self.world.assets().dats();
        let is_gathering =
            batch.centre.is_none() && batch.wanted.is_empty() && self.now < batch.silent_since + GATHER_FOR;
        let may_ask = !batch.is_cut_short && !self.is_spectating();
        batch.give_up_on_silence(dats, self.now);
        if batch.unanswered.is_empty() && !is_gathering {
            batch.silent_since = self.now;
            if may_ask && batch.unasked.is_empty() {
                batch.want_more(dats);
            }
            if batch.unasked.is_empty() {
                let finished = if may_ask { batch.landblocks.as_slice() } else { &[] };
                if let Err(error) = self.patching.dats.add_cells(&batch.cells, finished) {
                    self.note_lost_cells(&error.into());
                }
                return self.reload_if_patched();
            }
        }
        while batch.unanswered.len() < MOST_UNANSWERED
            && let Some(id) = batch.unasked.pop_front()
        {
            batch.unanswered.push_back(id);
            self.send(&ClientMessage::request_for_cell(id));
        }
        self.patching.cells.batch = Some(batch);
    }

    pub(super) fn note_lost_cells(&mut self, error: &PatchError) {
        self.events.push_back(Event::Note(format!("cannot take the server's cells: {error}")));
    }
}
