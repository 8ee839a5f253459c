//! Landblocks from above, with north at the top.

use super::terrain::{TerrainPainter, opaque};
use crate::lettering::{self, LINE_HEIGHT};
use acdream_engine::land::{Assets, Fixture, FixtureKind, IndoorCell, Landblock};
use acdream_engine::space::{Aabb, BLOCK_SIZE, LandblockId, Position};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use std::{collections::HashMap, sync::Arc};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};

pub(crate) const SIDE: u32 = 768;
const TO_SUN: Vec3 = Vec3::new(-0.5, 0.5, 0.707);
pub(super) const INK: [u8; 4] = [25, 20, 15, 255];
const BACKGROUND: [u8; 4] = [40, 40, 46, 255];
const FLOOR_COLOR: [u8; 4] = [222, 208, 176, 255];
const DOORWAY_COLOR: [u8; 4] = [255, 120, 0, 255];
const OPENING_COLOR: [u8; 4] = [110, 150, 210, 255];
const SCENERY_COLOR: [u8; 4] = [20, 70, 25, 255];
const STATIC_COLOR: [u8; 4] = [130, 70, 30, 255];
const SCALE_COLOR: [u8; 4] = [235, 235, 235, 255];

/// Words on a patch of one colour, in pixels.
struct Label {
    corner: Vec2,
    size: Vec2,
    text: String,
    color: [u8; 4],
    ground: [u8; 4],
}

pub(crate) struct Map {
    canvas: Pixmap,
    /// These are written last, over all else.
    labels: Vec<Label>,
    /// Points are in the frame of this landblock.
    home: LandblockId,
    north_west: Vec2,
    pixels_a_metre: f32,
}

impl Map {
    /// All of some landblocks, of which there must be one at least.
    pub(crate) fn of(assets: &Assets, landblocks: &[Arc<Landblock>], side: u32) -> Self {
        let home = landblocks[0].id();
        let corners = landblocks
            .iter()
            .flat_map(|landblock| landblock.bounds().corners().map(|corner| corner + home.offset_to(landblock.id())));
        Self::of_area(assets, landblocks, Aabb::around(corners), side)
    }

    /// A square around `area`, which is in the frame of the first landblock.
    pub(crate) fn of_area(assets: &Assets, landblocks: &[Arc<Landblock>], area: Aabb, side: u32) -> Self {
        let mut map = Self::blank(landblocks[0].id(), area, side);
        map.paint_ground(assets, landblocks);
        for landblock in landblocks {
            map.mark_cells(&landblock.indoor_cells().collect::<Vec<_>>());
            map.mark_fixtures(landblock.fixtures.iter());
        }
        map
    }

    /// As [`Self::of_area`], with nothing on it yet.
    pub(super) fn blank(home: LandblockId, area: Aabb, side: u32) -> Self {
        let metres = (area.max - area.min).truncate().max_element().max(1.0);
        let north_west = area.centre().truncate() + Vec2::new(-metres, metres) / 2.0;
        let mut canvas = Pixmap::new(side, side).expect("a side above 0");
        canvas.data_mut().as_chunks_mut().0.fill(BACKGROUND);
        Self { canvas, labels: Vec::new(), home, north_west, pixels_a_metre: side as f32 / metres }
    }

    fn paint_ground(&mut self, assets: &Assets, landblocks: &[Arc<Landblock>]) {
        let outdoors: HashMap<_, _> = landblocks
            .iter()
            .filter(|landblock| !landblock.is_dungeon())
            .map(|landblock| (landblock.id(), &landblock.terrain))
            .collect();
        let mut painter = TerrainPainter::new(assets);
        let side = self.canvas.width();
        for (index, pixel) in (0..).zip(self.canvas.data_mut().as_chunks_mut().0) {
            let point = (self.north_west
                + Vec2::new((index % side) as f32 + 0.5, -((index / side) as f32) - 0.5) / self.pixels_a_metre)
                .extend(0.0);
            let terrain = self.home.land_cell_at(point).and_then(|cell| outdoors.get(&cell.landblock()));
            *pixel = terrain.map_or(BACKGROUND, |terrain| {
                let point = point + terrain.id.offset_to(self.home);
                let light = 0.45 + 0.75 * terrain.ground_at(point).plane.normal.dot(TO_SUN).max(0.0);
                opaque(painter.paint(terrain, point.truncate().clamp(Vec2::ZERO, Vec2::splat(BLOCK_SIZE))) * light).0
            });
        }
    }

    /// Floors are pale and walls dark. Doorways are orange, and other openings between cells blue.
    pub(super) fn mark_cells(&mut self, cells: &[&IndoorCell]) {
        for cell in cells {
            for floor in cell.floors() {
                self.fill(cell.id.landblock(), &floor, FLOOR_COLOR);
            }
        }
        for cell in cells {
            for wall in cell.walls() {
                self.trace(cell.id.landblock(), &wall, INK, 1.0);
            }
        }
        for cell in cells {
            for portal in &cell.portals {
                let (color, width) = if cell.is_doorway(portal) { (DOORWAY_COLOR, 3.0) } else { (OPENING_COLOR, 1.0) };
                self.trace(cell.id.landblock(), &cell.opening(portal), color, width);
            }
        }
    }

    /// Statics are brown dots, and scenery green ones.
    pub(super) fn mark_fixtures<'a>(&mut self, fixtures: impl Iterator<Item = &'a Fixture>) {
        for fixture in fixtures {
            let (color, radius) = if fixture.kind == FixtureKind::Scenery {
                (SCENERY_COLOR, 0.8 * fixture.scale)
            } else {
                (STATIC_COLOR, 0.4)
            };
            let Position { cell, frame } = fixture.position;
            self.dot(cell.landblock(), frame.origin, (radius * self.pixels_a_metre).clamp(1.0, 12.0), color);
        }
    }

    /// Marks x along the top and y down the left, in metres as a `/loc` has them.
    pub(super) fn add_scales(&mut self) {
        const LEAST_PIXELS_APART: f32 = 60.0;
        const TICK_PIXELS: f32 = 6.0;
        const STEPS: [f32; 6] = [1.0, 2.0, 5.0, 10.0, 24.0, 96.0];
        let Some(step) = STEPS.into_iter().find(|step| step * self.pixels_a_metre >= LEAST_PIXELS_APART) else {
            return;
        };
        let metres = self.canvas.width() as f32 / self.pixels_a_metre;
        let corner = self.north_west.extend(0.0);
        for (name, along, way, inwards) in [('x', Vec3::X, 1.0, Vec3::NEG_Y), ('y', Vec3::Y, -1.0, Vec3::X)] {
            let start = corner.dot(along);
            for index in 1..(metres / step) as u32 {
                let value = ((start / step).round() + way * index as f32) * step;
                let edge = corner + along * (value - start);
                let tick = inwards * TICK_PIXELS / self.pixels_a_metre;
                self.trace(self.home, &[edge, edge + tick], SCALE_COLOR, 1.0);
                let text = format!("{name} {}", value + 0.0);
                let size = Vec2::new(lettering::width_of(&text), LINE_HEIGHT);
                let middle = self.pixel(self.home, edge + tick) + inwards.truncate().abs() * (size / 2.0 + 2.0);
                self.labels.push(Label {
                    corner: middle - size / 2.0,
                    size,
                    text,
                    color: SCALE_COLOR,
                    ground: BACKGROUND,
                });
            }
        }
    }

    /// Writes at a point or, if another label is there, within `reach` metres above or below it. A label that would
    /// stray further is left out, as it would name the wrong thing.
    pub(super) fn label(&mut self, point: Vec3, reach: f32, text: String, color: [u8; 4]) {
        let size = Vec2::new(lettering::width_of(&text), LINE_HEIGHT);
        let centred = self.pixel(self.home, point) - size / 2.0;
        let is_free = |corner: &Vec2| {
            let overlaps = |other: &Label| {
                corner.cmplt(other.corner + other.size).all() && other.corner.cmplt(corner + size).all()
            };
            !self.labels.iter().any(overlaps)
        };
        let places = [0.0, 1.0, -1.0, 2.0, -2.0].map(|lines| centred + Vec2::Y * lines * (LINE_HEIGHT + 1.0));
        let is_near = |corner: &Vec2| corner.distance(centred) + LINE_HEIGHT / 2.0 <= reach * self.pixels_a_metre;
        let mut near = places.into_iter().filter(|corner| *corner == centred || is_near(corner));
        if let Some(corner) = near.find(is_free) {
            self.labels.push(Label { corner, size, text, color, ground: FLOOR_COLOR });
        }
    }

    /// A mark that no label hides.
    pub(super) fn square(&mut self, point: Vec3, color: [u8; 4]) {
        let size = Vec2::splat(8.0);
        let corner = self.pixel(self.home, point) - size / 2.0;
        self.labels.push(Label { corner, size, text: String::new(), color, ground: color });
    }

    fn pixel(&self, landblock: LandblockId, point: Vec3) -> Vec2 {
        ((point + self.home.offset_to(landblock)).truncate() - self.north_west)
            * Vec2::new(1.0, -1.0)
            * self.pixels_a_metre
    }

    fn path(&self, landblock: LandblockId, points: &[Vec3]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for Vec2 { x, y } in points.iter().map(|point| self.pixel(landblock, *point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    pub(super) fn fill(&mut self, landblock: LandblockId, corners: &[Vec3], color: [u8; 4]) {
        if let Some(path) = self.path(landblock, corners) {
            self.canvas.fill_path(
                &path,
                &Paint { anti_alias: false, ..ink(color) },
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    pub(crate) fn trace(&mut self, landblock: LandblockId, points: &[Vec3], color: [u8; 4], width: f32) {
        if let Some(path) = self.path(landblock, points) {
            self.canvas.stroke_path(
                &path,
                &ink(color),
                &Stroke { width, ..Stroke::default() },
                Transform::identity(),
                None,
            );
        }
    }

    pub(crate) fn dot(&mut self, landblock: LandblockId, point: Vec3, radius: f32, color: [u8; 4]) {
        let Vec2 { x, y } = self.pixel(landblock, point);
        if let Some(path) = PathBuilder::from_circle(x, y, radius) {
            self.canvas.fill_path(&path, &ink(color), FillRule::Winding, Transform::identity(), None);
        }
    }

    pub(crate) fn into_image(mut self) -> RgbaImage {
        for Label { corner, size, ground, .. } in &self.labels {
            if let Some(patch) = tiny_skia::Rect::from_xywh(corner.x.round(), corner.y.round(), size.x, size.y) {
                self.canvas.fill_rect(patch, &Paint { anti_alias: false, ..ink(*ground) }, Transform::identity(), None);
            }
        }
        let side = self.canvas.width();
        let mut image = RgbaImage::from_raw(side, side, self.canvas.take()).expect("four bytes a pixel");
        for Label { corner, size, text, color, .. } in self.labels {
            lettering::write(&mut image, corner, size.x, &text, color);
        }
        image
    }
}

fn ink([red, green, blue, alpha]: [u8; 4]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}
