//! Goes to real places as a player would: loads each, stands and walks there, and draws it.

use super::facts::stored_rooms;
use crate::dat::{DatKind, records::LandBlock};
use crate::game::TICK;
use crate::land::{Fixture, Landblock};
use crate::physics::{Body, CollisionBlocks, Mover, PhysicsWorld};
use crate::render::{Camera, Gpu, Quality, Radii, RenderError, Renderer, Scene};
use crate::space::{CellId, Frame, Position};
use crate::text::counted;
use glam::Vec3;
use std::fmt;
use std::time::{Duration, Instant};

/// A portal may let a player out some way above the floor.
const FALLING_TICKS: u32 = 90;
const WALKING_TICKS: u32 = 30;
/// Metres in one tick of walking.
const STRIDE: f32 = 0.1;
/// A body that gets no farther than this many metres in any direction is stuck.
const LEAST_WALK: f32 = 0.5;
const EYE_HEIGHT: f32 = 1.5;
const RADII: Radii = Radii { near: 1, far: 2 };
const PICTURE_SIZE: [u32; 2] = [256, 144];

/// Where a portal or a recall puts a player.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Place {
    pub name: &'static str,
    pub position: Position,
}

const fn place(name: &'static str, cell: u32, origin: [f32; 3]) -> Place {
    Place { name, position: Position { cell: CellId(cell), frame: Frame::at(Vec3::from_array(origin)) } }
}

/// Towns of each kind, a mountain, a shore, the busiest dungeons and the largest.
pub const PLACES: [Place; 14] = [
    place("Holtburg", 0xA9B4_0019, [84.0, 7.1, 94.005]),
    place("Shoushi", 0xDA55_001D, [84.8, 99.0, 20.005]),
    place("Yaraq", 0x7D64_000D, [31.9, 104.6, 11.95]),
    place("Arwic", 0xC6A9_0009, [46.805, 4.219, 42.005]),
    place("Sanamar", 0x33D9_0015, [59.1, 100.3, 52.005]),
    place("Linvak Tukal", 0xA21E_001A, [83.0, 38.0, 560.4]),
    place("Fiun Outpost", 0x38F7_001B, [91.0, 54.0, -0.095]),
    place("the Academy", 0x8603_01AD, [12.32, -28.482, 0.005]),
    place("the Town Network", 0x0007_0143, [70.0, -60.0, 0.005]),
    place("the Marketplace", 0x016C_01BC, [49.206, -31.935, 0.005]),
    place("Holtburg Redoubt", 0x0163_01AC, [140.0, -40.0, 0.005]),
    place("the Mines of Despair", 0x0188_0307, [30.0, -70.0, 0.005]),
    place("the Underground City", 0x01E9_01AD, [120.0, -130.0, -11.995]),
    place("the Ancient Caves", 0x00D1_0E92, [160.0, -150.0, -2.91]),
];

/// What was found at one place. The counts are of the place's own landblock.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Visit {
    pub name: &'static str,
    pub objects: usize,
    pub rooms: usize,
    /// Rooms that lie beyond the landblock's own count of them, and that were loaded since a doorway leads there.
    pub rooms_beyond_count: usize,
    /// Rooms that the dats hold and that were not loaded. Retail has such leftovers.
    pub unused_rooms: usize,
    /// Objects of which all or a part is drawn as a chequered box.
    pub placeholders: usize,
    pub loading: Duration,
    pub colliding: Duration,
    /// `None` if there was nothing to draw with.
    pub drawing: Option<Duration>,
    /// All that was wrong, such as records that are missing or damaged. Each record is named at one place only.
    pub faults: Vec<String>,
}

/// A line that sums it up, and then a line for each fault.
impl fmt::Display for Visit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, {}", self.name, counted(self.objects, "object"), counted(self.rooms, "room"))?;
        if self.rooms_beyond_count + self.unused_rooms > 0 {
            write!(f, " ({} of them beyond its count, and {} unused)", self.rooms_beyond_count, self.unused_rooms)?;
        }
        write!(f, "; loaded in {} ms, walked in {} ms", self.loading.as_millis(), self.colliding.as_millis())?;
        if let Some(drawing) = self.drawing {
            write!(f, ", drawn in {} ms", drawing.as_millis())?;
        }
        for fault in &self.faults {
            write!(f, "\n{fault}")?;
        }
        Ok(())
    }
}

/// Visits one place after another.
pub struct Tour<'a> {
    blocks: &'a CollisionBlocks,
    renderer: Option<Renderer>,
}

impl<'a> Tour<'a> {
    /// With no device, places are not drawn.
    pub fn new(blocks: &'a CollisionBlocks, gpu: Option<&Gpu>) -> Result<Self, RenderError> {
        let quality = Quality::FULL.reaching(Some(RADII));
        let renderer = gpu.map(|gpu| Renderer::new(gpu, blocks.assets().clone(), Renderer::IMAGE_FORMAT, quality));
        Ok(Self { blocks, renderer: renderer.transpose()? })
    }

    /// `None` if the dats do not have the place's landblock, as those of an earlier time may not.
    pub fn visit(&mut self, place: &Place) -> Result<Option<Visit>, RenderError> {
        let assets = self.blocks.assets();
        let id = place.position.cell.landblock();
        if !assets.dats().contains(DatKind::Cell, LandBlock::id_of(id).untyped()) {
            return Ok(None);
        }
        let known_problems = assets.problems();
        let mut visit = Visit { name: place.name, ..Visit::default() };
        let mut physics = PhysicsWorld::default();
        let start = Instant::now();
        physics.centre_on(self.blocks, id);
        visit.loading = start.elapsed();
        if let Some(landblock) = physics.landblock(id) {
            visit.count(landblock, stored_rooms(assets, id));
        }
        if physics.landblock(id).is_some_and(|landblock| landblock.has_cell(place.position.cell)) {
            let standing = visit.walk(&physics, &place.position);
            if let Some(renderer) = &mut self.renderer {
                visit.draw(renderer, &standing)?;
            }
        } else {
            visit.faults.push(format!("its cell, {}, was not loaded", place.position.cell));
        }
        visit.faults.extend(assets.problems().into_iter().filter(|problem| !known_problems.contains(problem)));
        Ok(Some(visit))
    }
}

impl Visit {
    fn count(&mut self, landblock: &Landblock, stored_rooms: usize) {
        let is_whole = |fixture: &&Fixture| {
            fixture.model.as_ref().is_some_and(|model| model.parts().count() == model.meshes.len())
        };
        self.objects = landblock.all_fixtures().count();
        self.placeholders = self.objects - landblock.all_fixtures().filter(is_whole).count();
        self.rooms = landblock.indoor_cells().count();
        self.rooms_beyond_count = landblock.indoor_cells().filter(|room| landblock.is_beyond_count(room.id)).count();
        self.unused_rooms = stored_rooms.saturating_sub(self.rooms);
        if self.placeholders > 0 {
            self.faults.push(format!("a chequered box stands in for {}", counted(self.placeholders, "object")));
        }
    }

    /// Lets a body fall to the floor, and walk each way from there. Returns where it stood.
    fn walk(&mut self, physics: &PhysicsWorld, position: &Position) -> Position {
        let start = Instant::now();
        let go = |body: &mut Body, stride: Vec3, ticks: u32| {
            for _ in 0..ticks {
                body.tick(physics, stride, TICK.as_secs_f32(), None);
            }
        };
        let mut body = Body::new(Mover::HUMAN, *position);
        let has_room = body.place(physics, position);
        go(&mut body, Vec3::ZERO, FALLING_TICKS);
        let can_walk = |direction: Vec3| {
            let mut walker = body.clone();
            go(&mut walker, direction * STRIDE, WALKING_TICKS);
            body.position.offset_to(&walker.position).truncate().length() > LEAST_WALK
        };
        let ways = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].into_iter().filter(|direction| can_walk(*direction));
        let checks = [
            (has_room, "there is no room to stand"),
            (body.contact_state.on_walkable, "there is no floor to stand on"),
            (ways.count() > 0, "a player cannot walk in any direction"),
        ];
        if let Some((_, fault)) = checks.into_iter().find(|(holds, _)| !holds) {
            self.faults.push(format!("{fault} at {position}"));
        }
        self.colliding = start.elapsed();
        if body.contact_state.on_walkable { body.position } else { *position }
    }

    /// Looks ahead and a little down, so that there is always ground or a floor to see.
    fn draw(&mut self, renderer: &mut Renderer, standing: &Position) -> Result<(), RenderError> {
        let start = Instant::now();
        let eye = standing.frame.origin + Vec3::Z * EYE_HEIGHT;
        let camera = Camera::new(&Position { frame: Frame::at(eye), ..*standing }, eye + Vec3::new(0.0, 1.0, -0.2));
        let picture =
            renderer.capture(&Scene { player: Some(*standing), ..Scene::around(camera, &[]) }, PICTURE_SIZE)?;
        if picture.pixels().all(|pixel| *pixel == picture[(0, 0)]) {
            self.faults.push("its picture is blank".into());
        }
        self.drawing = Some(start.elapsed());
        Ok(())
    }
}
