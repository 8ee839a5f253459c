//! Players' reports of where they are, and teleports.

use super::{ProtocolViolation, ServerWorld, injected_faults::InjectedFaults};
use crate::dat::records::MotionCommand;
use crate::motion::{self, Controls, InterpretedMotion};
use crate::net::messages::*;
use crate::sandbox::server::actor::Role;
use crate::space::{Frame, Guid, Position};
use glam::Vec3;
use std::time::Duration;

const PORTAL_REACH: f32 = 1.2;
const BETWEEN_PORTALS: Duration = Duration::from_millis(3500);
/// A player in the air this far above its last footing is put back there, unless it has just jumped.
const HIGHEST_FLIGHT: f32 = 10.0;
const JUMP_TAKES: Duration = Duration::from_secs(1);

impl ServerWorld {
    /// ACE checks neither speed nor walls.
    pub(super) fn accept_position(&mut self, player: Guid, report: &PositionReport) {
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
        self.broadcast(player, &update);
    }

    pub(super) fn accept_keys(&mut self, player: Guid, keys: &RawMotionState, report: &PositionReport) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let controls = Controls::from(keys);
        let controls =
            if report.contact.contains(ContactFlags::CHARGING_JUMP) { controls.on_the_spot() } else { controls };
        let mut state = MotionState::from(InterpretedMotion::of(
            controls,
            motion::run_rate(self.characters[&player].run_skill(), 0.0),
        ));
        let posture = keys.forward_command.filter(|command| {
            matches!(command, MotionCommand::Sitting | MotionCommand::Crouch | MotionCommand::Sleeping)
        });
        state.forward_command = posture.map(MotionCommand::index).or(state.forward_command);
        state.commands = keys.commands.clone();
        let motion = actor.start_motion(state, true);
        actor.motion.commands.clear();
        self.broadcast(player, &motion);
        self.accept_position(player, report);
    }

    pub(super) fn accept_jump(&mut self, player: Guid, jump: &Jump) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.jumped_at = self.now;
        let velocity = actor.position.frame.orientation * jump.velocity;
        let stamps = actor.stamps();
        let instance = stamps.instance;
        let vector = stamps.vector.advance();
        self.broadcast(
            player,
            &ServerMessage::VectorUpdate { object_id: player, velocity, omega: Vec3::ZERO, instance, vector },
        );
    }

    /// Makes an actor play a motion once.
    pub(super) fn play_motion(&mut self, player: Guid, motion: MotionCommand) {
        let Some(actor) = self.actors.get_mut(&player) else { return };
        let action =
            MotionAction { command_id: motion.index(), packed_sequence: actor.stamps().movement.0, speed: 1.0 };
        let update = actor.start_motion(MotionState { commands: vec![action], ..MotionState::default() }, false);
        actor.motion.commands.clear();
        self.broadcast(player, &update);
    }

    pub(super) fn teleport(&mut self, player: Guid, to: Position) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.in_portal_since = Some(self.now);
        session.last_grounded = to;
        actor.position = to;
        session.move_to = None;
        let teleport = PaddedSequence(actor.stamps().teleport.advance());
        if self.injected_faults.take(InjectedFaults::LIMBO) {
            return self.send(player, &ServerMessage::PlayerTeleport { teleport });
        }
        let updates =
            [actor.start_motion(MotionState::default(), false), actor.position_update(true), actor.set_hidden(true)];
        self.send(player, &ServerMessage::PlayerTeleport { teleport });
        for message in &updates {
            self.broadcast(player, message);
        }
        self.send_surroundings(player);
    }

    pub(super) fn take_portal(&mut self, player: Guid, to: Position) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.portal_ready_at = self.now + BETWEEN_PORTALS;
        }
        self.teleport(player, to);
    }

    pub(super) fn finish_teleport(&mut self, player: Guid) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.in_portal_since = None;
        let appearance = actor.set_hidden(false);
        self.broadcast(player, &appearance);
    }

    /// A client reports only once a second, so a player is taken to have gone straight on since.
    pub(super) fn check_portals(&mut self) {
        let mut travellers = Vec::new();
        for portal in self.actors.values() {
            let Role::Portal { leads_to } = portal.role else { continue };
            for (guid, session) in self
                .sessions
                .iter()
                .filter(|(_, session)| session.in_portal_since.is_none() && session.portal_ready_at <= self.now)
            {
                let actor = &self.actors[guid];
                let seconds = self.now.saturating_sub(session.reported_at).as_secs_f32().min(1.0);
                let travelled =
                    actor.position.frame.orientation * InterpretedMotion::from(&actor.motion).velocity() * seconds;
                if actor.position.offset_to(&portal.position).distance(travelled) < PORTAL_REACH {
                    travellers.push((*guid, leads_to));
                }
            }
        }
        for (player, to) in travellers {
            self.take_portal(player, to);
        }
    }

    pub(super) fn move_patrols(&mut self, seconds: f32) {
        let walk = InterpretedMotion {
            rate: 0.5,
            ..InterpretedMotion::of(Controls { forward: 1, walk: true, ..Controls::default() }, 1.0)
        };
        let mut updates = Vec::new();
        for actor in self.actors.values_mut() {
            let Role::Patrol { route, next } = &mut actor.role else { continue };
            let at = actor.position.frame.origin.move_towards(route[*next], walk.velocity().y * seconds);
            if at == route[*next] {
                *next = (*next + 1) % route.len();
            }
            let ahead = route[*next] - at;
            let moved = Position { frame: Frame::facing(at, ahead.x.atan2(ahead.y).to_degrees()), ..actor.position };
            actor.position = moved.outdoors().unwrap_or(moved);
            if actor.motion == MotionState::default() {
                updates.push((actor.guid(), actor.start_motion(walk.into(), false)));
            }
            updates.push((actor.guid(), actor.position_update(true)));
        }
        for (about, message) in &updates {
            self.broadcast(*about, message);
        }
    }
}
