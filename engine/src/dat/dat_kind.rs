//! The game's four dat files, and how they are found in a folder.

use super::DatError;
use std::fmt;
use std::path::{Path, PathBuf};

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

    /// The type and the id that a server's messages give it.
    pub fn wire_ids(self) -> (u32, u32) {
        let (data_set, subset) = self.data_set();
        (subset, data_set)
    }

    /// The reverse of [`Self::wire_ids`].
    pub fn of_wire_ids(dat_type: u32, dat_id: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|dat| dat.wire_ids() == (dat_type, dat_id))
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

/// The paths of the dats in a folder, whatever the letter case of their names.
pub fn dat_files_in(folder: &Path) -> Result<Vec<(DatKind, PathBuf)>, DatError> {
    let listing = std::fs::read_dir(folder).map_err(|cause| DatError::Io { path: folder.into(), cause })?;
    let files: Vec<_> = listing.flatten().collect();
    let mut paths = Vec::new();
    for dat in DatKind::ALL {
        let mut named = files.iter().filter(|file| file.file_name().eq_ignore_ascii_case(dat.file_name()));
        paths.extend(named.next().map(|file| (dat, file.path())));
        if named.next().is_some() {
            return Err(DatError::Ambiguous { dat, folder: folder.into() });
        }
    }
    Ok(paths)
}
