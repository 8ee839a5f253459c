//! Finding space for a mover that has no path, and for a camera.

use super::path::STEP_ATTEMPTS;
use super::{Outcome, Query, Swept, Transition};
use crate::physics::{Footing, LANDING_Z, Mover, MoverFlags, PhysicsWorld};
use crate::space::Position;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// How far from the position that was asked for a mover may be put.
const SEARCH_RADIUS: f32 = 4.0;
/// The least gap between the positions that are tried, which is a human's radius.
const LEAST_SPACING: f32 = 0.48;

impl PhysicsWorld {
    /// Stands a mover at a position, or as near to it as there is room.
    #[doc(alias = "find_placement_position")]
    pub fn place(&self, mover: &Mover, position: &Position) -> Option<Swept> {
        let position = self.locate(position, mover.lower.origin)?;
        let mut sweep = Transition::new(self, mover, &position, &Footing::default())?;
        let settles = |sweep: &mut Transition<'_>| (0..2).any(|_| sweep.offer(STEP_ATTEMPTS) == Outcome::Ok);
        if sweep.asking(Query::InitialPlacement, settles) {
            sweep.current = sweep.trial;
        }
        if !sweep.asking(Query::Placement, Transition::search_outwards) {
            return None;
        }
        sweep.current = sweep.trial;
        if !mover.flags.contains(MoverFlags::MISSILE) {
            if sweep.reach_down(mover.step_down, LANDING_Z) {
                sweep.current = sweep.trial;
            } else {
                sweep.result.contact = None;
            }
        }
        sweep.result.collision_normal = None;
        Some(sweep.finish(true))
    }

    /// Whether a mover at exactly this position overlaps nothing.
    pub fn has_room(&self, mover: &Mover, position: &Position) -> bool {
        Transition::new(self, mover, position, &Footing::default())
            .is_some_and(|mut sweep| sweep.asking(Query::Placement, |sweep| sweep.fits_at(Vec3::ZERO)))
    }

    /// How far a ball can go in a straight line before it touches anything, as a camera on its boom does.
    pub fn reach(&self, radius: f32, from: &Position, offset: Vec3) -> Position {
        const REFINEMENTS: u32 = 6;
        let ball = Mover::missile(radius);
        let Some(mut sweep) = Transition::new(self, &ball, from, &Footing::default()) else { return *from };
        sweep.query = Query::Placement;
        let steps = (offset.length() / radius).ceil().min(1000.0);
        let mut advance = |stride: Vec3| {
            sweep.trial = sweep.current;
            sweep.trial.origin += stride;
            let is_clear = sweep.offer(1) == Outcome::Ok;
            if is_clear {
                sweep.current = sweep.trial;
            }
            is_clear
        };
        if !(0..steps as u32).all(|_| advance(offset / steps)) {
            for halvings in 1..=REFINEMENTS {
                advance(offset / steps / (1 << halvings) as f32);
            }
        }
        sweep.finish(true).position
    }
}

impl Transition<'_> {
    fn fits_at(&mut self, offset: Vec3) -> bool {
        self.trial = self.current;
        self.result.contact = None;
        self.trial.origin += offset;
        self.resolve(STEP_ATTEMPTS) == Outcome::Ok
    }

    /// Tries the position itself, then rings around it, each clockwise from north.
    fn search_outwards(&mut self) -> bool {
        let spacing = self.radius().max(LEAST_SPACING);
        let rings = (SEARCH_RADIUS / spacing).ceil();
        let mut offsets = (1..=rings as u32).flat_map(|ring| {
            let distance = SEARCH_RADIUS * ring as f32 / rings;
            let count = (PI * distance / spacing).ceil() * 2.0;
            (0..count as u32).map(move |index| Vec2::from_angle(-TAU * index as f32 / count).rotate(Vec2::Y) * distance)
        });
        self.fits_at(Vec3::ZERO) || offsets.any(|offset| self.fits_at(offset.extend(0.0)))
    }
}
