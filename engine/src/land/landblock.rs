//! Everything that stands in one landblock.

use super::terrain::{CELL_COUNT, all_vertices};
use super::{Assets, IndoorCell, Model, Terrain, scenery};
use crate::dat::DataId;
use crate::dat::records::{BuildingPortal, LandBlockInfo, OUTDOORS, StaticObject};
use crate::space::{Aabb, CellId, EntityId, Frame, Guid, LandblockId, Position};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Which of a landblock's lists a fixture comes from.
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

    /// The landblock that an id names, if it is a fixture's.
    pub fn landblock_of(id: EntityId) -> Option<LandblockId> {
        let kinds = [Self::Building, Self::Outdoor, Self::Scenery, Self::Indoor];
        kinds.iter().any(|kind| kind.has(id)).then_some(LandblockId((id.0 >> 24) as u16))
    }

    /// Whether an id is that of a fixture of this kind.
    pub fn has(self, id: EntityId) -> bool {
        id.0 >> 40 == self as u64
    }
}

/// An object that the dats place.
#[doc(alias = "StaticObject")]
pub struct Fixture {
    pub id: EntityId,
    pub kind: FixtureKind,
    pub model_id: DataId,
    /// `None` if the model cannot be read.
    pub model: Option<Arc<Model>>,
    pub position: Position,
    pub scale: f32,
}

impl Fixture {
    /// Whether it has a script, an animation or a motion table.
    pub(crate) fn is_animated(&self) -> bool {
        let setup = self.model.as_ref().map(|model| &model.setup);
        setup.is_some_and(|setup| {
            [setup.default_script.0, setup.default_animation.0, setup.default_motion_table.0] != [0; 3]
        })
    }
}

/// A building as it is seen from outside. Its inside is made of indoor cells.
pub struct Building {
    /// The outer walls and roof.
    pub shell: Fixture,
    /// The portals that lead into its indoor cells.
    pub entrances: Vec<BuildingPortal>,
}

/// A square of the world, 192 m on a side: its terrain, buildings, fixtures and indoor cells.
pub struct Landblock {
    pub terrain: Terrain,
    pub buildings: Vec<Building>,
    /// Outdoor statics, then scenery, then indoor statics.
    pub fixtures: Vec<Fixture>,
    /// The cells that belong to houses, each with its house.
    pub restrictions: Vec<(CellId, Guid)>,
    /// By cell number from 0x100, with `None` where one cannot be read.
    indoor_cells: Vec<Option<IndoorCell>>,
    /// How many indoor cells its record says that it has, which may be too few.
    cell_count: usize,
    /// For each land cell, an index into `buildings`.
    building_in: [Option<u16>; CELL_COUNT],
    is_dungeon: bool,
}

/// Retail ignores a landblock's count of rooms, which in 38 of them is too low. Most of the rooms
/// beyond it are leftovers, so only those are added that a doorway leads to.
fn add_rooms_beyond_count(
    assets: &Assets,
    id: LandblockId,
    buildings: &[Building],
    rooms: &mut Vec<Option<IndoorCell>>,
) {
    let first_beyond = usize::from(CellId::FIRST_INDOORS) + rooms.len();
    let is_beyond = |number: &u16| usize::from(*number) >= first_beyond && *number <= CellId::LAST_INDOORS;
    let entrances = buildings.iter().flat_map(|building| &building.entrances).map(|door| door.other_cell_id);
    let portals = rooms.iter().flatten().flat_map(|room| &room.record.cell_portals).map(|portal| portal.other_cell_id);
    let mut wanted: Vec<u16> = entrances.chain(portals).filter(is_beyond).collect();
    let mut tried = FxHashSet::default();
    while let Some(number) = wanted.pop() {
        if tried.insert(number)
            && let Some(room) = IndoorCell::load(assets, id.cell(number))
        {
            wanted.extend(room.record.cell_portals.iter().map(|portal| portal.other_cell_id).filter(is_beyond));
            let place = usize::from(number - CellId::FIRST_INDOORS);
            rooms.resize_with(rooms.len().max(place + 1), || None);
            rooms[place] = Some(room);
        }
    }
}

impl Landblock {
    pub(super) fn load(assets: &Assets, terrain: Terrain) -> Self {
        let id = terrain.id;
        let info = terrain.has_objects.then(|| assets.read(LandBlockInfo::id_of(id))).flatten().unwrap_or_default();
        let place = |kind: FixtureKind, index, object: StaticObject, indoor_cell: Option<CellId>| {
            let frame: Frame = object.frame.sanitised();
            let cell = indoor_cell.or_else(|| id.land_cell_at(frame.origin).filter(|cell| cell.landblock() == id))?;
            let model_id = object.id;
            let model = assets.model(object.id);
            let position = Position { cell, frame };
            Some(Fixture { id: kind.id(id, index), kind, model_id, model, position, scale: 1.0 })
        };

        let mut building_in = [None; CELL_COUNT];
        let mut buildings = Vec::new();
        for (index, building) in info.buildings.into_iter().enumerate() {
            let object = StaticObject { id: building.model_id, frame: building.frame };
            let Some(shell) = place(FixtureKind::Building, index, object, None) else { continue };
            building_in[usize::from(shell.position.cell.index() - 1)] = Some(buildings.len() as u16);
            buildings.push(Building { shell, entrances: building.portals });
        }
        let numbers = (CellId::FIRST_INDOORS..=CellId::LAST_INDOORS).take(info.num_cells as usize);
        let mut indoor_cells: Vec<Option<IndoorCell>> =
            numbers.map(|number| IndoorCell::load(assets, id.cell(number))).collect();
        let cell_count = indoor_cells.len();
        add_rooms_beyond_count(assets, id, &buildings, &mut indoor_cells);

        let outdoors = info.objects.into_iter().enumerate();
        let mut fixtures: Vec<_> =
            outdoors.filter_map(|(index, object)| place(FixtureKind::Outdoor, index, object, None)).collect();
        let grown = scenery::grow(assets, &terrain, |cell| building_in[usize::from(cell.index() - 1)].is_some());
        fixtures.extend(grown.into_iter().enumerate().map(|(index, plant)| Fixture {
            id: FixtureKind::Scenery.id(id, index),
            kind: FixtureKind::Scenery,
            model_id: plant.model.id,
            model: Some(plant.model),
            position: Position { cell: plant.cell, frame: plant.frame },
            scale: plant.scale,
        }));
        let indoors = indoor_cells.iter().flatten().flat_map(|indoor_cell| {
            indoor_cell.record.static_objects.iter().flatten().map(|object| (*object, indoor_cell.id))
        });
        for (index, (object, cell)) in indoors.enumerate() {
            fixtures.extend(place(FixtureKind::Indoor, index, object, Some(cell)));
        }
        let grounds = info.restriction_table.iter().flat_map(|table| table.iter()).map(|(cell, house)| (*cell, *house));
        let rooms = indoor_cells.iter().flatten().filter_map(|room| Some((room.id, room.record.restriction_obj?)));
        let restrictions = grounds.chain(rooms).collect();
        let rooms = || indoor_cells.iter().flatten();
        let is_sealed = rooms().next().is_some() && !rooms().any(IndoorCell::is_seen_outside);
        let is_dungeon = is_sealed && buildings.is_empty() && terrain.is_level();
        Self { terrain, buildings, fixtures, restrictions, indoor_cells, cell_count, building_in, is_dungeon }
    }

    #[inline]
    pub fn id(&self) -> LandblockId {
        self.terrain.id
    }

    /// Whether it is all indoor cells, none of which shows the landscape.
    pub fn is_dungeon(&self) -> bool {
        self.is_dungeon
    }

    /// The box around the terrain or, for a dungeon, around its indoor cells.
    pub fn bounds(&self) -> Aabb {
        if self.is_dungeon() {
            return Aabb::around(self.indoor_cells().flat_map(|indoor_cell| indoor_cell.bounds().corners()));
        }
        Aabb::around(all_vertices().map(|vertex| self.terrain.vertex(vertex)))
    }

    pub fn indoor_cells(&self) -> impl Iterator<Item = &IndoorCell> {
        self.indoor_cells.iter().flatten()
    }

    /// Looks only at the low half of `cell`, so the caller must have the right landblock.
    #[inline]
    pub fn indoor_cell(&self, cell: CellId) -> Option<&IndoorCell> {
        self.indoor_cells.get(usize::from(cell.index().checked_sub(CellId::FIRST_INDOORS)?))?.as_ref()
    }

    /// The index of the building whose origin is in a land cell. It collides in that cell alone.
    #[inline]
    pub(crate) fn building_index(&self, cell: CellId) -> Option<usize> {
        self.building_in.get(usize::from(cell.index()).wrapping_sub(1)).copied().flatten().map(usize::from)
    }

    /// The cells that a building's doors lead into, each with the index of that door among the cell's portals.
    #[inline]
    pub fn entrances(&self, building: usize) -> impl Iterator<Item = (usize, &IndoorCell)> {
        let doors = self.buildings[building].entrances.iter().filter(|door| door.other_portal_id != OUTDOORS);
        doors.filter_map(|door| {
            Some((door.other_portal_id.into(), self.indoor_cell(self.id().cell(door.other_cell_id))?))
        })
    }

    /// Whether an indoor cell's number is past those that the landblock's record counts.
    pub fn is_beyond_count(&self, cell: CellId) -> bool {
        cell.index().checked_sub(CellId::FIRST_INDOORS).is_some_and(|place| usize::from(place) >= self.cell_count)
    }

    pub(crate) fn has_cell(&self, cell: CellId) -> bool {
        (1..=CELL_COUNT as u16).contains(&cell.index()) || self.indoor_cell(cell).is_some()
    }

    /// Buildings' shells, then all other fixtures.
    pub fn all_fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.buildings.iter().map(|building| &building.shell).chain(&self.fixtures)
    }
}
