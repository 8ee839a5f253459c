//! The sandbox with each cause of a blocked doorway planted in it.

use acdream_engine::dat::records::{EnvCell, Keyframe, LandBlockInfo, Placement, Setup, StaticObject};
use acdream_engine::dat::{DataId, Id};
use acdream_engine::physics::{BuildingFault, CollisionBlocks, Doorway, Mover, PhysicsWorld};
use acdream_engine::sandbox::{DUNGEON, TOWN};
use acdream_engine::space::{CellId, Frame, LandblockId, Position, heading_along};
use acdream_tests::patch::{Patch, original};
use acdream_tests::simulation::sandbox_blocks;
use glam::Vec3;
use rand::{RngExt, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};
use std::sync::Arc;

const TABLE: DataId = DataId(0x0200_0010);
const BARREL: DataId = DataId(0x0200_0016);
const CRATE: DataId = DataId(0x0200_0017);
const FENCE: DataId = DataId(0x0200_0018);
const PILLAR: DataId = DataId(0x0200_001B);
const OAK: DataId = DataId(0x0200_0080);
/// The ids of the Setups that stand in for the town's buildings begin here.
const FIRST_NEW_SETUP: u32 = 0x0200_0F00;
/// The cell of the one doorway in which the server has a door.
pub(super) const DOOR_FRAME: CellId = CellId(0xA9B4_0114);

/// A doorway's middle, and the way through it, which from a building is outwards.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub cell: CellId,
    pub middle: Vec3,
    pub forward: Vec3,
    pub is_outer: bool,
}

impl Passage {
    pub(super) fn point(&self, ahead: f32, aside: f32) -> Vec3 {
        self.middle + self.forward * ahead + self.forward.cross(Vec3::Z) * aside
    }

    fn heading(&self) -> f32 {
        heading_along(self.forward)
    }
}

pub(super) struct World {
    /// What the client collides with, faults and all.
    pub blocks: Arc<CollisionBlocks>,
    /// The same dats with no fault, as `--dats` reads them.
    pub dats: Arc<CollisionBlocks>,
    pub physics: PhysicsWorld,
}

fn loaded(blocks: &CollisionBlocks) -> PhysicsWorld {
    let mut physics = PhysicsWorld::default();
    physics.centre_on(blocks, TOWN);
    physics.add_block(blocks.get(DUNGEON).unwrap());
    physics
}

impl World {
    fn new(dats: Arc<CollisionBlocks>, fault: Option<BuildingFault>) -> Self {
        let blocks = fault.map_or(dats.clone(), |fault| CollisionBlocks::with_fault(dats.assets().clone(), fault));
        Self { physics: loaded(&blocks), blocks, dats }
    }

    pub(super) fn healthy() -> Self {
        Self::new(sandbox_blocks(), None)
    }

    pub(super) fn with_visual_bounds() -> Self {
        Self::new(sandbox_blocks(), Some(BuildingFault::VisualBounds))
    }

    /// Each building's tree is queried a little to one side, or the wrong way round.
    pub(super) fn with_displaced_trees(random: &mut Random) -> Self {
        let side = *[-1.0, 1.0].choose(random).unwrap();
        let aside = Frame::at(Vec3::X * side * random.random_range(0.8..3.0));
        let error = if random.random_bool(0.25) { Frame::facing(Vec3::ZERO, 180.0) } else { aside };
        Self::new(sandbox_blocks(), Some(BuildingFault::Displaced(error)))
    }

    /// Each building has a later part across each of its doors. That blocks nothing, unless every part collides.
    pub(super) fn with_parts_in_doors(passages: &[Passage], collide: bool, random: &mut Random) -> Self {
        let fence = original::<Setup>(Id::new(FENCE.0)).parts[0];
        let mut town: LandBlockInfo = original(LandBlockInfo::id_of(TOWN));
        let sites: Vec<Vec3> = town.buildings.iter().map(|building| building.frame.origin).collect();
        let mut patch = Patch::default();
        for (id, building) in (FIRST_NEW_SETUP..).zip(&mut town.buildings) {
            let site = building.frame;
            let is_own = |passage: &&Passage| {
                let distance = |site: &Vec3| site.distance(passage.middle);
                passage.is_outer && sites.iter().all(|other| distance(other) >= distance(&site.origin))
            };
            let mut parts = vec![building.model_id.typed()];
            let mut frames = vec![Frame::IDENTITY];
            for passage in passages.iter().filter(is_own) {
                let origin = passage.point(random.random_range(-0.1..0.5), random.random_range(-0.5..0.5));
                parts.push(fence);
                frames.push(Frame::facing(site.to_local(origin), passage.heading() - site.heading()));
            }
            let placement_frames = [(Placement::Default, Keyframe { frames, hooks: Vec::new() })].into_iter().collect();
            patch = patch.put(id, Setup { id: DataId(id), parts, placement_frames, ..Setup::default() });
            building.model_id = DataId(id);
        }
        Self::new(patch.put(town.id.0, town).blocks(), collide.then_some(BuildingFault::EveryPart))
    }

    /// Something stands in each doorway, a little off its middle and turned any way.
    pub(super) fn with_statics_in_doors(passages: &[Passage], random: &mut Random) -> Self {
        let mut town: LandBlockInfo = original(LandBlockInfo::id_of(TOWN));
        let mut patch = Patch::default();
        let mut planted = Vec::new();
        for passage in passages {
            if planted.contains(&passage.cell) {
                continue;
            }
            planted.push(passage.cell);
            let id = *[TABLE, BARREL, CRATE, FENCE, PILLAR, OAK].choose(random).unwrap();
            let ahead = random.random_range(-0.4..0.4);
            let turn = if id == FENCE { random.random_range(-10.0..10.0) } else { random.random_range(0.0..360.0) };
            let frame = Frame::facing(passage.point(ahead, random.random_range(-0.3..0.3)), passage.heading() + turn);
            let object = StaticObject { id, frame };
            if passage.is_outer && ahead > 0.0 {
                town.objects.push(object);
            } else {
                let furnish = |cell: &mut EnvCell| cell.static_objects.get_or_insert_default().push(object);
                patch = patch.change(Id::new(passage.cell.0), furnish);
            }
        }
        Self::new(patch.put(town.id.0, town).blocks(), None)
    }

    /// Every doorway of the town and the crypt, the outer ones first.
    pub(super) fn passages(&self) -> Vec<Passage> {
        let doorways = [TOWN, DUNGEON].into_iter().flat_map(|id| Doorway::all_in(&self.physics, id));
        let passage = |doorway: Doorway| {
            let [middle, beyond] = [0.0, 1.0].map(|metres| doorway.past_threshold(metres).frame.origin);
            Passage { cell: doorway.cell, middle, forward: beyond - middle, is_outer: doorway.other.is_none() }
        };
        let mut passages: Vec<Passage> = doorways.map(passage).collect();
        passages.sort_by_key(|passage| !passage.is_outer);
        passages
    }

    /// Where a human stands at a point, if there is room just there.
    pub(super) fn standing(&self, id: LandblockId, point: Vec3) -> Option<Position> {
        let room = self.physics.landblock(id)?.indoor_cells().find(|cell| cell.contains(point + Vec3::Z * 0.5));
        let cell = room.map(|room| room.id).or(id.land_cell_at(point).filter(|_| id == TOWN))?;
        let wanted = Position { cell, frame: Frame::at(point + Vec3::Z * 0.05) };
        let placed = self.physics.place(&Mover::HUMAN, &wanted).filter(|placed| placed.is_on_walkable())?.position;
        (placed.offset_to(&wanted).length() < 0.25).then_some(placed)
    }
}
