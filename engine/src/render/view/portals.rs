//! Which indoor cells can be seen, each through the openings that lead to it, and whether the landscape can.

use crate::land::{IndoorCell, Landblock, Portal};
use crate::render::camera::ScreenRect;
use crate::render::world::cells_reached;
use crate::space::{CellId, Sphere};
use glam::{Mat4, Vec3, Vec4};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

/// An eye this near to an opening may be partly through it, so the opening hides nothing.
const THRESHOLD: f32 = 0.3;
/// A damaged dat cannot keep the search going for longer than this.
const MOST_STEPS: usize = 1 << 15;

/// The eye, in the frame of one landblock.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub point: Vec3,
    pub view_projection: Mat4,
}

/// The part of the screen that a cell is seen in.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    rect: ScreenRect,
    is_waiting: bool,
}

impl Sight {
    pub(super) const WHOLE: Self = Self { rect: ScreenRect::WHOLE, is_waiting: false };
}

pub(super) type VisibleCells = FxHashMap<CellId, Sight>;

/// With the eye indoors, a frame has two layers: all that lies beyond the exits, and over that the eye's own indoor
/// cells.
#[derive(Default)]
pub(super) struct Visibility {
    pub inner: VisibleCells,
    pub outer: VisibleCells,
    /// The part of the screen in which the landscape can be seen.
    pub outdoors: Option<ScreenRect>,
    /// Triangles in clip space: the exits, which hide the inner indoor cells that lie beyond them.
    pub exit_masks: Vec<Vec4>,
    /// Triangles in clip space: the doors of sunken indoor cells, in which the terrain must not hide those indoor
    /// cells.
    pub terrain_cutouts: Vec<Vec4>,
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
        let local = indoor_cell.frame.to_local(self.point);
        let outside = portal.plane.distance(local);
        if outside.abs() < THRESHOLD && portal.bounds.overlaps(&Sphere::new(local, THRESHOLD)) {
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
        // Nearer cells go first, and a cell that waits gathers all that is seen of it meanwhile. So few are seen twice.
        let mut waiting: SmallVec<[&IndoorCell; 64]> = SmallVec::new();
        if widen(seen, first.0.id, first.1) {
            waiting.push(first.0);
        }
        for step in 0..MOST_STEPS {
            let Some(&indoor_cell) = waiting.get(step) else { return };
            let Some(sight) = seen.get_mut(&indoor_cell.id) else { continue };
            sight.is_waiting = false;
            let rect = sight.rect;
            for portal in &indoor_cell.portals {
                match (self.through(indoor_cell, portal, rect, true), portal.leads_to) {
                    (Some(narrower), Some(next)) => {
                        waiting.extend(landblock.indoor_cell(next).filter(|next| widen(seen, next.id, narrower)));
                    }
                    (Some(narrower), None) => exit(indoor_cell, portal, narrower),
                    (None, _) => {}
                }
            }
        }
    }
}

/// Adds to what is seen of a cell. Returns whether it must now join those that wait to be looked through.
fn widen(seen: &mut VisibleCells, cell: CellId, rect: ScreenRect) -> bool {
    match seen.entry(cell) {
        Entry::Vacant(place) => place.insert(Sight { rect, is_waiting: true }).is_waiting,
        Entry::Occupied(mut known) => {
            let known = known.get_mut();
            let before = known.rect;
            known.rect = before.union(rect);
            before != known.rect && !std::mem::replace(&mut known.is_waiting, true)
        }
    }
}

impl Visibility {
    pub(super) fn clear(&mut self) {
        self.inner.clear();
        self.outer.clear();
        self.exit_masks.clear();
        self.terrain_cutouts.clear();
        self.outdoors = None;
    }

    /// Finds what an eye in an indoor cell sees, up to the exits.
    pub(super) fn look_out(&mut self, eye: &Eye, landblock: &Landblock, indoor_cell: &IndoorCell) {
        eye.flood(landblock, (indoor_cell, ScreenRect::WHOLE), &mut self.inner, |indoor_cell, portal, rect| {
            self.outdoors = Some(self.outdoors.map_or(rect, |others| others.union(rect)));
            self.exit_masks.extend(eye.triangles(indoor_cell, portal));
        });
    }

    /// Finds the indoor cells that are seen through the doors of a building.
    pub(super) fn look_in(&mut self, eye: &Eye, landblock: &Landblock, building: usize, is_sunken: bool) {
        let Some(outdoors) = self.outdoors else { return };
        for (index, indoor_cell) in landblock.entrances(building) {
            let Some(portal) = indoor_cell.portals.get(index) else { continue };
            // The exit that the eye is looking out by is no way in.
            let is_own = self.inner.contains_key(&indoor_cell.id)
                && portal.plane.distance(indoor_cell.frame.to_local(eye.point)) < THRESHOLD;
            let Some(rect) = eye.through(indoor_cell, portal, outdoors, false).filter(|_| !is_own) else { continue };
            eye.flood(landblock, (indoor_cell, rect), &mut self.outer, |_, _, _| {});
            if is_sunken && is_over_terrain(landblock, eye.point, indoor_cell.frame.to_global(portal.bounds.origin)) {
                self.terrain_cutouts.extend(eye.triangles(indoor_cell, portal).map(|corner| corner.with_z(0.0)));
            }
        }
    }

    /// Whether an object is drawn in the outer layer, and in the inner. `bounds` is in its landblock's frame.
    #[inline]
    pub(super) fn layers(&self, landblock: Option<&Landblock>, cell: CellId, bounds: &Sphere) -> [bool; 2] {
        let is_outdoors_seen = !cell.is_indoors() && self.outdoors.is_some();
        let can_reach_a_room = !self.inner.is_empty() || cell.is_indoors() && !self.outer.is_empty();
        let Some(landblock) = landblock.filter(|_| can_reach_a_room) else { return [is_outdoors_seen, false] };
        if self.outdoors.is_none() && self.inner.contains_key(&cell) {
            return [false, true];
        }
        let cells = cells_reached(landblock, cell, bounds);
        let is_outer =
            |cell: &Option<CellId>| cell.map_or(self.outdoors.is_some(), |cell| self.outer.contains_key(&cell));
        [cells.iter().any(is_outer), cells.iter().flatten().any(|cell| self.inner.contains_key(cell))]
    }
}

/// Whether no hill of the landblock stands between two points. The last stretch may lie under the ground.
fn is_over_terrain(landblock: &Landblock, from: Vec3, to: Vec3) -> bool {
    let points = (0..14).map(|step| from.lerp(to, step as f32 / 16.0));
    let is_inside =
        |point: &Vec3| landblock.id().land_cell_at(*point).is_some_and(|cell| cell.landblock() == landblock.id());
    points.filter(is_inside).all(|point| point.z > landblock.terrain.height_at(point) - 0.5)
}
