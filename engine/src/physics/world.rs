//! The part of the world that one player's physics knows: some landblocks, and the live objects in them.

use super::cells::CellArray;
use super::obstacle::{Obstacle, Shadow};
use super::{CollisionBlock, CollisionBlocks, LiveObject};
use crate::land::{FixtureKind, Landblock};
use crate::probe::Source;
use crate::space::{Aabb, CellId, Frame, Guid, LandblockId, Location, Position, Sphere};
use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The landblocks and live objects that a mover can run into.
#[derive(Default, Clone)]
pub struct PhysicsWorld {
    blocks: FxHashMap<LandblockId, Arc<CollisionBlock>>,
    live: FxHashMap<Guid, Arc<Obstacle>>,
    /// What collides in a cell without being a fixture of its landblock: live objects, and neighbours' fixtures.
    shadow_objects: FxHashMap<CellId, Vec<Shadow>>,
    /// The cells of the houses that the player may not enter.
    barred: FxHashSet<CellId>,
}

/// The cells that a sphere touches.
#[derive(Debug)]
pub struct TouchedCells {
    pub cells: Vec<CellId>,
    /// The one that holds its centre. Indoor cells win over land cells.
    pub holder: Option<CellId>,
}

impl PhysicsWorld {
    /// Adds a landblock, in place of any earlier copy of it.
    pub fn add_block(&mut self, block: Arc<CollisionBlock>) {
        let id = block.landblock.id();
        self.remove_block(id);
        for fixture in &block.fixtures {
            self.add_shadows(fixture, Some(id));
        }
        self.blocks.insert(id, block);
    }

    fn remove_block(&mut self, id: LandblockId) {
        let Some(block) = self.blocks.remove(&id) else { return };
        for fixture in &block.fixtures {
            self.remove_shadows(fixture);
        }
    }

    /// Holds the landblocks that a mover in `centre` can reach, and no others. Says whether any came or went.
    pub fn centre_on(&mut self, blocks: &CollisionBlocks, centre: LandblockId) -> bool {
        self.hold(blocks, centre, 1)
    }

    /// As [`Self::centre_on`], but nobody walks out of a dungeon, whose neighbours are often other large dungeons.
    pub fn centre_on_cell(&mut self, blocks: &CollisionBlocks, cell: CellId) -> bool {
        let centre = cell.landblock();
        let block = self.block(centre).cloned().or_else(|| blocks.get(centre));
        let is_in_dungeon = cell.is_indoors() && block.as_ref().is_some_and(|block| block.landblock.is_dungeon());
        self.hold(blocks, centre, if is_in_dungeon { 0 } else { 1 })
    }

    fn hold(&mut self, blocks: &CollisionBlocks, centre: LandblockId, reach: i32) -> bool {
        let far: Vec<_> = self.blocks.keys().copied().filter(|id| id.distance(centre) > reach).collect();
        let wanted = centre.surroundings(reach).filter(|id| !self.blocks.contains_key(id));
        let near: Vec<_> = wanted.filter_map(|id| blocks.get(id)).collect();
        let has_changed = !far.is_empty() || !near.is_empty();
        for id in far {
            self.remove_block(id);
        }
        for block in near {
            self.add_block(block);
        }
        has_changed
    }

    #[inline]
    pub fn block(&self, id: LandblockId) -> Option<&Arc<CollisionBlock>> {
        self.blocks.get(&id)
    }

    /// The block that has a cell, if there is such a cell.
    #[inline]
    pub(super) fn block_with(&self, cell: CellId) -> Option<&CollisionBlock> {
        self.block(cell.landblock()).map(Arc::as_ref).filter(|block| block.landblock.has_cell(cell))
    }

    pub fn landblock(&self, id: LandblockId) -> Option<&Landblock> {
        self.block(id).map(|block| &*block.landblock)
    }

    /// Bars the cells of these houses, and no others, to movers that heed barriers.
    pub(crate) fn bar_houses(&mut self, is_shut: impl Fn(Guid) -> bool) {
        let restricted = self.blocks.values().flat_map(|block| &block.landblock.restrictions);
        self.barred.clear();
        self.barred.extend(restricted.filter(|(_, house)| is_shut(*house)).map(|(cell, _)| *cell));
    }

    /// Whether a barrier lies between two cells. Whoever is inside one may move about, and leave.
    #[inline]
    pub(super) fn is_barred(&self, from: CellId, to: CellId) -> bool {
        from != to && self.barred.contains(&to) && !self.barred.contains(&from)
    }

    /// Adds a live object, or moves it. Says whether its landblock is there to hold it.
    pub fn put(&mut self, object: &LiveObject<'_>) -> bool {
        self.remove(object.guid);
        let Some(landblock) = self.landblock(object.position.cell.landblock()) else { return false };
        let obstacle = Arc::new(Obstacle::of_live(landblock, object));
        self.add_shadows(&obstacle, None);
        self.live.insert(object.guid, obstacle);
        true
    }

    /// Removes a live object, if it is there.
    pub fn remove(&mut self, guid: Guid) {
        if let Some(obstacle) = self.live.remove(&guid) {
            self.remove_shadows(&obstacle);
        }
    }

    pub(super) fn live_object(&self, guid: Guid) -> Option<&Obstacle> {
        self.live.get(&guid).map(Arc::as_ref)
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
        let fixtures = fixtures.filter(|fixture| !FixtureKind::Scenery.has(fixture.id));
        let obstacles = fixtures.chain(self.live.values().map(Arc::as_ref));
        let is_here = move |cell: CellId| cell.landblock() == id && !cell.is_indoors();
        obstacles
            .filter(move |obstacle| is_here(obstacle.position.cell) && !obstacle.shapes.is_empty())
            .map(|obstacle| obstacle.bounds)
    }

    /// Fixtures and live objects, in no order.
    pub(super) fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.blocks.values().flat_map(|block| block.obstacles()).chain(self.live.values().map(Arc::as_ref))
    }

    fn add_shadows(&mut self, obstacle: &Arc<Obstacle>, home: Option<LandblockId>) {
        if obstacle.shapes.is_empty() {
            return;
        }
        for cell in obstacle.shadows.iter().filter(|cell| Some(cell.landblock()) != home) {
            self.shadow_objects.entry(*cell).or_default().push(Shadow::new(obstacle.clone(), *cell));
        }
    }

    fn remove_shadows(&mut self, obstacle: &Obstacle) {
        for cell in &obstacle.shadows {
            if let Some(shadow_objects) = self.shadow_objects.get_mut(cell) {
                shadow_objects.retain(|other| other.obstacle.id != obstacle.id);
                if shadow_objects.is_empty() {
                    self.shadow_objects.remove(cell);
                }
            }
        }
    }

    #[inline]
    pub(super) fn shadow_objects_in(&self, cell: CellId) -> &[Shadow] {
        self.shadow_objects.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The cells that a sphere reaches from `from`. It is in the frame of that cell's landblock.
    pub fn touched_cells(&self, from: CellId, sphere: Sphere) -> TouchedCells {
        let mut list = CellArray::default();
        let holder = list.find_cell_list(|id| self.landblock(id), from, &[sphere.into()]);
        TouchedCells { holder, cells: list.cells.into_vec() }
    }

    /// Corrects the cell of a position, judged at `lift` above its origin. From an indoor cell, that is the same cell
    /// or one that is visible from it, else the land cell if the indoor cell is seen outside. From outdoors it is the
    /// land cell.
    #[doc(alias = "AdjustPosition")]
    pub fn locate(&self, position: &Position, lift: Vec3) -> Option<Position> {
        if position.cell.is_indoors() {
            let landblock = self.landblock(position.cell.landblock())?;
            let indoor_cell = landblock.indoor_cell(position.cell)?;
            let point = position.frame.to_global(lift);
            let mut nearby = std::iter::once(indoor_cell)
                .chain(indoor_cell.visible().filter_map(|cell| landblock.indoor_cell(cell)));
            if let Some(holder) = nearby.find(|indoor_cell| indoor_cell.contains(point)) {
                return Some(Position { cell: holder.id, ..*position });
            }
            if !indoor_cell.is_seen_outside() {
                return None;
            }
        }
        position.outdoors().filter(|outdoors| self.block(outdoors.cell.landblock()).is_some())
    }

    /// The position that a location means, if its landblock is here.
    pub fn resolve(&self, location: Location) -> Option<Position> {
        let position = location.position();
        let terrain = &self.landblock(position.cell.landblock())?.terrain;
        if matches!(location, Location::Exact(_)) {
            return Some(position);
        }
        let origin = position.frame.origin.with_z(terrain.height_at(position.frame.origin));
        Some(Position { frame: Frame { origin, ..position.frame }, ..position })
    }
}
