//! How long the server takes to answer, for a load test.
//!
//! A request is timed from the tick that sends it, so its wait in our own queue does not count. Nor does the time for
//! which the server leads or turns the player, or for which the player stays in portal space of its own accord.

use super::portal_space::Arrival;
use super::{AnswerOutcome, AnswerTime, TimedRequest};
use super::{CommandError, CommandId, CommandResult, Ending, Event, Game, GameState, Phase};
use crate::net::messages::GameAction;
use crate::world::Kind;
use std::time::Duration;

/// A request that a logout or a death cuts short has timed out if it has waited this long. ACE's slowest gestures,
/// those of a recall, take 15 s.
const OVERDUE_AFTER: Duration = Duration::from_secs(20);

impl TimedRequest {
    fn of(action: &GameAction, state: GameState<'_>) -> Option<Self> {
        let is_portal = |object| state.weenie(object).is_some_and(|weenie| Kind::of(weenie) == Kind::Portal);
        let has_own_spell = |object| state.weenie(object).is_some_and(|weenie| weenie.caster_spell().is_some());
        Some(match *action {
            GameAction::Use { object_id } if is_portal(object_id) => Self::Teleport,
            GameAction::UseWithTarget { object_id, .. } if has_own_spell(object_id) => Self::Cast,
            GameAction::Use { .. } | GameAction::UseWithTarget { .. } => Self::Use,
            GameAction::CastTargetedSpell { .. } | GameAction::CastUntargetedSpell { .. } => Self::Cast,
            GameAction::TeleToLifestone
            | GameAction::TeleToMarketPlace
            | GameAction::TeleToHouse
            | GameAction::TeleToMansion
            | GameAction::RecallAllegianceHometown
            | GameAction::TeleToPkArena
            | GameAction::TeleToPklArena => Self::Teleport,
            _ => return None,
        })
    }
}

/// The timing of one request that has not ended.
pub(super) struct Stopwatch {
    request: TimedRequest,
    /// The command whose result ends it. With none, a change of phase does.
    command: Option<CommandId>,
    is_sent: bool,
    /// `None` while the wait is not the server's doing.
    running_since: Option<Duration>,
    time: Duration,
}

impl Stopwatch {
    fn new(request: TimedRequest, command: Option<CommandId>) -> Self {
        Self { request, command, is_sent: false, running_since: None, time: Duration::ZERO }
    }

    fn pause(&mut self, now: Duration) {
        if let Some(since) = self.running_since.take() {
            self.time += now.saturating_sub(since);
        }
    }

    fn stop(mut self, outcome: AnswerOutcome, now: Duration) -> Event {
        self.pause(now);
        Event::Answered(AnswerTime { request: self.request, outcome, time: self.time })
    }

    /// For a request whose answer we no longer wait for. It tells something of the server only if that was overdue.
    fn give_up(mut self, now: Duration) -> Option<Event> {
        self.pause(now);
        (self.time >= OVERDUE_AFTER).then(|| self.stop(AnswerOutcome::TimedOut, now))
    }
}

impl Game {
    /// Has an [`Event::Answered`] tell of each [`TimedRequest`]. Call it before the first tick.
    pub fn time_answers(&mut self) {
        self.stopwatches = Some(vec![Stopwatch::new(TimedRequest::Login, None)]);
    }

    /// A command is about to send an action.
    pub(super) fn start_stopwatch(&mut self, command: CommandId, action: &GameAction) {
        let request = TimedRequest::of(action, self.state());
        if let (Some(stopwatches), Some(request)) = (&mut self.stopwatches, request) {
            stopwatches.push(Stopwatch::new(request, Some(command)));
        }
    }

    /// What a command has sent has its result.
    pub(super) fn stop_stopwatch(&mut self, command: CommandId, result: &CommandResult) {
        let Some(stopwatches) = &mut self.stopwatches else { return };
        let outcome = match result {
            Ok(()) => AnswerOutcome::Done,
            Err(CommandError::TimedOut { .. }) => AnswerOutcome::TimedOut,
            Err(_) => AnswerOutcome::Refused,
        };
        let stopped = stopwatches.extract_if(.., |stopwatch| stopwatch.command == Some(command));
        self.events.extend(stopped.map(|stopwatch| stopwatch.stop(outcome, self.now)));
    }

    /// The game is over, and takes all requests with it.
    pub(super) fn stop_all_stopwatches(&mut self, ending: &Ending) {
        use Ending::*;
        for stopwatch in self.stopwatches.take().into_iter().flatten() {
            self.events.extend(match ending {
                LoggedOut => stopwatch.give_up(self.now),
                NoAnswer | NeverAnswered | WentSilent | Stalled | LostInPortal | Overflowed | Network(_) => {
                    Some(stopwatch.stop(AnswerOutcome::TimedOut, self.now))
                }
                _ => Some(stopwatch.stop(AnswerOutcome::Refused, self.now)),
            });
        }
    }

    /// Call this at the end of a tick, which sends all that has been asked for since the last.
    pub(super) fn run_stopwatches_after_tick(&mut self) {
        self.run_stopwatches();
        for stopwatch in self.stopwatches.iter_mut().flatten().filter(|stopwatch| !stopwatch.is_sent) {
            stopwatch.is_sent = true;
            stopwatch.running_since = Some(self.now);
        }
    }

    /// Call this after each datagram, so that an answer is timed when it comes and not at the next tick.
    pub(super) fn run_stopwatches(&mut self) {
        let Some(mut stopwatches) = self.stopwatches.take() else { return };
        self.follow_phase(&mut stopwatches);
        for mut stopwatch in std::mem::take(&mut stopwatches) {
            stopwatch.pause(self.now);
            let is_abandoned = stopwatch.command.is_some_and(|command| self.commands.in_flight(command).is_none());
            if let Some(outcome) = self.outcome_by_phase(&stopwatch) {
                self.events.push_back(stopwatch.stop(outcome, self.now));
            } else if is_abandoned || self.phase == Phase::LoggingOut {
                self.events.extend(stopwatch.give_up(self.now));
            } else {
                stopwatch.running_since = self.is_waiting_for_server(&stopwatch).then_some(self.now);
                stopwatches.push(stopwatch);
            }
        }
        self.stopwatches = Some(stopwatches);
    }

    /// Sees to it that the way into the world and the way through portal space each have a stopwatch.
    fn follow_phase(&self, stopwatches: &mut Vec<Stopwatch>) {
        let request = match self.phase {
            Phase::Entering(_) => TimedRequest::EnterWorld,
            Phase::InPortal => TimedRequest::Teleport,
            _ => return,
        };
        match stopwatches.iter_mut().find(|stopwatch| stopwatch.request == request) {
            // The use of a portal is done before the player has come out of it.
            Some(stopwatch) => stopwatch.command = None,
            None => {
                let is_sent = request == TimedRequest::Teleport;
                stopwatches.push(Stopwatch { is_sent, ..Stopwatch::new(request, None) });
            }
        }
    }

    fn outcome_by_phase(&self, stopwatch: &Stopwatch) -> Option<AnswerOutcome> {
        match (stopwatch.request, self.phase) {
            _ if stopwatch.command.is_some() => None,
            (TimedRequest::Login, _) => self.lobby.is_listed.then_some(AnswerOutcome::Done),
            (_, Phase::Playing) => Some(AnswerOutcome::Done),
            (TimedRequest::EnterWorld, Phase::Choosing) => Some(AnswerOutcome::Refused),
            _ => None,
        }
    }

    fn is_waiting_for_server(&self, stopwatch: &Stopwatch) -> bool {
        let is_own_wait = match stopwatch.command.and_then(|command| self.commands.in_flight(command)) {
            Some(in_flight) => in_flight.is_answered() || self.is_led(),
            None => matches!(self.arrival, Some(Arrival::Surroundings { .. })),
        };
        stopwatch.is_sent && !is_own_wait
    }
}
