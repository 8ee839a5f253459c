//! Finding room for a mover that has no path, and for a camera.

use super::{Outcome, Query, Swept, Transition};
use crate::physics::{Footing, LANDING_Z, Mover, MoverFlags, PhysicsWorld};
use crate::space::Position;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// How far from the spot that was asked for a mover may be put.
const SEARCH_RADIUS: f32 = 4.0;

impl PhysicsWorld {
    /// Stands a mover at a position, or as near to it as there is room.
    pub fn place(&self, mover: &Mover, position: &Position) -> Option<Swept> {
        let mut sweep = Transition::new(self, mover, &self.locate(position, mover.lower.origin)?, &Footing::default())?;
        let settles = |sweep: &mut Transition<'_>| (0..2).any(|_| sweep.offer(3) == Outcome::Clear);
        if sweep.asking(Query::Settle, settles) {
            sweep.current = sweep.trial;
        }
        if !sweep.asking(Query::Fit, Transition::search_outwards) {
            return None;
        }
        sweep.current = sweep.trial;
        if !mover.flags.contains(MoverFlags::MISSILE) {
            if sweep.reach_down(mover.step_down, LANDING_Z) {
                sweep.current = sweep.trial
            } else {
                sweep.result.contact = None
            }
        }
        sweep.result.collision_normal = None;
        Some(sweep.finish(true))
    }

    /// Whether a mover at exactly this position overlaps nothing.
    pub fn has_room(&self, mover: &Mover, position: &Position) -> bool {
        Transition::new(self, mover, position, &Footing::default())
            .is_some_and(|mut sweep| sweep.asking(Query::Fit, |sweep| sweep.fits_at(Vec3::ZERO)))
    }

    /// How far a ball can go in a straight line before it touches anything, as a camera on its boom does.
    pub fn reach(&self, radius: f32, from: &Position, offset: Vec3) -> Position {
        const REFINEMENTS: u32 = 6;
        let ball = Mover::missile(radius);
        let Some(mut sweep) = Transition::new(self, &ball, from, &Footing::default()) else { return *from };
        sweep.query = Query::Fit;
        let steps = (offset.length() / radius).ceil().min(1000.0);
        let mut advance = |stride: Vec3| {
            sweep.trial = sweep.current;
            sweep.trial.origin += stride;
            let is_clear = sweep.offer(1) == Outcome::Clear;
            sweep.current = if is_clear { sweep.trial } else { sweep.current };
            is_clear
        };
        if !(0..steps as u32).all(|_| advance(offset / steps)) {
            (1..=REFINEMENTS).for_each(|halvings| _ = advance(offset / steps / (1 << halvings) as f32));
        }
        sweep.finish(true).position
    }
}

impl Transition<'_> {
    fn fits_at(&mut self, offset: Vec3) -> bool {
        (self.trial, self.result.contact) = (self.current, None);
        self.trial.origin += offset;
        self.resolve(3) == Outcome::Clear
    }

    /// Tries the spot itself, then rings around it, each clockwise from north.
    fn search_outwards(&mut self) -> bool {
        let spacing = self.radius().max(0.48);
        let rings = (SEARCH_RADIUS / spacing).ceil();
        let mut offsets = (1..=rings as u32).flat_map(|ring| {
            let distance = SEARCH_RADIUS * ring as f32 / rings;
            let spots = (PI * distance / spacing).ceil() * 2.0;
            (0..spots as u32).map(move |spot| Vec2::from_angle(-TAU * spot as f32 / spots).rotate(Vec2::Y) * distance)
        });
        self.fits_at(Vec3::ZERO) || offsets.any(|offset| self.fits_at(offset.extend(0.0)))
    }
}
