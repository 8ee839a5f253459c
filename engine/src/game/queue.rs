//! The commands that have been accepted and have not ended: whose turn it is, and whose answer a message is.

use super::actions::{FreePlaces, Place};
use super::in_flight::{InFlight, answer_error, unaddressed_refusal};
use super::reports::WantedReport;
use super::request::{Lane, Plan, Request, Step};
use super::{Command, CommandError, CommandId, CommandResult, Craft, Event, Game, Phase, Refusal, ServerRefusal};
use crate::net::messages::{ServerMessage, WeenieError};
use crate::space::Guid;
use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

/// Further commands are refused. A main pack holds 102 items.
const MOST_PENDING: usize = 1024;
/// ACE is busy for a moment after it has said that a thing is done, as while a player straightens up.
const BUSY_PAUSE: Duration = Duration::from_millis(400);
const MOST_BUSY_RETRIES: u32 = 8;
const MOST_REPEATS: u32 = 2;
/// A suit of armour can displace a piece from each part of the body. A server that undoes our work gets no more.
const MOST_PREPARATIONS: u32 = 24;
/// What a request is left once the server has sent the land that a teleport waited for.
const TIME_AFTER_LAND: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct CommandQueue {
    /// In the order given.
    pending: Vec<Pending>,
    last_id: CommandId,
}

struct Pending {
    id: CommandId,
    /// As it was given.
    original: Command,
    /// What it comes to now, which for a [`Step::Each`] is one of several.
    current: Command,
    rest: VecDeque<Command>,
    stops_at_failure: bool,
    first_error: Option<CommandError>,
    lane: Lane,
    /// The places in packs that it will fill.
    reserved: Vec<Place>,
    in_flight: Option<InFlight>,
    not_before: Duration,
    /// From when until when it has had to wait for its request's wind-up.
    wind_up: Option<Range<Duration>>,
    attempts: Attempts,
    is_cancelled: bool,
}

#[derive(Default)]
struct Attempts {
    busy_retries: u32,
    repeats: u32,
    preparations: u32,
}

impl Attempts {
    /// How long to wait before planning the command again. `None` if the result stands.
    fn pause_before_another(&mut self, request: &Request, result: &CommandResult) -> Option<Duration> {
        let (count, limit, pause) = match result {
            Ok(()) if request.is_preparation => (&mut self.preparations, MOST_PREPARATIONS, Duration::ZERO),
            Err(CommandError::Server(refusal)) if refusal.error() == Some(WeenieError::YoureTooBusy) => {
                (&mut self.busy_retries, MOST_BUSY_RETRIES, BUSY_PAUSE)
            }
            Err(CommandError::TimedOut { .. } | CommandError::Server(ServerRefusal::Unexplained))
                if request.is_repeatable =>
            {
                (&mut self.repeats, MOST_REPEATS, Duration::ZERO)
            }
            Ok(()) | Err(_) => return None,
        };
        *count += 1;
        (*count <= limit).then_some(pause)
    }
}

impl CommandQueue {
    /// The target of the attack that is under way.
    pub(super) fn attack_target(&self) -> Option<Guid> {
        self.pending.iter().find_map(|pending| match pending.lane {
            Lane::Attack(target) => Some(target),
            _ => None,
        })
    }

    /// How far the power bar has filled for an attack that waits for it, as a share of what that needs.
    pub(super) fn wind_up(&self, now: Duration) -> Option<f32> {
        let mut waiting = self.pending.iter().filter(|pending| pending.in_flight.is_none() && !pending.is_cancelled);
        let wait = waiting.find_map(|pending| pending.wind_up.clone())?;
        Some(now.saturating_sub(wait.start).div_duration_f32(wait.end - wait.start).min(1.0))
    }

    /// The crafting that is under way or waiting, each with the number of tries that it has left.
    fn crafts(&self) -> impl Iterator<Item = (&Craft, u32)> {
        self.pending.iter().filter(|pending| !pending.is_cancelled).filter_map(|pending| {
            let Command::Craft(craft) = &pending.original else { return None };
            let left = if pending.stops_at_failure { pending.rest.len() as u32 + 1 } else { craft.times };
            Some((craft, left.min(craft.times)))
        })
    }

    /// Brings the state's list of that crafting up to date. Nothing is copied while it stays the same.
    pub(super) fn update_crafts(&self, listed: &mut Vec<Craft>) {
        let now = self.crafts().map(|(craft, left)| (&craft.tool, &craft.target, left));
        if !now.eq(listed.iter().map(|craft| (&craft.tool, &craft.target, craft.times))) {
            *listed = self.crafts().map(|(craft, times)| Craft { times, ..craft.clone() }).collect();
        }
    }

    /// The commands that have not ended or been cancelled, as they stand now, oldest first.
    pub(super) fn pending(&self) -> impl DoubleEndedIterator<Item = &Command> {
        self.pending.iter().filter(|pending| !pending.is_cancelled).map(|pending| &pending.current)
    }

    pub(super) fn wanted_report(&self) -> Option<WantedReport> {
        let mut waiting =
            self.pending.iter().filter_map(|pending| pending.in_flight.as_ref()).filter(|sent| !sent.is_answered());
        waiting.find_map(|sent| sent.request.report)
    }

    /// What a command has sent, until that has a result.
    pub(super) fn in_flight(&self, id: CommandId) -> Option<&InFlight> {
        self.pending.iter().find(|pending| pending.id == id)?.in_flight.as_ref()
    }

    fn next_id(&mut self) -> CommandId {
        self.last_id.0 += 1;
        self.last_id
    }

    /// The index of the oldest command that was given after this one.
    fn first_after(&self, id: CommandId) -> Option<usize> {
        let index = self.pending.partition_point(|pending| pending.id <= id);
        (index < self.pending.len()).then_some(index)
    }

    fn is_free_before(&self, index: usize, lane: Lane) -> bool {
        !lane.is_exclusive() || self.pending[..index].iter().all(|earlier| earlier.lane != lane)
    }

    fn reserved(&self) -> Vec<Place> {
        self.pending.iter().flat_map(|pending| &pending.reserved).copied().collect()
    }
}

impl Game {
    /// Refuses a command at once, or accepts it. One that is accepted ends with exactly one [`Event::Finished`].
    pub fn command(&mut self, command: Command) -> Result<CommandId, Refusal> {
        let mut current = command.clone();
        let mut places = FreePlaces::without(self.commands.reserved());
        let step = self.resolve(&mut current, &mut places)?;
        // One key can stand for many commands.
        let command = if matches!(command, Command::Key(_)) { current.clone() } else { command };
        let lane = match &step {
            Step::Done | Step::Instead(_) => {
                let id = self.commands.next_id();
                self.events.push_back(Event::Finished { id, result: Ok(()) });
                return Ok(id);
            }
            Step::AlreadySo(lane) => *lane,
            Step::Send(request) => request.lane,
            Step::Each(_) | Step::UntilFailure(_) => Lane::Hands,
        };
        let index = self.commands.pending.len();
        if index >= MOST_PENDING {
            return Err(Refusal::TooManyWaiting);
        }
        // A key that is pressed again and again must not pile up a minute of spells.
        if self.commands.pending.iter().any(|pending| pending.in_flight.is_none() && pending.original == command) {
            return Err(Refusal::AlreadyWaiting);
        }
        let id = self.commands.next_id();
        self.commands.pending.push(Pending {
            id,
            original: command,
            current,
            rest: VecDeque::new(),
            stops_at_failure: false,
            first_error: None,
            lane,
            reserved: places.into_taken(),
            in_flight: None,
            not_before: self.now,
            wind_up: None,
            attempts: Attempts::default(),
            is_cancelled: false,
        });
        if self.commands.is_free_before(index, lane) {
            self.take_step(index, Ok(step));
        } else if matches!(&step, Step::Send(request) if request.walks) {
            self.give_up_walk();
        }
        Ok(id)
    }

    /// As [`Self::command`], for a caller that hears of all results through events, refusals included.
    pub fn submit(&mut self, command: Command) -> CommandId {
        self.command(command).unwrap_or_else(|refusal| {
            let id = self.commands.next_id();
            self.events.push_back(Event::Finished { id, result: Err(refusal.into()) });
            id
        })
    }

    /// Sends nothing more for a command. What has been sent cannot be taken back, so its answer is still waited for.
    pub fn cancel(&mut self, id: CommandId) {
        self.cancel_each(|pending| pending.id == id);
    }

    /// Returns whether any such command was still going.
    pub(super) fn cancel_commands(&mut self, is_meant: impl Fn(&Command) -> bool) -> bool {
        self.cancel_each(|pending| is_meant(&pending.original) || is_meant(&pending.current))
    }

    fn cancel_each(&mut self, is_meant: impl Fn(&Pending) -> bool) -> bool {
        let mut any = false;
        for pending in &mut self.commands.pending {
            if !pending.is_cancelled && is_meant(pending) {
                pending.is_cancelled = true;
                any = true;
            }
        }
        any
    }

    /// Ends the commands of some lanes at once, whatever has been sent for them.
    pub(super) fn abandon_commands(&mut self, error: CommandError, is_meant: impl Fn(Lane) -> bool) {
        for pending in self.commands.pending.extract_if(.., |pending| is_meant(pending.lane)) {
            // A line for the server may itself be what has ended the session.
            let is_done = matches!(pending.current, Command::ServerCommand(_)) && pending.in_flight.is_some();
            let result = if is_done { Ok(()) } else { Err(error.clone()) };
            self.events.push_back(Event::Finished { id: pending.id, result });
        }
    }

    /// A player who is being led to one thing and asks for another has had a change of mind.
    fn give_up_walk(&mut self) {
        let is_walking = |pending: &Pending| pending.in_flight.as_ref().is_some_and(|sent| sent.request.walks);
        if self.commands.pending.iter().any(is_walking) && self.stop_being_led() {
            self.cancel_each(is_walking);
        }
    }

    /// Plans a command, and replaces it by the one that it stands for.
    fn resolve(&mut self, command: &mut Command, places: &mut FreePlaces) -> Plan {
        loop {
            match self.plan(command, places)? {
                Step::Instead(other) => *command = other,
                step => return Ok(step),
            }
        }
    }

    fn take_step(&mut self, index: usize, plan: Plan) {
        let pending = &mut self.commands.pending[index];
        match plan {
            Ok(Step::Send(request)) if pending.wind_up.is_none() && !request.wind_up.is_zero() => {
                pending.not_before = self.now + request.wind_up;
                pending.wind_up = Some(self.now..pending.not_before);
            }
            Ok(Step::Send(request)) => self.send_request(index, request),
            Ok(Step::Each(commands)) => {
                pending.rest.extend(commands);
                self.conclude(index, Ok(()));
            }
            Ok(Step::UntilFailure(commands)) => {
                pending.stops_at_failure = true;
                self.take_step(index, Ok(Step::Each(commands)));
            }
            Ok(Step::Done | Step::AlreadySo(_) | Step::Instead(_)) => self.conclude(index, Ok(())),
            Err(refusal) => self.conclude(index, Err(refusal.into())),
        }
    }

    fn send_request(&mut self, index: usize, mut request: Request) {
        if let Some(action) = request.action.take() {
            self.start_stopwatch(self.commands.pending[index].id, &action);
            self.act(action);
        }
        for action in std::mem::take(&mut request.follow_ups) {
            self.act(action);
        }
        let lane = request.holds;
        let id = self.commands.pending[index].id;
        self.commands.pending[index].in_flight = Some(InFlight::new(request, self.now));
        // The server goes on with one run of blows, at the later attack's height and power.
        if matches!(lane, Lane::Attack(_)) {
            self.abandon_commands(CommandError::Cancelled, |lane| matches!(lane, Lane::Attack(_)));
        }
        if let Some(pending) = self.commands.pending.iter_mut().find(|pending| pending.id == id) {
            pending.lane = lane;
        }
    }

    /// Goes on to the next of several commands, or else ends the whole.
    fn conclude(&mut self, index: usize, result: CommandResult) {
        let pending = &mut self.commands.pending[index];
        if let Err(error) = result {
            pending.first_error.get_or_insert(error);
            if pending.stops_at_failure {
                pending.rest.clear();
            }
        }
        if let Some(next) = pending.rest.pop_front() {
            pending.current = next;
            pending.attempts = Attempts::default();
            return;
        }
        let pending = self.commands.pending.remove(index);
        self.events.push_back(Event::Finished { id: pending.id, result: pending.first_error.map_or(Ok(()), Err) });
    }

    /// Settles the requests that have their answers, and sends those whose turn has come.
    pub(super) fn advance_commands(&mut self) {
        let mut last_seen = CommandId::default();
        while let Some(index) = self.commands.first_after(last_seen) {
            let id = self.commands.pending[index].id;
            if !self.advance_command(index) {
                last_seen = id;
            }
        }
    }

    /// Says whether it made progress, and so should be looked at again.
    fn advance_command(&mut self, index: usize) -> bool {
        if let Some(mut sent) = self.commands.pending[index].in_flight.take() {
            // A recall ends only with the arrival, which waits for the land.
            if self.phase == Phase::InPortal && self.is_waiting_for_land() {
                sent.allow_until(self.now + TIME_AFTER_LAND);
            }
            let Some(result) = sent.tick(self.state()) else {
                self.commands.pending[index].in_flight = Some(sent);
                return false;
            };
            self.events.extend(sent.take_unused_error().map(Event::Refused));
            self.stop_stopwatch(self.commands.pending[index].id, &result);
            self.settle(index, &sent.request, result);
            return true;
        }
        let pending = &mut self.commands.pending[index];
        if pending.is_cancelled {
            pending.rest.clear();
            self.conclude(index, Err(CommandError::Cancelled));
            return true;
        }
        let lane = pending.lane;
        if self.now < pending.not_before || !self.commands.is_free_before(index, lane) {
            return false;
        }
        // The moves before it are over, so the packs are as the state has them.
        let mut places = FreePlaces::default();
        let mut current = self.commands.pending[index].current.clone();
        let plan = self.resolve(&mut current, &mut places);
        let pending = &mut self.commands.pending[index];
        pending.current = current;
        if pending.rest.is_empty() {
            pending.reserved = places.into_taken();
        }
        self.take_step(index, plan);
        true
    }

    fn settle(&mut self, index: usize, request: &Request, result: CommandResult) {
        let pending = &mut self.commands.pending[index];
        if let Some(pause) = pending.attempts.pause_before_another(request, &result) {
            pending.not_before = self.now + pause;
            pending.lane = request.lane;
            return;
        }
        let result = match result {
            Err(_) if pending.is_cancelled => Err(CommandError::Cancelled),
            Ok(()) if request.is_preparation => Err(CommandError::Server(ServerRefusal::Unexplained)),
            result => result,
        };
        self.conclude(index, result);
    }

    /// Offers a message to the requests in flight, oldest first. A refusal that none takes becomes an event.
    pub(super) fn offer_to_requests(&mut self, message: &ServerMessage) {
        let event = if let ServerMessage::GameEvent { event, .. } = message { Some(event) } else { None };
        let refusal = event.and_then(unaddressed_refusal);
        let mut is_taken = false;
        for index in 0..self.commands.pending.len() {
            let Some(mut sent) = self.commands.pending[index].in_flight.take() else { continue };
            is_taken = match &refusal {
                Some(refusal) => sent.claim(refusal, self.now),
                None => sent.hear(message, self.state()),
            };
            self.commands.pending[index].in_flight = Some(sent);
            if is_taken {
                break;
            }
        }
        let news = match refusal {
            // An objection in words is shown as it comes, whoever takes it.
            Some(ServerRefusal::Message(text)) => Some(Event::Objection(text)),
            _ if is_taken => None,
            Some(error) => Some(Event::Refused(error)),
            None => event.and_then(answer_error).map(|error| Event::Refused(error.into())),
        };
        self.events.extend(news);
    }
}
