//! `locate`: the `/loc` of a logged step, from which the client can take a picture of it.

use crate::output::Output;
use crate::source::{Opened, Source};
use crate::triage::{Entry, Scanner, location_of};
use acdream_engine::probe::{Record, Resolve};
use acdream_engine::space::Position;
use anyhow::{Context, bail, ensure};

/// Prints the place of the first step on or after a line, since the records of a hit come before their step.
pub(crate) fn run(file: &Source, line: u64, out: &mut Output) -> anyhow::Result<()> {
    let (line, step) = file.read(|opened| {
        let Opened::Log(mut text) = opened else { bail!("it is a packet capture, and not a log") };
        let mut scanner = Scanner::default();
        let mut buffer = Vec::new();
        let mut found: Option<(u64, Resolve)> = None;
        let mut has_more = true;
        while has_more && found.is_none() {
            has_more = scanner.read_piece(&mut text, &mut buffer, &mut |entry: Entry<'_>| {
                if found.is_none() && entry.line >= line && !entry.is_cut {
                    found = step_of(&entry).map(|step| (entry.line, step));
                }
                anyhow::Ok(())
            })?;
        }
        found.with_context(|| format!("there is no [resolve] on line {line} or after it"))
    })?;
    let location = location_of(&step);
    ensure!(location.frame.origin.is_finite() && step.target.is_finite(), "the step of line {line} has no place");
    if out.is_json {
        let location = location.to_string();
        return Ok(out.json(&serde_json::json!({ "line": line, "mover": step.mover, "location": location }))?);
    }
    Ok(out.line(&location.to_string())?)
}

/// `None` for any record but a whole `[resolve]`.
pub(crate) fn step_of(entry: &Entry<'_>) -> Option<Resolve> {
    let reading = Record::skim(entry.text).filter(|reading| reading.is_whole && !entry.tag.is_empty())?;
    if let Record::Resolve(step) = reading.record { Some(step) } else { None }
}

/// The command that takes a picture from a place.
pub(crate) fn picture_command(location: &Position) -> String {
    format!("acdream --at \"{location}\" --screenshot step.png")
}
