//! Which cells some spheres touch, and which of those holds the first one's centre.

use crate::land::{IndoorCell, Landblock};
use crate::space::{CELL_SIZE, CELLS_PER_SIDE, CellId, EPSILON, LandblockId, SphereA};
use glam::{IVec2, Vec2, Vec3A, Vec3Swizzles};
use smallvec::SmallVec;

/// The cells that a mover touches, in the order of discovery. That is also the order in which they are collided with.
#[derive(Default)]
pub(super) struct CellArray {
    pub cells: SmallVec<[CellId; 32]>,
    /// Whether the search began in an indoor cell, or entered one from outdoors.
    pub hits_interior_cell: bool,
}

/// Whether a sphere is over a land cell, and clear of all its edges.
#[inline(always)]
fn is_well_inside(landblock: &Landblock, cell: CellId, sphere: SphereA) -> bool {
    landblock.has_cell(cell) && landblock.terrain.inset(cell, sphere.origin.xy()) > sphere.radius
}

impl CellArray {
    #[inline]
    pub(super) fn add(&mut self, cell: CellId) {
        if !self.cells.contains(&cell) {
            self.cells.push(cell);
        }
    }

    /// Replaces the list with the cells that the spheres reach from `from`. They are in the frame of its landblock.
    /// Returns the first indoor cell that holds the first sphere's centre, else the last land cell that does.
    #[inline(always)]
    #[doc(alias = "find_transit_cells")]
    pub(super) fn find_cell_list<'a>(
        &mut self,
        find_landblock: impl Fn(LandblockId) -> Option<&'a Landblock>,
        from: CellId,
        spheres: &[SphereA],
    ) -> Option<CellId> {
        let home = from.landblock();
        self.cells.clear();
        self.hits_interior_cell = from.is_indoors();
        let mut is_outdoors = !from.is_indoors();
        let keeps_off_edges = |landblock| spheres.iter().all(|sphere| is_well_inside(landblock, from, *sphere));
        if is_outdoors && !find_landblock(home).is_some_and(keeps_off_edges) {
            self.add_all_outside_cells(home, spheres);
        } else {
            self.cells.push(from);
        }

        let first = spheres.first()?;
        let mut indoor_holder = None;
        let mut land_holder = None;
        let mut next = 0;
        while let Some(&cell) = self.cells.get(next) {
            next += 1;
            let Some(landblock) = find_landblock(cell.landblock()) else { continue };
            let shift = Vec3A::from(cell.landblock().offset_to(home));
            let centre = first.origin + shift;
            let spheres_here = spheres.iter().map(|sphere| sphere.moved(shift));

            if let Some(indoor_cell) = landblock.indoor_cell(cell) {
                if indoor_holder.is_none() && indoor_cell.contains(centre) {
                    indoor_holder = Some(cell);
                }
                let mut is_leaving = false;
                for portal in &indoor_cell.portals {
                    match portal.leads_to {
                        Some(other) => {
                            if let Some(other) = landblock.indoor_cell(other) {
                                self.add_if_touched(other, spheres_here.clone());
                            }
                        }
                        None if is_outdoors => {}
                        None => {
                            let gap = |sphere: SphereA| {
                                portal.plane.distance(indoor_cell.frame.to_local(sphere.origin.into())).abs()
                            };
                            is_leaving |= spheres_here.clone().any(|sphere| gap(sphere) < sphere.radius + EPSILON);
                        }
                    }
                }
                if is_leaving {
                    is_outdoors = true;
                    self.add_all_outside_cells(home, spheres);
                }
            } else if !cell.is_indoors() {
                if landblock.terrain.inset(cell, centre.xy()) >= 0.0 {
                    land_holder = Some(cell);
                }
                if let Some(building) = landblock.building_index(cell) {
                    for (_, indoor_cell) in landblock.entrances(building) {
                        self.hits_interior_cell |= self.add_if_touched(indoor_cell, spheres_here.clone());
                    }
                }
            }
        }
        indoor_holder.or(land_holder)
    }

    /// Says whether any of the spheres touches the cell.
    #[inline(always)]
    fn add_if_touched(&mut self, indoor_cell: &IndoorCell, spheres: impl Iterator<Item = SphereA>) -> bool {
        for sphere in spheres {
            if indoor_cell.touches(sphere) {
                self.add(indoor_cell.id);
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn add_all_outside_cells(&mut self, home: LandblockId, spheres: &[SphereA]) {
        // An upright mover's spheres cover the same ground.
        let footprint = |sphere: &SphereA| (sphere.origin.xy(), sphere.radius);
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

    /// Drops the cells, land cells included, that are not on an indoor cell's list of visible ones.
    pub(super) fn keep_visible_from(&mut self, indoor_cell: &IndoorCell) {
        self.cells.retain(|cell| *cell == indoor_cell.id || indoor_cell.visible().any(|visible| visible == *cell));
    }
}
