//! The cells that an object reaches into. It is drawn if any of them is seen.

use crate::land::{IndoorCell, Landblock, Portal};
use crate::space::{CellId, Sphere};
use smallvec::SmallVec;

const MOST_CELLS_REACHED: usize = 16;

/// Indoor cells, with `None` for the outdoors. The object's own is the first.
pub(in crate::render) type Cells = SmallVec<[Option<CellId>; 4]>;

fn touches(indoor_cell: &IndoorCell, portal: &Portal, bounds: &Sphere) -> Option<f32> {
    let local = Sphere::new(indoor_cell.frame.to_local(bounds.origin), bounds.radius);
    portal.bounds.overlaps(&local).then(|| portal.plane.distance(local.origin))
}

/// `bounds` is in the frame of the landblock.
pub(in crate::render) fn cells_reached(landblock: &Landblock, own: CellId, bounds: &Sphere) -> Cells {
    let mut cells = Cells::new();
    cells.push(own.is_indoors().then_some(own));
    if !own.is_indoors() {
        for (index, indoor_cell) in (0..landblock.buildings.len()).flat_map(|building| landblock.entrances(building)) {
            let outside = indoor_cell.portals.get(index).and_then(|portal| touches(indoor_cell, portal, bounds));
            if outside.is_some_and(|metres| metres < bounds.radius) && !cells.contains(&Some(indoor_cell.id)) {
                cells.push(Some(indoor_cell.id));
            }
        }
    }
    for index in 0..MOST_CELLS_REACHED {
        let Some(cell) = cells.get(index) else { break };
        let Some(indoor_cell) = cell.and_then(|cell| landblock.indoor_cell(cell)) else { continue };
        for portal in &indoor_cell.portals {
            let is_through = touches(indoor_cell, portal, bounds).is_some_and(|metres| metres > -bounds.radius);
            if is_through && !cells.contains(&portal.leads_to) {
                cells.push(portal.leads_to);
            }
        }
    }
    cells
}
