//! Where panels lie on the screen, and how the player moves them and changes their size.

use super::{PanelContext, theme, widgets};
use crate::settings::Panel;
use acdream_engine::net::messages::CharacterOption;
use egui::{Align, Align2, Area, CursorIcon, Id, Rect, Sense, Stroke, Ui, Vec2, vec2};
use std::collections::{HashMap, HashSet};

/// The width of the panels that lie down the left side.
pub(super) const SIDE_WIDTH: f32 = 330.0;
const MARGIN: f32 = 8.0;
/// What a panel's border and title take of its height.
const TRIM: f32 = 64.0;
/// How far a panel can be made smaller than it comes. None is narrower, as its rows are laid out for that width.
const LEAST_GROWTH: Vec2 = vec2(0.0, -110.0);
const GRIP_SIDE: f32 = 13.0;
/// To cover the character is this many times as bad as to cover as much of another panel.
const CHARACTER_WEIGHT: f32 = 1.5;
const TITLE_HEIGHT: f32 = 36.0;
/// A covered title counts this many times more, as the panel can then be neither recognised nor closed.
const TITLE_WEIGHT: f32 = 4.0;

/// What is known of the panels' places beyond the settings.
#[derive(Default)]
pub(super) struct Layout {
    /// The panel that is being dragged, and how far it has come.
    dragging: Option<(Panel, Vec2)>,
    /// The panel whose corner is being dragged, and how far it has grown.
    resizing: Option<(Panel, Vec2)>,
    /// The panels that can be closed, and where each lay in the last frame.
    closable: Vec<(Panel, Rect)>,
    shown_now: Vec<(Panel, Rect)>,
    /// How far each of those went sideways to find room when it opened.
    shifts: HashMap<Panel, f32>,
    /// The panels that have been shown because the settings have them open.
    pages: HashSet<Panel>,
    /// The panel that the close key closes in this frame.
    closing: Option<Panel>,
}

impl Layout {
    pub(super) fn begin_frame(&mut self) {
        self.closable = std::mem::take(&mut self.shown_now);
        self.shifts.retain(|panel, _| self.closable.iter().any(|(shown, _)| shown == panel));
        self.closing = None;
    }
}

/// The corner or edge that a panel keeps to, and how far from it. The middle is left for the character.
fn default_place(panel: Panel) -> (Align2, Vec2) {
    use Panel::*;
    let (anchor, [x, y]) = match panel {
        Vitals => (Align2::LEFT_TOP, [0.0, 0.0]),
        Target => (Align2::CENTER_TOP, [0.0, 0.0]),
        Radar => (Align2::RIGHT_TOP, [0.0, 0.0]),
        Destination => (Align2::RIGHT_TOP, [-160.0, 120.0]),
        Chat => (Align2::LEFT_BOTTOM, [0.0, 0.0]),
        ChatWindow1 => (Align2::LEFT_BOTTOM, [0.0, -202.0]),
        ChatWindow2 => (Align2::LEFT_BOTTOM, [0.0, -342.0]),
        ChatWindow3 => (Align2::RIGHT_BOTTOM, [0.0, -140.0]),
        ChatWindow4 => (Align2::RIGHT_BOTTOM, [0.0, -280.0]),
        Fellows => (Align2::LEFT_TOP, [258.0, 0.0]),
        Combat => (Align2::CENTER_BOTTOM, [26.0, 0.0]),
        Toolbar => (Align2::RIGHT_BOTTOM, [0.0, 0.0]),
        Inventory => (Align2::RIGHT_TOP, [0.0, 184.0]),
        RentWarning => (Align2::RIGHT_TOP, [-170.0, 0.0]),
        Popup => (Align2::RIGHT_TOP, [0.0, 190.0]),
        Split | Question | PluginQuestion => (Align2::CENTER_TOP, [0.0, 150.0]),
        _ => (Align2::LEFT_TOP, [0.0, 108.0]),
    };
    (anchor, vec2(x, y) - anchor.to_sign() * MARGIN)
}

pub(super) fn id_of(panel: Panel) -> Id {
    Id::unique(("panel", panel))
}

/// Where the chase camera has the character, at its usual distance.
fn character_rect(screen: Rect) -> Rect {
    Rect::from_center_size(screen.lerp_inside(vec2(0.5, 0.62)), vec2(0.2, 0.42) * screen.height())
}

/// How far to move a panel sideways from `usual`, so that it covers least of the others and of the character.
fn best_shift(usual: Rect, others: &[Rect], screen: Rect) -> f32 {
    let overlap = |a: Rect, b: Rect| if a.intersects(b) { a.intersect(b).area() } else { 0.0 };
    let cost = |shift: &f32| {
        let rect = usual.translate(vec2(*shift, 0.0));
        let covered: f32 = others.iter().map(|other| overlap(rect, *other)).sum();
        let titles: f32 = others.iter().map(|other| overlap(rect, other.with_max_y(other.top() + TITLE_HEIGHT))).sum();
        (covered + TITLE_WEIGHT * titles + CHARACTER_WEIGHT * overlap(rect, character_rect(screen))) as u64
    };
    let beside = |other: &Rect| [other.right() + MARGIN - usual.left(), other.left() - MARGIN - usual.right()];
    let to_the_right_edge = screen.right() - MARGIN - usual.right();
    let shifts = [0.0].into_iter().chain(others.iter().flat_map(beside)).chain([to_the_right_edge]);
    let is_on_screen = |shift: &f32| usual.left() + shift >= screen.left() && usual.right() + shift <= screen.right();
    shifts.filter(is_on_screen).min_by_key(cost).unwrap_or(0.0)
}

impl PanelContext<'_> {
    pub(super) fn is_open(&self, panel: Panel) -> bool {
        self.settings.layout.get(&panel).is_some_and(|placement| placement.open)
    }

    /// Opens or closes a panel. Opening one closes any other that is in the same place.
    pub(super) fn toggle(&mut self, panel: Panel) {
        let own = self.settings.layout.entry(panel).or_default();
        own.open = !own.open;
        // A plugin's panel is meant to stay beside the others.
        let is_of_plugin = |panel: Panel| matches!(panel, Panel::OfPlugin(_));
        if !own.open || is_of_plugin(panel) {
            return;
        }
        let place = (default_place(panel), own.moved);
        for (other, placement) in &mut self.settings.layout {
            if *other != panel && !is_of_plugin(*other) && (default_place(*other), placement.moved) == place {
                placement.open = false;
            }
        }
    }

    /// Opens a panel, unless it is open already.
    pub(super) fn open(&mut self, panel: Panel) {
        if !self.is_open(panel) {
            self.toggle(panel);
        }
    }

    /// Closes the frontmost panel, and returns whether there was one. Panels that an object opened, such as a shop, go
    /// before those that the player opened.
    pub(super) fn close_frontmost(&mut self) -> bool {
        let depth =
            |panel: &Panel| self.ctx.memory(|memory| memory.layer_ids().position(|layer| layer.id == id_of(*panel)));
        let closable = self.ui_state.layout.closable.iter().map(|(panel, _)| *panel);
        let frontmost = closable.max_by_key(|panel| (!self.is_open(*panel), depth(panel)));
        self.ui_state.layout.closing = frontmost;
        frontmost.is_some()
    }

    /// A panel with no title, which can be dragged by any bare part of it.
    pub(super) fn untitled_panel(&mut self, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui, &mut Self)) {
        self.place(panel, |ui, context| theme::framed(ui, width, 8, |ui| contents(ui, context)));
    }

    /// Shows `contents` where the panel lies, with no frame, and lets the player drag it. Returns where that is.
    pub(super) fn place(&mut self, panel: Panel, contents: impl FnOnce(&mut Ui, &mut Self)) -> Rect {
        let ctx = self.ctx;
        let (anchor, offset) = default_place(panel);
        let moved = self.settings.layout.get(&panel).map(|placement| placement.moved).unwrap_or_default();
        let layout = &mut self.ui_state.layout;
        let shift = vec2(layout.shifts.get(&panel).copied().unwrap_or(0.0), 0.0);
        let drag = layout.dragging.take_if(|(dragged_panel, _)| *dragged_panel == panel);
        let dragged = drag.map_or(Vec2::ZERO, |(_, distance)| distance);
        let distance = offset + Vec2::from(moved.map(f32::from)) + shift + dragged;
        let area = Area::new(id_of(panel)).anchor(anchor, distance).sense(Sense::CLICK | Sense::DRAG);
        let response = area.accessible_name(format!("{panel} panel")).show(ctx, |ui| contents(ui, self)).response;
        if self.has_option(CharacterOption::LockUI) {
            return response.rect;
        }
        if response.dragged() {
            self.ui_state.layout.dragging = Some((panel, dragged + response.drag_delta()));
        } else if response.drag_stopped() {
            let usual: Rect = anchor.align_size_within_rect(response.rect.size(), ctx.content_rect()).translate(offset);
            let moved = (response.rect.min - usual.min).round();
            self.settings.layout.entry(panel).or_default().moved = [moved.x as i16, moved.y as i16];
            self.ui_state.layout.shifts.insert(panel, 0.0);
        }
        response.rect
    }

    /// Moves a panel that has just opened out of the way of the others, unless the player has given it a place.
    fn find_room(&mut self, panel: Panel) {
        let layout = &mut self.ui_state.layout;
        if layout.shifts.contains_key(&panel) {
            return;
        }
        // A panel's size is known only after its first frame, in which it is not drawn.
        let Some(last) = self.ctx.memory(|memory| memory.area_rect(id_of(panel))) else { return };
        let screen = self.ctx.content_rect();
        let (anchor, offset) = default_place(panel);
        let usual = anchor.align_size_within_rect(last.size(), screen).translate(offset);
        let is_placed = |other: &Panel| self.settings.layout.get(other).is_some_and(|place| place.moved != [0, 0]);
        let is_open = |other: &Panel| self.settings.layout.get(other).is_some_and(|place| place.open);
        // A page that has just made way for this one is still among those of the last frame.
        let has_closed = |other: &Panel| layout.pages.contains(other) && !is_open(other);
        let others = layout.closable.iter().filter(|(other, _)| *other != panel && !has_closed(other));
        // One that has opened together with this one has only just found its own place.
        let latest = |other: &Panel| layout.shown_now.iter().find(|(shown, _)| shown == other).map(|(_, rect)| *rect);
        let radar = self.ctx.memory(|memory| memory.area_rect(id_of(Panel::Radar)));
        let others: Vec<(Panel, Rect)> = others.map(|(other, rect)| (*other, latest(other).unwrap_or(*rect))).collect();
        let rects: Vec<Rect> = others.iter().map(|(_, rect)| *rect).chain(radar).collect();
        let may_shift = anchor == Align2::LEFT_TOP && !is_placed(&panel);
        let shift = if may_shift { best_shift(usual, &rects, screen) } else { 0.0 };
        let is_crowded = rects.iter().any(|rect| rect.intersects(usual.translate(vec2(shift, 0.0))));
        // These two are worked with the inventory beside them, and a small screen has no room for a page as well.
        let needs_room = may_shift && is_crowded && matches!(panel, Panel::Vendor | Panel::Salvage);
        let can_make_way = |other: &Panel| {
            is_open(other)
                && !is_placed(other)
                && default_place(*other) == default_place(panel)
                && !matches!(other, Panel::OfPlugin(_))
        };
        let page = others.iter().map(|(other, _)| *other).find(can_make_way).filter(|_| needs_room);
        match page {
            Some(page) => {
                self.toggle(page);
                self.find_room(panel);
            }
            None => _ = layout.shifts.insert(panel, shift),
        }
    }

    /// A panel with a title, and a corner to change its size by. Returns whether the player has closed it.
    pub(super) fn window(
        &mut self,
        panel: Panel,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) -> bool {
        let mut is_closed = self.ui_state.layout.closing == Some(panel);
        self.find_room(panel);
        let grown = self.growth(panel);
        let rect = self.place(panel, |ui, context| {
            theme::framed(ui, width + grown.x, 8, |ui| {
                is_closed |= widgets::title(ui, title);
                widgets::scroll(ui, "whole", context.ctx.content_rect().height() - TRIM, |ui| {
                    widgets::stretch(ui, grown.y, |ui| contents(ui, context));
                });
            });
            if !context.has_option(CharacterOption::LockUI) {
                context.grip(ui, panel, grown);
            }
        });
        self.ui_state.layout.shown_now.push((panel, rect));
        is_closed
    }

    /// A panel that a key or the toolbar opens, and that is open again at the next start.
    pub(super) fn page(&mut self, panel: Panel, title: &str, width: f32, contents: impl FnOnce(&mut Ui, &mut Self)) {
        if !self.is_open(panel) {
            return;
        }
        self.ui_state.layout.pages.insert(panel);
        if self.window(panel, title, width, contents) {
            self.toggle(panel);
        }
    }

    /// How much wider and taller than it comes the player has made a panel.
    fn growth(&self, panel: Panel) -> Vec2 {
        let kept = self.settings.layout.get(&panel).map(|placement| placement.grown).unwrap_or_default();
        let resizing = self.ui_state.layout.resizing.filter(|(resized, _)| *resized == panel);
        let wanted = resizing.map_or(Vec2::from(kept.map(f32::from)), |(_, grown)| grown);
        wanted.min(self.ctx.content_rect().size()).max(LEAST_GROWTH).round()
    }

    /// The grip is in the lower corner that is free to move, which is away from the edge that the panel keeps to.
    fn grip(&mut self, ui: &Ui, panel: Panel, grown: Vec2) {
        let (anchor, _) = default_place(panel);
        let (corner, cursor, widening) = match anchor.x() {
            Align::Max => (Align2::LEFT_BOTTOM, CursorIcon::ResizeNeSw, -1.0),
            Align::Center => (Align2::RIGHT_BOTTOM, CursorIcon::ResizeNwSe, 2.0),
            Align::Min => (Align2::RIGHT_BOTTOM, CursorIcon::ResizeNwSe, 1.0),
        };
        let rect = corner.align_size_within_rect(Vec2::splat(GRIP_SIDE), ui.min_rect());
        let grip = ui.interact(rect, id_of(panel).with("grip"), Sense::DRAG).on_hover_and_drag_cursor(cursor);
        grip.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Resize {panel}")));
        let tip = corner.pos_in_rect(&rect.shrink(3.0));
        let stroke = Stroke::new(1.0, if grip.hovered() { theme::GOLD } else { theme::BRASS });
        for length in [6.0, 9.0] {
            let inward = corner.to_sign() * -length;
            ui.painter().line_segment([tip + vec2(inward.x, 0.0), tip + vec2(0.0, inward.y)], stroke);
        }
        let resizing = &mut self.ui_state.layout.resizing;
        if grip.dragged() {
            let so_far = resizing.filter(|(resized, _)| *resized == panel).map_or(grown, |(_, so_far)| so_far);
            *resizing = Some((panel, so_far + grip.drag_delta() * vec2(widening, 1.0)));
        } else if resizing.take_if(|(resized, _)| *resized == panel).is_some() {
            self.settings.layout.entry(panel).or_default().grown = [grown.x as i16, grown.y as i16];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn a_panel_opens_clear_of_the_others_and_of_the_character() {
        let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 720.0));
        let usual = Rect::from_min_size(pos2(8.0, 116.0), vec2(360.0, 380.0));
        assert_eq!(best_shift(usual, &[], screen), 0.0);
        let beside_a_shop = usual.translate(vec2(best_shift(usual, &[usual], screen), 0.0));
        assert!(!beside_a_shop.intersects(usual) && !beside_a_shop.intersects(character_rect(screen)));
        assert!(screen.contains_rect(beside_a_shop));
    }
}
