//! A secure trade: nothing changes hands until both have accepted what lies there.

use crate::settings::Panel;
use crate::ui::{PanelContext, slot, theme, widgets};
use acdream_engine::game::{Command, Offer, TradeStep};
use egui::Ui;

const IN_A_ROW: usize = 8;

pub(super) fn show(desk: &mut PanelContext<'_>) {
    let outlook = desk.outlook;
    let Some(trade) = &outlook.interactions.trade else { return };
    let partner = outlook.name(trade.partner);
    let is_closed = desk.window(
        Panel::Trade,
        &format!("Trade with {partner}"),
        IN_A_ROW as f32 * (slot::SIDE + slot::GAP),
        |ui, desk| {
            side(ui, desk, &format!("{partner} offers"), &trade.theirs);
            side(ui, desk, "You offer", &trade.ours);
            widgets::hint(ui, "Drag items here from your packs. Any change takes both acceptances back.");
            widgets::row(ui, "", |ui| {
                match trade.ours.is_accepted {
                    true => desk.offer(ui, "Take it back", Command::Trade(TradeStep::Decline)),
                    false => desk.offer(ui, "Accept", Command::Trade(TradeStep::Accept)),
                }
                desk.offer(ui, "Clear", Command::Trade(TradeStep::Reset));
            });
            slot::dropped_in(ui)
                .filter(|it| outlook.owns(*it))
                .into_iter()
                .for_each(|it| desk.send(Command::Trade(TradeStep::Offer(it))));
        },
    );
    if is_closed {
        desk.send(Command::Trade(TradeStep::Close));
    }
}

fn side(ui: &mut Ui, desk: &mut PanelContext<'_>, title: &str, offer: &Offer) {
    let outlook = desk.outlook;
    widgets::row(ui, title, |ui| _ = offer.is_accepted.then(|| ui.colored_label(theme::GOOD, "✔ Accepted")));
    slot::grid(ui, |ui| {
        for place in 0..(offer.items.len() + 1).next_multiple_of(IN_A_ROW) {
            match offer.items.get(place).map(|it| outlook.things.get(it)) {
                Some(Some(item)) if desk.item_tile(ui, item, false).clicked() => desk.send(Command::Examine(item.guid)),
                Some(Some(_)) => {}
                Some(None) => _ = desk.tile(ui, slot::SIDE, "?", &[Default::default()], false),
                None => _ = desk.empty_slot(ui, "Empty place in the trade"),
            }
        }
    });
}
