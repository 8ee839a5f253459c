//! Friends, players whose words are not heard, and permits to loot corpses.

use crate::settings::Panel;
use crate::ui::entry::ShownTab;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::game::{Command, Report};
use acdream_engine::net::messages::{CharacterOption, ChatMessageType};
use egui::{RichText, Ui};

const WIDTH: f32 = 360.0;
const ROW_HEIGHT: f32 = 26.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Friends,
    Squelches,
    Corpses,
}

#[derive(Default)]
pub(super) struct Friends {
    tab: Tab,
    shown_tab: ShownTab<Tab>,
    name: String,
}

impl Friends {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if self.shown_tab.newly(context.is_open(Panel::Friends).then_some(self.tab)) == Some(Tab::Corpses) {
            context.send(Command::Fetch(Report::Consent));
        }
        context.page(Panel::Friends, "Friends", WIDTH, |ui, context| {
            let tabs = [(Tab::Friends, "Your friends"), (Tab::Squelches, "Squelches"), (Tab::Corpses, "Corpses")];
            widgets::tabs(ui, &mut self.tab, tabs);
            ui.separator();
            match self.tab {
                Tab::Friends => self.friends(ui, context),
                Tab::Squelches => self.squelches(ui, context),
                Tab::Corpses => self.corpses(ui, context),
            }
        });
    }

    fn friends(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let friends = &context.state.interactions.friends;
        if friends.is_empty() {
            widgets::hint(ui, "Add a friend to see when they are in the world.");
        }
        widgets::list(ui, "friends", 260.0, ROW_HEIGHT, friends.len(), |ui, index| {
            let friend = &friends[index];
            let color = if friend.online { theme::GOOD } else { theme::FADED };
            widgets::spaced_row(ui, ROW_HEIGHT, RichText::new(&friend.name).color(color), |ui| {
                context.command_button(ui, "Remove", Command::SetFriend { name: friend.name.clone(), is_on: false });
                if !friend.online {
                    ui.weak("away");
                } else if ui.button("Tell").clicked() {
                    context.ui_state.telling = Some(friend.name.clone());
                }
            });
        });
        context.entry(
            ui,
            &mut self.name,
            "A player's name",
            &[("Befriend", &|name| Command::SetFriend { name, is_on: true })],
        );
        widgets::row(ui, "", |ui| {
            if !friends.is_empty() {
                context.confirm_button(ui, "Remove all", "The whole list would be lost.", Command::RemoveAllFriends);
            }
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                super::character_options::checkbox(ui, context, CharacterOption::AppearOffline);
            });
        });
    }

    fn squelches(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        let squelches = &context.state.interactions.squelches;
        let players = &squelches.character_hash;
        if players.is_empty() {
            widgets::hint(ui, "You hear every player.");
        }
        widgets::list(ui, "squelched", 130.0, ROW_HEIGHT, players.len(), |ui, index| {
            let (_, squelch) = &players[index];
            let name = || squelch.name.clone();
            widgets::spaced_row(ui, ROW_HEIGHT, &squelch.name, |ui| {
                context.command_button(ui, "Hear again", Command::SetSquelch { name: name(), is_on: false });
                if squelch.account {
                    ui.weak(squelch.extent());
                    return;
                }
                let kinds = squelch.kinds();
                let extent = if kinds.len() > 2 && !squelch.covers(ChatMessageType::AllChannels) {
                    "some kinds".into()
                } else {
                    squelch.extent()
                };
                ui.menu_button(extent, |ui| {
                    for (kind, label) in ChatMessageType::SQUELCHABLE {
                        let command = |is_on| Command::SetKindSquelch { name: name(), kind, is_on };
                        context.command_checkbox(ui, &label.replace('_', " "), squelch.covers(kind), command);
                    }
                });
            });
        });
        let player = |name| Command::SetSquelch { name, is_on: true };
        let account = |name| Command::SetAccountSquelch { name, is_on: true };
        context.entry(ui, &mut self.name, "A player's name", &[("Squelch", &player), ("Whole account", &account)]);
        widgets::section(ui, "Held back from everyone");
        ui.columns(3, |columns| {
            for (place, (kind, label)) in ChatMessageType::SQUELCHABLE.into_iter().enumerate() {
                let is_on = squelches.global_info.covers(kind);
                let command = |is_on| Command::SetChatFilter { kind, is_on };
                context.command_checkbox(&mut columns[place % 3], &label.replace('_', " "), is_on, command);
            }
        });
    }

    fn corpses(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        widgets::section(ui, "Your corpse");
        widgets::hint(
            ui,
            "A permit lets a player loot one of your corpses within an hour, if that player takes permits.",
        );
        let permit = |name| Command::SetCorpsePermit { name, is_on: true };
        let revoke = |name| Command::SetCorpsePermit { name, is_on: false };
        context.entry(ui, &mut self.name, "A player's name", &[("Permit", &permit), ("Take back", &revoke)]);
        widgets::section(ui, "Corpses that you may loot");
        super::character_options::checkbox(ui, context, CharacterOption::AcceptCorpseLootingPermissions);
        let names: Vec<&str> = context.state.interactions.report_rows(Report::Consent).collect();
        widgets::list(ui, "permits", 130.0, ROW_HEIGHT, names.len(), |ui, index| {
            widgets::spaced_row(ui, ROW_HEIGHT, names[index], |ui| {
                context.command_button(ui, "Give back", Command::RemoveConsent(names[index].into()));
            });
        });
        ui.horizontal(|ui| {
            context.command_button(ui, "Look again", Command::Fetch(Report::Consent));
            context.optional_button(ui, "Give all back", (!names.is_empty()).then_some(Command::ClearConsent));
        });
    }
}
