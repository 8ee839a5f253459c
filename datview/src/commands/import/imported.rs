//! A record that has been read from a file.

use acdream_engine::dat::{DatKind, DataId, RecordKind};
use anyhow::{Context, ensure};

/// A record that is ready to be stored.
pub(super) struct Imported {
    pub dat: DatKind,
    pub id: DataId,
    pub payload: Vec<u8>,
    /// The line that it began on, in a file of text.
    pub line: Option<usize>,
}

impl Imported {
    pub(super) fn new(dat: DatKind, id: DataId, payload: Vec<u8>) -> Self {
        Self { dat, id, payload, line: None }
    }

    /// Makes it a copy under another id.
    pub(super) fn renumber(&mut self, id: DataId) -> anyhow::Result<()> {
        /// An indoor cell has its id again, after its flags.
        const SECOND_ID: std::ops::Range<usize> = 8..12;
        let kind = RecordKind::of(self.dat, self.id).with_context(|| format!("{} is of no known type", self.id))?;
        ensure!(RecordKind::of(self.dat, id) == Some(kind), "it is a {kind}, and {id} is not the id of one");
        let places = [kind.begins_with_id().then_some(0..4), (kind == RecordKind::EnvCell).then_some(SECOND_ID)];
        for place in places.into_iter().flatten() {
            if let Some(bytes) = self.payload.get_mut(place) {
                bytes.copy_from_slice(&id.0.to_le_bytes());
            }
        }
        self.id = id;
        Ok(())
    }
}
