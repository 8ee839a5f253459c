//! The macro's panel, and the views of its meta. A frame draws what the macro last published, and never runs it.

mod controls;
mod files;
mod items;
mod loot;
mod monsters;
mod options;
mod remote;
mod requirements;
mod route;
mod rule_list;
mod views;

use super::{PanelContext, plugins, theme, widgets};
use crate::settings::{CharacterName, Panel};
use acdream_engine::profile::settings::SettingValue;
use acdream_engine::script::vtank::{Macro, MacroLink, MacroSnapshot, Status};
use controls::menu;
use egui::{Button, Label, RichText, Ui, vec2};
use remote::Remote;
use std::path::PathBuf;

const WIDTH: f32 = 420.0;

/// Each part's switch, with the name of its setting.
const PARTS: [(&str, &str); 5] = [
    ("Buff", "EnableBuffing"),
    ("Fight", "EnableCombat"),
    ("Loot", "EnableLooting"),
    ("Navigate", "EnableNav"),
    ("Run the meta", "EnableMeta"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Profiles,
    Monsters,
    Loot,
    Route,
    Items,
    Options,
}

const TABS: [(Tab, &str); 6] = [
    (Tab::Profiles, "Profiles"),
    (Tab::Monsters, "Monsters"),
    (Tab::Loot, "Loot rules"),
    (Tab::Route, "Route"),
    (Tab::Items, "Items"),
    (Tab::Options, "Settings"),
];

/// The window's side of the macro.
#[derive(Default)]
pub(super) struct MacroPanel {
    remote: Remote,
    /// Whose profiles are loaded. It is `None` until someone has entered the world.
    owner: Option<Option<CharacterName>>,
    tab: Tab,
    files: files::Files,
    monsters: monsters::Monsters,
    loot: loot::Loot,
    route: route::RouteEditor,
    options: options::Options,
    views: views::Views,
}

impl MacroPanel {
    /// Profiles are kept in `usual_folder`, unless the settings name another. What was loaded or edited before the last
    /// connection was lost is handed on.
    pub(super) fn connect(&mut self, link: Option<MacroLink>, usual_folder: Option<PathBuf>) {
        self.remote.link = link;
        self.files = files::Files::in_folder(usual_folder);
        if self.owner.is_some() {
            let earlier = self.remote.shown.clone();
            self.remote.request(move |player| player.take_over(&earlier));
        }
    }

    /// The macro must not go on with whoever is played next.
    pub(super) fn leave_world(&mut self) {
        self.follow();
        let shown = &self.remote.shown;
        if shown.is_running || shown.is_recording || shown.is_forcing_buffs {
            self.remote.request(|player| {
                player.set_running(false);
                player.set_recording(false);
                player.cancel_forced_buffs();
            });
        }
    }

    /// Takes in what the macro has published, once that has all the player's changes. Says whether it has.
    fn follow(&mut self) -> bool {
        let Some(snapshot) = self.remote.link.as_ref().and_then(MacroLink::settled_snapshot) else { return false };
        self.remote.shown = MacroSnapshot::clone(&snapshot);
        true
    }

    pub(super) fn show(&mut self, context: &mut PanelContext<'_>) {
        if self.remote.link.is_some() {
            let is_settled = self.follow();
            self.files.follow_folder(context.settings, &self.remote);
            let character = context.settings.character();
            if self.owner.as_ref().is_none_or(|owner| owner.as_ref() != character) {
                if self.owner.replace(character.cloned()).is_some() {
                    self.remote.request(|player| player.take_over(&MacroSnapshot::at_rest()));
                }
                self.files.load_remembered(context.settings, &self.remote);
            } else if is_settled {
                self.files.remember(context.settings, &self.remote);
            }
        }
        context.page(Panel::Macro, "Macro", WIDTH, |ui, context| self.contents(ui, context));
        let is_route_in_sight = context.is_open(Panel::Macro) && self.tab == Tab::Route;
        self.route.update_shapes(context, &self.remote.shown, is_route_in_sight);
        self.views.show(context, &self.remote);
    }

    fn contents(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>) {
        if self.remote.link.is_none() {
            return widgets::hint(ui, "The macro does not run in a replay.");
        }
        plugins::acting_switch(ui, context);
        self.controls(ui);
        self.meta_state(ui);
        self.views.switches(ui, context);
        ui.separator();
        widgets::tabs(ui, &mut self.tab, TABS);
        let remote = &mut self.remote;
        match self.tab {
            Tab::Profiles => self.files.show(ui, context.settings, remote),
            Tab::Monsters => self.monsters.show(ui, context.state, remote),
            Tab::Loot => self.loot.show(ui, context.state, remote),
            Tab::Route => self.route.show(ui, context.state, remote),
            Tab::Items => items::show(ui, context.state, remote),
            Tab::Options => self.options.show(ui, remote),
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let remote = &mut self.remote;
        let MacroSnapshot { is_running, is_forcing_buffs, .. } = remote.shown;
        ui.horizontal(|ui| {
            let size = vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 28.0);
            let label = RichText::new(if is_running { "Stop the macro" } else { "Start the macro" });
            if ui.add_sized(size, Button::new(label.font(theme::bold(14.0))).selected(is_running)).clicked() {
                remote.request(move |player| player.set_running(!is_running));
            }
            let label = RichText::new(if is_forcing_buffs { "Stop buffing" } else { "Buff me" });
            if ui.add_sized(size, Button::new(label.font(theme::bold(14.0))).selected(is_forcing_buffs)).clicked() {
                remote.request(if is_forcing_buffs { Macro::cancel_forced_buffs } else { Macro::force_buffs });
            }
        });
        ui.horizontal(|ui| {
            for (label, setting) in PARTS {
                let mut is_on = remote.shown.settings.get(setting) == Ok(SettingValue::Bool(true));
                if ui.checkbox(&mut is_on, label).changed() {
                    remote.set_option(setting, SettingValue::Bool(is_on));
                }
            }
        });
        let color = if is_running || is_forcing_buffs { theme::GOOD } else { theme::FADED };
        // Always two lines, so that what is below does not jump. All of a long one is shown on hovering.
        let Status { doing, why } = &remote.shown.status;
        ui.add(Label::new(RichText::new(doing).color(color)).truncate());
        let why = if why.is_empty() { String::new() } else { widgets::sentence(why) };
        ui.add(Label::new(RichText::new(why).small().color(theme::FADED)).truncate());
    }

    fn meta_state(&self, ui: &mut Ui) {
        let remote = &self.remote;
        let Some((meta, current)) = remote.shown.meta.as_ref().zip(remote.shown.meta_state.as_ref()) else { return };
        widgets::row(ui, "The meta's state", |ui| {
            menu(ui, "The meta's state", current, 260.0, |ui| {
                for state in meta.states() {
                    if ui.selectable_label(state == current, state).clicked() {
                        let state = state.to_owned();
                        remote.request(move |player| player.set_meta_state(&state));
                    }
                }
            });
        });
    }
}
