//! The openings near a mover, by their shape alone, so that a probe can say which one a step was heading for.

use crate::land::{IndoorCell, Landblock, Portal};
use crate::probe::Opening;
use crate::space::CellId;
use glam::Vec3;
use smallvec::SmallVec;

/// A smaller opening is a window or a hatch.
const LEAST_WIDTH: f32 = 0.96;
const LEAST_HEIGHT: f32 = 1.8;
/// An opening whose normal has a greater z lies in a floor.
const MOST_TILT: f32 = 0.5;
/// A sill that is further above or below a mover's feet is on another level.
const HIGHEST_SILL: f32 = 0.7;
/// A step is heading for an opening that is within this many metres, and that it does not run along.
const REACH: f32 = 3.0;
const LEAST_ALIGNMENT: f32 = 0.3;
/// Of several, it is the nearest to the point this far ahead.
const AHEAD: f32 = 0.5;

/// An opening under the name of the cell whose portal it is, and the cell on its other side.
type Found = (Opening, Option<CellId>);

fn opening_of(own: &IndoorCell, portal: &Portal, feet: Vec3) -> Option<Found> {
    let normal = Some(own.frame.orientation * portal.plane.normal).filter(|normal| normal.z.abs() < MOST_TILT)?;
    let across = normal.cross(Vec3::Z);
    let corners: SmallVec<[Vec3; 8]> = portal.corners.iter().map(|corner| own.frame.to_global(*corner)).collect();
    let heights = corners.iter().map(|corner| corner.z);
    let bottom = heights.clone().reduce(f32::min).filter(|bottom| (bottom - feet.z).abs() <= HIGHEST_SILL)?;
    let top = heights.reduce(f32::max)?;
    let by_side = |a: &&Vec3, b: &&Vec3| a.dot(across).total_cmp(&b.dot(across));
    let sill = [corners.iter().min_by(by_side)?, corners.iter().max_by(by_side)?].map(|end| end.with_z(bottom));
    let fits = top - bottom >= LEAST_HEIGHT && sill[0].distance(sill[1]) >= LEAST_WIDTH;
    fits.then_some((Opening { cell: own.id, sill }, portal.leads_to))
}

fn all_level_with(landblock: &Landblock, feet: Vec3) -> impl Iterator<Item = Found> {
    landblock
        .indoor_cells()
        .flat_map(move |cell| cell.portals.iter().filter_map(move |portal| opening_of(cell, portal, feet)))
}

/// The nearest to a point, named after the smaller of the cells that it joins.
fn nearest(landblock: &Landblock, openings: impl Iterator<Item = Found>, point: Vec3) -> Option<Opening> {
    let (opening, other) = openings.min_by(|(a, _), (b, _)| a.distance(point).total_cmp(&b.distance(point)))?;
    let cells = [Some(opening.cell), other].into_iter().filter_map(|cell| landblock.indoor_cell(cell?));
    let smaller = cells.min_by(|a, b| a.bounds().radius().total_cmp(&b.bounds().radius()))?;
    Some(Opening { cell: smaller.id, ..opening })
}

/// The sills of a landblock's openings that a human fits through, on the level of these feet. One between two cells
/// comes twice.
pub fn sills_level_with(landblock: &Landblock, feet: Vec3) -> impl Iterator<Item = [Vec3; 2]> {
    all_level_with(landblock, feet).map(|(opening, _)| opening.sill)
}

/// The nearest opening on the level of these feet, however far it is.
pub fn nearest_opening(landblock: &Landblock, feet: Vec3) -> Option<Opening> {
    nearest(landblock, all_level_with(landblock, feet), feet)
}

/// The opening that a step from `feet` to `target` is heading for. Both are in the landblock's frame.
pub fn opening_ahead(landblock: &Landblock, feet: Vec3, target: Vec3) -> Option<Opening> {
    let heading = (target - feet).with_z(0.0).try_normalize()?;
    let is_ahead = |(opening, _): &Found| {
        let along = (opening.sill[1] - opening.sill[0]).normalize();
        opening.distance(feet) <= REACH && along.cross(heading).z.abs() >= LEAST_ALIGNMENT
    };
    let ahead =
        |level: Vec3| nearest(landblock, all_level_with(landblock, level).filter(is_ahead), feet + heading * AHEAD);
    // A mover may have climbed onto what stands in the opening.
    ahead(feet).or_else(|| ahead(feet - Vec3::Z * HIGHEST_SILL))
}
