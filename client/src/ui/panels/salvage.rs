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
            *self = Self::default();
            return;
        }
        let is_closed = context.window(Panel::Salvage, "Salvage", 340.0, |ui, context| {
            let note = |item: &WeenieDescription| {
                let workmanship = item.workmanship?;
                item.is_salvageable().then(|| format!("workmanship {workmanship:.0}"))
            };
            let ticked = self.checklist.show(ui, context, note, "You carry nothing that can be salvaged.");
            let items: Vec<_> = ticked.iter().map(|item| item.guid).collect();
            let salvage = (!items.is_empty()).then_some(Command::Salvage(items));
            widgets::row(ui, egui::RichText::new("What is ticked is destroyed.").small().weak(), |ui| {
                context.optional_button(ui, "Salvage them", salvage)
            });
            self.checklist.tick_dropped(ui);
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Salvage));
        }
    }
}
