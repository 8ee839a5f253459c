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
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        let state = context.state;
        let was_open = self.is_open;
        self.is_open = context.is_open(Panel::Allegiance);
        if self.is_open && !was_open {
            context.send(Command::Allegiance(AllegianceStep::Refresh));
        }
        context.page(Panel::Allegiance, "Allegiance", super::SIDE_WIDTH, |ui, context| {
            let allegiance = state.interactions.allegiance.as_deref();
            match allegiance {
                Some(allegiance) => tree(ui, context, allegiance),
                None => widgets::hint(ui, "You have no patron and no vassals. Select a player to swear to."),
            }
            if allegiance.is_none_or(|allegiance| allegiance.patron_of(state.player).is_none()) {
                let swear =
                    state.selected_player().map(|player| Command::Allegiance(AllegianceStep::Swear(player.guid)));
                context.optional_button(ui, "Swear to the selected", swear);
            }
        });
    }
}

fn tree(ui: &mut Ui, context: &mut PanelContext<'_>, allegiance: &messages::Allegiance) {
    let me = context.state.player;
    if let Some(monarch) = &allegiance.monarch_data {
        widgets::labelled_value(ui, "Monarch", &monarch.name);
    }
    widgets::labelled_value(ui, "Members", widgets::format_number(allegiance.total_members));
    widgets::labelled_value(ui, "Your followers", widgets::format_number(allegiance.total_vassals));
    if let Some(own) = allegiance.member(me) {
        widgets::labelled_value(ui, "Your rank", own.rank.to_string());
    }
    if let Some(patron) = allegiance.patron_of(me) {
        widgets::section(ui, "Patron");
        member(ui, context, patron);
    }
    for (place, vassal) in allegiance.vassals_of(me).enumerate() {
        if place == 0 {
            widgets::section(ui, "Vassals");
        }
        member(ui, context, vassal);
    }
}

fn member(ui: &mut Ui, context: &mut PanelContext<'_>, member: &Member) {
    let color = if member.flags.contains(AllegianceIndex::LOGGED_IN) { theme::GOOD } else { theme::FADED };
    widgets::row(ui, RichText::new(&member.name).color(color), |ui| {
        let warning = format!("The oath between you and {} would end.", member.name);
        context.confirm_button(ui, "Break", &warning, Command::Allegiance(AllegianceStep::Break(member.character_id)));
        if let Some(level) = member.level {
            ui.weak(format!("level {level}"));
        }
    });
}
