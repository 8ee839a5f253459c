//! What objects do besides moving: their scripts, particles, fades and sounds.
//!
//! [`Effects`] keeps a record only of objects that have something going on. It does not know where they are, and
//! asks each time that it advances.

mod ambience;
mod appearance;
mod cue;
mod emitter;
mod environs;
mod interface_sounds;
mod particle;
mod posed_object;
mod script_log;
mod script_manager;
mod sky;
mod sound;

pub use ambience::Ambience;
pub use appearance::{Appearance, PartLook};
pub use cue::{Cue, EffectTables};
pub use emitter::Emitter;
pub use environs::ServerFog;
pub(crate) use environs::environ_sound;
pub use interface_sounds::InterfaceSounds;
pub use particle::ParticleState;
pub use posed_object::PosedObject;
pub use sky::{Daylight, PlacedSkyObject, SkyOptions, SkyState};
pub use sound::{SoundEvent, Source};

use crate::dat::Id;
use crate::dat::records::{PhysicsScript, Setup};
use crate::land::Assets;
use crate::probe::{EndCause, PlayCause, Record, ScriptChange, ScriptEvent};
use crate::space::EntityId;
use script_manager::{Context, ScriptManager};
use std::{collections::BTreeMap, sync::Arc};

/// Particles are born at most this often, as at retail's rate of updates, however fast frames come.
const BIRTH_TICK: f32 = 1.0 / 30.0;

/// The scripts, emitters and fades of every object that has any.
pub struct Effects {
    context: Context,
    managers: BTreeMap<EntityId, ScriptManager>,
    until_birth_tick: f32,
}

impl Effects {
    pub fn new(assets: Arc<Assets>) -> Self {
        Self { context: Context::new(assets), managers: BTreeMap::new(), until_birth_tick: 0.0 }
    }

    /// Starts an object's default script, in the place of all that it was doing.
    pub fn activate(&mut self, id: EntityId, setup: &Setup, effect_tables: EffectTables) {
        self.remove(id);
        if let Some(script) = setup.default_script.non_zero() {
            self.play_default(id, effect_tables, script);
        }
    }

    /// Plays a script that an object has of its own, and that nobody has asked for.
    pub(crate) fn play_default(&mut self, id: EntityId, effect_tables: EffectTables, script: Id<PhysicsScript>) {
        self.managers.entry(id).or_insert_with(|| ScriptManager::new(id)).push_default(effect_tables, script);
    }

    /// Stops everything that an object was doing.
    pub fn remove(&mut self, id: EntityId) {
        for emitter in self.managers.remove(&id).iter().flat_map(|manager| &manager.emitters) {
            self.context.log.end(id, emitter.entry, EndCause::Removed);
        }
    }

    /// Tells the probe that an object has gone. It is apart from [`Self::remove`], so that a log shows if that is forgotten.
    pub fn note_departure(&mut self, id: EntityId) {
        self.context.log.depart(id);
    }

    /// Switches the `pes` probe. When it comes on, it says where each emitter is that is there already.
    pub fn set_probing(&mut self, is_on: bool) {
        let was_on = std::mem::replace(&mut self.context.log.is_probing, is_on);
        if is_on && !was_on {
            self.context.log.begin();
            for emitter in self.managers.values_mut().flat_map(|manager| &mut manager.emitters) {
                emitter.entry.id = None;
            }
        }
    }

    /// Gives an object something to do, which takes effect with the next advance.
    pub fn cue(&mut self, id: EntityId, effect_tables: EffectTables, cue: Cue) {
        if cue == Cue::Flash {
            for manager in self.managers.values_mut() {
                manager.end_flash();
            }
        }
        self.managers.entry(id).or_insert_with(|| ScriptManager::new(id)).push_cue(effect_tables, cue);
    }

    /// Runs every object's effects for `seconds`. An object that `locate` does not know waits as it is.
    pub fn advance<'a>(&mut self, seconds: f32, mut locate: impl FnMut(EntityId) -> Option<PosedObject<'a>>) {
        self.context.sound_events.clear();
        self.context.now += f64::from(seconds);
        self.context.log.seconds = self.context.now as f32;
        self.until_birth_tick -= seconds;
        // The margin keeps frames that come at exactly this rate from missing every other turn.
        let is_birth_tick = self.until_birth_tick < 1e-4;
        if is_birth_tick {
            self.until_birth_tick = (self.until_birth_tick + BIRTH_TICK).max(0.0);
        }
        for (id, manager) in &mut self.managers {
            if let Some(posed) = locate(*id) {
                manager.advance(&mut self.context, &posed, seconds, is_birth_tick);
            }
        }
        self.context.log.publish();
    }

    /// What hooks have done to an object, or `None` if none has changed it.
    pub fn appearance(&self, id: EntityId) -> Option<&Appearance> {
        self.managers.get(&id)?.appearance.as_deref()
    }

    /// Every emitter, with the id of its owner.
    pub fn emitters(&self) -> impl Iterator<Item = (EntityId, &Emitter)> {
        self.managers.iter().flat_map(|(id, manager)| manager.emitters.iter().map(|emitter| (*id, emitter)))
    }

    /// The scripts that are playing or waiting their turn, each with its owner.
    pub fn scripts(&self) -> impl Iterator<Item = (EntityId, Id<PhysicsScript>)> {
        self.managers.iter().flat_map(|(id, manager)| manager.scripts().map(|script| (*id, script)))
    }

    /// The scripts that started or failed in the last advance and, while the probe is on, the rest of its lines.
    pub fn log_lines(&self) -> &[Record] {
        self.context.log.published()
    }

    /// What the `pes` probe prints for the last advance. It leaves out the later rounds of a script that loops.
    pub fn probe_records(&self) -> impl Iterator<Item = &Record> {
        let is_repeat = |record: &Record| {
            matches!(record, Record::Script(ScriptEvent { change: ScriptChange::Played(_, PlayCause::Repeat), .. }))
        };
        self.log_lines().iter().filter(move |record| self.context.log.is_probing && !is_repeat(record))
    }

    /// The sounds that started in the last advance.
    pub fn sound_events(&self) -> &[SoundEvent] {
        &self.context.sound_events
    }
}
