//! Which cells ACE takes to be visible from which.

use crate::land::IndoorCell;
use crate::space::CellId;

/// Whether a player in `viewer` is told of what is in `cell`. A cell that cannot be found counts as seen from outside.
pub(crate) fn can_see<'a>(viewer: CellId, cell: CellId, find: impl Fn(CellId) -> Option<&'a IndoorCell>) -> bool {
    if viewer.landblock().distance(cell.landblock()) > 1 {
        return false;
    }
    let indoors = |cell: CellId| if cell.is_indoors() { find(cell) } else { None };
    let room = indoors(viewer);
    viewer == cell
        || room.is_none_or(IndoorCell::is_seen_outside) && indoors(cell).is_none_or(IndoorCell::is_seen_outside)
        || room.is_some_and(|room| room.visible().any(|visible| visible == cell))
}
