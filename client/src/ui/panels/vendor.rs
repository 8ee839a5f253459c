//! A shop: buying its wares, and selling it things.

use crate::settings::Panel;
use crate::ui::{PanelContext, checklist::ItemChecklist, theme, widgets};
use acdream_engine::game::{Command, InteractionKind};
use acdream_engine::land::Icon;
use acdream_engine::net::messages::{ItemProfile, VendorInfo};
use acdream_engine::space::Guid;
use egui::{RichText, Ui};

/// The most that can be bought at once of a ware that never runs out.
const MAX_PURCHASE: u32 = 10_000;

#[derive(Default)]
pub(super) struct Vendor {
    is_selling: bool,
    chosen: Option<Guid>,
    amount: u32,
    checklist: ItemChecklist,
}

impl Vendor {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let Some(shop) = &state.interactions.shop else {
            *self = Self::default();
            return;
        };
        let is_closed = context.window(Panel::Vendor, &state.name(shop.object_id), 340.0, |ui, context| {
            let (currency, funds) = state.purse();
            ui.columns_const(|[left, right]| {
                widgets::tabs(left, &mut self.is_selling, [(false, "Buy"), (true, "Sell")]);
                let purse = RichText::new(format!("{} {currency}", widgets::format_number(funds))).color(theme::GOLD);
                widgets::row(right, "", |ui| {
                    ui.add(egui::Label::new(purse).truncate());
                });
            });
            if self.is_selling {
                self.sell(ui, context, shop)
            } else {
                self.buy(ui, context, shop)
            }
            self.is_selling |= self.checklist.tick_dropped(ui);
        });
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Vendor));
        }
    }

    fn buy(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, shop: &VendorInfo) {
        widgets::scroll(ui, "wares", 220.0, |ui| {
            ui.spacing_mut().interact_size.y = 28.0;
            ui.spacing_mut().item_spacing.y = 2.0;
            for ware in &shop.items {
                let weenie = &ware.weenie_description;
                let price = widgets::format_number(shop.price(&ware.weenie_description, 1));
                ui.horizontal(|ui| {
                    let label = format!("Icon of {}", weenie.full_name());
                    let tile = context.tile(ui, 28.0, &label, Some(Icon::of_item(weenie)), false);
                    let row =
                        tile | widgets::choice(ui, self.chosen == Some(ware.object_id), weenie.full_name(), &price);
                    if row.clicked() {
                        self.chosen = Some(ware.object_id);
                        self.amount = 1;
                    } else if row.secondary_clicked() {
                        context.send(Command::Examine(ware.object_id));
                    }
                });
            }
        });
        ui.separator();
        let Some(ware) = shop.items.iter().find(|ware| Some(ware.object_id) == self.chosen) else {
            widgets::hint(ui, "Choose something to buy. A right-click examines it.");
            return;
        };
        widgets::row(ui, ware.weenie_description.full_name(), |ui| {
            let price = shop.price(&ware.weenie_description, self.amount);
            let buy = Command::Buy(vec![ItemProfile { amount: self.amount.cast_signed(), object_id: ware.object_id }]);
            let (_, funds) = context.state.purse();
            let is_affordable = price <= funds.into();
            let label = format!("Buy for {}", widgets::format_number(price));
            context.optional_button(ui, &label, is_affordable.then_some(buy));
            let max = u32::try_from(ware.amount).map_or(MAX_PURCHASE, |stock| stock.max(1));
            ui.add(egui::DragValue::new(&mut self.amount).range(1..=max).prefix("× ")).accessible_name("Amount");
        });
    }

    fn sell(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, shop: &VendorInfo) {
        let ticked = self.checklist.show(
            ui,
            context,
            |weenie| shop.offer(weenie).map(widgets::format_number),
            "You carry nothing that is wanted here.",
        );
        let total: u64 = ticked.iter().filter_map(|item| shop.offer(&item.weenie)).sum();
        let items: Vec<_> = ticked.iter().map(|item| item.guid).collect();
        let sale = (!items.is_empty()).then_some(Command::Sell(items));
        widgets::row(ui, RichText::new("Tick what to sell.").small().weak(), |ui| {
            context.optional_button(ui, &format!("Sell for {}", widgets::format_number(total)), sale);
        });
    }
}
