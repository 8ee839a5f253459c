//! Records that are named, and are not there.

use super::finding::{Check, Problem};
use acdream_engine::dat::{AnyRecord, DatKind, DataId, Dats, RecordKind};
use rustc_hash::FxHashSet;

/// A record's missing references beyond this many would tell nobody anything.
const MOST_IN_A_RECORD: usize = 100;

/// The id of every record that another can name, which is all but the cells.
pub(super) struct KnownIds {
    ids: FxHashSet<DataId>,
    has_portal_dat: bool,
    has_local_dat: bool,
}

impl KnownIds {
    pub(super) fn of(dats: &Dats) -> Self {
        let entries = [DatKind::Portal, DatKind::Local, DatKind::HighRes].into_iter().flat_map(|dat| dats.entries(dat));
        Self {
            ids: entries.flatten().map(|entry| entry.id).collect(),
            has_portal_dat: dats.archive(DatKind::Portal).is_ok(),
            has_local_dat: dats.archive(DatKind::Local).is_ok(),
        }
    }

    pub(super) fn contains(&self, id: DataId) -> bool {
        self.ids.contains(&id)
    }

    /// Nothing can be said of a record whose whole dat is not there.
    pub(super) fn is_missing(&self, id: DataId) -> bool {
        // A packed id of 0, which is none, reads as the first of its type.
        let is_none = || id.0 & 0x00FF_FFFF == 0;
        let is_local = || RecordKind::by_range(id).is_some_and(|kind| kind.dat() == DatKind::Local);
        !self.contains(id) && !is_none() && if is_local() { self.has_local_dat } else { self.has_portal_dat }
    }

    pub(super) fn missing_in(&self, own_id: DataId, record: &AnyRecord) -> Vec<Problem> {
        match record {
            // These map to weenie classes and other numbers too.
            AnyRecord::EnumIDMap(_) | AnyRecord::DualEnumIDMap(_) => return Vec::new(),
            // The first of two images is in the high-resolution dat, which is optional.
            AnyRecord::SurfaceTexture(texture)
                if texture.textures.last().is_some_and(|id| self.contains(id.untyped())) =>
            {
                return Vec::new();
            }
            _ => {}
        }
        let mut missing = Vec::new();
        record.find_reference(|id| {
            if id != own_id && self.is_missing(id) && !missing.contains(&id) {
                missing.push(id);
            }
            missing.len() == MOST_IN_A_RECORD
        });
        let field_of = |id| record.find_reference(|other| other == id).unwrap_or_default();
        missing.into_iter().map(|id| missing_record(field_of(id), id)).collect()
    }
}

pub(super) fn missing_record(field: impl ToString, id: DataId) -> Problem {
    let kind = RecordKind::by_range(id).map_or("record", RecordKind::name);
    Problem::new(Check::MissingReference, field, format!("there is no {kind} {id}"))
}
