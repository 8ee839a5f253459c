//! The plan of a dungeon or a building: a panel for each level, with the cells' ids, the doorways and the stairs.

use super::map::{INK, Map};
use crate::lettering::{self, LINE_HEIGHT};
use acdream_engine::content::Content;
use acdream_engine::land::{FloorPlan, IndoorCell, Landblock, Level};
use acdream_engine::net::messages::WeenieType;
use acdream_engine::space::{Aabb, CellId};
use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};

/// The name of a door or of stairs may stand this many metres from it.
const MARK_LABEL_REACH: f32 = 4.0;
const PIXELS_A_METRE: f32 = 8.0;
/// In pixels.
const SMALLEST_PANEL: u32 = 768;
const LARGEST_PANEL: u32 = 4096;
const WIDEST_PLAN: u32 = 8192;
const TITLE_HEIGHT: u32 = 20;
/// The room around the cells, as a share of their width, which holds the scales.
const MARGIN: f32 = 0.06;
const FRAME_COLOR: [u8; 4] = [16, 16, 20, 255];
const TITLE_COLOR: [u8; 4] = [255, 255, 255, 255];
const OTHER_LEVEL_COLOR: [u8; 4] = [58, 58, 66, 255];
const STAIRS_COLOR: [u8; 4] = [0, 110, 40, 255];
const DOOR_COLOR: [u8; 4] = [200, 30, 30, 255];
const PORTAL_COLOR: [u8; 4] = [140, 40, 200, 255];

fn short_id(cell: CellId) -> String {
    format!("{:04X}", cell.index())
}

/// Names the cells of one level, and the ways from it to others.
fn label(map: &mut Map, level: &[&IndoorCell], floor_plan: &FloorPlan) {
    // A small cell has no room to spare, so it is named first.
    let mut by_size: Vec<(Aabb, CellId)> = level.iter().map(|cell| (cell.bounds(), cell.id)).collect();
    by_size.sort_by(|(first, _), (second, _)| first.radius().total_cmp(&second.radius()));
    for (bounds, id) in by_size {
        map.label(bounds.centre(), (bounds.max.y - bounds.min.y) / 2.0, short_id(id), INK);
    }
    for stairs in level.iter().flat_map(|cell| floor_plan.stairs_from(cell)) {
        let way = if stairs.goes_up { '↑' } else { '↓' };
        map.label(stairs.at, MARK_LABEL_REACH, format!("{way}{}", short_id(stairs.leads_to)), STAIRS_COLOR);
    }
}

/// Doors and portals are the server's, and are not in the dats.
fn mark_spawns(map: &mut Map, content: &Content, level: &[&IndoorCell]) {
    let landblock = level[0].id.landblock();
    for spawn in
        content.spawns_in(landblock).iter().filter(|spawn| level.iter().any(|cell| cell.id == spawn.position.cell))
    {
        let Some(weenie) = content.weenie(spawn.class_id) else { continue };
        let color = match weenie.properties.weenie_type {
            WeenieType::Door => DOOR_COLOR,
            WeenieType::Portal => PORTAL_COLOR,
            _ => continue,
        };
        map.square(spawn.position.frame.origin, color);
        map.label(spawn.position.frame.origin, MARK_LABEL_REACH, weenie.name().into(), color);
    }
}

/// There must be at least one cell. All panels have the same scale and origin.
pub(super) fn of(landblock: &Landblock, cells: &[&IndoorCell], content: Option<&Content>) -> RgbaImage {
    let floor_plan = FloorPlan::of(cells);
    let FloorPlan { levels, level_of } = &floor_plan;
    let Aabb { min, max } = Aabb::around(cells.iter().flat_map(|cell| cell.bounds().corners()));
    let metres = (max - min).truncate().max_element();
    let area = Aabb { min: min - Vec3::splat(metres * MARGIN), max: max + Vec3::splat(metres * MARGIN) };
    let columns = (levels.len() as f32).sqrt().ceil() as u32;
    let side = ((metres * PIXELS_A_METRE) as u32).clamp(SMALLEST_PANEL, LARGEST_PANEL).min(WIDEST_PLAN / columns);
    let rows = (levels.len() as u32).div_ceil(columns);
    let mut plan = RgbaImage::from_pixel(columns * side, rows * (side + TITLE_HEIGHT), Rgba(FRAME_COLOR));
    for (number, Level { height, cells: level }) in levels.iter().enumerate() {
        let mut map = Map::blank(landblock.id(), area, side);
        for floor in cells.iter().flat_map(|cell| cell.floors()) {
            map.fill(landblock.id(), &floor, OTHER_LEVEL_COLOR);
        }
        map.mark_cells(level);
        map.mark_fixtures(
            landblock.fixtures.iter().filter(|fixture| level_of.get(&fixture.position.cell) == Some(&number)),
        );
        map.add_scales();
        label(&mut map, level, &floor_plan);
        if let Some(content) = content {
            mark_spawns(&mut map, content, level);
        }
        let left = number as u32 % columns * side;
        let top = number as u32 / columns * (side + TITLE_HEIGHT);
        imageops::replace(&mut plan, &map.into_image(), left.into(), (top + TITLE_HEIGHT).into());
        let title =
            format!("{}, level {} of {}: floors from z = {height:.1}", landblock.id(), number + 1, levels.len());
        let corner = Vec2::new(left as f32, top as f32) + (TITLE_HEIGHT as f32 - LINE_HEIGHT) / 2.0;
        lettering::write(&mut plan, corner, side as f32, &title, TITLE_COLOR);
    }
    plan
}
