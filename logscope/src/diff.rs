//! `diff`: whether a fix worked.

use crate::output::Output;
use crate::triage::{Change, Outcome, Report};
use acdream_engine::text::counted;

/// With `is_gate`, it fails unless every finding is fixed.
pub(crate) fn run(before: &Report, after: &Report, is_gate: bool, out: &mut Output) -> anyhow::Result<()> {
    let changes = Change::between(before, after);
    let has = |outcome| changes.iter().any(|change| change.outcome == outcome);
    let (is_fixed, verdict) = if changes.is_empty() {
        (None, "Neither log has a finding.")
    } else if has(Outcome::Remains) {
        (Some(false), "Not fixed.")
    } else if has(Outcome::Unproven) {
        (None, "Not shown to be fixed: the second log lacks the evidence.")
    } else if has(Outcome::New) {
        (Some(false), "The second log has something new wrong.")
    } else {
        (Some(true), "Fixed.")
    };
    // The verdict stands even if nobody reads what is printed.
    let printed = print(is_fixed, verdict, &changes, out);
    let unfixed = changes.iter().filter(|change| change.outcome != Outcome::Fixed).count();
    anyhow::ensure!(!is_gate || unfixed == 0, "not fixed: {} of finding", counted(unfixed, "kind"));
    Ok(printed?)
}

fn print(is_fixed: Option<bool>, verdict: &str, changes: &[Change], out: &mut Output) -> std::io::Result<()> {
    if out.is_json {
        return out.json(&serde_json::json!({ "fixed": is_fixed, "changes": changes }));
    }
    out.line(verdict)?;
    for Change { kind, outcome, before, after, note, .. } in changes {
        out.line(&format!("{}: {} ({before} before, {after} after). {note}", outcome.name(), kind.name()))?;
    }
    Ok(())
}
