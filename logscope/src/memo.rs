//! `report`: the findings as a memo, of at most five lines for each diagnosis.

use crate::output::Output;
use crate::triage::{ChildVerdict, Children, Finding, FindingKind, Misplaced, Report};
use acdream_engine::text::counted;
use std::collections::BTreeMap;

/// How many items of a list the memo names. The rest are in the JSON.
const MOST_NAMED: usize = 20;

pub(crate) fn print(report: &Report, out: &mut Output) -> anyhow::Result<()> {
    #[derive(serde::Serialize)]
    struct Whole<'a> {
        #[serde(flatten)]
        report: &'a Report,
        findings: Vec<Finding>,
    }
    if out.is_json {
        return Ok(out.json(&Whole { report, findings: report.findings() })?);
    }
    for line in lines(report) {
        out.line(&line)?;
    }
    Ok(())
}

pub(crate) fn lines(report: &Report) -> Vec<String> {
    let findings = report.findings();
    let first_of = |kind| findings.iter().find(|finding| finding.kind == kind);
    let mut lines = Vec::new();
    if let Some(doorway) = first_of(FindingKind::Doorway) {
        lines.push(doorway.summary.clone());
        lines.extend_from_slice(&doorway.details);
    }
    if !report.children.children_missing_line.is_empty() {
        lines.extend(missing_lines(&report.children));
    }
    if let Some(first) = report.children.children_in_no_cell.first.first() {
        let count = counted(report.children.children_in_no_cell.count, "[child-cell] line");
        let Misplaced { line, parent, child, .. } = first;
        lines.push(format!(
            "Equipped children: failing. Cell 0 is given by {count}, first for {child} on {parent} (line {line})."
        ));
    }
    if report.children.crossings_not_followed.count > 0 {
        lines.push(missed_crossings(&report.children));
    }
    if let Some(child) = first_of(FindingKind::Child) {
        lines.extend_from_slice(&child.details);
    }

    let lesser = [
        (FindingKind::ProbeOff, 1),
        (FindingKind::Stuck, report.count_of(FindingKind::Stuck)),
        (FindingKind::Flipping, report.flipping_cells.count),
        (FindingKind::Script, report.failed_script_count),
        (FindingKind::Effect, report.effect_faults.count),
        (FindingKind::Unmatched, 1),
    ];
    let rest = lesser.into_iter().filter_map(|(kind, count)| {
        let more = if count > 1 { format!(", and {} more like it", count - 1) } else { String::new() };
        first_of(kind).map(|first| format!("{} (line {}{more})", first.summary, first.line))
    });
    let damage = report.damage().into_iter().map(|damage| format!("{} (line {})", damage.summary, damage.line));
    let doorways = report.count_of(FindingKind::Doorway);
    let other_doorways =
        (doorways > 1).then(|| format!("{}, which `check` lists", counted(doorways - 1, "other blocked doorway")));
    let rest = other_doorways
        .into_iter()
        .chain(rest)
        .chain(damage)
        .chain(stops(report))
        .chain(remarks(report))
        .collect::<Vec<_>>()
        .join("; ");
    let records = counted(report.tags.values().sum::<u64>(), "record");
    let length = counted(report.lines, "line");
    match (lines.is_empty(), findings.is_empty(), rest.is_empty()) {
        (_, true, true) => lines.push(format!("No findings in {records}, on {length}.")),
        (_, true, false) => lines.push(format!("No findings in {records}, on {length}: {rest}.")),
        (true, ..) => lines.push(format!("In {records}, on {length}: {rest}.")),
        (false, _, false) => lines.push(format!("Also: {rest}.")),
        (false, _, true) => {}
    }
    lines
}

/// The two lines about attachments that have no `[child-cell]` line.
fn missing_lines(children: &Children) -> [String; 2] {
    let missing = &children.children_missing_line;
    let attachments = counted(children.attachments, "attachment");
    let verdict =
        format!("Equipped children: failing. No [child-cell] line comes before {} of {attachments}.", missing.len());
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for attachment in missing {
        let named = format!("{} on {} (line {})", attachment.child, attachment.parent, attachment.line);
        by_kind.entry(attachment.parent_kind).or_default().push(named);
    }
    let groups: Vec<String> =
        by_kind.iter().map(|(kind, named)| format!("Of {kind} parents: {}.", first_few(named))).collect();
    [verdict, groups.join(" ")]
}

fn missed_crossings(children: &Children) -> String {
    let crossings = &children.crossings_not_followed;
    let mut by_child = BTreeMap::<_, Vec<_>>::new();
    for crossing in &crossings.first {
        by_child.entry((crossing.child, crossing.parent)).or_default().push(crossing);
    }
    let mut sentences = Vec::new();
    for ((child, parent), missed) in by_child {
        let is_guess = missed.iter().all(|crossing| crossing.is_parent_inferred);
        let guess = if is_guess { ", taken to be the local player," } else { "" };
        let lines: Vec<String> = missed.iter().map(|crossing| crossing.line.to_string()).collect();
        sentences.push(format!("{child} stayed behind {parent}{guess} at line {}", first_few(&lines)));
    }
    let listed = crossings.first.len();
    let which = if crossings.count > listed as u64 { format!(" Of the first {listed}:") } else { String::new() };
    format!("Crossings not followed: {}.{which} {}.", crossings.count, first_few(&sentences))
}

/// The first mover that was rightly stopped.
fn stops(report: &Report) -> Option<String> {
    let first = report.stopped_movers.first.first()?;
    let others = report.stopped_movers.count - 1;
    let more = if others > 0 { format!(", and {} like it", counted(others, "harmless stop")) } else { String::new() };
    Some(format!("{} (line {}{more})", first.remark(), first.line))
}

/// What is worth knowing, and is no finding.
pub(crate) fn remarks(report: &Report) -> Vec<String> {
    let children = &report.children;
    let doorway = &report.doorway;
    let is_healthy =
        children.child_verdict == Some(ChildVerdict::Healthy) && children.crossings_not_followed.count == 0;
    let remarks = [
        is_healthy.then(|| {
            format!(
                "equipped children are healthy, with no line missing for {}",
                counted(children.attachments - children.attachments_not_judged, "attachment")
            )
        }),
        (children.attachments_not_judged > 0)
            .then(|| format!("the child probe was off for {}", counted(children.attachments_not_judged, "attachment"))),
        doorway.top_object.filter(|_| doorway.top_entity_records.all == 0).map(|top| {
            format!(
                "{top} took {} but has no [resolve-bldg] to judge by; set ACDREAM_PROBE_BUILDING=1",
                counted(doorway.top_object_hits, "hit")
            )
        }),
        (report.evidence_of("resolve-bldg") > 0 && report.evidence_of("resolve") == 0).then(|| {
            "there are [resolve-bldg] records but no steps to rank them by; set ACDREAM_PROBE_RESOLVE=1".into()
        }),
        doorway.top_object.filter(|_| doorway.building_verdict.is_some() && report.stuck_movers.count == 0).map(
            |top| format!("the log ends just as {top} stops a mover, too soon to judge; keep pushing for a second"),
        ),
        report.tags.is_empty().then(|| "no probe was on".into()),
    ];
    remarks.into_iter().flatten().collect()
}

fn first_few(items: &[String]) -> String {
    match items.split_at_checked(MOST_NAMED) {
        Some((named, rest)) if !rest.is_empty() => format!("{}, and {} more", named.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
