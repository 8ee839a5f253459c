//! Which cells some spheres touch, and which of those holds the first one's centre.

use crate::land::{IndoorCell, Landblock};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON, LandblockId, Sphere};
use glam::{IVec2, Vec2, Vec3Swizzles};
use smallvec::SmallVec;

/// The cells that a mover touches, in the order of discovery. That is also the order in which they are collided with.
#[derive(Default)]
pub(super) struct CellArray {
    pub cells: SmallVec<[CellId; 32]>,
    /// Whether the search began in an indoor cell, or entered one from outdoors.
    pub hits_interior_cell: bool,
}

/// Whether a sphere is over a land cell, and clear of all its edges.
#[inline]
fn is_well_inside(cell: CellId, sphere: &Sphere) -> bool {
    let within = sphere.origin.xy() - cell.square().as_vec2() * CELL_SIZE;
    let is_clear = |along: f32| along > sphere.radius && along < CELL_SIZE - sphere.radius;
    is_clear(within.x) && is_clear(within.y) && (1..=CELLS_PER_SIDE.pow(2)).contains(&cell.index().into())
}

impl CellArray {
    #[inline]
    pub(super) fn add(&mut self, cell: CellId) {
        if !self.cells.contains(&cell) {
            self.cells.push(cell);
        }
    }

    /// Replaces the list with the cells that the spheres reach from `from`. They are in the frame of its landblock.
    #[doc(alias = "find_transit_cells")]
    pub(super) fn find_cell_list<'a>(
        &mut self,
        find_landblock: &impl Fn(LandblockId) -> Option<&'a Landblock>,
        from: CellId,
        spheres: &[Sphere],
    ) {
        let home = from.landblock();
        self.cells.clear();
        self.hits_interior_cell = from.is_indoors();
        let mut is_outdoors = !from.is_indoors();
        if is_outdoors && !spheres.iter().all(|sphere| is_well_inside(from, sphere)) {
            self.add_all_outside_cells(home, spheres);
        } else {
            self.cells.push(from);
        }

        let mut next = 0;
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            let Some(landblock) = find_landblock(cell.landblock()) else { continue };
            let shift = cell.landblock().offset_to(home);
            let spheres_here = spheres.iter().map(|sphere| Sphere::new(sphere.origin + shift, sphere.radius));
            let touches = |other: &IndoorCell| spheres_here.clone().any(|sphere| other.touches(&sphere));

            if let Some(indoor_cell) = landblock.indoor_cell(cell) {
                let mut is_leaving = false;
                for portal in &indoor_cell.portals {
                    match portal.leads_to {
                        Some(other) if self.cells.contains(&other) => {}
                        Some(other) => {
                            if landblock.indoor_cell(other).is_some_and(touches) {
                                self.cells.push(other);
                            }
                        }
                        None if is_outdoors => {}
                        None => {
                            let gap = |sphere: &Sphere| {
                                portal.plane.distance(indoor_cell.frame.to_local(sphere.origin)).abs()
                            };
                            is_leaving |= spheres_here.clone().any(|sphere| gap(&sphere) < sphere.radius + EPSILON);
                        }
                    }
                }
                if is_leaving {
                    is_outdoors = true;
                    self.add_all_outside_cells(home, spheres);
                }
            } else if let Some(building) = landblock.building_index(cell) {
                for (_, indoor_cell) in landblock.entrances(building).filter(|(_, indoor_cell)| touches(indoor_cell)) {
                    self.hits_interior_cell = true;
                    self.add(indoor_cell.id);
                }
            }
        }
    }

    #[inline]
    fn add_all_outside_cells(&mut self, home: LandblockId, spheres: &[Sphere]) {
        // An upright mover's spheres cover the same ground.
        let footprint = |sphere: &Sphere| (sphere.origin.xy(), sphere.radius);
        for sphere in spheres.chunk_by(|a, b| footprint(a) == footprint(b)).map(|alike| &alike[0]) {
            let centre =
                Vec2::select(sphere.origin.xy().abs().cmplt(Vec2::splat(EPSILON)), Vec2::ZERO, sphere.origin.xy());
            let square = (centre / CELL_SIZE).floor();
            let within = centre - square * CELL_SIZE;
            let own = (home.grid() * CELLS_PER_SIDE).saturating_add(square.as_ivec2());
            let Some(cell) = CellId::at(own) else { return };
            self.add(cell);
            if within.min_element() >= sphere.radius && within.max_element() <= CELL_SIZE - sphere.radius {
                continue;
            }
            let reaches = |step: i32, within: f32| match step {
                0 => true,
                1 => within > CELL_SIZE - sphere.radius,
                _ => within < sphere.radius,
            };
            for [x, y] in [[1, 0], [1, 1], [1, -1], [-1, 0], [-1, 1], [-1, -1], [0, 1], [0, -1]] {
                if reaches(x, within.x)
                    && reaches(y, within.y)
                    && let Some(neighbour) = CellId::at(own + IVec2::new(x, y))
                {
                    self.add(neighbour);
                }
            }
        }
    }

    /// The first indoor cell that holds the point, else the last land cell that does.
    pub(super) fn cell_containing<'a>(
        &self,
        find_landblock: &impl Fn(LandblockId) -> Option<&'a Landblock>,
        home: LandblockId,
        point: glam::Vec3,
    ) -> Option<CellId> {
        let mut land_cell = None;
        for &cell in &self.cells {
            let Some(landblock) = find_landblock(cell.landblock()) else { continue };
            let point = point + cell.landblock().offset_to(home);
            if cell.is_indoors() {
                if landblock.indoor_cell(cell).is_some_and(|indoor_cell| indoor_cell.contains(point)) {
                    return Some(cell);
                }
            } else if landblock.terrain.ground_in(cell.square(), point).is_some() {
                land_cell = Some(cell);
            }
        }
        land_cell
    }

    /// Drops the cells, land cells included, that are not on an indoor cell's list of visible ones.
    pub(super) fn keep_visible_from(&mut self, indoor_cell: &IndoorCell) {
        self.cells.retain(|cell| *cell == indoor_cell.id || indoor_cell.visible().any(|visible| visible == *cell));
    }
}
