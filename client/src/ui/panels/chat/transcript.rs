//! The lines of one tab or window. They are laid out upwards from the lowest in sight, so their number costs nothing.

use super::history::{Entry, History, Link};
use crate::ui::{theme, widgets};
use acdream_engine::game::Topic;
use acdream_engine::space::Guid;
use egui::text::{LayoutJob, TextFormat};
use egui::text_selection::LabelSelectionState;
use egui::{Button, FontId, Galley, Id, Rect, Role, Sense, Stroke, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

const MARGIN: f32 = 3.0;
const SCROLL_BAR_WIDTH: f32 = 8.0;
const SHORTEST_THUMB: f32 = 16.0;
/// A selection is let go once the lines that must be laid out for it are this many.
const LONGEST_SELECTION: usize = 300;

/// How lines are written.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub font_size: f32,
    pub has_timestamps: bool,
}

#[derive(Default)]
pub(super) struct Transcript {
    topics: BTreeSet<Topic>,
    /// The numbers of the history's lines that are of those topics.
    lines: VecDeque<u64>,
    /// The number of the first line that has not been looked at for that.
    next: u64,
    /// How many lines other players have added since it was last shown.
    pub unread: usize,
    /// The lowest line in sight, and how many points of it are hidden below. `None` while it follows new lines.
    scrolled_to: Option<(u64, f32)>,
    /// The lines that have been in sight while some are selected. egui ends a selection that it is not shown both ends of.
    selectable: Option<(u64, u64)>,
    /// Whether it has stopped following new lines only for a selection.
    is_held: bool,
}

fn clear_selection(ctx: &egui::Context) {
    ctx.plugin::<LabelSelectionState>().lock().clear_selection();
}

impl Format {
    fn timestamp(self, entry: &Entry) -> String {
        if self.has_timestamps { entry.time.strftime("%H:%M:%S ").to_string() } else { String::new() }
    }

    fn lay_out(self, ui: &Ui, entry: &Entry, width: f32) -> Arc<Galley> {
        let plain = TextFormat::simple(FontId::proportional(self.font_size), entry.color);
        let link = TextFormat { underline: Stroke::new(1.0, entry.color.gamma_multiply(0.5)), ..plain.clone() };
        let mut job = LayoutJob::default();
        if self.has_timestamps {
            job.append(&self.timestamp(entry), 0.0, TextFormat { color: theme::FADED, ..plain.clone() });
        }
        let mut end = 0;
        for (bytes, _) in &entry.links {
            job.append(&entry.text[end..bytes.start], 0.0, plain.clone());
            job.append(&entry.text[bytes.clone()], 0.0, link.clone());
            end = bytes.end;
        }
        job.append(&entry.text[end..], 0.0, plain);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    }

    /// Shows a line that has been laid out. Returns the link in it that was clicked.
    fn show(self, ui: &Ui, id: Id, entry: &Entry, rect: Rect, galley: Arc<Galley>) -> Option<Link> {
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
        let link = response.hover_pos().and_then(|pointer| {
            let letter = usize::from(galley.cursor_from_pos(pointer - rect.min).index);
            let (byte, _) = entry.text.char_indices().nth(letter.checked_sub(self.timestamp(entry).len())?)?;
            entry.links.iter().find(|(bytes, _)| (bytes.start..=bytes.end).contains(&byte))
        });
        LabelSelectionState::label_text_selection(ui, &response, rect.min, galley, entry.color, Stroke::NONE);
        if response.clicked() && !response.double_clicked() && !response.triple_clicked() {
            clear_selection(ui.ctx());
        }
        let (_, link) = link?;
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        response.clicked().then(|| link.clone())
    }
}

impl Transcript {
    /// Takes in the lines that have come, or all of them again if the topics have changed.
    pub(super) fn update(&mut self, history: &History, topics: &BTreeSet<Topic>, own_player: Guid) {
        let kept = history.numbers();
        let first_new = self.next;
        if self.topics != *topics {
            *self = Self { topics: topics.clone(), ..Self::default() };
        }
        self.lines.drain(..self.index_of(kept.start));
        for number in self.next.max(kept.start)..kept.end {
            let entry = history.entry(number);
            if topics.contains(&entry.topic) {
                self.lines.push_back(number);
                self.unread +=
                    usize::from(number >= first_new && entry.player.is_some_and(|player| player != own_player));
            }
        }
        self.next = kept.end;
    }

    pub(super) fn catch_up(&mut self, ctx: &egui::Context) {
        clear_selection(ctx);
        self.scrolled_to = None;
    }

    /// The index in `lines` of this line, or else of the first after it.
    fn index_of(&self, number: u64) -> usize {
        self.lines.partition_point(|line| *line < number)
    }

    /// Returns the link that was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, history: &History, format: Format, height: f32) -> Option<Link> {
        self.unread = 0;
        let (id, frame) = ui.allocate_space(vec2(ui.available_width(), height + 2.0 * MARGIN));
        ui.painter().rect_filled(frame, 0, theme::INSET.gamma_multiply(0.6));
        let (view, track) = frame.shrink(MARGIN).split_left_right_at_x(frame.right() - MARGIN - SCROLL_BAR_WIDTH);
        let last = self.lines.len().checked_sub(1)?;
        let mut ui = ui.new_child(UiBuilder::new().max_rect(frame));
        ui.shrink_clip_rect(frame.shrink2(vec2(0.0, MARGIN)));
        let lay_out = |index: usize| format.lay_out(&ui, history.entry(self.lines[index]), view.width() - MARGIN);
        let height_of = |index: usize| lay_out(index).size().y;

        let has_selection = ui.ctx().plugin::<LabelSelectionState>().lock().has_selection();
        let scrolled_to = self.scrolled_to.filter(|_| has_selection || !self.is_held);
        let (mut lowest, mut hidden) =
            scrolled_to.map_or((last, 0.0), |(line, hidden)| (self.index_of(line).min(last), hidden));
        let thumb = ui.interact(track, id.with("scroll bar"), Sense::CLICK | Sense::DRAG);
        if let Some(pointer) = thumb.interact_pointer_pos() {
            lowest = (egui::remap_clamp(pointer.y, track.y_range().shrink(SHORTEST_THUMB / 2.0), 0.0..=1.0)
                * last as f32) as usize;
            hidden = 0.0;
        }
        if ui.rect_contains_pointer(frame) {
            hidden += ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
        }
        let (lowest, hidden) = settle(lowest, hidden, last, view.height(), height_of);

        // Each line is placed from its neighbour, first upwards and then downwards.
        let selectable =
            self.selectable.filter(|_| has_selection).map(|(from, to)| (self.index_of(from), self.index_of(to)));
        let (from, to) = selectable
            .filter(|(from, to)| lowest.max(*to) - lowest.min(*from) < LONGEST_SELECTION)
            .unwrap_or((lowest, lowest));
        let mut top = view.bottom() + hidden;
        let mut highest = lowest + 1;
        let mut galleys = VecDeque::new();
        while highest > 0 && (top > view.top() || highest > from) {
            highest -= 1;
            let galley = lay_out(highest);
            top -= galley.size().y;
            galleys.push_front(galley);
        }
        galleys.extend((lowest + 1..=to.min(last)).map(lay_out));
        let in_sight = galleys.len();
        let mut clicked = None;
        for (index, galley) in (highest..).zip(galleys) {
            let number = self.lines[index];
            let rect = Rect::from_min_size(pos2(view.left(), top), vec2(view.width(), galley.size().y));
            top = rect.bottom();
            clicked = format.show(&ui, id.with(number), history.entry(number), rect, galley).or(clicked);
        }

        let is_at_end = lowest == last && hidden == 0.0;
        let has_selection = ui.ctx().plugin::<LabelSelectionState>().lock().has_selection();
        self.is_held = has_selection && (self.is_held || is_at_end);
        self.scrolled_to = (has_selection || !is_at_end).then_some((self.lines[lowest], hidden));
        self.selectable = has_selection.then_some((self.lines[highest], self.lines[highest + in_sight - 1]));
        paint_thumb(&ui, track, highest, last - lowest, in_sight);
        if !is_at_end {
            let place =
                Rect::from_min_max(view.right_bottom() - vec2(26.0, 22.0), view.right_bottom() - vec2(2.0, 0.0));
            if widgets::named(ui.put(place, Button::new("▾").small()), "Go to the latest line").clicked() {
                self.catch_up(ui.ctx());
            }
        }
        clicked
    }
}

/// Turns a scroll of any length into the lowest line in sight and the part of it that is hidden, within both ends.
fn settle(
    mut lowest: usize,
    mut hidden: f32,
    last: usize,
    view_height: f32,
    height_of: impl Fn(usize) -> f32,
) -> (usize, f32) {
    if lowest == last && hidden <= 0.0 {
        return (last, 0.0);
    }
    while lowest > 0 && hidden >= height_of(lowest) {
        hidden -= height_of(lowest);
        lowest -= 1;
    }
    // The view goes no higher than the first line.
    let mut unfilled = view_height + hidden;
    for index in (0..=lowest).rev() {
        if unfilled <= 0.0 {
            break;
        }
        unfilled -= height_of(index);
    }
    hidden -= unfilled.max(0.0);
    while hidden < 0.0 && lowest < last {
        lowest += 1;
        hidden += height_of(lowest);
    }
    (lowest, hidden.max(0.0))
}

/// The thumb counts lines, as the heights of those out of sight are not known.
fn paint_thumb(ui: &Ui, track: Rect, above: usize, below: usize, in_sight: usize) {
    ui.painter().rect_filled(track, 2, theme::INSET);
    if above + below > 0 {
        let length = (track.height() * in_sight as f32 / (above + in_sight + below) as f32).max(SHORTEST_THUMB);
        let top = track.top() + (track.height() - length) * above as f32 / (above + below) as f32;
        ui.painter().rect_filled(Rect::from_x_y_ranges(track.x_range(), top..=top + length), 2, theme::BRASS);
    }
}

#[test]
fn a_scroll_stops_at_both_ends() {
    let scroll = |lowest, by| settle(lowest, by, 99, 35.0, |_| 10.0);
    assert_eq!([scroll(99, 25.0), scroll(50, -25.0)], [(97, 5.0), (53, 5.0)]);
    assert_eq!([scroll(10, 500.0), scroll(90, -500.0)], [(3, 5.0), (99, 0.0)]);
    assert_eq!(settle(1, 8.0, 1, 35.0, |_| 10.0), (1, 0.0));
}
