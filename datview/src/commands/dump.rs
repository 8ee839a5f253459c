//! `dump`: JSON Lines, filtered by a jq expression.

use crate::budget;
use crate::condition::Condition;
use crate::output::{Output, safe_json};
use crate::selection::Selection;
use crate::source::{File, Source};
use std::io::Write;

pub(super) fn run(
    source: &Source,
    selection: &Selection,
    condition: Option<&str>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let condition = condition.map(Condition::compile).transpose()?;
    let mut files = source.files(selection);
    let mut pool = None;
    if let Some(condition) = &condition {
        let deep_stacks = rayon::ThreadPoolBuilder::new().stack_size(budget::STACK_BYTES).build()?;
        files = deep_stacks.install(|| condition.candidates(source, files));
        pool = Some(deep_stacks);
    }
    let line = |file: &File| {
        let json = safe_json(serde_json::to_string(&source.line(file)?)?);
        Ok(condition.as_ref().is_none_or(|condition| condition.holds(file, &json)).then_some(json))
    };
    source.scan_items(
        pool.as_ref(),
        &files,
        |file| file,
        line,
        |json| {
            if let Some(json) = json {
                writeln!(out, "{json}")?;
            }
            Ok(())
        },
    )?;
    condition.map_or(Ok(()), Condition::finish)
}
