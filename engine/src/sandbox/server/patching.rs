//! Comparing a client's dats with ours, and patching them, as ACE's `DDDHandler` and `DDDManager` do.

use super::accounts::boot;
use super::peer::{Peer, PeerState, Transfer};
use crate::dat::records::{Iteration, LandBlock, LandBlockInfo};
use crate::dat::{DatKind, DataId, Entry, deflate};
use crate::land::Assets;
use crate::net::messages::{ClientMessage, DatVersion, PatchFile, Revision, ServerMessage, cell_resource_type};
use crate::space::CellId;
use crate::wire::Blob;
use std::collections::BTreeMap;
use std::{sync::Arc, time::Duration};

/// ACE gives the list of patches this long to arrive before it sends the first.
const PAUSE_BEFORE_FILES: Duration = Duration::from_secs(5);
/// ACE sends 1,000 files a minute, to all its clients together.
const FILE_EVERY: Duration = Duration::from_millis(60);
const RATE_PERIOD: Duration = Duration::from_mins(1);
const MOST_QUEUED: usize = 1 << 20;
/// What ACE gives as the version of every file.
const FILE_VERSION: u32 = 3;

pub(super) struct Patcher {
    assets: Arc<Assets>,
    /// ACE's `EnableDATPatching`.
    pub is_enabled: bool,
    pub files_sent: u64,
    period_began: Duration,
    sent_in_period: u32,
}

impl Patcher {
    pub(super) fn new(assets: Arc<Assets>) -> Self {
        Self { assets, is_enabled: false, files_sent: 0, period_began: Duration::ZERO, sent_in_period: 0 }
    }

    /// Says whether the message was one for patching that suits the connection's state.
    pub(super) fn handle(&self, peer: &mut Peer, message: &ClientMessage, now: Duration) -> bool {
        match (message, peer.state) {
            (ClientMessage::DddInterrogationResponse(versions), PeerState::Choosing) => {
                self.compare(peer, &versions.files, now);
            }
            (ClientMessage::DddEndDdd, PeerState::Choosing) => {
                if std::mem::take(&mut peer.transfer.has_begun) {
                    peer.send(&ServerMessage::DddEndDdd);
                }
            }
            (ClientMessage::DddRequestDataMessage { resource_type, resource_id }, PeerState::InWorld(_)) => {
                if self.is_enabled && *resource_type == cell_resource_type(*resource_id) {
                    self.queue_cell(&mut peer.transfer, *resource_id);
                }
            }
            _ => return false,
        }
        true
    }

    /// Sends at most one file.
    pub(super) fn tick(&mut self, peer: &mut Peer, now: Duration) {
        if now < peer.transfer.not_before.max(self.period_began + FILE_EVERY * self.sent_in_period) {
            return;
        }
        let Some((dat, entry)) = peer.transfer.files.pop_front() else { return };
        if let Some(file) = self.pack(dat, &entry) {
            peer.send(&ServerMessage::DddDataMessage(file));
            self.files_sent += 1;
        }
        self.sent_in_period += 1;
        if now > self.period_began + RATE_PERIOD {
            self.period_began = now;
            self.sent_in_period = 1;
        }
    }

    fn compare(&self, peer: &mut Peer, versions: &[DatVersion], now: Duration) {
        let mut older = Vec::new();
        for dat in [DatKind::Portal, DatKind::Local, DatKind::Cell] {
            let Ok(ours) = self.assets.dats().iteration(dat) else { continue };
            let version = versions.iter().find(|version| (version.dat_type, version.dat_id) == dat.wire_ids());
            let Some(DatVersion { iteration: theirs, .. }) = version else { continue };
            if theirs.total > ours.total {
                return peer.dismiss(&boot("your dat files are newer than this server's"), now);
            }
            // A client with an empty cell dat asks for each cell as it needs it.
            if theirs.total < ours.total && !(dat == DatKind::Cell && theirs.total == 0) {
                older.push((dat, theirs, ours));
            }
        }
        if older.is_empty() {
            return peer.send(&ServerMessage::DddEndDdd);
        }
        if !self.is_enabled {
            return peer.dismiss(&boot("your dat files are older than this server's, and it does not patch them"), now);
        }
        let mut revisions = Vec::new();
        let mut data_expected = 0_u32;
        for (dat, theirs, ours) in older {
            for (iteration, entries) in self.missing_iterations(dat, theirs, &ours) {
                let (dat_type, dat_id) = dat.wire_ids();
                let mut revision = Revision { dat_type, dat_id, iteration, ..Revision::default() };
                let ids = entries.iter().map(|entry| entry.id).collect();
                if dat == DatKind::Cell {
                    revision.ids_to_purge = ids;
                } else {
                    revision.ids_to_download = ids;
                    for entry in entries {
                        let size = self.pack(dat, &entry).map_or(0, |file| file.data.0.len());
                        data_expected = data_expected.saturating_add(size as u32);
                        peer.transfer.files.push_back((dat, entry));
                    }
                }
                revisions.push(revision);
            }
        }
        peer.send(&ServerMessage::DddBeginDdd { data_expected, revisions });
        peer.transfer.has_begun = true;
        peer.transfer.not_before = now + PAUSE_BEFORE_FILES;
    }

    /// Each iteration that a client lacks, with the files that it was the last to change.
    fn missing_iterations(&self, dat: DatKind, theirs: &Iteration, ours: &Iteration) -> BTreeMap<u32, Vec<Entry>> {
        let numbers = (1..=ours.total).filter(|number| !theirs.contains(*number));
        let mut missing: BTreeMap<_, _> = numbers.map(|number| (number, Vec::new())).collect();
        for entry in self.assets.dats().archive(dat).into_iter().flat_map(|archive| archive.entries().flatten()) {
            if let Some(entries) = missing.get_mut(&entry.iteration) {
                entries.push(entry);
            }
        }
        missing
    }

    /// A landblock's info goes before its terrain. Nothing is said of a file that we lack.
    fn queue_cell(&self, transfer: &mut Transfer, id: DataId) {
        let Ok(archive) = self.assets.dats().archive(DatKind::Cell) else { return };
        let landblock = CellId(id.0).landblock();
        let info = (id == LandBlock::id_of(landblock).untyped()).then(|| LandBlockInfo::id_of(landblock).untyped());
        for id in info.into_iter().chain([id]) {
            if let Ok(Some(entry)) = archive.find(id)
                && transfer.files.len() < MOST_QUEUED
            {
                transfer.files.push_back((DatKind::Cell, entry));
            }
        }
    }

    /// A file is compressed if that makes it smaller. ACE knows no type for the record of iterations, and drops it.
    fn pack(&self, dat: DatKind, entry: &Entry) -> Option<PatchFile> {
        let plain = self.assets.dats().payload(dat, entry.id).ok().filter(|_| entry.id != Iteration::ID)?;
        let compressed = deflate(&plain).ok().filter(|compressed| compressed.len() < plain.len());
        let (dat_type, dat_id) = dat.wire_ids();
        Some(PatchFile {
            dat_type,
            dat_id,
            // The ids tell a client all that it needs, so ACE's numbers for the other types are left out.
            resource_type: if dat == DatKind::Cell { cell_resource_type(entry.id) } else { 0 },
            resource_id: entry.id,
            iteration: entry.iteration,
            compression: compressed.is_some(),
            version: FILE_VERSION,
            data: Blob(compressed.unwrap_or_else(|| plain.into_owned())),
        })
    }
}
