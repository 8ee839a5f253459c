//! The container's fixed structures.

use crate::dat::DataId;
use crate::wire::{Wire, flags};

pub(super) const HEADER_OFFSET: usize = 0x140;
/// Where the header was until June 2005.
pub(super) const OLD_HEADER_OFFSET: usize = 0x12C;
pub(super) const MAGIC: u32 = 0x5442;
/// Each block begins with the offset of the next.
pub(super) const LINK_SIZE: usize = 4;
/// Set in the link of a block that belongs to no file.
pub(super) const FREE_BIT: u32 = 1 << 31;

/// Where the client notes a change to the directory before it makes it. The first byte is the kind of change.
pub(super) const TRANSACTION_OFFSET: usize = 0x100;
/// The transaction record, as a client leaves it when nothing is pending.
pub(super) const NO_TRANSACTION: [u8; 4] = [0x00, 0x50, 0x4C, 0x00];

/// A directory node is its branches, a count, and its entries.
pub(super) const BRANCHES: usize = 62;
pub(super) const ENTRY_SIZE: usize = 24;
pub(super) const ENTRIES_OFFSET: usize = BRANCHES * 4 + 4;
pub(super) const NODE_SIZE: usize = ENTRIES_OFFSET + (BRANCHES - 1) * ENTRY_SIZE;

/// What a dat says of itself, at offset 0x140.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Header {
    pub magic: u32,
    pub block_size: u32,
    pub file_size: u32,
    pub data_set: u32,
    pub subset: u32,
    pub free_head: u32,
    pub free_tail: u32,
    pub free_count: u32,
    pub root: u32,
    pub lru: [u32; 3],
    pub master_map_id: DataId,
    pub engine_version: u32,
    pub game_version: u32,
    pub version_guid: [u8; 16],
    pub version_minor: u32,
}

flags! {
    EntryFlags: u16 {
        /// Only players' patches use this.
        COMPRESSED = 0x1,
    }
}

/// A file's line in the directory.
#[derive(Wire, Debug, Clone, Copy, Default, PartialEq)]
pub struct Entry {
    pub flags: EntryFlags,
    pub version: u16,
    pub id: DataId,
    pub offset: u32,
    /// The size as stored, which is before inflating.
    pub size: u32,
    /// Seconds since 1970.
    pub date: u32,
    pub iteration: u32,
}
