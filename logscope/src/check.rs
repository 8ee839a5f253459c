//! `check`: a gate that silence cannot pass.

use crate::output::Output;
use crate::requirement::{Requirement, Requirements};
use crate::source::Source;
use crate::triage::{Finding, FindingKind, Report};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::text::counted;
use serde_json::json;
use std::collections::BTreeMap;

/// Of each kind, so that a flood of one hides no other.
const MOST_SHOWN: usize = 50;

/// Fails on any finding that is not allowed, and on any required evidence that the log lacks.
pub(crate) fn run(
    file: &Source,
    blocks: Option<&CollisionBlocks>,
    required: Vec<Requirements>,
    mut allowed: Vec<FindingKind>,
    out: &mut Output,
) -> anyhow::Result<()> {
    let mut required: Vec<Requirement> = required.into_iter().flat_map(|given| given.0).collect();
    let report = &file.read(|opened| {
        opened.watched_report(blocks, |entry| {
            for requirement in &mut required {
                requirement.look_at(entry);
            }
        })
    })?;
    // A gate that names its evidence needs no probe that it does not ask for.
    if !required.is_empty() && !required.iter().any(Requirement::is_of_children) {
        allowed.push(FindingKind::ProbeOff);
    }
    let mut findings = report.findings();
    findings.retain(|finding| !allowed.contains(&finding.kind));
    let mut missing: Vec<String> = required.iter().filter_map(|requirement| shortfall(requirement, report)).collect();
    if required.is_empty() && report.tags.is_empty() {
        missing.push("any probe".into());
    }
    let counts = FindingKind::ALL.into_iter().map(|kind| (kind, report.count_of(kind)));
    let counts: BTreeMap<_, _> = counts.filter(|(kind, count)| *count > 0 && !allowed.contains(kind)).collect();
    let has_passed = findings.is_empty() && missing.is_empty();

    // The verdict stands even if nobody reads what is printed.
    let printed = if out.is_json {
        out.json(&json!({ "passed": has_passed, "missing_evidence": missing, "findings": findings, "counts": counts }))
    } else if has_passed {
        let evidence: String = required.iter().map(|wanted| format!(", {} {wanted}", wanted.count(report))).collect();
        out.line(&format!("passed: no findings{evidence}"))
    } else {
        print_failures(report, &missing, &findings, out)
    };
    anyhow::ensure!(
        has_passed,
        "the check failed: {}, and {} of evidence missing",
        counted(counts.values().sum::<u64>(), "finding"),
        counted(missing.len(), "kind")
    );
    Ok(printed?)
}

/// Names a requirement that the log does not meet.
fn shortfall(requirement: &Requirement, report: &Report) -> Option<String> {
    let count = requirement.count(report);
    match requirement.least {
        least if count >= least => None,
        1 => Some(requirement.to_string()),
        least => Some(format!("{requirement} ({count} of {least})")),
    }
}

fn print_failures(report: &Report, missing: &[String], findings: &[Finding], out: &mut Output) -> std::io::Result<()> {
    for name in missing {
        out.line(&format!("missing evidence: {name}"))?;
    }
    for of_kind in findings.chunk_by(|one, other| one.kind == other.kind) {
        let kind = of_kind[0].kind;
        for finding in of_kind.iter().take(MOST_SHOWN) {
            out.line(&format!("line {}: {}: {}", finding.line, kind.name(), finding.summary))?;
        }
        if of_kind.len() > MOST_SHOWN {
            out.line(&format!("{}: {} more", kind.name(), report.count_of(kind) - MOST_SHOWN as u64))?;
        }
    }
    Ok(())
}
