//! Movers that get nowhere, and those that flip between two cells.

use super::Sample;
use acdream_engine::probe::{BotNumber, CellTransit, Resolve, fields};
use acdream_engine::space::{CellId, Guid, parse_hex};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::collections::BTreeMap;

/// A step is blocked if it asks for this many metres over the ground, and gets less than this share of them.
const LEAST_STEP: f32 = 0.01;
const LEAST_SHARE: f32 = 0.1;
/// A mover is stuck after this many blocked steps within this many metres.
const STUCK_AFTER: u64 = 30;
const STUCK_WITHIN: f32 = 0.5;
/// Cells flip if a mover goes between the same two this many times, with at most this many steps in between.
const FLIPPING_AFTER: u64 = 6;
const FLIPPING_WITHIN: u32 = 15;
/// Past this many, what is known of movers is reported and forgotten, and no more cells are noted.
const MOST_MOVERS: usize = 10_000;
const MOST_CELLS: usize = 100_000;

/// A run of steps in which a mover got nowhere.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Stuck {
    pub line: u64,
    pub mover: Guid,
    pub steps: u64,
    /// 0 if the log does not say.
    pub cell: CellId,
    pub position: Vec3,
}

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
    stuck: Option<Stuck>,
    /// From `[transit-fail]` lines, by which a client itself says that it is stuck.
    reported_stuck: Option<Stuck>,
    flipping: Option<Flipping>,
    steps_since_crossing: u32,
    cell: CellId,
}

#[derive(Clone, Default)]
struct Found {
    stuck: Sample<Stuck>,
    flipping: Sample<Flipping>,
}

impl Found {
    fn end_run(&mut self, run: Option<Stuck>) {
        self.stuck.extend(run.filter(|run| run.steps >= STUCK_AFTER));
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
            self.end_run(mover.stuck);
            self.stuck.extend(mover.reported_stuck);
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

    #[inline]
    pub(super) fn step(&mut self, bot: BotNumber, step: &Resolve, line: u64) {
        self.make_room();
        let mover = self.movers.entry((bot, step.mover)).or_default();
        let (from, start) = step.from;
        let (to, end) = step.to;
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

        if let Some(run) = mover.stuck.take_if(|run| {
            run.cell.landblock() != to.landblock() || run.position.distance_squared(end) > STUCK_WITHIN.powi(2)
        }) {
            self.found.end_run(Some(run));
        }
        let [asked, got] = [step.target, end].map(|point| (point - start).truncate().length_squared());
        if asked >= LEAST_STEP.powi(2) && got < asked * LEAST_SHARE.powi(2) {
            mover.stuck.get_or_insert(Stuck { line, mover: step.mover, steps: 0, cell: to, position: end }).steps += 1;
        }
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
        let first = Stuck { line, mover, steps: 0, cell: CellId(0), position: Vec3::ZERO };
        self.movers.entry((BotNumber::FIRST, mover)).or_default().reported_stuck.get_or_insert(first).steps += 1;
    }

    pub(super) fn report(&self) -> (Sample<Stuck>, Sample<Flipping>) {
        let mut found = self.found.clone();
        found.end_all(&self.movers);
        for run in self.transits.values() {
            found.end_flips(*run);
        }
        found.stuck.first.sort_by_key(|run| run.line);
        found.flipping.first.sort_by_key(|run| run.line);
        (found.stuck, found.flipping)
    }
}
