//! One player's side of the game: commands become messages, and messages become state and events.
//!
//! The keyboard, a bot and a test all drive the same [`Game`]. It owns no socket and no clock.

mod chat;
mod combat;
mod command;
mod creation;
mod dealing;
mod dispatch;
mod event;
mod examination;
mod gear;
mod growth;
mod interactions;
mod likeness;
mod lines;
mod lobby;
mod login;
mod manners;
mod outcome;
mod outlook;
mod pilot;
mod preferences;
mod sheet;
mod society;
mod spectator;
mod tables;
mod targets;
mod typed;
mod weenie_errors;

pub use chat::{Audience, LONGEST_LINE};
pub use command::*;
pub use creation::{Draft, Features, Flaw, Garment, Tint};
pub use event::{Ending, Event};
pub use examination::Examination;
pub use interactions::{Barter, Interactions, Offer};
pub use lines::{ChatLine, Topic};
pub use lobby::Lobby;
pub use login::Phase;
pub use manners::{Gesture, Posture};
pub use outcome::{Outcome, Query};
pub use outlook::{GameState, Thing};
pub use preferences::{SHORTCUTS, SPELL_BARS};
pub use sheet::{
    ATTRIBUTES, ActiveEnchantment, CooldownRecord, EnchantmentRecord, PlayerRecord, Sheet, SheetEvent, Trait,
    TraitRecord, VITALS, Vital,
};
pub(crate) use society::is_same_name;
pub use tables::GameTables;
pub use targets::{Interest, RADAR_RANGE, Step};

use crate::net::messages::{ClientMessage, GameAction, ServerMessage};
use crate::net::{Connection, Credentials, Incoming, Transmit};
use crate::physics::Blocks;
use crate::space::Guid;
use crate::wire::{Fault, Wire};
use crate::world::{Change, RenderSnapshot, World};
use pilot::Pilot;
use std::{collections::VecDeque, sync::Arc, time::Duration};

/// Physics steps at retail's rate, whatever the frame rate.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// After a longer stall, the rest of the lost time is skipped.
const MOST_TICKS_AT_ONCE: u32 = 15;

/// How many messages could not be used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    pub unknown: u64,
    pub malformed: u64,
}

enum Role {
    Player(Box<Connection>),
    Spectator(spectator::Spectator),
}

/// Call [`Self::handle_datagram`] and [`Self::command`] as things happen, and [`Self::tick`] every [`TICK`]. After a
/// tick, drain [`Self::poll_transmit`] and [`Self::poll_event`].
pub struct Game {
    role: Role,
    phase: Phase,
    /// When the server must have brought this phase to an end.
    deadline: Option<Duration>,
    choice: CharacterChoice,
    lobby: Lobby,
    /// Whether the server has accepted the versions of our dats.
    has_good_dats: bool,
    world: World,
    pilot: Pilot,
    sheet: Sheet,
    interactions: Interactions,
    tables: Arc<GameTables>,
    deferred: Vec<dispatch::Deferred>,
    actions_sent: u32,
    lines_sent: u32,
    now: Duration,
    next_tick: Duration,
    events: VecDeque<Event>,
    skipped: Skipped,
}

impl Game {
    pub fn new(blocks: Arc<Blocks>, credentials: Credentials, choice: CharacterChoice, now: Duration) -> Self {
        let role = Role::Player(Box::new(Connection::new(credentials, now)));
        let mut game = Self { choice, ..Self::with_role(blocks, role, now) };
        game.enter_phase(Phase::LoggingIn);
        game
    }

    fn with_role(blocks: Arc<Blocks>, role: Role, now: Duration) -> Self {
        Self {
            role,
            phase: Phase::LoggingIn,
            deadline: None,
            choice: CharacterChoice::Ask,
            lobby: Lobby::default(),
            interactions: Interactions::default(),
            tables: GameTables::new(blocks.assets().clone()),
            deferred: Vec::new(),
            lines_sent: 0,
            has_good_dats: false,
            sheet: Sheet::new(blocks.assets().dats()),
            world: World::new(blocks),
            pilot: Pilot::default(),
            actions_sent: 0,
            now,
            next_tick: now,
            events: VecDeque::new(),
            skipped: Skipped::default(),
        }
    }

    fn connection(&mut self) -> Option<&mut Connection> {
        if let Role::Player(connection) = &mut self.role { Some(connection) } else { None }
    }

    /// The server's clock, in seconds.
    pub fn server_time(&self) -> Option<f64> {
        if let Role::Player(connection) = &self.role { connection.server_time(self.now) } else { None }
    }

    /// The latest that was measured.
    pub fn round_trip(&self) -> Option<Duration> {
        if let Role::Player(connection) = &self.role { connection.round_trip() } else { None }
    }

    pub fn interactions(&self) -> &Interactions {
        &self.interactions
    }

    pub fn tables(&self) -> &Arc<GameTables> {
        &self.tables
    }

    /// 0 until there is a player.
    fn player_id(&self) -> Guid {
        self.world.player().map(|player| player.guid).unwrap_or_default()
    }

    /// Forgets all that belonged to the character that was being played.
    fn begin_afresh(&mut self) {
        self.world.clear();
        (self.sheet, self.interactions) = (Sheet::new(self.world.assets().dats()), Interactions::default());
        (self.pilot, self.deferred) = Default::default();
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// `None` until the player is somewhere.
    pub fn sight(&self) -> Option<RenderSnapshot> {
        Some(RenderSnapshot { time: self.server_time().unwrap_or(self.now.as_secs_f64()), ..self.world.sight()? })
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn skipped(&self) -> Skipped {
        self.skipped
    }

    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.connection()?.poll_transmit()
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        let cue = self.world.cues.as_mut().and_then(VecDeque::pop_front).map(|(guid, cue)| Event::Cue(guid, cue));
        cue.or_else(|| self.world.watch.records.pop_front().map(Event::Probe)).or_else(|| self.events.pop_front())
    }

    pub fn handle_datagram(&mut self, datagram: &[u8], now: Duration) {
        self.now = now;
        self.connection().into_iter().for_each(|connection| connection.handle_datagram(datagram, now));
        self.drain_connection();
    }

    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.next_tick = self.next_tick.max(now.saturating_sub(TICK * MOST_TICKS_AT_ONCE));
        while self.next_tick <= now {
            self.next_tick += TICK;
            self.world.tick(TICK.as_secs_f32());
            self.drop_state_events();
            self.report_position();
        }
        self.connection().into_iter().for_each(|connection| connection.tick(now));
        self.drain_connection();
        self.resume_deferred();
        self.tidy_affairs();
        if self.deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.time_out();
        }
    }

    fn drain_connection(&mut self) {
        while let Some(incoming) = self.connection().and_then(Connection::poll_incoming) {
            match incoming {
                Incoming::Message(payload) => {
                    self.decode(&payload).into_iter().for_each(|message| self.receive(message))
                }
                Incoming::Unverified(payload) => {
                    self.decode(&payload).iter().for_each(|message| self.heed_refusal(message))
                }
                Incoming::NoAnswer => self.end(Ending::NoAnswer),
                Incoming::WentSilent => self.end(Ending::WentSilent),
                Incoming::Overflowed => self.end(Ending::Overflowed),
            }
        }
    }

    /// Bytes after a message's last field are ignored, as other servers may add some.
    fn decode<M: Wire>(&mut self, payload: &[u8]) -> Option<M> {
        let decoded = crate::wire::Reader::new(payload).read();
        match decoded.as_ref().map_err(|error| (error, error.fault())) {
            Ok(_) => {}
            Err((_, Fault::UnknownTag { of: "ServerMessage" | "GameEvent" | "ClientMessage" | "GameAction", .. })) => {
                self.skipped.unknown += 1
            }
            Err((error, _)) => {
                self.skipped.malformed += 1;
                tracing::debug!("skipped a malformed message: {error}");
            }
        }
        decoded.ok()
    }

    fn receive(&mut self, message: ServerMessage) {
        if self.phase != Phase::Over {
            self.take_in(&message);
            self.advance_login(message);
        }
    }

    /// All that a message means to a player and to a spectator alike.
    fn take_in(&mut self, message: &ServerMessage) {
        let change = self.world.apply(message);
        if self.sheet.learn(message, self.world.player_properties(), self.now) {
            self.reckon_run_rate();
        }
        self.drop_state_events();
        match change {
            Some(Change::PlayerArrived) => self.arrive(),
            Some(Change::PlayerEchoed(position)) => self.follow_echo(position),
            Some(Change::RunRate(rate)) => self.set_run_rate(rate),
            None => {}
        }
        if let ServerMessage::GameEvent { object, event, .. } = message {
            self.interactions
                .learn(*object, event, |it| self.world.object(it).is_some_and(|it| it.position().is_some()));
            self.read_on(event);
        }
        self.events.extend(ChatLine::of(message).map(Event::Chat));
        self.events.extend(Outcome::of(message).map(Event::Outcome));
    }

    fn drop_state_events(&mut self) {
        while self.world.poll_event().is_some() {}
        while self.sheet.poll_event().is_some() {}
    }

    fn send(&mut self, message: &ClientMessage) {
        if let Role::Spectator(spectator) = &mut self.role {
            return spectator.rehearsed.iter_mut().for_each(|messages| messages.push(message.clone()));
        }
        match message.to_bytes() {
            Ok(payload) => self.connection().into_iter().for_each(|it| it.send(message.queue(), &payload)),
            Err(error) => tracing::warn!("could not send a message: {error}"),
        }
    }

    fn act(&mut self, action: GameAction) {
        self.actions_sent = self.actions_sent.wrapping_add(1);
        self.send(&ClientMessage::GameAction { order: self.actions_sent, action });
    }
}
