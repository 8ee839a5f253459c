//! The dats' icons, each made into a texture when it is first wanted.

use super::{PanelContext, theme, widgets};
use acdream_engine::dat::{Id, records::RenderSurface};
use egui::{Color32, ColorImage, Context, Rect, Response, Sense, Stroke, StrokeKind, TextureHandle, TextureId};
use egui::{Ui, Vec2, pos2};
use std::collections::HashMap;

/// A server can name any picture as an icon. Retail's are 32 pixels a side.
const LARGEST_SIDE: u32 = 128;
const MAX_CACHED: usize = 4096;

pub(super) type Icon = Id<RenderSurface>;

#[derive(Default)]
pub(super) struct Icons(HashMap<Icon, Option<TextureHandle>>);

/// The texture coordinates of a whole picture.
pub(super) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(super) fn texture(ctx: &Context, image: &image::RgbaImage) -> TextureHandle {
    let size = [image.width(), image.height()].map(|side| side as usize);
    ctx.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, image), egui::TextureOptions::LINEAR)
}

impl PanelContext<'_> {
    fn icon(&mut self, id: Icon) -> Option<TextureId> {
        let kept = &mut self.ui_state.icons.0;
        if kept.len() > MAX_CACHED {
            kept.clear();
        }
        let load = || {
            let image = self.state.tables.assets.icon(id.non_zero()?)?;
            (image.width().max(image.height()) <= LARGEST_SIDE).then(|| texture(self.ctx, &image))
        };
        kept.entry(id).or_insert_with(load).as_ref().map(TextureHandle::id)
    }

    /// A square with icons laid over one another. If none of them can be read, it shows the name's first letters.
    pub(super) fn tile(
        &mut self,
        ui: &mut Ui,
        side: f32,
        name: &str,
        icons: &[Icon],
        is_highlighted: bool,
    ) -> Response {
        let (_, square) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK | Sense::DRAG);
        self.paint_tile(ui, square, name, icons, is_highlighted)
    }

    pub(super) fn paint_tile(
        &mut self,
        ui: &Ui,
        response: Response,
        name: &str,
        icons: &[Icon],
        is_highlighted: bool,
    ) -> Response {
        let rect = response.rect;
        let response = widgets::named(response, name);
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        let textures = icons.iter().filter_map(|icon| self.icon(*icon)).collect::<Vec<_>>();
        let glow = if icons.is_empty() { 0.1 } else { 0.4 };
        painter.add(theme::gradient(rect, theme::INSET, theme::INSET.lerp_to_gamma(theme::BRASS, glow)));
        for texture in &textures {
            painter.image(*texture, rect.shrink(2.0), WHOLE, Color32::WHITE);
        }
        if textures.is_empty() && !icons.is_empty() {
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
        {
            let above = self.ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
            for texture in &textures {
                above.image(*texture, Rect::from_center_size(pointer, rect.size()), WHOLE, Color32::WHITE);
            }
        }
        response
    }
}
