//! What the `pes` probe is told of scripts and emitters.

use crate::dat::records::PhysicsScript;
use crate::dat::{DatError, Dats, Id};
use crate::probe::{EndCause, PlacedEmitter, PlayCause, Record, ScriptChange, ScriptEvent, ScriptFailure, ScriptRun};
use crate::space::EntityId;
use rustc_hash::FxHashSet;

/// The log's numbers start again from 1 after this, as a reader takes nine digits.
const HIGHEST_NUMBER: u32 = 999_999_999;

/// Where an emitter came from, and what the log has said of it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct EmitterEntry {
    pub run: ScriptRun,
    /// A script that loops would fill the log with its emitters, so only those of its first round are in it.
    pub is_of_repeat: bool,
    /// Its number in the log, once that has said where it is.
    pub id: Option<u32>,
}

/// Starts and failures are always kept. The rest is kept only while the probe is on.
#[derive(Default)]
pub(super) struct ScriptLog {
    pub is_probing: bool,
    pub seconds: f32,
    records: Vec<Record>,
    /// How many of the records belong to the last advance. Later ones wait for the next.
    published: usize,
    /// The owners that the probe has named, and that have not gone.
    owners: FxHashSet<EntityId>,
    runs: u32,
    emitters: u32,
}

fn next(counter: &mut u32) -> u32 {
    *counter = *counter % HIGHEST_NUMBER + 1;
    *counter
}

impl ScriptLog {
    fn push(&mut self, owner: EntityId, change: ScriptChange) {
        self.records.push(Record::Script(ScriptEvent { owner, seconds: self.seconds, change }));
    }

    pub(super) fn begin(&mut self) {
        self.owners.clear();
        self.push(EntityId(0), ScriptChange::Begun);
    }

    /// Ends an advance.
    pub(super) fn publish(&mut self) {
        self.records.drain(..self.published);
        self.published = self.records.len();
    }

    pub(super) fn published(&self) -> &[Record] {
        &self.records[..self.published]
    }

    pub(super) fn play(&mut self, owner: EntityId, script: u32, cause: PlayCause) -> ScriptRun {
        let run = ScriptRun { script, number: next(&mut self.runs) };
        self.push(owner, ScriptChange::Played(run, cause));
        if self.is_probing {
            self.owners.insert(owner);
        }
        run
    }

    /// Says why a script cannot be played.
    pub(super) fn fail(&mut self, owner: EntityId, script: Id<PhysicsScript>, dats: &Dats) {
        self.records.push(Record::ScriptFailure(match dats.get(script) {
            Ok(_) | Err(DatError::NoSuchRecord { .. }) => ScriptFailure::Missing { script: script.0, owner },
            Err(error) => ScriptFailure::Unreadable { script: script.0, error: error.to_string() },
        }));
    }

    /// Gives an emitter its number in the log, and says where it is.
    pub(super) fn place(&mut self, owner: EntityId, placement: impl FnOnce(u32) -> PlacedEmitter) -> u32 {
        let id = next(&mut self.emitters);
        self.owners.insert(owner);
        self.push(owner, ScriptChange::Placed(placement(id)));
        id
    }

    pub(super) fn end(&mut self, owner: EntityId, entry: EmitterEntry, cause: EndCause) {
        if let Some(emitter) = entry.id.filter(|_| self.is_probing) {
            self.push(owner, ScriptChange::Ended { emitter, cause });
        }
    }

    pub(super) fn depart(&mut self, owner: EntityId) {
        if self.is_probing && self.owners.remove(&owner) {
            self.push(owner, ScriptChange::Gone);
        }
    }
}
