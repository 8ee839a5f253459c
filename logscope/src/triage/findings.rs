//! A report in words.

use super::children::{ChildVerdict, Children, Misplaced, ParentKind, Unannounced};
use super::doorway::{Doorway, Example, Verdict};
use super::{Examination, MOST_EXAMPLES, MissedCrossing, Report};
use acdream_engine::probe::{HitShape, Triple};
use acdream_engine::space::CellId;
use acdream_engine::text::counted;
use serde::Serialize;

/// How many objects after the top one a summary names.
const RUNNERS_UP: usize = 2;

/// The kinds of fault that a log can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    Doorway,
    /// An attachment with no `[child-cell]` line, or a child in cell 0.
    Child,
    /// A parent's crossing that its child did not follow.
    Crossing,
    ProbeOff,
    Stuck,
    Flipping,
    Script,
    /// Hits with no `[resolve-bldg]`.
    Unmatched,
    /// Part of the log is cut off, garbled or not text.
    Unreadable,
}

impl FindingKind {
    /// The gravest comes first.
    pub const ALL: [Self; 9] = [
        Self::Doorway,
        Self::Child,
        Self::Crossing,
        Self::ProbeOff,
        Self::Stuck,
        Self::Flipping,
        Self::Script,
        Self::Unmatched,
        Self::Unreadable,
    ];

    /// As it is printed, and as `--allow` takes it.
    pub fn name(self) -> &'static str {
        ["doorway", "child", "crossing", "probe-off", "stuck", "flipping", "script", "unmatched", "unreadable"]
            [self as usize]
    }
}

/// One fault, in words.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub kind: FindingKind,
    /// Of its evidence.
    pub line: u64,
    /// It may quote the log, and so hold anything.
    pub summary: String,
    pub details: Vec<String>,
    /// Where it happened, if that is a place.
    pub cell: Option<CellId>,
}

impl Finding {
    pub(super) fn new(kind: FindingKind, line: u64, summary: String) -> Self {
        Self { kind, line, summary, details: Vec::new(), cell: None }
    }
}

impl Report {
    /// How many faults of a kind the log has, which may be more than [`Self::findings`] lists.
    pub fn count_of(&self, kind: FindingKind) -> u64 {
        let children = &self.children;
        match kind {
            FindingKind::Doorway => self.doorway.finding().is_some().into(),
            FindingKind::Child => children.children_missing_line.len() as u64 + children.children_in_no_cell.count,
            FindingKind::Crossing => children.crossings_not_followed.count,
            FindingKind::ProbeOff => (children.child_verdict == Some(ChildVerdict::ProbeOff)).into(),
            FindingKind::Stuck => self.stuck_movers.count,
            FindingKind::Flipping => self.flipping_cells.count,
            FindingKind::Script => self.failed_script_count,
            FindingKind::Unmatched => self.doorway.hits_without_record.count,
            FindingKind::Unreadable => self.unreadable_count(),
        }
    }

    /// The faults that the report shows, with the gravest kinds first. Only the first thousand of a sort are listed.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::from_iter(self.doorway.finding());
        findings.extend(self.children.findings());
        for stuck in &self.stuck_movers.first {
            let cell = Some(stuck.cell).filter(|cell| cell.0 != 0);
            let place = cell.map(|cell| format!(" at {cell} {:.1}", Triple(stuck.position))).unwrap_or_default();
            let summary = format!("{} was stuck for {}{place}", stuck.mover, counted(stuck.steps, "step"));
            findings.push(Finding { cell, ..Finding::new(FindingKind::Stuck, stuck.line, summary) });
        }
        for flipping in &self.flipping_cells.first {
            let mover = flipping.mover.map_or("the player".into(), |mover| mover.to_string());
            let [one, other] = flipping.cells;
            let summary = format!("{mover} flipped {} times between {one} and {other}", flipping.times);
            findings.push(Finding::new(FindingKind::Flipping, flipping.line, summary));
        }
        for failed in &self.failed_scripts {
            let summary = format!("script {} failed to load: {}", failed.script, failed.error);
            findings.push(Finding::new(FindingKind::Script, failed.line, summary));
        }
        let unmatched = &self.doorway.hits_without_record;
        if let Some(line) = unmatched.first.first() {
            let summary = format!("there is no [resolve-bldg] for {} on an object", counted(unmatched.count, "hit"));
            findings.push(Finding::new(FindingKind::Unmatched, *line, summary));
        }
        findings.extend(self.damage());
        findings
    }
}

impl Children {
    fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for Unannounced { child, parent, parent_kind, line } in self.children_missing_line.iter().take(MOST_EXAMPLES) {
            let summary = format!("{child} was attached to {parent_kind} {parent} with no [child-cell] line");
            let details = vec![child_fix(*parent_kind).into()];
            findings.push(Finding { details, ..Finding::new(FindingKind::Child, *line, summary) });
        }
        for Misplaced { line, parent, child, cause } in &self.children_in_no_cell.first {
            let summary = format!("{child}, held by {parent}, was put in cell 0 by cause={cause}");
            let details = vec!["Likely fix: take the child's cell from its parent, once the parent has one.".into()];
            findings.push(Finding { details, ..Finding::new(FindingKind::Child, *line, summary) });
        }
        for MissedCrossing { line, parent, child, cell, is_parent_inferred } in &self.crossings_not_followed.first {
            let summary = format!("{child} did not follow {parent} into {cell}");
            let mut finding = Finding::new(FindingKind::Crossing, *line, summary);
            if *is_parent_inferred {
                finding.details.push(format!("This takes {parent} to be the local player."));
            }
            findings.push(finding);
        }
        if self.child_verdict == Some(ChildVerdict::ProbeOff)
            && let Some(first) = self.examples.first.first()
        {
            let attachments = counted(self.attachments, "attachment");
            let summary =
                format!("the child probe is off, so {attachments} cannot be judged; set ACDREAM_PROBE_CHILD_CELL=1");
            findings.push(Finding::new(FindingKind::ProbeOff, first.line, summary));
        }
        findings
    }
}

impl std::fmt::Display for ParentKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["player", "static", "dynamic", "other"][*self as usize])
    }
}

fn child_fix(kind: ParentKind) -> &'static str {
    match kind {
        ParentKind::Player => {
            "Likely fix: a player's instance sequence is its login count, not 0; take it from the live parent."
        }
        _ => "Likely fix: let a relation wait until its parent is known and has a cell.",
    }
}

impl Doorway {
    fn finding(&self) -> Option<Finding> {
        let verdict = self.building_verdict?;
        let top = self.objects.first()?;
        let Example { step: (step_line, step), contact } = self.example.as_ref()?;
        let (name, meaning, fix) = match verdict {
            Verdict::X => (
                "X",
                "wrong or missing physics data",
                "load the model's physics tree, and let no shape made from its visual bounds stand in for one.",
            ),
            Verdict::Y => {
                ("Y", "parts beyond the first were registered", "register only part 0 of a building, as retail does.")
            }
            Verdict::Z => (
                "Z",
                "the tree query is at fault, if that polygon lies in the opening",
                "check the polygon against the door (--dats DIR does), then step through the tree query with ACDREAM_PROBE_BSP=1.",
            ),
            Verdict::Mixed => {
                ("mixed", "no one cause fits", "none yet; run again with ACDREAM_PROBE_BSP=1 to see each query's path.")
            }
        };
        let mut summary = format!(
            "Blocked doorway, verdict {name}: {meaning}. {} took {} of {}",
            top.object,
            top.hits,
            counted(self.resolve_hits, "hit")
        );
        let runners_up = self.objects.iter().skip(1).take(RUNNERS_UP).filter(|other| other.hits > 0);
        let others: Vec<String> = runners_up.map(|other| format!("{} {}", other.object, other.hits)).collect();
        summary += &if others.is_empty() { ".".into() } else { format!(" (then {}).", others.join(", ")) };

        let source = top.source.map_or("has no [entity-source]".into(), |origin| {
            format!("is model {} (line {})", origin.model, origin.line)
        });
        let counts = self.top_entity_records;
        let mut evidence = format!(
            "Part {} of entity {} {source}. The entity has {}: {} on part 0, {} without physics.",
            top.part,
            top.entity,
            counted(counts.all, "record"),
            counts.on_first_part,
            counts.without_physics
        );
        if let Some((line, contact)) = contact {
            let shape = match &contact.shape {
                HitShape::Polygon { corners, .. } => {
                    corners.first().map_or("a polygon".into(), |[_, at]| format!("a polygon from {:.1}", Triple(*at)))
                }
                other => other.to_string(),
            };
            evidence += &format!(
                " Line {line} has bspR={:.2} vAabbR={:.2} and {shape}.",
                contact.physics_radius, contact.visual_radius
            );
        }
        let door = self.examination.as_ref().and_then(|examination| examination.door.as_ref());
        let is_wall = door.is_some_and(|door| !door.is_in_opening);
        let fix = if is_wall && verdict == Verdict::Z {
            "perhaps none, as the mover ran into a wall and not a doorway."
        } else {
            fix
        };
        let details = [evidence]
            .into_iter()
            .chain(self.examination.iter().map(Examination::words))
            .chain([format!("Likely fix: {fix}")]);
        let line = contact.as_ref().map_or(*step_line, |(line, _)| *line);
        Some(Finding { kind: FindingKind::Doorway, line, summary, details: details.collect(), cell: Some(step.from.0) })
    }
}

impl Examination {
    fn words(&self) -> String {
        let model = self.model.as_ref().map_or("lack this model or part".into(), |model| {
            let tree = model.physics_radius.map_or("no physics tree".into(), |radius| format!("bspR={radius:.2}"));
            let agreement = if model.agrees { "as in" } else { "unlike" };
            format!("give {tree} and vAabbR={:.2}, {agreement} the log", model.visual_radius)
        });
        let door = match &self.door {
            None => String::new(),
            Some(door) if door.is_in_opening => format!(" The polygon lies in a door opening of {}.", door.cell),
            Some(door) => format!(
                " The polygon lies in no door opening; the nearest, of {}, is {:.1} m away.",
                door.cell, door.metres_away
            ),
        };
        let rerun = self.rerun.as_ref().map_or("They lack the landblock to run the step in.".into(), |rerun| {
            let outcome = if rerun.agrees {
                "in the same place".into()
            } else {
                format!("{:.2} m away, at {} {:.3}", rerun.metres_apart, rerun.cell, Triple(rerun.position))
            };
            let met = rerun.met.as_deref().unwrap_or("nothing");
            format!("Our physics ends the step of line {} {outcome}, having met {met}.", rerun.line)
        });
        format!("The dats {model}.{door} {rerun}")
    }
}
