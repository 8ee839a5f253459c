//! What comes before an action, as on ACE: the player must not be busy, and is led to what it wants to use or strike.

use super::{ServerWorld, fixtures::REACH};
use crate::motion;
use crate::net::messages::*;
use crate::space::Guid;
use std::time::Duration;

/// The client is told to stop when the edges of the two bodies are this close.
const STOP_WITHIN: f32 = 0.6;
/// The server counts the player as having arrived when the centres of the two bodies are this close.
const ARRIVED_WITHIN: f32 = 2.5;
const PICKUP_DELAY: Duration = Duration::from_millis(600);
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);

pub(super) struct MoveTo {
    action: GameAction,
    goal: Guid,
    until: Duration,
}

fn goal_of(action: &GameAction) -> Option<Guid> {
    use GameAction::*;
    match *action {
        Use { object_id }
        | PutItemInContainer { object_id, .. }
        | TargetedMeleeAttack { object_id, .. }
        | OpenTradeNegotiations { object_id }
        | SwearAllegiance { object_id }
        | GiveObjectRequest { target_id: object_id, .. } => Some(object_id),
        _ => None,
    }
}

impl ServerWorld {
    pub(in crate::sandbox::server) fn act(&mut self, player: Guid, action: GameAction) {
        if self.refuse_if_busy(player, &action) {
            return;
        }
        let goal = goal_of(&action);
        if goal.is_some() || matches!(action, GameAction::MoveToState { .. } | GameAction::CancelAttack) {
            self.end_move_to(player);
        }
        let is_in_sight = |goal: &Guid| self.sessions.get(&player).is_some_and(|session| session.known.contains(goal));
        match goal.filter(|goal| is_in_sight(goal) && !self.is_near(player, *goal, REACH)) {
            Some(goal) => {
                self.start_move_to(player, MoveTo { action, goal, until: self.now + GIVE_UP_AFTER });
            }
            None => self.dispatch(player, action),
        }
    }

    pub(super) fn start_pickup_delay(&mut self, player: Guid) {
        if let Some(session) = self.sessions.get_mut(&player) {
            session.busy_until = self.now + PICKUP_DELAY;
        }
    }

    /// ACE lets one more item be taken meanwhile. It gives its reason apart from the word that an item has not moved.
    fn refuse_if_busy(&mut self, player: Guid, action: &GameAction) -> bool {
        if self.sessions.get(&player).is_none_or(|session| session.busy_until <= self.now) {
            return false;
        }
        match *action {
            GameAction::Use { .. } => {
                self.send_event(player, GameEvent::UseDone { failure_type: WeenieError::YoureTooBusy })
            }
            GameAction::DropItem { object_id } | GameAction::GiveObjectRequest { object_id, .. } => {
                self.send_error(player, WeenieError::YoureTooBusy);
                self.send_event(player, GameEvent::InventoryServerSaveFailed { object_id, reason: WeenieError::None });
            }
            _ => return false,
        }
        true
    }

    /// Orders the player to the goal. The client does the walking, and the action waits until it has arrived.
    fn start_move_to(&mut self, player: Guid, move_to: MoveTo) -> Option<()> {
        let place = self.actors.get(&move_to.goal)?.position;
        let flags = MovementParams::CAN_RUN | MovementParams::USE_SPHERES;
        let order = MovementOrder::MoveToObject {
            target: move_to.goal,
            origin: Origin { cell: place.cell, location: place.frame.origin },
            move_to_params: MoveToParameters { flags, distance_to_object: STOP_WITHIN, ..MoveToParameters::default() },
            my_run_rate: motion::run_rate(self.characters.get(&player)?.run_skill(), 0.0),
        };
        let mut update = self.actors.get_mut(&player)?.start_motion(MotionState::default(), false);
        if let ServerMessage::MovementEvent(event) = &mut update {
            event.data.order = order;
        }
        self.broadcast(player, &update);
        self.sessions.get_mut(&player)?.move_to = Some(move_to);
        Some(())
    }

    /// If the player has not got there, the action's own handler refuses it.
    fn end_move_to(&mut self, player: Guid) {
        let move_to = self.sessions.get_mut(&player).and_then(|session| session.move_to.take());
        if let Some(move_to) = move_to {
            self.dispatch(player, move_to.action);
        }
    }

    pub(super) fn check_move_tos(&mut self) {
        let is_over = |player: Guid, move_to: &MoveTo| {
            move_to.until <= self.now || self.is_near(player, move_to.goal, ARRIVED_WITHIN)
        };
        let over = self
            .sessions
            .iter()
            .filter(|(player, session)| session.move_to.as_ref().is_some_and(|move_to| is_over(**player, move_to)));
        for player in over.map(|(player, _)| *player).collect::<Vec<_>>() {
            if let Some(actor) = self.actors.get_mut(&player) {
                let halt = actor.start_motion(MotionState::default(), false);
                self.broadcast(player, &halt);
            }
            self.end_move_to(player);
        }
    }
}
