//! Finds the openings that a human should fit through, and tries each with a human's body.
//!
//! Whether an opening is a doorway goes by its shape and by the floors beside it (`lanes`), and never by whether the
//! physics lets a body through (`trial`). So a blocked doorway fails, and a window is not tried.

mod lanes;
mod trial;

pub use trial::Blockage;

use super::{CollisionBlocks, PhysicsWorld};
use crate::land::{IndoorCell, Landblock, Portal};
use crate::space::{CellId, Frame, LandblockId, Position};
use glam::Vec3;
use lanes::{Lane, Surroundings};
use rayon::prelude::*;
use std::fmt;

/// An opening between two indoor cells, or from one to the outdoors, that a human should be able to walk through.
#[derive(Debug, Clone)]
pub struct Doorway {
    /// The smaller of the cells that it joins, which is usually the one that fills the door's frame.
    pub cell: CellId,
    /// The other cell, or `None` for the outdoors.
    pub other: Option<CellId>,
    /// The lines along which it can be crossed, from the middle outwards. There is at least one.
    lanes: Vec<Lane>,
}

impl Doorway {
    /// Every doorway of a landblock. The physics world must hold the landblock, and should hold its neighbours.
    pub fn all_in(physics_world: &PhysicsWorld, id: LandblockId) -> Vec<Self> {
        let Some(block) = physics_world.block(id) else { return Vec::new() };
        let mut doorways = Vec::new();
        for own in block.landblock.indoor_cells() {
            for portal in &own.portals {
                let Some((cell, other)) = cells_joined(&block.landblock, own, portal) else { continue };
                let lanes = Surroundings::new(physics_world, block, own, portal).lanes();
                if !lanes.is_empty() {
                    doorways.push(Self { cell, other, lanes });
                }
            }
        }
        doorways
    }

    /// The point at this distance past the middle of the threshold. From a building, that is outwards.
    pub fn past_threshold(&self, metres: f32) -> Position {
        let Lane { threshold, forward } = self.lanes[0];
        Position { cell: self.cell, frame: Frame::at(threshold + forward * metres) }
    }

    /// Walks a human through the doorway in both directions.
    pub fn try_out(&self, physics_world: &PhysicsWorld) -> Result<(), Blockage> {
        if self.lanes.iter().any(|lane| trial::can_cross(physics_world, self.cell, *lane)) {
            return Ok(());
        }
        Err(trial::blockage(physics_world, self.cell, self.lanes[0]))
    }
}

/// Both cells of a pair have a portal for the opening between them. This gives the pair for one of the two alone.
fn cells_joined(landblock: &Landblock, own: &IndoorCell, portal: &Portal) -> Option<(CellId, Option<CellId>)> {
    let Some(other) = portal.leads_to else { return Some((own.id, None)) };
    let other = landblock.indoor_cell(other)?;
    if other.id <= own.id && other.portals.iter().any(|back| back.leads_to == Some(own.id)) {
        return None;
    }
    let is_smaller = own.bounds().radius() <= other.bounds().radius();
    Some(if is_smaller { (own.id, Some(other.id)) } else { (other.id, Some(own.id)) })
}

impl fmt::Display for Doorway {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vec3 { x, y, z } = self.lanes[0].threshold;
        write!(f, "doorway {} [{x:.1} {y:.1} {z:.1}] to ", self.cell)?;
        match self.other {
            Some(other) => write!(f, "{other}"),
            None => f.write_str("the outdoors"),
        }
    }
}

/// What came of trying all doorways of one landblock.
#[derive(Debug, Clone)]
pub struct DoorwaySurvey {
    pub landblock: LandblockId,
    /// How many were tried, or `None` if the landblock cannot be read.
    pub tried: Option<usize>,
    pub blocked: Vec<(Doorway, Blockage)>,
}

impl DoorwaySurvey {
    /// Surveys landblocks on all cores, as the dats have them: with none of a server's objects.
    pub fn of_each(blocks: &CollisionBlocks, landblocks: &[LandblockId]) -> Vec<Self> {
        let survey = |physics_world: &mut PhysicsWorld, &landblock: &LandblockId| {
            physics_world.centre_on(blocks, landblock);
            let doorways = Doorway::all_in(physics_world, landblock);
            let tried = physics_world.block(landblock).map(|_| doorways.len());
            let blocked = doorways.into_iter().filter_map(|doorway| {
                let blockage = doorway.try_out(physics_world).err()?;
                Some((doorway, blockage))
            });
            Self { landblock, tried, blocked: blocked.collect() }
        };
        landblocks.par_iter().map_init(PhysicsWorld::default, survey).collect()
    }
}
