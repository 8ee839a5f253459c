//! Faults of scripts and emitters, as the `pes` probe shows them.

use super::Sample;
use acdream_engine::dat::DataId;
use acdream_engine::probe::{BotNumber, PlacedEmitter, PlayCause, ScriptChange, ScriptEvent, ScriptRun};
use acdream_engine::space::EntityId;
use glam::Vec3;
use serde::Serialize;
use smallvec::SmallVec;
use std::collections::BTreeMap;

/// Two parts often share a place. This many never do, unless their pose is missing.
const LEAST_COLLAPSED: usize = 3;
/// In metres.
const SAME_POINT: f32 = 0.01;
/// An emitter may end this many seconds after its owner has gone.
const GRACE: f32 = 1.0;
/// Past this many owners or live emitters, what is known of them is judged and forgotten.
const MOST_OWNERS: usize = 50_000;
const MOST_EMITTERS: usize = 200_000;
/// Of one owner. Any more are passed over.
const MOST_OF_AN_OWNER: usize = 256;

/// What is wrong with a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum EffectFaultKind {
    /// Its emitters hang from different parts, and are all at one point.
    Collapsed,
    /// It began again, though it is a default script or its endless emitters are still there.
    Twice,
    /// It or one of its emitters went on after its owner had gone.
    Outlived,
}

/// One script that went wrong on one owner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct EffectFault {
    pub fault: EffectFaultKind,
    pub line: u64,
    pub owner: EntityId,
    /// 0 for the hooks of an animation.
    pub script: DataId,
    /// How many emitters it concerns.
    pub emitters: usize,
}

/// The emitters that one run of a script has put on parts.
#[derive(Clone)]
struct Spread {
    run: ScriptRun,
    line: u64,
    point: Vec3,
    parts: SmallVec<[u32; 4]>,
    is_on_one_point: bool,
}

#[derive(Clone, Copy)]
struct LiveEmitter {
    id: u32,
    run: ScriptRun,
    /// Its record and its part, if it is endless.
    endless: Option<(u32, Option<u32>)>,
}

/// The emitters that an owner had when it went.
#[derive(Clone)]
struct Departure {
    line: u64,
    seconds: f32,
    emitters: Vec<LiveEmitter>,
}

#[derive(Clone, Default)]
struct Owner {
    default_script: Option<u32>,
    emitters: Vec<LiveEmitter>,
    spread: Option<Spread>,
    departure: Option<Departure>,
    /// From when it goes until a script shows that it has come again.
    is_gone: bool,
    /// The last run that a fault was found in, so that each is found once.
    faulted_run: Option<ScriptRun>,
}

type Faults = Sample<EffectFault>;

fn fault(fault: EffectFaultKind, line: u64, owner: EntityId, script: u32, emitters: usize) -> EffectFault {
    EffectFault { fault, line, owner, script: DataId(script), emitters }
}

impl Owner {
    fn blame(&mut self, kind: EffectFaultKind, id: EntityId, run: ScriptRun, line: u64, faults: &mut Faults) {
        if self.faulted_run.replace(run) != Some(run) {
            faults.push(fault(kind, line, id, run.script, 0));
        }
    }

    fn play(&mut self, id: EntityId, run: ScriptRun, cause: PlayCause, line: u64, faults: &mut Faults) {
        let is_called = matches!(cause, PlayCause::Call | PlayCause::Repeat);
        if std::mem::take(&mut self.is_gone) && is_called {
            self.blame(EffectFaultKind::Outlived, id, run, line, faults);
        }
        if cause == PlayCause::Default && self.default_script.replace(run.script) == Some(run.script) {
            self.blame(EffectFaultKind::Twice, id, run, line, faults);
        }
    }

    fn place(&mut self, id: EntityId, emitter: &PlacedEmitter, line: u64, faults: &mut Faults) {
        let run = emitter.run;
        if run.script != 0 && std::mem::take(&mut self.is_gone) {
            self.blame(EffectFaultKind::Outlived, id, run, line, faults);
        }
        let endless = emitter.is_endless.then_some((emitter.info, emitter.part));
        let is_twin = |live: &LiveEmitter| live.endless == endless && live.run.script == run.script && live.run != run;
        if endless.is_some() && self.emitters.iter().any(is_twin) {
            self.blame(EffectFaultKind::Twice, id, run, line, faults);
        }
        if self.emitters.len() < MOST_OF_AN_OWNER {
            self.emitters.push(LiveEmitter { id: emitter.id, run, endless });
        }

        // A part that the model lacks is at its root by right.
        let Some(part) = emitter.part.filter(|part| *part < emitter.parts && run.script != 0) else { return };
        if self.spread.as_ref().is_some_and(|spread| spread.run != run) {
            self.end_spread(id, faults);
        }
        let first = || Spread { run, line, point: emitter.origin, parts: SmallVec::new(), is_on_one_point: true };
        let spread = self.spread.get_or_insert_with(first);
        spread.is_on_one_point &= spread.point.distance(emitter.origin) <= SAME_POINT;
        if !spread.parts.contains(&part) && spread.parts.len() < MOST_OF_AN_OWNER {
            spread.parts.push(part);
        }
    }

    fn end_spread(&mut self, id: EntityId, faults: &mut Faults) {
        let collapsed =
            self.spread.take().filter(|spread| spread.is_on_one_point && spread.parts.len() >= LEAST_COLLAPSED);
        if let Some(Spread { run, line, parts, .. }) = collapsed {
            faults.push(fault(EffectFaultKind::Collapsed, line, id, run.script, parts.len()));
        }
    }

    fn end_emitter(&mut self, emitter: u32, seconds: f32) {
        self.emitters.retain(|live| live.id != emitter);
        if let Some(departure) = self.departure.as_mut().filter(|departure| seconds <= departure.seconds + GRACE) {
            departure.emitters.retain(|live| live.id != emitter);
        }
    }

    fn end_departure(&mut self, id: EntityId, faults: &mut Faults) {
        if let Some(Departure { line, emitters, .. }) = self.departure.take()
            && let Some(first) = emitters.first()
        {
            faults.push(fault(EffectFaultKind::Outlived, line, id, first.run.script, emitters.len()));
        }
    }

    fn end(&mut self, id: EntityId, faults: &mut Faults) {
        self.end_spread(id, faults);
        self.end_departure(id, faults);
    }
}

#[derive(Clone, Default)]
pub(super) struct EffectTracker {
    owners: BTreeMap<(BotNumber, EntityId), Owner>,
    /// Since the owners were last forgotten, less those that have ended.
    emitters: usize,
    faults: Faults,
}

impl EffectTracker {
    pub(super) fn take(&mut self, bot: BotNumber, event: &ScriptEvent, line: u64) {
        if self.owners.len() >= MOST_OWNERS || self.emitters >= MOST_EMITTERS {
            self.forget(..);
            self.emitters = 0;
        }
        let ScriptEvent { owner: id, seconds, change } = *event;
        if change == ScriptChange::Begun {
            return self.forget((bot, EntityId(0))..=(bot, EntityId(u64::MAX)));
        }
        let owner = self.owners.entry((bot, id)).or_default();
        match change {
            ScriptChange::Begun => {}
            ScriptChange::Played(run, cause) => owner.play(id, run, cause, line, &mut self.faults),
            ScriptChange::Placed(emitter) => {
                self.emitters += 1;
                owner.place(id, &emitter, line, &mut self.faults);
            }
            ScriptChange::Ended { emitter, .. } => {
                let before = owner.emitters.len();
                owner.end_emitter(emitter, seconds);
                self.emitters = self.emitters.saturating_sub(before - owner.emitters.len());
            }
            ScriptChange::Gone => {
                owner.end(id, &mut self.faults);
                let departure = Departure { line, seconds, emitters: std::mem::take(&mut owner.emitters) };
                *owner = Owner { departure: Some(departure), is_gone: true, ..Owner::default() };
            }
        }
    }

    fn forget(&mut self, range: impl std::ops::RangeBounds<(BotNumber, EntityId)>) {
        for ((_, id), mut owner) in self.owners.extract_if(range, |_, _| true) {
            owner.end(id, &mut self.faults);
        }
    }

    pub(super) fn report(&self) -> Faults {
        let mut faults = self.faults.clone();
        for ((_, id), owner) in &self.owners {
            if owner.spread.is_some() || owner.departure.is_some() {
                owner.clone().end(*id, &mut faults);
            }
        }
        faults.first.sort_by_key(|fault| fault.line);
        faults
    }
}
