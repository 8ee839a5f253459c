//! Runs the effects of all that a window shows: live objects, what stands in the near landblocks, and the sky.
//!
//! It follows the snapshots that a game gives, on the thread that draws them, so a game with no window pays nothing for
//! it.

use crate::dat::records::{PhysicsScript, SkyObjectFlags};
use crate::dat::{DataId, Id, RecordKind};
use crate::effects::{Ambience, Cue, EffectTables, Effects, PosedObject, SkyState, SoundEvent};
use crate::land::{Assets, IndoorCell, Landblock, Model};
use crate::motion::Animator;
use crate::net::messages::SequenceNumber;
use crate::space::{EntityId, Frame, Guid, LandblockId, Position};
use crate::world::RenderSnapshot;
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, sync::Arc};

/// Metres from the eye beyond which endless emitters and the dats' animations stand still.
const WATCHED_WITHIN: f32 = 160.0;
/// After a longer stall, the rest of the lost time is skipped.
const LONGEST_STEP: f32 = 0.25;
/// The ids of the sky's objects lie above those of the landblocks'.
const SKY: u64 = 5 << 40;

/// An object that the server knows nothing of, and that has a script or an animation.
struct LocalObject {
    model: Arc<Model>,
    position: Position,
    scale: f32,
    pose: Vec<Frame>,
}

impl LocalObject {
    fn new(model: Arc<Model>, position: Position, scale: f32) -> Self {
        let mut pose = model.static_pose().to_vec();
        pose.resize(model.meshes.len(), Frame::IDENTITY);
        Self { model, position, scale, pose }
    }
}

/// Tells one creation of a live object from the next. A new model is a new start too.
#[derive(Clone, Copy, PartialEq)]
struct ObjectInstance {
    guid: Guid,
    instance: SequenceNumber,
    model: DataId,
}

/// Keeps scripts, particles, sounds and the sky in step with a game's snapshots.
pub struct EffectSystem {
    assets: Arc<Assets>,
    effects: Effects,
    sky: SkyState,
    has_sky: bool,
    ambience: Ambience,
    landblocks: BTreeMap<LandblockId, Arc<Landblock>>,
    local_objects: FxHashMap<EntityId, LocalObject>,
    animators: BTreeMap<EntityId, Animator>,
    /// The live objects of the last snapshot, in order of guid.
    instances: Vec<ObjectInstance>,
    sky_scripts: Vec<(usize, Id<PhysicsScript>, DataId)>,
    cues: Vec<(Guid, Cue)>,
    sound_events: Vec<SoundEvent>,
}

impl EffectSystem {
    pub fn new(assets: Arc<Assets>) -> Self {
        Self {
            effects: Effects::new(assets.clone()),
            assets,
            sky: SkyState::default(),
            has_sky: true,
            ambience: Ambience::default(),
            landblocks: BTreeMap::new(),
            local_objects: FxHashMap::default(),
            animators: BTreeMap::new(),
            instances: Vec::new(),
            sky_scripts: Vec::new(),
            cues: Vec::new(),
            sound_events: Vec::new(),
        }
    }

    /// For things that are shown by themselves, with no sky, weather or time of day.
    pub fn without_sky(assets: Arc<Assets>) -> Self {
        Self { has_sky: false, ..Self::new(assets) }
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    /// Switches the `pes` probe, whose lines [`Effects::probe_records`] gives.
    pub fn set_probing(&mut self, is_on: bool) {
        self.effects.set_probing(is_on);
    }

    pub fn sky(&self) -> &SkyState {
        &self.sky
    }

    /// The sounds that started in the last advance.
    pub fn sound_events(&self) -> &[SoundEvent] {
        &self.sound_events
    }

    pub(crate) fn sky_id(index: usize) -> EntityId {
        EntityId(SKY | index as u64)
    }

    pub(crate) fn is_in_sky(id: EntityId) -> bool {
        id.0 >= SKY
    }

    /// The present pose of an object of the dats that has a script or an animation.
    pub fn pose(&self, id: EntityId) -> Option<&[Frame]> {
        self.local_objects.get(&id).map(|local| local.pose.as_slice())
    }

    /// Gives a live object something to do, which takes effect with the next advance.
    pub fn cue(&mut self, guid: Guid, cue: Cue) {
        self.cues.push((guid, cue));
    }

    /// Names all landblocks of the near tier, in order of id. What stands in new ones starts, and in the others stops.
    pub fn set_landblocks<'a>(&mut self, near: impl Iterator<Item = &'a Arc<Landblock>> + Clone) {
        // A landblock of changed dats has the same id, and other fixtures.
        if near.clone().map(Arc::as_ptr).eq(self.landblocks.values().map(Arc::as_ptr)) {
            return;
        }
        let before = std::mem::replace(
            &mut self.landblocks,
            near.map(|landblock| (landblock.id(), landblock.clone())).collect(),
        );
        let is_in = |landblocks: &BTreeMap<LandblockId, Arc<Landblock>>, landblock: &Arc<Landblock>| {
            landblocks.get(&landblock.id()).is_some_and(|held| Arc::ptr_eq(held, landblock))
        };
        let gone: Vec<_> = before.values().filter(|landblock| !is_in(&self.landblocks, landblock)).collect();
        for fixture in
            gone.iter().flat_map(|landblock| landblock.all_fixtures()).filter(|fixture| fixture.is_animated())
        {
            self.remove_local(fixture.id);
        }
        let fresh = self.landblocks.values().filter(|landblock| !is_in(&before, landblock));
        for fixture in fresh.flat_map(|landblock| landblock.all_fixtures()).filter(|fixture| fixture.is_animated()) {
            let Some(model) = &fixture.model else { continue };
            self.effects.activate(fixture.id, &model.setup, EffectTables::of(&model.setup));
            if let Some(animator) = Animator::of_static(&self.assets, &model.setup) {
                self.animators.insert(fixture.id, animator);
            }
            self.local_objects.insert(fixture.id, LocalObject::new(model.clone(), fixture.position, fixture.scale));
        }
    }

    fn remove_local(&mut self, id: EntityId) {
        self.effects.remove(id);
        self.effects.note_departure(id);
        self.animators.remove(&id);
        self.local_objects.remove(&id);
    }

    /// Runs everything for `seconds`, as it is seen and heard from `eye`.
    pub fn advance(&mut self, snapshot: &RenderSnapshot, eye: &Position, seconds: f32) {
        let seconds = seconds.clamp(0.0, LONGEST_STEP);
        let is_watched = |position: &Position| eye.offset_to(position).length() < WATCHED_WITHIN;
        let indoor_cell =
            self.landblocks.get(&eye.cell.landblock()).and_then(|landblock| landblock.indoor_cell(eye.cell));
        let is_under_sky =
            self.has_sky && (!eye.cell.is_indoors() || indoor_cell.is_some_and(IndoorCell::is_seen_outside));
        self.follow_objects(snapshot);
        if self.has_sky {
            self.follow_sky(snapshot, eye, is_under_sky);
        }
        if let Some(fog) = &snapshot.fog {
            fog.cover(&mut self.sky);
        }
        for (id, animator) in &mut self.animators {
            let Some(local) = self.local_objects.get_mut(id).filter(|local| is_watched(&local.position)) else {
                continue;
            };
            let effect_tables = EffectTables::of(&local.model.setup);
            animator.advance(seconds, |hook| self.effects.cue(*id, effect_tables, Cue::Hook(hook.clone())));
            animator.pose(&mut local.pose);
        }
        self.effects.advance(seconds, |id| {
            let (model, position, scale, pose) = match id.guid() {
                Some(guid) => {
                    let object = snapshot.object(guid)?;
                    (object.model.as_ref()?, object.position, object.scale, &object.pose)
                }
                None => {
                    self.local_objects.get(&id).map(|local| (&local.model, local.position, local.scale, &local.pose))?
                }
            };
            Some(PosedObject { model, position, scale, pose, is_watched: is_watched(&position) })
        });
        self.sound_events.clear();
        self.sound_events.extend(self.effects.sound_events());
        if is_under_sky {
            self.ambience.advance(&self.assets, eye, seconds, &mut self.sound_events);
        }
    }

    fn follow_objects(&mut self, snapshot: &RenderSnapshot) {
        let instances = || {
            snapshot.objects.iter().map(|object| ObjectInstance {
                guid: object.guid,
                instance: object.instance,
                model: object.look.model,
            })
        };
        if !instances().eq(self.instances.iter().copied()) {
            let before = std::mem::replace(&mut self.instances, instances().collect());
            let has = |all: &[ObjectInstance], one: &ObjectInstance| {
                all.binary_search_by_key(&one.guid, |other| other.guid).is_ok_and(|index| all[index] == *one)
            };
            for gone in before.iter().filter(|old| !has(&self.instances, old)) {
                self.effects.remove(gone.guid.into());
                self.effects.note_departure(gone.guid.into());
            }
            for (instance, object) in self.instances.iter().zip(&snapshot.objects) {
                if !has(&before, instance)
                    && let Some(model) = &object.model
                {
                    self.effects.activate(object.guid.into(), &model.setup, object.effect_tables);
                }
            }
        }
        for (guid, cue) in self.cues.drain(..) {
            if let Some(object) = snapshot.object(guid) {
                self.effects.cue(guid.into(), object.effect_tables, cue);
            }
        }
    }

    fn follow_sky(&mut self, snapshot: &RenderSnapshot, eye: &Position, is_under_sky: bool) {
        self.sky.update_with(self.assets.region(), snapshot.time, snapshot.sky_options);
        self.sky.objects.retain(|object| {
            is_under_sky
                && !(eye.cell.is_indoors()
                    && object.flags.contains(SkyObjectFlags::WEATHER | SkyObjectFlags::AFTER_SCENE))
        });
        let scripted = self
            .sky
            .objects
            .iter()
            .filter(|object| object.script != Id::NONE || RecordKind::by_range(object.model) == Some(RecordKind::Setup))
            .map(|object| (object.index, object.script, object.model));
        if !scripted.clone().eq(self.sky_scripts.iter().copied()) {
            let before = std::mem::replace(&mut self.sky_scripts, scripted.collect());
            let gone: Vec<_> = before.iter().filter(|entry| !self.sky_scripts.contains(entry)).collect();
            for (index, ..) in gone {
                self.remove_local(Self::sky_id(*index));
            }
            for (index, script, model) in self.sky_scripts.iter().filter(|entry| !before.contains(entry)) {
                let id = Self::sky_id(*index);
                let Some(model) = self.assets.model(*model) else { continue };
                // Like any other object, one that the Region gives no script runs its Setup's.
                if let Some(script) = script.non_zero().or(model.setup.default_script.non_zero()) {
                    self.effects.play_default(id, EffectTables::of(&model.setup), script);
                }
                self.local_objects.insert(id, LocalObject::new(model, *eye, 1.0));
            }
        }
        for object in &self.sky.objects {
            let position = Position { frame: Frame { orientation: object.orientation, ..eye.frame }, ..*eye };
            if let Some(local) = self.local_objects.get_mut(&Self::sky_id(object.index)) {
                local.position = position;
            }
        }
    }
}
