//! Decides whether a key is for the game or for the interface's text boxes.

use super::{Interface, PanelContext, UiRequest, panels};
use crate::input::{Action, ActionId, Hold, Keys, Modifiers};
use crate::settings::Settings;
use acdream_engine::game::Command;
use acdream_engine::motion::Controls;
use egui::Context;
use winit::keyboard::KeyCode;

const ORBIT_DEGREES_PER_SECOND: f32 = 100.0;
const ZOOM_STEPS_PER_SECOND: f32 = 8.0;

#[derive(Default)]
pub(super) struct Keyboard {
    pub keys: Keys,
    /// For the next frame to carry out.
    pub pressed: Vec<Action>,
    /// The action that the next key is to be given to.
    pub rebinding: Option<ActionId>,
    is_in_world: bool,
    /// What the game was last told.
    controls: Controls,
    is_charging: bool,
}

impl Keyboard {
    fn report(&mut self, requests: &mut Vec<UiRequest>) {
        let controls = self.keys.controls();
        let is_charging = self.keys.holds(Hold::Jump);
        if std::mem::replace(&mut self.controls, controls) != controls {
            self.repeat(requests);
        }
        if std::mem::replace(&mut self.is_charging, is_charging) != is_charging {
            requests.push(UiRequest::Game(if is_charging { Command::ChargeJump } else { Command::ReleaseJump }));
        }
    }

    pub(super) fn repeat(&self, requests: &mut Vec<UiRequest>) {
        requests.push(UiRequest::Game(Command::Move(self.controls)));
    }

    pub(super) fn set_in_world(&mut self, is_in_world: bool, requests: &mut Vec<UiRequest>) {
        if std::mem::replace(&mut self.is_in_world, is_in_world) && !is_in_world {
            (self.keys, self.pressed, self.rebinding) = Default::default();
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

    /// Shift, Alt or Ctrl is bound when it comes up with no other key pressed under it.
    fn rebind(&mut self, settings: &mut Settings, id: ActionId, key: KeyCode, is_down: bool) {
        let chord = self.keys.chord(key);
        if Modifiers::of(key).is_empty() == is_down && chord.name().is_some() {
            self.rebinding = None;
            if key != KeyCode::Escape || !chord.modifiers.is_empty() {
                settings.keys.bind(id, chord);
            }
        }
    }
}

impl Interface {
    /// Says whether egui should have the key.
    pub(crate) fn key(&mut self, ctx: &Context, settings: &mut Settings, key: KeyCode, is_down: bool) -> bool {
        let keyboard = &mut self.keyboard;
        let is_typing = ctx.text_edit_focused();
        if is_down && keyboard.keys.is_down(key) {
            // A key that is held for a run repeats, and must not type when the chat box is clicked.
            return !keyboard.keys.is_acting(key);
        }
        let rebinding = keyboard.rebinding;
        for id in rebinding {
            keyboard.rebind(settings, id, key, is_down);
        }
        let action = match settings.keys.action(keyboard.keys.chord(key)) {
            _ if !keyboard.is_in_world || rebinding.is_some() => None,
            Some(Action::Chat) if key == KeyCode::Tab && panels::Chat::has_focus(ctx) => Some(Action::Chat),
            Some(Action::Close) if egui::Popup::is_any_open(ctx) => None,
            action => action.filter(|_| !is_typing),
        };
        match (is_down, action) {
            (false, _) => keyboard.keys.release(key),
            (true, action) => keyboard.keys.press(key, action),
        }
        match action.filter(|_| is_down) {
            // At once, since the next key may come before the next frame.
            Some(Action::Chat) => panels::Chat::toggle_focus(ctx),
            action => keyboard.pressed.extend(action),
        }
        keyboard.report(&mut self.ui_state.requests);
        !is_down || action.is_none() && rebinding.is_none()
    }

    /// The window will hear of no key that comes up from now on.
    pub(crate) fn lose_focus(&mut self) {
        self.keyboard.keys.release_all();
        self.keyboard.report(&mut self.ui_state.requests);
    }
}
