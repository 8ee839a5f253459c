//! Turns the keys that are down into commands, and gives a key to an action.

use super::{PanelContext, UiRequest};
use crate::input::{Action, ActionId, Chord, Hold, Key, Keys, Modifiers};
use crate::settings::Settings;
use acdream_engine::game::{CombatKey, Command};
use acdream_engine::motion::Controls;
use std::collections::VecDeque;
use winit::keyboard::KeyCode;

const ORBIT_DEGREES_PER_SECOND: f32 = 100.0;
const ZOOM_STEPS_PER_SECOND: f32 = 8.0;

/// How far the player has come with giving a key to an action.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rebinding {
    /// The next key is for this action.
    Waiting(ActionId),
    /// Another action has the key, and the player is being asked whether to take it away.
    Taken { id: ActionId, chord: Chord, holder: ActionId },
}

#[derive(Default)]
pub(super) struct Keyboard {
    pub keys: Keys,
    /// The actions that wait for a frame, oldest first.
    pub pressed: VecDeque<Action>,
    pub rebinding: Option<Rebinding>,
    pub is_in_world: bool,
    /// The movement that the game was last told of.
    controls: Controls,
    is_charging: bool,
    is_striking: bool,
}

impl Keyboard {
    /// A command goes to the game at once, unless an earlier key still waits for a frame.
    pub(super) fn perform(&mut self, action: Action, requests: &mut Vec<UiRequest>) {
        match action.command() {
            Some(command) if self.pressed.is_empty() => requests.push(UiRequest::Game(command)),
            _ if matches!(action, Action::Hold(_) | Action::Stop | Action::Autorun) => {}
            _ => self.pressed.push_back(action),
        }
    }

    /// Tells the game of any change in the movement, the jump key or the strike keys.
    pub(super) fn report(&mut self, requests: &mut Vec<UiRequest>) {
        let controls = self.keys.controls();
        if self.controls != controls {
            self.controls = controls;
            self.repeat(requests);
        }
        let is_charging = self.keys.holds(Hold::Jump);
        if self.is_charging != is_charging {
            self.is_charging = is_charging;
            requests.push(UiRequest::Game(if is_charging { Command::ChargeJump } else { Command::ReleaseJump }));
        }
        let was_striking = std::mem::replace(&mut self.is_striking, self.keys.is_striking());
        if was_striking && !self.is_striking && self.is_in_world {
            self.perform(Action::combat(CombatKey::Release), requests);
        }
    }

    /// As in retail, an autorun does not outlast a teleport or a motion from the server, though keys that are held do.
    pub(super) fn end_autorun(&mut self, requests: &mut Vec<UiRequest>) {
        self.keys.end_autorun();
        self.report(requests);
    }

    /// Tells the game of the movement, whether or not it has changed.
    pub(super) fn repeat(&self, requests: &mut Vec<UiRequest>) {
        requests.push(UiRequest::Game(Command::Move(self.controls)));
    }

    pub(super) fn set_in_world(&mut self, is_in_world: bool, requests: &mut Vec<UiRequest>) {
        let has_left = self.is_in_world && !is_in_world;
        self.is_in_world = is_in_world;
        if has_left {
            self.keys = Keys::default();
            self.pressed.clear();
            self.rebinding = None;
            self.report(requests);
        }
    }

    pub(super) fn move_camera(&self, context: &mut PanelContext<'_>) {
        let seconds = context.ctx.input(|input| input.stable_dt);
        let orbit = self.keys.orbit();
        let zoom = self.keys.zoom();
        if orbit != glam::Vec2::ZERO {
            context.request(UiRequest::Look(orbit * ORBIT_DEGREES_PER_SECOND * seconds));
        }
        if zoom != 0.0 {
            context.request(UiRequest::Zoom(zoom * ZOOM_STEPS_PER_SECOND * seconds));
        }
    }

    /// Binds a key to an action, unless another has it. Escape alone cancels the rebinding.
    pub(super) fn rebind(&mut self, settings: &mut Settings, id: ActionId, key: Key, is_down: bool) {
        let chord = self.keys.chord(key);
        // Shift, Alt or Ctrl may be the start of a chord, so it is bound only when it comes up.
        let is_modifier = !Modifiers::of(key).is_empty();
        let is_complete = if is_modifier { !is_down } else { is_down };
        if !is_complete || chord.name().is_none() {
            return;
        }
        self.rebinding = None;
        if key == KeyCode::Escape.into() && chord.modifiers.is_empty() {
            return;
        }
        match settings.keys.holder(chord).filter(|holder| *holder != id) {
            Some(holder) => self.rebinding = Some(Rebinding::Taken { id, chord, holder }),
            None => settings.keys.bind(id, chord),
        }
    }
}
