//! The options' page of keys.

use crate::input::{ActionId, Bindings, SECTIONS};
use crate::ui::{theme, widgets};
use egui::Ui;

pub(super) fn show(ui: &mut Ui, bindings: &mut Bindings, rebinding: &mut Option<ActionId>) {
    widgets::row(ui, egui::RichText::new("+ adds a key, and a click on a key removes it.").small().weak(), |ui| {
        if widgets::confirm(ui, "Retail's keys", "All your own keys would be forgotten.", ()) {
            *bindings = Bindings::default();
        }
    });
    for (section, (title, _)) in SECTIONS.iter().enumerate() {
        widgets::section(ui, title);
        for id in ActionId::in_section(section) {
            widgets::row(ui, id.label(), |ui| {
                if *rebinding == Some(id) {
                    ui.colored_label(theme::GOLD, "Press a key, or Esc");
                    return;
                }
                if ui.button("+").accessible_name(format!("Add a key for {}", id.label())).clicked() {
                    *rebinding = Some(id);
                }
                for chord in bindings.keys(id).into_iter().rev() {
                    if ui.button(chord.to_string()).clicked() {
                        bindings.unbind(id, chord);
                    }
                }
            });
        }
    }
}
