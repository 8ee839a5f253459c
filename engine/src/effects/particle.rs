//! A particle's whole life is settled at its birth, and where it is follows from its age.

use crate::dat::records::{ParticleEmitter, ParticleType, ParticleType::*};
use crate::space::Frame;
use glam::Vec3;
use rand::{Rng, RngExt};

/// `a`, `b` and `c` are the record's three vectors, whose meaning depends on the particle's type.
pub(super) struct Particle {
    /// Where it was born, or for one that its emitter drags along, how far from the emitter.
    pub start: Vec3,
    pub birth: f32,
    a: Vec3,
    life: f32,
    b: Vec3,
    c: Vec3,
    /// The scale and the opacity each have a value at birth and one at death.
    scale: [f32; 2],
    opacity: [f32; 2],
    offset: f32,
}

/// A particle at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ParticleState {
    pub point: Vec3,
    /// Its rotation, as an axis that is as long as the angle.
    pub turn: Vec3,
    pub scale: f32,
    pub opacity: f32,
}

fn between(low: f32, high: f32, random: &mut impl Rng) -> f32 {
    low + (high - low) * random.random::<f32>()
}

fn direction(random: &mut impl Rng) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|_| between(-1.0, 1.0, random)))
}

impl Particle {
    pub(super) fn new(info: &ParticleEmitter, anchor: &Frame, now: f32, random: &mut impl Rng) -> Self {
        let kind = info.particle_type;
        let turn = anchor.orientation;
        let across = direction(random).reject_from_normalized(info.offset_dir.normalize_or_zero()).normalize_or_zero();
        let mut offset = turn * across * between(info.min_offset, info.max_offset, random);
        let vectors =
            [(info.a, info.min_a, info.max_a), (info.b, info.min_b, info.max_b), (info.c, info.min_c, info.max_c)];
        let [a, b, c] = vectors.map(|(vector, least, most)| vector * between(least, most, random));
        let (a, b, c) = match kind {
            LocalVelocity | ParabolicLvGa | ParabolicLvGaGr | Swarm => (turn * a, b, c),
            ParabolicLvLa | ParabolicLvLaLr => (turn * a, turn * b, turn * c),
            Explode => (a, b, (direction(random) * c).normalize_or_zero()),
            Implode => {
                offset *= c;
                (a, b, offset)
            }
            _ => (a, b, c),
        };
        let mut about = |value: f32, spread: f32| value + between(-spread, spread, random);
        Self {
            start: if info.is_parent_local { offset } else { anchor.origin + offset },
            birth: now,
            life: about(info.lifespan as f32, info.lifespan_rand as f32),
            scale: [info.start_scale, info.final_scale].map(|scale| about(scale, info.scale_rand).clamp(0.1, 10.0)),
            opacity: [info.start_trans, info.final_trans]
                .map(|translucency| 1.0 - about(translucency, info.trans_rand).clamp(0.0, 1.0)),
            offset: offset.length(),
            a,
            b,
            c,
        }
    }

    #[inline]
    pub(super) fn is_alive(&self, now: f32) -> bool {
        now - self.birth < self.life
    }

    /// The furthest that it gets from where its emitter was.
    pub(super) fn reach(&self, kind: ParticleType) -> f32 {
        let [a, b, c] = [self.a, self.b, self.c].map(Vec3::length);
        let time = self.life;
        self.offset
            + match kind {
                Swarm => a * time + c,
                Explode => (b * time + 2.0 * a) * time,
                Implode => c + b * time * time,
                _ => (a + b * time / 2.0) * time,
            }
    }

    #[inline(always)]
    pub(super) fn at(&self, kind: ParticleType, now: f32, drag: Vec3) -> ParticleState {
        let &Self { a, b, c, .. } = self;
        let t = now - self.birth;
        let moved = match kind {
            Still | Other(_) => Vec3::ZERO,
            LocalVelocity | GlobalVelocity => a * t,
            Swarm => a * t + c * Vec3::new((b.x * t).cos(), (b.y * t).sin(), (b.z * t).cos()),
            Explode => (b * t + c * a.x + Vec3::Z * a.z) * t,
            Implode => c * (a.x * t).cos() + b * t * t,
            _ => (a + b * (t / 2.0)) * t,
        };
        let share = (t / self.life).min(1.0);
        let run = |[from, to]: [f32; 2]| from + (to - from) * share;
        let turn = if matches!(kind, ParabolicLvGaGr | ParabolicLvLaLr | ParabolicGvGaGr) { c * t } else { Vec3::ZERO };
        ParticleState {
            point: self.start + drag + moved,
            turn,
            scale: run(self.scale),
            opacity: if t < self.life { run(self.opacity) } else { 0.0 },
        }
    }
}
