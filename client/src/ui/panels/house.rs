//! The player's house: its rent, its guests, and the houses that are for sale.

use super::house_sign::payments;
use crate::settings::Panel;
use crate::ui::entry::ShownTab;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, HouseStep, RecallDestination, middle_of_cell};
use acdream_engine::net::messages::{self, GuestList, HARBitfield, HouseType};
use acdream_engine::text::{counted, rough_time};
use egui::{RichText, Ui};
use std::time::SystemTime;

const WIDTH: f32 = 360.0;
const ROW_HEIGHT: f32 = 26.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Rent,
    Guests,
    ForSale,
}

#[derive(Default)]
pub(super) struct House {
    tab: Tab,
    shown_tab: ShownTab<Tab>,
    guest: String,
    is_warning_dismissed: bool,
}

impl House {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let housing = &context.state.interactions.housing;
        let house = housing.house.as_deref();
        match self.shown_tab.newly(context.is_open(Panel::House).then_some(self.tab)) {
            Some(Tab::Rent) => context.send(Command::House(HouseStep::Refresh)),
            Some(Tab::Guests) if house.is_some() => context.send(Command::House(HouseStep::RefreshGuests)),
            _ => {}
        }
        if let Some(house) =
            house.filter(|house| !self.is_warning_dismissed && house.is_rent_due_soon(SystemTime::now()))
        {
            self.warn(context, house);
        }
        context.page(Panel::House, "House", WIDTH, |ui, context| {
            widgets::tabs(
                ui,
                &mut self.tab,
                [(Tab::Rent, "Rent"), (Tab::Guests, "Guests"), (Tab::ForSale, "For sale")],
            );
            ui.separator();
            match (self.tab, house, housing.guests.as_deref()) {
                (Tab::ForSale, ..) => for_sale(ui, context),
                (_, None, _) => widgets::hint(ui, "You have no house. Find one that is for sale, and use its sign."),
                (Tab::Rent, Some(house), _) => rent(ui, context, house),
                (Tab::Guests, _, Some(list)) => self.guests(ui, context, list),
                (Tab::Guests, _, None) => widgets::hint(ui, "The server has not sent the list yet."),
            }
        });
    }

    fn warn(&mut self, context: &mut PanelContext<'_>, house: &messages::House) {
        context.untitled_panel(Panel::RentWarning, 230.0, |ui, context| {
            widgets::row(ui, RichText::new("Your rent is due").font(theme::bold(14.0)).color(theme::BAD), |ui| {
                self.is_warning_dismissed = widgets::glyph_button(ui, "✕", "Hide the warning").clicked();
                if ui.button("Show").clicked() {
                    self.tab = Tab::Rent;
                    context.open(Panel::House);
                }
            });
            widgets::hint(ui, format!("The house is lost in {}.", rough_time(house.time_left(SystemTime::now()))));
        });
    }

    fn guests(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, list: &GuestList) {
        use HouseStep::*;
        let switches = [
            ("Anyone may come in", list.flags.contains(HARBitfield::OPEN_HOUSE), [Close, Open]),
            ("Your allegiance may come in", list.admits_allegiance(), [DenyAllegiance, AllowAllegiance]),
            (
                "Your allegiance may use the storage",
                list.flags.contains(HARBitfield::ALLEGIANCE_STORAGE),
                [DenyAllegianceStorage, AllowAllegianceStorage],
            ),
        ];
        for (label, is_on, [off, on]) in switches {
            context.command_checkbox(ui, label, is_on, |is_on| Command::House(if is_on { on } else { off }));
        }
        widgets::section(ui, &counted(list.guests.len(), "guest"));
        widgets::list(ui, "guests", 130.0, ROW_HEIGHT, list.guests.len(), |ui, index| {
            let (_, guest) = &list.guests[index];
            let name = || guest.name.clone();
            widgets::spaced_row(ui, ROW_HEIGHT, &guest.name, |ui| {
                context.command_button(ui, "Remove", Command::House(RemoveGuest(name())));
                let storage = |is_on| Command::House(if is_on { AllowStorage(name()) } else { DenyStorage(name()) });
                context.command_checkbox(ui, "Storage", guest.may_use_storage, storage);
            });
        });
        let invite = |name| Command::House(AddGuest(name));
        let boot = |name| Command::House(Boot(name));
        context.entry(ui, &mut self.guest, "A player's name", &[("Invite", &invite), ("Send away", &boot)]);
        ui.horizontal_wrapped(|ui| {
            context.command_button(ui, "Storage for all", Command::House(AllowAllStorage));
            context.command_button(ui, "Storage for none", Command::House(DenyAllStorage));
            context.command_button(ui, "Send everyone away", Command::House(BootEveryone));
            context.confirm_button(
                ui,
                "Remove all guests",
                "The whole list would be lost.",
                Command::House(RemoveAllGuests),
            );
        });
    }
}

fn rent(ui: &mut Ui, context: &mut PanelContext<'_>, house: &messages::House) {
    let today = SystemTime::now();
    let left = house.time_left(today);
    widgets::row(ui, house.r#type.to_string(), |ui| context.destination_button(ui, house.position));
    let (status, color) = match (house.is_rent_paid(), house.is_rent_due_soon(today)) {
        (true, _) => ("Paid", theme::GREEN),
        (false, false) => ("Not paid yet", theme::AMBER),
        (false, true) => ("Not paid", theme::RED),
    };
    let share = left.div_duration_f32(house.r#type.rent_period());
    widgets::gauge(ui, 20.0, share, color, [status, &format!("{} left", rough_time(left))]);
    if house.maintenance_free {
        widgets::hint(ui, "The server asks no rent for this period.");
    } else {
        payments(ui, "Rent", &house.rent, &context.state.bill(&house.rent));
    }
    if !house.is_rent_paid() {
        widgets::hint(ui, "Pay at the house's sign before the time runs out, or lose the house and all that is in it.");
    }
    ui.separator();
    widgets::row(ui, "Empty hooks", |ui| {
        context.command_button(ui, "Hide them", Command::House(HouseStep::HideHooks));
        context.command_button(ui, "Show them", Command::House(HouseStep::ShowHooks));
    });
    widgets::row(ui, "", |ui| {
        let warning = "You would lose the house, and all that is in its chests and on its hooks. Nothing is paid back.";
        context.confirm_button(ui, "Give up the house", warning, Command::House(HouseStep::Abandon));
        context.command_button(ui, "Recall home", Command::Recall(RecallDestination::House));
    });
}

fn for_sale(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let available = context.state.interactions.housing.available.as_deref();
    ui.horizontal(|ui| {
        for kind in HouseType::FOR_SALE {
            let is_shown = available.is_some_and(|available| available.kind == kind);
            if ui.add(egui::Button::new(format!("{kind}s")).selected(is_shown)).clicked() {
                context.send(Command::ListHouses(kind));
            }
        }
    });
    let Some(available) = available else { return widgets::hint(ui, "Choose a kind of house.") };
    widgets::section(ui, &format!("{} for sale", widgets::format_number(available.total)));
    let here = context.state.position().filter(|here| !here.cell.is_indoors());
    widgets::list(ui, "for sale", 220.0, ROW_HEIGHT, available.cells.len(), |ui, index| {
        let place = middle_of_cell(available.cells[index]);
        let distance = here.filter(|_| !place.cell.is_indoors()).map(|here| here.offset_to(&place).truncate().length());
        let caption = distance.map(|metres| format!("{:.1} km away", metres / 1000.0)).unwrap_or_default();
        widgets::spaced_row(ui, ROW_HEIGHT, caption, |ui| context.destination_button(ui, place));
    });
}
