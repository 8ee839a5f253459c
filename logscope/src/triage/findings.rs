//! A report in words.

use super::children::{ChildVerdict, Children, Misplaced, Unannounced};
use super::{EffectFault, EffectFaultKind, MOST_EXAMPLES, MissedCrossing, ParentKind, Report};
use acdream_engine::space::CellId;
use acdream_engine::text::counted;
use serde::Serialize;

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
    /// Emitters on one point, or a script that fires twice or outlives its owner.
    Effect,
    /// Hits with no `[resolve-bldg]`.
    Unmatched,
    /// Part of the log is cut off, garbled or not text.
    Unreadable,
}

impl FindingKind {
    /// The gravest comes first.
    pub const ALL: [Self; 10] = [
        Self::Doorway,
        Self::Child,
        Self::Crossing,
        Self::ProbeOff,
        Self::Stuck,
        Self::Flipping,
        Self::Script,
        Self::Effect,
        Self::Unmatched,
        Self::Unreadable,
    ];

    /// As it is printed, and as `--allow` takes it.
    pub fn name(self) -> &'static str {
        [
            "doorway",
            "child",
            "crossing",
            "probe-off",
            "stuck",
            "flipping",
            "script",
            "effect",
            "unmatched",
            "unreadable",
        ][self as usize]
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
            FindingKind::Doorway => self.blocked_doorways().len() as u64,
            FindingKind::Child => children.children_missing_line.len() as u64 + children.children_in_no_cell.count,
            FindingKind::Crossing => children.crossings_not_followed.count,
            FindingKind::ProbeOff => (children.child_verdict == Some(ChildVerdict::ProbeOff)).into(),
            FindingKind::Stuck => self.unexplained_stalls(),
            FindingKind::Flipping => self.flipping_cells.count,
            FindingKind::Script => self.failed_script_count,
            FindingKind::Effect => self.effect_faults.count,
            FindingKind::Unmatched => self.doorway.hits_without_record.count,
            FindingKind::Unreadable => self.unreadable_count(),
        }
    }

    /// The faults that the report shows, with the gravest kinds first. Only the first thousand of a sort are listed.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.doorway_findings();
        findings.extend(self.children.findings());
        findings.extend(self.stuck_findings());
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
        findings.extend(self.effect_faults.first.iter().map(EffectFault::finding));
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

impl EffectFault {
    fn finding(&self) -> Finding {
        let Self { fault, line, owner, script, emitters } = *self;
        let (summary, fix) = match fault {
            EffectFaultKind::Collapsed => (
                format!("script {script} put the emitters of {emitters} parts of {owner} on one point"),
                "pose the parts before an emitter is placed: by the placement that was sent, else Default, Resting or the first.",
            ),
            EffectFaultKind::Twice => (
                format!("script {script} fired twice on {owner}"),
                "start a default script once for each creation of an object, and play each message once.",
            ),
            EffectFaultKind::Outlived => (
                match emitters {
                    0 => format!("script {script} played on after its owner {owner} had gone"),
                    _ => format!("{} of script {script} outlived its owner {owner}", counted(emitters, "emitter")),
                },
                "remove an object's scripts and emitters when it is deleted, or when its landblock is unloaded.",
            ),
        };
        Finding { details: vec![format!("Likely fix: {fix}")], ..Finding::new(FindingKind::Effect, line, summary) }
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
