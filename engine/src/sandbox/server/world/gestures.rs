//! The motions by which the server shows what an actor is doing, in the forms that ACE sends.

use super::ServerWorld;
use crate::dat::records::MotionCommand;
use crate::net::messages::*;
use crate::space::{Frame, Guid, heading_along};
use std::time::Duration;

/// ACE names this speed of turning with each swing and each gesture of a spell, and no turn.
const TURN_SPEED: f32 = 2.25;
/// On ACE it follows from the weapon and the striker's quickness.
const SWING_SPEED: f32 = 1.05;

impl ServerWorld {
    /// `change` may put another order in the place of the state.
    fn send_motion(&mut self, guid: Guid, state: MotionState, change: impl FnOnce(&mut Movement)) {
        let Some(actor) = self.actors.get_mut(&guid) else { return };
        let stance = state.current_style.or(actor.motion.current_style).unwrap_or(MotionCommand::NonCombat.index());
        let mut update = actor.start_motion(MotionState { current_style: Some(stance), ..state }, false);
        actor.motion.commands.clear();
        if let ServerMessage::MovementEvent(event) = &mut update {
            change(&mut event.data);
        }
        self.broadcast(guid, &update);
    }

    pub(super) fn take_stance(&mut self, actor: Guid, stance: MotionCommand) {
        let forward_command = Some(MotionCommand::Ready.index());
        let state = MotionState { current_style: Some(stance.index()), forward_command, ..MotionState::default() };
        self.send_motion(actor, state, |_| {});
    }

    /// Puts an actor in a state, such as stooping, until it is given another.
    pub(super) fn hold_motion(&mut self, actor: Guid, motion: MotionCommand, speed: f32) {
        let forward_speed = Some(speed).filter(|speed| *speed != 1.0);
        let turn_speed = forward_speed.and(Some(TURN_SPEED));
        let state =
            MotionState { forward_command: Some(motion.index()), forward_speed, turn_speed, ..MotionState::default() };
        self.send_motion(actor, state, |_| {});
    }

    /// How long an actor's table takes to play an action, or to go from rest to a state.
    fn motion_length(&self, guid: Guid, motion: MotionCommand) -> Duration {
        let Some(actor) = self.actors.get(&guid) else { return Duration::ZERO };
        let assets = &self.visibility.assets;
        let stance = actor.motion.current_style.unwrap_or(MotionCommand::NonCombat.index());
        let table = actor.description.physics_description.motion_id.and_then(|table| assets.record(table));
        let seconds = table.map_or(0.0, |table| table.animation_length(assets, stance, motion.index()));
        Duration::try_from_secs_f32(seconds).unwrap_or_default()
    }

    /// Makes an actor play a motion once, and says how long that takes. From a state it is then sent back to rest,
    /// unless it is dead.
    pub(super) fn play_motion(&mut self, actor: Guid, motion: MotionCommand) -> Duration {
        self.hold_motion(actor, motion, 1.0);
        let length = self.motion_length(actor, motion);
        if !motion.index().is_action() && motion != MotionCommand::Dead {
            self.after(length, actor, move |world| {
                if world.actors[&actor].motion.forward_command == Some(motion.index()) {
                    world.hold_motion(actor, MotionCommand::Ready, 1.0);
                }
            });
        }
        length
    }

    /// Recalls and logging off are the few actions that ACE sends in the list of commands, with the peaceful stance.
    pub(super) fn play_listed(&mut self, player: Guid, motion: MotionCommand) -> Duration {
        let Some(actor) = self.actors.get_mut(&player) else { return Duration::ZERO };
        let action =
            MotionAction { command_id: motion.index(), packed_sequence: actor.stamps().movement.0, speed: 1.0 };
        let state = MotionState {
            current_style: Some(MotionCommand::NonCombat.index()),
            forward_command: Some(MotionCommand::Ready.index()),
            commands: vec![action],
            ..MotionState::default()
        };
        self.send_motion(player, state, |_| {});
        self.motion_length(player, motion)
    }

    /// Tells an actor to go or to turn somewhere. A player's client does the moving.
    pub(super) fn send_order(&mut self, actor: Guid, order: MovementOrder) {
        self.send_motion(actor, MotionState::default(), |movement| movement.order = order);
    }

    /// A swing is sent as the forward command, and sticks its maker to the target.
    pub(super) fn swing_at(&mut self, actor: Guid, target: Guid) {
        let forward_command = Some(MotionCommand::SlashHigh.index());
        let state = MotionState {
            forward_command,
            forward_speed: Some(SWING_SPEED),
            turn_speed: Some(TURN_SPEED),
            ..MotionState::default()
        };
        self.send_motion(actor, state, |movement| {
            movement.option_flags = MotionFlags::STICK_TO_OBJECT;
            movement.sticky_object = Some(target);
        });
    }

    pub(super) fn turn_to(&mut self, guid: Guid, target_id: Guid) {
        let Some(there) = self.actors.get(&target_id).map(|target| target.position) else { return };
        let Some(actor) = self.actors.get_mut(&guid) else { return };
        let way = actor.position.offset_to(&there);
        actor.position.frame = Frame::facing(actor.position.frame.origin, heading_along(way));
        let turn_to_params = TurnToParameters { animation_speed: 1.0, ..TurnToParameters::default() };
        self.send_order(guid, MovementOrder::TurnToObject { target_id, desired_heading: 0.0, turn_to_params });
    }
}
