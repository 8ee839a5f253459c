//! The player's monarch, patron and vassals.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{AllegianceStep, Command};
use acdream_engine::net::messages::{self, AllegianceIndex, Member};
use egui::{RichText, Ui};

#[derive(Default)]
pub(super) struct Allegiance {
    is_open: bool,
}

impl Allegiance {
    pub(super) fn show(&mut self, desk: &mut PanelContext<'_>) {
        let outlook = desk.outlook;
        if !std::mem::replace(&mut self.is_open, desk.is_open(Panel::Allegiance)) && self.is_open {
            desk.send(Command::Allegiance(AllegianceStep::Refresh));
        }
        desk.page(Panel::Allegiance, "Allegiance", super::SIDE_WIDTH, |ui, desk| {
            let allegiance = outlook.interactions.allegiance.as_deref();
            match allegiance {
                Some(allegiance) => tree(ui, desk, allegiance),
                None => widgets::hint(ui, "You have no patron and no vassals. Select a player to swear to."),
            }
            if allegiance.is_none_or(|it| it.patron_of(outlook.player).is_none()) {
                let swear = outlook.selected_player().map(|it| Command::Allegiance(AllegianceStep::Swear(it.guid)));
                desk.offer_if(ui, "Swear to the selected", swear);
            }
        });
    }
}

fn tree(ui: &mut Ui, desk: &mut PanelContext<'_>, allegiance: &messages::Allegiance) {
    let me = desk.outlook.player;
    allegiance.monarch_data.iter().for_each(|it| widgets::fact(ui, "Monarch", &it.name));
    widgets::fact(ui, "Members", widgets::figure(allegiance.total_members));
    widgets::fact(ui, "Your followers", widgets::figure(allegiance.total_vassals));
    allegiance.member(me).into_iter().for_each(|it| widgets::fact(ui, "Your rank", it.rank.to_string()));
    if let Some(patron) = allegiance.patron_of(me) {
        widgets::section(ui, "Patron");
        member(ui, desk, patron);
    }
    for (place, vassal) in allegiance.vassals_of(me).enumerate() {
        if place == 0 {
            widgets::section(ui, "Vassals");
        }
        member(ui, desk, vassal);
    }
}

fn member(ui: &mut Ui, desk: &mut PanelContext<'_>, member: &Member) {
    let ink = if member.flags.contains(AllegianceIndex::LOGGED_IN) { theme::GOOD } else { theme::FADED };
    widgets::row(ui, RichText::new(&member.name).color(ink), |ui| {
        let warning = format!("The oath between you and {} would end.", member.name);
        desk.confirm_button(ui, "Break", &warning, Command::Allegiance(AllegianceStep::Break(member.character_id)));
        member.level.into_iter().for_each(|level| _ = ui.weak(format!("level {level}")));
    });
}
