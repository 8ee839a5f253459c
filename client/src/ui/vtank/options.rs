//! All the macro's settings, under VirindiTank's names.

use super::controls::{LIST_HEIGHT, LONGEST_TEXT, ROW_HEIGHT, choose};
use super::remote::Remote;
use crate::ui::{theme, widgets};
use acdream_engine::profile::settings::{Distance, Setting, SettingKind, SettingValue, Support};
use egui::{DragValue, RichText, Ui};

const VALUE_WIDTH: f32 = 110.0;

#[derive(Default)]
pub(super) struct Options {
    search: String,
    found: Option<Vec<&'static Setting>>,
}

impl Options {
    pub(super) fn show(&mut self, ui: &mut Ui, remote: &mut Remote) {
        let width = ui.available_width() - 10.0;
        if widgets::field(ui, &mut self.search, "Search the settings", width, LONGEST_TEXT).changed() {
            self.found = None;
        }
        let found = self.found.get_or_insert_with(|| search(&self.search));
        let mut described = None;
        widgets::list(ui, "settings", LIST_HEIGHT, ROW_HEIGHT, found.len(), |ui, index| {
            let setting = found[index];
            let is_heeded = setting.support() == Support::CarriedOut;
            let name = RichText::new(setting.name).color(if is_heeded { theme::PARCHMENT } else { theme::FADED });
            let row = ui.scope(|ui| {
                widgets::spaced_row(ui, ROW_HEIGHT, name, |ui| {
                    if let Some(changed) = edit(ui, setting, &setting.value_in(&remote.shown.settings)) {
                        remote.set_option(setting.name, changed);
                    }
                });
            });
            if row.response.contains_pointer() {
                described = Some(setting);
            }
        });
        widgets::hint(ui, described.map_or("Point at a setting to see what it does.".into(), description));
    }
}

fn search(words: &str) -> Vec<&'static Setting> {
    let words = words.trim().to_lowercase();
    let is_found = |setting: &&Setting| {
        [setting.name, setting.description].iter().any(|text| text.to_lowercase().contains(&words))
    };
    Setting::all().iter().filter(is_found).collect()
}

fn description(setting: &Setting) -> String {
    let note = match setting.support() {
        Support::CarriedOut => "",
        Support::Needless => " This client has no need of it.",
        Support::Unsupported => " It is not carried out.",
    };
    format!("{}{note}", setting.description)
}

/// Gives the new value, if the player has changed it.
fn edit(ui: &mut Ui, setting: &Setting, value: &SettingValue) -> Option<SettingValue> {
    let mut number = value.to_number().unwrap_or_default();
    // A meta or a fight must not see the 4 on the way to 45.
    let mut drag =
        |value: DragValue<'_>| ui.add(value.update_while_editing(false)).accessible_name(setting.name).changed();
    match setting.kind {
        SettingKind::Integer => {
            drag(DragValue::new(&mut number).max_decimals(0)).then_some(SettingValue::Float(number))
        }
        SettingKind::Number => drag(DragValue::new(&mut number).speed(0.1)).then_some(SettingValue::Float(number)),
        SettingKind::Distance => {
            let mut metres = Distance(number).metres();
            let is_changed = drag(DragValue::new(&mut metres).speed(0.1).max_decimals(1).suffix(" m"));
            is_changed.then(|| SettingValue::Float(Distance::from_metres(metres.max(0.0).into()).0))
        }
        SettingKind::Switch => {
            let mut is_on = number != 0.0;
            ui.checkbox(&mut is_on, "").accessible_name(setting.name).changed().then_some(SettingValue::Bool(is_on))
        }
        SettingKind::Text => {
            let mut text = value.to_string();
            widgets::field(ui, &mut text, setting.name, VALUE_WIDTH, LONGEST_TEXT)
                .changed()
                .then_some(SettingValue::Text(text))
        }
        SettingKind::Choice(choices) => {
            let mut chosen = number as i32;
            let label =
                |wanted: &i32| choices.iter().filter(|(own, _)| own == wanted).map(|(_, label)| *label).collect();
            choose(ui, setting.name, &mut chosen, VALUE_WIDTH, choices.iter().map(|(own, _)| *own), label);
            (chosen != number as i32).then_some(SettingValue::Int(chosen))
        }
    }
}
