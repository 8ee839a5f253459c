//! Friends, and players whose words are not heard.

use crate::settings::Panel;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, Draft};
use egui::{RichText, Ui};

#[derive(Default)]
pub(super) struct Friends {
    name: String,
}

impl Friends {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        context.page(Panel::Friends, "Friends", super::SIDE_WIDTH, |ui, context| {
            widgets::scroll(ui, "friends", 320.0, |ui| lists(ui, context));
            ui.separator();
            ui.horizontal(|ui| {
                widgets::field(ui, &mut self.name, "A player's name", 160.0, Draft::LONGEST_NAME + 1);
                let name = || Some(self.name.trim().to_owned()).filter(|name| !name.is_empty());
                context.optional_button(ui, "Befriend", name().map(|name| Command::SetFriend { name, is_on: true }));
                context.optional_button(ui, "Squelch", name().map(|name| Command::SetSquelch { name, is_on: true }));
            });
        });
    }
}

fn lists(ui: &mut Ui, context: &mut PanelContext<'_>) {
    let interactions = context.state.interactions;
    if interactions.friends.is_empty() {
        widgets::hint(ui, "Add a friend to see when they are in the world.");
    }
    for friend in &interactions.friends {
        let color = if friend.online { theme::GOOD } else { theme::FADED };
        widgets::row(ui, RichText::new(&friend.name).color(color), |ui| {
            context.command_button(ui, "Remove", Command::SetFriend { name: friend.name.clone(), is_on: false });
            if !friend.online {
                ui.weak("away");
            } else if ui.button("Tell").clicked() {
                context.ui_state.telling = Some(friend.name.clone());
            }
        });
    }
    if !interactions.squelched.is_empty() {
        widgets::section(ui, "Squelched");
    }
    for (_, name) in &interactions.squelched {
        widgets::row(ui, name, |ui| {
            context.command_button(ui, "Hear again", Command::SetSquelch { name: name.clone(), is_on: false })
        });
    }
}
