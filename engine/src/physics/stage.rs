//! The part of the world that one player's physics knows: some landblocks, and the live objects in them.

use super::cells::CellList;
use super::obstacle::Obstacle;
use super::{Block, Blocks, LiveObject};
use crate::land::{FixtureKind, Landblock};
use crate::probe::Source;
use crate::space::{Aabb, CellId, Frame, Guid, LandblockId, Location, Position, Sphere};
use glam::Vec3;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default, Clone)]
pub struct PhysicsWorld {
    blocks: FxHashMap<LandblockId, Arc<Block>>,
    live: FxHashMap<Guid, Arc<Obstacle>>,
    /// What collides in a cell without being a fixture of its landblock: live objects, and neighbours' fixtures.
    visitors: FxHashMap<CellId, Vec<Arc<Obstacle>>>,
}

/// The cells that a sphere touches.
#[derive(Debug)]
pub struct Touched {
    pub cells: Vec<CellId>,
    /// The one that holds its centre. Rooms win over land cells.
    pub holder: Option<CellId>,
}

impl PhysicsWorld {
    pub fn add_block(&mut self, block: Arc<Block>) {
        let id = block.landblock.id();
        self.remove_block(id);
        block.fixtures.iter().for_each(|fixture| self.add_visitor(fixture, Some(id)));
        self.blocks.insert(id, block);
    }

    pub(crate) fn remove_block(&mut self, id: LandblockId) {
        for fixture in self.blocks.remove(&id).iter().flat_map(|block| &block.fixtures) {
            self.remove_visitor(fixture);
        }
    }

    /// Holds the landblocks that a mover in `centre` can reach, and no others. Says whether any came or went.
    pub fn centre_on(&mut self, blocks: &Blocks, centre: LandblockId) -> bool {
        let far: Vec<_> = self.blocks.keys().copied().filter(|id| id.distance(centre) > 1).collect();
        let wanted = centre.surroundings(1).filter(|id| !self.blocks.contains_key(id));
        let near: Vec<_> = wanted.filter_map(|id| blocks.get(id)).collect();
        let has_changed = !far.is_empty() || !near.is_empty();
        far.into_iter().for_each(|id| self.remove_block(id));
        near.into_iter().for_each(|block| self.add_block(block));
        has_changed
    }

    #[inline]
    pub fn block(&self, id: LandblockId) -> Option<&Arc<Block>> {
        self.blocks.get(&id)
    }

    pub fn landblock(&self, id: LandblockId) -> Option<&Landblock> {
        self.block(id).map(|block| &*block.landblock)
    }

    /// Adds a live object, or moves it. Says whether its landblock is there to hold it.
    pub fn put(&mut self, object: &LiveObject<'_>) -> bool {
        self.remove(object.guid);
        let Some(landblock) = self.landblock(object.position.cell.landblock()) else { return false };
        let obstacle = Arc::new(Obstacle::of_live(landblock, object));
        self.add_visitor(&obstacle, None);
        self.live.insert(object.guid, obstacle);
        true
    }

    pub fn remove(&mut self, guid: Guid) {
        if let Some(obstacle) = self.live.remove(&guid) {
            self.remove_visitor(&obstacle);
        }
    }

    /// The cells in which a live object collides.
    pub fn shadows_of(&self, guid: Guid) -> &[CellId] {
        self.live.get(&guid).map_or(&[], |obstacle| &obstacle.shadows)
    }

    /// Every part that can be run into, in order of id.
    pub fn sources(&self) -> Vec<Source> {
        let mut sources: Vec<Source> = self.obstacles().flat_map(Obstacle::sources).collect();
        sources.sort_by_key(|source| source.part);
        sources
    }

    /// Boxes around what stands outdoors in a landblock, but for its scenery, which is sparse.
    pub(crate) fn clutter(&self, id: LandblockId) -> impl Iterator<Item = Aabb> {
        let fixtures = self.block(id).into_iter().flat_map(|block| block.obstacles());
        let obstacles =
            fixtures.filter(|it| !FixtureKind::Scenery.has(it.id)).chain(self.live.values().map(Arc::as_ref));
        let is_here = move |it: &&Obstacle| it.position.cell.landblock() == id && !it.position.cell.is_indoors();
        obstacles.filter(is_here).filter(|it| !it.shapes.is_empty()).map(|it| it.bounds)
    }

    /// Fixtures and live objects, in no order.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.blocks.values().flat_map(|block| block.obstacles()).chain(self.live.values().map(Arc::as_ref))
    }

    fn add_visitor(&mut self, obstacle: &Arc<Obstacle>, home: Option<LandblockId>) {
        for cell in obstacle.shadows.iter().filter(|cell| Some(cell.landblock()) != home && !obstacle.shapes.is_empty())
        {
            self.visitors.entry(*cell).or_default().push(obstacle.clone());
        }
    }

    fn remove_visitor(&mut self, obstacle: &Obstacle) {
        for cell in &obstacle.shadows {
            if let Some(visitors) = self.visitors.get_mut(cell) {
                visitors.retain(|visitor| visitor.id != obstacle.id);
                if visitors.is_empty() {
                    self.visitors.remove(cell);
                }
            }
        }
    }

    #[inline]
    pub(super) fn visitors_in(&self, cell: CellId) -> &[Arc<Obstacle>] {
        self.visitors.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The sphere is in the frame of the landblock of `from`.
    pub fn touched_cells(&self, from: CellId, sphere: Sphere) -> Touched {
        let (atlas, mut list) = (|id| self.landblock(id), CellList::default());
        list.search(&atlas, from, &[sphere]);
        Touched { holder: list.holder(&atlas, from.landblock(), sphere.origin), cells: list.cells.into_vec() }
    }

    /// Corrects the cell of a position, judged at `lift` above its origin. From a room, that is the room or one
    /// that is visible from it, else the land cell if the room is seen outside. From outdoors it is the land cell.
    pub fn locate(&self, position: &Position, lift: Vec3) -> Option<Position> {
        if position.cell.is_indoors() {
            let landblock = self.landblock(position.cell.landblock())?;
            let (room, point) = (landblock.room(position.cell)?, position.frame.to_global(lift));
            let mut nearby = std::iter::once(room).chain(room.visible().filter_map(|cell| landblock.room(cell)));
            if let Some(holder) = nearby.find(|room| room.contains(point)) {
                return Some(Position { cell: holder.id, ..*position });
            }
            if !room.is_seen_outside() {
                return None;
            }
        }
        position.outdoors().filter(|outdoors| self.block(outdoors.cell.landblock()).is_some())
    }

    /// The position that a location means, if its landblock is here.
    pub fn resolve(&self, location: Location) -> Option<Position> {
        let (position, terrain) = (location.position(), &self.landblock(location.position().cell.landblock())?.terrain);
        let on_ground =
            Frame { origin: position.frame.origin.with_z(terrain.height_at(position.frame.origin)), ..position.frame };
        Some(if matches!(location, Location::Exact(_)) { position } else { Position { frame: on_ground, ..position } })
    }
}
