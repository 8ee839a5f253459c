//! One subject by itself, at any moment of its timeline.

use super::actor::{Actor, ORIGIN};
use super::{Choices, Orbit, RecordKey, StageError, Subject};
use crate::dat::RecordKind;
use crate::effect_system::EffectSystem;
use crate::effects::Cue;
use crate::land::{Assets, IndoorCell};
use crate::motion::Animator;
use crate::physics::{CollisionBlock, CollisionBlocks};
use crate::render::{Camera, Extent, Line, Scene};
use crate::space::{Aabb, CellId, Frame, Position, Sphere};
use crate::world::RenderSnapshot;
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// Effects that go on this many seconds after the last hook are taken to be endless.
const EFFECTS_WATCHED_FOR: f32 = 5.0;
/// The length in seconds of the timeline of what never ends, and the most that any may have.
const ENDLESS_SECONDS: f32 = 10.0;
const LONGEST_SECONDS: f32 = 60.0;
/// A place is shown once its fires and fountains have had this many seconds to start.
const SETTLED_SECONDS: f32 = 2.0;
/// Particles that fly more than this many metres beyond a model are let out of the picture.
const FRAMED_PARTICLES_WITHIN: f32 = 8.0;
/// Radians a second, on a circle with a radius of a metre.
const CIRCLING_SPEED: f32 = 3.0;

/// What stands on a stage.
pub(super) enum Cast {
    Actor(Box<Actor>),
    /// A whole landblock, or one of its indoor cells.
    Place(Arc<CollisionBlock>, Option<CellId>),
}

/// A subject with its motion and effects. The same time always gives the same picture.
pub struct Stage {
    pub(super) assets: Arc<Assets>,
    pub(super) cast: Cast,
    pub(super) snapshot: RenderSnapshot,
    pub(super) effect_system: EffectSystem,
    animator: Animator,
    tick: u32,
    /// Holds all that it shows at any time.
    bounds: Sphere,
    duration: f32,
}

fn place(assets: &Arc<Assets>, record: RecordKey, choices: &Choices) -> Result<Cast, StageError> {
    if *choices != Choices::default() {
        return Err(StageError::Unfit(format!("{record} is a place, which takes no motion, script, pose or clothing")));
    }
    let cell = CellId(record.id.0);
    let no_terrain = || StageError::Unreadable(format!("the terrain of landblock {}", cell.landblock()));
    let block = CollisionBlocks::new(assets.clone()).get(cell.landblock()).ok_or_else(no_terrain)?;
    let room = (record.kind == RecordKind::EnvCell).then_some(cell);
    if room.is_some() && block.landblock.indoor_cell(cell).is_none() {
        return Err(StageError::Unfit(format!("{cell} cannot be read, or its landblock does not count it")));
    }
    Ok(Cast::Place(block, room))
}

impl Stage {
    /// Time goes in steps, at retail's rate.
    pub const TICKS_A_SECOND: u16 = 30;

    /// The types of record that can be put on a stage.
    pub const KINDS: [RecordKind; 11] = [
        RecordKind::Setup,
        RecordKind::GfxObj,
        RecordKind::ClothingTable,
        RecordKind::Animation,
        RecordKind::MotionTable,
        RecordKind::ParticleEmitter,
        RecordKind::PhysicsScript,
        RecordKind::PhysicsScriptTable,
        RecordKind::EnvCell,
        RecordKind::LandBlockInfo,
        RecordKind::LandBlock,
    ];

    /// It begins at a telling moment: that with the most particles, or the middle of a motion that was asked for.
    pub fn new(assets: &Arc<Assets>, subject: &Subject, choices: &Choices) -> Result<Self, StageError> {
        let cast = match subject.record.kind {
            kind if !Self::KINDS.contains(&kind) => return Err(StageError::Shapeless(subject.record)),
            RecordKind::EnvCell | RecordKind::LandBlock | RecordKind::LandBlockInfo => {
                place(assets, subject.record, choices)?
            }
            _ => Cast::Actor(Box::new(Actor::new(assets, subject, choices)?)),
        };
        let mut stage = Self {
            assets: assets.clone(),
            cast,
            snapshot: RenderSnapshot::default(),
            effect_system: EffectSystem::without_sky(assets.clone()),
            animator: Animator::default(),
            tick: 0,
            bounds: Sphere::default(),
            duration: 0.0,
        };
        let telling_time = stage.survey();
        stage.seek(telling_time);
        Ok(stage)
    }

    /// Plays it through, to find its bounds and its length. Gives the time to show it at.
    fn survey(&mut self) -> f32 {
        let (motion_seconds, script_seconds, is_acting) = match &self.cast {
            Cast::Actor(actor) => {
                let motion_seconds = actor.motion.as_ref().map_or(0.0, |motion| motion.seconds(&self.assets));
                (motion_seconds, actor.script_seconds.min(LONGEST_SECONDS), actor.is_acting)
            }
            Cast::Place(block, _) => {
                let area = self.room().map_or_else(|| block.landblock.bounds(), IndoorCell::bounds);
                let is_alive = block.landblock.all_fixtures().any(|fixture| fixture.is_animated());
                self.bounds = Sphere::new(area.centre(), area.radius());
                self.duration = if is_alive { ENDLESS_SECONDS } else { 0.0 };
                self.restart();
                return self.duration.min(SETTLED_SECONDS);
            }
        };
        self.restart();
        let first = Aabb::around(self.part_corners());
        let mut area = first;
        let mut most_particles = 0.0;
        let mut telling_time = if is_acting { motion_seconds / 2.0 } else { 0.0 };
        let last_hook = motion_seconds.max(script_seconds);
        loop {
            let emitters = || self.effect_system.effects().emitters().map(|(_, emitter)| emitter);
            let mut particles = 0.0;
            let mut points: Vec<Vec3> = self.part_corners().chain([area.min, area.max]).collect();
            for emitter in emitters() {
                let radius = self.assets.mesh(emitter.model()).map_or(0.0, |mesh| mesh.visual_radius());
                for particle in emitter.particle_states() {
                    particles += particle.opacity;
                    if particle.point.distance(first.centre()) < first.radius() + FRAMED_PARTICLES_WITHIN {
                        let reach = (radius * particle.scale / 2.0).min(FRAMED_PARTICLES_WITHIN);
                        points.extend([particle.point - reach, particle.point + reach]);
                    }
                }
            }
            area = Aabb::around(points);
            if particles > most_particles {
                most_particles = particles;
                telling_time = self.time();
            }
            if self.time() >= last_hook && emitters().next().is_none() {
                self.duration = self.time();
                break;
            }
            if self.time() >= last_hook + EFFECTS_WATCHED_FOR {
                self.duration = self.time().max(ENDLESS_SECONDS);
                break;
            }
            self.step();
        }
        self.duration = self.duration.min(LONGEST_SECONDS);
        self.bounds = Sphere::new(area.centre(), area.radius());
        telling_time
    }

    fn part_corners(&self) -> impl Iterator<Item = Vec3> {
        self.shapes().into_iter().flat_map(|shape| shape.corners()).filter(|corner| corner.is_finite())
    }

    fn restart(&mut self) {
        self.tick = 0;
        self.effect_system = EffectSystem::without_sky(self.assets.clone());
        match &self.cast {
            Cast::Actor(actor) => {
                self.snapshot.objects = vec![actor.object.clone()];
                self.animator = actor.motion.as_ref().map(|motion| motion.animator(&self.assets)).unwrap_or_default();
                for cue in &actor.cues {
                    self.effect_system.cue(actor.object.guid, cue.clone());
                }
            }
            Cast::Place(block, _) => self.effect_system.set_landblocks(std::iter::once(&block.landblock)),
        }
        self.advance(0.0);
    }

    fn step(&mut self) {
        self.tick += 1;
        self.advance(f32::from(Self::TICKS_A_SECOND).recip());
    }

    fn advance(&mut self, seconds: f32) {
        let time = self.time();
        if let (Cast::Actor(actor), Some(object)) = (&self.cast, self.snapshot.objects.first_mut()) {
            let guid = object.guid;
            self.animator.advance(seconds, |hook| self.effect_system.cue(guid, Cue::Hook(hook.clone())));
            self.animator.pose(&mut object.pose);
            if actor.is_circling {
                object.position.frame.origin = Vec2::from_angle(time * CIRCLING_SPEED).extend(0.0);
            }
        }
        // Effects far from the eye stand still, so they are watched from the middle wherever the camera is.
        let eye = Position { cell: self.cell(), frame: Frame::at(self.bounds.origin) };
        self.effect_system.advance(&self.snapshot, &eye, seconds);
    }

    /// Goes to the tick nearest to a time in seconds, which may be beyond [`Self::duration`].
    pub fn seek(&mut self, seconds: f32) {
        let wanted = (seconds * f32::from(Self::TICKS_A_SECOND)).round() as u32;
        if wanted < self.tick {
            self.restart();
        }
        while self.tick < wanted {
            self.step();
        }
    }

    /// In seconds from the start.
    pub fn time(&self) -> f32 {
        self.tick as f32 / f32::from(Self::TICKS_A_SECOND)
    }

    /// The seconds that it takes to show all that it does. It is 0 for what stands still.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// The sphere around all that it shows, at any time.
    pub fn bounds(&self) -> Sphere {
        self.bounds
    }

    pub(super) fn actor(&self) -> Option<&Actor> {
        if let Cast::Actor(actor) = &self.cast { Some(actor) } else { None }
    }

    /// The one indoor cell that it shows, if it shows only one.
    pub(super) fn room(&self) -> Option<&IndoorCell> {
        if let Cast::Place(block, Some(cell)) = &self.cast { block.landblock.indoor_cell(*cell) } else { None }
    }

    fn cell(&self) -> CellId {
        match &self.cast {
            Cast::Actor(_) => ORIGIN.cell,
            Cast::Place(block, room) => room.unwrap_or(block.landblock.id().cell(1)),
        }
    }

    /// A model faces north, so it is seen from there. A place is seen from the south, as on a map.
    pub fn usual_orbit(&self) -> Orbit {
        match &self.cast {
            Cast::Actor(_) => Orbit::from_angles(27.0, 20.0),
            Cast::Place(_, Some(_)) => Orbit::from_angles(153.0, 48.0),
            Cast::Place(_, None) => Orbit::from_angles(166.0, 38.0),
        }
    }

    /// `aspect` is the picture's width over its height.
    pub fn camera(&self, orbit: &Orbit, aspect: f32) -> Camera {
        orbit.camera(self.cell(), self.bounds, aspect)
    }

    /// What to draw at this moment.
    pub fn scene<'a>(&'a self, camera: Camera, lines: &'a [Line]) -> Scene<'a> {
        let extent = match &self.cast {
            Cast::Actor(_) => Extent::Objects,
            Cast::Place(_, Some(_)) => Extent::IndoorCell,
            Cast::Place(_, None) => Extent::Landblock,
        };
        Scene {
            extent,
            lines,
            effect_system: Some(&self.effect_system),
            ..Scene::around(camera, &self.snapshot.objects)
        }
    }
}
