//! A maker's overlay on disk: a folder of small dats, with the game's file names and only the records that differ.
//!
//! The GUID in each header gives the format's version. A removed record is an empty file whose entry has version 0,
//! which no dat of the game has.

use super::overlay::{FileChange, Overlay};
use super::records::Iteration;
use super::{Archive, ArchiveWriter, DatError, DatKind, Entry, dat_files_in};
use crate::files::{FileKind, Output};
use crate::wire::printable;
use anyhow::{Context, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const FORMAT_VERSION: u8 = 1;
const MARK_WITHOUT_VERSION: &[u8; 15] = b"acdream overlay";
const VERSION_OF_A_REMOVAL: u16 = 0;
/// A block holds one small record at most, so a dat may be a few times as large as its records.
const LARGEST_FILE: u64 = 4 * Overlay::LARGEST as u64;

/// The folder that `--overlay` names, and that `datview import` writes.
#[derive(Debug, Clone)]
pub struct OverlayFolder(PathBuf);

/// The name, length and time of each dat in a folder.
type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

impl OverlayFolder {
    /// Nothing is read or made yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Whether we wrote a dat as part of an overlay.
    pub fn is_overlay(archive: &Archive) -> bool {
        archive.header().version_guid.starts_with(MARK_WITHOUT_VERSION)
    }

    /// Reads all of it into memory. A folder with no dats changes nothing, and small dats from other tools will do too.
    pub fn load(&self) -> anyhow::Result<Overlay> {
        self.read(false).with_context(|| format!("cannot use the overlay {}", self.0.display()))
    }

    /// What the folder holds now, for a caller that is going to [`Self::add`] to it. It need not exist yet, but it may
    /// not hold any dats other than an overlay's.
    pub fn load_for_adding(&self) -> anyhow::Result<Overlay> {
        if !self.0.exists() {
            return Ok(Overlay::default());
        }
        self.read(true).with_context(|| format!("cannot add to the overlay {}", self.0.display()))
    }

    fn read(&self, must_be_ours: bool) -> anyhow::Result<Overlay> {
        ensure!(!self.0.is_file(), "it is a file; name the folder that holds the dats");
        let mut overlay = Overlay::default();
        for (dat, path) in dat_files_in(&self.0)? {
            let name = path.display().to_string();
            let mapped = Archive::open(&path)?;
            let is_ours = Self::is_overlay(&mapped);
            ensure!(
                is_ours || !must_be_ours,
                "{name} is not an overlay's, and is never written; choose another folder"
            );
            let version = mapped.header().version_guid[MARK_WITHOUT_VERSION.len()];
            ensure!(
                !is_ours || version == FORMAT_VERSION,
                "{name} is of format {version}, and this version of acdream reads {FORMAT_VERSION}"
            );
            // A mapped file could not be replaced on Windows, nor be safely overwritten anywhere.
            drop(mapped);
            let archive = Archive::new(name.clone(), read_whole(&path)?)?;
            ensure!(archive.header().data_set == dat.data_set().0, "the header of {name} is not that of a {dat} dat");
            for entry in archive.entries() {
                let entry = entry?;
                let change = match entry {
                    Entry { id: Iteration::ID, .. } if !is_ours => continue,
                    Entry { version: VERSION_OF_A_REMOVAL, size: 0, .. } if is_ours => FileChange::Removed,
                    _ => FileChange::Stored(archive.read(&entry)?.into()),
                };
                let inserted = overlay.insert(dat, entry.id, change);
                inserted
                    .context("it has too many records; `datview diff DIR -o NEW` makes an overlay of whole dats")?;
            }
        }
        Ok(overlay)
    }

    /// Lays changes over what the folder holds, and makes it if need be. If that fails, its dats are as they were.
    pub fn add(&self, changes: &Overlay) -> anyhow::Result<()> {
        fs::create_dir_all(&self.0).with_context(|| format!("cannot make {}", self.0.display()))?;
        // Two imports at once must not lose each other's records. Windows cannot lock a folder, and goes without.
        let _lock = File::open(&self.0).and_then(|folder| folder.lock().map(|()| folder));
        let whole = self.load_for_adding()?.merged_with(changes).context("the overlay would have too many records")?;
        let existing = dat_files_in(&self.0)?;
        let mut drafts = Vec::new();
        for dat in DatKind::ALL.into_iter().filter(|dat| changes.changes().any(|(changed, ..)| changed == *dat)) {
            let known = existing.iter().find(|(other, _)| *other == dat);
            let path = known.map_or_else(|| self.0.join(dat.file_name()), |(_, path)| path.clone());
            drafts.push(Output::new(path, FileKind::OurDat).prepare(&encode(&whole, dat)?)?);
        }
        for draft in drafts {
            draft.commit()?;
        }
        Ok(())
    }

    fn stamps(&self) -> Stamps {
        let stamp = |(_, path): (DatKind, PathBuf)| {
            let metadata = fs::metadata(&path).ok()?;
            Some((path, metadata.len(), metadata.modified().ok()))
        };
        dat_files_in(&self.0).unwrap_or_default().into_iter().filter_map(stamp).collect()
    }
}

fn read_whole(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
    read.map_err(|cause| DatError::Io { path: path.into(), cause })?;
    Ok(bytes)
}

fn encode(overlay: &Overlay, dat: DatKind) -> anyhow::Result<Vec<u8>> {
    let mut mark = [FORMAT_VERSION; 16];
    mark[..MARK_WITHOUT_VERSION.len()].copy_from_slice(MARK_WITHOUT_VERSION);
    let mut writer = ArchiveWriter::new(dat).with_version_guid(mark);
    for (_, id, change) in overlay.changes().filter(|(changed, ..)| *changed == dat) {
        match change {
            FileChange::Stored(payload) => writer.add_payload(id, payload),
            FileChange::Removed | FileChange::Awaited => {
                writer.add_as(Entry { id, version: VERSION_OF_A_REMOVAL, ..Entry::default() }, &[]);
            }
        }
    }
    Ok(writer.finish()?)
}

/// Notices when an overlay's files change.
pub struct OverlayWatcher {
    folder: OverlayFolder,
    seen: Stamps,
}

impl OverlayWatcher {
    /// Make it before the overlay is first loaded, so that no change falls between the two.
    pub fn new(folder: OverlayFolder) -> Self {
        Self { seen: folder.stamps(), folder }
    }

    /// The overlay, if it has changed since the last call. One that cannot be read is reported once.
    pub fn poll(&mut self) -> Option<Overlay> {
        let stamps = self.folder.stamps();
        if stamps == self.seen {
            return None;
        }
        self.seen = stamps;
        let warn = |error| tracing::warn!("{}; the last one stays in use", printable(&format!("{error:#}")));
        self.folder.load().map_err(warn).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::DataId;

    fn overlay_of(changes: &[(DatKind, u32, Option<&[u8]>)]) -> Overlay {
        let mut overlay = Overlay::default();
        for (dat, id, payload) in changes {
            let change = payload.map_or(FileChange::Removed, |payload| FileChange::Stored(payload.into()));
            overlay.insert(*dat, DataId(*id), change).unwrap();
        }
        overlay
    }

    #[test]
    fn what_is_added_joins_what_is_there_and_a_watcher_hears_of_it_once() {
        let parent = tempfile::tempdir().unwrap();
        let folder = OverlayFolder::new(parent.path().join("mod"));
        let mut watcher = OverlayWatcher::new(folder.clone());
        let first = overlay_of(&[(DatKind::Portal, 1, Some(b"one")), (DatKind::Cell, 1, Some(b""))]);
        let second = overlay_of(&[(DatKind::Portal, 1, Some(&[2; 3000])), (DatKind::Cell, 2, None)]);
        folder.add(&first).unwrap();
        assert_eq!(watcher.poll(), Some(first.clone()));
        assert_eq!(watcher.poll(), None);
        folder.add(&second).unwrap();
        assert_eq!(watcher.poll(), first.merged_with(&second).ok());

        fs::write(folder.0.join("client_cell_1.dat"), "half a copy").unwrap();
        assert_eq!(watcher.poll(), None);
    }

    #[test]
    fn the_dats_of_others_are_read_but_never_written_and_a_later_format_is_named() {
        let parent = tempfile::tempdir().unwrap();
        let folder = OverlayFolder::new(parent.path());
        let path = parent.path().join("Client_Portal.dat");
        let put = |guid| {
            let mut writer = ArchiveWriter::new(DatKind::Portal).with_version_guid(guid);
            writer.add_payload(DataId(1), b"one");
            writer.add_payload(Iteration::ID, b"its own");
            fs::write(&path, writer.finish().unwrap()).unwrap();
        };
        for guid in [[7; 16], FileKind::OUR_MARK] {
            put(guid);
            let theirs = folder.load().unwrap();
            assert_eq!(theirs, overlay_of(&[(DatKind::Portal, 1, Some(b"one"))]));
            assert!(format!("{:#}", folder.add(&theirs).unwrap_err()).contains("is never written"));
        }
        put(*b"acdream overlay\x02");
        assert!(format!("{:#}", folder.load().unwrap_err()).contains("is of format 2"));
    }
}
