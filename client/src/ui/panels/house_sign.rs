//! A house's sign, where it is bought and where its rent is paid.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Bill, Command, InteractionKind};
use acdream_engine::net::messages::{HouseBitfield, HouseProfile, Payment};
use acdream_engine::space::Guid;
use egui::{RichText, Ui};

/// It fits between the house panel and the inventory in a window of the usual size.
const WIDTH: f32 = 296.0;

pub(super) fn show(context: &mut PanelContext<'_>) {
    let Some((_, profile)) = &context.state.interactions.housing.sign else { return };
    let is_owned = profile.owner_id != Guid::default();
    let kind = profile.r#type.to_string();
    let title =
        if is_owned { format!("{}'s {}", profile.owner_name, kind.to_lowercase()) } else { format!("{kind} for sale") };
    let is_closed = context.window(Panel::HouseSign, &title, WIDTH, |ui, context| {
        if is_owned { rent(ui, context, profile) } else { offer(ui, context, profile) }
    });
    if is_closed {
        context.send(Command::Dismiss(InteractionKind::HouseSign));
    }
}

/// What is owed of each thing, and how much of it is in the packs.
pub(super) fn payments(ui: &mut Ui, heading: &str, payments: &[Payment], bill: &Bill) {
    widgets::section(ui, heading);
    for (payment, carried) in payments.iter().zip(&bill.carried) {
        let required = payment.required.unsigned_abs();
        let owed = payment.remaining();
        let name = if required == 1 || payment.plural_name.is_empty() { &payment.name } else { &payment.plural_name };
        let amount = match owed {
            _ if owed == 0 || owed == required => widgets::format_number(required),
            _ => format!("{} of {}", widgets::format_number(owed), widgets::format_number(required)),
        };
        widgets::row(ui, format!("{amount} {name}"), |ui| {
            let color = if *carried >= u64::from(owed) { theme::GOOD } else { theme::BAD };
            let note =
                if owed == 0 { "paid".into() } else { format!("you carry {}", widgets::format_number(*carried)) };
            ui.label(RichText::new(note).color(color));
        });
    }
}

fn loss_warning(bill: &Bill) -> String {
    format!(
        "A house gives no change for trade notes, so you would lose {} pyreals.",
        widgets::format_number(bill.overpaid)
    )
}

fn offer(ui: &mut Ui, context: &mut PanelContext<'_>, profile: &HouseProfile) {
    let state = context.state;
    for (name, least) in [("Lowest level", profile.min_level), ("Lowest allegiance rank", profile.min_allegiance_rank)]
    {
        if least > 0 {
            widgets::labelled_value(ui, name, least.to_string());
        }
    }
    if profile.flags.contains(HouseBitfield::REQUIRES_MONARCH) {
        widgets::hint(ui, "Only a monarch may buy it.");
    }
    let bill = state.bill(&profile.buy);
    payments(ui, "Price", &profile.buy, &bill);
    let days = profile.r#type.rent_period().as_secs() / 86_400;
    payments(ui, &format!("Rent, every {days} days"), &profile.rent, &state.bill(&profile.rent));
    ui.separator();
    if !profile.flags.contains(HouseBitfield::ACTIVE) {
        widgets::hint(ui, "The server does not sell this house at present.");
    } else if state.interactions.housing.house.is_some() {
        widgets::hint(ui, "You have a house already.");
    } else {
        let warning = if bill.overpaid > 0 { loss_warning(&bill) } else { "The price is never paid back.".into() };
        let command = Command::BuyHouse { may_overpay: bill.overpaid > 0 };
        ui.add_enabled_ui(bill.is_covered, |ui| context.confirm_button(ui, "Buy this house", &warning, command));
    }
}

fn rent(ui: &mut Ui, context: &mut PanelContext<'_>, profile: &HouseProfile) {
    if profile.maintenance_free {
        return widgets::hint(ui, "The server asks no rent for this period.");
    }
    let bill = context.state.bill(&profile.rent);
    payments(ui, "Rent", &profile.rent, &bill);
    ui.separator();
    if profile.rent.iter().all(|payment| payment.remaining() == 0) {
        return widgets::hint(ui, "The rent is paid for this period. The next cannot be paid ahead.");
    }
    let label = if bill.is_covered { "Pay the rent" } else { "Pay what you carry" };
    let command = Command::PayRent { may_overpay: bill.overpaid > 0 };
    if bill.overpaid > 0 {
        context.confirm_button(ui, label, &loss_warning(&bill), command);
    } else {
        context.optional_button(ui, label, (!bill.items.is_empty()).then_some(command));
    }
}
