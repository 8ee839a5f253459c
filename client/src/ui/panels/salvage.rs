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
        let is_closed = context.window(Panel::Salvage, "Salvage", 400.0, |ui, context| {
            widgets::row(ui, egui::RichText::new("What is ticked is destroyed.").small().weak(), |ui| {
                context.command_button(ui, "Combine bags", Command::CombineSalvage);
            });
            let note = |item: &WeenieDescription| {
                let workmanship = item.workmanship.filter(|_| item.is_salvageable())?;
                Some(format!("work {workmanship:.0}"))
            };
            let ticked = self.checklist.show(ui, context, note, "salvaged");
            if let Some(items) = self.checklist.footer(ui, context, "Salvage them", &ticked) {
                context.send(Command::Salvage(items));
            }
            self.checklist.tick_dropped(ui, context);
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Salvage));
        }
    }
}
