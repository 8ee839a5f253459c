//! The sizes and the drop-down lists that the macro's tabs share.

use egui::{ComboBox, Ui};

pub(super) const LIST_HEIGHT: f32 = 196.0;
pub(super) const ROW_HEIGHT: f32 = 24.0;
/// Of any text that is typed here. Real patterns run to several hundred.
pub(super) const LONGEST_TEXT: usize = 16_000;

/// A drop-down list, which screen readers know by `name`.
pub(super) fn menu(ui: &mut Ui, name: &str, chosen: &str, width: f32, entries: impl FnOnce(&mut Ui)) {
    let list = ComboBox::from_id_salt(name).selected_text(chosen).width(width).truncate().height(260.0);
    list.show_ui(ui, entries).response.accessible_name(name);
}

/// A drop-down list that chooses one of some values.
pub(super) fn choose<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: &mut T,
    width: f32,
    all: impl IntoIterator<Item = T>,
    label: impl Fn(&T) -> String,
) {
    menu(ui, name, &label(current), width, |ui| {
        for value in all {
            let text = label(&value);
            ui.selectable_value(current, value, text);
        }
    });
}
