//! The time for which the server moves the player, as for a swing or an approach, and the keys' return after it.

use super::{Event, Game, Phase};
use crate::motion::InterpretedMotion;
use crate::world::MoveTo;
use glam::Vec3;
use std::time::Duration;

/// ACE gives up on an approach after this long, and does not tell the player to stop.
const LONGEST_APPROACH: Duration = Duration::from_secs(15);
/// ACE looks ten times a second whether the player has arrived. A report of the keys before then calls the action off.
const ARRIVAL_NOTICED_WITHIN: Duration = Duration::from_millis(300);

#[derive(Clone, Copy)]
pub(super) struct ServerControl {
    since: Duration,
    /// The keys do not return before this.
    until: Duration,
    /// Whether the player was being led or turned in the last tick.
    was_led: bool,
}

impl Game {
    /// The server has given the player a motion.
    pub(super) fn yield_to_server(&mut self) {
        // A recorded player goes where its own client said, and that may not have stuck to anything.
        if self.is_spectating()
            && let Some(player) = self.world.player_mut()
            && matches!(player.move_to(), Some(MoveTo::Stick { .. }))
        {
            player.set_motion(player.interpreted_motion());
        }
        let was_led = self.is_led();
        self.movement.yield_to(ServerControl { since: self.now, until: self.now, was_led });
        self.events.push_back(Event::Interrupted);
    }

    pub(super) fn is_led(&self) -> bool {
        let move_to = self.world.player().and_then(|player| player.move_to());
        matches!(move_to, Some(MoveTo::Approach(_) | MoveTo::Face { .. }))
    }

    /// Stops a player whom the server has given up leading.
    pub(super) fn end_approach(&mut self) {
        if let Some(player) = self.world.player_mut()
            && matches!(player.move_to(), Some(MoveTo::Approach(_)))
        {
            player.set_motion(InterpretedMotion::default());
        }
    }

    /// Call this after each step of the physics.
    pub(super) fn watch_server_control(&mut self) {
        let Some(mut control) = self.movement.server_control.filter(|_| self.phase == Phase::Playing) else { return };
        if self.now >= control.since + LONGEST_APPROACH {
            self.end_approach();
        }
        let is_led = self.is_led();
        if is_led || control.was_led {
            control.until = self.now + ARRIVAL_NOTICED_WITHIN;
        }
        if std::mem::replace(&mut control.was_led, is_led) && !is_led {
            self.report_position_now();
        }
        self.movement.server_control = Some(control);
        if self.now >= control.until && self.is_server_motion_over() {
            self.resume_steering();
        }
    }

    fn is_server_motion_over(&self) -> bool {
        let Some(player) = self.world.player().filter(|_| !self.interactions.is_dead) else { return false };
        let motion = player.interpreted_motion();
        // The server ends a pose, such as aiming or stooping, with another motion.
        let holds_pose = motion.state.is_some() && motion.velocity() == Vec3::ZERO;
        let is_left_sticking = player.move_to().is_some() && self.movement.is_idle();
        !holds_pose && !is_left_sticking && !player.is_animating()
    }
}
