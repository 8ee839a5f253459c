//! From the handshake to the world, and back out.

use super::{CharacterChoice, CommandError, Ending, Event, Game, Phase};
use crate::net::messages::{CharacterError, ClientMessage, ServerMessage};
use crate::net::{CONNECTION_TIMEOUT, Connection, NetError, excuse_stall};
use std::time::Duration;

/// A server that is there answers our echoes every 2 s.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// As long as retail waits, since a busy server can be slow to load a character.
pub(super) const ENTERING_TIMEOUT: Duration = Duration::from_secs(110);

impl Game {
    pub(super) fn enter_phase(&mut self, phase: Phase) {
        let timeout = match phase {
            // This is a little longer than the connection's own timeout, which gives the better explanation.
            Phase::LoggingIn | Phase::Creating | Phase::InPortal => Some(CONNECTION_TIMEOUT + Duration::from_secs(1)),
            Phase::Entering(_) => Some(ENTERING_TIMEOUT),
            // ACE takes some 6 s to log a character off, and 20 more for a player killer who has just fought.
            Phase::LoggingOut => Some(CONNECTION_TIMEOUT),
            Phase::Choosing | Phase::Playing | Phase::Over => None,
        };
        self.phase = phase;
        self.deadline = timeout.map(|timeout| self.now + timeout);
    }

    /// Whether the server has sent anything at all.
    pub fn has_heard_from_server(&self) -> bool {
        self.last_heard.is_some()
    }

    /// Whether the server has said nothing for longer than one that is there would.
    pub fn is_server_silent(&self) -> bool {
        self.last_heard.is_none_or(|heard_at| self.now > heard_at + LONGEST_SILENCE)
    }

    /// Neither an outage nor a stall of our own counts against a phase. The connection judges how long an outage may
    /// be.
    pub(super) fn extend_deadline(&mut self) {
        let last_tick = std::mem::replace(&mut self.last_tick, self.now);
        excuse_stall(&mut self.deadline, last_tick, self.now);
        if self.is_server_silent() && self.connection().is_some_and(Connection::is_confirmed) {
            self.deadline = self.deadline.map(|deadline| deadline + self.now.saturating_sub(last_tick));
        }
    }

    pub(super) fn check_deadline(&mut self) {
        // Nobody who is leaving for good should be kept waiting by a server that has gone.
        let is_left_waiting =
            self.phase == Phase::LoggingOut && self.choice != CharacterChoice::Lobby && self.is_server_silent();
        if !is_left_waiting && self.deadline.is_none_or(|deadline| self.now < deadline) {
            return;
        }
        self.end(match self.phase {
            Phase::LoggingOut => Ending::LogOutUnconfirmed,
            Phase::InPortal => Ending::LostInPortal,
            _ => Ending::Stalled,
        });
    }

    /// Ends the game for a reason that its driver has found, such as a broken socket.
    pub fn end(&mut self, ending: Ending) {
        if self.phase != Phase::Over {
            let ending = self.end_patching(ending);
            self.stop_all_stopwatches(&ending);
            self.enter_phase(Phase::Over);
            let now = self.now;
            if let Some(connection) = self.connection_mut() {
                connection.close(now);
            }
            self.abandon_commands(CommandError::LeftWorld, |_| true);
            self.events.push_back(Event::Ended(ending));
        }
    }

    pub(super) fn log_out(&mut self) {
        // Whoever asks a second time will not wait.
        let is_impatient = self.phase == Phase::LoggingOut && self.choice != CharacterChoice::Lobby;
        if self.is_spectating() {
            self.end(Ending::LoggedOut);
        } else if matches!(self.phase, Phase::Playing | Phase::InPortal) {
            self.leave_world();
        } else if is_impatient || self.phase != Phase::LoggingOut {
            self.end(Ending::LoggedOut);
        }
        self.choice = CharacterChoice::Ask;
        self.enter_phase(self.phase);
    }

    pub(super) fn leave_world(&mut self) {
        self.halt();
        self.send(&ClientMessage::CharacterLogOff);
        self.choice = CharacterChoice::Lobby;
        self.enter_phase(Phase::LoggingOut);
    }

    pub(super) fn handle_net_error(&mut self, error: NetError) {
        match error {
            NetError::PlayerAlreadyLoggedOn => self.handle_character_error(CharacterError::Logon),
            NetError::ServerFull => self.handle_character_error(CharacterError::LogonServerFull),
            _ => self.end(Ending::NetError(error)),
        }
    }

    fn handle_character_error(&mut self, reason: CharacterError) {
        let now = self.now;
        let in_handshake = self.connection_mut().filter(|connection| !connection.is_confirmed());
        match (reason, in_handshake) {
            // ACE refuses a login to an account in use, but throws the other session out, so the next try gets in.
            (CharacterError::Logon, Some(connection)) => connection.retry_login(now),
            (CharacterError::Logon, None) => return self.end(Ending::LoggedInElsewhere),
            // Our own earlier tries count against ACE's limit of sessions from one address until they lapse.
            (CharacterError::LogonServerFull, Some(connection)) if connection.has_repeated_login() => {
                connection.retry_login(now);
            }
            _ => return self.take_objection(reason),
        }
        self.lobby.retrying = Some(reason);
    }

    pub(super) fn handle_refusal(&mut self, message: &ServerMessage) {
        let ending = match message.clone() {
            ServerMessage::CharacterError { reason } => return self.handle_character_error(reason),
            ServerMessage::AccountBoot(reason) => Ending::Booted(reason.text.unwrap_or_default()),
            ServerMessage::AccountBanned { seconds_left, reason } => {
                Ending::Banned { seconds_left, reason: reason.text.unwrap_or_default() }
            }
            _ => return,
        };
        self.end(ending);
    }

    pub(super) fn advance_login(&mut self, message: ServerMessage) {
        match (message, self.phase) {
            (ServerMessage::CharacterList(list), Phase::LoggingIn) => {
                self.take_list(*list);
                self.choose_when_ready();
            }
            (ServerMessage::CharacterList(list), Phase::Choosing) => self.take_list(*list),
            (ServerMessage::ServerName { world_name, .. }, _) => self.lobby.world = world_name,
            (ServerMessage::CharacterCreateResponse(creation), Phase::Creating | Phase::Choosing) => {
                self.take_verdict(creation)
            }
            (ServerMessage::CharacterEnterWorldServerReady, Phase::Entering(character_id)) => {
                self.lobby.is_server_ready = true;
                self.ask_to_enter(character_id);
            }
            // If the new position has come first, the teleport has begun already.
            (ServerMessage::PlayerTeleport { teleport }, Phase::Playing | Phase::InPortal)
                if self.world.player().is_some_and(|player| teleport.0.is_after(player.stamps.teleport)) =>
            {
                self.enter_portal_space();
            }
            (ServerMessage::CharacterLogOff, _) if self.choice == CharacterChoice::Lobby => {
                self.forget_character();
                self.lobby.is_listed = false;
                self.enter_phase(Phase::LoggingIn);
            }
            (ServerMessage::CharacterLogOff, _) => self.end(Ending::LoggedOut),
            (
                refusal @ (ServerMessage::CharacterError { .. }
                | ServerMessage::AccountBoot(_)
                | ServerMessage::AccountBanned { .. }),
                _,
            ) => self.handle_refusal(&refusal),
            _ => {}
        }
    }
}
