//! Comparing our dats with the server's at login, taking its patches, and reloading with them.

mod cell_requests;
mod download;
mod patched_dats;
mod progress;
mod saving;

pub use patched_dats::PatchedDats;
pub use progress::PatchProgress;

use super::{Ending, Event, Game, GameTables, PatchError, Phase, Sheet};
use crate::dat::DatKind;
use crate::net::messages::{ClientMessage, DatVersion, DatVersions, PatchFile, Revision, ServerMessage};
use crate::physics::CollisionBlocks;
use cell_requests::CellRequests;
use download::Download;
use patched_dats::Claim;
use std::sync::Arc;
use std::time::Duration;

const ENGLISH: u32 = 1;
/// ACE shares one rate of files between all its clients, so others' downloads can hold ours up for long.
const NEXT_FILE_WITHIN: Duration = Duration::from_mins(5);
const LOG_PROGRESS_EVERY: Duration = Duration::from_secs(10);

/// How far the comparison of dats has come.
#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    /// The server has asked for our versions, and another game is finding out whether it has patches.
    AwaitingTurn,
    Reported {
        versions: Vec<DatVersion>,
        _turn: Claim,
    },
    Downloading {
        download: Download,
        turn: Claim,
        last_file_at: Duration,
        logged_at: Duration,
    },
    /// The server has been told that all has come.
    Downloaded,
}

/// One game's part in patching.
pub(super) struct Patching {
    dats: PatchedDats,
    /// How many of their reloads this game has followed.
    reloads: u64,
    stage: Stage,
    cells: CellRequests,
}

impl Patching {
    /// Gives the land to begin with too.
    pub(super) fn new(dats: PatchedDats) -> (Self, Arc<CollisionBlocks>, Arc<GameTables>) {
        let reloads = dats.reloads();
        let (blocks, tables) = dats.blocks_and_tables();
        let mut cells = CellRequests::default();
        cells.note_dats(blocks.assets().dats());
        (Self { dats, reloads, stage: Stage::Idle, cells }, blocks, tables)
    }
}

impl Game {
    /// What the player is waiting for the server to send, if anything.
    pub fn patch_progress(&self) -> Option<PatchProgress> {
        match &self.patching.stage {
            Stage::AwaitingTurn => self.patching.dats.progress(),
            Stage::Downloading { download, .. } => Some(download.progress()),
            _ => self.patching.cells.progress(),
        }
    }

    pub(super) fn take_in_patching(&mut self, message: &ServerMessage) {
        let is_comparing = self.phase == Phase::LoggingIn && !self.has_good_dats;
        let outcome = match message {
            ServerMessage::DddInterrogation { .. } if !self.is_spectating() => {
                self.patching.stage = Stage::AwaitingTurn;
                return self.report_versions();
            }
            ServerMessage::DddBeginDdd { data_expected, revisions } if is_comparing || self.is_spectating() => {
                self.begin_download(*data_expected, revisions)
            }
            ServerMessage::DddDataMessage(file) => self.receive_file(file),
            ServerMessage::DddErrorMessage { resource_id, .. } => {
                return self.patching.cells.note_refusal(*resource_id);
            }
            ServerMessage::DddEndDdd if is_comparing => self.finish_comparison(),
            _ => return,
        };
        if let Err(error) = outcome {
            self.fail_download(error);
        }
    }

    pub(super) fn advance_patching(&mut self) {
        self.reload_if_patched();
        match &self.patching.stage {
            Stage::AwaitingTurn => self.report_versions(),
            Stage::Downloading { download, last_file_at, .. } if self.now > *last_file_at + NEXT_FILE_WITHIN => {
                self.fail_download(PatchError::Unfinished(download.files_missing()));
            }
            _ => {}
        }
        self.request_cells();
        // The time that a login or a teleport may take counts from the end of a download.
        if matches!(self.phase, Phase::LoggingIn | Phase::Entering(_) | Phase::InPortal)
            && self.patch_progress().is_some()
        {
            self.enter_phase(self.phase);
        }
    }

    /// Lets other games take over, and gives the ending as it is in the light of our patches.
    pub(super) fn end_patching(&mut self, ending: Ending) -> Ending {
        self.patching.cells.abandon();
        let dats = &self.patching.dats;
        match (std::mem::take(&mut self.patching.stage), ending) {
            (Stage::Reported { versions, .. }, Ending::Booted(reason)) => {
                if dats.note_refusal(&versions) {
                    Ending::PatchesRefused(reason)
                } else {
                    Ending::Booted(reason)
                }
            }
            (_, Ending::LoggedOut) => Ending::LoggedOut,
            // A server that drops its players may come back with new patches.
            (_, ending) => {
                dats.set_up_to_date(false);
                ending
            }
        }
    }

    fn report_versions(&mut self) {
        let Some(turn) = self.patching.dats.take_turn() else { return };
        self.reload_if_patched();
        let versions = DatVersion::all_of(self.world.assets().dats());
        self.send(&ClientMessage::DddInterrogationResponse(DatVersions {
            language: ENGLISH,
            files: versions.clone(),
            files_without_keys: Vec::new(),
            flags: 0,
        }));
        self.patching.stage = Stage::Reported { versions, _turn: turn };
    }

    fn begin_download(&mut self, total_bytes: u32, revisions: &[Revision]) -> Result<(), PatchError> {
        let download = Download::new(self.world.assets().dats(), total_bytes, revisions)?;
        if download.files_missing() > 0 {
            self.log_download(download.progress());
        }
        let now = self.now;
        self.patching.stage =
            Stage::Downloading { download, turn: Claim::default(), last_file_at: now, logged_at: now };
        self.advance_download()
    }

    fn receive_file(&mut self, file: &PatchFile) -> Result<(), PatchError> {
        if let Stage::Downloading { download, last_file_at, .. } = &mut self.patching.stage {
            if download.receive(file)? {
                *last_file_at = self.now;
            }
            return self.advance_download();
        }
        if DatKind::of_wire_ids(file.dat_type, file.dat_id) == Some(DatKind::Cell)
            && let Err(error) = self.patching.cells.receive(file, self.now)
        {
            self.note_lost_cells(&error);
        }
        Ok(())
    }

    fn advance_download(&mut self) -> Result<(), PatchError> {
        let Stage::Downloading { download, turn, logged_at, .. } = &mut self.patching.stage else { return Ok(()) };
        let progress = download.progress();
        if download.files_missing() > 0 {
            self.patching.dats.note_progress(turn, progress);
            if self.now >= *logged_at + LOG_PROGRESS_EVERY {
                *logged_at = self.now;
                self.log_download(progress);
            }
            return Ok(());
        }
        self.patching.dats.add_patches(download.patches())?;
        self.patching.stage = Stage::Downloaded;
        self.reload_if_patched();
        if self.is_spectating() && self.world.player().is_none() {
            self.sheet = Sheet::new(self.world.assets().dats());
        }
        self.events.push_back(Event::Note(format!("took the server's patches: {progress}")));
        self.send(&ClientMessage::DddEndDdd);
        Ok(())
    }

    fn log_download(&mut self, progress: PatchProgress) {
        self.events.push_back(Event::Note(format!("downloading the server's patches: {progress}")));
    }

    /// A replay goes on with the dats as they are.
    fn fail_download(&mut self, error: PatchError) {
        self.patching.stage = Stage::Idle;
        let ending = Ending::PatchFailed(error);
        if self.is_spectating() {
            self.events.push_back(Event::Note(ending.to_string()));
        } else {
            self.end(ending);
        }
    }

    fn finish_comparison(&mut self) -> Result<(), PatchError> {
        match std::mem::take(&mut self.patching.stage) {
            Stage::Downloading { download, .. } => return Err(PatchError::Unfinished(download.files_missing())),
            Stage::Downloaded => {}
            _ => self.send(&ClientMessage::DddEndDdd),
        }
        self.patching.dats.set_up_to_date(true);
        self.has_good_dats = true;
        self.choose_when_ready();
        Ok(())
    }

    /// Builds the tables and the physics again, if this game or another has taken patches or cells.
    fn reload_if_patched(&mut self) {
        let reloads = self.patching.dats.reloads();
        if std::mem::replace(&mut self.patching.reloads, reloads) == reloads {
            return;
        }
        let (blocks, tables) = self.patching.dats.blocks_and_tables();
        let assets = blocks.assets();
        self.patching.cells.note_dats(assets.dats());
        self.tables = tables;
        // The sheet's formulas are in the portal dat, which changes only before a character is chosen.
        if self.phase == Phase::LoggingIn {
            self.sheet = Sheet::new(assets.dats());
        }
        self.world.reload(blocks);
    }
}
