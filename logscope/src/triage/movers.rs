//! Movers that get nowhere, and those that flip between two cells.

use super::{Sample, Stuck, Suspect};
use acdream_engine::probe::{BotNumber, CellTransit, PartId, Resolve, WEDGED_AFTER, fields};
use acdream_engine::space::{CellId, Guid, parse_hex};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeMap;

/// Cells flip if a mover goes between the same two this many times, with at most this many steps in between.
const FLIPPING_AFTER: u64 = 6;
const FLIPPING_WITHIN: u32 = 15;
/// Past this many, what is known of movers is reported and forgotten, and no more cells are noted.
const MOST_MOVERS: usize = 10_000;
const MOST_CELLS: usize = 100_000;

/// A run of crossings, back and forth, between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Flipping {
    pub line: u64,
    /// `None` for the local player of `[cell-transit]` lines.
    pub mover: Option<Guid>,
    pub cells: [CellId; 2],
    pub times: u64,
}

#[derive(Clone, Default)]
struct Mover {
    stuck: Option<Box<Stuck>>,
    /// From `[transit-fail]` lines, by which a client itself says that it is stuck.
    reported_stuck: Option<Box<Stuck>>,
    flipping: Option<Flipping>,
    steps_since_crossing: u32,
    cell: CellId,
}

#[derive(Clone, Default)]
pub(super) struct Found {
    /// The stalls that are findings.
    pub stuck: Sample<Stuck>,
    /// The stalls of movers that were rightly stopped.
    pub stopped: Sample<Stuck>,
    pub flipping: Sample<Flipping>,
}

impl Found {
    fn end_run(&mut self, run: &Stuck) {
        if run.is_long_enough() {
            let mut run = run.clone();
            run.diagnose();
            let sample = if run.diagnosis.is_healthy() { &mut self.stopped } else { &mut self.stuck };
            sample.push(run);
        }
    }

    fn end_flips(&mut self, run: Option<Flipping>) {
        self.flipping.extend(run.filter(|run| run.times >= FLIPPING_AFTER));
    }

    fn cross(&mut self, run: &mut Option<Flipping>, crossing: Flipping, is_soon: bool) {
        match run {
            Some(run) if is_soon && crossing.cells == [run.cells[1], run.cells[0]] => {
                run.cells = crossing.cells;
                run.times += 1;
            }
            _ => self.end_flips(run.replace(crossing)),
        }
    }

    fn end_all(&mut self, movers: &FxHashMap<(BotNumber, Guid), Mover>) {
        let mut movers: Vec<_> = movers.iter().collect();
        movers.sort_by_key(|(seen, _)| **seen);
        for (_, mover) in movers {
            if let Some(run) = &mover.stuck {
                self.end_run(run);
            }
            self.stuck.extend(mover.reported_stuck.as_deref().cloned());
            self.end_flips(mover.flipping);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct MoverTracker {
    movers: FxHashMap<(BotNumber, Guid), Mover>,
    transits: BTreeMap<BotNumber, Option<Flipping>>,
    /// The latest crossing by a step, which a `[cell-transit]` may only repeat.
    last_crossing: [CellId; 2],
    found: Found,
    pub visited: FxHashSet<CellId>,
}

impl MoverTracker {
    fn make_room(&mut self) {
        if self.movers.len() >= MOST_MOVERS {
            self.found.end_all(&std::mem::take(&mut self.movers));
        }
    }

    /// Gives the run that the step belongs to, if what it met may be why the mover is stuck.
    #[inline]
    pub(super) fn step(&mut self, bot: BotNumber, step: &Resolve, line: u64) -> Option<&mut Stuck> {
        self.make_room();
        let mover = self.movers.entry((bot, step.mover)).or_default();
        let (from, _) = step.from;
        let (to, _) = step.to;
        if std::mem::replace(&mut mover.cell, to) != to && self.visited.len() < MOST_CELLS {
            self.visited.insert(to);
        }
        if from != to {
            self.last_crossing = [from, to];
            let is_soon = std::mem::take(&mut mover.steps_since_crossing) <= FLIPPING_WITHIN;
            self.found.cross(
                &mut mover.flipping,
                Flipping { line, mover: Some(step.mover), cells: [from, to], times: 1 },
                is_soon,
            );
        }
        mover.steps_since_crossing = mover.steps_since_crossing.saturating_add(1);

        if let Some(run) = mover.stuck.take_if(|run| run.is_left_by(step)) {
            self.found.end_run(&run);
        }
        if !step.is_hindered() {
            return None;
        }
        let run = mover.stuck.get_or_insert_with(|| Box::new(Stuck::beginning_with(step, line)));
        run.add(step, line);
        (step.is_blocked() || run.steps > WEDGED_AFTER).then_some(run)
    }

    pub(super) fn transit(&mut self, bot: BotNumber, transit: &CellTransit, line: u64) {
        let cells = [transit.from, transit.to];
        if std::mem::take(&mut self.last_crossing) != cells {
            self.found.cross(
                self.transits.entry(bot).or_default(),
                Flipping { line, mover: None, cells, times: 1 },
                true,
            );
        }
    }

    pub(super) fn transit_failed(&mut self, text: &[u8], line: u64) {
        self.make_room();
        let named = fields(text)
            .find(|field| field.key == b"mover")
            .and_then(|field| parse_hex(str::from_utf8(field.value).ok()?));
        let mover = Guid(named.unwrap_or(0));
        let first = || Box::new(Stuck::new(line, mover));
        self.movers.entry((BotNumber::FIRST, mover)).or_default().reported_stuck.get_or_insert_with(first).steps += 1;
    }

    /// Whether the log ends just as a mover has been stopped by an object, with too few steps to say why.
    pub(super) fn ends_against(&self, object: PartId) -> bool {
        let is_against = |run: &Stuck| {
            let is_hit = |suspect: &Suspect| suspect.is_only_hit && suspect.part.is_some_and(|part| part.id == object);
            !run.is_long_enough() && run.suspects.iter().any(is_hit)
        };
        self.movers.values().any(|mover| mover.stuck.as_deref().is_some_and(is_against))
    }

    pub(super) fn report(&self) -> Found {
        let mut found = self.found.clone();
        found.end_all(&self.movers);
        for run in self.transits.values() {
            found.end_flips(*run);
        }
        found.stuck.first.sort_by_key(|run| run.line);
        found.flipping.first.sort_by_key(|run| run.line);
        found.stopped.first.sort_by_key(|run| run.line);
        found
    }
}
