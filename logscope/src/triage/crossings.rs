//! Whether each held item followed its holder from cell to cell.

use super::{ParentKind, Sample};
use acdream_engine::probe::{BotNumber, CellTransit, ChildCell, Resolve};
use acdream_engine::space::{CellId, Guid};
use rustc_hash::FxHashMap;
use serde::Serialize;
use smallvec::SmallVec;

/// Crossings are followed for this many children at once. Then all are forgotten, but for the first bot's own.
const MOST_FOLLOWED: usize = 25_000;
const MOST_CHILDREN: usize = 32;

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

/// An object as one bot sees it. Two bots hear of the same move at different times.
type Seen = (BotNumber, Guid);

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

/// Whom a bot's `[cell-transit]` lines are about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Local {
    /// The first player that was seen to hold something.
    Guessed(Guid),
    Known(Guid),
    /// Several players share the log. This is the one that has been named since the last `[cell-transit]`.
    Several(Option<Guid>),
}

#[derive(Clone, Default)]
struct Missed {
    certain: Sample<MissedCrossing>,
    /// These are dropped if the guess proves wrong.
    by_guess: Sample<MissedCrossing>,
}

impl Missed {
    fn add(&mut self, crossings: impl IntoIterator<Item = MissedCrossing>) {
        for crossing in crossings {
            let sample = if crossing.is_parent_inferred { &mut self.by_guess } else { &mut self.certain };
            sample.push(crossing);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct CrossingTracker {
    families: FxHashMap<Seen, Family>,
    parents: FxHashMap<Seen, Guid>,
    locals: FxHashMap<BotNumber, Local>,
    last_transit: Option<(CellId, CellId, u64)>,
    missed: Missed,
}

impl CrossingTracker {
    pub(super) fn name_local_player(&mut self, bot: BotNumber, player: Guid) {
        let local = match self.locals.get(&bot).copied() {
            Some(Local::Guessed(guess)) if guess != player => {
                self.missed.by_guess = Sample::default();
                self.families.entry((bot, guess)).and_modify(|family| family.crossing = None);
                Local::Known(player)
            }
            Some(Local::Known(other)) if other != player => Local::Several(Some(player)),
            Some(Local::Several(_)) => Local::Several(Some(player)),
            _ => Local::Known(player),
        };
        self.locals.insert(bot, local);
    }

    /// An `equipment: attached` gives no cell. The child has missed no crossing yet, wherever it is.
    pub(super) fn attached(&mut self, bot: BotNumber, parent: Guid, child: Guid) {
        if self.parents.get(&(bot, child)) != Some(&parent) {
            let cell = self.families.get(&(bot, parent)).map(|family| family.cell).unwrap_or_default();
            self.hold(bot, parent, child, cell);
        }
    }

    pub(super) fn attach(&mut self, bot: BotNumber, change: &ChildCell) {
        self.cross((bot, change.parent), change.new, None);
        self.hold(bot, change.parent, change.child, change.new);
    }

    pub(super) fn propagate(&mut self, bot: BotNumber, change: &ChildCell, line: u64) {
        let ChildCell { parent, child, old, new, .. } = *change;
        let is_local = self.last_transit == Some((old, new, line - 1)) && ParentKind::of(parent) == ParentKind::Player;
        if is_local && matches!(self.locals.get(&bot), None | Some(Local::Guessed(_))) {
            self.name_local_player(bot, parent);
        }
        self.cross((bot, parent), new, Some((line, false)));
        self.hold(bot, parent, child, new);
    }

    pub(super) fn transit(&mut self, bot: BotNumber, transit: &CellTransit, line: u64) {
        self.last_transit = Some((transit.from, transit.to, line));
        let (player, is_guess) = match self.locals.get_mut(&bot) {
            Some(Local::Guessed(player)) => (Some(*player), true),
            Some(Local::Known(player)) => (Some(*player), false),
            Some(Local::Several(named)) => (named.take(), false),
            None => return,
        };
        if let Some(player) = player {
            // Coming from no cell is a login, and what was held before it may be held no longer.
            let crossing = (transit.from != CellId(0)).then_some((line, is_guess));
            self.cross((bot, player), transit.to, crossing);
        }
    }

    /// Our own client's steps name their movers by the server's ids.
    #[inline]
    pub(super) fn step(&mut self, bot: BotNumber, step: &Resolve, line: u64) {
        if step.ok && step.from.0 != step.to.0 {
            self.cross((bot, step.mover), step.to.0, Some((line, false)));
        }
    }

    /// A parent is now in this cell, so the time is up for its children to have followed it to the last.
    fn cross(&mut self, parent: Seen, cell: CellId, crossing: Option<(u64, bool)>) {
        let Some(family) = self.families.get_mut(&parent).filter(|family| family.cell != cell) else { return };
        self.missed.add(family.left_behind(parent.1));
        family.cell = cell;
        family.crossing = crossing;
    }

    fn hold(&mut self, bot: BotNumber, parent: Guid, child: Guid, cell: CellId) {
        if self.parents.get(&(bot, child)) != Some(&parent) {
            self.release(bot, child);
            if self.parents.len() >= MOST_FOLLOWED {
                let local = self.locals.get(&BotNumber::FIRST).copied();
                let is_own = |player| local == Some(Local::Known(player)) || local == Some(Local::Guessed(player));
                self.forget(|(bot, parent)| bot != BotNumber::FIRST || !is_own(parent));
            }
        }
        if ParentKind::of(parent) == ParentKind::Player {
            self.locals.entry(bot).or_insert(Local::Guessed(parent));
        }
        let family = self.families.entry((bot, parent)).or_insert_with(|| Family { cell, ..Family::default() });
        family.children.retain(|(held, _)| *held != child);
        if family.children.len() < MOST_CHILDREN {
            family.children.push((child, cell));
            self.parents.insert((bot, child), parent);
        }
    }

    pub(super) fn release(&mut self, bot: BotNumber, child: Guid) {
        let Some(parent) = self.parents.remove(&(bot, child)) else { return };
        let Some(family) = self.families.get_mut(&(bot, parent)) else { return };
        self.missed.add(family.left_behind(parent).filter(|missed| missed.child == child));
        family.children.retain(|(held, _)| *held != child);
        if family.children.is_empty() {
            self.families.remove(&(bot, parent));
        }
    }

    /// The probe has been switched off, so no child can be seen to follow from here on.
    pub(super) fn stop_following(&mut self, bot: BotNumber) {
        self.forget(|(viewer, _)| viewer == bot);
    }

    /// The probe has been off until now, so no child could have been seen to follow.
    pub(super) fn excuse_all(&mut self) {
        self.families.clear();
        self.parents.clear();
        self.missed = Missed::default();
    }

    /// Keeps what these parents' children have missed so far.
    fn forget(&mut self, is_forgotten: impl Fn(Seen) -> bool) {
        let forgotten = self.families.extract_if(|parent, _| is_forgotten(*parent));
        let mut behind = Vec::new();
        for ((_, parent), family) in forgotten {
            behind.extend(family.left_behind(parent));
        }
        behind.sort_by_key(|missed| (missed.line, missed.child));
        self.missed.add(behind);
        self.parents.retain(|(bot, _), parent| !is_forgotten((*bot, *parent)));
    }

    /// In a log that is cut off, the last crossings' children may have been about to follow.
    pub(super) fn report(&self, is_cut: bool) -> Sample<MissedCrossing> {
        let behind = self.families.iter().flat_map(|((_, parent), family)| family.left_behind(*parent));
        let mut pending: Vec<_> = behind.filter(|_| !is_cut).collect();
        pending.sort_by_key(|missed| (missed.line, missed.child));
        let Missed { mut certain, by_guess } = self.missed.clone();
        certain.count += by_guess.count - by_guess.first.len() as u64;
        certain.extend(by_guess.first.into_iter().chain(pending));
        certain.first.sort_by_key(|missed| missed.line);
        certain
    }
}
