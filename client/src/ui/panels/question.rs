//! A question from the server that wants a yes or a no. Closing it is a no.

use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::Command;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let Some(query) = context.state.interactions.questions.first() else { return };
    let is_closed = context.window(Panel::Question, "A question", 320.0, |ui, context| {
        ui.label(query.wording());
        widgets::row(ui, "", |ui| {
            ui.spacing_mut().button_padding.x = 24.0;
            context.command_button(ui, "No", Command::Answer(query.clone(), false));
            context.command_button(ui, "Yes", Command::Answer(query.clone(), true));
        });
    });
    if is_closed {
        context.send(Command::Answer(query.clone(), false));
    }
}
