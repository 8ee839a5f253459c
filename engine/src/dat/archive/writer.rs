//! Builds a dat in the form that retail's have.

use super::layout::{
    BRANCHES, Entry, EntryFlags, FREE_BIT, HEADER_OFFSET, Header, LINK_SIZE, MAGIC, NO_TRANSACTION, NODE_SIZE,
    TRANSACTION_OFFSET,
};
use crate::dat::{DatKind, DataId, Record};
use crate::wire::{self, Wire, Writer};
use std::collections::BTreeMap;

const FIRST_BLOCK: usize = 0x400;

/// Builds a dat file in memory.
pub struct ArchiveWriter {
    header: Header,
    bytes: Vec<u8>,
    entries: BTreeMap<DataId, Entry>,
    iteration: u32,
}

impl ArchiveWriter {
    pub fn new(kind: DatKind) -> Self {
        let (data_set, subset) = kind.data_set();
        let (block_size, engine_version) = if kind == DatKind::Cell { (256, 22) } else { (1024, 110) };
        let header = Header {
            magic: MAGIC,
            block_size,
            data_set,
            subset,
            engine_version,
            version_minor: 6657,
            ..Header::default()
        };
        let mut bytes = vec![0; FIRST_BLOCK];
        bytes[TRANSACTION_OFFSET..][..4].copy_from_slice(&NO_TRANSACTION);
        Self { header, bytes, entries: BTreeMap::new(), iteration: 1 }
    }

    /// An empty dat with the block size, the versions and the master map of another, and with room for as many bytes.
    pub fn like(kind: DatKind, model: &Header) -> Self {
        let header = Header { lru: [0; 3], ..*model };
        let mut writer = Self { header, ..Self::new(kind) };
        writer.bytes.reserve(model.file_size as usize);
        writer
    }

    /// Sets the 16 bytes of the header that tell one line of dats from another.
    pub fn with_version_guid(mut self, guid: [u8; 16]) -> Self {
        self.header.version_guid = guid;
        self
    }

    /// Names the enum map through which a client finds all the others.
    pub fn with_master_map(mut self, id: DataId) -> Self {
        self.header.master_map_id = id;
        self
    }

    /// Sets the update that the files added from now on belong to. It is 1 at first.
    pub fn set_iteration(&mut self, iteration: u32) {
        self.iteration = iteration;
    }

    /// Adds a record, in place of any earlier one with that id.
    pub fn add<T: Record>(&mut self, id: DataId, record: &T) -> wire::Result<()> {
        record.to_bytes().map(|payload| self.add_payload(id, &payload))
    }

    /// Adds a file as it is, in place of any earlier one with that id.
    pub fn add_payload(&mut self, id: DataId, payload: &[u8]) {
        self.store(id, payload, EntryFlags::empty());
    }

    /// As [`Self::add_payload`], with the id, the version, the date and the iteration of an entry.
    pub fn add_as(&mut self, entry: Entry, payload: &[u8]) {
        let offset = self.store_chain(payload);
        self.entries
            .insert(entry.id, Entry { flags: EntryFlags::empty(), offset, size: payload.len() as u32, ..entry });
    }

    /// Adds a payload compressed, as players' patches may be. ACE cannot read such a file.
    #[cfg(test)]
    pub(super) fn add_compressed(&mut self, id: DataId, payload: &[u8]) -> std::io::Result<()> {
        self.store(id, &super::deflate(payload)?, EntryFlags::COMPRESSED);
        Ok(())
    }

    /// The whole file. It fails if that is more than the 2 GB which the links between blocks can reach.
    pub fn finish(mut self) -> wire::Result<Vec<u8>> {
        let entries: Vec<Entry> = std::mem::take(&mut self.entries).into_values().collect();
        let depth = (1..).find(|depth| capacity(*depth) >= entries.len()).unwrap_or(1);
        self.header.root = self.store_tree(&entries, depth)?;
        self.add_free_block();
        let mut header = Writer::default();
        if self.bytes.len() > FREE_BIT as usize {
            header.fail(format!("it would have {} bytes, and a dat may have 2 GiB", self.bytes.len()));
        }
        self.header.file_size = self.bytes.len() as u32;
        header.write(&self.header);
        let header = header.finish()?;
        self.bytes[HEADER_OFFSET..][..header.len()].copy_from_slice(&header);
        Ok(self.bytes)
    }

    /// DatReaderWriter takes a dat with no list of free blocks for a new one, and cannot add to it.
    fn add_free_block(&mut self) {
        let offset = self.bytes.len();
        self.bytes.extend(FREE_BIT.to_le_bytes());
        self.bytes.resize(offset + self.header.block_size as usize, 0);
        self.header = Header { free_head: offset as u32, free_tail: offset as u32, free_count: 1, ..self.header };
    }

    fn store(&mut self, id: DataId, stored: &[u8], flags: EntryFlags) {
        let offset = self.store_chain(stored);
        let size = stored.len() as u32;
        self.entries.insert(id, Entry { flags, version: 2, id, offset, size, date: 0, iteration: self.iteration });
    }

    fn store_chain(&mut self, mut data: &[u8]) -> u32 {
        let first = self.bytes.len() as u32;
        let block_size = self.header.block_size as usize;
        loop {
            let (piece, rest) = data.split_at(data.len().min(block_size - LINK_SIZE));
            let end = self.bytes.len() + block_size;
            self.bytes.extend(if rest.is_empty() { 0 } else { end as u32 }.to_le_bytes());
            self.bytes.extend(piece);
            self.bytes.resize(end, 0);
            data = rest;
            if data.is_empty() {
                return first;
            }
        }
    }

    /// Shares the entries evenly between as few subtrees as will hold them, so that all leaves are equally deep.
    fn store_tree(&mut self, entries: &[Entry], depth: u32) -> wire::Result<u32> {
        let mut branches = [0; BRANCHES];
        let mut own = Vec::new();
        if depth == 1 {
            own.extend(entries);
        } else {
            let slots = entries.len() + 1;
            let subtrees = slots.div_ceil(capacity(depth - 1) + 1).max(2);
            for (index, branch) in branches.iter_mut().take(subtrees).enumerate() {
                let start = slots * index / subtrees;
                let end = slots * (index + 1) / subtrees - 1;
                *branch = self.store_tree(&entries[start..end], depth - 1)?;
                own.extend(entries.get(end));
            }
        }
        let mut node = branches.to_bytes()?;
        node.extend(Vec::<Entry>::to_bytes(&own)?);
        node.resize(NODE_SIZE, 0);
        Ok(self.store_chain(&node))
    }
}

/// How many entries a full tree holds.
fn capacity(depth: u32) -> usize {
    BRANCHES.pow(depth) - 1
}
