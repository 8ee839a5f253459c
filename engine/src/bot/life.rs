//! One bot from login to login: what it makes of its game's events, and when it connects again.

use super::failure::words;
use super::pool::Commons;
use super::{Happening, throttle::Throttle};
use crate::game::{CharacterChoice, ChatLine, Command, Ending, Event, Game, Outcome, Phase, Query};
use crate::net::messages::{CharacterError, ChatMessageType};
use crate::net::{Credentials, CredentialsError, Password};
use crate::probe::{ChildCell, Probes, Record};
use crate::space::{Guid, Position};
use crate::world::WorldObject;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::{collections::VecDeque, rc::Rc, time::Duration};

/// Happenings that wait to be waited for. Beyond this, the oldest is dropped.
const INBOX_HOLDS: usize = 256;
const FIRST_RETRY: Duration = Duration::from_secs(2);
const SLOWEST_RETRY: Duration = Duration::from_mins(5);
/// A login that lasts this long has succeeded, and the back-off starts afresh.
const STEADY_AFTER: Duration = Duration::from_mins(1);
/// After an arrival, the surroundings are taken to be complete once nothing new has come for a moment.
const QUIET: Duration = Duration::from_millis(500);
const LONGEST_SETTLING: Duration = Duration::from_secs(3);
/// ACE gives up on a question after 30 s.
const ANSWER_WITHIN: Duration = Duration::from_secs(25);

#[derive(Debug, Clone)]
pub struct Login {
    pub(super) credentials: Credentials,
    password: Password,
    character: CharacterChoice,
}

impl Login {
    /// With no character named, it plays the first, or makes one that is named after the account.
    pub fn new(account: &str, password: Password, character: Option<String>) -> Result<Self, CredentialsError> {
        let credentials = Credentials::new(account, password.clone())?;
        let unnamed = || CharacterChoice::FirstOrNew(name_after(credentials.account()));
        Ok(Self { character: character.map_or_else(unnamed, CharacterChoice::Named), credentials, password })
    }

    /// Another account with the same password.
    pub fn beside(&self, account: &str, character: Option<String>) -> Result<Self, CredentialsError> {
        Self::new(account, self.password.clone(), character)
    }

    pub fn account(&self) -> &str {
        self.credentials.account()
    }
}

/// A character's name has only letters, so the digits 0 to 9 become a to j.
fn name_after(account: &str) -> String {
    let letter = |it: char| it.to_digit(10).map_or(it.to_ascii_lowercase(), |digit| char::from(b'a' + digit as u8));
    let mut letters = account.chars().map(letter).filter(char::is_ascii_alphabetic);
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Standing {
    Connected,
    Waiting { until: Duration },
    Over(Ending),
}

/// From an arrival until the server has described the surroundings.
struct Settling {
    arrived: Duration,
    objects: usize,
    last_news: Duration,
}

pub(super) struct BotState {
    pub commons: Rc<Commons>,
    pub login: Login,
    pub game: Game,
    pub standing: Standing,
    pub random: Xoshiro256PlusPlus,
    /// What came in this tick.
    pub outcomes: Vec<Outcome>,
    pub last_ending: Option<(Ending, Duration)>,
    /// The server's last refusal, or line that nobody spoke.
    pub notice: Option<(String, Duration)>,
    pub inbox: VecDeque<Happening>,
    pub question: Option<(Query, Duration)>,
    /// Every event, kept only for a window that shows this bot.
    pub mirror: Option<Vec<Event>>,
    /// Kept only while a gate is watching.
    pub child_lines: Option<Vec<ChildCell>>,
    pub arrivals: u32,
    pub arrived_at: Duration,
    /// Which verb may steer.
    pub legs: u32,
    pub disconnects: u32,
    pub metres_walked: f64,
    last_position: Option<Position>,
    in_world_since: Option<Duration>,
    /// Logins in a row that have failed, or not lasted.
    failures: u32,
    settling: Option<Settling>,
    is_retiring: bool,
    throttle: Throttle,
}

fn start_game(commons: &Commons, login: &Login) -> Game {
    let Login { credentials, character, .. } = login.clone();
    let mut game = Game::new(commons.blocks.clone(), credentials, character, commons.now.get());
    game.command(Command::SetProbes(commons.settings.probes));
    game.command(Command::SetPrediction(commons.settings.is_predicting));
    game
}

impl BotState {
    pub(super) fn new(commons: Rc<Commons>, login: Login, seat: usize) -> Self {
        let own_seed = login.account().bytes().fold(seat as u64, |sum, byte| sum.wrapping_mul(257) ^ u64::from(byte));
        Self {
            game: start_game(&commons, &login),
            random: Xoshiro256PlusPlus::seed_from_u64(commons.settings.seed ^ own_seed),
            commons,
            login,
            standing: Standing::Connected,
            outcomes: Vec::new(),
            last_ending: None,
            notice: None,
            inbox: VecDeque::new(),
            question: None,
            mirror: None,
            child_lines: None,
            arrivals: 0,
            arrived_at: Duration::ZERO,
            legs: 0,
            disconnects: 0,
            metres_walked: 0.0,
            last_position: None,
            in_world_since: None,
            failures: 0,
            settling: None,
            is_retiring: false,
            throttle: Throttle::default(),
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.commons.now.get()
    }

    pub(super) fn player(&self) -> Option<&WorldObject> {
        self.game.world().player()
    }

    pub(super) fn open_container(&self) -> Option<Guid> {
        self.game.interactions().container
    }

    pub(super) fn is_playing(&self) -> bool {
        self.game.phase() == Phase::Playing
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_playing() && self.settling.is_none()
    }

    fn settle(&mut self, now: Duration) {
        let Some(settling) = &mut self.settling else { return };
        let objects = self.game.world().objects().len();
        if std::mem::replace(&mut settling.objects, objects) < objects {
            settling.last_news = now;
        }
        self.settling.take_if(|it| now >= (it.last_news + QUIET).min(it.arrived + LONGEST_SETTLING));
    }

    /// Logs out for good.
    pub(super) fn retire(&mut self) {
        match self.standing {
            Standing::Connected if !std::mem::replace(&mut self.is_retiring, true) => {
                self.game.command(Command::LogOut)
            }
            Standing::Waiting { .. } => self.standing = Standing::Over(Ending::LoggedOut),
            _ => {}
        }
    }

    /// Says whether there is a new game.
    pub(super) fn reconnect_if_due(&mut self) -> bool {
        let is_due = matches!(self.standing, Standing::Waiting { until } if until <= self.now());
        if is_due {
            (self.game, self.standing) = (start_game(&self.commons, &self.login), Standing::Connected);
        }
        is_due
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.outcomes.clear();
        self.report_counts(self.now());
        if self.standing != Standing::Connected {
            return;
        }
        self.game.tick(now);
        while let Some(event) = self.game.poll_event() {
            self.take_in(event);
        }
        self.settle(now);
        let position = self.player().and_then(WorldObject::position);
        if let Some((before, after)) = std::mem::replace(&mut self.last_position, position).zip(position) {
            self.metres_walked += f64::from(before.offset_to(&after).truncate().length());
        }
        self.question.take_if(|(query, _)| !self.game.interactions().questions.contains(query));
        if let Some((query, _)) = self.question.take_if(|(_, asked)| now > *asked + ANSWER_WITHIN) {
            self.tell(Happening::Note {
                text: format!("declined after {ANSWER_WITHIN:?} with no answer: {}", query.text),
            });
            self.game.command(Command::Answer(query, false));
        }
    }

    pub(super) fn report_counts(&mut self, now: Duration) {
        self.throttle.counts(now).iter().for_each(|count| self.commons.announce(self.login.account(), count));
    }

    /// Tells the listener, unless it is a repeat, and keeps it for `wait_for`.
    pub(super) fn tell(&mut self, happening: Happening) {
        let (is_news, is_kept) = match &happening {
            Happening::Refused { text } | Happening::Chat { from: None, text, .. } => {
                (self.throttle.admit(text, self.now()), true)
            }
            Happening::Chat { from_id, .. } => (true, *from_id != self.player().map(|it| it.guid)),
            Happening::Probe { .. } | Happening::Printed { .. } | Happening::Note { .. } => (true, false),
            _ => (true, true),
        };
        if is_news {
            self.commons.announce(self.login.account(), &happening);
        }
        if is_kept {
            if self.inbox.len() == INBOX_HOLDS {
                self.inbox.pop_front();
            }
            self.inbox.push_back(happening);
        }
    }

    fn take_in(&mut self, event: Event) {
        self.mirror.iter_mut().for_each(|events| events.push(event.clone()));
        match event {
            Event::Arrived(position) => {
                (self.arrivals, self.arrived_at, self.last_position) = (self.arrivals + 1, self.now(), None);
                self.settling = Some(Settling { arrived: self.now(), objects: 0, last_news: self.now() });
                self.in_world_since.get_or_insert(self.commons.now.get());
                self.login.character = CharacterChoice::Named(self.player().map_or("", WorldObject::name).into());
                self.tell(Happening::Arrived { location: position.to_string() });
            }
            Event::Chat(line) => {
                if let ChatLine {
                    speaker: None,
                    kind: ChatMessageType::System | ChatMessageType::Broadcast,
                    text,
                    ..
                } = &line
                {
                    self.notice = Some((text.trim().into(), self.now()));
                }
                self.tell(Happening::of_chat(line));
            }
            Event::Outcome(outcome) => self.note_outcome(outcome),
            Event::Probe(record) => self.note_probe(&record),
            Event::Ended(ending) => self.note_ending(ending),
            Event::Characters(_) | Event::Cue(..) => {}
        }
    }

    fn note_outcome(&mut self, outcome: Outcome) {
        match &outcome {
            Outcome::Asked(query) => {
                self.question = Some((query.clone(), self.now()));
                self.tell(Happening::Question { text: query.wording() });
            }
            Outcome::Refused(error, subject) => {
                let why = words(*error, subject);
                self.tell(Happening::Refused { text: format!("the server refused: {why}") });
                self.notice = Some((why, self.now()));
            }
            Outcome::Died => self.tell(Happening::Died),
            _ => {}
        }
        self.outcomes.push(outcome);
    }

    fn note_probe(&mut self, record: &Record) {
        if let (Some(lines), Record::ChildCell(line)) = (&mut self.child_lines, record) {
            lines.push(*line);
        }
        let is_of_children = matches!(record, Record::ChildCell(_) | Record::Attached(_) | Record::LocalPlayer(_));
        if !is_of_children || self.commons.settings.probes.contains(Probes::CHILD_CELL) {
            self.tell(Happening::Probe { text: record.to_string() });
        }
    }

    fn note_ending(&mut self, ending: Ending) {
        let (now, since) = (self.now(), self.in_world_since.take());
        (self.question, self.last_ending) = (None, Some((ending.clone(), now)));
        if self.is_retiring {
            return self.standing = Standing::Over(Ending::LoggedOut);
        }
        self.disconnects += u32::from(since.is_some());
        self.failures = if since.is_some_and(|since| now > since + STEADY_AFTER) { 1 } else { self.failures + 1 };
        let may_retry = self.failures <= self.commons.settings.retries && self.is_passing(&ending, since.is_some());
        let wait = may_retry.then(|| self.back_off());
        self.tell(Happening::Disconnected { text: ending.to_string(), retry_in: wait.map(|it| it.as_secs_f64()) });
        self.standing = wait.map_or(Standing::Over(ending), |wait| Standing::Waiting { until: now + wait });
    }

    /// Whether trying again may help, and would go against nobody's wishes.
    fn is_passing(&self, ending: &Ending, was_in_world: bool) -> bool {
        use CharacterError::*;
        match ending {
            // In the world, this means that someone else has taken the account.
            Ending::Refused(Logon) => !was_in_world,
            Ending::Refused(
                EnterGameCharacterInWorld
                | EnterGameCharacterInWorldServer
                | LogonServerFull
                | ServerCrash1
                | ServerCrash2,
            ) => true,
            // A server that has never let us in is more likely a wrong address than a passing fault.
            Ending::NoAnswer | Ending::Stalled | Ending::Network(_) => self.arrivals > 0,
            Ending::WentSilent | Ending::Overflowed | Ending::LostInPortal | Ending::LoggedOut => true,
            _ => false,
        }
    }

    /// It doubles, and is spread so that a crowd does not come back all at once.
    fn back_off(&mut self) -> Duration {
        let doubled = FIRST_RETRY.saturating_mul(2_u32.saturating_pow(self.failures - 1)).min(SLOWEST_RETRY);
        doubled.mul_f64(self.random.random_range(1.0..1.25))
    }
}
