//! Whether each held item was put in its holder's cell, and kept there. The evidence is a line that is absent.

use super::{LogError, Sample, check_room};
use acdream_engine::probe::{Attached, Cause, CellTransit, ChildCell, Resolve};
use acdream_engine::space::{CellId, Guid};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use smallvec::SmallVec;
use std::collections::BTreeMap;

const MOST_PAIRS: usize = 1_500_000;
const MOST_MISSING: usize = 500_000;
/// Crossings are followed for this many parents or children at once. Then all but the local player's are forgotten.
const MOST_FOLLOWED: usize = 25_000;
const MOST_CHILDREN: usize = 32;

/// What kind of object a holder is, by the range that its id is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ParentKind {
    Player,
    Static,
    Dynamic,
    /// Of no range that ACE uses.
    Other,
}

impl ParentKind {
    /// The kind of the object with this id.
    pub fn of(parent: Guid) -> Self {
        match parent.0 {
            0x5000_0001..=0x5FFF_FFFF => Self::Player,
            0x7000_0000..=0x7FFF_FFFF => Self::Static,
            0x8000_0000.. => Self::Dynamic,
            _ => Self::Other,
        }
    }
}

/// Whether every attachment had its `[child-cell]` line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChildVerdict {
    Healthy,
    Failing,
    ProbeOff,
}

/// An `equipment: attached` with no `[child-cell]` line before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Unannounced {
    pub child: Guid,
    pub parent: Guid,
    pub parent_kind: ParentKind,
    #[serde(skip)]
    pub line: u64,
}

/// An `equipment: attached` record, and whether a `[child-cell]` line came before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attachment {
    pub line: u64,
    pub record: Attached,
    pub is_announced: bool,
}

/// A move of a parent into `cell` that its child did not follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct MissedCrossing {
    pub line: u64,
    pub parent: Guid,
    pub child: Guid,
    pub cell: CellId,
    /// A `[cell-transit]` names nobody. This says that the first player seen to hold something was taken to be meant.
    pub is_parent_inferred: bool,
}

/// What a log shows of held items.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Children {
    pub attachments: u64,
    pub children_missing_line: Vec<Unannounced>,
    /// Goes by attachments alone, and not by crossings.
    pub child_verdict: Option<ChildVerdict>,
    pub crossings_not_followed: Sample<MissedCrossing>,
    pub child_causes: BTreeMap<&'static str, u64>,
    #[serde(skip)]
    pub examples: Sample<Attachment>,
}

/// One parent and what it holds.
#[derive(Clone, Default)]
struct Family {
    cell: CellId,
    /// Each with the cell that it was last said to be in.
    children: SmallVec<[(Guid, CellId); 2]>,
    /// The line of its latest crossing, and whether that rests on a guess.
    crossing: Option<(u64, bool)>,
}

impl Family {
    fn left_behind(&self, parent: Guid) -> impl Iterator<Item = MissedCrossing> {
        let behind = self.children.iter().filter(|(_, cell)| *cell != self.cell);
        behind.filter_map(move |(child, _)| {
            let (line, is_parent_inferred) = self.crossing?;
            Some(MissedCrossing { line, parent, child: *child, cell: self.cell, is_parent_inferred })
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct ChildTracker {
    announced: FxHashSet<(Guid, Guid)>,
    unannounced: Vec<Unannounced>,
    attachments: Sample<Attachment>,
    causes: [u64; Cause::ALL.len()],
    is_probe_on: bool,
    families: FxHashMap<Guid, Family>,
    parents: FxHashMap<Guid, Guid>,
    /// Who `[cell-transit]` is about, and whether that is only a guess.
    local: Option<(Guid, bool)>,
    last_transit: Option<(CellId, CellId, u64)>,
    /// Those that rest on a guess are kept apart, to be dropped if it proves wrong.
    missed: Sample<MissedCrossing>,
    missed_by_guess: Sample<MissedCrossing>,
}

impl ChildTracker {
    pub(super) fn set_local_player(&mut self, player: Guid) {
        if let Some((guess, true)) = self.local.replace((player, false))
            && guess != player
        {
            self.missed_by_guess = Sample::default();
            self.families.entry(guess).and_modify(|family| family.crossing = None);
        }
    }

    pub(super) fn attached(&mut self, record: Attached, line: u64) -> Result<(), LogError> {
        let Attached { child, parent, .. } = record;
        let is_announced = self.announced.contains(&(parent, child));
        if !is_announced {
            // With the probe off the list is not wanted, however long it gets.
            if self.is_probe_on || self.unannounced.len() <= MOST_MISSING {
                self.unannounced.push(Unannounced { child, parent, parent_kind: ParentKind::of(parent), line });
            }
            self.check_missing(line)?;
        }
        if self.parents.get(&child) != Some(&parent) {
            // It has missed no crossing yet, wherever it is.
            self.hold(parent, child, self.families.get(&parent).map(|family| family.cell).unwrap_or_default());
        }
        self.attachments.extend([Attachment { line, record, is_announced }]);
        Ok(())
    }

    fn check_missing(&self, line: u64) -> Result<(), LogError> {
        check_room(
            if self.is_probe_on { self.unannounced.len() } else { 0 },
            MOST_MISSING,
            "attachments with no [child-cell] line",
            line,
        )
    }

    pub(super) fn child_cell(&mut self, change: &ChildCell, is_whole: bool, line: u64) -> Result<(), LogError> {
        let ChildCell { parent, child, old, new, cause } = *change;
        self.is_probe_on = true;
        if !is_whole {
            return Ok(());
        }
        self.causes[cause as usize] += 1;
        match cause {
            Cause::Attach | Cause::HeadlessAttach => {
                self.announced.insert((parent, child));
                self.cross(parent, new, None);
                self.hold(parent, child, new);
            }
            Cause::Propagate => {
                let is_local =
                    self.last_transit == Some((old, new, line - 1)) && ParentKind::of(parent) == ParentKind::Player;
                if is_local && self.local.is_none_or(|(_, is_guess)| is_guess) {
                    self.set_local_player(parent);
                }
                self.cross(parent, new, Some((line, false)));
                self.hold(parent, child, new);
            }
            Cause::Withdraw | Cause::Delete => self.release(child),
        }
        self.check_missing(line)?;
        check_room(self.announced.len(), MOST_PAIRS, "different pairs of parent and child", line)
    }

    pub(super) fn transit(&mut self, transit: &CellTransit, line: u64) {
        self.last_transit = Some((transit.from, transit.to, line));
        if let Some((player, is_guess)) = self.local {
            self.cross(player, transit.to, Some((line, is_guess)));
        }
    }

    /// Our own client's steps name their movers by the server's ids.
    #[inline]
    pub(super) fn step(&mut self, step: &Resolve, line: u64) {
        if step.ok && step.from.0 != step.to.0 {
            self.cross(step.mover, step.to.0, Some((line, false)));
        }
    }

    /// A parent is now in this cell, so the time is up for its children to have followed it to the last.
    fn cross(&mut self, parent: Guid, cell: CellId, crossing: Option<(u64, bool)>) {
        let Some(family) = self.families.get_mut(&parent).filter(|family| family.cell != cell) else { return };
        let is_guess = family.crossing.is_some_and(|(_, is_guess)| is_guess);
        let missed = if is_guess { &mut self.missed_by_guess } else { &mut self.missed };
        missed.extend(family.left_behind(parent));
        family.cell = cell;
        family.crossing = crossing;
    }

    fn hold(&mut self, parent: Guid, child: Guid, cell: CellId) {
        if self.parents.get(&child) != Some(&parent) {
            self.release(child);
        }
        if self.parents.len() >= MOST_FOLLOWED {
            let local = self.local.map(|(player, _)| player);
            self.families.retain(|parent, _| Some(*parent) == local);
            self.parents.retain(|_, parent| Some(*parent) == local);
        }
        if ParentKind::of(parent) == ParentKind::Player {
            self.local.get_or_insert((parent, true));
        }
        let children =
            &mut self.families.entry(parent).or_insert_with(|| Family { cell, ..Family::default() }).children;
        children.retain(|(held, _)| *held != child);
        if children.len() < MOST_CHILDREN {
            children.push((child, cell));
            self.parents.insert(child, parent);
        }
    }

    fn release(&mut self, child: Guid) {
        let Some(parent) = self.parents.remove(&child) else { return };
        let Some(family) = self.families.get_mut(&parent) else { return };
        for missed in family.left_behind(parent).filter(|missed| missed.child == child) {
            let sample = if missed.is_parent_inferred { &mut self.missed_by_guess } else { &mut self.missed };
            sample.extend([missed]);
        }
        family.children.retain(|(held, _)| *held != child);
        if family.children.is_empty() {
            self.families.remove(&parent);
        }
    }

    /// In a log that is cut off, the last crossings' children may have been about to follow.
    pub(super) fn report(&self, is_cut: bool) -> Children {
        let mut pending: Vec<_> =
            self.families.iter().flat_map(|(parent, family)| family.left_behind(*parent)).filter(|_| !is_cut).collect();
        pending.sort_by_key(|missed| (missed.line, missed.child));
        let mut missed = self.missed.clone();
        missed.extend(self.missed_by_guess.first.iter().copied().chain(pending));
        missed.count += self.missed_by_guess.count - self.missed_by_guess.first.len() as u64;
        missed.first.sort_by_key(|missed| missed.line);
        let counts = Cause::ALL.into_iter().map(Cause::name).zip(self.causes);
        Children {
            attachments: self.attachments.count,
            children_missing_line: if self.is_probe_on { self.unannounced.clone() } else { Vec::new() },
            child_verdict: (self.attachments.count > 0).then_some(
                match (self.is_probe_on, self.unannounced.is_empty()) {
                    (false, _) => ChildVerdict::ProbeOff,
                    (_, true) => ChildVerdict::Healthy,
                    (_, false) => ChildVerdict::Failing,
                },
            ),
            crossings_not_followed: if self.is_probe_on { missed } else { Sample::default() },
            child_causes: counts.filter(|(_, count)| *count > 0).collect(),
            examples: self.attachments.clone(),
        }
    }
}
