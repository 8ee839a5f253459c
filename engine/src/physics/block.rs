//! A landblock made ready to collide with. It is immutable, and shared by every physics world that holds it.

use super::obstacle::Obstacle;
use crate::land::{Assets, Cache, Landblock};
use crate::space::{CellId, EntityId, LandblockId};
use std::sync::Arc;

/// A landblock with the collision shapes of its buildings and fixtures.
pub struct CollisionBlock {
    pub landblock: Arc<Landblock>,
    /// One for each of the landblock's buildings.
    pub(super) shells: Vec<Option<Obstacle>>,
    pub(super) fixtures: Vec<Arc<Obstacle>>,
    /// By cell number, the fixtures that collide in each of this landblock's own cells, oldest first.
    shadows: Vec<Vec<Arc<Obstacle>>>,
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
                shadows[number].push(fixture.clone());
            }
        }
        Self { landblock, shells, fixtures, shadows }
    }

    #[inline]
    pub(super) fn fixtures_in(&self, cell: CellId) -> &[Arc<Obstacle>] {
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
}

impl CollisionBlocks {
    pub fn new(assets: Arc<Assets>) -> Arc<Self> {
        Arc::new(Self { assets, cache: Cache::default() })
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    /// `None` if the dats have no such landblock.
    pub fn get(&self, id: LandblockId) -> Option<Arc<CollisionBlock>> {
        self.cache.get_or_build(id, || self.assets.landblock(id).map(CollisionBlock::new))
    }
}
