//! Places that the server knows of and the player's dats lack.

use super::World;
use crate::dat::{DatKind, DataId};
use crate::space::{CellId, Frame, LandblockId, Position};

/// A runner comes to a stop within this many metres of the edge of the land.
const STOPPING_DISTANCE: f32 = 1.0;

/// What keeps the player from moving.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum MissingLand {
    #[error("the dats have no landblock {0}")]
    Landblock(LandblockId),
    #[error("the dats have no cell {0}")]
    Cell(CellId),
    #[error("cell {0} is beyond its landblock's count of cells, and no doorway leads to it")]
    BeyondCount(CellId),
}

impl World {
    /// The place that the player is in, if the dats do not have it.
    pub fn missing_land_underfoot(&self) -> Option<MissingLand> {
        self.lack(self.player()?.position()?.cell)
    }

    /// The place that the player is in, or is about to step into, if the dats do not have it.
    pub fn missing_land(&self) -> Option<MissingLand> {
        self.missing_land_underfoot().or_else(|| {
            let player = self.player()?;
            let here = player.position().filter(|here| !here.cell.is_indoors())?;
            let course = player.interpreted_motion().velocity().try_normalize()?;
            let ahead = Position { frame: Frame::at(here.frame.to_global(course * STOPPING_DISTANCE)), ..here };
            self.lack(ahead.outdoors()?.cell)
        })
    }

    fn lack(&self, cell: CellId) -> Option<MissingLand> {
        match self.physics.landblock(cell.landblock()) {
            Some(landblock) if landblock.has_cell(cell) => None,
            Some(landblock)
                if landblock.is_beyond_count(cell) && self.assets().dats().contains(DatKind::Cell, DataId(cell.0)) =>
            {
                Some(MissingLand::BeyondCount(cell))
            }
            Some(_) => Some(MissingLand::Cell(cell)),
            // The land is loaded only with the tick after an arrival.
            None => (self.centre?.landblock().distance(cell.landblock()) <= 1)
                .then_some(MissingLand::Landblock(cell.landblock())),
        }
    }
}
