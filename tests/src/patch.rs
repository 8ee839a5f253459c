//! The sandbox's dats, with some records changed or added.

use crate::simulation::sandbox_blocks;
use acdream_engine::dat::{Archive, ArchiveWriter, DatKind, DataId, Dats, Id, Record};
use acdream_engine::{land::Assets, physics::Blocks};
use std::sync::Arc;

#[derive(Default)]
pub struct Patch(Vec<(DatKind, DataId, Vec<u8>)>);

pub fn original<T: Record>(id: impl Into<Id<T>>) -> T {
    sandbox_blocks().assets().dats().get(id.into()).expect("one of the sandbox's records")
}

impl Patch {
    pub fn put<T: Record>(mut self, id: u32, record: T) -> Self {
        self.0.push((T::KIND.dat(), DataId(id), record.to_bytes().expect("a record that fits its format")));
        self
    }

    pub fn change<T: Record>(self, id: Id<T>, change: impl FnOnce(&mut T)) -> Self {
        let mut record = original(id);
        change(&mut record);
        self.put(id.0, record)
    }

    pub fn blocks(self) -> Arc<Blocks> {
        let sandbox = sandbox_blocks();
        let copies = sandbox.assets().dats().archives().map(|(dat, archive)| {
            let (mut writer, own) = (ArchiveWriter::new(dat), || self.0.iter().filter(|it| it.0 == dat));
            for entry in archive.entries().flatten().filter(|entry| own().all(|it| it.1 != entry.id)) {
                writer.add_payload(entry.id, &archive.read(&entry).expect("our own file"));
            }
            own().for_each(|(_, id, payload)| writer.add_payload(*id, payload));
            (dat, Archive::new("a copy".into(), writer.finish().expect("a dat that fits")).expect("our own dat"))
        });
        Blocks::new(
            Assets::new(Dats::from_archives("copies".into(), copies.collect()).expect("our own dats"))
                .expect("both dats"),
        )
    }
}
