//! How the launcher looks.

use super::{Form, Launcher, TaskResult};
use crate::settings::{Server, Settings};
use crate::startup::{GameSource, LaunchRequest};
use crate::typed_path::{self, LONGEST_PATH};
use crate::ui::{theme, widgets};
use acdream_engine::driver::ServerAddress;
use acdream_engine::net::Emulator;
use egui::{Align2, Key, TextEdit, Ui, vec2};

const LONGEST_FIELD: usize = 255;
const SERVER_LIST_HEIGHT: f32 = 152.0;

fn report(ui: &mut Ui, outcome: Result<&String, &String>) {
    match outcome {
        Ok(text) => ui.colored_label(theme::GOOD, text),
        Err(error) => ui.colored_label(theme::BAD, widgets::sentence(error)),
    };
}

impl Launcher {
    pub(crate) fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<LaunchRequest> {
        let mut request = self.poll_task(settings);
        let ctx = ui.ctx().clone();
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            self.take_path(&path, settings);
        }
        let is_entered = ctx.input(|input| input.key_pressed(Key::Enter))
            && ctx.memory(|memory| memory.focused().is_none())
            && self.task.is_none();
        theme::backdrop(ui);
        widgets::card(&ctx, "launcher", Align2::CENTER_CENTER, 680.0, |ui| {
            widgets::scroll(ui, "launcher", ctx.content_rect().height() - 40.0, |ui| {
                if self.task.is_some() {
                    ui.disable();
                }
                widgets::banner(ui, "acdream", 34.0);
                ui.vertical_centered(|ui| widgets::hint(ui, "A client for Asheron's Call"));
                self.data_files(ui, settings);
                ui.separator();
                ui.spacing_mut().item_spacing.x = 24.0;
                ui.columns_const(|[left, right]| {
                    left.spacing_mut().item_spacing.x = 6.0;
                    right.spacing_mut().item_spacing.x = 6.0;
                    left.vertical(|ui| self.servers(ui, settings));
                    right.vertical(|ui| self.login(ui, settings, is_entered));
                });
                ui.spacing_mut().item_spacing.x = 6.0;
                if let Some(notice) = &self.notice {
                    report(ui, notice.as_ref());
                }
                ui.separator();
                request = self.sandbox(ui, is_entered).or(request.take());
                ui.horizontal(|ui| self.recording_row(ui));
            });
        });
        request
    }

    fn data_files(&mut self, ui: &mut Ui, settings: &mut Settings) {
        widgets::section(ui, "Your data files");
        ui.horizontal(|ui| {
            let width = ui.available_width() - 84.0;
            let field = widgets::field(ui, &mut self.folder, "The folder with client_portal.dat", width, LONGEST_PATH);
            if field.changed() {
                self.check_folder();
                self.remember_dats(settings);
                if self.folder_check.is_none() {
                    settings.dats = None;
                }
            }
            if ui.button("Browse…").accessible_name("Browse for the folder").clicked() {
                self.spawn_task(|_| Ok(TaskResult::Path(rfd::FileDialog::new().pick_folder())));
            }
        });
        match &self.folder_check {
            Some(folder_check) => report(ui, folder_check.as_ref().map(|folder| &folder.summary)),
            None => widgets::hint(
                ui,
                "None were found. A real server needs them, and the sandbox does not. They are never written to.",
            ),
        }
    }

    fn servers(&mut self, ui: &mut Ui, settings: &mut Settings) {
        widgets::section(ui, "Servers");
        let chosen = self.form.server();
        let mut forgotten = None;
        let mut servers: Vec<_> = settings.servers.iter().collect();
        servers.sort_by_cached_key(|(_, server)| (server.accounts.is_empty(), server.name.to_lowercase()));
        widgets::scroll(ui, "servers", SERVER_LIST_HEIGHT, |ui| {
            ui.set_min_height(SERVER_LIST_HEIGHT);
            if servers.is_empty() {
                widgets::hint(
                    ui,
                    "Each server that you play on is kept here. You can also import the community's list, or ThwargLauncher's.",
                );
            }
            for (address, server) in servers {
                let note = server.accounts.first().map_or("", |account| &account.name);
                let row = widgets::choice(ui, chosen.as_ref() == Some(address), &server.name, note);
                row.context_menu(|ui| {
                    forgotten = ui.button("Forget it and its accounts").clicked().then(|| address.clone())
                });
                let tooltip = format!("{address}\n{}", server.description.as_deref().unwrap_or_default());
                if row.on_hover_text(tooltip.trim_end()).clicked() {
                    self.form = Form::of(address, server, None);
                }
            }
        });
        if let Some(server) = forgotten {
            self.forget(settings, server, None);
        }
        ui.horizontal(|ui| self.import_row(ui, settings));
    }

    fn import_row(&mut self, ui: &mut Ui, settings: &mut Settings) {
        let width = ui.available_width() - 80.0;
        let field = widgets::field(ui, &mut self.list, "The path of Servers.xml", width, LONGEST_PATH);
        if ui.button("Import…").clicked() || widgets::is_entered(&field) {
            match typed_path::parse(&self.list) {
                Some(path) => self.import(&path, settings),
                None => self.spawn_task(|_| {
                    let dialog = rfd::FileDialog::new().add_filter("Server lists", &["xml"]);
                    Ok(TaskResult::Path(dialog.pick_file()))
                }),
            }
        }
    }

    fn saved_accounts_menu(&mut self, ui: &mut Ui, settings: &Settings, address: &ServerAddress, server: &Server) {
        for account in &server.accounts {
            if ui.button(&account.name).clicked() {
                self.form = Form::of(address, server, Some(account));
            }
        }
        if let Some(account) = self.form.saved(settings)
            && ui.button(format!("Forget {}", account.name)).clicked()
        {
            self.forget(settings, address.clone(), Some(account.name.clone()));
        }
    }

    /// Shows the address and what runs there. Returns the response of the address's field.
    fn server_fields(&mut self, ui: &mut Ui, settings: &Settings) -> egui::Response {
        let width = ui.available_width() - 72.0;
        let address = widgets::field(ui, &mut self.form.address, "Server, as host:port", width, LONGEST_FIELD);
        if address.changed()
            && let Some(saved) = self.form.server().and_then(|server| settings.servers.get(&server))
        {
            self.form.emulator = saved.emulator();
        }
        let mut is_gdle = self.form.emulator == Emulator::Gdle;
        if ui.checkbox(&mut is_gdle, "GDLE").on_hover_text("Tick this if the server runs GDLE, and not ACE.").changed()
        {
            self.form.emulator = if is_gdle { Emulator::Gdle } else { Emulator::Ace };
        }
        address
    }

    fn login(&mut self, ui: &mut Ui, settings: &Settings, mut is_entered: bool) {
        widgets::section(ui, "Log in");
        let mut fields = ui.horizontal(|ui| self.server_fields(ui, settings)).inner;
        ui.horizontal(|ui| {
            let saved = self
                .form
                .server()
                .and_then(|address| settings.servers.get_key_value(&address))
                .filter(|(_, server)| !server.accounts.is_empty());
            let width = if saved.is_some() { ui.available_width() - 72.0 } else { f32::INFINITY };
            let account = widgets::field(ui, &mut self.form.account, "Account", width, LONGEST_FIELD);
            is_entered |= widgets::is_entered(&fields) || widgets::is_entered(&account);
            fields |= account;
            if let Some((address, server)) = saved {
                ui.menu_button("Saved…", |ui| self.saved_accounts_menu(ui, settings, address, server));
            }
        });
        let is_kept = self.form.is_in_keyring(settings);
        if is_kept && fields.changed() {
            self.form.keeps_password = true;
        }
        let hint = match self.form.given_password() {
            Some(_) => "The password that your launcher gave",
            None if is_kept => "The password in the keyring",
            None => "Password",
        };
        let password =
            TextEdit::singleline(&mut self.form.password).password(true).hint_text(hint).char_limit(LONGEST_FIELD);
        let password = ui.add(password.desired_width(f32::INFINITY).margin(vec2(5.0, 3.0))).accessible_name("Password");
        is_entered |= widgets::is_entered(&password);
        ui.checkbox(&mut self.form.keeps_password, "Keep the password in the system's keyring");
        widgets::hint(
            ui,
            "Most servers make an account at its first login. The game sends its password unencrypted, so use one of its own.",
        );
        let is_ready = !self.form.address.trim().is_empty() && !matches!(self.folder_check, Some(Err(_)));
        let label = if self.task.is_some() { "Waiting…" } else { "Play" };
        if widgets::main_button(ui, label, is_ready) || (is_entered && is_ready) {
            self.log_in(settings);
        }
    }

    fn recording_row(&mut self, ui: &mut Ui) {
        let tip =
            "Saves the traffic, without your password, for a replay or a bug report. An earlier file is moved aside.";
        ui.checkbox(&mut self.is_recording, "Record the session").on_hover_text(tip);
        if self.is_recording {
            widgets::field(ui, &mut self.recording, "The file to record in", f32::INFINITY, LONGEST_PATH);
        }
    }

    fn sandbox(&self, ui: &mut Ui, is_entered: bool) -> Option<LaunchRequest> {
        let mut request = None;
        widgets::row(ui, "The sandbox needs no server or data files.", |ui| {
            if ui.button("Play in the sandbox").clicked() || is_entered && self.form.address.is_empty() {
                request = Some(LaunchRequest { dats: None, source: GameSource::Sandbox });
            }
            let veteran = ui.button("As a veteran").on_hover_text("The sandbox, with a character of level 275");
            if veteran.clicked() {
                request = Some(LaunchRequest { dats: None, source: GameSource::Veteran });
            }
            if self.dats().is_some() && ui.button("Walk my dats alone").clicked() {
                request = Some(LaunchRequest { dats: self.dats(), source: GameSource::Sandbox });
            }
        });
        request
    }
}
