//! Which objects each player's client has been told of.

use super::injected_faults::InjectedFaults;
use super::{ROUND, ServerWorld};
use crate::net::messages::ServerMessage;
use crate::sandbox::server::actor::{Actor, Role};
use crate::space::{Guid, Position};
use std::{collections::BTreeSet, time::Duration};

/// ACE has no such limit. It keeps a crowd's traffic in proportion to its size.
const MOST_PLAYERS_SEEN: usize = 16;
/// A player in sight keeps its place until another is this much nearer.
const HEAD_START: f32 = 3.0;
/// Players take turns through a round, as all of a crowd's news in one tick would make a swarm late.
const TURNS: u32 = 16;

/// An actor, where it is, and whether it is a player.
type ActorPosition = (Guid, Position, bool);

fn can_see(a: &Position, b: &Position) -> bool {
    a.cell.landblock().distance(b.cell.landblock()) <= 1
}

fn has_turn(player: Guid, after: Duration, until: Duration) -> bool {
    let rounds = |time: Duration| (time + ROUND * (player.0 % TURNS) / TURNS).as_nanos() / ROUND.as_nanos();
    rounds(after) < rounds(until)
}

impl ServerWorld {
    pub(super) fn add(&mut self, actor: Actor) {
        let guid = actor.guid();
        let position = actor.position;
        self.actors.insert(guid, actor);
        let viewers = self.sessions.keys().filter(|player| can_see(&self.actors[player].position, &position));
        for player in viewers.copied().collect::<Vec<_>>() {
            self.send_object(player, guid);
        }
    }

    pub(super) fn remove(&mut self, guid: Guid) -> Option<Actor> {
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
        }
        if let Some(actor) = self.actors.get_mut(&object) {
            actor.watchers.remove(&player);
        }
    }

    fn send_object(&mut self, player: Guid, object: Guid) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&object)) else { return };
        session.known.insert(object);
        actor.watchers.insert(player);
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

    fn actor_positions(&self) -> Vec<ActorPosition> {
        self.actors.iter().map(|(guid, actor)| (*guid, actor.position, matches!(actor.role, Role::Player))).collect()
    }

    /// Looks again at the surroundings of those whose turn has come since `before`.
    pub(super) fn update_visibility(&mut self, before: Duration) {
        let due: Vec<Guid> =
            self.sessions.keys().copied().filter(|player| has_turn(*player, before, self.now)).collect();
        if !due.is_empty() {
            let positions = self.actor_positions();
            for player in due {
                self.update_known_objects(player, &positions);
            }
        }
    }

    pub(super) fn send_surroundings(&mut self, player: Guid) {
        self.update_known_objects(player, &self.actor_positions());
    }

    /// Like ACE, it deletes nothing that goes out of range, and creates it again when it comes back.
    fn update_known_objects(&mut self, player: Guid, positions: &[ActorPosition]) {
        let Some((session, viewer)) = self.sessions.get(&player).zip(self.actors.get(&player)) else { return };
        let here = viewer.position;
        let mut wanted = BTreeSet::new();
        let mut others = Vec::new();
        for (guid, position, is_player) in positions.iter().filter(|(_, position, _)| can_see(&here, position)) {
            if *is_player && *guid != player {
                let favour = if session.known.contains(guid) { HEAD_START } else { 1.0 };
                others.push(((here.offset_to(position).length() + 1.0) / favour, *guid));
            } else {
                wanted.insert(*guid);
            }
        }
        if others.len() > MOST_PLAYERS_SEEN {
            others.select_nth_unstable_by(MOST_PLAYERS_SEEN, |a, b| a.0.total_cmp(&b.0));
        }
        wanted.extend(others.iter().take(MOST_PLAYERS_SEEN).map(|(_, guid)| *guid));
        for guid in session.known.symmetric_difference(&wanted).copied().collect::<Vec<_>>() {
            if wanted.contains(&guid) {
                self.send_object(player, guid);
                continue;
            }
            self.forget_object(player, guid);
            let crowded_out = self.actors.get(&guid).filter(|actor| can_see(&here, &actor.position));
            let deletions: Vec<_> = crowded_out.into_iter().flat_map(Actor::deletions).collect();
            for deletion in &deletions {
                self.send(player, deletion);
            }
        }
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
