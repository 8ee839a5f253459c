//! Taking part of a stack.

use crate::settings::Panel;
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::{Command, Destination};
use acdream_engine::space::Guid;

#[derive(Default)]
pub(super) struct Split {
    stack: Guid,
    amount: u16,
}

impl Split {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let splitting = context.ui_state.splitting.take();
        let stack = splitting.and_then(|guid| state.object(guid)).filter(|stack| stack.weenie.count() > 1);
        let Some(stack) = stack else {
            *self = Self::default();
            return;
        };
        let item = stack.guid;
        let count = stack.weenie.count();
        let mut chosen = None;
        if self.stack != item {
            *self = Self { stack: item, amount: count / 2 };
        }
        let is_closed = context.window(Panel::Split, &format!("Split {}", stack.full_name()), 300.0, |ui, _| {
            ui.spacing_mut().slider_width = 230.0;
            ui.add(egui::Slider::new(&mut self.amount, 1..=count - 1)).accessible_name("How many");
            widgets::row(ui, "", |ui| {
                let give = state.selected_person().map(|person| ("Give them", Destination::Onto(person.guid)));
                let always = [("Split", Destination::Packs), ("Drop them", Destination::Ground)];
                for (label, to) in always.into_iter().chain(give) {
                    if ui.button(label).clicked() {
                        chosen = Some(to);
                    }
                }
            });
        });
        if let Some(to) = chosen {
            context.send(Command::Transfer { item, amount: Some(self.amount), to });
        } else if !is_closed {
            context.ui_state.splitting = Some(item);
        }
    }
}
