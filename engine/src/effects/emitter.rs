//! A source of particles, which hangs from a part of its owner.

use super::PosedObject;
use super::particle::{Particle, ParticleState};
use super::script_log::EmitterEntry;
use crate::dat::Id;
use crate::dat::records::{EmitterHook, EmitterType, GfxObj, ParticleEmitter};
use crate::probe::PlacedEmitter;
use crate::space::{CellId, Frame, LandblockId, Position};
use glam::Vec3;
use rand::Rng;

const MOST_PARTICLES: i32 = 4096;
/// The clock is set back by this, so that it stays exact in an emitter that runs for days.
const CLOCK_SPAN: f32 = 1024.0;

/// One emitter, with the particles that it has alive.
#[doc(alias = "ParticleEmitter")]
pub struct Emitter {
    info: ParticleEmitter,
    /// What later hooks call this emitter, unless 0.
    pub(super) name: u32,
    pub(super) entry: EmitterEntry,
    part: u32,
    offset: Vec3,
    /// The landblock in whose frame its points are.
    home: LandblockId,
    cell: CellId,
    anchor: Frame,
    particles: Vec<Particle>,
    clock: f32,
    age: f64,
    born: i32,
    last_birth_time: f32,
    last_birth_origin: Vec3,
    is_stopped: bool,
    is_frozen: bool,
    /// The radius around the anchor that holds the middles of its particles.
    reach: f32,
}

impl Emitter {
    pub(super) fn new(
        info: &ParticleEmitter,
        hook: &EmitterHook,
        posed: &PosedObject<'_>,
        random: &mut impl Rng,
    ) -> Self {
        let mut emitter = Self {
            info: ParticleEmitter { max_particles: info.max_particles.clamp(0, MOST_PARTICLES), ..info.clone() },
            name: hook.emitter_id,
            entry: EmitterEntry::default(),
            part: hook.part_index,
            offset: hook.offset.sanitised().origin,
            home: posed.position.cell.landblock(),
            cell: posed.position.cell,
            anchor: Frame::IDENTITY,
            particles: Vec::new(),
            clock: 0.0,
            age: 0.0,
            born: 0,
            last_birth_time: 0.0,
            last_birth_origin: Vec3::ZERO,
            is_stopped: false,
            is_frozen: false,
            reach: 0.0,
        };
        emitter.advance(&PosedObject { is_watched: true, ..*posed }, 0.0);
        emitter.last_birth_origin = emitter.anchor.origin;
        for _ in 0..info.initial_particles.min(emitter.info.max_particles) {
            emitter.emit(random);
        }
        emitter
    }

    fn is_endless(&self) -> bool {
        self.info.total_particles <= 0 && self.info.total_seconds <= 0.0
    }

    /// What the probe says of it, given its number in the log and how many parts its owner has.
    pub(super) fn placement(&self, id: u32, parts: usize) -> PlacedEmitter {
        let Position { cell, frame } = self.position();
        PlacedEmitter {
            id,
            run: self.entry.run,
            info: self.info.id.0,
            part: u16::try_from(self.part).ok().map(u32::from),
            parts: parts as u32,
            is_endless: self.is_endless(),
            cell,
            origin: frame.origin,
        }
    }

    /// The record that it was made from.
    pub fn id(&self) -> Id<ParticleEmitter> {
        Id::new(self.info.id.0)
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub(super) fn advance(&mut self, posed: &PosedObject<'_>, seconds: f32) {
        self.is_frozen = !posed.is_watched && self.is_endless() && !self.is_stopped;
        if !self.is_frozen {
            let root = Frame { origin: posed.position.origin_in(self.home), ..posed.position.frame };
            let part = posed.model.anchor(&root, posed.scale, posed.pose, self.part);
            self.anchor = Frame { origin: part.to_global(self.offset), ..part };
            self.cell = posed.position.cell;
            self.clock += seconds;
            self.age += f64::from(seconds);
        }
    }

    fn emit(&mut self, random: &mut impl Rng) {
        let particle = Particle::new(&self.info, &self.anchor, self.clock, random);
        self.reach = self.reach.max(particle.reach(self.info.particle_type));
        self.particles.push(particle);
        self.born = self.born.saturating_add(1);
        self.last_birth_time = self.clock;
        self.last_birth_origin = self.anchor.origin;
    }

    /// Removes dead particles, and emits at most one. Returns whether there is any more to come or to see.
    pub(super) fn update_particles(&mut self, random: &mut impl Rng) -> bool {
        if self.is_frozen {
            return true;
        }
        if self.clock > CLOCK_SPAN {
            self.clock -= CLOCK_SPAN;
            self.last_birth_time -= CLOCK_SPAN;
            for particle in &mut self.particles {
                particle.birth -= CLOCK_SPAN;
            }
        }
        let mut index = 0;
        while let Some(particle) = self.particles.get(index) {
            if particle.is_alive(self.clock) {
                index += 1;
            } else {
                self.particles.swap_remove(index);
            }
        }
        let info = &self.info;
        self.is_stopped |= info.total_seconds > 0.0 && self.age > info.total_seconds
            || info.total_particles > 0 && self.born >= info.total_particles;
        let since = match info.emitter_type {
            EmitterType::BirthratePerMetre => self.anchor.origin.distance(self.last_birth_origin),
            _ => self.clock - self.last_birth_time,
        };
        if !self.is_stopped && f64::from(since) > info.birthrate && (self.particles.len() as i32) < info.max_particles {
            self.emit(random);
        }
        !self.is_stopped || !self.particles.is_empty()
    }

    /// What each particle looks like. The other model is for retail's software renderer, and never stands in for it.
    pub fn model(&self) -> Id<GfxObj> {
        self.info.hw_gfx_obj_id
    }

    /// Where the emitter is, in its owner's cell.
    pub fn position(&self) -> Position {
        let origin = self.anchor.origin + self.cell.landblock().offset_to(self.home);
        Position { cell: self.cell, frame: Frame { origin, ..self.anchor } }
    }

    /// The landblock in whose frame its particles are.
    pub fn home(&self) -> LandblockId {
        self.home
    }

    /// How far from it a particle's middle can be, and the largest scale that one can have.
    pub fn reach(&self) -> (f32, f32) {
        let ends = [self.particles.first(), self.particles.last()]
            .into_iter()
            .flatten()
            .filter(|_| !self.info.is_parent_local);
        // Those of a moving emitter lie along its path, in no order, so twice the ends' distance is allowed.
        let trail = ends.map(|particle| particle.start.distance(self.anchor.origin)).fold(0.0, f32::max);
        let largest = self.info.start_scale.max(self.info.final_scale) + self.info.scale_rand.abs();
        (self.reach + 2.0 * trail, largest.clamp(0.1, 10.0))
    }

    /// Whether it has particles to draw.
    pub fn is_showing(&self) -> bool {
        !self.is_frozen && !self.particles.is_empty()
    }

    /// Each particle as it is now. One that has died since the last birth tick is still there, with no opacity.
    #[inline]
    pub fn particle_states(&self) -> impl Iterator<Item = ParticleState> {
        let drag = if self.info.is_parent_local { self.anchor.origin } else { Vec3::ZERO };
        let kind = self.info.particle_type;
        let now = self.clock;
        self.particles.iter().map(move |particle| particle.at(kind, now, drag))
    }
}
