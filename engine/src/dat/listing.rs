//! The files of a dat as they are under its overlays.

use super::{DatError, DatKind, DataId, Dats, Entry, FileChange};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// A file that an overlay holds lies in no dat, so it has only an id and a size.
fn entry_of(id: DataId, change: &FileChange) -> Option<Entry> {
    let FileChange::Stored(payload) = change else { return None };
    Some(Entry { id, size: payload.len() as u32, ..Entry::default() })
}

impl Dats {
    /// Whether the folder has a dat, or an overlay has any file of it.
    pub fn has_dat(&self, dat: DatKind) -> bool {
        self.own_archive(dat).is_some() || self.entries(dat).next().is_some()
    }

    /// The entry of a file, if there is one.
    pub fn find(&self, dat: DatKind, id: DataId) -> Result<Option<Entry>, DatError> {
        match self.change(dat, id) {
            Some(change) => Ok(entry_of(id, change)),
            None => self.own_archive(dat).map_or(Ok(None), |archive| archive.find(id)),
        }
    }

    /// Every file, in order of id. Damage to the directory gives one error, and the listing goes on after it.
    pub fn entries(&self, dat: DatKind) -> impl Iterator<Item = Result<Entry, DatError>> + '_ {
        self.entries_in(dat, DataId(0)..=DataId(u32::MAX))
    }

    /// As [`Self::entries`], for some of the ids.
    pub fn entries_in(
        &self,
        dat: DatKind,
        range: RangeInclusive<DataId>,
    ) -> impl Iterator<Item = Result<Entry, DatError>> + '_ {
        let layers = [self.patches(), self.overlay()];
        let changes: BTreeMap<_, _> = layers.into_iter().flat_map(|layer| layer.changes_in(dat, &range)).collect();
        let mut changes = changes.into_iter().peekable();
        let mut own = self.own_archive(dat).map(|archive| archive.entries_in(range).peekable());
        std::iter::from_fn(move || {
            loop {
                let Some((changed, _)) = changes.peek() else { return own.as_mut()?.next() };
                if let Some(own) = &mut own {
                    if let Some(entry) = own.next_if(|entry| !entry.as_ref().is_ok_and(|entry| entry.id >= *changed)) {
                        return Some(entry);
                    }
                    own.next_if(|entry| entry.as_ref().is_ok_and(|entry| entry.id == *changed));
                }
                if let Some(entry) = changes.next().and_then(|(id, change)| entry_of(id, change)) {
                    return Some(Ok(entry));
                }
            }
        })
    }

    /// The bytes of a file that has been listed, which saves looking for it again.
    #[inline]
    pub fn read(&self, dat: DatKind, entry: &Entry) -> Result<Cow<'_, [u8]>, DatError> {
        match (self.change(dat, entry.id), self.own_archive(dat)) {
            (None, Some(archive)) => archive.read(entry),
            _ => self.payload(dat, entry.id),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::records::Iteration;
    use crate::dat::{Archive, ArchiveWriter, Overlay};
    use crate::wire::Wire;
    use std::sync::Arc;

    #[test]
    fn the_overlay_lies_over_the_patches_and_does_not_count_towards_the_iteration() {
        let dat = DatKind::Portal;
        let mut writer = ArchiveWriter::new(dat);
        for id in [2, 4, 6, 8] {
            writer.add_payload(DataId(id), b"own");
        }
        writer.add(Iteration::ID, &Iteration::up_to(5)).unwrap();
        let archive = Archive::new("own".into(), writer.finish().unwrap()).unwrap();
        let layer = |stored: &[u32], payload: &[u8], removed: u32| {
            let mut layer = Overlay::default();
            for id in stored {
                layer.insert(dat, DataId(*id), FileChange::Stored(payload.into())).unwrap();
            }
            layer.insert(dat, DataId(removed), FileChange::Removed).unwrap();
            Arc::new(layer)
        };
        let nine = Iteration::up_to(9).to_bytes().unwrap();
        let own = Dats::from_archives(Default::default(), vec![(dat, archive)]).unwrap();
        let dats =
            own.with_overlay(layer(&[1, 4, Iteration::ID.0], &nine, 6)).with_patches(layer(&[4, 5], b"patch", 8));
        let listed: Vec<_> =
            dats.entries(dat).flatten().map(|entry| (entry.id.0, dats.read(dat, &entry).unwrap())).collect();
        let expected = [(1, &nine[..]), (2, b"own"), (4, &nine), (5, b"patch"), (Iteration::ID.0, &nine)];
        assert_eq!(listed, expected.map(|(id, payload)| (id, Cow::Borrowed(payload))));
        assert_eq!(dats.iteration(dat).unwrap().total, 5);
    }
}
