//! An open chest or corpse.

use crate::settings::Panel;
use crate::ui::slot::{GAP, SIDE};
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::{Command, InteractionKind};
use acdream_engine::world::WorldObject;

const COLUMNS: usize = 8;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let state = context.state;
    let Some(container) = state.interactions.container else { return };
    let items: Vec<&WorldObject> = state.contents(container).collect();
    let width = COLUMNS as f32 * (SIDE + GAP) + 12.0;
    let is_closed = context.window(Panel::Container, &state.name(container), width, |ui, context| {
        let slots = (items.len() + 1).next_multiple_of(COLUMNS);
        widgets::scroll(ui, "contents", 5.0 * (SIDE + GAP), |ui| context.container_grid(ui, container, &items, slots));
        let hint = if items.is_empty() { "It is empty." } else { "Double-click an item to take it." };
        widgets::row(ui, egui::RichText::new(hint).small().weak(), |ui| {
            context.optional_button(ui, "Take all", (!items.is_empty()).then_some(Command::TakeAll));
        });
    });
    if is_closed {
        context.send(Command::Dismiss(InteractionKind::Container));
    }
}
