//! `verify`: whether we read every record, and write each back as it was.

use crate::output::Output;
use crate::report::{list, row, text};
use crate::source::{File, Source};
use acdream_engine::dat::{DatKind, DataId};
use acdream_engine::wire::printable;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::io::Write;

const FILES_AT_A_TIME: usize = 256;

#[derive(Default)]
struct Tally {
    files: u64,
    decoded: u64,
    round_trip: u64,
    /// With no id where it is the directory that is damaged.
    failed: Vec<(DatKind, Option<DataId>, String)>,
}

impl Tally {
    fn check(&mut self, source: &Source, file: &File, decode_only: bool) -> anyhow::Result<()> {
        self.files += 1;
        let payload = source.payload(file)?;
        let record = source.dats.decode(file.dat, file.id(), &payload)?;
        self.decoded += 1;
        if !decode_only {
            let encoded = record.to_bytes()?;
            let same = || encoded.iter().zip(payload.iter()).take_while(|(ours, theirs)| ours == theirs).count();
            anyhow::ensure!(
                encoded == *payload,
                "{} {} encodes to other bytes from offset {}",
                file.kind_name(),
                file.id(),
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

pub(super) fn run(source: &Source, decode_only: bool, out: &mut Output) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {binary_bytes} of at most {binary_total_bytes}")?;
    let progress = ProgressBar::new(source.archives().map(|(_, archive)| u64::from(archive.header().file_size)).sum())
        .with_style(style);
    let mut tally = Tally::default();
    for (dat, archive) in source.archives() {
        let mut entries = archive.entries();
        let batches = std::iter::from_fn(move || {
            Some(entries.by_ref().take(FILES_AT_A_TIME).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
        });
        let checked = batches.par_bridge().map(|batch| {
            let mut tally = Tally::default();
            let block = u64::from(archive.header().block_size);
            progress.inc(batch.iter().flatten().map(|entry| u64::from(entry.size).next_multiple_of(block)).sum());
            archive.prefetch(batch.iter().flatten());
            for entry in batch {
                let id = entry.as_ref().ok().map(|entry| entry.id);
                if let Err(error) =
                    entry.map_err(Into::into).and_then(|entry| tally.check(source, &File { dat, entry }, decode_only))
                {
                    tally.failed.push((dat, id, error.to_string()));
                }
            }
            tally
        });
        tally = tally.merge(checked.reduce(Tally::default, Tally::merge));
    }
    progress.finish_and_clear();
    tally.failed.sort();

    let Tally { files, decoded, round_trip, failed } = tally;
    if out.is_json {
        let failed = list(failed.iter().map(|(dat, id, error)| row! { id: *id, dat: text(dat), error: *error }));
        out.print(&row! { files: files, decoded: decoded, round_trip: round_trip, failed: failed })?;
    } else {
        failed.iter().try_for_each(|(dat, _, error)| writeln!(out, "{dat}: {}", printable(error)))?;
        let round_trip = if decode_only { String::new() } else { format!(", {round_trip} written back the same") };
        writeln!(out, "{files} files, {decoded} decoded{round_trip}, {} failed", failed.len())?;
    }
    anyhow::ensure!(failed.is_empty(), "these dats did not verify");
    Ok(())
}
