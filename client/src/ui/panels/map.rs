//! The world from above, drawn from the dats' own terrain.

use crate::settings::Panel;
use crate::ui::{PanelContext, icons, theme, widgets};
use acdream_engine::land::WorldMap;
use acdream_engine::space::{MapCoordinates, Position};
use egui::{Color32, Rect, Sense, Shape, Stroke, TextureHandle, Ui, Vec2, emath::Rot2, vec2};
use std::thread::JoinHandle;

const SIDE: f32 = 400.0;
/// The closest zoom, in points for each pixel of the map.
const MAX_SCALE: f32 = 16.0;
/// Scrolling by this many points doubles the scale.
const SCROLL_PER_DOUBLING: f32 = 120.0;

#[derive(Default)]
enum MapState {
    #[default]
    NotStarted,
    /// The map is drawn on a thread of its own, since retail's has 65,000 landblocks to read.
    Drawing(JoinHandle<Option<WorldMap>>),
    Drawn(WorldMap, TextureHandle),
    Blank,
}

#[derive(Default)]
pub(super) struct Map {
    state: MapState,
    /// How many times the view has been doubled.
    zoom: f32,
    /// How far the view's centre is from the player, in pixels of the map.
    pan: Vec2,
}

impl Map {
    pub(super) fn show(&mut self, context: &mut PanelContext<'_>, here: &Position) {
        context.page(Panel::Map, "Map", SIDE, |ui, context| {
            self.advance_drawing(context);
            self.world_map(ui, here);
        });
    }

    /// Has the map drawn again when it is next shown.
    pub(super) fn redraw(&mut self) {
        self.state = MapState::NotStarted;
    }

    /// Starts drawing the map, or collects it once it is drawn.
    fn advance_drawing(&mut self, context: &PanelContext<'_>) {
        self.state = match std::mem::take(&mut self.state) {
            MapState::NotStarted => {
                let assets = context.state.tables.assets.clone();
                let thread = std::thread::Builder::new().spawn(move || WorldMap::draw(&assets));
                thread.map_or(MapState::Blank, MapState::Drawing)
            }
            MapState::Drawing(thread) if thread.is_finished() => match thread.join() {
                Ok(Some(world_map)) => {
                    let texture = icons::texture(context.ctx, &world_map.image);
                    MapState::Drawn(world_map, texture)
                }
                _ => MapState::Blank,
            },
            state => state,
        };
    }

    fn world_map(&mut self, ui: &mut Ui, here: &Position) {
        let MapState::Drawn(world_map, texture) = &self.state else {
            let is_blank = matches!(self.state, MapState::Blank);
            widgets::hint(ui, if is_blank { "These dats have no land." } else { "Drawing the map…" });
            return;
        };
        let (rect, view) = ui.allocate_exact_size(Vec2::splat(ui.available_width()), Sense::DRAG);
        let size = texture.resolution_vec2();
        let wheel = if view.hovered() { ui.input(|input| input.smooth_scroll_delta().y) } else { 0.0 };
        let fit = rect.width() / size.max_elem();
        self.zoom = (self.zoom + wheel / SCROLL_PER_DOUBLING).clamp(0.0, (MAX_SCALE / fit).log2().max(0.0));
        let scale = fit * self.zoom.exp2();
        let is_outdoors = !here.cell.is_indoors();
        let me = Vec2::from(world_map.point_of(here).to_array()).clamp(Vec2::ZERO, size);
        let edge = (rect.size() / 2.0 / scale).min(size / 2.0);
        let centre = (me + self.pan - view.drag_delta() / scale).clamp(edge, size - edge);
        if view.dragged() {
            self.pan = centre - me;
        }
        let painter = ui.painter_at(rect);
        let corner = rect.center() - centre * scale;
        painter.rect_filled(rect, 0, theme::INSET);
        painter.image(texture.id(), Rect::from_min_size(corner, size * scale), icons::WHOLE, Color32::WHITE);
        if is_outdoors {
            let turn = Rot2::from_angle(here.frame.heading().to_radians());
            let arrow =
                [vec2(0.0, -9.0), vec2(5.0, 6.0), vec2(-5.0, 6.0)].map(|point| corner + me * scale + turn * point);
            painter.add(Shape::convex_polygon(arrow.into(), theme::GOLD, Stroke::new(1.0, Color32::BLACK)));
        }
        let pointed = view
            .hover_pos()
            .and_then(|pointer| world_map.position_at(<[f32; 2]>::from((pointer - corner) / scale).into()));
        let place = pointed
            .or(is_outdoors.then_some(*here))
            .map_or("You are indoors".into(), |position| MapCoordinates::of(&position).to_string());
        widgets::labelled_value(ui, "The wheel zooms, and a drag pans", place);
    }
}
