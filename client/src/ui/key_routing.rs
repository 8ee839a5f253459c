//! Decides whether a key is for the game, a plugin or the interface's text boxes.

use super::keyboard::Rebinding;
use super::{Interface, panels};
use crate::input::{Action, Key};
use crate::settings::Settings;
use egui::Context;
use winit::keyboard::KeyCode;

impl Interface {
    /// Handles a key. Returns whether egui should have it too.
    pub(crate) fn key(&mut self, ctx: &Context, settings: &mut Settings, key: Key, is_down: bool) -> bool {
        let keyboard = &mut self.keyboard;
        let is_typing = ctx.text_edit_focused();
        if is_down && keyboard.keys.is_down(key) {
            // A key that is held for a run repeats, and must not type when the chat box is clicked.
            return !keyboard.keys.is_acting(key);
        }
        let rebinding = keyboard.rebinding;
        match rebinding {
            Some(Rebinding::Waiting(id)) => keyboard.rebind(settings, id, key, is_down),
            Some(Rebinding::Taken { .. }) if is_down && key == KeyCode::Escape.into() => keyboard.rebinding = None,
            _ => {}
        }
        let action = match settings.keys.action(keyboard.keys.chord(key)) {
            _ if !keyboard.is_in_world || rebinding.is_some() => None,
            Some(Action::Chat) if key == KeyCode::Tab.into() && panels::Chat::has_focus(ctx) => Some(Action::Chat),
            Some(Action::Close) if egui::Popup::is_any_open(ctx) => None,
            action => action.filter(|_| !is_typing),
        };
        let is_free = is_down && action.is_none() && keyboard.is_in_world && rebinding.is_none() && !is_typing;
        let is_for_plugin = is_free && self.ui_state.plugins.press(keyboard.keys.chord(key));
        if is_down {
            keyboard.keys.press(key, action);
            match action {
                // The focus moves at once, since the next key may come before the next frame.
                Some(Action::Chat) => panels::Chat::toggle_focus(ctx),
                Some(Action::BeginLine(opening)) => self.chat.begin_line(ctx, opening),
                Some(action) => keyboard.perform(action, &mut self.ui_state.requests),
                None => {}
            }
        } else {
            keyboard.keys.release(key);
        }
        keyboard.report(&mut self.ui_state.requests);
        let is_consumed = is_down && (action.is_some() || rebinding.is_some() || is_for_plugin);
        !is_consumed
    }

    /// Releases every key, since a window without the focus hears of no key that comes up.
    pub(crate) fn lose_focus(&mut self) {
        self.keyboard.keys.release_all();
        self.keyboard.report(&mut self.ui_state.requests);
    }
}
