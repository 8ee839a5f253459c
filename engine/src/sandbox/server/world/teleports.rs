//! Teleports, and the portals, recalls and spells that begin them.

use super::{ServerWorld, injected_faults::InjectedFaults};
use crate::dat::records::{MotionCommand, PlayScript};
use crate::motion::InterpretedMotion;
use crate::net::messages::*;
use crate::sandbox::server::actor::Role;
use crate::sandbox::server::character::MANA;
use crate::space::{Guid, Position};
use std::time::Duration;

const PORTAL_REACH: f32 = 1.2;
const BETWEEN_PORTALS: Duration = Duration::from_millis(3500);
/// A recall fails for a player who has moved this many metres during it.
const RECALL_MOVE_THRESHOLD: f32 = 8.0;
/// From the script that hides a player to the teleport of a spell.
const HIDING_TAKES: Duration = Duration::from_secs(2);

impl ServerWorld {
    pub(super) fn teleport(&mut self, player: Guid, to: Position) {
        self.fail_move_to(player);
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.in_portal_since = Some(self.now);
        session.last_grounded = to;
        actor.position = to;
        let teleport = PaddedSequence(actor.stamps().teleport.advance());
        if self.injected_faults.take(InjectedFaults::LIMBO) {
            return self.send(player, &ServerMessage::PlayerTeleport { teleport });
        }
        // ACE sends no motion with a teleport.
        actor.motion = MotionState { current_style: actor.motion.current_style, ..MotionState::default() };
        let updates = [actor.position_update(true), actor.set_hidden(true)];
        self.send(player, &ServerMessage::PlayerTeleport { teleport });
        for message in &updates {
            self.broadcast(player, message);
        }
        self.hold_back_descriptions(player);
        self.send_surroundings(player);
    }

    /// ACE never undoes the script that it plays here. That is left to the client.
    pub(super) fn teleport_by_spell(&mut self, player: Guid, to: Position) {
        self.broadcast(
            player,
            &ServerMessage::PlayEffect { object_id: player, script_type: PlayScript::Hide, speed: 1.0 },
        );
        self.after(HIDING_TAKES, player, move |world| world.teleport(player, to));
    }

    pub(super) fn finish_teleport(&mut self, player: Guid) {
        let Some((session, actor)) = self.sessions.get_mut(&player).zip(self.actors.get_mut(&player)) else { return };
        session.in_portal_since = None;
        let appearance = actor.set_hidden(false);
        self.broadcast(player, &appearance);
    }

    /// Where a player comes back to after a death or a recall.
    pub(super) fn sanctuary(&self, player: Guid) -> Position {
        self.characters.get(&player).and_then(|character| character.lifestone).unwrap_or(self.start)
    }

    /// The recall to the lifestone that a player asks for by a command.
    pub(super) fn recall(&mut self, player: Guid) {
        if self.sessions.get(&player).is_none_or(|session| session.busy_until > self.now) {
            return self.send_error(player, WeenieError::YoureTooBusy);
        }
        let mana = self.characters[&player].vitals[MANA].current;
        self.change_vital(player, MANA, -mana.div_ceil(2).cast_signed());
        self.change_combat_mode(player, CombatMode::NonCombat);
        let text = format!("{} is recalling to the lifestone.", self.actors[&player].name());
        self.broadcast(player, &ServerMessage::ServerMessage { text, r#type: ChatMessageType::Recall });
        let length = self.play_listed(player, MotionCommand::LifestoneRecall);
        if let Some(session) = self.sessions.get_mut(&player) {
            session.busy_until = self.now + length;
        }
        let start = self.actors[&player].position;
        self.after(length, player, move |world| {
            if start.offset_to(&world.actors[&player].position).length() > RECALL_MOVE_THRESHOLD {
                world.send_error(player, WeenieError::YouHaveMovedTooFar);
            } else {
                world.teleport(player, world.sanctuary(player));
            }
        });
    }

    pub(super) fn take_portal(&mut self, player: Guid, to: Position) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.portal_ready_at = self.now + BETWEEN_PORTALS;
        }
        let to = self.on_the_floor(to).unwrap_or(to);
        self.teleport(player, to);
        self.send_error(player, WeenieError::ITeleported);
    }

    /// A client reports only once a second, so a player is taken to have gone straight on since.
    pub(super) fn check_portals(&mut self) {
        let mut travellers = Vec::new();
        for (guid, portals) in &self.visibility.portals {
            let Some(session) = self.sessions.get(guid) else { continue };
            if session.in_portal_since.is_some() || self.now < session.portal_ready_at {
                continue;
            }
            let actor = &self.actors[guid];
            let seconds = self.now.saturating_sub(session.reported_at).as_secs_f32().min(1.0);
            let travelled =
                actor.position.frame.orientation * InterpretedMotion::from(&actor.motion).velocity() * seconds;
            for portal in portals.iter().filter_map(|portal| self.actors.get(portal)) {
                if let Role::Portal { leads_to } = portal.role
                    && actor.position.offset_to(&portal.position).distance(travelled) < PORTAL_REACH
                {
                    travellers.push((*guid, leads_to));
                }
            }
        }
        for (player, to) in travellers {
            self.take_portal(player, to);
        }
    }
}
