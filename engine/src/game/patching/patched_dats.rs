//! The dats as one server has patched them, and which of its games is fetching what.

use super::PatchProgress;
use super::saving::Saver;
use crate::dat::records::{LandBlock, LandBlockInfo};
use crate::dat::{DatKind, DataId, Dats, FileChange, Overlay, OverlayFile, OverlayTooLarge, OverlayWatcher};
use crate::game::GameTables;
use crate::land::Assets;
use crate::net::messages::DatVersion;
use crate::physics::CollisionBlocks;
use crate::space::{CellId, LandblockId};
use crate::text::counted;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

const LOOK_AT_OVERLAY_EVERY: Duration = Duration::from_millis(100);

/// A game's right to fetch something for all. It lapses when it is dropped, so a game that ends holds nobody up.
#[derive(Default)]
pub(super) struct Claim(Arc<()>);

/// Which of some landblocks need fetching.
#[derive(Default)]
pub(super) struct LandSurvey {
    /// Those that the caller is now to fetch.
    pub claimed: Vec<LandblockId>,
    /// Whether another game is fetching any.
    pub is_left_to_others: bool,
}

/// The player's dats under one server's patches. It is a handle, and cheap to clone.
///
/// All games on one server share one, so that a swarm downloads and holds each patch once. One that is made from
/// [`CollisionBlocks`] alone keeps its patches in memory and never touches a disk, which suits a replay or a test.
#[derive(Clone)]
pub struct PatchedDats(Arc<Shared>);

struct Shared {
    own: Arc<CollisionBlocks>,
    /// Counts the reloads, so that a game can check for one without the lock.
    reloads: AtomicU64,
    state: Mutex<State>,
}

struct State {
    blocks: Arc<CollisionBlocks>,
    tables: Arc<GameTables>,
    saver: Option<Saver>,
    /// Whether the server is known to have no patches for the dats as they now are.
    is_up_to_date: bool,
    /// The claim of the game that is finding that out, or downloading.
    turn: Weak<()>,
    progress: Option<PatchProgress>,
    /// Landblocks that are whole, or that the server has no more of.
    settled: FxHashSet<LandblockId>,
    fetching: FxHashMap<LandblockId, Weak<()>>,
    reach: i32,
}

impl From<Arc<CollisionBlocks>> for PatchedDats {
    fn from(own: Arc<CollisionBlocks>) -> Self {
        let state = State {
            blocks: own.clone(),
            tables: GameTables::new(own.assets().clone()),
            saver: None,
            is_up_to_date: false,
            turn: Weak::new(),
            progress: None,
            settled: FxHashSet::default(),
            fetching: FxHashMap::default(),
            reach: 1,
        };
        Self(Arc::new(Shared { own, reloads: AtomicU64::new(0), state: Mutex::new(state) }))
    }
}

impl PatchedDats {
    /// Begins with the patches that `server` has sent before, and keeps new ones, in a file under our data folder.
    pub fn open(own: Arc<CollisionBlocks>, data_folder: &Path, server: &str) -> Self {
        let file = OverlayFile::new(&data_folder.join("patches"), server, own.assets().dats());
        let overlay = file.load();
        let dats = Self::from(own);
        let mut state = dats.lock();
        if !overlay.is_empty() {
            dats.reload(&mut state, overlay);
        }
        state.saver = Some(Saver::new(file));
        drop(state);
        dats
    }

    /// Sets for how many landblocks around a player the land is fetched. The physics needs 1, and a window more.
    pub fn set_reach(&self, landblocks: i32) {
        self.lock().reach = landblocks;
    }

    /// The land and the assets as they are now. A patch makes new ones, and never changes these.
    pub fn blocks(&self) -> Arc<CollisionBlocks> {
        self.lock().blocks.clone()
    }

    /// As [`Self::blocks`], with the tables of those same dats. All games share them, as their indexes are large.
    pub(super) fn blocks_and_tables(&self) -> (Arc<CollisionBlocks>, Arc<GameTables>) {
        let state = self.lock();
        (state.blocks.clone(), state.tables.clone())
    }

    /// Puts a maker's overlay on top, in place of any other. Each game takes it up at its next tick.
    pub fn set_overlay(&self, overlay: Overlay) {
        self.replace_dats(&mut self.lock(), |dats| dats.with_overlay(Arc::new(overlay)));
    }

    /// Starts a thread that reloads the overlay whenever its files change, for as long as these dats are in use.
    pub fn follow_overlay(&self, mut watcher: OverlayWatcher) -> std::io::Result<()> {
        let shared = Arc::downgrade(&self.0);
        let follow = move || {
            while let Some(dats) = shared.upgrade().map(Self) {
                if let Some(overlay) = watcher.poll() {
                    tracing::info!("reloaded the overlay, which has {}", counted(overlay.changes().count(), "record"));
                    dats.set_overlay(overlay);
                }
                drop(dats);
                std::thread::sleep(LOOK_AT_OVERLAY_EVERY);
            }
        };
        std::thread::Builder::new().name("overlay".into()).spawn(follow).map(drop)
    }

    /// Waits until all patches are on disk. Dropping the last handle does so too.
    pub fn flush(&self) {
        if let Some(saver) = &mut self.lock().saver {
            saver.flush();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn replace_dats(&self, state: &mut State, change: impl FnOnce(&Dats) -> Dats) {
        let dats = change(state.blocks.assets().dats());
        state.blocks = CollisionBlocks::new(Assets::of_any(Arc::new(dats)));
        state.tables = GameTables::new(state.blocks.assets().clone());
        self.0.reloads.fetch_add(1, Ordering::Relaxed);
    }

    fn reload(&self, state: &mut State, overlay: Overlay) {
        let overlay = Arc::new(overlay);
        self.replace_dats(state, |dats| dats.with_patches(overlay.clone()));
        match &mut state.saver {
            Some(saver) if overlay.is_empty() => saver.remove(),
            Some(saver) => saver.save(overlay),
            None => {}
        }
    }

    pub(super) fn reloads(&self) -> u64 {
        self.0.reloads.load(Ordering::Relaxed)
    }

    pub(super) fn reach(&self) -> i32 {
        self.lock().reach
    }

    /// Leave to tell the server our versions. While patches may come of that, one game has it at a time.
    pub(super) fn take_turn(&self) -> Option<Claim> {
        let mut state = self.lock();
        let claim = Claim::default();
        if !state.is_up_to_date {
            if state.turn.strong_count() > 0 {
                return None;
            }
            state.turn = Arc::downgrade(&claim.0);
            state.progress = None;
            state.settled.clear();
        }
        Some(claim)
    }

    pub(super) fn set_up_to_date(&self, is_up_to_date: bool) {
        self.lock().is_up_to_date = is_up_to_date;
    }

    /// Has the other games wait for a download, and tells them how far it has come.
    pub(super) fn note_progress(&self, claim: &Claim, progress: PatchProgress) {
        let mut state = self.lock();
        state.is_up_to_date = false;
        state.turn = Arc::downgrade(&claim.0);
        state.progress = Some(progress);
    }

    /// How far the download has come, if any game has one.
    pub(super) fn progress(&self) -> Option<PatchProgress> {
        let state = self.lock();
        state.progress.filter(|_| state.turn.strong_count() > 0)
    }

    /// Takes in a whole download.
    pub(super) fn add_patches(&self, patches: &Overlay) -> Result<(), OverlayTooLarge> {
        let mut state = self.lock();
        let overlay = state.blocks.assets().dats().patches().merged_with(patches)?;
        self.reload(&mut state, overlay);
        state.is_up_to_date = true;
        state.settled.clear();
        Ok(())
    }

    /// Notes that the server has turned these versions away, and says whether patches had a part in them. Those are
    /// forgotten, as a server that has gone back to earlier dats would otherwise refuse us for good.
    pub(super) fn note_refusal(&self, versions: &[DatVersion]) -> bool {
        let mut state = self.lock();
        let were_patched = versions != DatVersion::all_of(self.0.own.assets().dats());
        if versions == DatVersion::all_of(state.blocks.assets().dats()) {
            state.is_up_to_date = !were_patched;
            if were_patched {
                self.reload(&mut state, Overlay::default());
            }
        }
        were_patched
    }

    /// Claims those of the landblocks that lack files and that nobody is fetching.
    pub(super) fn survey(&self, landblocks: impl Iterator<Item = LandblockId>, claim: &Claim) -> LandSurvey {
        let state = &mut *self.lock();
        let mut survey = LandSurvey::default();
        state.fetching.retain(|_, claim| claim.strong_count() > 0);
        for landblock in landblocks {
            if state.settled.contains(&landblock) {
                continue;
            }
            if state.fetching.contains_key(&landblock) {
                survey.is_left_to_others = true;
            } else if lacking_files(state.blocks.assets().dats(), landblock).is_empty() {
                state.settled.insert(landblock);
            } else {
                state.fetching.insert(landblock, Arc::downgrade(&claim.0));
                survey.claimed.push(landblock);
            }
        }
        survey
    }

    /// Takes in cells. Whatever the `finished` landblocks still lack is taken not to exist.
    pub(super) fn add_cells(&self, cells: &Overlay, finished: &[LandblockId]) -> Result<(), OverlayTooLarge> {
        let mut state = self.lock();
        state.settled.extend(finished);
        let patches = state.blocks.assets().dats().patches();
        let mut changes = cells.clone();
        for id in finished.iter().flat_map(|landblock| patches.awaited_in(*landblock)) {
            if cells.get(DatKind::Cell, id).is_none() {
                changes.insert(DatKind::Cell, id, FileChange::Removed)?;
            }
        }
        if !changes.is_empty() {
            let overlay = patches.merged_with(&changes)?;
            self.reload(&mut state, overlay);
        }
        Ok(())
    }
}

/// What to ask for next. The terrain tells whether there is an info, and the info how many indoor cells there are.
pub(super) fn lacking_files(dats: &Dats, landblock: LandblockId) -> Vec<DataId> {
    let lacks = |id: &DataId| !dats.contains(DatKind::Cell, *id);
    let terrain_id = LandBlock::id_of(landblock);
    let info_id = LandBlockInfo::id_of(landblock);
    // ACE sends a landblock's info with its terrain.
    if lacks(&terrain_id.untyped()) {
        return vec![terrain_id.untyped()];
    }
    let mut lacking: BTreeSet<DataId> = dats.patches().awaited_in(landblock).collect();
    if dats.get(terrain_id).is_ok_and(|terrain| terrain.has_objects) {
        let count = dats.get(info_id).map_or(0, |info| info.num_cells as usize);
        let indoors = (CellId::FIRST_INDOORS..=CellId::LAST_INDOORS).take(count);
        let cells = indoors.map(|index| DataId(landblock.cell(index).0));
        lacking.extend(cells.chain([info_id.untyped()]).filter(lacks));
    }
    lacking.into_iter().collect()
}
