//! `report`: the findings as a memo, of at most five lines for each diagnosis.

use crate::output::Output;
use crate::triage::{ChildVerdict, Finding, FindingKind, Report};
use acdream_engine::text::counted;
use std::collections::BTreeMap;

/// The rest are in the JSON.
const MOST_NAMED: usize = 20;

pub(crate) fn print(report: &Report, out: &mut Output) -> anyhow::Result<()> {
    #[derive(serde::Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        report: &'a Report,
        findings: Vec<Finding>,
    }
    match out.is_json {
        true => Ok(out.json(&Whole { report, findings: report.findings() })?),
        false => Ok(lines(report).iter().try_for_each(|line| out.line(line))?),
    }
}

fn lines(report: &Report) -> Vec<String> {
    let findings = report.findings();
    let of = |kind| findings.iter().filter(move |finding| finding.kind == kind);
    let mut lines: Vec<String> =
        of(FindingKind::Doorway).flat_map(|it| [&it.summary].into_iter().chain(&it.details)).cloned().collect();

    let (missing, crossings) = (&report.children.children_missing_line, &report.children.crossings_not_followed);
    if !missing.is_empty() {
        lines.push(format!(
            "Equipped children: failing. No [child-cell] line comes before {} of {}.",
            missing.len(),
            counted(report.children.attachments, "attachment")
        ));
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        missing.iter().for_each(|it| by_kind.entry(it.parent_kind).or_default().push(it));
        let groups = by_kind.iter().map(|(kind, all)| {
            let named = all.iter().map(|it| format!("{} on {} (line {})", it.child, it.parent, it.line));
            format!("Of {kind} parents: {}.", some_of(named, all.len() as u64))
        });
        lines.push(groups.collect::<Vec<_>>().join(" "));
    }
    if crossings.count > 0 {
        let mut by_child = BTreeMap::<_, Vec<_>>::new();
        crossings.first.iter().for_each(|it| by_child.entry((it.child, it.parent)).or_default().push(it));
        let children = by_child.iter().map(|((child, parent), all)| {
            let guess = if all.iter().all(|it| it.is_parent_inferred) { ", taken to be the local player," } else { "" };
            format!(
                "{child} stayed behind {parent}{guess} at line {}",
                some_of(all.iter().map(|it| it.line.to_string()), all.len() as u64)
            )
        });
        lines.push(format!(
            "Crossings not followed: {}. {}.",
            crossings.count,
            some_of(children, by_child.len() as u64)
        ));
    }
    lines.extend(of(FindingKind::Child).take(1).flat_map(|it| it.details.clone()));

    let lesser = [
        (FindingKind::ProbeOff, 1),
        (FindingKind::Stuck, report.stuck_movers.count),
        (FindingKind::Flipping, report.flipping_cells.count),
        (FindingKind::Script, report.failed_scripts.len() as u64),
        (FindingKind::Unmatched, 1),
    ];
    let rest = lesser.into_iter().filter_map(|(kind, count)| {
        let more = if count > 1 { format!(", and {} more like it", count - 1) } else { String::new() };
        of(kind).next().map(|first| format!("{} (line {}{more})", first.summary, first.line))
    });
    let rest = rest.chain(remarks(report)).collect::<Vec<_>>().join("; ");
    let (records, length) = (counted(report.tags.values().sum::<u64>(), "record"), counted(report.lines, "line"));
    match (lines.is_empty(), findings.is_empty(), rest.is_empty()) {
        (_, true, true) => lines.push(format!("No findings in {records}, on {length}.")),
        (_, true, false) => lines.push(format!("No findings in {records}, on {length}: {rest}.")),
        (true, ..) => lines.push(format!("In {records}, on {length}: {rest}.")),
        (false, _, false) => lines.push(format!("Also: {rest}.")),
        (false, _, true) => {}
    }
    lines
}

/// What is worth knowing, and is no finding.
pub(crate) fn remarks(report: &Report) -> Vec<String> {
    let (children, doorway, unreadable) = (&report.children, &report.doorway, &report.unreadable_records);
    let is_healthy =
        children.child_verdict == Some(ChildVerdict::Healthy) && children.crossings_not_followed.count == 0;
    let remarks = [
        is_healthy.then(|| {
            format!(
                "equipped children are healthy, with no line missing for {}",
                counted(children.attachments, "attachment")
            )
        }),
        doorway.top_object.filter(|_| doorway.building_verdict.is_none()).map(|top| {
            format!(
                "{top} took {} but has no [resolve-bldg] to judge by; set ACDREAM_PROBE_BUILDING=1",
                counted(doorway.top_object_hits, "hit")
            )
        }),
        (report.evidence_of("resolve-bldg") > 0 && report.evidence_of("resolve") == 0).then(|| {
            "there are [resolve-bldg] records but no steps to rank them by; set ACDREAM_PROBE_RESOLVE=1".into()
        }),
        unreadable
            .first
            .first()
            .map(|line| format!("{} could not be read whole, from line {line}", counted(unreadable.count, "record"))),
        report.truncated_last_record.then(|| "the last record is cut off".into()),
        report.tags.is_empty().then(|| "no probe was on".into()),
    ];
    remarks.into_iter().flatten().collect()
}

fn some_of(items: impl Iterator<Item = String>, count: u64) -> String {
    let more = count.checked_sub(MOST_NAMED as u64 + 1).map(|more| format!("and {} more", more + 1));
    items.take(MOST_NAMED).chain(more).collect::<Vec<_>>().join(", ")
}
