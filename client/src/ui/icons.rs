//! The dats' icons, each made into a texture when it is first wanted.

use super::{PanelContext, theme, widgets};
use acdream_engine::land::Icon;
use egui::{Color32, ColorImage, Context, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, TextureId};
use egui::{Ui, Vec2, pos2};
use std::collections::HashMap;

const MAX_CACHED: usize = 4096;

#[derive(Default)]
pub(super) struct Icons(HashMap<Icon, Option<TextureHandle>>);

/// The texture coordinates of a whole picture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) fn texture(ctx: &Context, image: &image::RgbaImage) -> TextureHandle {
    let size = [image.width(), image.height()].map(|side| side as usize);
    ctx.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, image), egui::TextureOptions::LINEAR)
}

impl PanelContext<'_> {
    fn icon(&mut self, icon: Icon) -> Option<TextureId> {
        let kept = &mut self.ui_state.icons.0;
        if kept.len() > MAX_CACHED {
            kept.clear();
        }
        let load = || icon.draw(&self.state.tables.assets).map(|image| texture(self.ctx, &image));
        kept.entry(icon).or_insert_with(load).as_ref().map(TextureHandle::id)
    }

    /// A square with an icon, or an empty one. If the icon cannot be read, it shows the name's first letters.
    pub(super) fn tile(
        &mut self,
        ui: &mut Ui,
        side: f32,
        name: &str,
        icon: Option<Icon>,
        is_highlighted: bool,
    ) -> Response {
        let (_, square) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK | Sense::DRAG);
        self.paint_tile(ui, square, name, icon, is_highlighted)
    }

    pub(super) fn paint_tile(
        &mut self,
        ui: &Ui,
        response: Response,
        name: &str,
        icon: Option<Icon>,
        is_highlighted: bool,
    ) -> Response {
        let rect = response.rect;
        let response = widgets::named(response, name);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        let glow = if icon.is_none() { 0.1 } else { 0.4 };
        painter.add(theme::gradient(rect, theme::INSET, theme::INSET.lerp_to_gamma(theme::BRASS, glow)));
        if let Some(texture) = icon.and_then(|icon| self.icon(icon)) {
            painter.image(texture, rect.shrink(2.0), WHOLE, Color32::WHITE);
        } else if icon.is_some() {
            let initials: String = name.chars().take(2).collect();
            let font = theme::bold(rect.height() * 0.4);
            painter.text(rect.center(), egui::Align2::CENTER_CENTER, initials, font, theme::FADED);
        }
        let edge = if is_highlighted {
            Stroke::new(2.0, theme::GOLD)
        } else if response.contains_pointer() {
            Stroke::new(1.0, theme::GOLD)
        } else {
            Stroke::new(1.0, theme::BRASS.gamma_multiply(0.6))
        };
        painter.rect_stroke(rect, 0, edge, StrokeKind::Inside);
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
            && let Some(texture) = icon.and_then(|icon| self.icon(icon.dragged()))
        {
            let above = self.ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
            above.image(texture, Rect::from_center_size(pointer, rect.size()), WHOLE, Color32::WHITE);
        }
        response
    }
}
