//! Whether we read every record, and write each back as it was.

use super::{Archive, DatKind, DataId, Dats, Entry, RecordKind};
use rayon::prelude::*;

const FILES_AT_A_TIME: usize = 256;

/// How much of each record to check.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// Only that it can be read.
    Decode,
    /// That it can be read, and is written back as the same bytes.
    RoundTrip,
}

/// How many of some dats' files passed each check, and why the others did not.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Verification {
    pub files: u64,
    pub decoded: u64,
    pub round_trip: u64,
    /// The failures, in order. There is no id where it is the directory that is damaged.
    pub failed: Vec<(DatKind, Option<DataId>, String)>,
}

impl Verification {
    /// Checks every file, on all cores, and tells `progress` of each lot of bytes that it begins.
    pub fn of(dats: &Dats, only: Option<DatKind>, rigour: Rigour, progress: impl Fn(u64) + Sync) -> Self {
        let mut whole = Self::default();
        for (dat, archive) in dats.archives().filter(|(dat, _)| only.is_none_or(|only| only == *dat)) {
            let mut entries = archive.entries();
            let block = u64::from(archive.header().block_size);
            let batches = std::iter::from_fn(move || {
                Some(entries.by_ref().take(FILES_AT_A_TIME).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
            });
            let checked = batches.par_bridge().map(|batch| {
                let mut part = Self::default();
                progress(batch.iter().flatten().map(|entry| u64::from(entry.size).next_multiple_of(block)).sum());
                archive.prefetch(batch.iter().flatten());
                for entry in batch {
                    let id = entry.as_ref().ok().map(|entry| entry.id);
                    let outcome =
                        entry.map_err(Into::into).and_then(|entry| part.check(dats, (dat, archive), &entry, rigour));
                    if let Err(error) = outcome {
                        part.failed.push((dat, id, error.to_string()));
                    }
                }
                part
            });
            whole = whole.merge(checked.reduce(Self::default, Self::merge));
        }
        whole.failed.sort();
        whole
    }

    fn check(
        &mut self,
        dats: &Dats,
        (dat, archive): (DatKind, &Archive),
        entry: &Entry,
        rigour: Rigour,
    ) -> anyhow::Result<()> {
        self.files += 1;
        let payload = archive.read(entry)?;
        let record = dats.decode(dat, entry.id, &payload)?;
        self.decoded += 1;
        if rigour == Rigour::RoundTrip {
            let encoded = record.to_bytes()?;
            let same = || encoded.iter().zip(payload.iter()).take_while(|(ours, theirs)| ours == theirs).count();
            let kind = || RecordKind::of(dat, entry.id).map_or("unknown", RecordKind::name);
            anyhow::ensure!(
                encoded == *payload,
                "{} {} encodes to other bytes from offset {}",
                kind(),
                entry.id,
                same()
            );
            self.round_trip += 1;
        }
        Ok(())
    }

    fn merge(mut self, other: Self) -> Self {
        self.failed.extend(other.failed);
        Self {
            files: self.files + other.files,
            decoded: self.decoded + other.decoded,
            round_trip: self.round_trip + other.round_trip,
            ..self
        }
    }
}
