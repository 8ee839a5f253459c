//! The dats' icons, each put into one shared texture when it is first wanted, so that a grid of them is one mesh.

use super::{PanelContext, theme};
use acdream_engine::dat::records::Spell;
use acdream_engine::land::{Assets, Icon, InterfaceArt};
use acdream_engine::net::messages::WeenieDescription;
use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, Mesh, Pos2, Rect, Response, Sense, TextureHandle, TextureOptions};
use egui::{Ui, Vec2, WidgetInfo};
use image::{RgbaImage, imageops};
use std::collections::HashMap;

const ICON_SIDE: usize = 32;
/// Each icon has a border of its own edge's colours, so that its neighbours do not bleed into it.
const CELL_SIDE: usize = ICON_SIDE + 2;
const ATLAS_SIDE: usize = 1024;
const CELLS_A_ROW: usize = ATLAS_SIDE / CELL_SIDE;
/// The first cell is left white, for plain colours.
const WHITE: Pos2 = Pos2::new(0.01, 0.01);
const MOST_ICONS: usize = CELLS_A_ROW * CELLS_A_ROW - 1;

#[derive(Default)]
pub(super) struct Icons {
    atlas: Option<TextureHandle>,
    /// Where each icon is in the atlas. `None` for one that cannot be read.
    places: HashMap<Icon, Option<Rect>>,
    art: HashMap<InterfaceArt, Option<Icon>>,
    /// The tiles of the grid that is being shown, and its layer.
    grid: Option<(egui::LayerId, Mesh)>,
}

fn cell_of(icon: &RgbaImage) -> ColorImage {
    let side = ICON_SIDE as u32;
    let icon = imageops::resize(icon, side, side, imageops::FilterType::Triangle);
    let inside = |coordinate: u32| coordinate.clamp(1, side) - 1;
    let cell = RgbaImage::from_fn(side + 2, side + 2, |x, y| icon[(inside(x), inside(y))]);
    ColorImage::from_rgba_unmultiplied([CELL_SIDE; 2], &cell)
}

impl Icons {
    /// A full atlas is begun again only here, since a frame's shapes point into it.
    pub(super) fn begin_frame(&mut self) {
        if self.places.len() >= MOST_ICONS {
            self.places.clear();
        }
    }

    fn atlas(&mut self, ctx: &Context) -> &mut TextureHandle {
        let blank = || ColorImage::filled([ATLAS_SIDE; 2], Color32::WHITE);
        self.atlas.get_or_insert_with(|| ctx.load_texture("icons", blank(), TextureOptions::LINEAR))
    }

    fn place(&mut self, ctx: &Context, assets: &Assets, icon: Icon) -> Option<Rect> {
        if let Some(place) = self.places.get(&icon) {
            return *place;
        }
        let cell = Some(self.places.len() + 1).filter(|cell| *cell <= MOST_ICONS)?;
        let corner = [cell % CELLS_A_ROW, cell / CELLS_A_ROW].map(|index| index * CELL_SIDE);
        let place = icon.draw(assets).map(|image| {
            self.atlas(ctx).set_partial(corner, cell_of(&image), TextureOptions::LINEAR);
            let inner = Pos2::from(corner.map(|pixels| pixels as f32 + 1.0));
            Rect::from_min_size(inner, Vec2::splat(ICON_SIDE as f32)) / ATLAS_SIDE as f32
        });
        self.places.insert(icon, place);
        place
    }
}

/// Adds a rectangle that goes from one colour at its top to another at its bottom.
fn fill(mesh: &mut Mesh, rect: Rect, [top, bottom]: [Color32; 2]) {
    let first = mesh.vertices.len() as u32;
    let corners =
        [(rect.left_top(), top), (rect.right_top(), top), (rect.left_bottom(), bottom), (rect.right_bottom(), bottom)];
    mesh.vertices.extend(corners.map(|(pos, color)| Vertex { pos, uv: WHITE, color }));
    mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
}

/// What a tile shows: an icon, or the initials of a name if the icon cannot be read.
#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    pub icon: Icon,
    pub name: &'a str,
}

impl<'a> Picture<'a> {
    pub(super) fn of_item(item: &'a WeenieDescription) -> Self {
        Self { icon: Icon::of_item(item), name: &item.name }
    }

    pub(super) fn of_spell(spell: &'a Spell) -> Self {
        Self { icon: Icon::of_spell(spell), name: &spell.name }
    }

    /// Stands for something that the server or the dats have not described.
    pub(super) fn unknown() -> Self {
        Self { icon: Icon::plain(Default::default()), name: "?" }
    }

    /// The first letters of the first two words, or the first two letters of the only one.
    fn initials(self) -> String {
        let words = self.name.split_whitespace().filter_map(|word| word.chars().find(|letter| letter.is_alphabetic()));
        let initials: Vec<char> = words.take(2).collect();
        if initials.len() == 2 { initials.into_iter().collect() } else { self.name.chars().take(2).collect() }
    }
}

impl PanelContext<'_> {
    fn icon(&mut self, icon: Icon) -> Option<Rect> {
        self.ui_state.icons.place(self.ctx, &self.state.tables.assets, icon)
    }

    /// A picture of retail's interface, if the dats have it.
    pub(super) fn art(&mut self, art: InterfaceArt) -> Option<Icon> {
        *self.ui_state.icons.art.entry(art).or_insert_with(|| art.icon(&self.state.tables.assets))
    }

    /// Paints an icon by itself.
    pub(super) fn paint_icon(&mut self, painter: &egui::Painter, rect: Rect, icon: Icon) {
        if let Some(place) = self.icon(icon) {
            painter.image(self.ui_state.icons.atlas(self.ctx).id(), rect, place, Color32::WHITE);
        }
    }

    /// Puts the tiles of `contents` in one mesh, under all else that it paints. Their counts and marks are in another
    /// texture, so each tile would otherwise be a draw call or two.
    pub(super) fn tiles_together(&mut self, ui: &mut Ui, contents: impl FnOnce(&mut Ui, &mut Self)) {
        let underneath = ui.painter().add(egui::Shape::Noop);
        let mesh = Mesh::with_texture(self.ui_state.icons.atlas(self.ctx).id());
        let outer = self.ui_state.icons.grid.replace((ui.layer_id(), mesh));
        contents(ui, self);
        if let Some((_, mesh)) = std::mem::replace(&mut self.ui_state.icons.grid, outer) {
            ui.painter().set(underneath, mesh);
        }
    }

    /// A square with a picture, or an empty one. `name` is what a screen reader calls it.
    pub(super) fn tile(
        &mut self,
        ui: &mut Ui,
        side: f32,
        name: &str,
        picture: Option<Picture<'_>>,
        is_highlighted: bool,
    ) -> Response {
        let (_, square) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK | Sense::DRAG);
        self.paint_tile(ui, square, || name.into(), picture, is_highlighted)
    }

    /// The name is made only when a screen reader needs it.
    pub(super) fn paint_tile(
        &mut self,
        ui: &Ui,
        response: Response,
        name: impl Fn() -> String,
        picture: Option<Picture<'_>>,
        is_highlighted: bool,
    ) -> Response {
        let rect = response.rect;
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name()));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (edge_width, edge) = if is_highlighted {
            (2.0, theme::GOLD)
        } else if response.contains_pointer() {
            (1.0, theme::GOLD)
        } else {
            (1.0, theme::LEATHER.lerp_to_gamma(theme::BRASS, 0.6))
        };
        let icon = picture.map(|picture| picture.icon);
        let glow = theme::INSET.lerp_to_gamma(theme::BRASS, if icon.is_none() { 0.1 } else { 0.4 });
        let place = icon.and_then(|icon| self.icon(icon));
        let add_to = |mesh: &mut Mesh| {
            mesh.reserve_vertices(12);
            mesh.reserve_triangles(6);
            fill(mesh, rect, [edge; 2]);
            fill(mesh, rect.shrink(edge_width), [theme::INSET, glow]);
            if let Some(place) = place {
                mesh.add_rect_with_uv(rect.shrink(2.0), place, Color32::WHITE);
            }
        };
        match &mut self.ui_state.icons.grid {
            Some((layer, mesh)) if *layer == ui.layer_id() => add_to(mesh),
            _ => {
                let mut mesh = Mesh::with_texture(self.ui_state.icons.atlas(self.ctx).id());
                add_to(&mut mesh);
                ui.painter().add(mesh);
            }
        }
        if let Some(picture) = picture.filter(|_| place.is_none()) {
            let font = theme::bold(rect.height() * 0.4);
            ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, picture.initials(), font, theme::FADED);
        }
        if let Some(icon) = icon {
            self.follow_pointer(&response, icon);
        }
        response
    }

    /// Shows an icon under the pointer while its widget is dragged.
    pub(super) fn follow_pointer(&mut self, response: &Response, icon: Icon) {
        if response.dragged()
            && let Some(pointer) = response.interact_pointer_pos()
        {
            let above = self.ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, response.id));
            self.paint_icon(&above, Rect::from_center_size(pointer, Vec2::splat(ICON_SIDE as f32)), icon.dragged());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_icon_gives_way_to_initials() {
        let names = ["Lead Scarab", "Strength Self VI", "Salvage (100)", "Ust", "?", ""];
        let initials = names.map(|name| Picture { name, ..Picture::unknown() }.initials());
        assert_eq!(initials, ["LS", "SS", "Sa", "Us", "?", ""]);
    }
}
