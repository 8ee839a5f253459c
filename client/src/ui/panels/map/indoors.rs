//! The plan of the dungeon or the building that the player is in, a level at a time.

use super::marks::{self, Marks};
use super::place_list::PlaceList;
use super::viewport::{Scales, View, Viewport};
use crate::places::{Place, point_of};
use crate::ui::{PanelContext, theme, widgets};
use acdream_engine::land::{FloorPlan, IndoorCell, Landblock};
use acdream_engine::space::{Aabb, CellId, Frame, LandblockId, Position};
use egui::{Align2, Color32, Mesh, Pos2, Rect, RichText, Ui};
use glam::{Vec2, Vec3};
use std::{collections::BTreeMap, sync::Arc};

const DUNGEON_SCALES: Scales = Scales { usual: 4.0, range: 0.5..=24.0 };
const BUILDING_SCALES: Scales = Scales { usual: 12.0, ..DUNGEON_SCALES };
const FLOOR_COLOR: Color32 = Color32::from_rgb(104, 88, 62);
const OTHER_LEVEL_COLOR: Color32 = Color32::from_rgb(42, 36, 30);
const DOORWAY_COLOR: Color32 = Color32::from_rgb(150, 126, 80);
/// In points on the screen.
const WALL_WIDTH: f32 = 1.5;
/// A wall that begins this many metres above the floor is a lintel, which would seem to shut it.
const LINTEL_HEIGHT: f32 = 1.5;
/// What is on another level is drawn this faintly.
const FAINT: f32 = 0.35;

/// A cell from above, in the coordinates of the map.
struct Room {
    id: CellId,
    level: usize,
    floor_height: f32,
    /// The south-west and north-east corners.
    bounds: [Vec2; 2],
    floors: Vec<Vec<Vec2>>,
    walls: Vec<[Vec2; 2]>,
    doorways: Vec<[Vec2; 2]>,
    /// Each way to another level, and whether it goes up.
    stairs: Vec<(Vec2, bool)>,
}

/// An upright polygon as it is seen from above, which is the line between its two farthest corners.
fn ends(corners: &[Vec2]) -> Option<[Vec2; 2]> {
    let farthest_from = |from: Vec2| {
        corners
            .iter()
            .copied()
            .max_by(|first, second| first.distance_squared(from).total_cmp(&second.distance_squared(from)))
    };
    let start = farthest_from(*corners.first()?)?;
    Some([start, farthest_from(start)?])
}

impl Room {
    fn of(cell: &IndoorCell, level: usize, plan: &FloorPlan<'_>) -> Self {
        let on_map = |point: Vec3| point_of(&Position { cell: cell.id, frame: Frame::at(point) });
        let flat = |corners: Vec<Vec3>| corners.into_iter().map(on_map).collect::<Vec<_>>();
        let floor_height = cell.floor_height();
        let is_low = |wall: &Vec<Vec3>| wall.iter().any(|corner| corner.z < floor_height + LINTEL_HEIGHT);
        let doorways = cell.portals.iter().filter(|portal| cell.is_doorway(portal));
        let Aabb { min, max } = cell.bounds();
        Self {
            id: cell.id,
            level,
            floor_height,
            bounds: [min, max].map(on_map),
            floors: cell.floors().map(flat).collect(),
            walls: cell.walls().filter(is_low).filter_map(|wall| ends(&flat(wall))).collect(),
            doorways: doorways.filter_map(|portal| ends(&flat(cell.opening(portal)))).collect(),
            stairs: plan.stairs_from(cell).map(|stairs| (on_map(stairs.at), stairs.goes_up)).collect(),
        }
    }

    fn rect(&self, viewport: Viewport) -> Rect {
        Rect::from_two_pos(viewport.to_screen(self.bounds[0]), viewport.to_screen(self.bounds[1]))
    }
}

/// All the cells that can be reached from one.
struct Plan {
    rooms: Vec<Room>,
    level_of: BTreeMap<CellId, usize>,
    level_count: usize,
}

impl Plan {
    fn around(landblock: &Landblock, cell: CellId) -> Self {
        let plan = FloorPlan::of(&landblock.cells_joined_to(cell));
        let mut rooms = Vec::new();
        for (number, level) in plan.levels.iter().enumerate() {
            rooms.extend(level.cells.iter().map(|cell| Room::of(cell, number, &plan)));
        }
        Self { rooms, level_count: plan.levels.len(), level_of: plan.level_of }
    }

    fn draw(&self, level: usize, viewport: Viewport) -> Drawing {
        let in_sight = self.rooms.iter().filter(|room| room.rect(viewport).intersects(viewport.rect));
        let (own, others): (Vec<&Room>, Vec<&Room>) = in_sight.partition(|room| room.level == level);
        let mut mesh = Mesh::default();
        for (rooms, color) in [(&others, OTHER_LEVEL_COLOR), (&own, FLOOR_COLOR)] {
            for floor in rooms.iter().flat_map(|room| &room.floors) {
                add_polygon(&mut mesh, floor.iter().map(|corner| viewport.to_screen(*corner)), color);
            }
        }
        for doorway in own.iter().flat_map(|room| &room.doorways) {
            add_line(&mut mesh, doorway.map(|end| viewport.to_screen(end)), DOORWAY_COLOR);
        }
        for wall in own.iter().flat_map(|room| &room.walls) {
            add_line(&mut mesh, wall.map(|end| viewport.to_screen(end)), theme::PARCHMENT);
        }
        let stairs = own.iter().flat_map(|room| &room.stairs).map(|(at, goes_up)| (viewport.to_screen(*at), *goes_up));
        Drawing { level, viewport, mesh: Arc::new(mesh), stairs: stairs.collect() }
    }

    /// The position on a level's floor that is drawn at a point of the screen.
    fn position_at(&self, level: usize, viewport: Viewport, pointer: Pos2) -> Option<Position> {
        let room = self.rooms.iter().find(|room| room.level == level && room.rect(viewport).contains(pointer))?;
        let origin = viewport.to_map(pointer).extend(room.floor_height) + room.id.landblock().offset_to(LandblockId(0));
        Some(Position { cell: room.id, frame: Frame::at(origin) })
    }
}

/// The polygon must be convex, as all of a cell's are.
fn add_polygon(mesh: &mut Mesh, corners: impl IntoIterator<Item = Pos2>, color: Color32) {
    let first = mesh.vertices.len() as u32;
    for corner in corners {
        mesh.colored_vertex(corner, color);
    }
    for last in first + 2..mesh.vertices.len() as u32 {
        mesh.add_triangle(first, last - 1, last);
    }
}

fn add_line(mesh: &mut Mesh, [start, end]: [Pos2; 2], color: Color32) {
    let aside = (end - start).normalized().rot90() * WALL_WIDTH / 2.0;
    add_polygon(mesh, [start - aside, end - aside, end + aside, start + aside], color);
}

/// One level as it is on the screen, which is kept while nothing moves.
struct Drawing {
    level: usize,
    viewport: Viewport,
    mesh: Arc<Mesh>,
    stairs: Vec<(Pos2, bool)>,
}

#[derive(Default)]
pub(super) struct Indoors {
    plan: Option<Plan>,
    drawing: Option<Drawing>,
    view: View,
    /// `None` while the player's own level is shown.
    chosen_level: Option<usize>,
}

impl Indoors {
    pub(super) fn show(&mut self, ui: &mut Ui, context: &mut PanelContext<'_>, places: &PlaceList, here: &Position) {
        if self.plan.as_ref().is_none_or(|plan| !plan.level_of.contains_key(&here.cell)) {
            let landblock = context.state.tables.assets.landblock(here.cell.landblock());
            self.plan = landblock.map(|landblock| Plan::around(&landblock, here.cell));
            self.drawing = None;
            self.view = View::default();
            self.chosen_level = None;
        }
        let Some((plan, &own_level)) = self.plan.as_ref().and_then(|plan| Some((plan, plan.level_of.get(&here.cell)?)))
        else {
            widgets::hint(ui, "The dats lack this place.");
            return;
        };
        let level = self.chosen_level.unwrap_or(own_level);
        let scales = if context.ui_state.map.is_in_dungeon() { DUNGEON_SCALES } else { BUILDING_SCALES };
        let (viewport, response, painter) = self.view.show(ui, "Floor plan", point_of(here), scales);
        self.drawing.take_if(|drawing| (drawing.level, drawing.viewport) != (level, viewport));
        let drawing = self.drawing.get_or_insert_with(|| plan.draw(level, viewport));
        painter.add(drawing.mesh.clone());
        for (at, goes_up) in &drawing.stairs {
            let glyph = if *goes_up { "▲" } else { "▼" };
            theme::outlined(&painter, *at, Align2::CENTER_CENTER, glyph, theme::bold(10.0), theme::GOOD);
        }

        let level_at = |position: &Position| plan.level_of.get(&position.cell).copied();
        let mut marks = Marks::new(&painter, viewport, &response);
        marks.goals(context, |place| level_at(&place.position).is_some());
        marks.objects(context, |position| Some(if level_at(position)? == level { 1.0 } else { FAINT }));
        let is_on_level = |place: &&Place| level_at(&place.position) == Some(level);
        for place in places.in_landblock(here.cell.landblock()).filter(is_on_level) {
            marks.place(place, true);
        }
        let pointed = response.hover_pos().and_then(|pointer| plan.position_at(level, viewport, pointer));
        marks.finish(context, Some(here), pointed);

        let name = places.dungeon_name(here.cell.landblock()).map(|name| format!("{name} · ")).unwrap_or_default();
        let caption = format!("{name}Level {} of {}", level + 1, plan.level_count);
        widgets::row(ui, RichText::new(caption).color(theme::FADED), |ui| {
            self.view.buttons(ui);
            let above = Some(level + 1).filter(|above| *above < plan.level_count);
            for (glyph, name, other) in
                [("▲", "The level above", above), ("▼", "The level below", level.checked_sub(1))]
            {
                if ui.add_enabled_ui(other.is_some(), |ui| widgets::glyph_button(ui, glyph, name)).inner.clicked() {
                    self.chosen_level = other.filter(|other| *other != own_level);
                }
            }
            marks::corpse_button(ui, context);
        });
    }
}
