//! One bot from login to login: its game, and what it makes of that game's events.

use super::inbox::Inbox;
use super::messages::Mailbox;
use super::reconnection::Reconnection;
use super::shared::Shared;
use super::sharing::Sharing;
use super::subscription::Subscribers;
use super::throttle::Throttle;
use super::{Login, Seat};
use crate::game::{CharacterChoice, Command, CommandId, CommandResult, Ending, Event, Game, Phase};
use crate::net::messages::EquipMask;
use crate::probe::BotNumber;
use crate::space::{Guid, Position};
use crate::world::ObjectEvent;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use std::rc::Rc;
use std::time::Duration;

/// After an arrival, the surroundings are taken to be complete once nothing new has come for this long.
const QUIET: Duration = Duration::from_millis(500);
const LONGEST_SETTLING: Duration = Duration::from_secs(3);
/// A bot that is stopped before any answer has come gives the server this long, from its first try.
const FIRST_ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// ACE gives up on a question after 30 s.
const ANSWER_WITHIN: Duration = Duration::from_secs(25);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Connection {
    Open,
    Waiting { until: Duration },
    Over(Ending),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LogOut {
    NotAsked,
    /// It has been asked for before the server has shown that it is there.
    AwaitingServer,
    Sent,
}

/// What the verbs that cast and those that fight know of each other.
#[derive(Default)]
pub(crate) struct Hands {
    /// How many verbs are casting a spell.
    pub casts: u32,
    /// What was held before a spell needed the wand, each with its slots.
    pub displaced: Option<Vec<(Guid, EquipMask)>>,
}

pub(super) type Observer = Box<dyn FnMut(&Event)>;

pub(super) struct BotState {
    pub shared: Rc<Shared>,
    pub login: Login,
    pub game: Game,
    pub connection: Connection,
    pub reconnection: Reconnection,
    pub random: Xoshiro256PlusPlus,
    pub inbox: Inbox,
    pub subscribers: Subscribers,
    pub sharing: Sharing,
    /// The name of the character that was last in the world.
    pub character: Option<String>,
    /// The commands that something is waiting for, each with its result once it has ended.
    pub awaited: Vec<(CommandId, Option<CommandResult>)>,
    pub observer: Option<Observer>,
    /// The objects that have died in this tick. A server may take one away in the same breath.
    pub just_died: Vec<Guid>,
    /// With the time at which the game ended.
    pub last_ending: Option<(Ending, Duration)>,
    pub last_death: Option<Duration>,
    /// Counts the verbs that have taken the movement keys. Only the latest may steer.
    pub steering_turn: u32,
    /// Counts the calls of [`super::Bot::stop_verbs`].
    pub stops: u32,
    pub hands: Hands,
    pub wants_messages: bool,
    mailbox: Option<Mailbox>,
    /// `None` once it has no more use for one.
    pub seat: Option<Seat>,
    pub arrived_at: Duration,
    pub metres_walked: f64,
    /// How many bots were added to its pool before it.
    pub index: usize,
    number: BotNumber,
    last_position: Option<Position>,
    /// When the surroundings will count as complete, if they do not yet.
    settled_at: Option<Duration>,
    started_at: Duration,
    log_out: LogOut,
    throttle: Throttle,
}

fn start_game(shared: &Shared, login: &Login) -> Game {
    let mut game = Game::new(shared.dats.clone(), login.credentials.clone(), login.character.clone(), shared.now.get());
    game.submit(Command::SetProbes(shared.settings.probes));
    game.submit(Command::SetPrediction(shared.settings.is_predicting));
    if shared.settings.times_answers {
        game.time_answers();
    }
    game
}

impl BotState {
    pub(super) fn new(shared: Rc<Shared>, login: Login, index: usize, seat: Seat) -> Self {
        let index_in_group = shared.link.index_in_group(index);
        let own_seed =
            login.account().bytes().fold(index_in_group as u64, |sum, byte| sum.wrapping_mul(257) ^ u64::from(byte));
        Self {
            game: start_game(&shared, &login),
            random: Xoshiro256PlusPlus::seed_from_u64(shared.settings.seed ^ own_seed),
            started_at: shared.now.get(),
            shared,
            login,
            connection: Connection::Open,
            reconnection: Reconnection::default(),
            inbox: Inbox::default(),
            subscribers: Subscribers::default(),
            sharing: Sharing::default(),
            character: None,
            awaited: Vec::new(),
            observer: None,
            just_died: Vec::new(),
            last_ending: None,
            last_death: None,
            steering_turn: 0,
            stops: 0,
            hands: Hands::default(),
            wants_messages: false,
            mailbox: None,
            seat: Some(seat),
            arrived_at: Duration::ZERO,
            metres_walked: 0.0,
            index,
            number: BotNumber(u16::try_from(index_in_group + 1).unwrap_or(u16::MAX)),
            last_position: None,
            settled_at: None,
            log_out: LogOut::NotAsked,
            throttle: Throttle::default(),
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.shared.now.get()
    }

    /// Whether the character stands in the world alive, and its surroundings are known.
    pub(super) fn is_ready(&self) -> bool {
        self.game.phase() == Phase::Playing
            && self.settled_at.is_none()
            && !self.game.is_waiting_for_land()
            && !self.game.state().interactions.is_dead
    }

    /// Logs out for good.
    pub(super) fn begin_log_out(&mut self) {
        match (&self.connection, &self.last_ending) {
            (Connection::Open, _) if self.log_out == LogOut::NotAsked => {
                self.log_out = LogOut::AwaitingServer;
                self.advance_log_out();
            }
            (Connection::Waiting { .. }, Some((ending, _))) => self.connection = Connection::Over(ending.clone()),
            _ => {}
        }
    }

    fn advance_log_out(&mut self) {
        if self.log_out != LogOut::AwaitingServer {
            return;
        }
        if self.game.has_heard_from_server() {
            self.log_out = LogOut::Sent;
            self.game.submit(Command::LogOut);
        } else if self.now() >= self.started_at + FIRST_ANSWER_WITHIN {
            let earlier = self.last_ending.as_ref().map(|(ending, _)| ending.clone());
            self.game.end(earlier.unwrap_or(Ending::NeverAnswered));
        }
    }

    /// Says whether the bot has no more use for its seat. It says so once.
    pub(super) fn leave_seat_if_over(&mut self) -> bool {
        let is_leaving = matches!(self.connection, Connection::Over(_)) && self.seat.take().is_some();
        if is_leaving {
            self.report_repeats(Duration::MAX);
        }
        is_leaving
    }

    /// The mailbox follows the character, and stays open through a reconnection.
    pub(super) fn update_mailbox(&mut self) {
        let is_wanted = self.wants_messages && !matches!(self.connection, Connection::Over(_));
        let Some(name) = self.character.as_deref().filter(|_| is_wanted) else {
            self.mailbox = None;
            return;
        };
        if !self.mailbox.as_ref().is_some_and(|mailbox| mailbox.is_for(name)) {
            let folder = self.shared.script_folder.get().map(|folder| folder.as_path());
            self.mailbox = Some(Mailbox::open(&self.shared.link.mailboxes, name, folder));
        }
    }

    /// Says whether there is a new game.
    pub(super) fn reconnect_if_due(&mut self) -> bool {
        let is_due = matches!(self.connection, Connection::Waiting { until } if until <= self.now());
        if is_due {
            self.game = start_game(&self.shared, &self.login);
            self.game.set_running_plugins(self.sharing.running());
            self.started_at = self.now();
            self.connection = Connection::Open;
        }
        is_due
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.just_died.clear();
        self.report_repeats(self.now());
        for message in self.mailbox.as_ref().map(Mailbox::take).unwrap_or_default() {
            self.publish(Event::Message(message));
        }
        if self.connection != Connection::Open {
            return self.update_mailbox();
        }
        self.advance_log_out();
        self.game.tick(now);
        while let Some(event) = self.game.poll_event() {
            self.take_in(event);
        }
        self.settled_at.take_if(|settled_at| *settled_at <= self.shared.now.get());

        // The new place comes while the bot is still in the portal.
        let position = self.game.state().position().filter(|_| self.game.phase() == Phase::Playing);
        if let (Some(before), Some(after)) = (self.last_position, position) {
            self.metres_walked += f64::from(before.offset_to(&after).truncate().length());
        }
        self.last_position = position;
        if self.shared.settings.is_unattended {
            self.decline_stale_question(now);
        }
    }

    fn decline_stale_question(&mut self, now: Duration) {
        let oldest = self.game.state().interactions.questions.first();
        if let Some(question) = oldest.filter(|question| now > question.asked_at + ANSWER_WITHIN).cloned() {
            let note = format!("declined after {ANSWER_WITHIN:?} with no answer: {}", question.text);
            if self.game.command(Command::Answer(question, false)).is_ok() {
                self.publish(Event::Note(note));
            }
        }
    }

    fn take_in(&mut self, event: Event) {
        let now = self.now();
        match &event {
            Event::Arrived(_) => {
                self.arrived_at = now;
                self.settled_at = Some(now + QUIET);
                self.last_position = None;
                self.reconnection.note_arrival(now);
                if let Some(player) = self.game.state().me() {
                    self.login.character = CharacterChoice::Named(player.name().into());
                    self.character = Some(player.name().into());
                }
                self.update_mailbox();
            }
            Event::Object(ObjectEvent::Created(_)) => {
                if let Some(settled_at) = &mut self.settled_at {
                    *settled_at = (now + QUIET).min(self.arrived_at + LONGEST_SETTLING);
                }
            }
            Event::Object(ObjectEvent::Died(object)) => self.just_died.push(*object),
            Event::Died => self.last_death = Some(now),
            Event::Finished { id, result } => {
                if let Some((_, slot)) = self.awaited.iter_mut().find(|(awaited, _)| awaited == id) {
                    *slot = Some(result.clone());
                }
            }
            Event::Ended(ending) => {
                let ending = ending.clone();
                self.publish(event);
                self.note_ending(ending);
                return self.update_mailbox();
            }
            _ => {}
        }
        self.publish(event);
    }

    fn note_ending(&mut self, ending: Ending) {
        let now = self.now();
        self.last_ending = Some((ending.clone(), now));
        if self.log_out != LogOut::NotAsked {
            self.connection = Connection::Over(ending);
            return;
        }
        let retry_in = self.reconnection.after(&ending, now, self.shared.settings.retries, &mut self.random);
        self.publish(Event::Disconnected { ending: ending.clone(), retry_in });
        self.connection = match retry_in {
            Some(wait) => Connection::Waiting { until: now + wait },
            None => Connection::Over(ending),
        };
    }

    /// Tells the observer, and the listener unless it is a repeat.
    pub(super) fn show(&mut self, event: &Event) {
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
        if !self.shared.settings.is_unattended || self.throttle.admit(event, self.now()) {
            self.shared.announce(self.number, self.login.account(), event);
        }
    }

    /// Shows an event, unless a filter is to see it first, and keeps it to be waited for.
    pub(super) fn publish(&mut self, event: Event) {
        match (&event, &mut self.sharing.held_chat) {
            (Event::Chat(line), Some(held)) => held.push(line.clone()),
            _ => self.show(&event),
        }
        let Some(kind) = event.kind() else { return };
        // An attachment is told even with no probe on, when nobody will wait for it.
        if matches!(event, Event::Probe(_)) && self.game.world().probes().is_empty() {
            return;
        }
        let player = self.game.state().player;
        let is_own_line =
            matches!(&event, Event::Chat(line) if line.speaker.as_ref().is_some_and(|(id, _)| *id == player));
        if let Some(note) = self.subscribers.push(kind, &event, is_own_line) {
            self.publish(note);
        }
        if is_own_line {
            return;
        }
        let now = self.now();
        self.sharing.tell_guests(kind, &event, now);
        if self.shared.settings.keeps_events
            && let Some(note) = self.inbox.push(kind, event, true, now)
        {
            self.publish(note);
        }
    }

    pub(super) fn report_repeats(&mut self, now: Duration) {
        for count in self.throttle.take_counts(now) {
            self.shared.announce(self.number, self.login.account(), &count);
        }
    }
}
