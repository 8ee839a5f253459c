//! Which objects each player's client has been told of, by the rules of ACE's `ObjectMaint`.

use super::ServerWorld;
use super::injected_faults::InjectedFaults;
use super::spatial_index::{Entry, SpatialIndex};
use crate::land::{Assets, Landblock};
use crate::net::messages::{ObjDescUpdate, ObjectDescriptionFlag, ServerMessage};
use crate::sandbox::server::actor::Actor;
use crate::space::{CellId, Guid, LandblockId, Position};
use crate::world::sight;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::{sync::Arc, time::Duration};

/// How often everyone's surroundings are looked at again, and moving townsfolk reported.
pub(super) const ROUND: Duration = Duration::from_millis(500);
/// Metres on the level. ACE describes nothing that is farther away, though it goes on telling of what it has described.
const DESCRIBED_WITHIN: f32 = 112.5;
/// ACE forgets that a player knows what has been out of sight for this long, and sends no deletion.
const FORGET_AFTER: Duration = Duration::from_secs(25);
/// For this long after a teleport, each description is held back by as much.
const HELD_BACK_FOR: Duration = Duration::from_secs(1);
/// A player in sight keeps its place until another is this many times nearer.
const HEAD_START: f32 = 3.0;
/// Players take turns through a round, as all of a crowd's news in one tick would make a swarm late.
const TURNS: u32 = 16;
/// Metres. No player gets farther than this between two turns.
const FARTHEST_IN_A_ROUND: f32 = 40.0;

/// What is kept for all players.
pub(super) struct Visibility {
    pub assets: Arc<Assets>,
    /// ACE has no such limit. It keeps a crowd's traffic in proportion to its size.
    pub most_players_seen: usize,
    /// For the players who are near any, the portals that they could walk into before their next turns.
    pub portals: BTreeMap<Guid, Vec<Guid>>,
    players: SpatialIndex,
    others: SpatialIndex,
    indexed_at: Duration,
    /// Whether an actor has come or been teleported since the indexes were made.
    is_stale: bool,
    /// The landblocks in which some actor has been indoors.
    landblocks: FxHashMap<LandblockId, Option<Arc<Landblock>>>,
}

/// What is kept for one player.
#[derive(Default)]
pub(super) struct Sight {
    /// When each known object that is out of sight will be forgotten.
    destruction_queue: BTreeMap<Guid, Duration>,
    held_back_until: Duration,
}

impl Visibility {
    pub(super) fn new(assets: Arc<Assets>, most_players_seen: usize) -> Self {
        Self {
            assets,
            most_players_seen,
            portals: BTreeMap::new(),
            players: SpatialIndex::default(),
            others: SpatialIndex::default(),
            indexed_at: Duration::MAX,
            is_stale: true,
            landblocks: FxHashMap::default(),
        }
    }

    /// The cells of a landblock, which are loaded if they have not been.
    pub(super) fn landblock(&mut self, id: LandblockId) -> Option<&Landblock> {
        self.landblocks.entry(id).or_insert_with(|| self.assets.landblock(id)).as_deref()
    }

    fn load_if_indoors(&mut self, cell: CellId) {
        if cell.is_indoors() {
            self.landblock(cell.landblock());
        }
    }

    fn can_see(&self, viewer: CellId, cell: CellId) -> bool {
        sight::can_see(viewer, cell, |cell| self.landblocks.get(&cell.landblock())?.as_ref()?.indoor_cell(cell))
    }
}

fn has_turn(player: Guid, after: Duration, until: Duration) -> bool {
    let rounds = |time: Duration| (time + ROUND * (player.0 % TURNS) / TURNS).as_nanos() / ROUND.as_nanos();
    rounds(after) < rounds(until)
}

fn has_flag(actor: &Actor, flag: ObjectDescriptionFlag) -> bool {
    actor.description.weenie_description.behavior.contains(flag)
}

impl ServerWorld {
    pub(in crate::sandbox::server) fn set_most_players_seen(&mut self, most: usize) {
        self.visibility.most_players_seen = most;
    }

    /// Puts an actor in the world, and tells those who can see it.
    pub(super) fn add(&mut self, actor: Actor) {
        let new = Entry::new(actor.guid(), &actor.position);
        self.actors.insert(new.guid, actor);
        self.visibility.load_if_indoors(new.cell);
        self.refresh_indexes();
        self.visibility.is_stale = true;
        let sees_it = |player: &Entry| self.visibility.can_see(player.cell, new.cell);
        let viewers: Vec<Guid> =
            self.visibility.players.nearest(new.point, DESCRIBED_WITHIN, usize::MAX, sees_it).collect();
        for player in viewers {
            self.track_object(player, new.guid);
        }
    }

    pub(super) fn remove(&mut self, guid: Guid) -> Option<Actor> {
        self.visibility.portals.remove(&guid);
        let deletions: Vec<_> = self.actors.get(&guid)?.deletions().collect();
        for deletion in &deletions {
            self.broadcast(guid, deletion);
        }
        for player in self.actors[&guid].watchers.clone() {
            self.forget_object(player, guid);
        }
        self.actors.remove(&guid)
    }

    pub(super) fn forget_object(&mut self, player: Guid, object: Guid) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.known.remove(&object);
            session.sight.destruction_queue.remove(&object);
        }
        if let Some(actor) = self.actors.get_mut(&object) {
            actor.watchers.remove(&player);
        }
    }

    /// As on ACE, news of the object flows from now on, even while its description is held back.
    fn track_object(&mut self, player: Guid, object: Guid) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&object)) else { return };
        session.known.insert(object);
        actor.watchers.insert(player);
        if self.now < session.sight.held_back_until {
            self.after(HELD_BACK_FOR, player, move |world| world.describe(player, object));
        } else {
            self.describe(player, object);
        }
    }

    fn describe(&mut self, player: Guid, object: Guid) {
        let Some(actor) = self.actors.get(&object).filter(|actor| actor.watchers.contains(&player)) else { return };
        for mut creation in actor.creations().collect::<Vec<_>>() {
            if let ServerMessage::ObjectCreate(description) = &mut creation
                && self.injected_faults.contains(InjectedFaults::FUMBLE)
            {
                description.physics_description.parent = None;
                description.physics_description.children = None;
            }
            self.send(player, &creation);
        }
    }

    /// Answers a client that asks whether an object is still there. As on ACE, one that is not gets no answer.
    pub(in crate::sandbox::server) fn send_looks(&mut self, player: Guid, object_id: Guid) {
        let Some(here) = self.actors.get(&player).map(|actor| actor.position.cell.landblock()) else { return };
        let is_near = |actor: &&mut Actor| actor.position.cell.landblock().distance(here) <= 1;
        let Some(actor) = self.actors.get_mut(&object_id).filter(is_near) else { return };
        let object_description = actor.description.object_description.clone();
        let stamps = actor.stamps();
        let update =
            ObjDescUpdate { object_id, object_description, instance: stamps.instance, visual: stamps.visual.advance() };
        self.send(player, &ServerMessage::ObjDescEvent(update));
    }

    /// The indexes are made again once a round, or for a newcomer, but never twice in a tick.
    fn refresh_indexes(&mut self) {
        let visibility = &mut self.visibility;
        let is_due = visibility.is_stale || self.now >= visibility.indexed_at + ROUND;
        if !is_due || visibility.indexed_at == self.now {
            return;
        }
        visibility.indexed_at = self.now;
        visibility.is_stale = false;
        for actor in self.actors.values() {
            visibility.load_if_indoors(actor.position.cell);
        }
        let entries = |are_players: bool| {
            let chosen = self
                .actors
                .iter()
                .filter(move |(_, actor)| has_flag(actor, ObjectDescriptionFlag::PLAYER) == are_players);
            chosen.map(|(guid, actor)| Entry::new(*guid, &actor.position))
        };
        visibility.players.rebuild(entries(true));
        visibility.others.rebuild(entries(false));
    }

    /// Looks again at the surroundings of those whose turn has come since `before`.
    pub(super) fn update_visibility(&mut self, before: Duration) {
        let turns: [bool; TURNS as usize] = std::array::from_fn(|turn| has_turn(Guid(turn as u32), before, self.now));
        if !turns.contains(&true) {
            return;
        }
        let due: Vec<Guid> =
            self.sessions.keys().copied().filter(|player| turns[(player.0 % TURNS) as usize]).collect();
        for player in due {
            self.update_known_objects(player);
        }
    }

    /// The players who are within some metres of a place.
    pub(super) fn players_near(&mut self, place: &Position, metres: f32) -> Vec<Guid> {
        self.refresh_indexes();
        let centre = Entry::new(Guid(0), place).point;
        // The index is of a moment ago, and lacks whoever has come in this tick.
        let mut near: Vec<Guid> = if self.visibility.is_stale {
            self.sessions.keys().copied().collect()
        } else {
            self.visibility.players.nearest(centre, metres + FARTHEST_IN_A_ROUND, usize::MAX, |_| true).collect()
        };
        let is_near = |actor: &Actor| place.offset_to(&actor.position).length() <= metres;
        near.retain(|player| self.actors.get(player).is_some_and(is_near));
        near
    }

    /// For a player who has just logged in or been teleported.
    pub(super) fn send_surroundings(&mut self, player: Guid) {
        self.update_known_objects(player);
        self.visibility.is_stale = true;
    }

    pub(super) fn hold_back_descriptions(&mut self, player: Guid) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.sight.held_back_until = self.now + HELD_BACK_FOR;
        }
    }

    fn update_known_objects(&mut self, player: Guid) {
        let Some(viewer) = self.actors.get(&player).map(|actor| Entry::new(player, &actor.position)) else { return };
        self.visibility.load_if_indoors(viewer.cell);
        self.refresh_indexes();
        self.forget_what_is_long_unseen(&viewer);

        let is_seen = |entry: &Entry| entry.guid != player && self.visibility.can_see(viewer.cell, entry.cell);
        let Visibility { others, players, most_players_seen, .. } = &self.visibility;
        let mut seen: Vec<Guid> = others.nearest(viewer.point, DESCRIBED_WITHIN, usize::MAX, is_seen).collect();
        let is_near_portal = |guid: &Guid| {
            self.actors.get(guid).is_some_and(|actor| {
                has_flag(actor, ObjectDescriptionFlag::PORTAL)
                    && Entry::new(*guid, &actor.position).point.distance(viewer.point) < FARTHEST_IN_A_ROUND
            })
        };
        let portals: Vec<Guid> = seen.iter().copied().filter(is_near_portal).collect();
        let nearest_players = players.nearest(viewer.point, DESCRIBED_WITHIN, *most_players_seen, is_seen);
        let (welcome, crowded_out) = self.choose_players(&viewer, nearest_players);
        seen.extend(welcome);
        for other in crowded_out {
            self.forget_object(player, other);
            for deletion in self.actors[&other].deletions().collect::<Vec<_>>() {
                self.send(player, &deletion);
            }
        }
        let Some(session) = self.sessions.get(&player) else { return };
        if portals.is_empty() {
            self.visibility.portals.remove(&player);
        } else {
            self.visibility.portals.insert(player, portals);
        }
        seen.retain(|guid| !session.known.contains(guid));
        seen.sort_unstable();
        for object in seen {
            self.track_object(player, object);
        }
    }

    fn forget_what_is_long_unseen(&mut self, viewer: &Entry) {
        let Some(session) = self.sessions.get_mut(&viewer.guid) else { return };
        let queue = &mut session.sight.destruction_queue;
        let mut expired = Vec::new();
        for known in &session.known {
            let is_seen = |actor: &Actor| self.visibility.can_see(viewer.cell, actor.position.cell);
            if queue.get(known).is_some_and(|due| *due <= self.now) {
                expired.push(*known);
            } else if self.actors.get(known).is_some_and(is_seen) {
                queue.remove(known);
            } else {
                queue.entry(*known).or_insert(self.now + FORGET_AFTER);
            }
        }
        for object in expired {
            self.forget_object(viewer.guid, object);
        }
    }

    /// Of the players that a viewer knows and those that are nearest, gives the new ones that it has room for and the
    /// known ones that it has not.
    fn choose_players(&self, viewer: &Entry, nearest: impl Iterator<Item = Guid>) -> (Vec<Guid>, Vec<Guid>) {
        let Some(session) = self.sessions.get(&viewer.guid) else { return Default::default() };
        let known = session.known.iter().filter(|guid| **guid != viewer.guid).map(|guid| (*guid, true));
        let new = nearest.filter(|guid| !session.known.contains(guid)).map(|guid| (guid, false));
        let mut ranked = Vec::new();
        for (guid, is_known) in known.chain(new) {
            if let Some(actor) = self.actors.get(&guid).filter(|actor| has_flag(actor, ObjectDescriptionFlag::PLAYER)) {
                let distance = Entry::new(guid, &actor.position).point.distance(viewer.point) + 1.0;
                ranked.push((if is_known { distance / HEAD_START } else { distance }, guid, is_known));
            }
        }
        let room = self.visibility.most_players_seen.min(ranked.len());
        if room < ranked.len() {
            ranked.select_nth_unstable_by(room, |one, other| one.0.total_cmp(&other.0));
        }
        let (kept, left_out) = ranked.split_at(room);
        let welcome = kept.iter().filter(|(.., is_known)| !is_known).map(|(_, guid, _)| *guid);
        let crowded_out = left_out.iter().filter(|(.., is_known)| *is_known).map(|(_, guid, _)| *guid);
        (welcome.collect(), crowded_out.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_has_one_turn_in_a_round_and_few_share_a_tick() {
        let tick = ROUND / 20;
        let players = || (0x5000_0001..).map(Guid).take(160);
        let has_turn_in = |player, number: u32| has_turn(player, tick * number, tick * (number + 1));
        assert!(players().all(|player| (7..27).filter(|number| has_turn_in(player, *number)).count() == 1));
        assert!((7..27).all(|number| players().filter(|player| has_turn_in(*player, number)).count() <= 10));
    }
}
