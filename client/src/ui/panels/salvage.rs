//! Breaking items down with an ust.

use crate::settings::Panel;
use crate::ui::{PanelContext, checklist::ItemChecklist, widgets};
use acdream_engine::game::{Command, InteractionKind};
use acdream_engine::net::messages::WeenieDescription;

#[derive(Default)]
pub(super) struct Salvage {
    checklist: ItemChecklist,
}

impl Salvage {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if context.state.interactions.salvaging_with.is_none() {
            return *self = Self::default();
        }
        let is_closed = context.window(Panel::Salvage, "Salvage", 340.0, |ui, context| {
            let note = |item: &WeenieDescription| {
                item.workmanship
                    .filter(|_| item.is_salvageable())
                    .map(|workmanship| format!("workmanship {workmanship:.0}"))
            };
            let ticked = self.checklist.show(ui, context, note, "You carry nothing that can be salvaged.");
            let order = ticked.first().map(|_| Command::Salvage(ticked.iter().map(|item| item.guid).collect()));
            widgets::row(ui, egui::RichText::new("What is ticked is destroyed.").small().weak(), |ui| {
                context.optional_button(ui, "Salvage them", order)
            });
            self.checklist.tick_dropped(ui);
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Salvage));
        }
    }
}
