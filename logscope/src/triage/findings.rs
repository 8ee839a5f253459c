//! A report in words.

use super::children::{ChildVerdict, ParentKind};
use super::doorway::{Doorway, Example, Verdict};
use super::{Examination, Report};
use acdream_engine::probe::{HitShape, Triple};
use acdream_engine::space::CellId;
use acdream_engine::text::counted;
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    Doorway,
    /// An attachment with no `[child-cell]` line.
    Child,
    /// A parent's crossing that its child did not follow.
    Crossing,
    ProbeOff,
    Stuck,
    Flipping,
    Script,
    /// Hits with no `[resolve-bldg]`.
    Unmatched,
}

impl FindingKind {
    pub const ALL: [Self; 8] = [
        Self::Doorway,
        Self::Child,
        Self::Crossing,
        Self::ProbeOff,
        Self::Stuck,
        Self::Flipping,
        Self::Script,
        Self::Unmatched,
    ];

    pub fn name(self) -> &'static str {
        ["doorway", "child", "crossing", "probe-off", "stuck", "flipping", "script", "unmatched"][self as usize]
    }
}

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

impl Report {
    /// The gravest kinds first.
    pub fn findings(&self) -> Vec<Finding> {
        let finding = |kind, line, summary| Finding { kind, line, summary, details: Vec::new(), cell: None };
        let mut findings = Vec::from_iter(self.doorway.finding());
        findings.extend(self.children.children_missing_line.iter().take(super::MOST_EXAMPLES).map(|it| Finding {
            details: vec![child_fix(it.parent_kind).into()],
            ..finding(
                FindingKind::Child,
                it.line,
                format!("{} was attached to {} {} with no [child-cell] line", it.child, it.parent_kind, it.parent),
            )
        }));
        findings.extend(self.children.crossings_not_followed.first.iter().map(|it| Finding {
            details: Vec::from_iter(
                it.is_parent_inferred.then(|| format!("This takes {} to be the local player.", it.parent)),
            ),
            ..finding(
                FindingKind::Crossing,
                it.line,
                format!("{} did not follow {} into {}", it.child, it.parent, it.cell),
            )
        }));
        if let (Some(ChildVerdict::ProbeOff), Some(first)) =
            (self.children.child_verdict, self.children.examples.first.first())
        {
            let summary = format!(
                "the child probe is off, so {} cannot be judged; set ACDREAM_PROBE_CHILD_CELL=1",
                counted(self.children.attachments, "attachment")
            );
            findings.push(finding(FindingKind::ProbeOff, first.line, summary));
        }
        findings.extend(self.stuck_movers.first.iter().map(|it| {
            let cell = Some(it.cell).filter(|cell| cell.0 != 0);
            let place = cell.map(|cell| format!(" at {cell} {:.1}", Triple(it.position))).unwrap_or_default();
            Finding {
                cell,
                ..finding(
                    FindingKind::Stuck,
                    it.line,
                    format!("{} was stuck for {}{place}", it.mover, counted(it.steps, "step")),
                )
            }
        }));
        findings.extend(self.flipping_cells.first.iter().map(|it| {
            let (mover, [a, b]) = (it.mover.map_or("the player".into(), |mover| mover.to_string()), it.cells);
            finding(FindingKind::Flipping, it.line, format!("{mover} flipped {} times between {a} and {b}", it.times))
        }));
        findings.extend(self.failed_scripts.iter().map(|it| {
            finding(FindingKind::Script, it.line, format!("script {} failed to load: {}", it.script, it.error))
        }));
        let unmatched = &self.doorway.hits_without_record;
        findings.extend(unmatched.first.first().map(|line| {
            finding(
                FindingKind::Unmatched,
                *line,
                format!("there is no [resolve-bldg] for {} on an object", counted(unmatched.count, "hit")),
            )
        }));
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
        let (verdict, top, Example { step: (step_line, step), contact }) =
            (self.building_verdict?, self.objects.first()?, self.example.as_ref()?);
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
        let others: Vec<String> = self
            .objects
            .iter()
            .skip(1)
            .take(2)
            .filter(|it| it.hits > 0)
            .map(|it| format!("{} {}", it.object, it.hits))
            .collect();
        summary += &if others.is_empty() { ".".into() } else { format!(" (then {}).", others.join(", ")) };

        let source = top
            .source
            .map_or("has no [entity-source]".into(), |it| format!("is model {} (line {})", it.model, it.line));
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
        let is_wall = self.examination.as_ref().and_then(|it| it.door.as_ref()).is_some_and(|door| !door.is_in_opening);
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
        let model = self.model.as_ref().map_or("lack this model or part".into(), |it| {
            let tree = it.physics_radius.map_or("no physics tree".into(), |radius| format!("bspR={radius:.2}"));
            format!(
                "give {tree} and vAabbR={:.2}, {} the log",
                it.visual_radius,
                if it.agrees { "as in" } else { "unlike" }
            )
        });
        let door = self.door.as_ref().map_or(String::new(), |it| match it.is_in_opening {
            true => format!(" The polygon lies in a door opening of {}.", it.cell),
            false => format!(
                " The polygon lies in no door opening; the nearest, of {}, is {:.1} m away.",
                it.cell, it.metres_away
            ),
        });
        let rerun = self.rerun.as_ref().map_or("They lack the landblock to run the step in.".into(), |it| {
            let outcome = if it.agrees {
                "in the same place".into()
            } else {
                format!("{:.2} m away, at {} {:.3}", it.metres_apart, it.cell, Triple(it.position))
            };
            format!(
                "Our physics ends the step of line {} {outcome}, having met {}.",
                it.line,
                it.met.as_deref().unwrap_or("nothing")
            )
        });
        format!("The dats {model}.{door} {rerun}")
    }
}
