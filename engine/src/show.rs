//! Runs the effects of all that is on show: live objects, what stands in the near landblocks, and the sky.
//!
//! It follows the sights that a game gives, on the thread that draws them, so a game with no window pays nothing for it.

use crate::dat::records::{PhysicsScript, SkyObjectFlags};
use crate::dat::{DataId, Id};
use crate::effects::{Ambience, Cue, Effects, Heavens, Noise, Posed, Repertoire};
use crate::land::{Assets, IndoorCell, Landblock, Model};
use crate::motion::Animator;
use crate::net::messages::Stamp;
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
struct Prop {
    model: Arc<Model>,
    position: Position,
    scale: f32,
    pose: Vec<Frame>,
}

impl Prop {
    fn new(model: Arc<Model>, position: Position, scale: f32) -> Self {
        let mut pose = model.static_pose().to_vec();
        pose.resize(model.meshes.len(), Frame::IDENTITY);
        Self { model, position, scale, pose }
    }
}

/// One life of a live object. A new model is a new start too.
type Life = (Guid, Stamp, DataId);

pub struct EffectSystem {
    assets: Arc<Assets>,
    effects: Effects,
    heavens: Heavens,
    ambience: Ambience,
    landblocks: BTreeMap<LandblockId, Arc<Landblock>>,
    props: FxHashMap<EntityId, Prop>,
    animators: BTreeMap<EntityId, Animator>,
    /// In order of guid.
    lives: Vec<Life>,
    sky_scripts: Vec<(usize, Id<PhysicsScript>, DataId)>,
    cues: Vec<(Guid, Cue)>,
    noises: Vec<Noise>,
}

impl EffectSystem {
    pub fn new(assets: Arc<Assets>) -> Self {
        Self {
            effects: Effects::new(assets.clone()),
            assets,
            heavens: Heavens::default(),
            ambience: Ambience::default(),
            landblocks: BTreeMap::new(),
            props: FxHashMap::default(),
            animators: BTreeMap::new(),
            lives: Vec::new(),
            sky_scripts: Vec::new(),
            cues: Vec::new(),
            noises: Vec::new(),
        }
    }

    pub fn effects(&self) -> &Effects {
        &self.effects
    }

    pub fn heavens(&self) -> &Heavens {
        &self.heavens
    }

    /// From the last advance.
    pub fn noises(&self) -> &[Noise] {
        &self.noises
    }

    pub(crate) fn sky_id(index: usize) -> EntityId {
        EntityId(SKY | index as u64)
    }

    pub(crate) fn is_in_sky(id: EntityId) -> bool {
        id.0 >= SKY
    }

    /// The present pose of an object of the dats that has a script or an animation.
    pub fn pose(&self, id: EntityId) -> Option<&[Frame]> {
        self.props.get(&id).map(|prop| prop.pose.as_slice())
    }

    /// From [`crate::game::Event::Cue`]. It takes effect with the next advance.
    pub fn cue(&mut self, guid: Guid, cue: Cue) {
        self.cues.push((guid, cue));
    }

    /// Names all landblocks of the near tier, in order of id. What stands in new ones starts, and in the others stops.
    pub fn set_landblocks<'a>(&mut self, near: impl Iterator<Item = &'a Arc<Landblock>> + Clone) {
        if near.clone().map(|it| it.id()).eq(self.landblocks.keys().copied()) {
            return;
        }
        let before = std::mem::replace(&mut self.landblocks, near.map(|it| (it.id(), it.clone())).collect());
        let gone: Vec<_> = before.values().filter(|it| !self.landblocks.contains_key(&it.id())).collect();
        gone.iter().flat_map(|it| it.all_fixtures()).filter(|it| it.is_lively()).for_each(|it| self.strike(it.id));
        let fresh = self.landblocks.values().filter(|it| !before.contains_key(&it.id()));
        for fixture in fresh.flat_map(|it| it.all_fixtures()).filter(|it| it.is_lively()) {
            let Some(model) = &fixture.model else { continue };
            self.effects.activate(fixture.id, &model.setup, Repertoire::of(&model.setup));
            let animation = model.setup.default_animation.non_zero();
            self.animators.extend(animation.map(|it| (fixture.id, Animator::looping(&self.assets, it))));
            self.props.insert(fixture.id, Prop::new(model.clone(), fixture.position, fixture.scale));
        }
    }

    fn strike(&mut self, id: EntityId) {
        self.effects.remove(id);
        self.animators.remove(&id);
        self.props.remove(&id);
    }

    pub fn advance(&mut self, sight: &RenderSnapshot, eye: &Position, seconds: f32) {
        let (seconds, is_watched) =
            (seconds.clamp(0.0, LONGEST_STEP), |at: &Position| eye.offset_to(at).length() < WATCHED_WITHIN);
        let room = self.landblocks.get(&eye.cell.landblock()).and_then(|it| it.room(eye.cell));
        let is_under_sky = !eye.cell.is_indoors() || room.is_some_and(IndoorCell::is_seen_outside);
        self.follow_lives(sight);
        self.follow_sky(sight.time, eye, is_under_sky);
        for (id, animator) in &mut self.animators {
            let Some(prop) = self.props.get_mut(id).filter(|it| is_watched(&it.position)) else { continue };
            let repertoire = Repertoire::of(&prop.model.setup);
            animator.advance(seconds, |hook| self.effects.cue(*id, repertoire, Cue::Hook(hook.clone())));
            animator.pose(&mut prop.pose);
        }
        self.effects.advance(seconds, |id| {
            let (model, position, scale, pose) = match id.guid() {
                Some(guid) => {
                    sight.figure(guid).and_then(|it| Some((it.model.as_ref()?, it.position, it.scale, &it.pose)))?
                }
                None => self.props.get(&id).map(|it| (&it.model, it.position, it.scale, &it.pose))?,
            };
            Some(Posed { model, position, scale, pose, is_watched: is_watched(&position) })
        });
        self.noises.clear();
        self.noises.extend(self.effects.noises());
        if is_under_sky {
            self.ambience.advance(&self.assets, eye, seconds, &mut self.noises);
        }
    }

    fn follow_lives(&mut self, sight: &RenderSnapshot) {
        let lives = || sight.figures.iter().map(|it| (it.guid, it.instance, it.look.model));
        if !lives().eq(self.lives.iter().copied()) {
            let before = std::mem::replace(&mut self.lives, lives().collect());
            let has = |all: &[Life], life: &Life| {
                all.binary_search_by_key(&life.0, |it| it.0).is_ok_and(|at| all[at] == *life)
            };
            before.iter().filter(|it| !has(&self.lives, it)).for_each(|it| self.effects.remove(it.0.into()));
            for (_, figure) in self.lives.iter().zip(&sight.figures).filter(|(life, _)| !has(&before, life)) {
                figure
                    .model
                    .iter()
                    .for_each(|model| self.effects.activate(figure.guid.into(), &model.setup, figure.repertoire));
            }
        }
        for (guid, cue) in self.cues.drain(..) {
            sight
                .figure(guid)
                .into_iter()
                .zip([cue])
                .for_each(|(it, cue)| self.effects.cue(guid.into(), it.repertoire, cue));
        }
    }

    fn follow_sky(&mut self, time: f64, eye: &Position, is_under_sky: bool) {
        self.heavens.update(self.assets.region(), time);
        self.heavens.figures.retain(|it| {
            is_under_sky
                && !(eye.cell.is_indoors() && it.flags.contains(SkyObjectFlags::WEATHER | SkyObjectFlags::AFTER_SCENE))
        });
        let scripted =
            self.heavens.figures.iter().filter(|it| it.script != Id::NONE).map(|it| (it.index, it.script, it.model));
        if !scripted.clone().eq(self.sky_scripts.iter().copied()) {
            let before = std::mem::replace(&mut self.sky_scripts, scripted.collect());
            let gone: Vec<_> = before.iter().filter(|it| !self.sky_scripts.contains(it)).collect();
            gone.into_iter().for_each(|(index, ..)| self.strike(Self::sky_id(*index)));
            for (index, script, model) in self.sky_scripts.iter().filter(|it| !before.contains(it)) {
                let (id, Some(model)) = (Self::sky_id(*index), self.assets.model(*model)) else { continue };
                self.effects.cue(id, Repertoire::of(&model.setup), Cue::Script(*script));
                self.props.insert(id, Prop::new(model, *eye, 1.0));
            }
        }
        for figure in &self.heavens.figures {
            let position = Position { frame: Frame { orientation: figure.orientation, ..eye.frame }, ..*eye };
            self.props.get_mut(&Self::sky_id(figure.index)).into_iter().for_each(|prop| prop.position = position);
        }
    }
}
