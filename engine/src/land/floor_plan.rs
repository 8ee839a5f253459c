//! Indoor cells as a map has them: floors, walls and doorways, level by level. Points are in their landblock's frame.

use super::{IndoorCell, Landblock, Portal};
use crate::space::{Aabb, CellId, Plane};
use glam::Vec3;
use std::collections::{BTreeMap, BTreeSet};

/// A polygon whose normal has a greater z is a floor.
const STEEPEST_RISE: f32 = 0.5;
/// A floor that is more than this many metres above the lowest of a level begins the next.
const LEVEL_HEIGHT: f32 = 2.0;
/// In metres. An opening of another size is a window, a hatch, or where a hall is cut into cells.
const LOWEST_DOORWAY: f32 = 1.8;
const WIDEST_DOORWAY: f32 = 3.2;

fn rise(corners: &[Vec3]) -> f32 {
    Plane::of_polygon(corners).normal.z
}

impl IndoorCell {
    fn solid_polygons(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let structure = &self.shape.structure;
        let polygons =
            structure.physics_polygons.values().filter_map(|polygon| structure.vertex_array.corners(polygon));
        polygons.map(|corners| corners.into_iter().map(|corner| self.frame.to_global(corner)).collect())
    }

    /// The polygons that can be stood on.
    pub fn floors(&self) -> impl Iterator<Item = Vec<Vec3>> {
        self.solid_polygons().filter(|corners| rise(corners) > STEEPEST_RISE)
    }

    /// The polygons that are neither floors nor ceilings.
    pub fn walls(&self) -> impl Iterator<Item = Vec<Vec3>> {
        self.solid_polygons().filter(|corners| rise(corners).abs() < STEEPEST_RISE)
    }

    /// The height of the lowest point that can be stood on.
    pub fn floor_height(&self) -> f32 {
        self.floors().flatten().map(|corner| corner.z).reduce(f32::min).unwrap_or(self.bounds().min.z)
    }

    /// The polygon of one of this cell's portals.
    pub fn opening(&self, portal: &Portal) -> Vec<Vec3> {
        portal.corners.iter().map(|corner| self.frame.to_global(*corner)).collect()
    }

    /// Whether one of this cell's portals has the size of a door.
    pub fn is_doorway(&self, portal: &Portal) -> bool {
        let Aabb { min, max } = Aabb::around(self.opening(portal));
        max.z - min.z >= LOWEST_DOORWAY && (max - min).truncate().length() <= WIDEST_DOORWAY
    }
}

impl Landblock {
    /// A cell, and all that its portals lead to without going outdoors.
    pub fn cells_joined_to(&self, first: CellId) -> Vec<&IndoorCell> {
        let mut seen = BTreeSet::new();
        let mut cells = Vec::new();
        let mut waiting = vec![first];
        while let Some(id) = waiting.pop() {
            if let Some(cell) = self.indoor_cell(id).filter(|_| seen.insert(id)) {
                waiting.extend(cell.portals.iter().filter_map(|portal| portal.leads_to));
                cells.push(cell);
            }
        }
        cells
    }
}

/// The cells whose floors are at about one height.
pub struct Level<'a> {
    /// The height of its lowest floor.
    pub height: f32,
    pub cells: Vec<&'a IndoorCell>,
}

/// An opening from one level to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stairs {
    pub at: Vec3,
    pub leads_to: CellId,
    pub goes_up: bool,
}

/// The cells of a dungeon or a building, sorted into levels.
pub struct FloorPlan<'a> {
    /// From the lowest to the highest.
    pub levels: Vec<Level<'a>>,
    /// The index of each cell's level.
    pub level_of: BTreeMap<CellId, usize>,
}

impl<'a> FloorPlan<'a> {
    pub fn of(cells: &[&'a IndoorCell]) -> Self {
        let mut by_height: Vec<_> = cells.iter().map(|cell| (cell.floor_height(), *cell)).collect();
        by_height.sort_by(|first, second| first.0.total_cmp(&second.0));
        let mut levels: Vec<Level> = Vec::new();
        let mut level_of = BTreeMap::new();
        for (height, cell) in by_height {
            match levels.last_mut() {
                Some(level) if height <= level.height + LEVEL_HEIGHT => level.cells.push(cell),
                _ => levels.push(Level { height, cells: vec![cell] }),
            }
            level_of.insert(cell.id, levels.len() - 1);
        }
        Self { levels, level_of }
    }

    /// The ways from a cell to other levels.
    pub fn stairs_from(&self, cell: &IndoorCell) -> impl Iterator<Item = Stairs> {
        cell.portals.iter().filter_map(|portal| {
            let leads_to = portal.leads_to?;
            let from = self.level_of.get(&cell.id)?;
            let to = self.level_of.get(&leads_to)?;
            let at = cell.frame.to_global(portal.bounds.origin);
            (to != from).then_some(Stairs { at, leads_to, goes_up: to > from })
        })
    }
}
