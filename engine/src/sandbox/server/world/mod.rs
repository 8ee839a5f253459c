//! The world as the server knows it: who is where, who can see whom, and what players' actions do.

mod actions;
mod admin_command;
mod advancement;
mod allegiance_management;
mod appraisal;
mod arrival;
mod blows;
mod chess;
mod combat;
mod commerce;
mod crafting;
mod delayed;
mod emotes;
mod environs;
mod fellowships;
mod fixtures;
mod gestures;
mod housing;
mod injected_faults;
mod inventory;
mod item_moves;
mod item_use;
mod magic;
mod monster_ai;
mod monsters;
mod move_to;
mod movement;
mod pets;
mod preferences;
mod records;
mod social;
mod spatial_index;
mod speech;
mod standing;
mod teleports;
mod trading;
mod veteran_standing;
mod veterans;
mod visibility;
mod vitals;

pub(super) use admin_command::AdminCommand;

use super::ServerError;
use super::actor::Actor;
use super::character::SavedCharacter;
use super::spawns;
use super::violations::{ProtocolViolation, ViolationLog};
use crate::dat::records::SoundType;
use crate::game::GameTables;
use crate::land::Landblock;
use crate::net::Queue;
use crate::net::messages::*;
use crate::physics::{CollisionBlocks, Mover, PhysicsWorld};
use crate::sandbox::files;
use crate::space::{CellId, Frame, Guid, Location, Position};
use crate::wire::Wire;
use glam::{Quat, Vec3};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use std::collections::{BTreeMap, BTreeSet};
use std::{net::SocketAddr, sync::Arc, time::Duration};
use visibility::ROUND;

const HOLTBURG: Position = Position {
    cell: CellId(0xA9B4_0019),
    frame: Frame { origin: Vec3::new(84.0, 7.1, 94.0), orientation: Quat::from_xyzw(0.0, 0.0, -0.078_459, 0.996_917) },
};
const LONGEST_IN_PORTAL: Duration = Duration::from_mins(5);
const MANA_BURNS_EVERY: Duration = Duration::from_mins(5);

/// Items and corpses are numbered from here, above the swords.
const FIRST_DYNAMIC: u32 = 0x8100_0000;

/// What the server keeps for a player who is in the world.
struct Session {
    address: SocketAddr,
    /// The objects that its client has been sent, itself included.
    known: BTreeSet<Guid>,
    sight: visibility::Sight,
    /// Until its client says that it has loaded, its positions are ignored.
    in_portal_since: Option<Duration>,
    /// When its client last said where it was.
    reported_at: Duration,
    /// When others were last told so.
    broadcast_at: Duration,
    /// Where it last stood on something.
    last_grounded: Position,
    jumped_at: Duration,
    /// From its death until it has health again, at its lifestone.
    is_dying: bool,
    /// Where its client first had it after hearing of its death, for as long as it lies dead.
    died_at: Option<Position>,
    /// The player is busy until this time, while it straightens up after picking something up.
    busy_until: Duration,
    /// No portal takes it before then.
    portal_ready_at: Duration,
    events_sent: u32,
    combat_mode: CombatMode,
    attack: Option<combat::Attack>,
    /// The burden and the coins that its client was last told of.
    reported_load: [(PropertyInt, u32); 2],
    move_to: Option<move_to::MoveTo>,
    trade: Option<trading::TradeOffer>,
    /// The container that it has open.
    viewing: Option<Guid>,
    /// The open question's type, its context id and who asked it. The player can use nothing until it has answered.
    confirmation: Option<(ConfirmationType, u32, Guid)>,
    /// The bag of salvage that an open question about tinkering is for.
    tinkering_with: Guid,
}

pub(super) struct ServerWorld {
    start: Position,
    /// Whether the start was asked for. Kept characters then begin there too.
    is_start_chosen: bool,
    has_sandbox_dats: bool,
    /// Whether the character that an account starts with is a veteran.
    has_veterans: bool,
    actors: BTreeMap<Guid, Actor>,
    sessions: BTreeMap<Guid, Session>,
    /// The actors of the characters that are logged out.
    offline: BTreeMap<Guid, Actor>,
    characters: BTreeMap<Guid, SavedCharacter>,
    fellowships: Vec<fellowships::FellowshipState>,
    /// By their monarchs.
    allegiances: BTreeMap<Guid, allegiance_management::AllegianceRules>,
    standings: BTreeMap<Guid, standing::Standing>,
    tenancy: Option<housing::Tenancy>,
    chess: Option<chess::ChessMatch>,
    books: BTreeMap<Guid, Vec<String>>,
    /// The monsters that are awake.
    pursuits: BTreeMap<Guid, monster_ai::Pursuit>,
    random: Xoshiro256PlusPlus,
    tables: Arc<GameTables>,
    visibility: visibility::Visibility,
    delayed: delayed::DelayedActions,
    injected_faults: injected_faults::InjectedFaults,
    /// The fog that everyone is in, or `Clear`.
    fog: EnvironChangeType,
    last_dynamic: u32,
    outgoing: Vec<(SocketAddr, Arc<[u8]>, Queue)>,
    now: Duration,
    round_began: Duration,
    pub admin_commands: Vec<AdminCommand>,
    pub violations: ViolationLog,
}

/// The same place in the room that is over it, if an outdoor position is inside a building. Map coordinates name no room.
fn in_building(landblock: &Landblock, outdoors: Position) -> Option<Position> {
    /// A floor lies a little above the ground, so the room is looked for at this height.
    const WAIST: f32 = 1.0;
    const CLEARANCE: f32 = 0.005;
    if outdoors.cell.is_indoors() {
        return None;
    }
    let feet = outdoors.frame.origin;
    let room = landblock.indoor_cells().find(|room| room.is_seen_outside() && room.contains(feet + Vec3::Z * WAIST))?;
    let origin = feet.with_z(feet.z.max(room.bounds().min.z + CLEARANCE));
    Some(Position { cell: room.id, frame: Frame { origin, ..outdoors.frame } })
}

/// Where a player who is put at a location comes to stand.
fn standing_place(blocks: &CollisionBlocks, location: Location) -> Result<Position, ServerError> {
    let mut physics = PhysicsWorld::default();
    let landblock = location.position().cell.landblock();
    physics.centre_on(blocks, landblock);
    let wanted = physics.resolve(location).ok_or(ServerError::NoSuchLandblock(landblock))?;
    let wanted = physics.landblock(landblock).and_then(|landblock| in_building(landblock, wanted)).unwrap_or(wanted);
    Ok(physics.place(&Mover::HUMAN, &wanted).ok_or(ServerError::NoRoom(wanted))?.position)
}

impl ServerWorld {
    pub(super) const USUAL_PLAYERS_SEEN: usize = 16;

    pub(super) fn new(
        blocks: &CollisionBlocks,
        tables: Arc<GameTables>,
        start: Option<Location>,
        seed: u64,
    ) -> Result<Self, ServerError> {
        let has_sandbox_dats = blocks.assets().dats().archives().all(|(_, archive)| files::is_ours(archive));
        let spawns = if has_sandbox_dats { spawns::all() } else { Vec::new() };
        let mut world = Self {
            start: standing_place(blocks, start.unwrap_or(Location::OnGround(HOLTBURG)))?,
            is_start_chosen: start.is_some(),
            has_sandbox_dats,
            actors: BTreeMap::new(),
            sessions: BTreeMap::new(),
            offline: BTreeMap::new(),
            characters: BTreeMap::new(),
            fellowships: Vec::new(),
            allegiances: BTreeMap::new(),
            standings: BTreeMap::new(),
            tenancy: None,
            chess: None,
            fog: EnvironChangeType::Clear,
            books: BTreeMap::new(),
            has_veterans: false,
            pursuits: BTreeMap::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            tables,
            visibility: visibility::Visibility::new(blocks.assets().clone(), Self::USUAL_PLAYERS_SEEN),
            delayed: Default::default(),
            injected_faults: Default::default(),
            last_dynamic: FIRST_DYNAMIC,
            outgoing: Vec::new(),
            now: Duration::ZERO,
            round_began: Duration::ZERO,
            admin_commands: Vec::new(),
            violations: ViolationLog::default(),
        };
        for actor in spawns {
            world.spawn(actor);
        }
        Ok(world)
    }

    /// ACE empties its queues lowest first, so an effect can come before its cause.
    pub(super) fn drain_outgoing(&mut self) -> impl Iterator<Item = (SocketAddr, Arc<[u8]>, Queue)> {
        self.outgoing.sort_by_key(|(_, _, queue)| u16::from(*queue));
        self.outgoing.drain(..)
    }

    fn send_to_each(&mut self, players: &[Guid], message: &ServerMessage) {
        let Ok(payload) = message.to_bytes().map(Arc::<[u8]>::from) else { return };
        let recipients = players.iter().filter_map(|player| self.sessions.get(player));
        self.outgoing.extend(recipients.map(|session| (session.address, payload.clone(), message.queue())));
    }

    fn send_to_all(&mut self, message: &ServerMessage) {
        let players: Vec<Guid> = self.sessions.keys().copied().collect();
        self.send_to_each(&players, message);
    }

    fn send(&mut self, player: Guid, message: &ServerMessage) {
        if let (Some(session), Ok(payload)) = (self.sessions.get(&player), message.to_bytes()) {
            self.outgoing.push((session.address, payload.into(), message.queue()));
        }
    }

    fn send_event(&mut self, player: Guid, event: GameEvent) {
        let Some(session) = self.sessions.get_mut(&player) else { return };
        session.events_sent = session.events_sent.wrapping_add(1);
        let order = session.events_sent;
        self.send(player, &ServerMessage::GameEvent { object: player, order, event });
    }

    /// Sends a message to all the players who know of an object.
    fn broadcast(&mut self, about: Guid, message: &ServerMessage) {
        self.send_to_watchers(about, None, message);
    }

    /// Sends a message to all the players who know of an object, except for one.
    fn send_to_watchers(&mut self, about: Guid, except: Option<Guid>, message: &ServerMessage) {
        let (Some(actor), Ok(payload)) = (self.actors.get(&about), message.to_bytes().map(Arc::<[u8]>::from)) else {
            return;
        };
        let recipients = actor
            .watchers
            .iter()
            .filter(|watcher| Some(**watcher) != except)
            .filter_map(|watcher| self.sessions.get(watcher));
        self.outgoing.extend(recipients.map(|session| (session.address, payload.clone(), message.queue())));
    }

    fn fresh_guid(&mut self) -> Guid {
        self.last_dynamic = self.last_dynamic.wrapping_add(1).max(FIRST_DYNAMIC);
        Guid(self.last_dynamic)
    }

    fn is_near(&self, player: Guid, object: Guid, metres: f32) -> bool {
        let both = self.actors.get(&player).zip(self.actors.get(&object));
        both.is_some_and(|(player, object)| player.position.offset_to(&object.position).length() <= metres)
    }

    fn send_system_chat(&mut self, player: Guid, text: String) {
        self.send(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Broadcast });
    }

    /// Tells every player.
    pub(super) fn announce(&mut self, text: String) {
        self.send_to_all(&ServerMessage::ServerMessage { text, r#type: ChatMessageType::WorldBroadcast });
    }

    fn play_sound(&mut self, object_id: Guid, sound_type: SoundType) {
        self.broadcast(object_id, &ServerMessage::Sound { object_id, sound_type, volume: 1.0 });
    }

    fn send_transient(&mut self, player: Guid, message: String) {
        self.send_event(player, GameEvent::CommunicationTransientString { message });
    }

    fn send_error(&mut self, player: Guid, r#type: WeenieError) {
        self.send_event(player, GameEvent::WeenieError { r#type });
    }

    pub(super) fn tick(&mut self, now: Duration) {
        let before = std::mem::replace(&mut self.now, now);
        self.check_portals();
        self.run_delayed_actions();
        let elapsed = now.saturating_sub(self.round_began);
        if elapsed >= ROUND {
            self.round_began = now;
            self.move_patrols(elapsed.as_secs_f32());
            self.move_monsters();
            self.regenerate_vitals();
            self.expire_enchantments();
        }
        if now.as_secs() / MANA_BURNS_EVERY.as_secs() > before.as_secs() / MANA_BURNS_EVERY.as_secs() {
            self.burn_item_mana(MANA_BURNS_EVERY);
        }
        self.update_visibility(before);
    }

    /// Says whether a player has been in portal space for so long that ACE would log it off.
    pub(super) fn is_lost_in_portal(&self, player: Guid) -> bool {
        let since = self.sessions.get(&player).and_then(|session| session.in_portal_since);
        since.is_some_and(|since| self.now > since + LONGEST_IN_PORTAL)
    }
}
