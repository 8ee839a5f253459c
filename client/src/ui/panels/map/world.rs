//! The world from above, drawn from the dats' own terrain.

use super::marks::{self, Marks};
use super::place_list::PlaceList;
use super::viewport::{Scales, View, Viewport};
use crate::background::{Pending, in_background};
use crate::places::{Place, PlaceKind, point_of};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::land::WorldMap;
use acdream_engine::space::{Frame, LandblockId, MapCoordinates, Position};
use acdream_engine::viewer::{WHOLE_PICTURE, texture_of};
use egui::{Color32, Rect, RichText, TextureHandle, Ui};
use glam::Vec2;
use std::collections::HashSet;

/// At first a few landblocks are in sight. Zoomed out, all of retail's world is.
const SCALES: Scales = Scales { usual: 0.16, range: 0.005..=5.0 };
/// From this scale on, what is near the player is drawn.
const SCALE_OF_OBJECTS: f32 = 1.0;
/// The screen is cut into squares of this many points, and each shows one place.
const ROOM_FOR_A_PLACE: f32 = 9.0;

/// The least scales at which a kind of place is drawn, and named.
fn least_scales(kind: PlaceKind) -> (f32, f32) {
    match kind {
        PlaceKind::Town => (0.0, 0.0),
        PlaceKind::Portal | PlaceKind::Dungeon | PlaceKind::Lifestone => (0.03, 0.15),
        PlaceKind::Landmark => (0.08, 0.15),
        PlaceKind::Vendor | PlaceKind::Npc => (0.5, 2.0),
    }
}

/// The indices of the places that are to be drawn.
fn places_in_sight(places: &[Place], viewport: Viewport) -> Vec<usize> {
    let mut taken = HashSet::new();
    let mut has_room = |place: &Place| {
        let at = viewport.to_screen(point_of(&place.position));
        let square = [at.x, at.y].map(|along| (along / ROOM_FOR_A_PLACE) as i32);
        viewport.rect.contains(at) && taken.insert(square)
    };
    let is_shown = |place: &Place| !place.is_in_dungeon && viewport.scale >= least_scales(place.kind).0;
    (0..places.len()).filter(|index| is_shown(&places[*index]) && has_room(&places[*index])).collect()
}

fn position_at(point: Vec2) -> Option<Position> {
    Position { cell: LandblockId(0).cell(1), frame: Frame::at(point.extend(0.0)) }.outdoors()
}

#[derive(Default)]
pub(super) struct World {
    /// Retail's has 65,000 landblocks to read.
    terrain: Option<Pending<Option<WorldMap>>>,
    texture: Option<TextureHandle>,
    view: View,
    /// Where the player was last seen on this map.
    followed: Option<Vec2>,
    in_sight: Vec<usize>,
    /// The viewport and the revision of the places that `in_sight` is for.
    chosen_for: Option<(Viewport, u64)>,
}

impl World {
    pub(super) fn redraw(&mut self) {
        self.terrain = None;
        self.texture = None;
    }

    pub(super) fn look_at(&mut self, point: Vec2) {
        self.view.centre = Some(point);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, places: &PlaceList, here: &Position) {
        let assets = context.state.tables.assets.clone();
        let terrain = self.terrain.get_or_insert_with(|| in_background(move || WorldMap::draw(&assets))).clone();
        let Some(Some(world_map)) = terrain.get() else {
            widgets::hint(ui, if terrain.get().is_some() { "These dats have no land." } else { "Drawing the map…" });
            return;
        };
        let texture = self
            .texture
            .get_or_insert_with(|| texture_of(ui.ctx(), &world_map.image, egui::TextureOptions::LINEAR))
            .id();
        let player = Some(here).filter(|_| !context.ui_state.map.is_in_dungeon());
        self.followed = player.map(point_of).or(self.followed);
        let [south_west, north_east] = world_map.corners();
        let followed = self.followed.unwrap_or(south_west.midpoint(north_east));
        let (viewport, response, painter) = self.view.show(ui, "World map", followed, SCALES);
        let ground = Rect::from_two_pos(viewport.to_screen(south_west), viewport.to_screen(north_east));
        painter.image(texture, ground, WHOLE_PICTURE, Color32::WHITE);

        if self.chosen_for != Some((viewport, places.revision)) {
            self.chosen_for = Some((viewport, places.revision));
            self.in_sight = places_in_sight(&places.all, viewport);
        }
        let mut marks = Marks::new(&painter, viewport, &response);
        marks.goals(context, |place| !place.is_in_dungeon);
        if player.is_some() && viewport.scale >= SCALE_OF_OBJECTS {
            marks.objects(context, |_| Some(1.0));
        }
        for place in self.in_sight.iter().map(|index| &places.all[*index]) {
            marks.place(place, viewport.scale >= least_scales(place.kind).1);
        }
        let pointed = response.hover_pos().and_then(|pointer| position_at(viewport.to_map(pointer)));
        marks.finish(context, player, pointed);

        let caption = match pointed {
            Some(position) => format!("{} · a click points the way", MapCoordinates::of(&position)),
            None => {
                player.map_or("You are in a dungeon".into(), |here| format!("You are at {}", MapCoordinates::of(here)))
            }
        };
        widgets::row(ui, RichText::new(caption).color(theme::FADED), |ui| {
            self.view.buttons(ui);
            marks::corpse_button(ui, context);
        });
    }
}
