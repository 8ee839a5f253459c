//! `check`: a gate that silence cannot pass.

use crate::output::Output;
use crate::triage::{Finding, FindingKind, Report};
use acdream_engine::text::counted;

const MOST_SHOWN: usize = 50;

/// Fails on any finding that is not allowed, and on any required evidence that the log lacks.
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
    if required.is_empty() && report.tags.is_empty() {
        missing.push("any probe");
    }
    let has_passed = findings.is_empty() && missing.is_empty();

    // The verdict stands even if nobody reads what is printed.
    let printed = if out.is_json {
        out.json(&serde_json::json!({ "passed": has_passed, "missing_evidence": missing, "findings": findings }))
    } else if has_passed {
        let counts: String = required.iter().map(|name| format!(", {} {name}", report.evidence_of(name))).collect();
        out.line(&format!("passed: no findings{counts}"))
    } else {
        print_failures(&missing, &findings, out)
    };
    anyhow::ensure!(
        has_passed,
        "the check failed: {}, and {} of evidence missing",
        counted(findings.len(), "finding"),
        counted(missing.len(), "kind")
    );
    Ok(printed?)
}

fn print_failures(missing: &[&str], findings: &[Finding], out: &mut Output) -> std::io::Result<()> {
    for name in missing {
        out.line(&format!("missing evidence: {name}"))?;
    }
    for finding in findings.iter().take(MOST_SHOWN) {
        out.line(&format!("line {}: {}: {}", finding.line, finding.kind.name(), finding.summary))?;
    }
    Ok(())
}
