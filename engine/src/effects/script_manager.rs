//! One object's queue of scripts, and what their hooks do.

use super::script_log::{EmitterEntry, ScriptLog};
use super::{Appearance, Cue, EffectTables, Emitter, InterfaceSounds, PosedObject, SoundEvent, Source};
use crate::dat::Id;
use crate::dat::records::{EmitterHook, HookAction, PhysicsScript, PlayScript, SoundTable, SoundType, Wave};
use crate::land::{self, Assets};
use crate::probe::{EndCause, PlayCause};
use crate::space::EntityId;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::{collections::VecDeque, sync::Arc};

const STATIC_STEPS_A_SECOND: f32 = 30.0;
/// Cues, scripts and calls beyond this many of each, on one object, are dropped.
const MOST_WAITING: usize = 256;
const MOST_EMITTERS: usize = 256;

/// What all script managers use, and what they have to report after an advance.
pub(super) struct Context {
    assets: Arc<Assets>,
    interface_sounds: InterfaceSounds,
    random: Xoshiro256PlusPlus,
    pub now: f64,
    pub log: ScriptLog,
    pub sound_events: Vec<SoundEvent>,
}

impl Context {
    pub(super) fn new(assets: Arc<Assets>) -> Self {
        Self {
            interface_sounds: InterfaceSounds::new(&assets),
            assets,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
            now: 0.0,
            log: ScriptLog::default(),
            sound_events: Vec::new(),
        }
    }
}

struct Playing {
    script: land::Shared<PhysicsScript>,
    start: f64,
    /// The index of the next hook, once the script has begun.
    next: Option<usize>,
    cause: PlayCause,
    /// What the log knows its emitters by, once it has begun.
    entry: EmitterEntry,
}

impl Playing {
    /// A script lasts until its last hook.
    fn end(&self) -> f64 {
        self.start + self.script.script_data.iter().map(|hook| hook.start_time).fold(0.0, f64::max)
    }
}

pub(super) struct ScriptManager {
    id: EntityId,
    effect_tables: EffectTables,
    /// The sound table is kept, as footsteps come often.
    sounds: Option<land::Shared<SoundTable>>,
    /// The default script, until the next advance.
    default: Option<Id<PhysicsScript>>,
    cues: Vec<Cue>,
    scripts: VecDeque<Playing>,
    /// Scripts that hooks have called for, and when. They wait at least one advance, so none can loop for ever.
    calls: Vec<(f64, Id<PhysicsScript>)>,
    /// The scripts that hooks have called before.
    called: Vec<Id<PhysicsScript>>,
    pub emitters: Vec<Emitter>,
    pub appearance: Option<Box<Appearance>>,
}

impl ScriptManager {
    pub(super) fn new(id: EntityId) -> Self {
        Self {
            id,
            effect_tables: EffectTables::default(),
            sounds: None,
            default: None,
            cues: Vec::new(),
            scripts: VecDeque::new(),
            calls: Vec::new(),
            called: Vec::new(),
            emitters: Vec::new(),
            appearance: None,
        }
    }

    pub(super) fn push_default(&mut self, effect_tables: EffectTables, script: Id<PhysicsScript>) {
        self.effect_tables = effect_tables;
        self.default = Some(script);
    }

    /// The scripts that are playing, or waiting their turn.
    pub(super) fn scripts(&self) -> impl Iterator<Item = Id<PhysicsScript>> {
        self.scripts.iter().map(|playing| Id::new(playing.script.id.0))
    }

    pub(super) fn push_cue(&mut self, effect_tables: EffectTables, cue: Cue) {
        self.effect_tables = effect_tables;
        if self.cues.len() < MOST_WAITING {
            self.cues.push(cue);
        }
    }

    pub(super) fn advance(
        &mut self,
        context: &mut Context,
        posed: &PosedObject<'_>,
        seconds: f32,
        is_birth_tick: bool,
    ) {
        if let Some(appearance) = &mut self.appearance {
            appearance.advance(seconds);
        }
        for emitter in &mut self.emitters {
            emitter.advance(posed, seconds);
        }
        while let Some(index) = self.calls.iter().position(|(due, _)| *due <= context.now) {
            let (_, script) = self.calls.remove(index);
            let is_repeat = self.called.contains(&script);
            if !is_repeat && self.called.len() < MOST_WAITING {
                self.called.push(script);
            }
            self.enqueue(context, script, if is_repeat { PlayCause::Repeat } else { PlayCause::Call });
        }
        if let Some(script) = self.default.take() {
            self.enqueue(context, script, PlayCause::Default);
        }
        while !self.cues.is_empty() {
            match self.cues.remove(0) {
                Cue::Script(script) => self.enqueue(context, script, PlayCause::Server),
                Cue::ScriptOfType(kind, intensity) => {
                    if let Some(script) = self.script_of_type(context, kind, intensity) {
                        self.enqueue(context, script, PlayCause::Server);
                    }
                }
                Cue::Sound(kind, volume) => self.sound_of_type(context, posed, kind, Some(volume)),
                Cue::Hook(hook) => self.fire(context, posed, &hook, EmitterEntry::default()),
                Cue::InterfaceSound(kind) => context.sound_events.extend(context.interface_sounds.choose(kind)),
                Cue::Flash => self.own_appearance(posed).flashed_for = Some(0.0),
            }
        }
        self.run_scripts(context, posed);
        if context.log.is_probing {
            self.log_new_emitters(&mut context.log, posed.model.meshes.len());
        }
        if is_birth_tick {
            for emitter in self.emitters.extract_if(.., |emitter| !emitter.update_particles(&mut context.random)) {
                context.log.end(self.id, emitter.entry, EndCause::Finished);
            }
        }
    }

    /// Says where each emitter is, if that has not been said. `parts` is how many the object has.
    fn log_new_emitters(&mut self, log: &mut ScriptLog, parts: usize) {
        for emitter in &mut self.emitters {
            if emitter.entry.id.is_none() && !emitter.entry.is_of_repeat {
                emitter.entry.id = Some(log.place(self.id, |id| emitter.placement(id, parts)));
            }
        }
    }

    fn end_emitters(&mut self, context: &mut Context, name: u32, cause: EndCause) {
        for emitter in self.emitters.extract_if(.., |emitter| name != 0 && emitter.name == name) {
            context.log.end(self.id, emitter.entry, cause);
        }
    }

    fn enqueue(&mut self, context: &mut Context, id: Id<PhysicsScript>, cause: PlayCause) {
        let Some(script) = context.assets.record(id).filter(|script| !script.script_data.is_empty()) else {
            context.log.fail(self.id, id, context.assets.dats());
            return;
        };
        if self.scripts.len() < MOST_WAITING {
            let start = self.scripts.back().map_or(context.now, |last| last.end().max(context.now));
            self.scripts.push_back(Playing { script, start, next: None, cause, entry: EmitterEntry::default() });
        }
    }

    fn run_scripts(&mut self, context: &mut Context, posed: &PosedObject<'_>) {
        while let Some(playing) = self.scripts.front_mut().filter(|playing| playing.start <= context.now) {
            let next = playing.next.get_or_insert_with(|| {
                playing.entry.run = context.log.play(self.id, playing.script.id.0, playing.cause);
                playing.entry.is_of_repeat = playing.cause == PlayCause::Repeat;
                0
            });
            match playing.script.script_data.get(*next) {
                None => {
                    self.scripts.pop_front();
                }
                Some(timed) if playing.start + timed.start_time > context.now => return,
                Some(timed) => {
                    let hook = timed.hook.action.clone();
                    *next += 1;
                    let entry = playing.entry;
                    self.fire(context, posed, &hook, entry);
                }
            }
        }
    }

    /// The first entry, in stored order, that is strong enough.
    fn script_of_type(&self, context: &Context, kind: PlayScript, intensity: f32) -> Option<Id<PhysicsScript>> {
        let table = context.assets.record(self.effect_tables.scripts)?;
        table.script_table.get(kind)?.scripts.iter().find(|entry| entry.r#mod >= intensity).map(|entry| entry.script_id)
    }

    fn sound_of_type(&mut self, context: &mut Context, posed: &PosedObject<'_>, kind: SoundType, volume: Option<f32>) {
        if self.sounds.as_ref().is_none_or(|table| table.id != self.effect_tables.sounds.untyped()) {
            self.sounds = context.assets.record(self.effect_tables.sounds);
        }
        let choice = self.sounds.as_ref().and_then(|table| super::sound::choose(table, kind, &mut context.random));
        if let Some(choice) = choice {
            sound(context, posed, choice.id, volume.unwrap_or(choice.volume));
        }
    }

    fn call(&mut self, due: f64, script: Option<Id<PhysicsScript>>) {
        if self.calls.len() < MOST_WAITING {
            self.calls.extend(script.map(|script| (due, script)));
        }
    }

    fn fire(&mut self, context: &mut Context, posed: &PosedObject<'_>, hook: &HookAction, entry: EmitterEntry) {
        let is_named = |emitter: &Emitter, id: u32| id != 0 && emitter.name == id;
        match *hook {
            HookAction::Sound { id } => sound(context, posed, id, 1.0),
            HookAction::SoundTable { sound_type } => self.sound_of_type(context, posed, sound_type, None),
            // Retail takes the first number for the probability, whatever other readers call it.
            HookAction::SoundTweaked { sound_id, priority: probability, volume, .. } => {
                if context.random.random::<f32>() < probability {
                    sound(context, posed, sound_id, volume);
                }
            }
            HookAction::CreateBlockingParticle(create)
                if self.emitters.iter().any(|emitter| is_named(emitter, create.emitter_id)) => {}
            HookAction::CreateParticle(create) | HookAction::CreateBlockingParticle(create) => {
                self.end_emitters(context, create.emitter_id, EndCause::Replaced);
                self.create_emitter(context, posed, &create, entry);
            }
            HookAction::DestroyParticle { emitter_id } => self.end_emitters(context, emitter_id, EndCause::Destroyed),
            HookAction::StopParticle { emitter_id } => {
                for emitter in self.emitters.iter_mut().filter(|emitter| is_named(emitter, emitter_id)) {
                    emitter.stop();
                }
            }
            HookAction::CallPES { pes, pause } => {
                self.call(context.now + f64::from(pause.max(0.0) * context.random.random::<f32>()), Some(pes))
            }
            HookAction::DefaultScript | HookAction::DefaultScriptPart { .. } => {
                let script = self
                    .effect_tables
                    .default
                    .and_then(|(kind, intensity)| self.script_of_type(context, kind, intensity));
                self.call(context.now, script);
            }
            // Retail turns an object of the dats by the whole of this in each of its steps.
            HookAction::SetOmega { axis } if self.id.guid().is_none() => {
                self.change_appearance(posed, &HookAction::SetOmega { axis: axis * STATIC_STEPS_A_SECOND })
            }
            // Blows are for the server to judge, and solidity for the world.
            HookAction::NoOp | HookAction::AnimationDone | HookAction::Attack { .. } | HookAction::Ethereal { .. } => {}
            _ => self.change_appearance(posed, hook),
        }
    }

    fn change_appearance(&mut self, posed: &PosedObject<'_>, hook: &HookAction) {
        self.own_appearance(posed).apply(hook, posed.scale);
    }

    fn own_appearance(&mut self, posed: &PosedObject<'_>) -> &mut Appearance {
        self.appearance.get_or_insert_with(|| Box::new(Appearance::new(posed.model.meshes.len())))
    }

    pub(super) fn end_flash(&mut self) {
        self.cues.retain(|cue| *cue != Cue::Flash);
        if let Some(appearance) = &mut self.appearance {
            appearance.flashed_for = None;
        }
    }

    fn create_emitter(
        &mut self,
        context: &mut Context,
        posed: &PosedObject<'_>,
        hook: &EmitterHook,
        entry: EmitterEntry,
    ) {
        let info = context.assets.record(hook.emitter_info_id).filter(|_| self.emitters.len() < MOST_EMITTERS);
        if let Some(info) = info {
            let mut emitter = Emitter::new(&info, hook, posed, &mut context.random);
            emitter.entry = entry;
            self.emitters.push(emitter);
        }
    }
}

fn sound(context: &mut Context, posed: &PosedObject<'_>, wave: Id<Wave>, volume: f32) {
    context.sound_events.push(SoundEvent { wave, volume, source: Source::At(posed.position) });
}
