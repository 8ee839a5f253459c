//! Turns the player to a heading by holding a turn key for just long enough, so that others see an ordinary turn.

use super::{Game, Refusal, TICK};
use crate::motion::Controls;
use crate::space::shortest_turn;

/// A turn to a heading that is under way. Angles are in degrees clockwise from north.
#[derive(Clone, Copy)]
pub(super) struct Facing {
    heading: f32,
    goal: f32,
}

/// The degrees that a turn key turns the player in a tick.
fn widest_step(keys: Controls) -> f32 {
    keys.turn_speed().to_degrees() * TICK.as_secs_f32()
}

impl Facing {
    /// Adds the turn key. What can be turned in one tick needs none, as no key is held so briefly.
    fn press(self, keys: Controls) -> Controls {
        let remaining = shortest_turn(self.goal - self.heading);
        let turn = if remaining.abs() > widest_step(keys) { remaining.signum() as i8 } else { 0 };
        Controls { turn, ..keys }
    }
}

impl Game {
    /// Begins a turn, or changes its goal. Returns `keys` with the turn key that it needs.
    pub(super) fn begin_facing(&mut self, goal: f32, keys: Controls) -> Result<Controls, Refusal> {
        if !goal.is_finite() {
            return Err(Refusal::NotFinite);
        }
        let heading = self.state().position().ok_or(Refusal::NotInWorld)?.frame.heading();
        if self.movement.mouse_turn.take().is_some() {
            self.show_mouse_turn(0.0);
        }
        Ok(self.movement.facing.insert(Facing { heading, goal: goal.rem_euclid(360.0) }).press(keys))
    }

    /// Call this after each step of the physics. It overrules the turn of the animation, so as to end exactly.
    pub(super) fn advance_facing(&mut self) {
        let Some(Facing { heading, goal }) = self.movement.facing else { return };
        let keys = self.movement.controls;
        let has_arrived = keys.turn == 0;
        let heading = if has_arrived { goal } else { heading + f32::from(keys.turn) * widest_step(keys) };
        if let Some(player) = self.world.player_mut() {
            player.face(heading);
        }
        if has_arrived {
            self.movement.facing = None;
            self.report_heading_if_sharp();
        } else {
            let keys = self.movement.facing.insert(Facing { heading, goal }).press(keys);
            self.steer(keys);
        }
    }
}
