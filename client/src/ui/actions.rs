//! What each key asks for when it goes down.

use super::{PanelContext, UiRequest, panels::Combat};
use crate::input::Action;
use acdream_engine::game::{Command, InteractionKind};

pub(super) fn perform(action: Action, context: &mut PanelContext<'_>, combat: &mut Combat) {
    let interactions = context.state.interactions;
    let options = context.state.sheet.options();
    let command = match action {
        Action::Pose(posture) => Some(Command::Pose(posture)),
        Action::Gesture(gesture) => Some(Command::Gesture(gesture)),
        Action::Select(interest, step) => Some(Command::SelectNext(interest, step)),
        Action::Use => interactions.selected.map(|guid| context.state.use_command(guid)),
        Action::Examine => interactions.selected.map(Command::Examine),
        Action::PickUp => interactions.selected.map(Command::stow),
        Action::Split => {
            context.ui_state.splitting = interactions.selected;
            None
        }
        Action::Combat(combat_action) => combat.handle_key(combat_action, context.state),
        Action::Slot(slot) if Combat::is_casting(context.state) => combat.cast_slot(slot, context.state),
        Action::Slot(slot) | Action::Shortcut(slot) => options.shortcut(slot).map(Command::Activate),
        Action::MakeShortcut => interactions.selected.and_then(|guid| context.state.new_shortcut(guid)),
        Action::Toggle(panel) => {
            context.toggle(panel);
            None
        }
        Action::Camera(mode) => {
            context.request(UiRequest::CameraMode(mode));
            None
        }
        Action::Screenshot => {
            context.request(UiRequest::Screenshot);
            None
        }
        Action::Close => close(context),
        Action::LogOut => Some(Command::LeaveWorld),
        Action::Hold(_) | Action::Stop | Action::Autorun | Action::Chat => None,
    };
    if let Some(command) = command {
        context.send(command);
    }
}

/// Ends the first of these that there is: aiming an item, an open panel, an attack, the selection.
fn close(context: &mut PanelContext<'_>) -> Option<Command> {
    if context.state.interactions.aiming.is_some() {
        return Some(Command::Dismiss(InteractionKind::Aim));
    }
    if context.close_frontmost() {
        return None;
    }
    if context.state.is_attacking() {
        return Some(Command::StopAttacking);
    }
    Some(Command::Select(None))
}
