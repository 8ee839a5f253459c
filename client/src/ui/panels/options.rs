//! The settings, and the options that the server keeps for a character.

use crate::settings::{Bounded, Graphics, Panel, QualityPreset, Settings};
use crate::ui::keyboard::Rebinding;
use crate::ui::{PanelContext, UiRequest, widgets};
use acdream_engine::game::Command;
use acdream_engine::render::Quality;
use egui::Ui;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Interface,
    Graphics,
    Keys,
    Character,
}

#[derive(Default)]
pub(super) struct Options {
    tab: Tab,
}

fn slider<const MIN: u32, const MAX: u32, const DEFAULT: u32>(
    ui: &mut Ui,
    name: &str,
    value: &mut Bounded<MIN, MAX, DEFAULT>,
    unit: &str,
) {
    let range = value.range();
    widgets::slider(ui, name, &mut value.0, range, unit);
}

impl Options {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, rebinding: &mut Option<Rebinding>) {
        if self.tab != Tab::Keys || !context.is_open(Panel::Options) {
            *rebinding = None;
        }
        context.page(Panel::Options, "Options", 400.0, |ui, context| {
            let tabs = [
                (Tab::Interface, "Interface"),
                (Tab::Graphics, "Graphics and sound"),
                (Tab::Keys, "Keys"),
                (Tab::Character, "Character"),
            ];
            widgets::tabs(ui, &mut self.tab, tabs);
            ui.separator();
            ui.spacing_mut().slider_width = 200.0;
            widgets::scroll(ui, tabs[self.tab as usize].1, 280.0, |ui| match self.tab {
                Tab::Interface => {
                    interface(ui, context.settings);
                    several_characters(ui, context.settings);
                }
                Tab::Graphics => graphics_and_sound(ui, context.settings, context.ui_state.usual_quality),
                Tab::Keys => super::keys::show(ui, &mut context.settings.keys, rebinding),
                Tab::Character => super::character_options::show(ui, context),
            });
            ui.separator();
            widgets::row(ui, "", |ui| {
                let exits =
                    [("Quit the game", UiRequest::Quit), ("Change character", UiRequest::Game(Command::LeaveWorld))];
                for (label, request) in exits {
                    if ui.button(label).clicked() {
                        context.toggle(Panel::Options);
                        context.request(request);
                    }
                }
            });
        });
    }
}

fn interface(ui: &mut Ui, Settings { interface, mouse, layout, .. }: &mut Settings) {
    slider(ui, "Scale", &mut interface.scale, "%");
    widgets::inverted_checkbox(ui, &mut interface.hide_names, "Names over heads");
    widgets::inverted_checkbox(ui, &mut interface.hide_damage, "Damage numbers");
    widgets::inverted_checkbox(ui, &mut interface.hide_fellows, "Your fellows' bars");
    if ui.button("Put the panels back").clicked() {
        for placement in layout.values_mut() {
            placement.moved = [0, 0];
            placement.grown = [0, 0];
        }
        interface.chat_width = Bounded::default();
        interface.chat_height = Bounded::default();
    }
    widgets::section(ui, "Mouse look");
    slider(ui, "Speed", &mut mouse.speed, "%");
    ui.checkbox(&mut mouse.invert, "Invert up and down");
    ui.checkbox(&mut mouse.steers, "The right and middle buttons turn the character");
}

fn several_characters(ui: &mut Ui, settings: &mut Settings) {
    let Some(character) = settings.character() else { return };
    widgets::section(ui, &character.to_string());
    let mut has_own_keys = settings.has_own_keys();
    if ui.checkbox(&mut has_own_keys, "This character has keys of its own").changed() {
        settings.set_own_keys(has_own_keys);
    }
    if ui.button("Begin other characters with this layout").clicked() {
        settings.make_layout_usual();
    }
}

fn graphics_and_sound(ui: &mut Ui, Settings { graphics, sound, .. }: &mut Settings, usual: Option<Quality>) {
    let names = QualityPreset::ALL.map(|preset| format!("{preset:?}"));
    widgets::section(ui, "Quality");
    let before = graphics.quality;
    widgets::tabs(ui, &mut graphics.quality, QualityPreset::ALL.into_iter().zip(names.iter().map(String::as_str)));
    if graphics.quality != before {
        *graphics = Graphics { shadows: None, pixel_light: None, ..graphics.clone() };
    }
    let mut quality = graphics.quality(usual.unwrap_or(Quality::RETAIL));
    if ui.checkbox(&mut quality.has_shadows, "Shadows from the sun").changed() {
        graphics.shadows = Some(quality.has_shadows);
    }
    if ui.checkbox(&mut quality.has_pixel_light, "Light for each pixel").changed() {
        graphics.pixel_light = Some(quality.has_pixel_light);
    }
    let Graphics { field_of_view, fullscreen, no_vsync, background_fps, .. } = graphics;
    slider(ui, "Field of view", field_of_view, "°");
    ui.checkbox(fullscreen, "Full screen");
    widgets::inverted_checkbox(ui, no_vsync, "Wait for the screen's refresh");
    slider(ui, "Background frames", background_fps, "/s");
    widgets::section(ui, "Sound");
    slider(ui, "Effects", &mut sound.effects, "%");
    slider(ui, "Ambience", &mut sound.ambience, "%");
}
