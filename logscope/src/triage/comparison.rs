//! What became of each kind of finding between two logs. A finding that is absent is not yet a fault that is fixed.

use super::{Finding, FindingKind, Report};
use serde::Serialize;

/// What became of a kind of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Fixed,
    /// It is gone, but the second log could not have shown it.
    Unproven,
    Remains,
    New,
}

impl Outcome {
    /// As it is printed.
    pub fn name(self) -> &'static str {
        ["fixed", "unproven", "remains", "new"][self as usize]
    }
}

/// One kind of finding in two logs, with how many of it each has.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    pub kind: FindingKind,
    pub outcome: Outcome,
    pub before: u64,
    pub after: u64,
    pub note: String,
}

impl Change {
    /// A change for each kind of finding that either log has.
    pub fn between(before: &Report, after: &Report) -> Vec<Self> {
        let earlier = before.findings();
        let later = after.findings();
        let change = |kind| {
            let old: Vec<&Finding> = earlier.iter().filter(|finding| finding.kind == kind).collect();
            let new: Vec<&Finding> = later.iter().filter(|finding| finding.kind == kind).collect();
            let lack = old.iter().find_map(|finding| after.lacks_proof_against(finding));
            let (outcome, note) = match (old.first(), new.first(), lack) {
                // Damage is no fault of the client's, but it may hide one.
                (_, Some(new), _) if kind == FindingKind::Unreadable => {
                    (Outcome::Unproven, format!("Line {}: {}", new.line, new.summary))
                }
                _ if kind == FindingKind::Unreadable => return None,
                (None, None, _) => return None,
                (None, Some(new), _) => (Outcome::New, format!("Line {}: {}", new.line, new.summary)),
                (Some(_), Some(new), _) => (Outcome::Remains, format!("Line {}: {}", new.line, new.summary)),
                (Some(_), None, Some(lack)) => (Outcome::Unproven, format!("The second log has {lack}.")),
                (Some(old), None, None) => (Outcome::Fixed, format!("Was: {}", old.summary)),
            };
            Some(Self { kind, outcome, before: before.count_of(kind), after: after.count_of(kind), note })
        };
        FindingKind::ALL.into_iter().filter_map(change).collect()
    }
}

impl Report {
    fn lacks_proof_against(&self, finding: &Finding) -> Option<String> {
        let any_of: &[&str] = match finding.kind {
            FindingKind::Doorway if self.doorway.top_object.is_some() => &["resolve-bldg"],
            FindingKind::Doorway | FindingKind::Stuck => &["resolve"],
            FindingKind::Child | FindingKind::ProbeOff => &["attach"],
            FindingKind::Crossing => &["propagate"],
            FindingKind::Flipping => &["resolve", "cell-transit"],
            FindingKind::Script | FindingKind::Effect => &["pes"],
            FindingKind::Unmatched => &["resolve-bldg"],
            FindingKind::Unreadable => return None,
        };
        if self.unreadable_count() > 0 {
            return Some("a part that could not be read".into());
        }
        let is_still_stuck = self.stuck_movers.first.iter().any(|stuck| Some(stuck.cell) == finding.cell);
        if finding.kind == FindingKind::Doorway && is_still_stuck {
            return Some("a mover that is stuck in the same cell, for no known reason".into());
        }
        if any_of.iter().all(|name| self.evidence_of(name) == 0) {
            return Some(format!("no {} lines", any_of.join(" or ")));
        }
        finding.cell.filter(|cell| !self.cells_visited.contains(cell)).map(|cell| format!("no step in cell {cell}"))
    }
}
