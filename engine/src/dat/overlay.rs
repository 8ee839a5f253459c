//! Changes to the dats, held in memory, which [`super::Dats`] lays over the player's own files.

use super::{DatKind, DataId};
use crate::space::LandblockId;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What a change counts for beside its bytes, which covers its place in memory and in a saved overlay.
const COST_OF_A_FILE: usize = 320;
const COST_OF_A_PURGE: usize = 32;

/// What an overlay says of one file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FileChange {
    /// The file is new, or has these bytes in place of its own.
    Stored(Arc<[u8]>),
    /// The file is out of date, and the server is expected to send the new one when it is asked.
    Awaited,
    /// There is no such file any more.
    Removed,
}

impl FileChange {
    fn cost(&self) -> usize {
        match self {
            Self::Stored(payload) => payload.len() + COST_OF_A_FILE,
            Self::Awaited | Self::Removed => COST_OF_A_PURGE,
        }
    }
}

/// An overlay would have grown past [`Overlay::LARGEST`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("they come to more than the limit of {} MiB", Overlay::LARGEST >> 20)]
pub struct OverlayTooLarge;

/// New, changed and purged files, of any of the four dats. A clone shares their bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Overlay {
    changes: BTreeMap<(DatKind, DataId), FileChange>,
    size: usize,
}

impl Overlay {
    /// The most bytes that one holds.
    pub const LARGEST: usize = 512 << 20;

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// `None` for a file that it leaves as it is.
    #[inline]
    pub fn get(&self, dat: DatKind, id: DataId) -> Option<&FileChange> {
        self.changes.get(&(dat, id))
    }

    /// Every change, in order of dat and id.
    pub fn changes(&self) -> impl Iterator<Item = (DatKind, DataId, &FileChange)> {
        self.changes.iter().map(|((dat, id), change)| (*dat, *id, change))
    }

    /// The changes to some of one dat's ids, in order.
    pub(super) fn changes_in(
        &self,
        dat: DatKind,
        ids: &RangeInclusive<DataId>,
    ) -> impl Iterator<Item = (DataId, &FileChange)> + use<'_> {
        self.changes.range((dat, *ids.start())..=(dat, *ids.end())).map(|((_, id), change)| (*id, change))
    }

    /// The files of a landblock that are [`FileChange::Awaited`].
    pub fn awaited_in(&self, landblock: LandblockId) -> impl Iterator<Item = DataId> {
        let key = |index| (DatKind::Cell, DataId(landblock.cell(index).0));
        let changes = self.changes.range(key(0)..=key(u16::MAX));
        changes.filter(|(_, change)| matches!(change, FileChange::Awaited)).map(|((_, id), _)| *id)
    }

    /// Adds a change, in place of any earlier one to that file.
    pub fn insert(&mut self, dat: DatKind, id: DataId, change: FileChange) -> Result<(), OverlayTooLarge> {
        let size = self.size - self.get(dat, id).map_or(0, FileChange::cost) + change.cost();
        if size > Self::LARGEST {
            return Err(OverlayTooLarge);
        }
        self.size = size;
        self.changes.insert((dat, id), change);
        Ok(())
    }

    /// A copy with later changes laid over these.
    pub fn merged_with(&self, later: &Self) -> Result<Self, OverlayTooLarge> {
        let mut merged = self.clone();
        for (dat, id, change) in later.changes() {
            merged.insert(dat, id, change.clone())?;
        }
        Ok(merged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stops_at_its_limit_and_a_replaced_file_counts_once() {
        let mebibyte = FileChange::Stored(vec![0; (1 << 20) - COST_OF_A_FILE].into());
        let mut overlay = Overlay::default();
        for id in (0..512).chain(0..512) {
            overlay.insert(DatKind::Portal, DataId(id), mebibyte.clone()).unwrap();
        }
        assert_eq!(overlay.insert(DatKind::Cell, DataId(0), FileChange::Awaited), Err(OverlayTooLarge));
        assert_eq!(overlay.changes().count(), 512);
        overlay.insert(DatKind::Portal, DataId(0), FileChange::Removed).unwrap();
        overlay.insert(DatKind::Cell, DataId(0), FileChange::Awaited).unwrap();
    }
}
