//! The sandbox's dats, with some records changed or added.

use crate::simulation::sandbox_blocks;
use acdream_engine::dat::records::{Iteration, LandBlock};
use acdream_engine::dat::{Archive, ArchiveWriter, DatKind, DataId, Dats, Id, Record};
use acdream_engine::sandbox::{Server, TOWN};
use acdream_engine::{land::Assets, physics::CollisionBlocks};
use std::{collections::BTreeMap, path::Path, sync::Arc};

/// The payloads that take the place of the sandbox's own.
#[derive(Default)]
pub struct Patch(BTreeMap<(DatKind, DataId), Option<Vec<u8>>>);

/// One of the sandbox's own records.
pub fn original<T: Record>(id: impl Into<Id<T>>) -> T {
    sandbox_blocks().assets().dats().get(id.into()).expect("one of the sandbox's records")
}

/// The game's own dats, from the folder that `ACDREAM_DAT_DIR` names.
pub fn retail_blocks() -> Arc<CollisionBlocks> {
    let folder = std::env::var_os("ACDREAM_DAT_DIR").expect("ACDREAM_DAT_DIR");
    CollisionBlocks::new(Assets::new(Dats::open(Path::new(&folder)).expect("the dats")).expect("both dats"))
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

    fn changes(&self, dat: DatKind) -> bool {
        self.0.keys().any(|(home, _)| *home == dat)
    }

    /// One dat's file. If this is an update, the changes make up its next iteration.
    fn applied_to(&self, dats: &Dats, dat: DatKind, is_update: bool) -> Vec<u8> {
        let archive = dats.archive(dat).ok();
        let mut writer = ArchiveWriter::new(dat);
        if let Some(archive) = archive {
            writer = writer.with_master_map(archive.header().master_map_id);
        }
        if let Some(archive) = archive.filter(|_| is_update) {
            writer = writer.with_version_guid(archive.header().version_guid);
        }
        let entries = archive.into_iter().flat_map(|archive| archive.entries().flatten());
        for entry in entries.filter(|entry| !self.0.contains_key(&(dat, entry.id))) {
            writer.set_iteration(entry.iteration);
            writer.add_payload(entry.id, &dats.payload(dat, entry.id).expect("our own file"));
        }
        writer.set_iteration(1);
        if is_update && self.changes(dat) {
            let next = dats.iteration(dat).expect("an iteration").total + 1;
            writer.set_iteration(next);
            writer.add(Iteration::ID, &Iteration::up_to(next)).expect("a small record");
        }
        for ((_, id), payload) in self.0.iter().filter(|((home, _), _)| *home == dat) {
            if let Some(payload) = payload {
                writer.add_payload(*id, payload);
            }
        }
        writer.finish().expect("a dat that fits")
    }

    fn copy(&self, base: &CollisionBlocks, is_update: bool) -> Arc<CollisionBlocks> {
        let base = base.assets().dats();
        let open = |dat| Archive::new("a copy".into(), self.applied_to(base, dat, is_update)).expect("our own dat");
        let kinds = DatKind::ALL.into_iter().filter(|dat| base.archive(*dat).is_ok() || self.changes(*dat));
        let copies = kinds.map(|dat| (dat, open(dat)));
        let dats = Dats::from_archives("copies".into(), copies.collect()).expect("our own dats");
        CollisionBlocks::new(Assets::new(dats).expect("both dats"))
    }

    /// The patched world.
    pub fn blocks(self) -> Arc<CollisionBlocks> {
        self.over(&sandbox_blocks())
    }

    /// As [`Self::blocks`], for dats other than the sandbox's.
    pub fn over(self, base: &CollisionBlocks) -> Arc<CollisionBlocks> {
        self.copy(base, false)
    }

    /// A server's dats, in which each dat that has changes is one iteration past `base`.
    pub fn update_of(self, base: &CollisionBlocks) -> Arc<CollisionBlocks> {
        self.copy(base, true)
    }

    /// Saves dats that are one iteration past the sandbox's.
    pub fn write_update(self, folder: &Path) {
        let sandbox = sandbox_blocks();
        let dats = sandbox.assets().dats();
        for (dat, _) in dats.archives() {
            std::fs::write(folder.join(dat.file_name()), self.applied_to(dats, dat, true))
                .expect("a folder to write in");
        }
    }
}

/// How far [`raised_town`] lifts the ground, in steps of the Region's table of heights.
const RAISED_BY: u8 = 2;

/// The town's terrain lifted, so that only whoever has the patch stands on it.
pub fn raised_town() -> Patch {
    Patch::default()
        .change(LandBlock::id_of(TOWN), |terrain| terrain.height = terrain.height.map(|step| step + RAISED_BY))
}

/// A sandbox server that patches its clients' dats to match `blocks`.
pub fn patching_server(blocks: &CollisionBlocks) -> Server {
    let mut server = Server::new(blocks, None, 7).expect("a place to start");
    server.set_patching(true);
    server
}
