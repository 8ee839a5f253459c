//! A shop: buying its wares, one at a time or by the cart, and selling it things.

use crate::settings::Panel;
use crate::ui::item_list::{self, ROW_HEIGHT, Row};
use crate::ui::{PanelContext, checklist::ItemChecklist, theme, widgets};
use acdream_engine::game::{Command, InteractionKind, ItemCategory, ItemFilter};
use acdream_engine::net::messages::{ItemProfile, VendorInfo, VendorItem};
use acdream_engine::space::Guid;
use egui::{RichText, Ui};
use std::sync::Arc;

/// The most that can be bought at once of a ware that never runs out.
const MAX_PURCHASE: u32 = 10_000;
const LIST_HEIGHT: f32 = 9.0 * ROW_HEIGHT;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Buy,
    Cart,
    Sell,
}

#[derive(Default)]
pub(super) struct Vendor {
    /// Whose shop all this is about.
    keeper: Guid,
    tab: Tab,
    filter: ItemFilter,
    /// The indices of the wares that pass the filter, and what they were found with.
    found: Vec<usize>,
    searched: Option<(Arc<VendorInfo>, ItemFilter)>,
    chosen: Option<Guid>,
    amount: u32,
    cart: Vec<(Guid, u32)>,
    checklist: ItemChecklist,
}

fn ware(shop: &VendorInfo, guid: Guid) -> Option<&VendorItem> {
    shop.items.iter().find(|ware| ware.object_id == guid)
}

fn most_of(ware: &VendorItem) -> u32 {
    u32::try_from(ware.amount).map_or(MAX_PURCHASE, |stock| stock.max(1))
}

fn purchase(lots: &[(Guid, u32)]) -> Command {
    Command::Buy(
        lots.iter().map(|&(object_id, amount)| ItemProfile { amount: amount.cast_signed(), object_id }).collect(),
    )
}

/// A button with the price of some wares, which is disabled if the player cannot pay it. Says whether they were bought.
fn buy_button(ui: &mut Ui, context: &mut PanelContext<'_>, shop: &VendorInfo, lots: &[(Guid, u32)]) -> bool {
    let price_of = |&(guid, amount): &(Guid, u32)| Some(shop.price(&ware(shop, guid)?.weenie_description, amount));
    let price = lots.iter().filter_map(price_of).fold(0, u64::saturating_add);
    let (_, funds) = context.state.purse();
    let button = egui::Button::new(format!("Buy for {}", widgets::format_number(price)));
    let is_bought = ui.add_enabled(!lots.is_empty() && price <= funds.into(), button).clicked();
    if is_bought {
        context.send(purchase(lots));
    }
    is_bought
}

impl Vendor {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let keeper = state.interactions.open_object(InteractionKind::Vendor).unwrap_or_default();
        if keeper != self.keeper {
            *self = Self { keeper, ..Self::default() };
            context.ui_state.for_sale.clear();
        }
        let Some(shop) = &state.interactions.shop else { return };
        if let Some((_, items)) = context.ui_state.brought_to_vendor.take().filter(|(vendor, _)| *vendor == keeper) {
            self.checklist.tick(context, &items);
            self.tab = Tab::Sell;
        }
        self.cart.retain(|(guid, _)| ware(shop, *guid).is_some());
        let is_closed = context.window(Panel::Vendor, &state.name(keeper), 400.0, |ui, context| {
            self.header(ui, context);
            match self.tab {
                Tab::Buy => self.buy(ui, context, shop),
                Tab::Cart => self.cart(ui, context, shop),
                Tab::Sell => self.sell(ui, context, shop),
            }
            if self.checklist.tick_dropped(ui, context) {
                self.tab = Tab::Sell;
            }
        });
        if context.ui_state.for_sale != *self.checklist.ticked() {
            context.ui_state.for_sale.clone_from(self.checklist.ticked());
        }
        if is_closed {
            context.send(Command::Dismiss(InteractionKind::Vendor));
        }
    }

    fn header(&mut self, ui: &mut Ui, context: &PanelContext<'_>) {
        let (currency, funds) = context.state.purse();
        let cart = if self.cart.is_empty() { "Cart".into() } else { format!("Cart ({})", self.cart.len()) };
        ui.columns_const(|[left, right]| {
            widgets::tabs(left, &mut self.tab, [(Tab::Buy, "Buy"), (Tab::Cart, cart.as_str()), (Tab::Sell, "Sell")]);
            let purse = RichText::new(format!("{} {currency}", widgets::format_number(funds))).color(theme::GOLD);
            widgets::row(right, "", |ui| {
                ui.add(egui::Label::new(purse).truncate());
            });
        });
    }

    fn search(&mut self, shop: &Arc<VendorInfo>) {
        if self.searched.as_ref().is_some_and(|(last, filter)| Arc::ptr_eq(last, shop) && *filter == self.filter) {
            return;
        }
        let passes = |index: &usize| self.filter.matches_ware(&shop.items[*index].weenie_description);
        self.found = (0..shop.items.len()).filter(passes).collect();
        self.searched = Some((shop.clone(), self.filter.clone()));
    }

    fn buy(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, shop: &Arc<VendorInfo>) {
        let categories = || shop.items.iter().map(|ware| ItemCategory::of(&ware.weenie_description)).collect();
        widgets::row(ui, "", |ui| item_list::search_bar(ui, "Search the wares", &mut self.filter, categories));
        self.search(shop);
        widgets::list(ui, "wares", LIST_HEIGHT, ROW_HEIGHT, self.found.len(), |ui, index| {
            let VendorItem { object_id: guid, weenie_description: weenie, .. } = &shop.items[self.found[index]];
            let name = weenie.full_name();
            let columns = [widgets::format_number(shop.price(weenie, 1))];
            let row = Row { is_highlighted: self.chosen == Some(*guid), ..Row::new(*guid, weenie, &name, &columns) };
            let response = context.item_row(ui, row);
            if response.double_clicked() {
                context.send(purchase(&[(*guid, 1)]));
            } else if response.clicked() {
                self.chosen = Some(*guid);
                self.amount = 1;
            } else if response.secondary_clicked() {
                context.send(Command::Examine(*guid));
            }
        });
        ui.separator();
        let Some(ware) = self.chosen.and_then(|guid| ware(shop, guid)) else {
            widgets::hint(ui, "A double click buys a ware, and a right-click examines it.");
            return;
        };
        widgets::row(ui, "", |ui| {
            buy_button(ui, context, shop, &[(ware.object_id, self.amount)]);
            if ui.button("Add to the cart").clicked() {
                self.add_to_cart(ware.object_id, self.amount);
            }
            let amount = egui::DragValue::new(&mut self.amount).range(1..=most_of(ware)).prefix("× ");
            ui.add(amount).accessible_name("Amount");
        });
    }

    fn add_to_cart(&mut self, guid: Guid, amount: u32) {
        match self.cart.iter_mut().find(|(other, _)| *other == guid) {
            Some((_, so_far)) => *so_far = so_far.saturating_add(amount),
            None => self.cart.push((guid, amount)),
        }
    }

    fn cart(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, shop: &VendorInfo) {
        if self.cart.is_empty() {
            widgets::hint(ui, "The cart is empty. Add wares to it, and buy them all at once.");
        }
        widgets::list(ui, "cart", LIST_HEIGHT, ROW_HEIGHT, self.cart.len(), |ui, index| {
            let (guid, amount) = &mut self.cart[index];
            let Some(ware) = ware(shop, *guid) else { return };
            let weenie = &ware.weenie_description;
            let name = weenie.full_name();
            let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let is_removed = widgets::glyph_button(ui, "✕", &format!("Remove {name}")).clicked();
                let field = egui::DragValue::new(amount).range(1..=most_of(ware)).prefix("× ");
                ui.add_sized([64.0, 22.0], field).accessible_name(format!("Amount of {name}"));
                let columns = [widgets::format_number(shop.price(weenie, *amount))];
                context.item_row(ui, Row::new(*guid, weenie, &name, &columns));
                if is_removed {
                    *amount = 0;
                }
            });
        });
        self.cart.retain(|(_, amount)| *amount > 0);
        ui.separator();
        widgets::row(ui, "", |ui| {
            if buy_button(ui, context, shop, &self.cart) {
                self.cart.clear();
            }
            if ui.button("Add missing components").on_hover_text("Up to the numbers in the components panel").clicked()
            {
                for lot in context.state.component_refill() {
                    self.cart.retain(|(guid, _)| *guid != lot.object_id);
                    self.cart.push((lot.object_id, lot.amount.unsigned_abs()));
                }
            }
        });
    }

    fn sell(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, shop: &VendorInfo) {
        let offer = |weenie: &_| shop.offer(weenie).map(widgets::format_number);
        let ticked = self.checklist.show(ui, context, offer, "sold here");
        let total: u64 = ticked.iter().filter_map(|item| shop.offer(&item.weenie)).sum();
        let label = format!("Sell for {}", widgets::format_number(total));
        if let Some(items) = self.checklist.footer(ui, context, &label, &ticked) {
            context.send(Command::Sell(items));
        }
    }
}
