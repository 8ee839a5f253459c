//! The tabs for a monarch and the officers. The server refuses anyone who lacks the authority.

use super::Allegiance;
use crate::ui::{PanelContext, widgets};
use acdream_engine::game::ManagementStep::{self, *};
use acdream_engine::game::{Command, Report};
use acdream_engine::net::messages::{self, AllegianceOfficerLevel};
use egui::Ui;

const ROW_HEIGHT: f32 = 26.0;

fn manage(step: ManagementStep) -> Command {
    Command::ManageAllegiance(step)
}

/// The names in a report, each with whatever `buttons` adds for its place, its name and its title.
fn names(
    ui: &mut Ui,
    context: &mut PanelContext<'_>,
    report: Report,
    mut buttons: impl FnMut(&mut Ui, &mut PanelContext<'_>, usize, (&str, &str)),
) {
    let interactions = context.state.interactions;
    let rows: Vec<(&str, &str)> = interactions.report_names(report).collect();
    if rows.is_empty() {
        return widgets::hint(
            ui,
            if interactions.report(report).is_some() { "Nobody." } else { "The server has not said." },
        );
    }
    widgets::list(ui, &format!("{report:?}"), 4.0 * ROW_HEIGHT, ROW_HEIGHT, rows.len(), |ui, index| {
        widgets::spaced_row(ui, ROW_HEIGHT, rows[index].0, |ui| buttons(ui, context, index, rows[index]));
    });
}

impl Allegiance {
    pub(super) fn officers(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        names(ui, context, Report::Officers, |ui, context, place, (name, title)| {
            // The monarch comes first.
            if place > 0 {
                context.command_button(ui, "Dismiss", manage(RemoveOfficer(name.into())));
            }
            ui.weak(title);
        });
        ui.separator();
        let level = self.level.get_or_insert(AllegianceOfficerLevel::Speaker);
        let mut titles: Vec<String> =
            context.state.interactions.report_rows(Report::OfficerTitles).map(String::from).collect();
        if titles.len() != AllegianceOfficerLevel::ALL.len() {
            titles = AllegianceOfficerLevel::ALL.map(|level| level.to_string()).into();
        }
        widgets::tabs(ui, level, AllegianceOfficerLevel::ALL.into_iter().zip(titles.iter().map(String::as_str)));
        let level = *level;
        widgets::hint(
            ui,
            match level {
                AllegianceOfficerLevel::Speaker => "May set the message of the day, and gag members in the chat.",
                AllegianceOfficerLevel::Seneschal => {
                    "May also boot and ban, lock the allegiance, and name officers of level 1."
                }
                _ => "May also name any officer, rename the allegiance and its titles, and open the monarch's house.",
            },
        );
        context.entry(ui, &mut self.player, "A member's name", &[("Appoint", &|name| manage(SetOfficer(name, level)))]);
        context.entry(
            ui,
            &mut self.words,
            "A new title for this level",
            &[("Rename", &|title| manage(SetOfficerTitle(title, level)))],
        );
        ui.horizontal(|ui| {
            context.confirm_button(ui, "Dismiss all", "The allegiance would have no officers.", manage(ClearOfficers));
            context.confirm_button(ui, "Usual titles", "The three titles would be lost.", manage(ClearOfficerTitles));
        });
    }

    pub(super) fn joining(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        widgets::row(ui, context.state.interactions.report(Report::Lock).unwrap_or("New members"), |ui| {
            context.command_button(ui, "Unlock", manage(Unlock));
            context.command_button(ui, "Lock", manage(Lock));
        });
        widgets::section(ui, "Banned");
        names(ui, context, Report::Bans, |ui, context, _, (name, _)| {
            context.command_button(ui, "Lift the ban", manage(Unban(name.into())))
        });
        widgets::section(ui, "May join while it is locked");
        names(ui, context, Report::ApprovedVassals, |ui, context, place, _| {
            if place == 0 {
                context.command_button(ui, "Clear the list", manage(ClearApproved));
            }
        });
        ui.separator();
        widgets::field(ui, &mut self.player, "A player's name", f32::INFINITY, acdream_engine::game::LONGEST_LINE);
        let name = || self.player.trim().to_owned();
        ui.add_enabled_ui(!name().is_empty(), |ui| {
            ui.horizontal_wrapped(|ui| {
                for (label, step) in [
                    ("Approve", Approve(name())),
                    ("Look up", Info(name())),
                    ("Gag", Gag(name())),
                    ("Ungag", Ungag(name())),
                ] {
                    context.command_button(ui, label, manage(step));
                }
                let warning = format!("{} would be put out of the allegiance, with all their vassals.", name());
                context.confirm_button(ui, "Boot", &warning, manage(Boot(name())));
                context.confirm_button(ui, "Ban", &warning, manage(Ban(name())));
            });
        });
    }

    pub(super) fn rules(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, allegiance: &messages::Allegiance) {
        widgets::section(ui, "Message of the day");
        widgets::hint(ui, context.state.interactions.report(Report::Motd).unwrap_or_default());
        let set = |text| manage(SetMotd(text));
        let broadcast = |text| manage(Broadcast(text));
        context.entry(ui, &mut self.words, "A message", &[("Set it", &set), ("Tell all now", &broadcast)]);
        context.confirm_button(ui, "Clear the message", "The message would be lost.", manage(ClearMotd));
        widgets::section(ui, "Name");
        widgets::row(ui, &allegiance.allegiance_name, |ui| {
            context.confirm_button(
                ui,
                "Clear the name",
                "The allegiance would go by its monarch's name.",
                manage(ClearName),
            );
        });
        context.entry(ui, &mut self.name, "A new name", &[("Rename", &|name| manage(SetName(name)))]);
        widgets::section(ui, "The monarch's villa or mansion");
        for (subject, [open, close], [opening, closing]) in [
            ("For members", ["Let them in", "Keep them out"], [OpenHouse, CloseHouse]),
            ("Its storage", ["Share it", "Do not share it"], [OpenStorage, CloseStorage]),
        ] {
            widgets::row(ui, subject, |ui| {
                context.command_button(ui, close, manage(closing));
                context.command_button(ui, open, manage(opening));
            });
        }
    }
}
