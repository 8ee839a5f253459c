//! Comparing a client's dats with a server's, and the files that a server offers to make up the difference.

use super::prelude::*;
use crate::dat::DatKind;

/// Which updates one of the client's dats holds.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct DatVersion {
    pub dat_type: u32,
    pub dat_id: u32,
    pub iteration: Iteration,
}

impl DatVersion {
    /// `None` for the high-resolution dat, which servers do not ask about.
    pub fn new(dat: DatKind, iteration: Iteration) -> Option<Self> {
        let (dat_type, dat_id) = match dat {
            DatKind::Portal => (0, 1),
            DatKind::Cell => (1, 2),
            DatKind::Local => (1, 3),
            DatKind::HighRes => return None,
        };
        Some(Self { dat_type, dat_id, iteration })
    }
}

/// The answer to a server that asks which dats a client has.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct DatVersions {
    pub language: u32,
    pub files: Vec<DatVersion>,
    pub files_without_keys: Vec<DatVersion>,
    pub flags: u32,
}

/// An update that one of the client's dats lacks.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct Revision {
    pub dat_type: u32,
    pub dat_id: u32,
    pub iteration: u32,
    pub ids_to_download: Vec<DataId>,
    pub ids_to_purge: Vec<DataId>,
}

/// One record that a server offers for a dat.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct PatchFile {
    pub dat_type: u32,
    pub dat_id: u32,
    pub resource_type: u32,
    pub resource_id: DataId,
    pub iteration: u32,
    /// If so, the data is its own inflated size and then a zlib stream.
    #[wire(with = Byte)]
    pub compression: bool,
    pub version: u32,
    #[wire(before(data_size: u32 = data.0.len() + 4), with = Bytes(data_size.wrapping_sub(4)))]
    pub data: Blob,
}
