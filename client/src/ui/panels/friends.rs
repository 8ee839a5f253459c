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
    pub(super) fn show(&mut self, desk: &mut PanelContext<'_>) {
        desk.page(Panel::Friends, "Friends", super::SIDE_WIDTH, |ui, desk| {
            widgets::scroll(ui, "friends", 320.0, |ui| lists(ui, desk));
            ui.separator();
            ui.horizontal(|ui| {
                widgets::field(ui, &mut self.name, "A player's name", 160.0, Draft::LONGEST_NAME + 1);
                let name = || Some(self.name.trim().to_owned()).filter(|it| !it.is_empty());
                desk.offer_if(ui, "Befriend", name().map(|name| Command::SetFriend { name, is_on: true }));
                desk.offer_if(ui, "Squelch", name().map(|name| Command::SetSquelch { name, is_on: true }));
            });
        });
    }
}

fn lists(ui: &mut Ui, desk: &mut PanelContext<'_>) {
    let interactions = &desk.outlook.interactions;
    if interactions.friends.is_empty() {
        widgets::hint(ui, "Add a friend to see when they are in the world.");
    }
    for friend in &interactions.friends {
        widgets::row(
            ui,
            RichText::new(&friend.name).color(if friend.online { theme::GOOD } else { theme::FADED }),
            |ui| {
                desk.offer(ui, "Remove", Command::SetFriend { name: friend.name.clone(), is_on: false });
                if !friend.online {
                    ui.weak("away");
                } else if ui.button("Tell").clicked() {
                    desk.drawer.telling = Some(friend.name.clone());
                }
            },
        );
    }
    if !interactions.squelched.is_empty() {
        widgets::section(ui, "Squelched");
    }
    for (_, name) in &interactions.squelched {
        widgets::row(ui, name, |ui| {
            desk.offer(ui, "Hear again", Command::SetSquelch { name: name.clone(), is_on: false })
        });
    }
}
