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
        Action::Split => return context.ui_state.splitting = interactions.selected,
        Action::Combat(combat_action) => combat.handle_key(combat_action, context.state),
        Action::Slot(slot) if Combat::is_casting(context.state) => combat.cast_slot(slot, context.state),
        Action::Slot(slot) | Action::Shortcut(slot) => options.shortcut(slot).map(Command::Activate),
        Action::MakeShortcut => interactions.selected.and_then(|guid| context.state.new_shortcut(guid)),
        Action::Toggle(panel) => return context.toggle(panel),
        Action::Camera(mode) => return context.request(UiRequest::CameraMode(mode)),
        Action::Screenshot => return context.request(UiRequest::Screenshot),
        Action::Close if interactions.aiming.is_some() => Some(Command::Dismiss(InteractionKind::Aim)),
        Action::Close if context.close_frontmost() => None,
        Action::Close if context.state.attack_target.is_some() => Some(Command::StopAttacking),
        Action::Close => Some(Command::Select(None)),
        Action::LogOut => Some(Command::LeaveWorld),
        Action::Hold(_) | Action::Stop | Action::Autorun | Action::Chat => None,
    };
    for command in command {
        context.send(command);
    }
}
