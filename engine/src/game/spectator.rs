//! A game that only listens, to what a recorded client and its server said to each other.

use super::{Command, Game, Phase};
use crate::net::messages::{ClientMessage, GameAction, GameEvent, Jump, PositionReport, ServerMessage};
use crate::physics::Blocks;
use crate::space::Position;
use std::{collections::VecDeque, sync::Arc, time::Duration};

/// How many of the client's reports the server's echo may be behind.
const REPORTS_KEPT: usize = 32;
/// An echo this near to a report is that report, as the server's physics left it.
const SAME_PLACE: f32 = 0.5;

#[derive(Default)]
pub(super) struct Spectator {
    reports: VecDeque<Position>,
    /// The server ignores positions from a teleport until the client says that it has arrived.
    is_in_portal: bool,
    has_left: bool,
    /// Kept only during a rehearsal.
    pub rehearsed: Option<Vec<ClientMessage>>,
}

/// Either of these may come first.
fn begins_life(message: &ServerMessage) -> bool {
    matches!(
        message,
        ServerMessage::PlayerCreate { .. } | ServerMessage::GameEvent { event: GameEvent::PlayerDescription(_), .. }
    )
}

impl Game {
    /// Whether a server's message is one that brings a player into the world.
    pub(crate) fn begins_life(payload: &[u8]) -> bool {
        crate::wire::Reader::new(payload).read().is_ok_and(|message| begins_life(&message))
    }

    pub(crate) fn spectating(blocks: Arc<Blocks>) -> Self {
        let mut game = Self::with_role(blocks, super::Role::Spectator(Spectator::default()), Duration::ZERO);
        game.enter_phase(Phase::Playing);
        game
    }

    /// What a command would send at this point of a replay. A game that is connected does nothing.
    pub fn rehearse(&mut self, command: Command) -> Vec<ClientMessage> {
        let Some(spectator) = self.spectator() else { return Vec::new() };
        spectator.rehearsed = Some(Vec::new());
        self.carry_out(command);
        self.spectator().and_then(|spectator| spectator.rehearsed.take()).unwrap_or_default()
    }

    fn spectator(&mut self) -> Option<&mut Spectator> {
        if let super::Role::Spectator(spectator) = &mut self.role { Some(spectator) } else { None }
    }

    /// Whether the recorded player has yet to enter the world, or has left it.
    pub(crate) fn is_between_lives(&self) -> bool {
        self.world.player().is_none() || matches!(self.role, super::Role::Spectator(Spectator { has_left: true, .. }))
    }

    /// The world stays as it was last seen until the next login begins.
    pub(crate) fn overhear_departure(&mut self) {
        self.spectator().into_iter().for_each(|spectator| spectator.has_left = true);
        self.steer(Default::default());
    }

    pub(crate) fn overhear_server(&mut self, payload: &[u8]) {
        let (Some(message), Some(spectator)) = (self.decode(payload), self.spectator()) else { return };
        match message {
            ServerMessage::CharacterLogOff => self.overhear_departure(),
            ServerMessage::PlayerTeleport { .. } => spectator.is_in_portal = true,
            _ if spectator.has_left && begins_life(&message) => {
                *spectator = Spectator::default();
                self.begin_afresh();
            }
            _ => {}
        }
        self.take_in(&message);
    }

    pub(crate) fn overhear_client(&mut self, payload: &[u8]) {
        let (Some(ClientMessage::GameAction { action, .. }), Some(spectator)) =
            (self.decode(payload), self.spectator())
        else {
            return;
        };
        match action {
            GameAction::LoginComplete => spectator.is_in_portal = false,
            GameAction::AutonomousPosition(report) => self.follow_report(&report),
            GameAction::MoveToState { raw_motion_state, report } => {
                self.steer((&raw_motion_state).into());
                self.follow_report(&report);
            }
            GameAction::Jump(Jump { velocity, .. }) => {
                if let Some(player) = self.world.player_mut()
                    && let Some(position) = player.position()
                {
                    player.launch(position.frame.orientation * velocity);
                }
            }
            _ => {}
        }
    }

    fn follow_report(&mut self, report: &PositionReport) {
        let here = self.world.player().and_then(|player| player.position());
        let Some(spectator) = self.spectator().filter(|it| !it.is_in_portal && !it.has_left) else { return };
        if here.is_some_and(|here| report.is_in_reach_of(here.cell)) {
            spectator.reports.truncate(REPORTS_KEPT);
            spectator.reports.push_front(report.position);
            self.world.put_player(report.position);
        }
    }

    /// Where the server has the player is news if the client was not heard to say it.
    pub(super) fn follow_echo(&mut self, echo: Position) {
        let is_echo_of = |report: &Position| report.cell == echo.cell && report.offset_to(&echo).length() < SAME_PLACE;
        if self.spectator().is_some_and(|spectator| !spectator.reports.iter().any(is_echo_of)) {
            self.world.put_player(echo);
        }
    }
}
