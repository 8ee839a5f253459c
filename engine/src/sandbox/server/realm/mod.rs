//! The world as the server knows it: who is where, who can see whom, and what players' actions do.

mod combat;
mod equipment;
mod fixtures;
mod magic;
mod mishaps;
mod movement;
mod sight;
mod speech;

use super::ServerError;
use super::cast::{self, Actor, Role};
use super::item::{Item, ItemKind};
use super::residents;
use super::slips::{Slip, Slips};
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
const LONGEST_IN_PORTAL: Duration = Duration::from_mins(5);
/// A player's instance is its number of logins. Starting well above 0 shows up a client that takes it to be 0.
const EARLIER_LOGINS: Stamp = Stamp(436);
/// How often everyone's surroundings are looked at again, and moving townsfolk reported.
const SURVEY_EVERY: Duration = Duration::from_millis(500);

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
    footing: Position,
    jumped_at: Duration,
    events_sent: u32,
    combat_mode: CombatMode,
    /// What it is attacking, and when its next blow lands.
    foe: Option<(Guid, Duration)>,
    /// The container that it has open.
    viewing: Option<Guid>,
    /// Until it answers, it is too busy to use anything.
    is_asked: bool,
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
    chores: BTreeMap<(Duration, Guid), Chore>,
    mishaps: mishaps::Mishaps,
    last_dynamic: u32,
    mail: Vec<(SocketAddr, Arc<[u8]>, Queue)>,
    now: Duration,
    surveyed_at: Duration,
    pub orders: Vec<Order>,
    pub slips: Slips,
}

impl Realm {
    pub(super) fn new(blocks: &Blocks, start: Option<Location>) -> Result<Self, ServerError> {
        let location = start.unwrap_or(Location::OnGround(HOLTBURG));
        let (mut stage, landblock) = (Stage::default(), location.position().cell.landblock());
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
            chores: [((Duration::ZERO, residents::CHEST), Chore::Restock(residents::CHEST))].into(),
            mishaps: Default::default(),
            last_dynamic: FIRST_DYNAMIC,
            mail: Vec::new(),
            now: Duration::ZERO,
            surveyed_at: Duration::ZERO,
            orders: Vec::new(),
            slips: Slips::default(),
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

    /// ACE would lead a player to what is further away. Here it must walk by itself.
    fn is_near(&self, player: Guid, object: Guid, metres: f32) -> bool {
        let both = self.actors.get(&player).zip(self.actors.get(&object));
        both.is_some_and(|(player, object)| player.position.offset_to(&object.position).length() <= metres)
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
        let mut actor = self.resting.remove(&guid).unwrap_or_else(|| {
            let mut actor = Actor::human(guid, &character.name, Role::Player, self.start, looks).armed();
            actor.stamps().instance = EARLIER_LOGINS;
            actor.items.push(Item::new(self.fresh_guid(), ItemKind::Wand));
            actor
        });
        actor.set_hidden(true);
        actor.begin_afresh();
        actor.watchers = [guid].into();
        let description = cast::player_description(&actor);
        let creations: Vec<_> =
            [actor.creation()].into_iter().chain(actor.items.iter().map(|item| actor.item_creation(item))).collect();
        let presence = Presence {
            address,
            known: [guid].into(),
            in_portal_since: Some(self.now),
            reported_at: self.now,
            footing: actor.position,
            jumped_at: Duration::ZERO,
            events_sent: 0,
            combat_mode: CombatMode::Peace,
            foe: None,
            viewing: None,
            is_asked: false,
        };
        self.actors.insert(guid, actor);
        self.presences.insert(guid, presence);
        self.tell_event(guid, description);
        self.inform(guid, "Welcome to the acdream sandbox.".into());
        self.tell(guid, &ServerMessage::PlayerCreate { character_id: guid });
        creations.iter().for_each(|creation| self.tell(guid, creation));
        self.show_surroundings(guid);
    }

    pub(super) fn leave(&mut self, address: SocketAddr) {
        let Some(guid) = self.presences.iter().find(|(_, presence)| presence.address == address).map(|(guid, _)| *guid)
        else {
            return;
        };
        for known in self.presences.remove(&guid).into_iter().flat_map(|presence| presence.known) {
            self.actors.get_mut(&known).into_iter().for_each(|actor| _ = actor.watchers.remove(&guid));
        }
        let actor = self.remove(guid);
        self.resting.extend(actor.map(|actor| (guid, actor)));
    }

    pub(super) fn act(&mut self, player: Guid, action: GameAction) {
        match action {
            GameAction::LoginComplete => self.finish_teleport(player),
            GameAction::AutonomousPosition(report) => self.accept_position(player, &report),
            GameAction::MoveToState { raw_motion_state, report } => {
                self.accept_keys(player, &raw_motion_state, &report)
            }
            GameAction::Jump(jump) => self.accept_jump(player, &jump),
            GameAction::Talk { message } => self.talk(player, message),
            GameAction::Emote { message: text } => {
                self.call_out(player, |sender_name| ServerMessage::EmoteText { sender_id: player, sender_name, text });
            }
            GameAction::GetAndWieldItem { object_id, slot } => self.wield(player, object_id, slot),
            GameAction::PutItemInContainer { object_id, container_id, .. } => {
                self.stow(player, object_id, container_id)
            }
            GameAction::DropItem { object_id } => self.drop_item(player, object_id),
            GameAction::GiveObjectRequest { target_id, object_id, .. } => self.give(player, object_id, target_id),
            GameAction::Use { object_id } => self.use_object(player, object_id),
            GameAction::NoLongerViewingContents { .. } => self.close_container(player),
            GameAction::ChangeCombatMode { mode } => self.change_combat_mode(player, mode),
            GameAction::QueryHealth { object_id } => self.tell_health(player, object_id),
            GameAction::TargetedMeleeAttack { object_id, .. } => self.attack(player, object_id),
            GameAction::CancelAttack => self.end_attack(player),
            GameAction::CastTargetedSpell { object_id, spell_id } => self.cast(player, spell_id.id, Some(object_id)),
            GameAction::CastUntargetedSpell { spell_id } => self.cast(player, spell_id.id, None),
            GameAction::Tell { message, target_name } => self.pass_on_tell(player, &target_name, message),
            GameAction::ConfirmationResponse { accepted, .. } => self.take_answer(player, accepted),
            GameAction::PingRequest => self.tell_event(player, GameEvent::PingResponse),
            _ => {}
        }
    }

    pub(super) fn tick(&mut self, now: Duration) {
        self.now = now;
        self.work_portals();
        while let Some(chore) = self.chores.first_entry().filter(|chore| chore.key().0 <= now) {
            match chore.remove() {
                Chore::Remove(guid) => _ = self.remove(guid),
                Chore::Revive(actor) => self.add(*actor),
                Chore::Restock(chest) => self.restock(chest),
                Chore::Shut(door) => self.swing_door(door, false),
            }
        }
        let elapsed = now.saturating_sub(self.surveyed_at);
        if elapsed >= SURVEY_EVERY {
            self.surveyed_at = now;
            self.stroll(elapsed.as_secs_f32());
            self.land_blows();
            self.survey();
        }
    }

    /// ACE logs such a player off.
    pub(super) fn is_lost_in_portal(&self, player: Guid) -> bool {
        let since = self.presences.get(&player).and_then(|presence| presence.in_portal_since);
        since.is_some_and(|since| self.now > since + LONGEST_IN_PORTAL)
    }
}
