//! A game that only listens, to what a recorded client and its server said to each other.

use super::latecomer::Latecomer;
use super::{Command, CommandId, Game, Phase, Refusal};
use crate::motion::Controls;
use crate::net::Connection;
use crate::net::messages::{ClientMessage, GameAction, GameEvent, Jump, PositionReport, ServerMessage};
use crate::space::Position;
use crate::wire::Reader;
use std::collections::VecDeque;
use std::time::Duration;

/// Where a game's messages come from: a server, or a recording.
pub(super) enum Role {
    Player(Box<Connection>),
    Spectator(Spectator),
}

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
    latecomer: Latecomer,
    /// What would have been sent. It is kept only during a rehearsal.
    unsent: Option<Vec<ClientMessage>>,
}

impl Spectator {
    pub(super) fn note_unsent(&mut self, message: &ClientMessage) {
        if let Some(unsent) = &mut self.unsent {
            unsent.push(message.clone());
        }
    }
}

/// Either of these may come first.
fn begins_login(message: &ServerMessage) -> bool {
    matches!(
        message,
        ServerMessage::PlayerCreate { .. } | ServerMessage::GameEvent { event: GameEvent::PlayerDescription(_), .. }
    )
}

impl Game {
    /// Whether a server's message is one that brings a player into the world.
    pub(crate) fn begins_login(payload: &[u8]) -> bool {
        Reader::new(payload).read().is_ok_and(|message| begins_login(&message))
    }

    /// A game with no connection, which is told what each side has sent.
    pub fn spectating(dats: impl Into<super::PatchedDats>) -> Self {
        let mut game = Self::with_role(dats.into(), Role::Spectator(Spectator::default()), Duration::ZERO);
        game.enter_phase(Phase::Playing);
        game
    }

    /// Takes over what another game has been asked to show: its probes, its overlay and its cues.
    pub(crate) fn watch_like(&mut self, other: &Self) {
        let commands = [
            Command::SetProbes(other.world.probes()),
            Command::SetOverlay(other.world.watch.has_overlay),
            Command::SetCues(other.gives_cues),
        ];
        for command in commands {
            self.submit(command);
        }
    }

    /// What a command would send first at this point of a replay, or why it would be refused. It then takes the
    /// recorded server's replies for its own. A game that is connected refuses this.
    pub fn rehearse(&mut self, command: Command) -> Result<(CommandId, Vec<ClientMessage>), Refusal> {
        let spectator = self.spectator_mut().ok_or(Refusal::NotSpectating)?;
        spectator.unsent = Some(Vec::new());
        let accepted = self.command(command);
        let unsent = self.spectator_mut().and_then(|spectator| spectator.unsent.take());
        Ok((accepted?, unsent.unwrap_or_default()))
    }

    fn spectator(&self) -> Option<&Spectator> {
        if let Role::Spectator(spectator) = &self.role { Some(spectator) } else { None }
    }

    fn spectator_mut(&mut self) -> Option<&mut Spectator> {
        if let Role::Spectator(spectator) = &mut self.role { Some(spectator) } else { None }
    }

    pub(super) fn is_spectating(&self) -> bool {
        self.spectator().is_some()
    }

    pub(super) fn is_rehearsing(&self) -> bool {
        self.spectator().is_some_and(|spectator| spectator.unsent.is_some())
    }

    /// Whether the recorded player has yet to enter the world, or has left it.
    pub(crate) fn is_between_logins(&self) -> bool {
        self.world.player().is_none() || self.spectator().is_some_and(|spectator| spectator.has_left)
    }

    /// The world stays as it was last seen until the next login begins.
    pub(crate) fn overhear_departure(&mut self) {
        if let Some(spectator) = self.spectator_mut() {
            spectator.has_left = true;
        }
        self.follow_keys(&Controls::default().into());
    }

    /// Takes in one of the server's messages, as a [spectator](Self::spectating).
    pub fn overhear_server(&mut self, payload: &[u8]) {
        let Some(message) = self.decode(payload) else { return };
        let Some(spectator) = self.spectator_mut() else { return };
        match message {
            ServerMessage::CharacterLogOff => self.overhear_departure(),
            ServerMessage::PlayerTeleport { .. } => spectator.is_in_portal = true,
            _ if begins_login(&message) => {
                let had_stand_in = spectator.latecomer.note_login();
                if spectator.has_left || had_stand_in {
                    *spectator = Spectator { latecomer: Latecomer::NotNeeded, ..Spectator::default() };
                    self.forget_character();
                }
            }
            _ => {}
        }
        if let Some(stand_in) = self.spectator_mut().and_then(|spectator| spectator.latecomer.hear(&message)) {
            self.admit(stand_in);
        }
        self.take_in(&message);
    }

    fn admit(&mut self, stand_in: [ServerMessage; 2]) {
        for message in &stand_in {
            self.take_in(message);
        }
    }

    /// Takes in one of the client's messages, as a [spectator](Self::spectating).
    pub fn overhear_client(&mut self, payload: &[u8]) {
        let Some(ClientMessage::GameAction { action, .. }) = self.count_if_skipped(ClientMessage::overhear(payload))
        else {
            return;
        };
        if let GameAction::AutonomousPosition(report) | GameAction::MoveToState { report, .. } = &action
            && let Some(stand_in) = self.spectator_mut().and_then(|spectator| spectator.latecomer.hear_report(report))
        {
            self.admit(stand_in);
        }
        let Some(spectator) = self.spectator_mut() else { return };
        match action {
            GameAction::LoginComplete => spectator.is_in_portal = false,
            GameAction::AutonomousPosition(report) => self.follow_report(&report),
            GameAction::MoveToState { raw_motion_state, report } => {
                self.follow_keys(&raw_motion_state);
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
        let is_in_reach = self.state().position().is_some_and(|here| report.is_in_reach_of(here.cell));
        let Some(spectator) = self.spectator_mut() else { return };
        if is_in_reach && !spectator.is_in_portal && !spectator.has_left {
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
