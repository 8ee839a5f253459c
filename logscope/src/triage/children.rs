//! Whether each held item was put in its holder's cell. The evidence is often a line that is absent.

use super::crossings::{CrossingTracker, MissedCrossing};
use super::{LogError, ParentKind, Sample, check_room};
use acdream_engine::probe::{Attached, BotNumber, Cause, CellTransit, ChildCell, Resolve};
use acdream_engine::space::{CellId, Guid};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeMap;

const MOST_PAIRS: usize = 1_500_000;
const MOST_MISSING: usize = 500_000;

/// Whether every attachment had a `[child-cell]` line of its own, and no child was put in cell 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChildVerdict {
    Healthy,
    Failing,
    ProbeOff,
}

/// An `equipment: attached` with no `[child-cell]` line of its own before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Unannounced {
    pub child: Guid,
    pub parent: Guid,
    pub parent_kind: ParentKind,
    #[serde(skip)]
    pub line: u64,
}

/// An `equipment: attached` record, and whether it had the `[child-cell]` line that was due.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attachment {
    pub line: u64,
    pub record: Attached,
    pub is_announced: bool,
}

/// An `attach` or a `propagate` that left the child in cell 0, where nothing is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Misplaced {
    pub line: u64,
    pub parent: Guid,
    pub child: Guid,
    pub cause: &'static str,
}

/// What a log shows of held items.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Children {
    pub attachments: u64,
    /// Those of the attachments that were made while the probe was off, in a log where it is on at other times.
    pub attachments_not_judged: u64,
    pub children_missing_line: Vec<Unannounced>,
    pub children_in_no_cell: Sample<Misplaced>,
    /// Crossings have no part in it.
    pub child_verdict: Option<ChildVerdict>,
    pub crossings_not_followed: Sample<MissedCrossing>,
    pub child_causes: BTreeMap<&'static str, u64>,
    #[serde(skip)]
    pub examples: Sample<Attachment>,
}

#[derive(Clone, Default)]
pub(super) struct ChildTracker {
    /// For each bot, parent and child, the `attach` lines that no `equipment: attached` has used up.
    announced: FxHashMap<(BotNumber, Guid, Guid), u32>,
    unannounced: Vec<Unannounced>,
    misplaced: Sample<Misplaced>,
    attachments: Sample<Attachment>,
    not_judged: u64,
    causes: [u64; Cause::ALL.len()],
    /// Whether there has been a `[child-cell]` line.
    is_probe_on: bool,
    /// Whether there has been a `[child-probe]` line.
    has_been_switched: bool,
    switched_off: FxHashSet<BotNumber>,
    crossings: CrossingTracker,
}

impl ChildTracker {
    pub(super) fn name_local_player(&mut self, bot: BotNumber, player: Guid) {
        self.crossings.name_local_player(bot, player);
    }

    pub(super) fn transit(&mut self, bot: BotNumber, transit: &CellTransit, line: u64) {
        self.crossings.transit(bot, transit, line);
    }

    #[inline]
    pub(super) fn step(&mut self, bot: BotNumber, step: &Resolve, line: u64) {
        self.crossings.step(bot, step, line);
    }

    pub(super) fn switch(&mut self, bot: BotNumber, is_on: bool) {
        if !is_on {
            self.switched_off.insert(bot);
            self.crossings.stop_following(bot);
        } else if self.is_probe_on || self.has_been_switched {
            self.switched_off.remove(&bot);
        } else {
            self.excuse_all();
        }
        self.has_been_switched = true;
    }

    /// The probe turns out to have been off until now.
    fn excuse_all(&mut self) {
        self.unannounced.clear();
        self.not_judged = self.attachments.count;
        for attachment in &mut self.attachments.first {
            attachment.is_announced = true;
        }
        self.crossings.excuse_all();
    }

    pub(super) fn attached(&mut self, bot: BotNumber, record: Attached, line: u64) -> Result<(), LogError> {
        let Attached { child, parent, .. } = record;
        let is_judged = !self.switched_off.contains(&bot);
        let is_announced = !is_judged || self.use_announcement((bot, parent, child));
        if !is_announced {
            // With the probe off the list is not wanted, however long it gets.
            if self.is_probe_on || self.unannounced.len() <= MOST_MISSING {
                self.unannounced.push(Unannounced { child, parent, parent_kind: ParentKind::of(parent), line });
            }
            self.check_missing(line)?;
        }
        if is_judged {
            self.crossings.attached(bot, parent, child);
        } else {
            self.not_judged += 1;
        }
        self.attachments.push(Attachment { line, record, is_announced });
        Ok(())
    }

    /// Says whether there was one to use.
    fn use_announcement(&mut self, pair: (BotNumber, Guid, Guid)) -> bool {
        let Some(unused) = self.announced.remove(&pair) else { return false };
        if unused > 1 {
            self.announced.insert(pair, unused - 1);
        }
        true
    }

    fn check_missing(&self, line: u64) -> Result<(), LogError> {
        check_room(
            if self.is_probe_on { self.unannounced.len() } else { 0 },
            MOST_MISSING,
            "attachments with no [child-cell] line",
            line,
        )
    }

    pub(super) fn child_cell(
        &mut self,
        bot: BotNumber,
        change: &ChildCell,
        is_whole: bool,
        line: u64,
    ) -> Result<(), LogError> {
        let ChildCell { parent, child, old, new, cause } = *change;
        // An item cannot leave a cell that it was never put in. So if that is the probe's first word, it came on late.
        let is_first = !self.is_probe_on && !self.has_been_switched;
        if is_first && is_whole && old != CellId(0) && !matches!(cause, Cause::Attach | Cause::HeadlessAttach) {
            self.excuse_all();
        }
        self.is_probe_on = true;
        self.switched_off.remove(&bot);
        if !is_whole {
            return Ok(());
        }
        self.causes[cause as usize] += 1;
        match cause {
            Cause::Attach | Cause::HeadlessAttach => {
                let unused = self.announced.entry((bot, parent, child)).or_default();
                *unused = unused.saturating_add(1);
            }
            Cause::Propagate => {}
            Cause::Withdraw | Cause::Delete => _ = self.announced.remove(&(bot, parent, child)),
        }
        match cause {
            Cause::Withdraw | Cause::Delete => self.crossings.release(bot, child),
            _ if new == CellId(0) => self.misplaced.extend([Misplaced { line, parent, child, cause: cause.name() }]),
            Cause::Propagate => self.crossings.propagate(bot, change, line),
            Cause::Attach | Cause::HeadlessAttach => self.crossings.attach(bot, change),
        }
        self.check_missing(line)?;
        check_room(self.announced.len(), MOST_PAIRS, "different pairs of parent and child", line)
    }

    pub(super) fn report(&self, is_cut: bool) -> Children {
        let counts = Cause::ALL.into_iter().map(Cause::name).zip(self.causes);
        let verdict = match (self.is_probe_on, self.unannounced.is_empty() && self.misplaced.count == 0) {
            (false, _) => ChildVerdict::ProbeOff,
            (_, true) => ChildVerdict::Healthy,
            (_, false) => ChildVerdict::Failing,
        };
        Children {
            attachments: self.attachments.count,
            attachments_not_judged: if self.is_probe_on { self.not_judged } else { 0 },
            children_missing_line: if self.is_probe_on { self.unannounced.clone() } else { Vec::new() },
            children_in_no_cell: self.misplaced.clone(),
            child_verdict: (self.attachments.count > 0 || self.misplaced.count > 0).then_some(verdict),
            crossings_not_followed: if self.is_probe_on { self.crossings.report(is_cut) } else { Sample::default() },
            child_causes: counts.filter(|(_, count)| *count > 0).collect(),
            examples: self.attachments.clone(),
        }
    }
}
