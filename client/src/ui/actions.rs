//! What each key asks for when it goes down.

use super::{PanelContext, Request, panels::Combat};
use crate::input::Action;
use acdream_engine::game::{Command, InteractionKind};

pub(super) fn perform(action: Action, desk: &mut PanelContext<'_>, combat: &mut Combat) {
    let (interactions, options) = (&desk.outlook.interactions, desk.outlook.sheet.options());
    let command = match action {
        Action::Pose(posture) => Some(Command::Pose(posture)),
        Action::Gesture(gesture) => Some(Command::Gesture(gesture)),
        Action::Select(interest, step) => Some(Command::SelectNext(interest, step)),
        Action::Use => interactions.selected.map(|it| desk.outlook.usage(it)),
        Action::Examine => interactions.selected.map(Command::Examine),
        Action::PickUp => interactions.selected.map(Command::stow),
        Action::Split => return desk.drawer.splitting = interactions.selected,
        Action::Fight(fight) => combat.obey(fight, desk.outlook),
        Action::Slot(slot) if Combat::is_casting(desk.outlook) => combat.cast_slot(slot, desk.outlook),
        Action::Slot(slot) | Action::Shortcut(slot) => options.shortcut(slot).map(Command::Activate),
        Action::MakeShortcut => interactions.selected.and_then(|it| desk.outlook.new_shortcut(it)),
        Action::Toggle(panel) => return desk.toggle(panel),
        Action::Lens(lens) => return desk.request(Request::Lens(lens)),
        Action::Screenshot => return desk.request(Request::Screenshot),
        Action::Close if interactions.aiming.is_some() => Some(Command::Dismiss(InteractionKind::Aim)),
        Action::Close if desk.close_frontmost() => None,
        Action::Close if interactions.is_attacking => Some(Command::StopAttacking),
        Action::Close => Some(Command::Select(None)),
        Action::LogOut => Some(Command::LeaveWorld),
        Action::Hold(_) | Action::Stop | Action::Autorun | Action::Chat => None,
    };
    command.into_iter().for_each(|command| desk.send(command));
}
