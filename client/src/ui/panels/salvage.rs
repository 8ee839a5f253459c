//! Breaking items down with an ust.

use crate::settings::Panel;
use crate::ui::{PanelContext, basket::Basket, widgets};
use acdream_engine::game::{Command, InteractionKind};
use acdream_engine::net::messages::WeenieDescription;

#[derive(Default)]
pub(super) struct Salvage {
    basket: Basket,
}

impl Salvage {
    pub(super) fn show(&mut self, desk: &mut PanelContext<'_>) {
        if !desk.outlook.interactions.is_salvaging {
            return *self = Self::default();
        }
        let is_closed = desk.window(Panel::Salvage, "Salvage", 340.0, |ui, desk| {
            let note = |item: &WeenieDescription| {
                item.workmanship.filter(|_| item.is_salvageable()).map(|it| format!("workmanship {it:.0}"))
            };
            let ticked = self.basket.show(ui, desk, note, "You carry nothing that can be salvaged.");
            let order = ticked.first().map(|_| Command::Salvage(ticked.iter().map(|it| it.guid).collect()));
            widgets::row(ui, egui::RichText::new("What is ticked is destroyed.").small().weak(), |ui| {
                desk.offer_if(ui, "Salvage them", order)
            });
            self.basket.catch(ui);
        });
        if is_closed {
            desk.send(Command::Dismiss(InteractionKind::Salvage));
        }
    }
}
