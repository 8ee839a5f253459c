//! The lines of the chat box. Each keeps one id for life, so that a selection stays on its text.

use crate::ui::theme;
use acdream_engine::game::{ChatLine, Topic};
use acdream_engine::net::messages::ChatMessageType;
use egui::text::{LayoutJob, TextFormat};
use egui::text_selection::LabelSelectionState;
use egui::{Color32, FontId, Id, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use std::collections::VecDeque;

const KEPT_LINES: usize = 1000;
/// Old lines are kept up to this many while some are selected or being read.
const MAX_LINES: usize = 3000;
/// A line is cut after this many characters. ACE's list of its commands is the longest that it sends.
const LONGEST_SHOWN: usize = 8000;

struct Entry {
    id: Id,
    line: ChatLine,
    /// The line's size when it was last laid out, which saves laying it out while it is out of view.
    size: egui::Vec2,
}

#[derive(Default)]
pub(super) struct Transcript {
    entries: VecDeque<Entry>,
    lines_received: u64,
    is_being_read: bool,
    /// Whether the view has stopped following new lines. It follows them again once nothing is selected.
    is_behind: bool,
}

fn color(line: &ChatLine) -> Color32 {
    let [red, green, blue] = match (line.topic(), line.kind) {
        (_, ChatMessageType::Emote) => [190, 190, 190],
        (_, ChatMessageType::CombatEnemy) => return theme::BAD,
        (_, ChatMessageType::Magic | ChatMessageType::Spellcasting) => [130, 190, 255],
        (Topic::Local, _) => [250, 248, 240],
        (Topic::Tells, _) => [255, 232, 110],
        (Topic::Group, _) => [255, 180, 100],
        (Topic::World, _) => [150, 215, 225],
        (Topic::Combat, _) => [240, 180, 170],
        _ => return theme::GOOD,
    };
    Color32::from_rgb(red, green, blue)
}

fn shorten(text: &mut String) {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_SHOWN) {
        text.truncate(end);
    }
}

fn clear_selection(ctx: &egui::Context) {
    ctx.plugin::<LabelSelectionState>().lock().clear_selection();
}

impl Entry {
    /// Shows the line. Returns the speaker's name if that was clicked.
    fn show(&mut self, ui: &mut Ui) -> Option<String> {
        let parts = self.line.parts();
        let color = color(&self.line);
        let mut job = LayoutJob::default();
        for (place, text) in parts.iter().enumerate() {
            let is_a_link = place == 1 && self.line.player().is_some();
            let underline = if is_a_link { Stroke::new(1.0, color.gamma_multiply(0.5)) } else { Stroke::NONE };
            job.append(text, 0.0, TextFormat { underline, ..TextFormat::simple(FontId::proportional(14.0), color) });
        }
        job.wrap.max_width = ui.available_width();
        let galley = ui.painter().layout_job(job);
        self.size = vec2(ui.available_width(), galley.size().y);
        let (_, rect) = ui.allocate_space(self.size);
        let response = ui.interact(rect, self.id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
        let [before_name, name_length] = [0, 1].map(|part| parts[part].chars().count());
        let hovered = response.hover_pos().map(|pointer| usize::from(galley.cursor_from_pos(pointer - rect.min).index));
        let is_over_name = hovered.is_some_and(|index| (before_name..=before_name + name_length).contains(&index));
        LabelSelectionState::label_text_selection(ui, &response, rect.min, galley, color, Stroke::NONE);
        if response.clicked() && !response.double_clicked() && !response.triple_clicked() {
            clear_selection(ui.ctx());
        }
        let name = self.line.player().filter(|_| is_over_name)?;
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        response.clicked().then(|| name.into())
    }
}

impl Transcript {
    pub(super) fn push(&mut self, mut line: ChatLine) {
        self.lines_received += 1;
        shorten(&mut line.text);
        if let Some((_, name)) = &mut line.speaker {
            shorten(name);
        }
        self.entries.push_back(Entry {
            id: Id::unique(("chat line", self.lines_received)),
            line,
            size: egui::Vec2::ZERO,
        });
        let kept = if self.is_being_read { MAX_LINES } else { KEPT_LINES };
        self.entries.drain(..self.entries.len().saturating_sub(kept));
    }

    pub(super) fn catch_up(&mut self, ctx: &egui::Context) {
        clear_selection(ctx);
        self.is_behind = true;
    }

    /// Shows the lines of a tab. Returns the name of a player that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, tab: Option<Topic>, height: f32) -> Option<String> {
        let has_selection = ui.ctx().plugin::<LabelSelectionState>().lock().has_selection();
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(format!("{tab:?}")).max_height(height).min_scrolled_height(height);
        let area = area.auto_shrink(false).scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysVisible);
        let is_catching_up = self.is_behind && !has_selection;
        self.is_behind = has_selection;
        let shown = egui::Frame::new().fill(theme::INSET.gamma_multiply(0.6)).inner_margin(3).show(ui, |ui| {
            area.stick_to_bottom(!has_selection).animated(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for entry in self.entries.iter_mut().filter(|entry| tab.is_none_or(|tab| entry.line.topic() == tab)) {
                    let place = egui::Rect::from_min_size(ui.cursor().min, entry.size);
                    if !has_selection && entry.size.x == ui.available_width() && !ui.is_rect_visible(place) {
                        ui.allocate_space(entry.size);
                    } else if let Some(name) = entry.show(ui) {
                        clicked = Some(name);
                    }
                }
                if is_catching_up {
                    ui.scroll_to_cursor_animation(Some(egui::Align::BOTTOM), egui::style::ScrollAnimation::none());
                }
            })
        });
        let below = shown.inner.content_size.y - shown.inner.state.clamped_offset().y - height;
        self.is_being_read = has_selection || below > height;
        clicked
    }
}
