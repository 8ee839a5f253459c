//! A folder of dats with the overlays on it, and typed access to the records in them.

use super::records::{Iteration, MasterProperty, PropertyTypes, SpellTable};
use super::{AnyRecord, Archive, DatError, DatKind, DataId, FileChange, Id, Overlay, OverlayFolder};
use super::{Record, RecordKind, dat_files_in};
use crate::wire::{Observer, Reader, Span, Wire, WireError};
use std::{borrow::Cow, path::Path, path::PathBuf, sync::Arc, sync::OnceLock};

/// The names of the dats until June 2005.
const OLD_FILE_NAMES: [&str; 2] = ["portal.dat", "cell.dat"];

/// Whichever of the four dats a folder holds, under a server's patches and then a maker's overlay, if there are any.
///
/// Records are read through the layers. Only [`Self::archive`] and [`Self::archives`] give the player's files as they are.
#[derive(Clone)]
#[doc(alias = "DatManager")]
pub struct Dats {
    folder: PathBuf,
    archives: Arc<[Option<Archive>; 4]>,
    patches: Arc<Overlay>,
    overlay: Arc<Overlay>,
    property_types: OnceLock<PropertyTypes>,
}

impl Dats {
    /// Opens the dats in a folder, whatever the letter case of their names. There must be at least one.
    pub fn open(folder: &Path) -> Result<Self, DatError> {
        let mut archives = Vec::new();
        for (dat, path) in dat_files_in(folder)? {
            archives.push((dat, Archive::open(&path)?));
        }
        if archives.is_empty() {
            for file in std::fs::read_dir(folder).into_iter().flatten().flatten() {
                if OLD_FILE_NAMES.iter().any(|name| file.file_name().eq_ignore_ascii_case(name))
                    && let Err(error @ DatError::OldFormat { .. }) = Archive::open(&file.path())
                {
                    return Err(error);
                }
            }
            return Err(DatError::NoSuchDat { dat: DatKind::Portal, folder: folder.into() });
        }
        Self::from_archives(folder.into(), archives)
    }

    /// A set of dats that are already open. `folder` is what errors call the set.
    pub fn from_archives(folder: PathBuf, archives: Vec<(DatKind, Archive)>) -> Result<Self, DatError> {
        let mut by_kind: [Option<Archive>; 4] = Default::default();
        for (dat, archive) in archives {
            if archive.header().data_set != dat.data_set().0 {
                let name = folder.join(dat.file_name()).display().to_string();
                return Err(DatError::Damaged { name, why: format!("its header is not that of a {dat} dat") });
            }
            by_kind[dat as usize] = Some(archive);
        }
        Ok(Self {
            folder,
            archives: Arc::new(by_kind),
            patches: Arc::default(),
            overlay: Arc::default(),
            property_types: OnceLock::new(),
        })
    }

    /// The same files of the player's, with these patches over them in place of any others.
    pub fn with_patches(&self, patches: Arc<Overlay>) -> Self {
        Self { patches, property_types: OnceLock::new(), ..self.clone() }
    }

    /// The same files and patches, with this overlay on top in place of any other.
    pub fn with_overlay(&self, overlay: Arc<Overlay>) -> Self {
        Self { overlay, property_types: OnceLock::new(), ..self.clone() }
    }

    /// Lays the overlay in a folder on top, if one is named.
    pub fn with_overlay_in(self, folder: Option<&Path>) -> anyhow::Result<Self> {
        let Some(folder) = folder else { return Ok(self) };
        Ok(self.with_overlay(Arc::new(OverlayFolder::new(folder).load()?)))
    }

    /// The folder that they were opened in, or what errors call them.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What a maker has changed.
    pub fn overlay(&self) -> &Overlay {
        &self.overlay
    }

    /// What the server has changed.
    pub fn patches(&self) -> &Overlay {
        &self.patches
    }

    /// What the topmost overlay that speaks of a file says of it.
    #[inline]
    pub(super) fn change(&self, dat: DatKind, id: DataId) -> Option<&FileChange> {
        self.overlay.get(dat, id).or_else(|| self.patches.get(dat, id))
    }

    /// Whether there is such a file, sound or not.
    pub fn contains(&self, dat: DatKind, id: DataId) -> bool {
        match self.change(dat, id) {
            Some(change) => matches!(change, FileChange::Stored(_)),
            None => self.own_archive(dat).is_some_and(|archive| matches!(archive.find(id), Ok(Some(_)))),
        }
    }

    pub(super) fn own_archive(&self, dat: DatKind) -> Option<&Archive> {
        self.archives[dat as usize].as_ref()
    }

    /// One of the dats. Fails if the folder does not have it.
    pub fn archive(&self, dat: DatKind) -> Result<&Archive, DatError> {
        self.own_archive(dat).ok_or_else(|| DatError::NoSuchDat { dat, folder: self.folder.clone() })
    }

    /// The dats that are there.
    pub fn archives(&self) -> impl Iterator<Item = (DatKind, &Archive)> {
        DatKind::ALL.into_iter().filter_map(|dat| Some((dat, self.own_archive(dat)?)))
    }

    /// The bytes of a file, inflated if need be.
    pub fn payload(&self, dat: DatKind, id: DataId) -> Result<Cow<'_, [u8]>, DatError> {
        self.read_under(self.change(dat, id), dat, id)
    }

    fn read_under<'a>(
        &'a self,
        change: Option<&'a FileChange>,
        dat: DatKind,
        id: DataId,
    ) -> Result<Cow<'a, [u8]>, DatError> {
        match change {
            None => self.archive(dat)?.read_id(id)?.ok_or(DatError::NoSuchRecord { dat, id }),
            Some(FileChange::Stored(payload)) => Ok(Cow::Borrowed(payload)),
            Some(FileChange::Awaited) => Err(DatError::Awaited { dat, id }),
            Some(FileChange::Removed) => Err(DatError::NoSuchRecord { dat, id }),
        }
    }

    /// The player's own high-resolution image must not hide one that an overlay has changed in the portal dat.
    fn high_resolution_image(&self, id: DataId) -> Result<Option<Cow<'_, [u8]>>, DatError> {
        if self.overlay.get(DatKind::Portal, id).is_some() && self.overlay.get(DatKind::HighRes, id).is_none() {
            return Ok(None);
        }
        match (self.change(DatKind::HighRes, id), self.own_archive(DatKind::HighRes)) {
            (Some(FileChange::Stored(payload)), _) => Ok(Some(Cow::Borrowed(payload))),
            (None, Some(highres)) if self.change(DatKind::Portal, id).is_none() => highres.read_id(id),
            _ => Ok(None),
        }
    }

    /// Reads a record from the dat where its type lives. An image may be in the high-resolution dat instead.
    pub fn get<T: Record>(&self, id: Id<T>) -> Result<T, DatError> {
        let kind = T::KIND;
        let id = id.untyped();
        if RecordKind::of(kind.dat(), id) != Some(kind) {
            return Err(DatError::WrongKind { expected: kind, id });
        }
        let in_highres = if kind == RecordKind::RenderSurface { self.high_resolution_image(id)? } else { None };
        let payload = in_highres.map_or_else(|| self.payload(kind.dat(), id), Ok)?;
        self.reader(kind, &payload, ()).read_to_end().map_err(|cause| bad_record(kind, id, &payload, cause))
    }

    /// Decodes a payload as whatever type its id has in that dat.
    pub fn decode(&self, dat: DatKind, id: DataId, payload: &[u8]) -> Result<AnyRecord, DatError> {
        self.decode_observed(dat, id, payload, ())
    }

    /// As [`Self::decode`], with the bytes of each field. After an error, those go as far as it does.
    // Being inline, it is compiled only by the programs that call it.
    #[inline]
    pub fn decode_with_spans(&self, dat: DatKind, id: DataId, payload: &[u8]) -> (Result<AnyRecord, DatError>, Span) {
        Span::record(payload, |observer| self.decode_observed(dat, id, payload, observer))
    }

    #[inline]
    fn decode_observed(
        &self,
        dat: DatKind,
        id: DataId,
        payload: &[u8],
        observer: impl Observer,
    ) -> Result<AnyRecord, DatError> {
        let Some(kind) = RecordKind::of(dat, id) else { return Err(DatError::UnknownKind { dat, id }) };
        AnyRecord::read(kind, self.reader(kind, payload, observer))
            .map_err(|cause| bad_record(kind, id, payload, cause))
    }

    /// Reads and decodes a record of any type.
    pub fn record(&self, dat: DatKind, id: DataId) -> Result<AnyRecord, DatError> {
        self.decode(dat, id, &self.payload(dat, id)?)
    }

    /// Which of the game's updates a dat holds, with those that the server has sent. No other overlay counts.
    pub fn iteration(&self, dat: DatKind) -> Result<Iteration, DatError> {
        let kind = RecordKind::Iteration;
        let id = Iteration::ID;
        let payload = self.read_under(self.patches.get(dat, id), dat, id)?;
        Iteration::from_bytes(&payload).map_err(|cause| DatError::BadRecord { kind, id, cause })
    }

    fn reader<'a, O: Observer>(&'a self, kind: RecordKind, payload: &'a [u8], observer: O) -> Reader<'a, O> {
        let reader = Reader::observed(payload, observer);
        if !matches!(kind, RecordKind::LayoutDesc | RecordKind::DBProperties) {
            return reader;
        }
        // Without the master record the list is empty, and the first property that is read explains why.
        let load = || self.get(MasterProperty::ID).map(|master| master.types()).unwrap_or_default();
        reader.with_context(self.property_types.get_or_init(load))
    }
}

/// Tells a record that an early version of the game wrote from one that is damaged.
#[cold]
fn bad_record(kind: RecordKind, id: DataId, payload: &[u8], cause: WireError) -> DatError {
    const NO_SPELL_SETS: &[u8] = &[0; 4];
    if kind == RecordKind::SpellTable && SpellTable::from_bytes(&[payload, NO_SPELL_SETS].concat()).is_ok() {
        return DatError::OldSpellTable { id };
    }
    DatError::BadRecord { kind, id, cause }
}
