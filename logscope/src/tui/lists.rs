//! The views that are lists made from the report: findings, counts by tag, and the tree of held items.

use super::item::{Item, Target};
use super::store::Summary;
use super::tab::Tab;
use crate::triage::{Attachment, ParentKind, Report};
use acdream_engine::space::Guid;
use acdream_engine::text::counted;
use std::collections::{BTreeMap, BTreeSet};

pub(super) fn items(tab: Tab, summary: &Summary) -> Vec<Item> {
    match tab {
        Tab::Findings => findings(summary),
        Tab::Tags => tags(&summary.report),
        Tab::Tree => tree(&summary.report),
        Tab::Logins => summary.capture.iter().flat_map(|capture| capture.arrivals.clone()).collect(),
        _ => Vec::new(),
    }
}

fn findings(summary: &Summary) -> Vec<Item> {
    let row = |kind: &str, line: u64, text: &str| format!("{kind:9} {:>9}  {text}", format!("line {line}"));
    let mut items = Vec::new();
    for finding in &summary.findings {
        items.push(Item {
            text: row(finding.kind.name(), finding.line, &finding.summary),
            details: [&finding.summary].into_iter().chain(&finding.details).cloned().collect(),
            is_fault: true,
            target: Target::Line(finding.line),
        });
    }
    items.extend(summary.capture.iter().flat_map(|capture| capture.findings.clone()));
    if items.is_empty() {
        items.push(Item::plain("No findings.".into(), Target::Nothing));
    }
    for stop in &summary.report.stopped_movers.first {
        items.push(Item::plain(row("stop", stop.line, &stop.remark()), Target::Line(stop.line)));
    }
    for hit in summary.report.doorway.objects.iter().filter(|object| object.hits > 0) {
        let source = hit
            .source
            .map_or("no [entity-source]".into(), |source| format!("model {} (line {})", source.model, source.line));
        let text =
            format!("{} on {}, part {} of {}; {source}", counted(hit.hits, "hit"), hit.object, hit.part, hit.entity);
        items.push(Item::plain(row("hit", hit.first_line, &text), Target::Line(hit.first_line)));
    }
    if summary.report.lines > 0 {
        for remark in crate::memo::remarks(&summary.report) {
            items.push(Item::plain(format!("{:21}{remark}", "note"), Target::Nothing));
        }
    }
    items
}

fn tags(report: &Report) -> Vec<Item> {
    const BAR: u64 = 30;
    let mut tags: Vec<_> = report.tags.iter().collect();
    tags.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let most = tags.first().map_or(1, |(_, count)| **count);
    let width = tags.iter().map(|(tag, _)| tag.len()).max().unwrap_or(0);
    let item = |(tag, count): (&String, &u64)| Item {
        details: vec![format!("Enter shows the {} of [{tag}].", counted(*count, "record"))],
        ..Item::plain(
            format!("{count:>10}  {tag:width$}  {}", "█".repeat((count * BAR).div_ceil(most) as usize)),
            Target::Tag(tag.clone()),
        )
    };
    tags.into_iter().map(item).collect()
}

/// Each pair once, under its first attachment that has no line, or else its first of all.
fn tree(report: &Report) -> Vec<Item> {
    let mut families = BTreeMap::<Guid, BTreeMap<Guid, &Attachment>>::new();
    for attachment in &report.children.examples.first {
        let shown =
            families.entry(attachment.record.parent).or_default().entry(attachment.record.child).or_insert(attachment);
        if shown.is_announced && !attachment.is_announced {
            *shown = attachment;
        }
    }
    let held: BTreeSet<Guid> = families.values().flat_map(|children| children.keys().copied()).collect();
    // Holders that are held themselves come under their own holders, unless those form a ring.
    let mut roots: Vec<Guid> = families.keys().copied().collect();
    roots.sort_by_key(|root| held.contains(root));
    let mut items = Vec::new();
    for root in roots {
        let Some(first) =
            families.get(&root).and_then(|children| children.values().map(|attachment| attachment.line).min())
        else {
            continue;
        };
        items.push(Item::plain(format!("{root}  {}", ParentKind::of(root)), Target::Line(first)));
        branch(report, &mut families, root, "", &mut items);
    }
    let left_out = report.children.examples.count - report.children.examples.first.len() as u64;
    if left_out > 0 {
        items.push(Item::plain(format!("and {left_out} later attachments"), Target::Tag("equipment".into())));
    }
    items
}

fn branch(
    report: &Report,
    families: &mut BTreeMap<Guid, BTreeMap<Guid, &Attachment>>,
    parent: Guid,
    indent: &str,
    items: &mut Vec<Item>,
) {
    let children = families.remove(&parent).unwrap_or_default();
    for (index, (child, attachment)) in children.iter().enumerate() {
        let (twig, stem) = if index + 1 == children.len() { ("└─", "   ") } else { ("├─", "│  ") };
        let crossings = report.children.crossings_not_followed.first.iter();
        let missed = crossings.filter(|crossing| crossing.parent == parent && crossing.child == *child).count();
        let is_probe_off = report.children.child_causes.is_empty();
        let mut faults = String::new();
        if !attachment.is_announced {
            faults += if is_probe_off { "  ? probe off" } else { "  ✗ no [child-cell] line" };
        }
        if missed > 0 {
            faults += &format!("  ✗ missed {}", counted(missed, "crossing"));
        }
        let text = format!("{indent}{twig} {child}  {}  line {}{faults}", attachment.record.location, attachment.line);
        items.push(Item {
            text,
            details: vec![attachment.record.to_string()],
            is_fault: !faults.is_empty(),
            target: Target::Line(attachment.line),
        });
        branch(report, families, *child, &format!("{indent}{stem}"), items);
    }
}

/// What the report knows of an id, to head its story.
pub(super) fn story_heading(report: &Report, id: u64) -> String {
    let mut facts = BTreeSet::new();
    for hit in report.doorway.objects.iter().filter(|hit| hit.object.0 == id || hit.entity.0 == id) {
        facts.insert(format!("part {} took {}", hit.part, counted(hit.hits, "hit")));
    }
    for Attachment { record, .. } in &report.children.examples.first {
        if id == u64::from(record.child.0) {
            facts.insert(format!("held by {}", record.parent));
        } else if id == u64::from(record.parent.0) {
            facts.insert(format!("holds {}", record.child));
        }
    }
    [format!("{id:#010X}")].into_iter().chain(facts).collect::<Vec<_>>().join(" · ")
}
