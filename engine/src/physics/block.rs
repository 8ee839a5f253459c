//! A landblock made ready to collide with. It is immutable, and shared by every physics world that holds it.

use super::BuildingFault;
use super::obstacle::{LocalSpace, Obstacle, Shadow};
use crate::land::{Assets, Cache, IndoorCell, Landblock};
use crate::space::{CellId, EntityId, Frame, LandblockId};
use std::sync::Arc;

/// A landblock with the collision shapes of its buildings and fixtures.
pub struct CollisionBlock {
    pub landblock: Arc<Landblock>,
    /// One for each of the landblock's buildings.
    pub(super) shells: Vec<Option<Obstacle>>,
    pub(super) fixtures: Vec<Arc<Obstacle>>,
    /// By cell number, the fixtures that collide in each of this landblock's own cells, oldest first.
    shadows: Vec<Vec<Shadow>>,
    /// Where the tree of each indoor cell is, by cell number from 0x100.
    spaces: Vec<LocalSpace>,
}

impl CollisionBlock {
    fn new(landblock: Arc<Landblock>) -> Self {
        let shells =
            landblock.buildings.iter().map(|building| Obstacle::of_fixture(&landblock, &building.shell)).collect();
        let fixtures = landblock.fixtures.iter().filter_map(|fixture| Obstacle::of_fixture(&landblock, fixture));
        let fixtures: Vec<Arc<Obstacle>> = fixtures.map(Arc::new).collect();
        let mut shadows: Vec<Vec<_>> = Vec::new();
        for fixture in fixtures.iter().filter(|fixture| !fixture.shapes.is_empty()) {
            for cell in fixture.shadows.iter().filter(|cell| cell.landblock() == landblock.id()) {
                let number = usize::from(cell.index());
                shadows.resize_with(shadows.len().max(number + 1), Vec::new);
                shadows[number].push(Shadow::new(fixture.clone(), *cell));
            }
        }
        let last = landblock.indoor_cells().last().map_or(0, |indoor_cell| indoor_cell.id.index());
        let space_of = |number| {
            let indoor_cell = landblock.indoor_cell(landblock.id().cell(number));
            LocalSpace::new(&indoor_cell.map_or(Frame::IDENTITY, |indoor_cell| indoor_cell.frame), 1.0)
        };
        let spaces = (CellId::FIRST_INDOORS..=last).map(space_of).collect();
        Self { landblock, shells, fixtures, shadows, spaces }
    }

    /// The cell must be one of this landblock's.
    #[inline]
    pub(super) fn space_of(&self, indoor_cell: &IndoorCell) -> &LocalSpace {
        &self.spaces[usize::from(indoor_cell.id.index() - CellId::FIRST_INDOORS)]
    }

    #[inline]
    pub(super) fn fixtures_in(&self, cell: CellId) -> &[Shadow] {
        self.shadows.get(usize::from(cell.index())).map_or(&[], Vec::as_slice)
    }

    /// The cells in which a fixture collides.
    pub fn shadows_of(&self, id: EntityId) -> Option<&[CellId]> {
        self.obstacles().find(|obstacle| obstacle.id == id).map(|obstacle| obstacle.shadows.as_slice())
    }

    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.shells.iter().flatten().chain(self.fixtures.iter().map(Arc::as_ref))
    }
}

/// Builds blocks on demand, and shares them across the whole process.
pub struct CollisionBlocks {
    assets: Arc<Assets>,
    cache: Cache<LandblockId, CollisionBlock>,
    fault: Option<BuildingFault>,
}

impl CollisionBlocks {
    pub fn new(assets: Arc<Assets>) -> Arc<Self> {
        Arc::new(Self { assets, cache: Cache::default(), fault: None })
    }

    /// For tests: blocks whose buildings collide wrongly.
    #[cfg(feature = "sandbox")]
    pub fn with_fault(assets: Arc<Assets>, fault: BuildingFault) -> Arc<Self> {
        Arc::new(Self { assets, cache: Cache::default(), fault: Some(fault) })
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// `None` if the dats have no such landblock.
    pub fn get(&self, id: LandblockId) -> Option<Arc<CollisionBlock>> {
        self.cache.get_or_build(id, || {
            let mut block = CollisionBlock::new(self.assets.landblock(id)?);
            if let Some(fault) = self.fault {
                for shell in block.shells.iter_mut().flatten() {
                    fault.apply(shell);
                }
            }
            Some(block)
        })
    }
}
