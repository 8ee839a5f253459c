//! One player's side of the game: commands become messages, and messages become state and events.
//!
//! The keyboard, a bot and a test all drive the same [`Game`]. It owns no socket and no clock. A [`Command`] is refused
//! at once or ends with a result, [`GameState`] answers every question, and [`Event`]s tell of all that changes.

mod actions;
mod answer_times;
mod audience;
mod barber;
mod chargen;
mod chargen_appearance;
mod chat_commands;
mod chat_filter;
mod chat_line;
mod chat_wording;
mod command;
mod dispatch;
mod emotes;
mod ending;
mod event;
mod examination;
mod facing;
mod help;
mod in_flight;
mod item_list;
mod latecomer;
mod limits;
mod lobby;
mod login;
mod mouse_turn;
mod movement;
mod notices;
mod patching;
mod phase;
mod plugin_query;
mod portal_space;
mod position_reports;
mod queue;
mod reports;
mod request;
mod result;
mod script_probe;
mod server_control;
mod sheet;
mod spectator;
mod spell_book;
mod spell_formula;
mod spell_kind;
mod state;
mod tables;
mod tick;

#[cfg(feature = "script")]
pub(crate) use actions::group_salvage;
pub use audience::Audience;
pub use chargen::{Draft, Features, Flaw, Garment, Tint};
pub use chat_commands::is_built_in_command;
pub use chat_line::{ChatLine, Topic};
pub use command::*;
pub use emotes::{Gesture, Posture};
pub use ending::{Ending, PatchError};
pub use event::{AnswerOutcome, AnswerTime, TimedRequest};
pub use event::{BlowDirection, BotMessage, Damage, Event, EventKind, SocialList};
pub use event::{ChessChange, Confirmation, HouseChange, InteractionKind, PortalStorm, Prompt, TradeChange};
pub use examination::{
    CantripGrade, Examination, ExaminedSpell, Fact, FactTopic, FactValue, Mark, SpellSource, WornFact,
};
pub use help::HelpTopic;
pub use item_list::{ItemCategory, ItemFilter, ItemOrder};
pub use limits::{HIGHEST_COMPONENT_LEVEL, LONGEST_LINE, MOST_CRAFTS, SHORTCUTS, SPELL_BARS};
pub use notices::{middle_of_cell, place_in_words};
pub use patching::{PatchProgress, PatchedDats};
pub use phase::Phase;
pub use plugin_query::RunningPlugin;
pub use result::{CommandError, CommandId, CommandResult, LobbyRefusal, Refusal, ServerRefusal};
pub use sheet::*;
pub use spell_book::{NUMERALS, SCHOOLS, SpellList, SpellQuery, spell_level};
pub use spell_formula::SpellTarget;
#[cfg(feature = "sandbox")]
pub(crate) use spell_kind::TRANSFER_EFFECTS;
pub use spell_kind::{Aura, ELEMENTS, SpellKind, SpellsByKind};
pub use state::*;
pub use tables::GameTables;
pub use tick::TICK;

use crate::effects::SkyOptions;
use crate::net::messages::{CharacterOption, ClientMessage, GameAction, GameEvent, ServerMessage, WeenieError};
use crate::net::{Connection, Credentials, Emulator, Incoming, Traffic, Transmit};
use crate::wire::{self, Fault};
use crate::world::{Change, ObjectEvent, RenderSnapshot, World, take_first};
use movement::PlayerMovement;
use patching::Patching;
use queue::CommandQueue;
use request::Lane;
use spectator::Role;
use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// After a longer stall, the rest of the lost time is skipped.
const MOST_TICKS_AT_ONCE: u32 = 15;

/// How many messages could not be used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Those of a type that we do not know.
    pub unknown: u64,
    /// Those that did not fit their type.
    pub malformed: u64,
}

/// One connection to a server, and all that comes of it.
///
/// Call [`Self::handle_datagram`] and [`Self::command`] as things happen, and [`Self::tick`] every [`TICK`]. After a
/// tick, drain [`Self::poll_transmit`] and [`Self::poll_event`].
pub struct Game {
    role: Role,
    phase: Phase,
    /// When the server must have brought this phase to an end.
    deadline: Option<Duration>,
    last_tick: Duration,
    /// When the latest datagram came.
    last_heard: Option<Duration>,
    choice: CharacterChoice,
    lobby: Lobby,
    /// Whether the server has accepted the versions of our dats.
    has_good_dats: bool,
    patching: Patching,
    world: World,
    movement: PlayerMovement,
    arrival: Option<portal_space::Arrival>,
    sheet: Sheet,
    interactions: Interactions,
    tables: Arc<GameTables>,
    commands: CommandQueue,
    actions_sent: u32,
    /// The number of our last line in a chat room.
    room_context: u32,
    /// A line that may turn out to be a [`Report`].
    held_line: Option<ChatLine>,
    now: Duration,
    next_tick: Duration,
    events: VecDeque<Event>,
    /// See [`Command::SetCues`].
    gives_cues: bool,
    probed_effects: Option<Box<script_probe::ProbedEffects>>,
    /// `None` until [`Self::time_answers`] is called.
    stopwatches: Option<Vec<answer_times::Stopwatch>>,
    running_plugins: Vec<RunningPlugin>,
    skipped: Skipped,
}

impl Game {
    /// Begins to log in.
    pub fn new(dats: impl Into<PatchedDats>, credentials: Credentials, choice: CharacterChoice, now: Duration) -> Self {
        let role = Role::Player(Box::new(Connection::new(credentials, now)));
        let mut game = Self { choice, ..Self::with_role(dats.into(), role, now) };
        game.enter_phase(Phase::LoggingIn);
        game
    }

    fn with_role(dats: PatchedDats, role: Role, now: Duration) -> Self {
        let (patching, blocks, tables) = Patching::new(dats);
        Self {
            role,
            phase: Phase::LoggingIn,
            deadline: None,
            last_tick: now,
            last_heard: None,
            choice: CharacterChoice::Ask,
            lobby: Lobby::default(),
            has_good_dats: false,
            patching,
            movement: PlayerMovement::default(),
            arrival: None,
            sheet: Sheet::new(blocks.assets().dats()),
            interactions: Interactions::default(),
            tables,
            world: World::new(blocks),
            commands: CommandQueue::default(),
            actions_sent: 0,
            room_context: 0,
            held_line: None,
            now,
            next_tick: now,
            events: VecDeque::new(),
            gives_cues: false,
            probed_effects: None,
            stopwatches: None,
            running_plugins: Vec::new(),
            skipped: Skipped::default(),
        }
    }

    fn connection(&self) -> Option<&Connection> {
        if let Role::Player(connection) = &self.role { Some(connection) } else { None }
    }

    fn connection_mut(&mut self) -> Option<&mut Connection> {
        if let Role::Player(connection) = &mut self.role { Some(connection) } else { None }
    }

    fn emulator(&self) -> Emulator {
        self.connection().map(Connection::emulator).unwrap_or_default()
    }

    /// The server's clock, in seconds.
    pub fn server_time(&self) -> Option<f64> {
        self.connection()?.server_time(self.now)
    }

    /// The time to the server and back, as it was last measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.connection()?.round_trip()
    }

    /// What the connection has sent and received. A replay has none.
    pub fn traffic(&self) -> Option<Traffic> {
        Some(self.connection()?.traffic())
    }

    /// What a renderer needs of this moment. `None` until the player is somewhere.
    pub fn render_snapshot(&self) -> Option<RenderSnapshot> {
        let time = self.server_time().unwrap_or(self.now.as_secs_f64());
        let turning_to = self.movement.mouse_turn.map(|turn| turn.goal());
        let options = self.sheet.options();
        let sky_options = SkyOptions {
            is_always_day: options.has(CharacterOption::AlwaysDaylightOutdoors),
            hides_weather: options.has(CharacterOption::DisableMostWeatherEffects),
            hides_fog: options.has(CharacterOption::DisableDistanceFog),
        };
        Some(RenderSnapshot { time, turning_to, sky_options, ..self.world.render_snapshot()? })
    }

    /// How far the login has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The objects with their physics. Most questions are for [`Self::state`].
    pub fn world(&self) -> &World {
        &self.world
    }

    /// How many messages could not be used.
    pub fn skipped(&self) -> Skipped {
        self.skipped
    }

    /// The next datagram to send.
    pub fn poll_transmit(&mut self) -> Option<Transmit> {
        self.connection_mut()?.poll_transmit()
    }

    /// The next event. They wait until they are taken.
    pub fn poll_event(&mut self) -> Option<Event> {
        if self.gives_cues
            && let Some((object, cue)) = self.world.cues.as_mut().and_then(VecDeque::pop_front)
        {
            return Some(Event::Cue(object, cue));
        }
        take_first(&mut self.world.watch.records).map(Event::Probe).or_else(|| take_first(&mut self.events))
    }

    /// Takes in a datagram from the server.
    pub fn handle_datagram(&mut self, datagram: &[u8], now: Duration) {
        self.now = now;
        self.last_heard = Some(now);
        if let Some(connection) = self.connection_mut() {
            connection.handle_datagram(datagram, now);
        }
        self.drain_connection();
        self.run_stopwatches();
    }

    /// Brings the physics, the connection and the commands up to a time.
    pub fn tick(&mut self, now: Duration) {
        self.now = now;
        self.extend_deadline();
        self.enter_again_if_due();
        self.next_tick = self.next_tick.max(now.saturating_sub(TICK * MOST_TICKS_AT_ONCE));
        while self.next_tick <= now {
            self.next_tick += TICK;
            self.world.watch.selected = self.interactions.selected;
            self.world.tick(TICK.as_secs_f32());
            self.probe_scripts();
            self.watch_server_control();
            self.advance_mouse_turn();
            self.advance_facing();
            self.watch_silence();
            self.report_position();
        }
        self.advance_arrival();
        self.advance_patching();
        self.ask_about_doubtful_objects();
        self.report_missing_land();
        self.collect_events();
        // What the commands send goes out with this tick of the connection.
        self.advance_commands();
        self.commands.update_crafts(&mut self.interactions.crafts);
        self.close_what_is_out_of_reach();
        if let Some(connection) = self.connection_mut() {
            connection.tick(now);
        }
        self.drain_connection();
        self.check_deadline();
        self.run_stopwatches_after_tick();
    }

    /// The server answers with an object's looks, if it still has the object.
    fn ask_about_doubtful_objects(&mut self) {
        if self.phase == Phase::Playing && !self.is_spectating() {
            for object_id in self.world.take_questions() {
                self.send(&ClientMessage::ForceObjectDescSend { object_id });
            }
        }
    }

    fn drain_connection(&mut self) {
        while let Some(incoming) = self.connection_mut().and_then(Connection::poll_incoming) {
            match incoming {
                Incoming::Message(payload) => {
                    if let Some(message) = self.decode(&payload).filter(|_| self.phase != Phase::Over) {
                        self.take_in(&message);
                        self.advance_login(message);
                    }
                }
                Incoming::Unverified(payload) => {
                    if let Some(message) = self.decode(&payload) {
                        self.handle_refusal(&message);
                    }
                }
                Incoming::Error(error) => self.handle_net_error(error),
                Incoming::Referred(address) => self.end(Ending::Referred(address)),
                Incoming::NoAnswer => self.end(self.lobby.retrying.map_or(Ending::NoAnswer, Ending::Refused)),
                Incoming::WentSilent => self.end(Ending::WentSilent),
                Incoming::Overflowed => self.end(Ending::Overflowed),
            }
        }
    }

    /// Bytes after a message's last field are ignored, as other servers may add some.
    fn decode(&mut self, payload: &[u8]) -> Option<ServerMessage> {
        if self.emulator() == Emulator::Gdle
            && let Some(update) = ServerMessage::gdle_string_update(payload)
        {
            return Some(update);
        }
        self.count_if_skipped(ServerMessage::receive(payload, self.state().player))
    }

    fn count_if_skipped<M>(&mut self, decoded: wire::Result<M>) -> Option<M> {
        let error = match decoded {
            Ok(message) => return Some(message),
            Err(error) => error,
        };
        if is_unknown_opcode(error.fault()) {
            self.skipped.unknown += 1;
        } else {
            self.skipped.malformed += 1;
            tracing::debug!("skipped a malformed message: {error}");
        }
        None
    }

    /// All that a message means to a player and to a spectator alike.
    fn take_in(&mut self, message: &ServerMessage) {
        self.take_in_patching(message);
        // An enchantment is named before it is forgotten.
        let mut lines = ChatLine::all_of(message, self.state());
        self.sift_report(message, &mut lines);
        let change = self.world.apply(message);
        if self.sheet.learn(message, self.world.player_properties(), self.now) {
            self.recompute_run_rate();
        }
        match change {
            Some(Change::PlayerArrived) => self.begin_arrival(),
            Some(Change::PlayerMoved) => self.yield_to_server(),
            Some(Change::PlayerEchoed(position)) => self.follow_echo(position),
            Some(Change::RunRate(rate)) => self.heed_run_rate(rate),
            Some(Change::PlayerForced) if self.phase == Phase::Playing => self.report_position_now(),
            Some(Change::PlayerForced) | None => {}
        }
        self.collect_events();
        self.note_attacker(message);
        self.events.extend(lines.into_iter().map(Event::Chat));
        if let ServerMessage::GameEvent { event, .. } = message {
            self.decline_lapsed_question(event);
            self.interactions.learn(event, self.world.objects(), self.now, &mut self.events);
            self.interactions.combat_bar.learn(event, self.now);
            self.target_attacker(event);
            self.events.extend(Event::of_combat(event));
            self.events.extend(notices::of_event(event, self.state()).map(ChatLine::notice).map(Event::Chat));
            self.ask_for_missing_page(event);
            self.answer_plugin_query(event);
            if matches!(event, GameEvent::WeenieError { r#type: WeenieError::YouChargedTooFar }) {
                self.end_approach();
            }
            if matches!(event, GameEvent::VictimNotification { .. }) {
                self.stop_at_death();
                self.abandon_commands(CommandError::Died, |lane| matches!(lane, Lane::Hands | Lane::Attack(_)));
            }
        }
        self.offer_to_requests(message);
    }

    fn collect_events(&mut self) {
        while let Some(event) = self.world.poll_event() {
            let has_target_died = self.interactions.selected.is_some_and(|target| event == ObjectEvent::Died(target));
            self.interactions.possession_changes += u64::from(self.state().is_about_a_possession(event));
            self.events.push_back(Event::Object(event));
            if has_target_died {
                self.target_next_monster();
            }
        }
        while let Some(event) = self.sheet.poll_event() {
            self.events.push_back(Event::Sheet(event));
            if let SheetEvent::SpellForgotten(spell) = event {
                self.take_off_every_bar(spell);
            }
        }
    }

    /// Forgets all that belonged to the character that was being played.
    fn forget_character(&mut self) {
        self.abandon_commands(CommandError::LeftWorld, |lane| lane != Lane::Account);
        self.world.clear();
        self.sheet = Sheet::new(self.world.assets().dats());
        self.interactions = Interactions::default();
        self.movement = PlayerMovement::default();
    }

    fn send(&mut self, message: &ClientMessage) {
        match &mut self.role {
            Role::Spectator(spectator) => spectator.note_unsent(message),
            Role::Player(connection) => match message.to_bytes_for(connection.emulator()) {
                Ok(payload) => connection.send(message.queue(), &payload),
                Err(error) => tracing::warn!("could not send a message: {error}"),
            },
        }
    }

    fn act(&mut self, action: GameAction) {
        self.actions_sent = self.actions_sent.wrapping_add(1);
        self.send(&ClientMessage::GameAction { order: self.actions_sent, action });
    }
}

/// Whether a message is of a type that we do not know, as against one that is damaged.
fn is_unknown_opcode(fault: &Fault) -> bool {
    let messages = [
        TypeId::of::<ServerMessage>(),
        TypeId::of::<GameEvent>(),
        TypeId::of::<ClientMessage>(),
        TypeId::of::<GameAction>(),
    ];
    matches!(fault, Fault::UnknownTag { type_id, .. } if messages.contains(type_id))
}
