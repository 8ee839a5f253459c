//! `check`: a gate that silence cannot pass.

use crate::output::Output;
use crate::triage::{FindingKind, Report};
use acdream_engine::text::counted;

const MOST_SHOWN: usize = 50;

pub(crate) fn run(
    report: &Report,
    required: &[String],
    allowed: &[FindingKind],
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut findings = report.findings();
    findings.retain(|finding| !allowed.contains(&finding.kind));
    let mut missing: Vec<&str> =
        required.iter().map(String::as_str).filter(|name| report.evidence_of(name) == 0).collect();
    missing.extend((required.is_empty() && report.tags.is_empty()).then_some("any probe"));
    let has_passed = findings.is_empty() && missing.is_empty();

    let counts = required.iter().map(|name| format!("{} {name}", report.evidence_of(name)));
    let passed = format!("passed: {}", ["no findings".into()].into_iter().chain(counts).collect::<Vec<_>>().join(", "));
    let mut lines = (missing.iter().map(|name| format!("missing evidence: {name}")))
        .chain(
            findings.iter().take(MOST_SHOWN).map(|it| format!("line {}: {}: {}", it.line, it.kind.name(), it.summary)),
        )
        .chain(has_passed.then_some(passed));
    let printed = match out.is_json {
        true => {
            out.json(&serde_json::json!({ "passed": has_passed, "missing_evidence": missing, "findings": findings }))
        }
        false => lines.try_for_each(|line| out.line(&line)),
    };
    anyhow::ensure!(
        has_passed,
        "the check failed: {}, and {} of evidence missing",
        counted(findings.len(), "finding"),
        counted(missing.len(), "kind")
    );
    Ok(printed?)
}
