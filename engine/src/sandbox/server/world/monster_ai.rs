//! Monsters notice a player, chase it, strike when they are near, and go home when it has got away.

use super::ServerWorld;
use super::move_to::USUAL_FLAGS;
use super::visibility::ROUND;
use crate::dat::records::MotionCommand;
use crate::net::messages::*;
use crate::space::{Frame, Guid, Position, heading_along};
use glam::Vec3;
use std::time::Duration;

/// Metres a second, at a run rate of 1.
const RUN_SPEED: f32 = 4.0;
/// Metres from edge to edge. A monster comes to the first, and strikes from within the second.
const CLOSES_TO: f32 = 0.6;
const STRIKES_WITHIN: f32 = 1.5;
/// A monster gives up on a player who is this many metres from its home.
const HOME_RADIUS: f32 = 40.0;
const FIRST_BLOW_AFTER: Duration = Duration::from_millis(500);
const BETWEEN_BLOWS: Duration = Duration::from_secs(2);

/// What is kept of a monster that is awake.
pub(super) struct Pursuit {
    /// With none, it is on its way home.
    target: Option<Guid>,
    pub home: Position,
    is_running: bool,
    next_blow: Duration,
}

impl ServerWorld {
    /// A monster keeps to its first foe for as long as it can.
    pub(super) fn wake(&mut self, monster: Guid, player: Guid) {
        let earlier = self.pursuits.get(&monster);
        if earlier.is_some_and(|pursuit| pursuit.target.is_some()) {
            return;
        }
        let home = earlier.map_or(self.actors[&monster].position, |pursuit| pursuit.home);
        let next_blow = self.now + FIRST_BLOW_AFTER;
        self.pursuits.insert(monster, Pursuit { target: Some(player), home, is_running: false, next_blow });
        self.take_stance(monster, MotionCommand::HandCombat);
    }

    fn is_fair_game(&self, player: Guid) -> bool {
        self.sessions.get(&player).is_some_and(|session| session.in_portal_since.is_none() && !session.is_dying)
    }

    /// Called once a round.
    pub(super) fn move_monsters(&mut self) {
        let mut noticed = Vec::new();
        for (guid, actor) in &self.actors {
            let Some(range) = actor.weenie.properties.float(PropertyFloat::VisualAwarenessRange) else { continue };
            if self.is_living_monster(*guid) && !self.pursuits.contains_key(guid) {
                let is_prey =
                    |player: &&Guid| self.is_fair_game(**player) && self.is_near(**player, *guid, range as f32);
                noticed.extend(actor.watchers.iter().find(is_prey).map(|player| (*guid, *player)));
            }
        }
        for (monster, player) in noticed {
            self.wake(monster, player);
        }
        for monster in self.pursuits.keys().copied().collect::<Vec<_>>() {
            if self.is_living_monster(monster)
                && let Some(pursuit) = self.pursuits.remove(&monster)
                && let Some(pursuit) = self.pursue(monster, pursuit)
            {
                self.pursuits.insert(monster, pursuit);
            }
        }
    }

    /// Gives `None` once the monster is at rest again.
    fn pursue(&mut self, monster: Guid, mut pursuit: Pursuit) -> Option<Pursuit> {
        let is_near_home =
            |player: &Guid| pursuit.home.offset_to(&self.actors[player].position).length() <= HOME_RADIUS;
        if pursuit.target.take_if(|player| !self.is_fair_game(*player) || !is_near_home(player)).is_some() {
            pursuit.is_running = false;
        }
        let (goal, left) = match pursuit.target {
            Some(player) => (self.actors[&player].position, self.cylinder_distance(monster, player)? - CLOSES_TO),
            None => (pursuit.home, self.actors[&monster].position.offset_to(&pursuit.home).length()),
        };
        if let Some(player) = pursuit.target.filter(|_| left + CLOSES_TO <= STRIKES_WITHIN) {
            pursuit.is_running = false;
            if self.now >= pursuit.next_blow {
                pursuit.next_blow = self.now + BETWEEN_BLOWS;
                self.strike(monster, player);
            }
            return Some(pursuit);
        }
        if !pursuit.is_running {
            pursuit.is_running = true;
            self.order_to_run(monster, pursuit.target, &goal);
            return Some(pursuit);
        }
        let stride = RUN_SPEED * ROUND.as_secs_f32();
        let has_moved = self.step_towards(monster, &goal, left.min(stride));
        if pursuit.target.is_none() && (left <= stride || !has_moved) {
            let actor = self.actors.get_mut(&monster)?;
            actor.position = pursuit.home;
            let update = actor.position_update(true);
            self.broadcast(monster, &update);
            self.take_stance(monster, MotionCommand::NonCombat);
            return None;
        }
        Some(pursuit)
    }

    /// As on ACE, clients run the monster themselves, and its positions only correct them.
    fn order_to_run(&mut self, monster: Guid, target: Option<Guid>, goal: &Position) {
        let origin = Origin { cell: goal.cell, location: goal.frame.origin };
        let move_to_params = MoveToParameters {
            flags: USUAL_FLAGS | MovementParams::CAN_CHARGE,
            distance_to_object: CLOSES_TO,
            fail_distance: f32::MAX,
            animation_speed: 1.0,
            ..MoveToParameters::default()
        };
        let order = match target {
            Some(target) => MovementOrder::MoveToObject { target, origin, move_to_params, my_run_rate: 1.0 },
            None => MovementOrder::MoveToPosition { origin, move_to_params, my_run_rate: 1.0 },
        };
        self.send_order(monster, order);
    }

    /// Says whether it could. Indoors a monster stays within the rooms, and nothing else stops it.
    fn step_towards(&mut self, monster: Guid, goal: &Position, metres: f32) -> bool {
        let here = self.actors[&monster].position;
        let way = here.offset_to(goal).with_z(0.0).normalize_or_zero();
        let frame = Frame::facing(here.frame.origin + way * metres, heading_along(way));
        let Some((there, actor)) = self.on_the_floor(Position { frame, ..here }).zip(self.actors.get_mut(&monster))
        else {
            return false;
        };
        actor.position = there;
        let update = actor.position_update(true);
        self.broadcast(monster, &update);
        true
    }

    /// The same place in its own cell and, outdoors, on the ground. `None` if it is in a wall.
    pub(super) fn on_the_floor(&mut self, position: Position) -> Option<Position> {
        const CLEARANCE: f32 = 0.005;
        if position.cell.is_indoors() {
            let mut rooms = self.visibility.landblock(position.cell.landblock())?.indoor_cells();
            return rooms
                .find(|room| room.contains(position.frame.origin + Vec3::Z))
                .map(|room| Position { cell: room.id, ..position });
        }
        let mut outdoors = position.outdoors()?;
        let terrain = &self.visibility.landblock(outdoors.cell.landblock())?.terrain;
        outdoors.frame.origin.z = terrain.height_at(outdoors.frame.origin) + CLEARANCE;
        Some(outdoors)
    }
}
