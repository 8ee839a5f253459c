//! The options' page of keys.

use crate::input::{ActionId, Bindings};
use crate::ui::keyboard::Rebinding;
use crate::ui::{theme, widgets};
use egui::{Id, Rect, Ui, vec2};

const BUTTON_WIDTH: f32 = 110.0;
const LONGEST_SEARCH: usize = 40;

pub(super) fn show(ui: &mut Ui, bindings: &mut Bindings, rebinding: &mut Option<Rebinding>) {
    let search_id = Id::unique("search for a key");
    let mut search: String = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
    ui.horizontal(|ui| {
        widgets::field(ui, &mut search, "Find an action or a key", ui.available_width() - BUTTON_WIDTH, LONGEST_SEARCH);
        if widgets::confirm(ui, "Retail's keys", "All your own keys would be forgotten.", ()) {
            *bindings = Bindings::default();
        }
    });
    widgets::hint(ui, "+ adds a key or a side button of the mouse. A click on a key removes it.");
    let wanted = search.trim().to_lowercase();
    ui.data_mut(|data| data.insert_temp(search_id, search));
    let holder = wanted.parse().ok().and_then(|chord| bindings.holder(chord));
    let is_wanted =
        |id: &ActionId| wanted.is_empty() || holder == Some(*id) || id.label().to_lowercase().contains(&wanted);
    let mut section = "";
    for id in ActionId::all().filter(is_wanted) {
        if section != id.section() {
            section = id.section();
            widgets::section(ui, section);
        }
        let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
        if ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
            ui.push_id(String::from(id), |ui| row(ui, id, bindings, rebinding));
        } else {
            ui.allocate_space(size);
        }
    }
    ask_about_taken_key(ui, bindings, rebinding);
}

fn row(ui: &mut Ui, id: ActionId, bindings: &mut Bindings, rebinding: &mut Option<Rebinding>) {
    widgets::row(ui, id.label(), |ui| {
        if *rebinding == Some(Rebinding::Waiting(id)) {
            ui.colored_label(theme::GOLD, "Press a key, or Esc");
            return;
        }
        if ui.button("+").accessible_name(format!("Add a key for {}", id.label())).clicked() {
            *rebinding = Some(Rebinding::Waiting(id));
        }
        for chord in bindings.keys(id).into_iter().rev() {
            if ui.button(chord.to_string()).clicked() {
                bindings.unbind(id, chord);
            }
        }
    });
}

fn ask_about_taken_key(ui: &Ui, bindings: &mut Bindings, rebinding: &mut Option<Rebinding>) {
    let Some(Rebinding::Taken { id, chord, holder }) = *rebinding else { return };
    egui::Modal::new(Id::unique("taken key")).show(ui.ctx(), |ui| {
        ui.set_width(300.0);
        ui.label(format!("{chord} is the key for “{}”. Give it to “{}”?", holder.label(), id.label()));
        widgets::row(ui, "", |ui| {
            if ui.button("Leave it").clicked() {
                *rebinding = None;
            }
            if ui.button("Give it").clicked() {
                bindings.bind(id, chord);
                *rebinding = None;
            }
        });
    });
}
