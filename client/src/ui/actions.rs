//! What the keys ask of the interface.

use super::{PanelContext, UiRequest};
use crate::input::Action;
use acdream_engine::game::{Command, KeyCommand};
use std::collections::VecDeque;

/// Carries out the actions that have waited for a frame. Those after one that opens or closes a panel wait for the next
/// frame, in which the panels are as it left them.
pub(super) fn perform(pressed: &mut VecDeque<Action>, context: &mut PanelContext<'_>) {
    while let Some(action) = pressed.pop_front() {
        match action {
            Action::Toggle(panel) => return context.toggle(panel),
            Action::Close => return close(context),
            Action::Camera(mode) => context.request(UiRequest::CameraMode(mode)),
            Action::Screenshot => context.request(UiRequest::Screenshot),
            _ => context.ui_state.requests.extend(action.command().map(UiRequest::Game)),
        }
    }
}

/// Ends the first of these that there is: aiming an item, an open panel, an attack, the selection.
fn close(context: &mut PanelContext<'_>) {
    if context.state.interactions.aiming.is_some() || !context.close_frontmost() {
        context.send(Command::Key(KeyCommand::Cancel));
    }
}
