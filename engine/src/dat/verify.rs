//! Whether we read every record, and write each back as it was.

use super::{Archive, DatError, DatKind, DataId, Dats, Entry, RecordKind};
use crate::wire::Span;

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
        for dat in DatKind::ALL.into_iter().filter(|dat| only.is_none_or(|only| only == *dat)) {
            if let Some(Err(error)) = dats.own_archive(dat).map(Archive::check_journal) {
                whole.failed.push((dat, None, error.to_string()));
            }
            let check_entry = |part: &mut Self, entry: Result<Entry, DatError>| {
                let id = entry.as_ref().ok().map(|entry| entry.id);
                let outcome = entry.map_err(Into::into).and_then(|entry| part.check(dats, dat, &entry, rigour));
                if let Err(error) = outcome {
                    part.failed.push((dat, id, error.to_string()));
                }
            };
            whole = dats.scan(dat, &progress, check_entry).into_iter().fold(whole, Self::merge);
        }
        whole.failed.sort();
        whole
    }

    // Being inline, it and the reading of spans are compiled only by the programs that verify.
    #[inline]
    fn check(&mut self, dats: &Dats, dat: DatKind, entry: &Entry, rigour: Rigour) -> anyhow::Result<()> {
        self.files += 1;
        let payload = dats.read(dat, entry)?;
        let record = dats.decode(dat, entry.id, &payload)?;
        let kind = RecordKind::of(dat, entry.id);
        if let Some(kind) = kind.filter(|kind| kind.begins_with_id())
            && let Some(own_id) = payload.first_chunk().map(|word| DataId(u32::from_le_bytes(*word)))
        {
            anyhow::ensure!(
                own_id == entry.id,
                "{kind} {} gives its own id as {own_id}, which retail refuses",
                entry.id
            );
        }
        self.decoded += 1;
        if rigour == Rigour::RoundTrip {
            let encoded = record.to_bytes()?;
            let same = || encoded.iter().zip(payload.iter()).take_while(|(ours, theirs)| ours == theirs).count();
            let means_the_same = || {
                let [stored, ours] =
                    [&*payload, &encoded].map(|bytes| (bytes, dats.decode_with_spans(dat, entry.id, bytes).1));
                differs_only_where_irregular((stored.0, &stored.1), (ours.0, &ours.1))
            };
            anyhow::ensure!(
                encoded == *payload || means_the_same(),
                "{} {} encodes to other bytes from offset {}",
                kind.map_or("unknown", RecordKind::name),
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

/// Whether two encodings of a value are the same bytes, but for fields that the first has in another accepted form.
fn differs_only_where_irregular((stored, stored_span): (&[u8], &Span), (ours, our_span): (&[u8], &Span)) -> bool {
    if stored_span.is_irregular {
        return true;
    }
    let mut stored_at = stored_span.bytes.start;
    let mut our_at = our_span.bytes.start;
    for ((_, stored_child), (_, our_child)) in stored_span.children.iter().zip(&our_span.children) {
        let is_gap_same = stored[stored_at..stored_child.bytes.start] == ours[our_at..our_child.bytes.start];
        if !is_gap_same || !differs_only_where_irregular((stored, stored_child), (ours, our_child)) {
            return false;
        }
        stored_at = stored_child.bytes.end;
        our_at = our_child.bytes.end;
    }
    stored[stored_at..stored_span.bytes.end] == ours[our_at..our_span.bytes.end]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dat::ArchiveWriter;

    const LANDBLOCK: DataId = DataId(0xA9B4_FFFF);

    /// The failures of a cell dat with one landblock, whose payload and then whose file have been changed.
    fn failures(change_payload: impl FnOnce(&mut [u8]), change_file: impl FnOnce(&mut [u8])) -> Vec<String> {
        let mut payload = [0; 252];
        payload[..4].copy_from_slice(&LANDBLOCK.0.to_le_bytes());
        change_payload(&mut payload);
        let mut writer = ArchiveWriter::new(DatKind::Cell);
        writer.add_payload(LANDBLOCK, &payload);
        let mut file = writer.finish().unwrap();
        change_file(&mut file);
        let archives = vec![(DatKind::Cell, Archive::new("cells".into(), file).unwrap())];
        let dats = Dats::from_archives(Default::default(), archives).unwrap();
        Verification::of(&dats, None, Rigour::RoundTrip, |_| {}).failed.into_iter().map(|(.., why)| why).collect()
    }

    #[test]
    fn damage_that_retail_refuses_is_found() {
        assert!(failures(|_| {}, |_| {}).is_empty());
        assert!(failures(|payload| payload[3] = 1, |_| {})[0].contains("gives its own id as 0x01B4FFFF"));
        assert!(failures(|_| {}, |file| file[0x403] = 0x80)[0].contains("marked as free"));
        assert!(failures(|_| {}, |file| file[0x100] = 1)[0].contains("a patch to it was cut short"));
    }

    #[test]
    fn a_boolean_may_be_any_word_but_other_differences_still_count() {
        assert!(failures(|payload| payload[4] = 2, |_| {}).is_empty());
        let with_odd_padding = |payload: &mut [u8]| {
            payload[4] = 2;
            payload[251] = 1;
        };
        assert!(failures(with_odd_padding, |_| {})[0].contains("encodes to other bytes"));
    }
}
