//! The world as the server knows it: who is where, who can see whom, and what players' actions do.

mod actions;
mod advancement;
mod arrival;
mod belongings;
mod combat;
mod commerce;
mod equipment;
mod errands;
mod fellowships;
mod fixtures;
mod injected_faults;
mod magic;
mod movement;
mod sight;
mod speech;
mod ties;

use super::ServerError;
use super::career::Career;
use super::cast::Actor;
use super::residents;
use super::violations::{ProtocolViolation, Slips};
use crate::game::GameTables;
use crate::net::Queue;
use crate::net::messages::*;
use crate::physics::{CollisionBlocks, Mover, PhysicsWorld};
use crate::sandbox::files;
use crate::space::{CellId, Frame, Guid, Location, Position};
use crate::wire::Wire;
use glam::{Quat, Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::{net::SocketAddr, sync::Arc, time::Duration};

const HOLTBURG: Position = Position {
    cell: CellId(0xA9B4_0019),
    frame: Frame { origin: Vec3::new(84.0, 7.1, 94.0), orientation: Quat::from_xyzw(0.0, 0.0, -0.078_459, 0.996_917) },
};
const LONGEST_IN_PORTAL: Duration = Duration::from_mins(5);
/// How often everyone's surroundings are looked at again, and moving townsfolk reported.
const ROUND: Duration = Duration::from_millis(500);

/// Items and corpses are numbered from here, above the swords.
const FIRST_DYNAMIC: u32 = 0x8100_0000;

/// What the server keeps for a player who is in the world.
struct Presence {
    address: SocketAddr,
    /// The objects that its client has been sent, itself included.
    known: BTreeSet<Guid>,
    /// Until its client says that it has loaded, its positions are ignored.
    in_portal_since: Option<Duration>,
    /// When its client last said where it was.
    reported_at: Duration,
    /// Where it last stood on something.
    contact_state: Position,
    jumped_at: Duration,
    /// While it straightens up after taking something.
    busy_until: Duration,
    /// No portal takes it before then.
    portal_ready_at: Duration,
    events_sent: u32,
    combat_mode: CombatMode,
    foe: Option<combat::Assault>,
    errand: Option<errands::Errand>,
    deal: Option<commerce::Deal>,
    /// The container that it has open.
    viewing: Option<Guid>,
    /// With its number and its asker. Until it answers, it is too busy to use anything.
    question: Option<(ConfirmationType, u32, Guid)>,
}

/// Something that will happen by itself.
enum Chore {
    Remove(Guid),
    Revive(Box<Actor>),
    Restock(Guid),
    Shut(Guid),
}

/// What a command asks of the server beyond the world.
pub(super) enum Order {
    Boot { account: String, reason: String },
    Ban { account: String, until: Duration, reason: String },
    Forget(SocketAddr),
}

pub(super) struct Realm {
    start: Position,
    is_home: bool,
    actors: BTreeMap<Guid, Actor>,
    presences: BTreeMap<Guid, Presence>,
    /// Characters between logins.
    resting: BTreeMap<Guid, Actor>,
    careers: BTreeMap<Guid, Career>,
    bands: Vec<fellowships::Band>,
    books: BTreeMap<Guid, Vec<String>>,
    inscriptions: BTreeMap<Guid, String>,
    tables: Arc<GameTables>,
    chores: BTreeMap<(Duration, Guid), Chore>,
    injected_faults: injected_faults::InjectedFaults,
    last_dynamic: u32,
    mail: Vec<(SocketAddr, Arc<[u8]>, Queue)>,
    now: Duration,
    round_began: Duration,
    pub orders: Vec<Order>,
    pub violations: Slips,
}

impl Realm {
    pub(super) fn new(
        blocks: &CollisionBlocks,
        tables: Arc<GameTables>,
        start: Option<Location>,
    ) -> Result<Self, ServerError> {
        let location = start.unwrap_or(Location::OnGround(HOLTBURG));
        let mut stage = PhysicsWorld::default();
        let landblock = location.position().cell.landblock();
        stage.centre_on(blocks, landblock);
        let wanted = stage.resolve(location).ok_or(ServerError::NoSuchLandblock(landblock))?;
        let start = stage.place(&Mover::HUMAN, &wanted).ok_or(ServerError::NoRoom(wanted))?.position;

        let is_home = blocks.assets().dats().archives().all(|(_, archive)| files::is_ours(archive));
        let residents = if is_home { residents::all() } else { Vec::new() };
        Ok(Self {
            start,
            is_home,
            actors: residents.into_iter().map(|actor| (actor.guid(), actor)).collect(),
            presences: BTreeMap::new(),
            resting: BTreeMap::new(),
            careers: BTreeMap::new(),
            bands: Vec::new(),
            books: BTreeMap::new(),
            inscriptions: BTreeMap::new(),
            tables,
            chores: [((Duration::ZERO, residents::CHEST), Chore::Restock(residents::CHEST))].into(),
            injected_faults: Default::default(),
            last_dynamic: FIRST_DYNAMIC,
            mail: Vec::new(),
            now: Duration::ZERO,
            round_began: Duration::ZERO,
            orders: Vec::new(),
            violations: Slips::default(),
        })
    }

    /// ACE empties its queues lowest first, so an effect can come before its cause.
    pub(super) fn drain_mail(&mut self) -> impl Iterator<Item = (SocketAddr, Arc<[u8]>, Queue)> {
        self.mail.sort_by_key(|(_, _, queue)| u16::from(*queue));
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

    fn tell_event(&mut self, player: Guid, event: GameEvent) {
        let Some(presence) = self.presences.get_mut(&player) else { return };
        presence.events_sent = presence.events_sent.wrapping_add(1);
        let order = presence.events_sent;
        self.tell(player, &ServerMessage::GameEvent { object: player, order, event });
    }

    /// To all who know of an object.
    fn broadcast(&mut self, about: Guid, message: &ServerMessage) {
        self.tell_watchers(about, None, message);
    }

    /// To all who know of an object but one player.
    fn tell_watchers(&mut self, about: Guid, except: Option<Guid>, message: &ServerMessage) {
        let (Some(actor), Ok(payload)) = (self.actors.get(&about), message.to_bytes().map(Arc::<[u8]>::from)) else {
            return;
        };
        let readers = actor.watchers.iter().filter(|it| Some(**it) != except).filter_map(|it| self.presences.get(it));
        self.mail.extend(readers.map(|presence| (presence.address, payload.clone(), message.queue())));
    }

    fn fresh_guid(&mut self) -> Guid {
        self.last_dynamic = self.last_dynamic.wrapping_add(1).max(FIRST_DYNAMIC);
        Guid(self.last_dynamic)
    }

    /// An object has one chore at a time.
    fn schedule(&mut self, about: Guid, seconds: u64, chore: Chore) {
        self.chores.retain(|(_, other), _| *other != about);
        self.chores.insert((self.now + Duration::from_secs(seconds), about), chore);
    }

    fn is_near(&self, player: Guid, object: Guid, metres: f32) -> bool {
        let both = self.actors.get(&player).zip(self.actors.get(&object));
        both.is_some_and(|(player, object)| player.position.offset_to(&object.position).length() <= metres)
    }

    fn inform(&mut self, player: Guid, text: String) {
        self.tell(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Broadcast });
    }

    fn object(&mut self, player: Guid, r#type: WeenieError) {
        self.tell_event(player, GameEvent::WeenieError { r#type });
    }

    pub(super) fn tick(&mut self, now: Duration) {
        let before = std::mem::replace(&mut self.now, now);
        self.work_portals();
        while let Some(chore) = self.chores.first_entry().filter(|chore| chore.key().0 <= now) {
            match chore.remove() {
                Chore::Remove(guid) => _ = self.remove(guid),
                Chore::Revive(actor) => self.add(*actor),
                Chore::Restock(chest) => self.restock(chest),
                Chore::Shut(door) => self.swing_door(door, false),
            }
        }
        let elapsed = now.saturating_sub(self.round_began);
        if elapsed >= ROUND {
            self.round_began = now;
            self.stroll(elapsed.as_secs_f32());
            self.watch_errands();
            self.land_blows();
            self.recover();
        }
        self.survey(before);
    }

    /// ACE logs such a player off.
    pub(super) fn is_lost_in_portal(&self, player: Guid) -> bool {
        let since = self.presences.get(&player).and_then(|presence| presence.in_portal_since);
        since.is_some_and(|since| self.now > since + LONGEST_IN_PORTAL)
    }
}
