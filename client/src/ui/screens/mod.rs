//! What fills the window between the launcher and the world.

pub(super) mod appearance;
mod creation;
mod lobby;

pub(super) use lobby::Lobby;

use super::{PanelContext, UiRequest, theme, widgets};
use acdream_engine::driver::Snapshot;
use acdream_engine::game::{CharacterChoice, Command, Ending, LobbyRefusal, PatchProgress, Phase};
use egui::{Align2, Ui};

pub(super) fn waiting(ui: &Ui, context: &mut PanelContext<'_>, snapshot: &Snapshot) {
    let status = match snapshot.state().phase {
        _ if snapshot.replay.is_some() => "The recorded player has not entered the world",
        Phase::LoggingIn if snapshot.patching.is_some() => "Downloading patches…",
        Phase::LoggingIn => "Logging in…",
        Phase::LoggingOut | Phase::Over => "Logging out…",
        _ => "Entering the world…",
    };
    theme::backdrop(ui);
    widgets::card(context.ctx, "waiting", Align2::CENTER_CENTER, 280.0, |ui| {
        ui.add_space(8.0);
        widgets::banner(ui, status, 18.0);
        ui.add_space(8.0);
        if let Some(progress) = snapshot.patching {
            progress_bar(ui, progress);
            ui.add_space(8.0);
        }
        let retrying = snapshot.state().lobby.retrying;
        if let Some(reason) = retrying {
            let reason = LobbyRefusal::Character(reason).to_string();
            let cause = reason.split_once(';').map_or(reason.as_str(), |(cause, _advice)| cause);
            widgets::hint(ui, format!("Trying again, as the server says that {cause}."));
        }
        if snapshot.state().phase == Phase::LoggingIn || retrying.is_some() {
            ui.vertical_centered(|ui| context.command_button(ui, "Cancel", Command::LogOut));
        }
    });
}

/// Shows, over the world, that the land around the player is still on its way.
pub(super) fn waiting_for_land(ctx: &egui::Context, progress: PatchProgress) {
    widgets::card(ctx, "land", Align2::CENTER_CENTER, 280.0, |ui| {
        widgets::banner(ui, "Downloading the land…", 18.0);
        ui.add_space(8.0);
        progress_bar(ui, progress);
    });
}

/// Shows, over the world, why nothing in it answers.
pub(super) fn waiting_for_server(ctx: &egui::Context) {
    widgets::card(ctx, "outage", Align2::CENTER_CENTER, 280.0, |ui| {
        widgets::banner(ui, "Waiting for the server…", 18.0);
        ui.vertical_centered(|ui| ui.label("Play goes on as soon as it answers."));
    });
}

fn progress_bar(ui: &mut Ui, progress: PatchProgress) {
    widgets::gauge(ui, 20.0, progress.fraction(), theme::AMBER, [&progress.to_string(), ""]);
}

pub(super) fn disconnected(ui: &Ui, context: &mut PanelContext<'_>, ending: &Ending, playing: Option<&str>) {
    theme::backdrop(ui);
    widgets::card(context.ctx, "farewell", Align2::CENTER_CENTER, 400.0, |ui| {
        widgets::banner(ui, "Disconnected", 22.0);
        ui.separator();
        widgets::scroll(ui, "reason", 200.0, |ui| {
            ui.label(widgets::sentence(&ending.to_string()));
        });
        ui.add_space(8.0);
        if widgets::main_button(ui, "Reconnect", true) {
            let choice = playing.map_or(CharacterChoice::Lobby, |name| CharacterChoice::Named(name.into()));
            context.request(UiRequest::Reconnect(choice));
        }
        ui.columns(2, |columns| {
            let exits = [("Choose a server", UiRequest::Launcher), ("Quit", UiRequest::Quit)];
            for (ui, (label, request)) in columns.iter_mut().zip(exits) {
                if ui.add_sized([ui.available_width(), 24.0], egui::Button::new(label)).clicked() {
                    context.request(request);
                }
            }
        });
    });
}
