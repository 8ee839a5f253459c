//! Turns the player by the mouse, no faster than retail does, and tells others of it as a turn.

use super::{Game, Refusal, TICK};
use crate::motion::{FASTEST_MOUSE_TURN_RATE, TURN_SPEED};
use crate::space::shortest_turn;
use std::time::Duration;

/// A mouse moves in fits and starts, so its speed is averaged over this many ticks.
const TICKS_PER_SAMPLE: u8 = 3;
/// Retail sends the speed of a mouse turn twice a second. This is a little less, so that every fifth sample is sent.
const REPORT_SPEED_EVERY: Duration = Duration::from_millis(450);
/// A slower turn than this is none.
const SLOWEST_RATE: f32 = 0.02;

/// A turn that is under way. Angles are in degrees clockwise.
#[derive(Clone, Copy, Default)]
pub(super) struct MouseTurn {
    heading: f32,
    remaining: f32,
    /// How far it has turned in this sample, which has lasted for `ticks`.
    turned: f32,
    ticks: u8,
}

impl MouseTurn {
    /// The heading at which it will end.
    pub(super) fn goal(self) -> f32 {
        self.heading + self.remaining
    }
}

impl Game {
    /// A turn key comes before the mouse, and so does a server that is steering the player.
    fn can_turn_by_mouse(&self) -> bool {
        self.movement.controls.turn == 0 && self.world.player().is_some_and(|player| player.move_to().is_none())
    }

    pub(super) fn turn_by(&mut self, degrees: f32) -> Result<(), Refusal> {
        if !degrees.is_finite() {
            return Err(Refusal::NotFinite);
        }
        let heading = self.state().position().ok_or(Refusal::NotInWorld)?.frame.heading();
        if self.can_turn_by_mouse() {
            let turn = self.movement.mouse_turn.get_or_insert(MouseTurn { heading, ..MouseTurn::default() });
            turn.remaining = shortest_turn(turn.remaining + degrees);
        }
        Ok(())
    }

    /// Call this after each step of the physics. It overrules the turn of the animation, which goes at the reported
    /// rate.
    pub(super) fn advance_mouse_turn(&mut self) {
        let Some(mut turn) = self.movement.mouse_turn.take() else { return };
        if !self.can_turn_by_mouse() {
            return self.show_mouse_turn(0.0);
        }
        let degrees_per_tick = TURN_SPEED.to_degrees() * TICK.as_secs_f32();
        let widest_step = FASTEST_MOUSE_TURN_RATE * degrees_per_tick;
        let step = turn.remaining.clamp(-widest_step, widest_step);
        turn.heading = (turn.heading + step).rem_euclid(360.0);
        turn.remaining -= step;
        turn.turned += step;
        turn.ticks += 1;
        if let Some(player) = self.world.player_mut() {
            player.face(turn.heading);
        }
        if turn.ticks == TICKS_PER_SAMPLE {
            let rate = turn.turned / (degrees_per_tick * f32::from(TICKS_PER_SAMPLE));
            if rate.abs() < SLOWEST_RATE && turn.remaining == 0.0 {
                return self.show_mouse_turn(0.0);
            }
            turn = MouseTurn { turned: 0.0, ticks: 0, ..turn };
            if self.now >= self.movement.next_mouse_speed_at {
                self.movement.next_mouse_speed_at = self.now + REPORT_SPEED_EVERY;
                self.show_mouse_turn(rate);
            } else if rate * self.movement.mouse_turn_rate <= 0.0 {
                // Others must not see it go on the wrong way until its speed may be sent.
                self.show_mouse_turn(0.0);
            }
        }
        self.movement.mouse_turn = Some(turn);
    }

    /// Plays a turn at this rate, and reports it.
    pub(super) fn show_mouse_turn(&mut self, rate: f32) {
        let is_news = rate != 0.0 || self.movement.mouse_turn_rate != 0.0;
        // A report of the keys would call off what the server is doing, so then only positions tell of the turn.
        if !is_news || self.movement.server_control.is_some() {
            return self.report_heading_if_sharp();
        }
        self.movement.mouse_turn_rate = rate;
        self.take_up_keys();
        if rate == 0.0 {
            self.movement.reports.owe_position();
        }
    }
}
