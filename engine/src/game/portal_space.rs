//! From the start of a teleport, or the end of a login, until the player stands in the world.

use super::{Event, Game, Phase, Vital};
use crate::net::messages::{GameAction, PhysicsState};
use std::time::Duration;

/// ACE holds the surroundings back for a second after a teleport. Nothing can attack a player who has not come out.
const IN_PORTAL_FOR: Duration = Duration::from_millis(1500);
/// A player could not move on land that is still coming from the server.
/// ACE logs off one who stays in a portal for five minutes.
const LONGEST_WAIT_FOR_LAND: Duration = Duration::from_mins(4);

/// ACE revives a dead player 3 s after the teleport, and until then passes over its attacks in silence.
const LONGEST_WAIT_FOR_LIFE: Duration = Duration::from_secs(5);

/// What a player whose new position has come is still waiting for.
#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Surroundings {
        until: Duration,
    },
    /// ACE keeps the player hidden, and ignores its positions, until the landblock has loaded.
    BeingShown,
}

impl Game {
    pub(super) fn enter_portal_space(&mut self) {
        self.arrival = None;
        self.halt();
        self.deselect_what_stays_behind();
        self.enter_phase(Phase::InPortal);
    }

    /// A login or a teleport has put the player somewhere.
    pub(super) fn begin_arrival(&mut self) {
        if self.world.player().and_then(|player| player.position()).is_none() {
            return;
        }
        match self.phase {
            Phase::Playing if self.is_spectating() => self.arrive(),
            Phase::Entering(_) => self.arrival = Some(Arrival::Surroundings { until: self.now }),
            // The new position may come before the teleport's announcement.
            Phase::Playing | Phase::InPortal => {
                self.enter_portal_space();
                self.arrival = Some(Arrival::Surroundings { until: self.now + IN_PORTAL_FOR });
            }
            _ => {}
        }
    }

    pub(super) fn advance_arrival(&mut self) {
        if !matches!(self.phase, Phase::Entering(_) | Phase::InPortal) {
            self.arrival = None;
        }
        if matches!(self.arrival, Some(Arrival::Surroundings { until }) if until + self.further_wait() <= self.now) {
            self.act(GameAction::LoginComplete);
            if matches!(self.phase, Phase::Entering(_)) {
                // ACE tells of neither unless it is asked.
                self.act(GameAction::HouseQuery);
                self.act(GameAction::AllegianceUpdateRequest { on: false });
            }
            self.arrival = Some(Arrival::BeingShown);
        }
        if matches!(self.arrival, Some(Arrival::BeingShown))
            && self.world.player().is_some_and(|player| !player.state.contains(PhysicsState::HIDDEN))
        {
            self.arrive();
        }
    }

    /// How much longer than usual the player may have to stay in portal space.
    fn further_wait(&self) -> Duration {
        if self.is_waiting_for_land() {
            LONGEST_WAIT_FOR_LAND
        } else if self.interactions.is_dead && self.sheet.vital(Vital::Health) == 0 {
            LONGEST_WAIT_FOR_LIFE
        } else {
            Duration::ZERO
        }
    }

    fn arrive(&mut self) {
        let Some(position) = self.world.player().and_then(|player| player.position()) else { return };
        self.arrival = None;
        self.enter_phase(Phase::Playing);
        self.lobby.retrying = None;
        self.interactions.arrivals += 1;
        self.interactions.is_dead = false;
        self.resume_steering();
        self.events.push_back(Event::Arrived(position));
    }
}
