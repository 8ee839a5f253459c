//! Which rooms can be seen, each through the openings that lead to it, and whether the landscape can.

use super::camera::Window;
use crate::land::{Doorway, IndoorCell, Landblock};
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
pub(super) type Rooms = FxHashMap<CellId, Window>;

/// With the eye indoors, a frame has two layers: all that lies beyond the exits, and over that the eye's own rooms.
#[derive(Default)]
pub(super) struct Visibility {
    pub inner: Rooms,
    pub outer: Rooms,
    /// The part of the screen in which the landscape can be seen.
    pub outdoors: Option<Window>,
    /// The spheres around the exits that are in view.
    exits: Vec<Sphere>,
    /// Triangles in clip space: the exits, which hide the inner rooms that lie beyond them.
    pub stamps: Vec<Vec4>,
    /// Triangles in clip space: the doors of sunken rooms, in which the terrain must not hide those rooms.
    pub punches: Vec<Vec4>,
}

fn around(room: &IndoorCell, doorway: &Doorway) -> Sphere {
    Sphere::around(doorway.corners.iter().map(|corner| room.frame.to_global(*corner)))
}

impl Eye {
    fn corners(&self, room: &IndoorCell, doorway: &Doorway) -> SmallVec<[Vec4; 8]> {
        doorway.corners.iter().map(|corner| self.view_projection * room.frame.to_global(*corner).extend(1.0)).collect()
    }

    fn triangles(&self, room: &IndoorCell, doorway: &Doorway) -> impl Iterator<Item = Vec4> + use<> {
        let corners = self.corners(room, doorway);
        (2..corners.len()).flat_map(move |index| [corners[0], corners[index - 1], corners[index]])
    }

    /// What is left of a rectangle when it is looked through a doorway, from the room's side of it or from beyond.
    fn through(&self, room: &IndoorCell, doorway: &Doorway, window: Window, is_from_inside: bool) -> Option<Window> {
        let outside = doorway.plane.distance(room.frame.to_local(self.point));
        if outside.abs() < THRESHOLD && around(room, doorway).overlaps(&Sphere::new(self.point, THRESHOLD)) {
            return Some(window);
        }
        (is_from_inside == (outside < 0.0))
            .then(|| Window::around(&self.corners(room, doorway))?.intersection(window))?
    }

    /// Goes on from room to room, and calls `exit` for each way out that is seen.
    fn flood(
        &self,
        landblock: &Landblock,
        first: (&IndoorCell, Window),
        seen: &mut Rooms,
        mut exit: impl FnMut(&IndoorCell, &Doorway, Window),
    ) {
        let mut open: SmallVec<[_; 32]> = smallvec::smallvec![first];
        for _ in 0..MOST_STEPS {
            let Some((room, window)) = open.pop() else { return };
            let window = match seen.get(&room.id) {
                Some(known) if known.union(window) == *known => continue,
                known => known.map_or(window, |known| known.union(window)),
            };
            seen.insert(room.id, window);
            for doorway in &room.doorways {
                match (self.through(room, doorway, window, true), doorway.leads_to) {
                    (Some(narrower), Some(next)) => open.extend(landblock.room(next).map(|next| (next, narrower))),
                    (Some(narrower), None) => exit(room, doorway, narrower),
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
        self.stamps.clear();
        self.punches.clear();
        self.outdoors = None;
    }

    /// Finds what an eye in a room sees, up to the exits.
    pub(super) fn look_out(&mut self, eye: &Eye, landblock: &Landblock, room: &IndoorCell) {
        eye.flood(landblock, (room, Window::WHOLE), &mut self.inner, |room, doorway, window| {
            self.outdoors = Some(self.outdoors.map_or(window, |others| others.union(window)));
            self.exits.push(around(room, doorway));
            self.stamps.extend(eye.triangles(room, doorway));
        });
    }

    /// Finds the rooms that are seen through the doors of a landblock's buildings.
    pub(super) fn look_in(&mut self, eye: &Eye, landblock: &Landblock, is_sunken: impl Fn(usize) -> bool) {
        let Some(outdoors) = self.outdoors else { return };
        for building in 0..landblock.buildings.len() {
            for (index, room) in landblock.entrances(building) {
                let Some(doorway) = room.doorways.get(index) else { continue };
                // The exit that the eye is looking out by is no way in.
                let is_own = self.inner.contains_key(&room.id)
                    && doorway.plane.distance(room.frame.to_local(eye.point)) < THRESHOLD;
                let Some(window) = eye.through(room, doorway, outdoors, false).filter(|_| !is_own) else { continue };
                eye.flood(landblock, (room, window), &mut self.outer, |_, _, _| {});
                if is_sunken(building) && is_over_terrain(landblock, eye.point, around(room, doorway).origin) {
                    self.punches.extend(eye.triangles(room, doorway).map(|corner| corner.with_z(0.0)));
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

/// An object's room and those that it reaches into, with `None` for the outdoors.
pub(super) fn reached(
    landblock: &Landblock,
    own: CellId,
    bounds: Sphere,
) -> SmallVec<[Option<CellId>; MOST_CELLS_REACHED]> {
    let mut cells: SmallVec<[_; MOST_CELLS_REACHED]> = smallvec::smallvec![Some(own)];
    for index in 0..MOST_CELLS_REACHED {
        let Some(cell) = cells.get(index) else { break };
        let Some(room) = cell.and_then(|cell| landblock.room(cell)) else { continue };
        for doorway in &room.doorways {
            let reaches_plane = doorway.plane.distance(room.frame.to_local(bounds.origin)) > -bounds.radius;
            if reaches_plane && !cells.contains(&doorway.leads_to) && around(room, doorway).overlaps(&bounds) {
                cells.push(doorway.leads_to);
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
