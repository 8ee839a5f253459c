//! Comparing a client's dats with a server's, and the files that a server offers to make up the difference.

use super::ClientMessage;
use super::prelude::*;
use crate::dat::{DatKind, Dats, RecordKind, inflate};
use std::borrow::Cow;

/// Which updates one of the client's dats holds.
#[derive(Wire, Debug, Clone, Default, PartialEq)]
pub struct DatVersion {
    pub dat_type: u32,
    pub dat_id: u32,
    pub iteration: Iteration,
}

impl DatVersion {
    /// Those of all the dats but the high-resolution one. It is optional, and a server patches it only if it is listed.
    pub fn all_of(dats: &Dats) -> Vec<Self> {
        let version = |dat: DatKind| {
            let (dat_type, dat_id) = dat.wire_ids();
            Some(Self { dat_type, dat_id, iteration: dats.iteration(dat).ok()? })
        };
        [DatKind::Portal, DatKind::Cell, DatKind::Local].into_iter().filter_map(version).collect()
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

impl PatchFile {
    /// The file's bytes, inflated if need be, or why they cannot be.
    pub fn payload(&self) -> std::result::Result<Cow<'_, [u8]>, String> {
        if self.compression { inflate(&self.data.0).map(Cow::Owned) } else { Ok(Cow::Borrowed(&self.data.0)) }
    }
}

/// ACE's `DatFileType` for a file of the cell dat.
pub(crate) fn cell_resource_type(id: DataId) -> u32 {
    const LAND_BLOCK: u32 = 1;
    const LAND_BLOCK_INFO: u32 = 2;
    const ENV_CELL: u32 = 3;
    match RecordKind::of(DatKind::Cell, id) {
        Some(RecordKind::LandBlock) => LAND_BLOCK,
        Some(RecordKind::LandBlockInfo) => LAND_BLOCK_INFO,
        _ => ENV_CELL,
    }
}

impl ClientMessage {
    /// Asks the server for a file of the cell dat.
    pub fn request_for_cell(id: DataId) -> Self {
        Self::DddRequestDataMessage { resource_type: cell_resource_type(id), resource_id: id }
    }
}
