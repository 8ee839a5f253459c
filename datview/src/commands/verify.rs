//! `verify`: whether we read every record, and write each back as it was.

use crate::output::Output;
use crate::report::{list, row, text};
use crate::source::Source;
use acdream_engine::dat::{Rigour, Verification};
use acdream_engine::wire::printable;
use std::io::Write;

pub(super) fn run(source: &Source, decode_only: bool, out: &mut Output) -> anyhow::Result<()> {
    let progress = crate::progress::of_bytes(source.bytes());
    let rigour = if decode_only { Rigour::Decode } else { Rigour::RoundTrip };
    let verification = Verification::of(&source.dats, source.only, rigour, |bytes| progress.inc(bytes));
    progress.finish_and_clear();
    let printed = print(&verification, decode_only, out);
    // The verdict does not depend on whether the report is read to its end.
    anyhow::ensure!(verification.failed.is_empty(), "these dats did not verify");
    printed
}

fn print(verification: &Verification, decode_only: bool, out: &mut Output) -> anyhow::Result<()> {
    let &Verification { files, decoded, round_trip, ref failed, .. } = verification;
    if out.is_json {
        let failed = list(failed.iter().map(|(dat, id, error)| row! { id: *id, dat: text(dat), error: *error }));
        out.print(&row! { files: files, decoded: decoded, round_trip: round_trip, failed: failed })?;
    } else {
        for (dat, _, error) in failed {
            writeln!(out, "{dat}: {}", printable(error))?;
        }
        let round_trip = if decode_only { String::new() } else { format!(", {round_trip} written back the same") };
        writeln!(out, "{files} files, {decoded} decoded{round_trip}, {} failed", failed.len())?;
    }
    Ok(())
}
