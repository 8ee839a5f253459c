//! Players' reports of where they are and how they move, and the townsfolk's rounds.

use super::{ProtocolViolation, ServerWorld};
use crate::dat::records::{MotionCommand, MotionIndex};
use crate::game::Gesture;
use crate::motion::{self, Controls, InterpretedMotion};
use crate::net::messages::*;
use crate::sandbox::server::actor::{Actor, Role};
use crate::space::{CellId, Frame, Guid, Position, heading_along};
use crate::world;
use glam::Vec3;
use std::time::Duration;

/// A player in the air this far above its last footing is put back there, unless it has just jumped.
const HIGHEST_FLIGHT: f32 = 10.0;
const JUMP_TAKES: Duration = Duration::from_secs(1);

/// ACE passes on the positions that come with a player's keys no more often than this.
const KEYS_POSITION_EVERY: Duration = Duration::from_secs(1);

const FASTEST_RELAYED_TURN: f32 = 1.5;

/// Metres that a dead player may slide or be pushed.
const DEAD_DRIFT: f32 = 2.0;

/// The state that an actor is held in, if its client had heard of that when it sent these stamps.
fn known_state(actor: &Actor, stamps: &MoverSequences) -> Option<MotionIndex> {
    let is_known = actor.description.physics_description.stamps.server_control == stamps.server_control;
    actor.motion.forward_command.filter(|command| is_known && !command.is_action())
}

impl ServerWorld {
    /// ACE checks neither speed nor walls.
    pub(super) fn accept_position(&mut self, player: Guid, report: &PositionReport) {
        self.take_position(player, report, Duration::ZERO);
    }

    /// Others are not told of it if they have been told of another within `quiet_for`.
    fn take_position(&mut self, player: Guid, report: &PositionReport, quiet_for: Duration) {
        let now = self.now;
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        let to = report.position;
        let is_grounded = report.contact.contains(ContactFlags::IN_CONTACT);
        if session.in_portal_since.is_some() {
            return;
        }
        if actor.stamps().teleport.is_after(report.stamps.teleport) {
            self.violations.note(ProtocolViolation::StalePosition);
        }
        if !report.is_in_reach_of(actor.position.cell) || to.frame.sanitised().origin != to.frame.origin {
            return self.violations.note(ProtocolViolation::Leap);
        }
        let is_dead = known_state(actor, &report.stamps) == Some(MotionCommand::Dead.index());
        session.died_at = is_dead.then(|| session.died_at.unwrap_or(to));
        if session.died_at.is_some_and(|fallen| fallen.offset_to(&to).truncate().length() > DEAD_DRIFT) {
            self.violations.note(ProtocolViolation::MovedWhileDead);
        }
        let from = actor.position.cell;
        let is_flying = !is_grounded
            && to.frame.origin.z - session.last_grounded.frame.origin.z > HIGHEST_FLIGHT
            && now > session.jumped_at + JUMP_TAKES;
        if is_flying {
            self.violations.note(ProtocolViolation::Flight);
            actor.stamps().force_position.advance();
        }
        if is_grounded {
            session.last_grounded = to;
        }
        actor.position = if is_flying { session.last_grounded } else { to };
        session.reported_at = now;
        let update = actor.position_update(is_grounded || is_flying);
        if is_flying || now >= session.broadcast_at + quiet_for {
            session.broadcast_at = now;
            self.broadcast(player, &update);
        } else {
            self.send(player, &update);
        }
        if from != to.cell && self.is_trespass(player, from, to.cell) {
            self.violations.note(ProtocolViolation::Trespass);
        }
    }

    pub(super) fn accept_keys(&mut self, player: Guid, keys: &RawMotionState, report: &PositionReport) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let controls = Controls::from(keys);
        if !controls.is_idle() && known_state(actor, &report.stamps) == Some(MotionCommand::Dead.index()) {
            self.violations.note(ProtocolViolation::MovedWhileDead);
        }
        let controls =
            if report.contact.contains(ContactFlags::CHARGING_JUMP) { controls.on_the_spot() } else { controls };
        let mut state = MotionState::from(InterpretedMotion::of(
            controls,
            motion::run_rate(self.characters[&player].run_skill(), 0.0),
        ));
        // ACE passes on the speed of a turn by the mouse as it came, whatever the run key says.
        if let Some(speed) = keys.turn_speed.filter(|speed| *speed != 0.0 && *speed <= FASTEST_RELAYED_TURN) {
            state.turn_speed = Some(speed * f32::from(controls.turn));
        }
        let posture = keys.forward_command.filter(|command| {
            matches!(command, MotionCommand::Sitting | MotionCommand::Crouch | MotionCommand::Sleeping)
                || Gesture::has_motion(command.index())
        });
        if keys.commands.iter().any(|action| !Gesture::has_motion(action.command_id)) {
            self.violations.note(ProtocolViolation::UnknownEmote);
        }
        state.forward_command = posture.map(MotionCommand::index).or(state.forward_command);
        state.current_style = actor.motion.current_style;
        state.commands = keys.commands.clone();
        let motion = actor.start_motion(state, true);
        actor.motion.commands.clear();
        self.broadcast(player, &motion);
        self.take_position(player, report, KEYS_POSITION_EVERY);
    }

    pub(super) fn accept_jump(&mut self, player: Guid, jump: &Jump) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.jumped_at = self.now;
        if known_state(actor, &jump.stamps).is_some_and(|state| !state.allows_jump()) {
            self.violations.note(ProtocolViolation::ForbiddenJump);
        }
        let [(_, encumbrance), _] = actor.coins_and_burden();
        if encumbrance as f32 >= motion::OVERLOADED * self.characters[&player].capacity() as f32 {
            self.violations.note(ProtocolViolation::OverloadedJump);
        }
        let velocity = actor.position.frame.orientation * jump.velocity;
        let stamps = actor.stamps();
        let instance = stamps.instance;
        let vector = stamps.vector.advance();
        // ACE tells others that a jumper holds no keys.
        let still = MotionState { current_style: actor.motion.current_style, ..MotionState::default() };
        let motion = actor.start_motion(still, true);
        self.broadcast(player, &motion);
        self.broadcast(
            player,
            &ServerMessage::VectorUpdate { object_id: player, velocity, omega: Vec3::ZERO, instance, vector },
        );
    }

    /// ACE works out whether a house lets a player in, and then takes the client's word all the same.
    fn is_trespass(&mut self, player: Guid, from: CellId, to: CellId) -> bool {
        let Some(landblock) = self.visibility.landblock(to.landblock()) else { return false };
        let house_of = |cell| landblock.restrictions.iter().find(|(own, _)| *own == cell).map(|(_, house)| *house);
        let entered = house_of(to).filter(|house| house_of(from) != Some(*house));
        let guest = &self.actors[&player].description.weenie_description;
        let house = entered.and_then(|house| self.actors.get(&house));
        house.is_some_and(|house| !world::admits(&house.description.weenie_description, player, guest))
    }

    pub(super) fn move_patrols(&mut self, seconds: f32) {
        let mut updates = Vec::new();
        for actor in self.actors.values_mut() {
            let Role::Patrol { route, next, gait } = &mut actor.role else { continue };
            let at = actor.position.frame.origin.move_towards(route[*next], gait.velocity().y * seconds);
            let gait = *gait;
            if at == route[*next] {
                *next = (*next + 1) % route.len();
            }
            let ahead = route[*next] - at;
            let moved = Position { frame: Frame::facing(at, heading_along(ahead)), ..actor.position };
            actor.position = moved.outdoors().unwrap_or(moved);
            if actor.motion == MotionState::default() {
                updates.push((actor.guid(), actor.start_motion(gait.into(), false)));
            }
            updates.push((actor.guid(), actor.position_update(true)));
        }
        for (about, message) in &updates {
            self.broadcast(*about, message);
        }
    }
}
