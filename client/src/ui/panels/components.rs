//! How many of each spell component the player carries, and how many a refill buys up to.

use crate::settings::Panel;
use crate::ui::{PanelContext, icons::Picture, theme, widgets};
use acdream_engine::game::{Command, ComponentStock, HIGHEST_COMPONENT_LEVEL};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::WeenieClassId;
use egui::{RichText, Ui};

const ROW_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub(super) struct Components {
    is_showing_all: bool,
    /// The level that is being dragged or typed. The server is told only when that is over.
    editing: Option<(WeenieClassId, u32)>,
}

impl Components {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Components, "Spell components", super::SIDE_WIDTH, |ui, context| {
            let state = context.state;
            let mut kinds = state.components();
            kinds.retain(|kind| self.is_showing_all || kind.carried > 0 || kind.desired > 0);
            ui.horizontal(|ui| {
                ui.checkbox(&mut self.is_showing_all, "Show all kinds");
                widgets::row(ui, "", |ui| widgets::hint(ui, "carried / wanted"));
            });
            if kinds.is_empty() {
                widgets::hint(ui, "You carry none. Casting burns them, and a mage's shop sells them.");
            }
            widgets::list(ui, "components", 10.0 * ROW_HEIGHT, ROW_HEIGHT, kinds.len(), |ui, index| {
                ui.push_id(kinds[index].class, |ui| ui.horizontal(|ui| self.row(ui, context, kinds[index])));
            });
            let has_shop = state.interactions.shop.is_some();
            let hint = if has_shop { "It buys what is missing." } else { "At a vendor, this buys what is missing." };
            widgets::row(ui, RichText::new(hint).small().weak(), |ui| {
                context.optional_button(ui, "Refill", has_shop.then_some(Command::FillComponents));
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, kind: ComponentStock<'_>) {
        ui.set_min_height(ROW_HEIGHT);
        let picture = Picture { icon: Icon::plain(kind.icon), name: kind.name };
        context.tile(ui, 26.0, &format!("Icon of {}", kind.name), Some(picture), false);
        widgets::row(ui, kind.name, |ui| {
            let edited = self.editing.take_if(|(class, _)| *class == kind.class);
            let mut amount = edited.map_or(kind.desired, |(_, amount)| amount);
            let field =
                egui::DragValue::new(&mut amount).range(0..=HIGHEST_COMPONENT_LEVEL).clamp_existing_to_range(false);
            let field = ui.add_sized([52.0, 22.0], field).accessible_name(format!("{} wanted", kind.name));
            if field.dragged() || field.has_focus() {
                self.editing = Some((kind.class, amount));
            } else if amount != kind.desired {
                context.send(Command::SetComponentLevel { component: kind.class, amount });
            }
            ui.weak("/");
            let color = if kind.carried < kind.desired { theme::BAD } else { theme::PARCHMENT };
            ui.colored_label(color, widgets::format_number(kind.carried));
        });
    }
}
