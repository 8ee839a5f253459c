//! Everything that stands in one landblock.

use super::{Assets, IndoorCell, Model, Terrain, scenery};
use crate::dat::DataId;
use crate::dat::records::{BuildingPortal, LandBlockInfo, OUTDOORS, StaticObject};
use crate::space::{Aabb, CellId, EntityId, Frame, LandblockId, Position};
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FixtureKind {
    Building = 1,
    Outdoor = 2,
    Scenery = 3,
    Indoor = 4,
}

impl FixtureKind {
    /// In hex, an id reads as the kind, the landblock, and six digits of the object's place in that list.
    fn id(self, landblock: LandblockId, index: usize) -> EntityId {
        EntityId((self as u64) << 40 | u64::from(landblock.0) << 24 | index as u64 & 0xFF_FFFF)
    }

    pub(crate) fn has(self, id: EntityId) -> bool {
        id.0 >> 40 == self as u64
    }
}

/// An object that the dats place.
pub struct Fixture {
    pub id: EntityId,
    pub kind: FixtureKind,
    pub model_id: DataId,
    /// `None` if it cannot be read.
    pub model: Option<Arc<Model>>,
    pub position: Position,
    pub scale: f32,
}

impl Fixture {
    /// Whether it has a script or an animation.
    pub(crate) fn is_lively(&self) -> bool {
        self.model.as_ref().is_some_and(|it| it.setup.default_script.0 != 0 || it.setup.default_animation.0 != 0)
    }
}

pub struct Building {
    pub shell: Fixture,
    pub entrances: Vec<BuildingPortal>,
}

pub struct Landblock {
    pub terrain: Terrain,
    pub buildings: Vec<Building>,
    /// Outdoor statics, then scenery, then indoor statics.
    pub fixtures: Vec<Fixture>,
    /// By cell number from 0x100, with `None` where one cannot be read.
    rooms: Vec<Option<IndoorCell>>,
    /// For each land cell, an index into `buildings`.
    building_in: [Option<u16>; 64],
}

impl Landblock {
    pub(super) fn load(assets: &Assets, terrain: Terrain) -> Self {
        let id = terrain.id;
        let info = terrain.has_objects.then(|| assets.read(LandBlockInfo::id_of(id))).flatten().unwrap_or_default();
        let place = |kind: FixtureKind, index, object: StaticObject, room: Option<CellId>| {
            let frame: Frame = object.frame.sanitised();
            let cell = room.or_else(|| id.land_cell_at(frame.origin).filter(|cell| cell.landblock() == id))?;
            let (model_id, model, position) = (object.id, assets.model(object.id), Position { cell, frame });
            Some(Fixture { id: kind.id(id, index), kind, model_id, model, position, scale: 1.0 })
        };

        let mut building_in = [None; 64];
        let mut buildings = Vec::new();
        for (index, building) in info.buildings.into_iter().enumerate() {
            let object = StaticObject { id: building.model_id, frame: building.frame };
            let Some(shell) = place(FixtureKind::Building, index, object, None) else { continue };
            building_in[usize::from(shell.position.cell.index() - 1)] = Some(buildings.len() as u16);
            buildings.push(Building { shell, entrances: building.portals });
        }
        let numbers = (CellId::FIRST_INDOORS..0xFFFE).take(info.num_cells as usize);
        let rooms: Vec<Option<IndoorCell>> = numbers.map(|number| IndoorCell::load(assets, id.cell(number))).collect();

        let outdoors = info.objects.into_iter().enumerate();
        let mut fixtures: Vec<_> =
            outdoors.filter_map(|(index, it)| place(FixtureKind::Outdoor, index, it, None)).collect();
        let grown = scenery::grow(assets, &terrain, |cell| building_in[usize::from(cell.index() - 1)].is_some());
        fixtures.extend(grown.into_iter().enumerate().map(|(index, plant)| Fixture {
            id: FixtureKind::Scenery.id(id, index),
            kind: FixtureKind::Scenery,
            model_id: plant.model.id,
            model: Some(plant.model),
            position: Position { cell: plant.cell, frame: plant.frame },
            scale: plant.scale,
        }));
        let furniture = rooms
            .iter()
            .flatten()
            .flat_map(|room| room.record.static_objects.iter().flatten().map(|object| (*object, Some(room.id))));
        fixtures.extend(
            furniture.enumerate().filter_map(|(index, (it, room))| place(FixtureKind::Indoor, index, it, room)),
        );
        Self { terrain, buildings, fixtures, rooms, building_in }
    }

    #[inline]
    pub fn id(&self) -> LandblockId {
        self.terrain.id
    }

    /// Whether it is all rooms, none of which shows the landscape.
    pub fn is_dungeon(&self) -> bool {
        self.buildings.is_empty()
            && self.rooms().next().is_some()
            && !self.rooms().any(IndoorCell::is_seen_outside)
            && self.terrain.is_level()
    }

    /// Around its terrain or, for a dungeon, its rooms.
    pub fn bounds(&self) -> Aabb {
        if self.is_dungeon() {
            return Aabb::around(self.rooms().flat_map(|room| room.bounds().corners()));
        }
        Aabb::around((0..81).map(|index| self.terrain.vertex(glam::IVec2::new(index / 9, index % 9))))
    }

    pub fn rooms(&self) -> impl Iterator<Item = &IndoorCell> {
        self.rooms.iter().flatten()
    }

    #[inline]
    pub fn room(&self, cell: CellId) -> Option<&IndoorCell> {
        self.rooms.get(usize::from(cell.index().checked_sub(CellId::FIRST_INDOORS)?))?.as_ref()
    }

    /// The index of the building whose origin is in a land cell. It collides in that cell alone.
    #[inline]
    pub(crate) fn building_index(&self, cell: CellId) -> Option<usize> {
        self.building_in.get(usize::from(cell.index()).wrapping_sub(1)).copied().flatten().map(usize::from)
    }

    /// The rooms that a building's doors lead into, each with the index of that door among the room's doorways.
    #[inline]
    pub fn entrances(&self, building: usize) -> impl Iterator<Item = (usize, &IndoorCell)> {
        let doors = self.buildings[building].entrances.iter().filter(|door| door.other_portal_id != OUTDOORS);
        doors.filter_map(|door| Some((door.other_portal_id.into(), self.room(self.id().cell(door.other_cell_id))?)))
    }

    pub(crate) fn has_cell(&self, cell: CellId) -> bool {
        (1..=64).contains(&cell.index()) || self.room(cell).is_some()
    }

    /// Buildings' shells, then all other fixtures.
    pub fn all_fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.buildings.iter().map(|building| &building.shell).chain(&self.fixtures)
    }
}
