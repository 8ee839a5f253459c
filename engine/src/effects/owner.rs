//! One object's queue of scripts, and what their hooks do.

use super::{Appearance, Cue, Emitter, Noise, Note, Posed, Repertoire, Shared, Source};
use crate::dat::records::{EmitterHook, HookAction, PhysicsScript, ScriptType, SoundTable, SoundType, Wave};
use crate::dat::{DataId, Id};
use crate::land;
use crate::probe::ScriptFailure;
use crate::space::EntityId;
use rand::RngExt;
use std::collections::VecDeque;

/// More of each than this, on one object, are dropped.
const MOST_WAITING: usize = 256;
const MOST_EMITTERS: usize = 256;

struct Playing {
    script: land::Shared<PhysicsScript>,
    start: f64,
    /// The hook that is next, once it has begun.
    next: Option<usize>,
}

impl Playing {
    /// A script lasts until its last hook.
    fn end(&self) -> f64 {
        self.start + self.script.script_data.iter().map(|it| it.start_time).fold(0.0, f64::max)
    }
}

pub(super) struct Owner {
    id: EntityId,
    repertoire: Repertoire,
    /// Kept, as footsteps come often.
    sounds: Option<land::Shared<SoundTable>>,
    cues: Vec<Cue>,
    scripts: VecDeque<Playing>,
    /// Scripts that hooks have called for, and when. They wait at least one advance, so none can loop for ever.
    calls: Vec<(f64, Id<PhysicsScript>)>,
    pub emitters: Vec<Emitter>,
    pub appearance: Option<Box<Appearance>>,
}

impl Owner {
    pub(super) fn new(id: EntityId) -> Self {
        let (cues, scripts, calls, emitters) = Default::default();
        Self { id, repertoire: Repertoire::default(), sounds: None, cues, scripts, calls, emitters, appearance: None }
    }

    pub(super) fn take(&mut self, repertoire: Repertoire, cue: Cue) {
        self.repertoire = repertoire;
        if self.cues.len() < MOST_WAITING {
            self.cues.push(cue);
        }
    }

    pub(super) fn advance(&mut self, shared: &mut Shared, posed: &Posed<'_>, seconds: f32, is_birth_tick: bool) {
        self.appearance.iter_mut().for_each(|appearance| appearance.advance(seconds));
        self.emitters.iter_mut().for_each(|emitter| emitter.advance(posed, seconds));
        while let Some(index) = self.calls.iter().position(|(due, _)| *due <= shared.now) {
            let (_, script) = self.calls.remove(index);
            self.enqueue(shared, script);
        }
        while !self.cues.is_empty() {
            match self.cues.remove(0) {
                Cue::Script(script) => self.enqueue(shared, script),
                Cue::ScriptOfType(kind, intensity) => {
                    self.script_of_type(shared, kind, intensity).into_iter().for_each(|it| self.enqueue(shared, it))
                }
                Cue::Sound(kind, volume) => self.sound_of_type(shared, posed, kind, Some(volume)),
                Cue::Hook(hook) => self.fire(shared, posed, &hook),
            }
        }
        self.run_scripts(shared, posed);
        if is_birth_tick {
            self.emitters.retain_mut(|emitter| emitter.breed(&mut shared.random));
        }
    }

    fn enqueue(&mut self, shared: &mut Shared, id: Id<PhysicsScript>) {
        let Some(script) = shared.assets.record(id).filter(|it| !it.script_data.is_empty()) else {
            return shared.notes.push(Note::Failed(ScriptFailure::Missing { script: id.0, owner: self.id }));
        };
        if self.scripts.len() < MOST_WAITING {
            let start = self.scripts.back().map_or(shared.now, |last| last.end().max(shared.now));
            self.scripts.push_back(Playing { script, start, next: None });
        }
    }

    fn run_scripts(&mut self, shared: &mut Shared, posed: &Posed<'_>) {
        while let Some(playing) = self.scripts.front_mut().filter(|it| it.start <= shared.now) {
            let next = playing.next.get_or_insert_with(|| {
                shared.notes.push(Note::Started { script: DataId::typed(playing.script.id), owner: self.id });
                0
            });
            match playing.script.script_data.get(*next) {
                None => _ = self.scripts.pop_front(),
                Some(timed) if playing.start + timed.start_time > shared.now => return,
                Some(timed) => {
                    let hook = timed.hook.action.clone();
                    *next += 1;
                    self.fire(shared, posed, &hook);
                }
            }
        }
    }

    /// The first entry, in stored order, that is strong enough.
    fn script_of_type(&self, shared: &Shared, kind: ScriptType, intensity: f32) -> Option<Id<PhysicsScript>> {
        let table = shared.assets.record(self.repertoire.scripts)?;
        table.script_table.get(kind)?.scripts.iter().find(|it| it.r#mod >= intensity).map(|it| it.script_id)
    }

    fn sound_of_type(&mut self, shared: &mut Shared, posed: &Posed<'_>, kind: SoundType, volume: Option<f32>) {
        if self.sounds.as_ref().is_none_or(|it| it.id != self.repertoire.sounds.untyped()) {
            self.sounds = shared.assets.record(self.repertoire.sounds);
        }
        let choice = self.sounds.as_ref().and_then(|table| super::sound::choose(table, kind, &mut shared.random));
        choice.iter().for_each(|it| sound(shared, posed, it.id, volume.unwrap_or(it.volume)));
    }

    fn call(&mut self, due: f64, script: Option<Id<PhysicsScript>>) {
        if self.calls.len() < MOST_WAITING {
            self.calls.extend(script.map(|script| (due, script)));
        }
    }

    fn fire(&mut self, shared: &mut Shared, posed: &Posed<'_>, hook: &HookAction) {
        let is_named = |id: u32| move |it: &Emitter| id != 0 && it.name == id;
        match *hook {
            HookAction::Sound { id } => sound(shared, posed, id, 1.0),
            HookAction::SoundTable { sound_type } => self.sound_of_type(shared, posed, sound_type, None),
            HookAction::SoundTweaked { sound_id, probability, volume, .. } => {
                if shared.random.random::<f32>() < probability {
                    sound(shared, posed, sound_id, volume);
                }
            }
            HookAction::CreateBlockingParticle(it) if self.emitters.iter().any(is_named(it.emitter_id)) => {}
            HookAction::CreateParticle(it) | HookAction::CreateBlockingParticle(it) => {
                self.emitters.retain(|other| !is_named(it.emitter_id)(other));
                self.create_emitter(shared, posed, &it);
            }
            HookAction::DestroyParticle { emitter_id } => self.emitters.retain(|it| !is_named(emitter_id)(it)),
            HookAction::StopParticle { emitter_id } => {
                self.emitters.iter_mut().filter(|it| is_named(emitter_id)(it)).for_each(Emitter::stop)
            }
            HookAction::CallPES { pes, pause } => {
                self.call(shared.now + f64::from(pause.max(0.0) * shared.random.random::<f32>()), Some(pes))
            }
            HookAction::DefaultScript | HookAction::DefaultScriptPart { .. } => {
                let script =
                    self.repertoire.default.and_then(|(kind, intensity)| self.script_of_type(shared, kind, intensity));
                self.call(shared.now, script);
            }
            // Blows are for the server to judge, and solidity for the world.
            HookAction::NoOp | HookAction::AnimationDone | HookAction::Attack { .. } | HookAction::Ethereal { .. } => {}
            _ => self
                .appearance
                .get_or_insert_with(|| Box::new(Appearance::new(posed.model.meshes.len())))
                .apply(hook, posed.scale),
        }
    }

    fn create_emitter(&mut self, shared: &mut Shared, posed: &Posed<'_>, hook: &EmitterHook) {
        let info = shared.assets.record(hook.emitter_info_id).filter(|_| self.emitters.len() < MOST_EMITTERS);
        self.emitters.extend(info.map(|info| Emitter::new(&info, hook, posed, &mut shared.random)));
    }
}

fn sound(shared: &mut Shared, posed: &Posed<'_>, wave: Id<Wave>, volume: f32) {
    shared.noises.push(Noise { wave, volume, source: Source::At(posed.position) });
}
