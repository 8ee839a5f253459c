//! The sandbox's dats, with some records changed or added.

use crate::simulation::sandbox_blocks;
use acdream_engine::dat::{Archive, ArchiveWriter, DatKind, DataId, Dats, Id, Record};
use acdream_engine::{land::Assets, physics::CollisionBlocks};
use std::{collections::BTreeMap, sync::Arc};

/// The payloads that take the place of the sandbox's own.
#[derive(Default)]
pub struct Patch(BTreeMap<(DatKind, DataId), Option<Vec<u8>>>);

/// One of the sandbox's own records.
pub fn original<T: Record>(id: impl Into<Id<T>>) -> T {
    sandbox_blocks().assets().dats().get(id.into()).expect("one of the sandbox's records")
}

impl Patch {
    /// Adds a record, or replaces one.
    pub fn put<T: Record>(self, id: u32, record: T) -> Self {
        self.put_payload(T::KIND.dat(), DataId(id), record.to_bytes().expect("a record that fits its format"))
    }

    /// As [`Self::put`], for bytes that need not be a sound record.
    pub fn put_payload(mut self, dat: DatKind, id: DataId, payload: Vec<u8>) -> Self {
        self.0.insert((dat, id), Some(payload));
        self
    }

    /// Leaves a record out.
    pub fn without(mut self, dat: DatKind, id: DataId) -> Self {
        self.0.insert((dat, id), None);
        self
    }

    /// Replaces one of the sandbox's records by a changed copy.
    pub fn change<T: Record>(self, id: Id<T>, change: impl FnOnce(&mut T)) -> Self {
        let mut record = original(id);
        change(&mut record);
        self.put(id.0, record)
    }

    fn applied_to(&self, dat: DatKind, archive: &Archive) -> Archive {
        let mut writer = ArchiveWriter::new(dat);
        for entry in archive.entries().flatten().filter(|entry| !self.0.contains_key(&(dat, entry.id))) {
            writer.add_payload(entry.id, &archive.read(&entry).expect("our own file"));
        }
        for ((_, id), payload) in self.0.iter().filter(|((home, _), _)| *home == dat) {
            if let Some(payload) = payload {
                writer.add_payload(*id, payload);
            }
        }
        Archive::new("a copy".into(), writer.finish().expect("a dat that fits")).expect("our own dat")
    }

    /// The patched world.
    pub fn blocks(self) -> Arc<CollisionBlocks> {
        let sandbox = sandbox_blocks();
        let copies = sandbox.assets().dats().archives().map(|(dat, archive)| (dat, self.applied_to(dat, archive)));
        let dats = Dats::from_archives("copies".into(), copies.collect()).expect("our own dats");
        CollisionBlocks::new(Assets::new(dats).expect("both dats"))
    }
}
