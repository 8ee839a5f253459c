//! Which indoor cells can be seen, each through the openings that lead to it, and whether the landscape can.

use super::camera::ScreenRect;
use crate::land::{IndoorCell, Landblock, Portal};
use crate::space::{CellId, Sphere};
use glam::{Mat4, Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// An eye this near to an opening may be partly through it, so the opening hides nothing.
const THRESHOLD: f32 = 0.3;
/// A damaged dat cannot keep the search going for longer than this.
const MOST_STEPS: usize = 8192;
const MOST_CELLS_REACHED: usize = 16;

/// The eye, in the frame of one landblock.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub point: Vec3,
    pub view_projection: Mat4,
}

/// The cells that can be seen, each with the part of the screen that it is seen in.
pub(super) type VisibleCells = FxHashMap<CellId, ScreenRect>;

/// With the eye indoors, a frame has two layers: all that lies beyond the exits, and over that the eye's own indoor
/// cells.
#[derive(Default)]
pub(super) struct Visibility {
    pub inner: VisibleCells,
    pub outer: VisibleCells,
    /// The part of the screen in which the landscape can be seen.
    pub outdoors: Option<ScreenRect>,
    /// The spheres around the exits that are in view.
    exits: Vec<Sphere>,
    /// Triangles in clip space: the exits, which hide the inner indoor cells that lie beyond them.
    pub exit_masks: Vec<Vec4>,
    /// Triangles in clip space: the doors of sunken indoor cells, in which the terrain must not hide those indoor
    /// cells.
    pub terrain_cutouts: Vec<Vec4>,
}

fn around(indoor_cell: &IndoorCell, portal: &Portal) -> Sphere {
    Sphere::around(portal.corners.iter().map(|corner| indoor_cell.frame.to_global(*corner)))
}

impl Eye {
    fn corners(&self, indoor_cell: &IndoorCell, portal: &Portal) -> SmallVec<[Vec4; 8]> {
        portal
            .corners
            .iter()
            .map(|corner| self.view_projection * indoor_cell.frame.to_global(*corner).extend(1.0))
            .collect()
    }

    fn triangles(&self, indoor_cell: &IndoorCell, portal: &Portal) -> impl Iterator<Item = Vec4> + use<> {
        let corners = self.corners(indoor_cell, portal);
        (2..corners.len()).flat_map(move |index| [corners[0], corners[index - 1], corners[index]])
    }

    /// What is left of a rectangle when it is looked through a portal, from the indoor cell's side of it or from
    /// beyond.
    fn through(
        &self,
        indoor_cell: &IndoorCell,
        portal: &Portal,
        rect: ScreenRect,
        is_from_inside: bool,
    ) -> Option<ScreenRect> {
        let outside = portal.plane.distance(indoor_cell.frame.to_local(self.point));
        if outside.abs() < THRESHOLD && around(indoor_cell, portal).overlaps(&Sphere::new(self.point, THRESHOLD)) {
            return Some(rect);
        }
        (is_from_inside == (outside < 0.0))
            .then(|| ScreenRect::around(&self.corners(indoor_cell, portal))?.intersection(rect))?
    }

    /// Goes on from cell to cell, and calls `exit` for each way out that is seen.
    fn flood(
        &self,
        landblock: &Landblock,
        first: (&IndoorCell, ScreenRect),
        seen: &mut VisibleCells,
        mut exit: impl FnMut(&IndoorCell, &Portal, ScreenRect),
    ) {
        let mut open: SmallVec<[_; 32]> = smallvec::smallvec![first];
        for _ in 0..MOST_STEPS {
            let Some((indoor_cell, rect)) = open.pop() else { return };
            let rect = match seen.get(&indoor_cell.id) {
                Some(known) if known.union(rect) == *known => continue,
                known => known.map_or(rect, |known| known.union(rect)),
            };
            seen.insert(indoor_cell.id, rect);
            for portal in &indoor_cell.portals {
                match (self.through(indoor_cell, portal, rect, true), portal.leads_to) {
                    (Some(narrower), Some(next)) => {
                        open.extend(landblock.indoor_cell(next).map(|next| (next, narrower)))
                    }
                    (Some(narrower), None) => exit(indoor_cell, portal, narrower),
                    (None, _) => {}
                }
            }
        }
    }
}

impl Visibility {
    pub(super) fn clear(&mut self) {
        self.inner.clear();
        self.outer.clear();
        self.exits.clear();
        self.exit_masks.clear();
        self.terrain_cutouts.clear();
        self.outdoors = None;
    }

    /// Finds what an eye in an indoor cell sees, up to the exits.
    pub(super) fn look_out(&mut self, eye: &Eye, landblock: &Landblock, indoor_cell: &IndoorCell) {
        eye.flood(landblock, (indoor_cell, ScreenRect::WHOLE), &mut self.inner, |indoor_cell, portal, rect| {
            self.outdoors = Some(self.outdoors.map_or(rect, |others| others.union(rect)));
            self.exits.push(around(indoor_cell, portal));
            self.exit_masks.extend(eye.triangles(indoor_cell, portal));
        });
    }

    /// Finds the indoor cells that are seen through the doors of a landblock's buildings.
    pub(super) fn look_in(&mut self, eye: &Eye, landblock: &Landblock, is_sunken: impl Fn(usize) -> bool) {
        let Some(outdoors) = self.outdoors else { return };
        for building in 0..landblock.buildings.len() {
            for (index, indoor_cell) in landblock.entrances(building) {
                let Some(portal) = indoor_cell.portals.get(index) else { continue };
                // The exit that the eye is looking out by is no way in.
                let is_own = self.inner.contains_key(&indoor_cell.id)
                    && portal.plane.distance(indoor_cell.frame.to_local(eye.point)) < THRESHOLD;
                let Some(rect) = eye.through(indoor_cell, portal, outdoors, false).filter(|_| !is_own) else {
                    continue;
                };
                eye.flood(landblock, (indoor_cell, rect), &mut self.outer, |_, _, _| {});
                if is_sunken(building) && is_over_terrain(landblock, eye.point, around(indoor_cell, portal).origin) {
                    self.terrain_cutouts.extend(eye.triangles(indoor_cell, portal).map(|corner| corner.with_z(0.0)));
                }
            }
        }
    }

    /// Whether an object is drawn in the outer layer, and in the inner. `bounds` is in its landblock's frame.
    pub(super) fn layers(
        &self,
        landblock: Option<&Landblock>,
        cell: CellId,
        shift: Vec3,
        bounds: impl FnOnce() -> Sphere,
    ) -> [bool; 2] {
        if !cell.is_indoors() {
            let is_in_exit = !self.exits.is_empty() && {
                let bounds = bounds();
                self.exits.iter().any(|exit| exit.overlaps(&Sphere::new(bounds.origin + shift, bounds.radius)))
            };
            return [self.outdoors.is_some(), is_in_exit];
        }
        let Some(landblock) = landblock.filter(|_| !self.inner.is_empty() || !self.outer.is_empty()) else {
            return [false; 2];
        };
        let cells = reached(landblock, cell, bounds());
        let is_outer =
            |cell: &Option<CellId>| cell.map_or(self.outdoors.is_some(), |cell| self.outer.contains_key(&cell));
        [cells.iter().any(is_outer), cells.iter().flatten().any(|cell| self.inner.contains_key(cell))]
    }
}

/// An object's indoor cell and those that it reaches into, with `None` for the outdoors.
pub(super) fn reached(
    landblock: &Landblock,
    own: CellId,
    bounds: Sphere,
) -> SmallVec<[Option<CellId>; MOST_CELLS_REACHED]> {
    let mut cells: SmallVec<[_; MOST_CELLS_REACHED]> = smallvec::smallvec![Some(own)];
    for index in 0..MOST_CELLS_REACHED {
        let Some(cell) = cells.get(index) else { break };
        let Some(indoor_cell) = cell.and_then(|cell| landblock.indoor_cell(cell)) else { continue };
        for portal in &indoor_cell.portals {
            let reaches_plane = portal.plane.distance(indoor_cell.frame.to_local(bounds.origin)) > -bounds.radius;
            if reaches_plane && !cells.contains(&portal.leads_to) && around(indoor_cell, portal).overlaps(&bounds) {
                cells.push(portal.leads_to);
            }
        }
    }
    cells
}

/// Whether no hill of the landblock stands between two points. The last stretch may lie under the ground.
fn is_over_terrain(landblock: &Landblock, from: Vec3, to: Vec3) -> bool {
    let points = (0..14).map(|step| from.lerp(to, step as f32 / 16.0));
    let is_inside =
        |point: &Vec3| landblock.id().land_cell_at(*point).is_some_and(|cell| cell.landblock() == landblock.id());
    points.filter(is_inside).all(|point| point.z > landblock.terrain.height_at(point) - 0.5)
}
