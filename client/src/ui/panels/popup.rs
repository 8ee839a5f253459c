//! A notice from the server that stays until it has been read, such as a lesson of the training academy.

use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::{Command, InteractionKind};

pub(super) fn show(context: &mut PanelContext<'_>) {
    let popups = &context.state.interactions.popups;
    let Some(text) = popups.first() else { return };
    let mut is_read = false;
    let is_closed = context.window(Panel::Popup, "Notice", 340.0, |ui, _| {
        widgets::scroll(ui, "notice", 300.0, |ui| {
            ui.add(egui::Label::new(text.trim()).wrap());
        });
        widgets::row(ui, "", |ui| {
            ui.spacing_mut().button_padding.x = 24.0;
            is_read = ui.button(if popups.len() > 1 { "Next" } else { "OK" }).clicked();
        });
    });
    if is_read || is_closed {
        context.send(Command::Dismiss(InteractionKind::Popup));
    }
}
