//! The world as the server knows it: who is where, who can see whom, and what players' actions do.

use super::ServerError;
use super::cast::{self, Actor, Role};
use crate::motion::{self, Controls, Gait};
use crate::net::Queue;
use crate::net::messages::*;
use crate::physics::{Blocks, Mover, Stage};
use crate::sandbox::{content, files};
use crate::space::{CellId, Frame, Guid, Location, Position};
use crate::wire::Wire;
use glam::{Quat, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::{net::SocketAddr, sync::Arc, time::Duration};

const HOLTBURG: Position = Position {
    cell: CellId(0xA9B4_0019),
    frame: Frame { origin: Vec3::new(84.0, 7.1, 94.0), orientation: Quat::from_xyzw(0.0, 0.0, -0.078_459, 0.996_917) },
};
const EARSHOT: f32 = 96.0;
const PORTAL_REACH: f32 = 1.2;
/// How often everyone's surroundings are looked at again, and moving townsfolk reported.
const SURVEY_EVERY: Duration = Duration::from_millis(500);

/// What the server keeps for a player who is in the world.
struct Presence {
    address: SocketAddr,
    /// The objects that its client has been sent, itself included.
    known: BTreeSet<Guid>,
    /// Until its client says that it has loaded, its positions are ignored.
    is_in_portal: bool,
    /// When its client last said where it was.
    reported_at: Duration,
}

pub(super) struct Realm {
    start: Position,
    is_home: bool,
    actors: BTreeMap<Guid, Actor>,
    presences: BTreeMap<Guid, Presence>,
    /// Characters between logins.
    resting: BTreeMap<Guid, Actor>,
    mail: Vec<(SocketAddr, Arc<[u8]>, Queue)>,
    surveyed_at: Duration,
}

fn can_see(a: &Position, b: &Position) -> bool {
    a.cell.landblock().distance(b.cell.landblock()) <= 1
}

impl Realm {
    pub(super) fn new(blocks: &Blocks, start: Option<Location>) -> Result<Self, ServerError> {
        let location = start.unwrap_or(Location::OnGround(HOLTBURG));
        let (mut stage, landblock) = (Stage::default(), location.position().cell.landblock());
        stage.centre_on(blocks, landblock);
        let wanted = stage.resolve(location).ok_or(ServerError::NoSuchLandblock(landblock))?;
        let start = stage.place(&Mover::HUMAN, &wanted).ok_or(ServerError::NoRoom(wanted))?.position;

        let is_home = blocks.assets().dats().archives().all(|(_, archive)| files::is_ours(archive));
        let residents = if is_home { cast::residents() } else { Vec::new() };
        Ok(Self {
            start,
            is_home,
            actors: residents.into_iter().map(|actor| (actor.guid(), actor)).collect(),
            presences: BTreeMap::new(),
            resting: BTreeMap::new(),
            mail: Vec::new(),
            surveyed_at: Duration::ZERO,
        })
    }

    pub(super) fn drain_mail(&mut self) -> impl Iterator<Item = (SocketAddr, Arc<[u8]>, Queue)> {
        self.mail.drain(..)
    }

    fn post(&mut self, message: &ServerMessage, is_for: impl Fn(Guid, &Presence, &Actor) -> bool) {
        let Ok(payload) = message.to_bytes().map(Arc::<[u8]>::from) else { return };
        let readers = self.presences.iter().filter(|(guid, presence)| is_for(**guid, presence, &self.actors[guid]));
        self.mail.extend(readers.map(|(_, presence)| (presence.address, payload.clone(), message.queue())));
    }

    fn tell(&mut self, player: Guid, message: &ServerMessage) {
        if let (Some(presence), Ok(payload)) = (self.presences.get(&player), message.to_bytes()) {
            self.mail.push((presence.address, payload.into(), message.queue()));
        }
    }

    /// To all who know of an object.
    fn broadcast(&mut self, about: Guid, message: &ServerMessage) {
        self.post(message, |_, presence, _| presence.known.contains(&about));
    }

    fn inform(&mut self, player: Guid, text: String) {
        self.tell(player, &ServerMessage::ServerMessage { text, r#type: ChatType::Broadcast });
    }

    pub(super) fn enter(&mut self, address: SocketAddr, character: &Character) {
        let guid = character.character_id;
        if let Some(earlier) = self.presences.get(&guid) {
            self.leave(earlier.address);
        }
        let looks = if self.is_home { content::dyes(guid.0) } else { Default::default() };
        let mut actor = self
            .resting
            .remove(&guid)
            .unwrap_or_else(|| Actor::human(guid, &character.name, Role::Player, self.start, looks));
        // A player's instance is its number of logins, and its other stamps begin afresh.
        *actor.stamps() = Stamps { instance: actor.stamps().instance.advance(), ..Stamps::default() };
        actor.motion = MotionState::default();
        let creation = actor.creation();
        self.actors.insert(guid, actor);
        self.presences
            .insert(guid, Presence { address, known: [guid].into(), is_in_portal: true, reported_at: Duration::ZERO });
        self.tell(guid, &cast::player_description(guid));
        self.inform(guid, "Welcome to the acdream sandbox.".into());
        self.tell(guid, &ServerMessage::PlayerCreate { character_id: guid });
        self.tell(guid, &creation);
        self.show_surroundings(guid);
    }

    pub(super) fn leave(&mut self, address: SocketAddr) {
        let Some(guid) = self.presences.iter().find(|(_, presence)| presence.address == address).map(|(guid, _)| *guid)
        else {
            return;
        };
        self.presences.remove(&guid);
        let instance = self.actors.get_mut(&guid).map(|actor| actor.stamps().instance).unwrap_or_default();
        self.broadcast(guid, &ServerMessage::ObjectDelete { object_id: guid, instance });
        self.presences.values_mut().for_each(|presence| _ = presence.known.remove(&guid));
        self.resting.extend(self.actors.remove_entry(&guid));
    }

    /// Like ACE, it deletes nothing that goes out of sight, and creates it again when it comes back.
    fn show_surroundings(&mut self, player: Guid) {
        let (Some(presence), Some(viewer)) = (self.presences.get_mut(&player), self.actors.get(&player)) else {
            return;
        };
        let in_sight = self.actors.values().filter(|actor| can_see(&viewer.position, &actor.position));
        let creations: Vec<_> =
            in_sight.clone().filter(|actor| !presence.known.contains(&actor.guid())).map(Actor::creation).collect();
        presence.known = in_sight.map(Actor::guid).collect();
        creations.iter().for_each(|creation| self.tell(player, creation));
    }

    pub(super) fn act(&mut self, player: Guid, action: GameAction, now: Duration) {
        let (Some(presence), Some(actor)) = (self.presences.get_mut(&player), self.actors.get_mut(&player)) else {
            return;
        };
        let (sender_id, sender_name, here) = (player, actor.name(), actor.position);
        let is_in_earshot = |_, _: &Presence, listener: &Actor| here.offset_to(&listener.position).length() <= EARSHOT;
        match action {
            GameAction::LoginComplete => presence.is_in_portal = false,
            GameAction::Talk { message } => match message.strip_prefix('@') {
                Some(command) => self.command(player, command),
                None => self.post(
                    &ServerMessage::HearSpeech { message, sender_name, sender_id, r#type: ChatType::Speech },
                    is_in_earshot,
                ),
            },
            GameAction::Emote { message } => {
                self.post(&ServerMessage::EmoteText { sender_id, sender_name, text: message }, is_in_earshot)
            }
            GameAction::AutonomousPosition(report) => self.accept_position(player, &report, now),
            GameAction::MoveToState { raw_motion_state, report } => {
                let controls = Controls::from(&raw_motion_state);
                let controls =
                    if report.contact.contains(Stance::CHARGING_JUMP) { controls.on_the_spot() } else { controls };
                let motion = actor.begin(Gait::of(controls, motion::run_rate(cast::QUICKNESS, 0.0)).into(), true);
                self.broadcast(player, &motion);
                self.accept_position(player, &report, now);
            }
            GameAction::Jump { velocity, .. } => {
                let (velocity, stamps) = (here.frame.orientation * velocity, actor.stamps());
                let (instance, vector) = (stamps.instance, stamps.vector.advance());
                self.broadcast(
                    player,
                    &ServerMessage::VectorUpdate { object_id: player, velocity, omega: Vec3::ZERO, instance, vector },
                );
            }
        }
    }

    /// ACE checks neither speed nor walls, but ignores a leap of more than one landblock or between two interiors.
    fn accept_position(&mut self, player: Guid, report: &PositionReport, now: Duration) {
        let (Some(presence), Some(actor)) = (self.presences.get_mut(&player), self.actors.get_mut(&player)) else {
            return;
        };
        let (from, to) = (actor.position, report.position);
        let is_between_interiors =
            from.cell.is_indoors() && to.cell.is_indoors() && from.cell.landblock() != to.cell.landblock();
        if presence.is_in_portal
            || !can_see(&from, &to)
            || is_between_interiors
            || to.frame.sanitised().origin != to.frame.origin
        {
            return;
        }
        (actor.position, presence.reported_at) = (to, now);
        let update = actor.position_update(report.contact.contains(Stance::IN_CONTACT));
        self.broadcast(player, &update);
    }

    fn command(&mut self, player: Guid, line: &str) {
        let (verb, place) = line.split_once(' ').unwrap_or((line, ""));
        match (verb.to_lowercase().as_str(), place.parse()) {
            ("teleloc", Ok(Location::Exact(position))) => self.teleport(player, position),
            ("teleloc", _) => self.inform(player, "Usage: @teleloc followed by the text that /loc prints".into()),
            _ => self.inform(player, format!("Unknown command: {verb}")),
        }
    }

    fn teleport(&mut self, player: Guid, to: Position) {
        let (Some(presence), Some(actor)) = (self.presences.get_mut(&player), self.actors.get_mut(&player)) else {
            return;
        };
        (presence.is_in_portal, actor.position) = (true, to);
        let teleport = actor.stamps().teleport.advance();
        let (halt, update) = (actor.begin(MotionState::default(), false), actor.position_update(true));
        self.tell(player, &ServerMessage::PlayerTeleport { teleport });
        self.broadcast(player, &halt);
        self.broadcast(player, &update);
        self.show_surroundings(player);
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.work_portals(now);
        let elapsed = now.saturating_sub(self.surveyed_at);
        if elapsed >= SURVEY_EVERY {
            self.surveyed_at = now;
            self.stroll(elapsed.as_secs_f32());
            self.presences
                .keys()
                .copied()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|player| self.show_surroundings(player));
        }
    }

    /// A client reports only once a second, so a player is taken to have gone straight on since.
    fn work_portals(&mut self, now: Duration) {
        let mut travellers = Vec::new();
        for portal in self.actors.values() {
            let Role::Portal { leads_to } = portal.role else { continue };
            for (guid, presence) in self.presences.iter().filter(|(_, presence)| !presence.is_in_portal) {
                let Actor { position, motion, .. } = &self.actors[guid];
                let seconds = now.saturating_sub(presence.reported_at).as_secs_f32().min(1.0);
                let travelled = position.frame.orientation * Gait::from(motion).velocity() * seconds;
                if position.offset_to(&portal.position).distance(travelled) < PORTAL_REACH {
                    travellers.push((*guid, leads_to));
                }
            }
        }
        travellers.into_iter().for_each(|(player, to)| self.teleport(player, to));
    }

    fn stroll(&mut self, seconds: f32) {
        let gait = Gait { rate: 0.5, ..Gait::of(Controls { forward: 1, walk: true, ..Controls::default() }, 1.0) };
        let mut news = Vec::new();
        for actor in self.actors.values_mut() {
            let Role::Stroller { route, next } = &mut actor.role else { continue };
            let at = actor.position.frame.origin.move_towards(route[*next], gait.velocity().y * seconds);
            *next = if at == route[*next] { (*next + 1) % route.len() } else { *next };
            let ahead = route[*next] - at;
            let moved = Position { frame: Frame::facing(at, ahead.x.atan2(ahead.y).to_degrees()), ..actor.position };
            actor.position = moved.outdoors().unwrap_or(moved);
            if actor.motion == MotionState::default() {
                news.push((actor.guid(), actor.begin(gait.into(), false)));
            }
            news.push((actor.guid(), actor.position_update(true)));
        }
        news.iter().for_each(|(about, message)| self.broadcast(*about, message));
    }
}
