//! The views that are lists made from the report: findings, counts by tag, and the tree of held items.

use super::app::Tab;
use super::store::Summary;
use crate::triage::{Attachment, ParentKind, Report};
use acdream_engine::space::Guid;
use acdream_engine::text::counted;
use std::collections::{BTreeMap, BTreeSet};

pub(super) enum Target {
    Line(u64),
    Tag(String),
    Nothing,
}

pub(super) struct Item {
    pub text: String,
    /// For the detail pane.
    pub details: Vec<String>,
    pub is_fault: bool,
    pub target: Target,
}

impl Item {
    fn plain(text: String, target: Target) -> Self {
        Self { details: vec![text.clone()], text, is_fault: false, target }
    }
}

pub(super) fn items(tab: Tab, summary: &Summary) -> Vec<Item> {
    match tab {
        Tab::Findings => findings(summary),
        Tab::Tags => tags(&summary.report),
        Tab::Tree => tree(&summary.report),
        _ => Vec::new(),
    }
}

fn findings(summary: &Summary) -> Vec<Item> {
    let found = summary.findings.iter().map(|it| Item {
        text: format!("{:9} {:>9}  {}", it.kind.name(), format!("line {}", it.line), it.summary),
        details: [&it.summary].into_iter().chain(&it.details).cloned().collect(),
        is_fault: true,
        target: Target::Line(it.line),
    });
    let none = summary.findings.is_empty().then(|| Item::plain("No findings.".into(), Target::Nothing));
    let remarks = crate::memo::remarks(&summary.report).into_iter().filter(|_| summary.report.lines > 0);
    let ranking = summary.report.doorway.objects.iter().filter(|it| it.hits > 0).map(|it| {
        let source = it
            .source
            .map_or("no [entity-source]".into(), |source| format!("model {} (line {})", source.model, source.line));
        let text = format!(
            "{:9} {:>9}  {} on {}, part {} of {}; {source}",
            "hit",
            format!("line {}", it.first_line),
            counted(it.hits, "hit"),
            it.object,
            it.part,
            it.entity
        );
        Item::plain(text, Target::Line(it.first_line))
    });
    found
        .chain(none)
        .chain(ranking)
        .chain(remarks.map(|text| Item::plain(format!("{:21}{text}", "note"), Target::Nothing)))
        .collect()
}

fn tags(report: &Report) -> Vec<Item> {
    const BAR: u64 = 30;
    let mut tags: Vec<_> = report.tags.iter().collect();
    tags.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let (most, width) = (tags.first().map_or(1, |it| *it.1), tags.iter().map(|it| it.0.len()).max().unwrap_or(0));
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
        *shown = if shown.is_announced && !attachment.is_announced { attachment } else { shown };
    }
    let held: BTreeSet<Guid> = families.values().flat_map(|children| children.keys().copied()).collect();
    // Holders that are held themselves come under their own holders, unless those form a ring.
    let mut roots: Vec<Guid> = families.keys().copied().collect();
    roots.sort_by_key(|root| held.contains(root));
    let mut items = Vec::new();
    for root in roots {
        let Some(first) = families.get(&root).and_then(|children| children.values().map(|it| it.line).min()) else {
            continue;
        };
        items.push(Item::plain(format!("{root}  {}", ParentKind::of(root)), Target::Line(first)));
        branch(report, &mut families, root, "", &mut items);
    }
    let left_out = report.children.examples.count - report.children.examples.first.len() as u64;
    items.extend(
        (left_out > 0)
            .then(|| Item::plain(format!("and {left_out} later attachments"), Target::Tag("equipment".into()))),
    );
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
        let missed = report
            .children
            .crossings_not_followed
            .first
            .iter()
            .filter(|it| (it.parent, it.child) == (parent, *child))
            .count();
        let is_off = report.children.child_causes.is_empty();
        let faults = [
            (!attachment.is_announced)
                .then(|| if is_off { "  ? probe off" } else { "  ✗ no [child-cell] line" }.into()),
            (missed > 0).then(|| format!("  ✗ missed {}", counted(missed, "crossing"))),
        ];
        let faults: String = faults.into_iter().flatten().collect();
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
pub(super) fn biography(report: &Report, id: u64) -> String {
    let objects = report.doorway.objects.iter().filter(|it| it.object.0 == id || it.entity.0 == id);
    let hits = objects.map(|it| format!("part {} took {}", it.part, counted(it.hits, "hit")));
    let attachments = report.children.examples.first.iter().map(|it| &it.record);
    let holds = attachments.filter_map(|it| match id {
        _ if id == u64::from(it.child.0) => Some(format!("held by {}", it.parent)),
        _ if id == u64::from(it.parent.0) => Some(format!("holds {}", it.child)),
        _ => None,
    });
    let facts: BTreeSet<String> = hits.chain(holds).collect();
    [format!("{id:#010X}")].into_iter().chain(facts).collect::<Vec<_>>().join(" · ")
}
