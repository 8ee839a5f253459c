//! Loads and saves the player's profiles, and remembers which each character had.

use super::controls::menu;
use super::remote::Remote;
use crate::settings::Settings;
use crate::ui::path_field::PathField;
use crate::ui::{theme, widgets};
use acdream_engine::cli::expand_home;
use acdream_engine::files::create_private_folder;
use acdream_engine::nav::RouteKind;
use acdream_engine::profile::{Format, ProfileKind};
use acdream_engine::script::vtank::{Macro, MacroSnapshot, ProfileNames};
use acdream_engine::text::counted;
use egui::{Button, RichText, Ui};
use std::path::{Path, PathBuf};

const LONGEST_NAME: usize = 200;
/// Of one kind, in a menu. Any other can be typed.
const MOST_LISTED: usize = 1000;

#[derive(Default)]
pub(super) struct Files {
    usual_folder: Option<PathBuf>,
    /// The setting that the macro's folder was last made from. It is `None` before the first.
    followed: Option<Option<PathBuf>>,
    folder: Option<PathBuf>,
    folder_field: PathField,
    /// The names in the fields, which may not have been loaded yet.
    typed: ProfileNames,
    /// The names that the macro was last seen to have.
    loaded: ProfileNames,
    /// The files in the menu that is open.
    listed: Option<(ProfileKind, Vec<String>)>,
}

impl Files {
    pub(super) fn in_folder(usual_folder: Option<PathBuf>) -> Self {
        Self { usual_folder, ..Self::default() }
    }

    pub(super) fn follow_folder(&mut self, settings: &Settings, remote: &Remote) {
        if self.followed.as_ref() != Some(&settings.macro_folder) {
            self.followed = Some(settings.macro_folder.clone());
            self.folder = settings.macro_folder.clone().map(expand_home).or(self.usual_folder.clone());
            let folder = self.folder.clone();
            remote.request(move |player| player.set_folder(folder));
        }
    }

    /// Loads the files that the character last had, unless a script has started the macro with its own.
    pub(super) fn load_remembered(&mut self, settings: &Settings, remote: &Remote) {
        let names = settings.macro_files().cloned().unwrap_or_default();
        self.loaded = ProfileNames::default();
        self.typed = names.clone();
        remote.request(move |player| {
            for kind in ProfileKind::ALL.into_iter().filter(|kind| !names[*kind].is_empty() && !player.is_running()) {
                give_command(player, kind, "load", &names[kind]);
            }
        });
    }

    /// A file that could not be loaded stays remembered until another has been.
    pub(super) fn remember(&mut self, settings: &mut Settings, remote: &Remote) {
        for kind in ProfileKind::ALL {
            let name = &remote.shown.files.names[kind];
            if *name != self.loaded[kind] {
                self.loaded[kind].clone_from(name);
                self.typed[kind].clone_from(name);
                settings.remember_macro_file(kind, name);
            }
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, remote: &Remote) {
        let browse = || rfd::FileDialog::new().pick_folder();
        let usual = self.usual_folder.as_deref();
        self.folder_field.show(ui, "The folder of your profiles", &mut settings.macro_folder, usual, browse);
        for kind in ProfileKind::ALL {
            ui.push_id(kind.word(), |ui| self.profile_rows(ui, kind, remote));
        }
        widgets::hint(ui, "It plays with no files at all. Nothing is written until you save.");
    }

    fn profile_rows(&mut self, ui: &mut Ui, kind: ProfileKind, remote: &Remote) {
        let title = title(kind);
        let is_edited = remote.shown.is_unsaved(kind);
        widgets::row(ui, RichText::new(title).font(theme::bold(13.0)).color(theme::GOLD), |ui| {
            if is_edited {
                ui.colored_label(theme::GOLD, RichText::new("not saved").small());
            }
            ui.colored_label(theme::FADED, RichText::new(summary(kind, &remote.shown)).small());
        });
        let noun = title.to_lowercase();
        ui.horizontal(|ui| {
            let width = ui.available_width() - 176.0;
            widgets::field(ui, &mut self.typed[kind], &format!("The file of the {noun}"), width, LONGEST_NAME);
            self.file_menu(ui, kind, &format!("Choose the {noun}"));
            let name = self.typed[kind].trim().to_owned();
            let can_unload =
                name.is_empty() && kind != ProfileKind::Settings && contents(kind, &remote.shown).is_some();
            let verb = if can_unload { "Unload" } else { "Load" };
            let load = ui.add_enabled(can_unload || !name.is_empty(), Button::new(verb));
            let load = load.accessible_name(format!("{verb} the {noun}"));
            let is_loaded = match is_edited {
                true => widgets::is_confirmed(&load, "Your changes have not been saved, and will be lost.", &name),
                false => load.clicked(),
            };
            // The panel has no editor for a meta, and an .af would lose its comments.
            let is_saved = kind != ProfileKind::Meta && {
                let save =
                    ui.add_enabled(!name.is_empty(), Button::new("Save")).accessible_name(format!("Save the {noun}"));
                widgets::is_confirmed(&save, &format!("Save it as {name}, in place of any file of that name?"), &name)
            };
            if is_loaded {
                remote.request(move |player| give_command(player, kind, "load", &name));
            } else if is_saved {
                let own_folder = self.usual_folder.clone().filter(|usual| self.folder.as_ref() == Some(usual));
                remote.request(move |player| {
                    // If it cannot be made, saving says so.
                    let _ = own_folder.as_deref().map(create_private_folder);
                    give_command(player, kind, "save", &name);
                });
            }
        });
    }

    /// The folder is read when the menu opens.
    fn file_menu(&mut self, ui: &mut Ui, kind: ProfileKind, name: &str) {
        let earlier = self.listed.take_if(|(listed, _)| *listed == kind);
        menu(ui, name, "", 0.0, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let names = earlier.map_or_else(|| list(self.folder.as_deref(), kind), |(_, names)| names);
            if names.is_empty() {
                ui.label("The folder has none.");
            }
            for name in &names {
                if ui.selectable_label(*name == self.typed[kind], name).clicked() {
                    self.typed[kind].clone_from(name);
                }
            }
            self.listed = Some((kind, names));
        });
    }
}

fn give_command(player: &Macro, kind: ProfileKind, verb: &str, name: &str) {
    player.command_or_complain(&format!("/vt {} {verb} {name}", kind.word()));
}

fn title(kind: ProfileKind) -> &'static str {
    match kind {
        ProfileKind::Settings => "Settings",
        ProfileKind::Loot => "Loot profile",
        ProfileKind::Route => "Route",
        ProfileKind::Meta => "Meta",
    }
}

/// `None` if the macro has no profile of that kind.
fn contents(kind: ProfileKind, shown: &MacroSnapshot) -> Option<String> {
    match kind {
        ProfileKind::Settings => Some(counted(shown.settings.tables.monsters.len(), "monster rule")),
        ProfileKind::Loot => shown.loot_profile.as_ref().map(|profile| counted(profile.rules().len(), "rule")),
        ProfileKind::Route if let RouteKind::Follow { name, .. } = &shown.route.kind => {
            Some(format!("{name} to follow"))
        }
        ProfileKind::Route => (!shown.route.is_empty()).then(|| counted(shown.route.nodes.len(), "node")),
        ProfileKind::Meta => shown.meta.as_ref().map(|meta| counted(meta.rules.len(), "rule")),
    }
}

fn summary(kind: ProfileKind, shown: &MacroSnapshot) -> String {
    match (shown.files.names[kind].as_str(), contents(kind, shown)) {
        ("", contents) => contents.unwrap_or_else(|| "none".into()),
        (name, Some(contents)) => format!("{name}, with {contents}"),
        (name, None) => name.into(),
    }
}

fn list(folder: Option<&Path>, kind: ProfileKind) -> Vec<String> {
    let entries = folder.and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let is_of_kind =
        |name: &String| Format::of_path(name.as_ref()).is_some_and(|format| kind.formats().contains(&format));
    let mut names: Vec<String> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(is_of_kind).collect();
    names.sort_by_cached_key(|name| name.to_lowercase());
    names.truncate(MOST_LISTED);
    names
}
