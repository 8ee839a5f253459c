//! A folder of dats, and typed access to the records in it.

use super::records::{Iteration, MasterProperty, PropertyTypes, SpellTable};
use super::{AnyRecord, Archive, DatError, DataId, Id, Record, RecordKind};
use crate::wire::{Reader, Wire, WireError};
use std::{borrow::Cow, fmt, path::Path, path::PathBuf, sync::OnceLock};

/// The names of the dats until June 2005.
const OLD_FILE_NAMES: [&str; 2] = ["portal.dat", "cell.dat"];

/// Which of the game's four dat files is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DatKind {
    Portal,
    Cell,
    Local,
    HighRes,
}

impl DatKind {
    pub const ALL: [Self; 4] = [Self::Portal, Self::Cell, Self::Local, Self::HighRes];

    /// The name that retail gives the file.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Portal => "client_portal.dat",
            Self::Cell => "client_cell_1.dat",
            Self::Local => "client_local_English.dat",
            Self::HighRes => "client_highres.dat",
        }
    }

    /// The short name that options and JSON use.
    pub fn name(self) -> &'static str {
        ["portal", "cell", "local", "highres"][self as usize]
    }

    /// The data set and subset that its header holds.
    pub(super) fn data_set(self) -> (u32, u32) {
        match self {
            Self::Portal => (1, 0),
            Self::Cell => (2, 1),
            Self::Local => (3, 1),
            Self::HighRes => (1, u32::from_le_bytes(*b"HiFi")),
        }
    }
}

impl fmt::Display for DatKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whichever of the four dats a folder holds.
#[doc(alias = "DatManager")]
pub struct Dats {
    folder: PathBuf,
    archives: [Option<Archive>; 4],
    property_types: OnceLock<PropertyTypes>,
}

impl Dats {
    /// Opens the dats in a folder, whatever the letter case of their names. There must be at least one.
    pub fn open(folder: &Path) -> Result<Self, DatError> {
        let listing = std::fs::read_dir(folder).map_err(|cause| DatError::Io { path: folder.into(), cause })?;
        let files: Vec<_> = listing.flatten().collect();
        let mut archives = Vec::new();
        for dat in DatKind::ALL {
            let mut named = files.iter().filter(|file| file.file_name().eq_ignore_ascii_case(dat.file_name()));
            match (named.next(), named.next()) {
                (Some(file), None) => archives.push((dat, Archive::open(&file.path())?)),
                (None, _) => {}
                _ => return Err(DatError::Ambiguous { dat, folder: folder.into() }),
            }
        }
        if archives.is_empty() {
            for file in &files {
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
        let mut dats = Self { folder, archives: Default::default(), property_types: OnceLock::new() };
        for (dat, archive) in archives {
            if archive.header().data_set != dat.data_set().0 {
                let name = dats.folder.join(dat.file_name()).display().to_string();
                return Err(DatError::Damaged { name, why: format!("its header is not that of a {dat} dat") });
            }
            dats.archives[dat as usize] = Some(archive);
        }
        Ok(dats)
    }

    /// One of the dats. Fails if the folder does not have it.
    pub fn archive(&self, dat: DatKind) -> Result<&Archive, DatError> {
        self.archives[dat as usize].as_ref().ok_or_else(|| DatError::NoSuchDat { dat, folder: self.folder.clone() })
    }

    /// The dats that are there.
    pub fn archives(&self) -> impl Iterator<Item = (DatKind, &Archive)> {
        DatKind::ALL.into_iter().filter_map(|dat| Some((dat, self.archives[dat as usize].as_ref()?)))
    }

    /// The bytes of a file, inflated if need be.
    pub fn payload(&self, dat: DatKind, id: DataId) -> Result<Cow<'_, [u8]>, DatError> {
        self.archive(dat)?.read_id(id)?.ok_or(DatError::NoSuchRecord { dat, id })
    }

    /// Reads a record from the dat where its type lives. An image may be in the high-resolution dat instead.
    pub fn get<T: Record>(&self, id: Id<T>) -> Result<T, DatError> {
        let kind = T::KIND;
        let id = id.untyped();
        if RecordKind::of(kind.dat(), id) != Some(kind) {
            return Err(DatError::WrongKind { expected: kind, id });
        }
        let in_highres = match self.archive(DatKind::HighRes) {
            Ok(highres) if kind == RecordKind::RenderSurface => highres.read_id(id)?,
            _ => None,
        };
        let payload = in_highres.map_or_else(|| self.payload(kind.dat(), id), Ok)?;
        self.reader(kind, &payload).read_to_end().map_err(|cause| bad_record(kind, id, &payload, cause))
    }

    /// Decodes a payload as whatever type its id has in that dat.
    pub fn decode(&self, dat: DatKind, id: DataId, payload: &[u8]) -> Result<AnyRecord, DatError> {
        let Some(kind) = RecordKind::of(dat, id) else { return Err(DatError::UnknownKind { dat, id }) };
        AnyRecord::read(kind, self.reader(kind, payload)).map_err(|cause| bad_record(kind, id, payload, cause))
    }

    /// Reads and decodes a record of any type.
    pub fn record(&self, dat: DatKind, id: DataId) -> Result<AnyRecord, DatError> {
        self.decode(dat, id, &self.payload(dat, id)?)
    }

    /// Which of the game's updates a dat holds.
    pub fn iteration(&self, dat: DatKind) -> Result<Iteration, DatError> {
        let kind = RecordKind::Iteration;
        let id = Iteration::ID;
        Iteration::from_bytes(&self.payload(dat, id)?).map_err(|cause| DatError::BadRecord { kind, id, cause })
    }

    fn reader<'a>(&'a self, kind: RecordKind, payload: &'a [u8]) -> Reader<'a> {
        let reader = Reader::new(payload);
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
