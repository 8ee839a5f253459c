//! A plugin's list or table. Only the rows that are in sight are laid out.

use super::color::color_or;
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::script::plugin::Table;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

const ROW_HEIGHT: f32 = 20.0;
const FONT_SIZE: f32 = 13.0;
/// Measuring every cell would cost as much as drawing them all, so a column's width comes from its count of letters.
const LETTER_WIDTH: f32 = 8.0;
const GAP: f32 = 8.0;
/// The first column keeps at least this share of the width.
const FIRST_SHARE: f32 = 0.35;

/// The first column is set to the left, and the others to the right.
fn paint_cells(ui: &Ui, rect: Rect, table: &Table, cells: &[String], color: Color32, indent: f32) {
    let wanted = |column: usize| table.letters[column] as f32 * LETTER_WIDTH + GAP;
    let all_wanted: f32 = (1..table.letters.len()).map(wanted).sum();
    let scale = (rect.width() * (1.0 - FIRST_SHARE) / all_wanted).min(1.0);
    let mut right = rect.right() - GAP / 2.0;
    for column in (0..table.letters.len()).rev() {
        let left = if column == 0 { rect.left() + indent } else { right - wanted(column) * scale };
        if let Some(text) = cells.get(column) {
            let mut job = LayoutJob::simple_singleline(text.clone(), FontId::proportional(FONT_SIZE), color);
            job.wrap = TextWrapping::truncate_at_width(right - left);
            let galley = ui.painter().layout_job(job);
            let align = if column == 0 { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            let cell = Rect::from_min_max(pos2(left, rect.top()), pos2(right, rect.bottom()));
            ui.painter().galley(align.align_size_within_rect(galley.size(), cell).min, galley, color);
        }
        right = left;
    }
}

/// Returns the row that was clicked. `number` tells the tables of one panel apart.
pub(super) fn show(ui: &mut Ui, context: &mut PanelContext<'_>, table: &Table, number: usize) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let row_size = |ui: &Ui| vec2(ui.available_width(), ROW_HEIGHT);
    if !table.headings.is_empty() {
        let (rect, _) = ui.allocate_exact_size(row_size(ui), Sense::hover());
        paint_cells(ui, rect, table, &table.headings, theme::GOLD, GAP / 2.0);
    }
    let mut clicked = None;
    widgets::rows_in_sight(ui, ("table", number), table.height, ROW_HEIGHT, table.rows.len(), |ui, in_sight| {
        for index in in_sight {
            let row = &table.rows[index];
            let sense = if table.id.is_some() { Sense::CLICK } else { Sense::hover() };
            let (rect, response) = ui.allocate_exact_size(row_size(ui), sense);
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, row.is_selected, row.cells.join(", ")));
            if row.is_selected || table.id.is_some() && response.hovered() {
                ui.painter().rect_filled(
                    rect,
                    2,
                    theme::BRASS.gamma_multiply(if row.is_selected { 0.7 } else { 0.35 }),
                );
            }
            if let Some(icon) = row.icon {
                context.paint_icon(
                    ui.painter(),
                    Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(1.0),
                    icon,
                );
            }
            let indent = GAP / 2.0 + if row.icon.is_some() { ROW_HEIGHT } else { 0.0 };
            paint_cells(ui, rect, table, &row.cells, color_or(row.color, theme::PARCHMENT), indent);
            if response.clicked() {
                clicked = Some(index);
            }
            if let Some(tooltip) = row.tooltip.as_ref().filter(|_| response.contains_pointer()) {
                response.on_hover_text(tooltip);
            }
        }
    });
    clicked
}
