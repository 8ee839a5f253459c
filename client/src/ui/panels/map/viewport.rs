//! The part of a map that is in sight, and how the mouse moves it. Points on a map are in metres east and north.

use crate::ui::{theme, widgets};
use egui::{Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;
use std::ops::RangeInclusive;

pub(super) const MAP_HEIGHT: f32 = 280.0;
/// Scrolling by this many points doubles the scale.
const SCROLL_PER_DOUBLING: f32 = 120.0;

/// Where a map is on the screen in one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Viewport {
    pub rect: Rect,
    centre: Vec2,
    /// In points on the screen for each metre.
    pub scale: f32,
}

impl Viewport {
    pub(super) fn to_screen(self, point: Vec2) -> Pos2 {
        let offset = (point - self.centre) * self.scale;
        self.rect.center() + vec2(offset.x, -offset.y)
    }

    pub(super) fn to_map(self, pos: Pos2) -> Vec2 {
        let offset = (pos - self.rect.center()) / self.scale;
        self.centre + Vec2::new(offset.x, -offset.y)
    }
}

/// How far a map has been zoomed and dragged.
#[derive(Default)]
pub(super) struct View {
    /// `None` until the map is first shown.
    scale: Option<f32>,
    /// `None` while the view follows the player.
    pub centre: Option<Vec2>,
}

/// How a map can be zoomed.
pub(super) struct Scales {
    pub usual: f32,
    pub range: RangeInclusive<f32>,
}

impl View {
    /// Makes room for a map, and takes in the wheel and any drag. `followed` is the centre until there is a drag.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        followed: Vec2,
        scales: Scales,
    ) -> (Viewport, Response, Painter) {
        let size = vec2(ui.available_width(), widgets::stretched(ui, MAP_HEIGHT));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let fit = |scale: f32| scale.clamp(*scales.range.start(), *scales.range.end());
        let mut viewport =
            Viewport { rect, centre: self.centre.unwrap_or(followed), scale: fit(self.scale.unwrap_or(scales.usual)) };
        if let Some(pointer) = response.hover_pos() {
            // The wheel is taken, or the panel would scroll too.
            let wheel = ui.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
            let pointed = viewport.to_map(pointer);
            viewport.scale = fit(viewport.scale * (wheel / SCROLL_PER_DOUBLING).exp2());
            if self.centre.is_some() && wheel != 0.0 {
                viewport.centre += pointed - viewport.to_map(pointer);
            }
        }
        if response.dragged() {
            viewport.centre = viewport.to_map(rect.center() - response.drag_delta());
        }
        if response.dragged() || self.centre.is_some() {
            self.centre = Some(viewport.centre);
        }
        self.scale = Some(viewport.scale);
        ui.painter().rect(rect, 0, theme::INSET, Stroke::new(1.0, theme::BRASS), StrokeKind::Outside);
        (viewport, widgets::named(response, name), ui.painter_at(rect))
    }

    /// The buttons that zoom and that find the player, for a row that is filled from the right.
    pub(super) fn buttons(&mut self, ui: &mut Ui) {
        for (glyph, name, factor) in [("+", "Zoom in", 2.0), ("−", "Zoom out", 0.5)] {
            if widgets::glyph_button(ui, glyph, name).clicked() {
                self.scale = self.scale.map(|scale| scale * factor);
            }
        }
        if self.centre.is_some() && widgets::glyph_button(ui, "◎", "Follow me").clicked() {
            self.centre = None;
        }
    }
}
