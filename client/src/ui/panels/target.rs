//! The selection, its health, and what can be done with it.

use crate::settings::Panel;
use crate::ui::{PanelContext, slot, theme, widgets};
use acdream_engine::game::{AllegianceStep, Blow, Command, Destination, FellowshipStep, Thing, TradeStep};
use acdream_engine::world::Kind;
use egui::{RichText, Ui};

pub(super) fn show(desk: &mut PanelContext<'_>, blow: Blow) {
    let Some(thing) = desk.outlook.selected() else { return };
    desk.plate(Panel::Target, 400.0, |ui, desk| {
        ui.horizontal(|ui| {
            let tile = desk.tile(ui, slot::SIDE, "The selection", &slot::icons_of(&thing.weenie), false);
            desk.accept(&tile, Destination::Onto(thing.guid));
            ui.vertical(|ui| {
                widgets::row(ui, RichText::new(&thing.weenie.name).heading().color(theme::GOLD), |ui| {
                    desk.offer(ui, "Examine", Command::Examine(thing.guid));
                    usual_thing(ui, desk, thing, blow);
                });
                if let Some(health) = thing.health {
                    widgets::gauge(ui, 14.0, health, theme::VITALS[0], ["", &format!("{:.0}%", health * 100.0)]);
                }
            });
        });
    });
}

fn usual_thing(ui: &mut Ui, desk: &mut PanelContext<'_>, thing: &Thing, blow: Blow) {
    let (outlook, guid) = (desk.outlook, thing.guid);
    match Kind::of(&thing.weenie) {
        _ if guid == outlook.player => {}
        Kind::Player => _ = ui.menu_button("Ask…", |ui| player_menu(ui, desk, thing, blow)),
        Kind::Monster => desk.offer(ui, "Attack", Command::Attack(guid, blow)),
        Kind::Npc => desk.offer(ui, "Talk", Command::Use(guid)),
        Kind::Item if !outlook.owns(guid) => desk.offer(ui, "Pick up", Command::stow(guid)),
        Kind::Corpse | Kind::Container => desk.offer(ui, "Open", Command::Use(guid)),
        _ => desk.offer(ui, "Use", outlook.usage(guid)),
    }
}

fn player_menu(ui: &mut Ui, desk: &mut PanelContext<'_>, player: &Thing, blow: Blow) {
    let (guid, name) = (player.guid, &player.weenie.name);
    desk.offer(ui, "To trade", Command::Trade(TradeStep::Open(guid)));
    let recruit = Command::Fellowship(FellowshipStep::Recruit(guid));
    desk.offer_if(ui, "To join the fellowship", desk.outlook.interactions.fellowship.as_ref().map(|_| recruit));
    desk.offer(ui, "To be your patron", Command::Allegiance(AllegianceStep::Swear(guid)));
    ui.separator();
    desk.offer(ui, "Add as a friend", Command::SetFriend { name: name.clone(), is_on: true });
    desk.offer(ui, "Squelch", Command::SetSquelch { name: name.clone(), is_on: true });
    desk.offer(ui, "Attack", Command::Attack(guid, blow));
}
