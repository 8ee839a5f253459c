//! The files that a server sends at login to bring our dats up to its own.

use super::PatchProgress;
use crate::dat::records::Iteration;
use crate::dat::{DatKind, DataId, Dats, FileChange, Overlay, OverlayTooLarge};
use crate::game::PatchError;
use crate::net::messages::{PatchFile, Revision};
use crate::wire::Wire;
use std::collections::BTreeSet;

/// Nothing of it is used until all has come.
pub(super) struct Download {
    patches: Overlay,
    missing: BTreeSet<(DatKind, DataId)>,
    total_files: usize,
    bytes: u64,
    total_bytes: u64,
}

fn dat_of(dat_type: u32, dat_id: u32) -> Result<DatKind, PatchError> {
    DatKind::of_wire_ids(dat_type, dat_id).ok_or(PatchError::UnknownDat { dat_type, dat_id })
}

/// A file as an overlay holds it.
pub(super) fn unpack(file: &PatchFile) -> Result<FileChange, PatchError> {
    let payload = file.payload().map_err(|why| PatchError::Damaged { id: file.resource_id, why })?;
    Ok(FileChange::Stored(payload.into()))
}

impl Download {
    /// `total_bytes` is the server's word on how much it will send.
    pub(super) fn new(dats: &Dats, total_bytes: u32, revisions: &[Revision]) -> Result<Self, PatchError> {
        if total_bytes as usize > Overlay::LARGEST {
            return Err(OverlayTooLarge.into());
        }
        let mut patches = Overlay::default();
        let mut missing = BTreeSet::new();
        let mut iterations = DatKind::ALL.map(|_| Vec::new());
        let mut revisions: Vec<&Revision> = revisions.iter().collect();
        revisions.sort_by_key(|revision| revision.iteration);
        for revision in revisions {
            let dat = dat_of(revision.dat_type, revision.dat_id)?;
            if !Iteration::NUMBERS.contains(&revision.iteration) {
                return Err(PatchError::BadIteration(revision.iteration));
            }
            iterations[dat as usize].push(revision.iteration);
            // A server purges the cells that it has changed, and sends each when it is asked for it.
            let purge = if dat == DatKind::Cell { FileChange::Awaited } else { FileChange::Removed };
            for id in &revision.ids_to_purge {
                missing.remove(&(dat, *id));
                patches.insert(dat, *id, purge.clone())?;
            }
            // ACE lists the record of iterations like any other file, and then fails to send it.
            missing.extend(revision.ids_to_download.iter().filter(|id| **id != Iteration::ID).map(|id| (dat, *id)));
        }
        for (dat, added) in DatKind::ALL.into_iter().zip(iterations).filter(|(_, added)| !added.is_empty()) {
            let iteration = dats.iteration(dat).unwrap_or_default().with(&added);
            let damaged =
                |error: crate::wire::WireError| PatchError::Damaged { id: Iteration::ID, why: error.to_string() };
            patches.insert(dat, Iteration::ID, FileChange::Stored(iteration.to_bytes().map_err(damaged)?.into()))?;
        }
        Ok(Self { patches, total_files: missing.len(), missing, bytes: 0, total_bytes: total_bytes.into() })
    }

    /// Takes in a file, and says whether it is one that was still to come. Any other is ignored.
    pub(super) fn receive(&mut self, file: &PatchFile) -> Result<bool, PatchError> {
        let dat = dat_of(file.dat_type, file.dat_id)?;
        let is_wanted = self.missing.remove(&(dat, file.resource_id));
        if is_wanted {
            self.patches.insert(dat, file.resource_id, unpack(file)?)?;
            self.bytes += file.data.0.len() as u64;
        }
        Ok(is_wanted)
    }

    pub(super) fn files_missing(&self) -> usize {
        self.missing.len()
    }

    pub(super) fn patches(&self) -> &Overlay {
        &self.patches
    }

    pub(super) fn progress(&self) -> PatchProgress {
        PatchProgress::Patches {
            files: self.total_files - self.missing.len(),
            total_files: self.total_files,
            bytes: self.bytes,
            total_bytes: self.total_bytes.max(self.bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Blob;
    use proptest::prelude::*;

    const ID: DataId = DataId(0x0600_0001);

    fn begin(total_bytes: u32, revisions: &[Revision]) -> Result<Download, PatchError> {
        Download::new(&Dats::from_archives(Default::default(), Vec::new()).unwrap(), total_bytes, revisions)
    }

    fn revision(iteration: u32, ids_to_download: &[DataId], ids_to_purge: &[DataId]) -> Revision {
        let ids_to_download = ids_to_download.into();
        Revision { dat_type: 0, dat_id: 1, iteration, ids_to_download, ids_to_purge: ids_to_purge.into() }
    }

    #[test]
    fn the_latest_iteration_decides_whether_a_file_is_purged_or_awaited() {
        let purged = begin(0, &[revision(2, &[], &[ID]), revision(1, &[ID, Iteration::ID], &[])]).unwrap();
        assert_eq!(purged.files_missing(), 0);
        assert_eq!(purged.patches().get(DatKind::Portal, ID), Some(&FileChange::Removed));

        let mut restored = begin(1, &[revision(1, &[], &[ID]), revision(2, &[ID], &[])]).unwrap();
        let file = PatchFile { dat_id: 1, resource_id: ID, data: Blob(vec![7]), ..PatchFile::default() };
        assert_eq!(restored.receive(&PatchFile { resource_id: DataId(5), ..file.clone() }), Ok(false));
        assert_eq!(restored.receive(&file), Ok(true));
        assert_eq!(restored.patches().get(DatKind::Portal, ID), Some(&FileChange::Stored([7].into())));
    }

    #[test]
    fn an_offer_that_cannot_be_taken_is_refused_before_any_file_comes() {
        assert_eq!(begin(u32::MAX, &[]).err(), Some(OverlayTooLarge.into()));
        for number in [0, u32::MAX] {
            assert_eq!(begin(0, &[revision(number, &[], &[])]).err(), Some(PatchError::BadIteration(number)));
        }
        let foreign = Revision { dat_id: 9, ..revision(1, &[], &[]) };
        assert_eq!(begin(0, &[foreign]).err(), Some(PatchError::UnknownDat { dat_type: 0, dat_id: 9 }));
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_file_that_does_not_inflate_is_an_error(data: Vec<u8>) {
            let file = PatchFile { dat_id: 1, resource_id: ID, compression: true, data: Blob(data), ..PatchFile::default() };
            let outcome = begin(0, &[revision(1, &[ID], &[])]).unwrap().receive(&file);
            prop_assert!(matches!(outcome, Err(PatchError::Damaged { id: ID, .. })), "{outcome:?}");
        }

        #[test]
        fn iterations_add_up_in_any_order(
            first in prop::collection::vec(1_u32..40, 0..30),
            second in prop::collection::vec(1_u32..40, 0..30),
        ) {
            let iteration = Iteration::default().with(&first).with(&second);
            let all: BTreeSet<u32> = first.into_iter().chain(second).collect();
            prop_assert_eq!(iteration.total as usize, all.len());
            prop_assert!((0..50).all(|number| iteration.contains(number) == all.contains(&number)));
            prop_assert_eq!(iteration.runs.len(), all.iter().filter(|number| !all.contains(&(**number - 1))).count());
            prop_assert_eq!(Iteration::from_bytes(&iteration.to_bytes().unwrap()).unwrap(), iteration);
        }
    }
}
