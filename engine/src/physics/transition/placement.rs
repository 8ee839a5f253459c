//! Finding space for a mover that has no path, and for a camera.

use super::path::{MOST_STEPS, STEP_ATTEMPTS};
use super::{InsertType, Transition, TransitionResult, TransitionState};
use crate::physics::{ContactState, LANDING_Z, Mover, MoverFlags, PhysicsWorld};
use crate::space::{Guid, Position};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// How far from the position that was asked for a mover may be put.
const SEARCH_RADIUS: f32 = 4.0;
/// The least gap between the positions that are tried, which is a human's radius.
const LEAST_SPACING: f32 = 0.48;

impl PhysicsWorld {
    /// Begins a test of a mover that touches nothing.
    fn transition_at<'a>(&'a self, mover: &'a Mover, position: &Position) -> Option<Transition<'a>> {
        Some(Transition::new(self, self.block_with(position.cell)?, mover, position, &ContactState::default()))
    }

    /// Stands a mover at a position, or as near to it as there is room.
    #[doc(alias = "find_placement_position")]
    pub fn place(&self, mover: &Mover, position: &Position) -> Option<TransitionResult> {
        let position = self.locate(position, mover.lower.origin)?;
        let mut transition = self.transition_at(mover, &position)?;
        let settles = |transition: &mut Transition<'_>| {
            (0..2).any(|_| transition.insert_into_cell(STEP_ATTEMPTS) == TransitionState::Ok)
        };
        if transition.with_insert_type(InsertType::InitialPlacement, settles) {
            transition.cur_pos = transition.check_pos;
        }
        if !transition.with_insert_type(InsertType::Placement, Transition::find_placement_pos) {
            return None;
        }
        transition.cur_pos = transition.check_pos;
        if !mover.flags.contains(MoverFlags::MISSILE) {
            if transition.find_floor(mover.step_down, LANDING_Z) {
                transition.cur_pos = transition.check_pos;
            } else {
                transition.result.contact = None;
            }
        }
        transition.result.collision_normal = None;
        Some(transition.finish(true))
    }

    /// Whether a mover at exactly this position overlaps nothing.
    pub fn has_room(&self, mover: &Mover, position: &Position) -> bool {
        self.transition_at(mover, position).is_some_and(|mut transition| {
            transition.with_insert_type(InsertType::Placement, |transition| transition.fits_at(Vec3::ZERO))
        })
    }

    /// Whether a mover at exactly this position is inside one live object, solid or not.
    #[doc(alias = "check_collision")]
    pub(crate) fn overlaps(&self, mover: &Mover, position: &Position, guid: Guid) -> bool {
        let Some(obstacle) = self.live_object(guid) else { return false };
        let Some(mut transition) = self.transition_at(mover, position) else {
            return false;
        };
        transition.insert_type = InsertType::Placement;
        transition.collide_with_shapes(obstacle, false) != TransitionState::Ok
    }

    /// How far a ball can go in a straight line before it touches anything, as a camera on its boom does.
    pub fn reach(&self, radius: f32, from: &Position, offset: Vec3) -> Position {
        const REFINEMENTS: u32 = 6;
        let ball = Mover::missile(radius);
        let Some(mut transition) = self.transition_at(&ball, from) else { return *from };
        transition.insert_type = InsertType::Placement;
        let steps = (offset.length() / radius).ceil().min(MOST_STEPS);
        let mut advance = |stride: Vec3| {
            transition.check_pos = transition.cur_pos;
            transition.shift(stride);
            let is_clear = transition.insert_into_cell(1) == TransitionState::Ok;
            if is_clear {
                transition.cur_pos = transition.check_pos;
            }
            is_clear
        };
        if !(0..steps as u32).all(|_| advance(offset / steps)) {
            for halvings in 1..=REFINEMENTS {
                advance(offset / steps / (1 << halvings) as f32);
            }
        }
        transition.finish(true).position
    }
}

impl Transition<'_> {
    fn fits_at(&mut self, offset: Vec3) -> bool {
        self.check_pos = self.cur_pos;
        self.result.contact = None;
        self.shift(offset);
        self.transitional_insert(STEP_ATTEMPTS) == TransitionState::Ok
    }

    /// Tries the position itself, then rings around it, each clockwise from north.
    fn find_placement_pos(&mut self) -> bool {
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
