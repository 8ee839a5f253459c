//! Collects records into dats, and hands out ids.

use crate::dat::records::{EnumIDMap, Iteration};
use crate::dat::{ArchiveWriter, DatKind, DataId, Id, Record, RecordKind};
use crate::files::FileKind;
use rustc_hash::FxHashMap;

/// Ids below this, within a type, are chosen by name.
const FIRST_FREE: u32 = 0x100;
pub(super) const MASTER_MAP: Id<EnumIDMap> = Id::new(0x2500_0000);
const FITS: &str = "the sandbox's own records fit their formats";

pub(super) struct Catalog {
    writers: [(DatKind, ArchiveWriter); 3],
    issued: FxHashMap<RecordKind, u32>,
}

impl Catalog {
    pub(super) fn new() -> Self {
        let writer = |dat| {
            let master_map = if dat == DatKind::Portal { MASTER_MAP } else { Id::NONE };
            (dat, ArchiveWriter::new(dat).with_version_guid(FileKind::OUR_MARK).with_master_map(master_map.untyped()))
        };
        Self { writers: [DatKind::Portal, DatKind::Cell, DatKind::Local].map(writer), issued: FxHashMap::default() }
    }

    pub(super) fn put<T: Record>(&mut self, id: Id<T>, make: impl FnOnce(DataId) -> T) -> Id<T> {
        self.writers[T::KIND.dat() as usize].1.add(id.untyped(), &make(id.untyped())).expect(FITS);
        id
    }

    /// Adds a record under the next free id of its type.
    pub(super) fn add<T: Record>(&mut self, make: impl FnOnce(DataId) -> T) -> Id<T> {
        let id = self.next_id();
        self.put(id, make)
    }

    pub(super) fn next_id<T: Record>(&mut self) -> Id<T> {
        let mut bases = (1..=0xFF).map(|top: u32| top << 24);
        let base =
            bases.find(|base| RecordKind::by_range(DataId(*base)) == Some(T::KIND)).expect("a type with a range");
        let count = self.issued.entry(T::KIND).or_insert(FIRST_FREE);
        *count += 1;
        Id::new(base + *count)
    }

    pub(super) fn finish(self, iteration: &Iteration) -> Vec<(DatKind, Vec<u8>)> {
        let finish = |(dat, mut writer): (DatKind, ArchiveWriter)| {
            writer.add(Iteration::ID, iteration).expect(FITS);
            (dat, writer.finish().expect(FITS))
        };
        self.writers.into_iter().map(finish).collect()
    }
}
