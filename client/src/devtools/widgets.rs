//! What the developer's tabs share. No control keeps the focus, or it would take the movement keys.

use acdream_engine::dat::DataId;
use acdream_engine::viewer::RecordKey;
use egui::Ui;

pub(super) const WIDTH: f32 = 340.0;
const LIST_HEIGHT: f32 = 196.0;
const ROW_HEIGHT: f32 = 18.0;

pub(super) fn is_clicked(ui: &mut Ui, label: &str) -> bool {
    let response = ui.button(label);
    response.surrender_focus();
    response.clicked()
}

/// An id that opens its record in the viewer. Returns the record if it was clicked.
pub(super) fn record_link(ui: &mut Ui, id: DataId) -> Option<RecordKey> {
    let Some(record) = RecordKey::of_id(id) else {
        ui.label(id.to_string());
        return None;
    };
    let link = ui.link(id.to_string());
    link.surrender_focus();
    link.clicked().then_some(record)
}

/// A list that draws only the rows in sight. Each has a caption, and then what `value` adds from the right.
pub(super) fn list<T>(ui: &mut Ui, rows: &[(String, T)], mut value: impl FnMut(&mut Ui, &T)) {
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let area = egui::ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
    area.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
        for (caption, row) in &rows[range] {
            crate::ui::widgets::row(ui, caption, |ui| value(ui, row));
        }
    });
}
