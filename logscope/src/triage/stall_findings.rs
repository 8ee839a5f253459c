//! Stalls in words: blocked doorways, movers that are stuck for no known reason, and those that were rightly stopped.

use super::causes::{Cause, Diagnosis, Doubt};
use super::suspects::Suspect;
use super::{Examination, Finding, FindingKind, Report, Stuck};
use acdream_engine::probe::{BlockingShape, Triple};
use acdream_engine::text::counted;
use std::collections::BTreeMap;

impl Cause {
    /// Completes "it was stopped by".
    fn noun(self) -> &'static str {
        match self {
            Self::Door => "a closed door",
            Self::LiveObject => "a live object",
            Self::Cylinder => "a static's own round shape",
            Self::Static => "a static",
            Self::Wall => "a wall",
            Self::Ground => "the lie of the land",
            _ => "a fault",
        }
    }

    /// The start of a blocked doorway's summary, and the likely fix.
    fn verdict(self) -> (&'static str, &'static str) {
        match self {
            Self::X => (
                ", verdict X: wrong or missing physics data",
                "load the model's physics tree, and let no shape made from its visual bounds stand in for one.",
            ),
            Self::Y => (
                ", verdict Y: parts beyond the first were registered",
                "register only part 0 of a building, as retail does.",
            ),
            Self::Z => (
                ", verdict Z: the tree query is at fault",
                "step through the tree query with ACDREAM_PROBE_BSP=1, and check the frame that it is made in.",
            ),
            Self::StaticInOpening => (
                ": a static stands in the opening",
                "move the static, in the dats or wherever it is placed. Its collision shape is its own, and is not at fault.",
            ),
            _ => (
                ", verdict mixed: no one cause fits",
                "none yet; run again with ACDREAM_PROBE_BSP=1 to see each query's path.",
            ),
        }
    }
}

impl Doubt {
    /// What cannot be told, and what would tell it.
    fn words(self) -> &'static str {
        match self {
            Self::Opening => "the log cannot tell whether that is in a door opening; --dats DIR would",
            Self::Building => "the log cannot tell whether that is a building; --dats DIR would",
            Self::NotInDats => {
                "cannot tell why, as our physics takes the step on these dats: a live object such as a closed door, a \
                 mover larger than a human, or the client's physics; acdream's [blocker] lines would"
            }
            Self::NoCell => "no cell holds the place ahead, so one is missing or its portals are wrong",
            Self::NothingInTheWay => "its steps were refused with nothing in their way",
            Self::OnlyAStep => {
                "that is low enough to climb, so the log cannot tell what stopped it, such as a closed door; \
                 acdream's [blocker] lines would"
            }
            Self::NoBlocker => "the log cannot tell why; ACDREAM_PROBE_BUILDING=1 would, or for a wall --dats DIR",
        }
    }
}

impl Stuck {
    /// Who, for how long and where.
    fn story(&self) -> String {
        let place = self.step.map(|_| format!(" at {} {:.1}", self.cell, Triple(self.position))).unwrap_or_default();
        format!("{} was stuck for {}{place}", self.mover, counted(self.steps, "step"))
    }

    fn finding(&self, kind: FindingKind, summary: String, mut details: Vec<String>) -> Finding {
        let line = self.culprit().map_or(self.line, |culprit| culprit.line);
        details.retain(|detail| !detail.is_empty());
        Finding { details, cell: self.step.map(|_| self.cell), ..Finding::new(kind, line, summary) }
    }

    fn examination_words(&self) -> String {
        self.examination.as_ref().map(Examination::words).unwrap_or_default()
    }

    fn doorway_finding(&self) -> Option<Finding> {
        let Diagnosis { cause, doubt } = self.diagnosis;
        let culprit = self.culprit()?;
        let (verdict, fix) = cause.verdict();
        let condition = match doubt {
            None => "",
            Some(Doubt::Building) => ", if that entity is a building",
            Some(_) => ", if that polygon lies in the opening",
        };
        let summary = format!("Blocked doorway{verdict}{condition}. {} (line {}).", self.story(), self.line);
        let mut evidence = culprit.evidence();
        if cause == Cause::Mixed {
            let others = self.suspects.iter().filter(|other| other.is_of(culprit) && other.part != culprit.part);
            let others: Vec<_> =
                others.map(|other| format!("part {} ({})", other.part_index, counted(other.steps, "record"))).collect();
            evidence +=
                &format!(" It also met {}.", if others.is_empty() { "other shapes".into() } else { others.join(", ") });
        }
        let is_in_dats =
            self.examination.as_ref().and_then(|found| found.rerun.as_ref()).is_some_and(|ours| ours.agrees);
        let fix = match doubt {
            Some(doubt) => format!("{}. If it is, {fix}", doubt.words()),
            None if cause == Cause::Z && is_in_dats => {
                "mend the model: these dats have that polygon in the opening.".into()
            }
            None => fix.into(),
        };
        let details = vec![evidence, self.examination_words(), format!("Likely fix: {fix}")];
        Some(self.finding(FindingKind::Doorway, summary, details))
    }

    fn stuck_finding(&self) -> Finding {
        let Diagnosis { cause, doubt } = self.diagnosis;
        let mut summary = self.story();
        if let Some(culprit) = self.culprit().filter(|culprit| culprit.part.is_some() || culprit.room.is_some()) {
            let noun = if cause == Cause::Cylinder { "its own round shape, " } else { "" };
            summary += &format!(" against {noun}{}", culprit.describe());
        }
        if let Some(doorway) = self.doorway {
            summary += &format!(", heading for the doorway of {doorway}");
        }
        match doubt {
            _ if self.step.is_none() => {}
            Some(doubt) => summary += &format!(": {}", doubt.words()),
            None => summary += ": it could move in no direction, so it is inside something",
        }
        self.finding(FindingKind::Stuck, summary, vec![self.examination_words()])
    }

    /// For a mover that was rightly stopped.
    pub fn remark(&self) -> String {
        let mut words = format!("{} was stopped by {}", self.mover, self.diagnosis.cause.noun());
        if let Some(culprit) = self.culprit() {
            words += &format!(", {}", culprit.describe());
            if let Some(Some(opening)) = culprit.opening {
                words += &format!(", {:.1} m from the doorway of {}", opening.distance(self.position), opening.cell);
            }
        }
        words
    }
}

impl Suspect {
    fn evidence(&self) -> String {
        let mut words = format!("In the way was {}", self.describe());
        if let BlockingShape::Polygon { corners, .. } = &self.shape
            && let Some(corner) = corners.first()
        {
            words += &format!(", from {:.1}", Triple(*corner));
        } else if let Some(part) = self.part {
            words += &format!(", at {:.1}", Triple(part.origin));
        }
        if let Some(contact) = &self.contact {
            let has_tree = contact.source.has_physics;
            words += &format!(
                ", with hasPhys={has_tree} bspR={:.2} vAabbR={:.2}",
                contact.physics_radius, contact.visual_radius
            );
        }
        words += &format!(" ({}, from line {}).", counted(self.steps, "record"), self.line);
        if let Some(Some(opening)) = self.opening {
            let [start, end] = opening.sill;
            words += &format!(" The doorway is {}, at {:.1}.", opening.cell, Triple(start.midpoint(end)));
        }
        words
    }
}

impl Examination {
    fn words(&self) -> String {
        let mut sentences = Vec::new();
        if let Some(model) = &self.model {
            let tree = model.physics_radius.map_or("no physics tree".into(), |radius| format!("bspR={radius:.2}"));
            let agreement = if model.agrees { "as in" } else { "unlike" };
            sentences.push(format!("The dats give {tree} and vAabbR={:.2}, {agreement} the log.", model.visual_radius));
        }
        sentences.push(self.rerun.as_ref().map_or("The dats lack the landblock to run the step in.".into(), |rerun| {
            let outcome = if rerun.agrees {
                "in the same place".into()
            } else {
                format!("{:.2} m away, at {} {:.3}", rerun.metres_apart, rerun.cell, Triple(rerun.position))
            };
            let met = rerun.met.as_deref().unwrap_or("nothing");
            format!("Our physics ends the step of line {} {outcome}, having met {met}.", rerun.line)
        }));
        sentences.join(" ")
    }
}

impl Report {
    /// The first stall for each thing that blocks a doorway, the gravest first.
    pub(super) fn blocked_doorways(&self) -> Vec<&Stuck> {
        let mut firsts = BTreeMap::new();
        for stuck in self.stuck_movers.first.iter().filter(|stuck| stuck.diagnosis.cause.blocks_doorway()) {
            let Diagnosis { cause, doubt } = stuck.diagnosis;
            let thing = stuck.culprit().map(|culprit| (culprit.entity, culprit.room));
            firsts.entry((doubt, cause, thing)).or_insert(stuck);
        }
        let mut firsts: Vec<&Stuck> = firsts.into_values().collect();
        firsts.sort_by_key(|stuck| (stuck.diagnosis.doubt, std::cmp::Reverse(stuck.steps), stuck.line));
        firsts
    }

    /// How many stalls are findings, and are not known to be at a blocked doorway.
    pub(super) fn unexplained_stalls(&self) -> u64 {
        let at_doorways = self.stuck_movers.first.iter().filter(|stuck| stuck.diagnosis.cause.blocks_doorway());
        self.stuck_movers.count - at_doorways.count() as u64
    }

    pub(super) fn doorway_findings(&self) -> Vec<Finding> {
        self.blocked_doorways().into_iter().filter_map(Stuck::doorway_finding).collect()
    }

    pub(super) fn stuck_findings(&self) -> impl Iterator<Item = Finding> {
        self.stuck_movers.first.iter().filter(|stuck| !stuck.diagnosis.cause.blocks_doorway()).map(Stuck::stuck_finding)
    }
}
