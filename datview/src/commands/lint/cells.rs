//! Portals that lead nowhere, and a landblock's records that do not agree on which of them there are.

use super::finding::{Check, Problem};
use acdream_engine::dat::records::{EnvCell, Environment, LandBlock, LandBlockInfo, OUTDOORS, StaticObject};
use acdream_engine::dat::{DatKind, DataId, Dats, Id, RecordKind};
use acdream_engine::space::{CellId, LandblockId};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The ids of the polygons of each structure of an Environment. `None` if that cannot be read.
type Polygons = Option<Arc<FxHashMap<u32, Vec<u16>>>>;

/// The Environments that have been looked at, as many cells share them.
#[derive(Default)]
pub(super) struct Shapes(Mutex<FxHashMap<Id<Environment>, Polygons>>);

impl Shapes {
    fn polygons(&self, dats: &Dats, id: Id<Environment>) -> Polygons {
        let read = || {
            let cells = dats.get(id).ok()?.cells;
            let ids = cells.iter().map(|(key, cell)| (*key, cell.polygons.iter().map(|(id, _)| *id).collect()));
            Some(Arc::new(ids.collect()))
        };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(id).or_insert_with(read).clone()
    }
}

pub(super) fn of_terrain(dats: &Dats, landblock: LandblockId, terrain: &LandBlock) -> Option<Problem> {
    let info = LandBlockInfo::id_of(landblock);
    let is_empty = |info: LandBlockInfo| info.num_cells == 0 && info.objects.is_empty() && info.buildings.is_empty();
    let cause = match (terrain.has_objects, dats.contains(DatKind::Cell, info.untyped())) {
        (true, false) => format!("there is no LandBlockInfo {info}"),
        (false, true) if !dats.get(info).is_ok_and(is_empty) => format!("it is false, so {info} is never loaded"),
        _ => return None,
    };
    Some(Problem::new(Check::MissingReference, "has_objects", cause))
}

/// Objects whose id is that of a record which is not a model.
fn shapeless<'a>(field: &'a str, objects: &'a [StaticObject]) -> impl Iterator<Item = Problem> + 'a {
    objects.iter().enumerate().filter_map(move |(index, object)| {
        let kind =
            RecordKind::by_range(object.id).filter(|kind| !matches!(kind, RecordKind::GfxObj | RecordKind::Setup))?;
        let cause = format!("{} is a {kind}, where a GfxObj or a Setup belongs", object.id);
        Some(Problem::new(Check::MissingReference, format!("{field}[{index}].id"), cause))
    })
}

/// What is wrong with a portal into a cell, which should have one back to `from`.
fn dead_end(dats: &Dats, to: CellId, from: u16) -> Option<String> {
    match dats.get::<EnvCell>(to.0.into()) {
        Ok(other) if other.cell_portals.iter().any(|back| back.other_cell_id == from) => None,
        Ok(_) => Some(format!("it leads to {to}, which has no portal back")),
        Err(_) => Some(format!("it leads to {to}, and there is no such cell")),
    }
}

pub(super) fn of_info(dats: &Dats, landblock: LandblockId, info: &LandBlockInfo) -> Vec<Problem> {
    let mut problems: Vec<Problem> = shapeless("objects", &info.objects).collect();
    let [first, last] = [CellId::FIRST_INDOORS, CellId::LAST_INDOORS].map(|index| DataId(landblock.cell(index).0));
    let stored: Vec<DataId> = dats.entries_in(DatKind::Cell, first..=last).flatten().map(|entry| entry.id).collect();
    let end = DataId(first.0.saturating_add(info.num_cells).min(last.0 + 1));
    if let Some(lacking) = (first.0..end.0).map(DataId).find(|id| stored.binary_search(id).is_err()) {
        problems.push(Problem::new(Check::MissingReference, "num_cells", format!("there is no EnvCell {lacking}")));
    }
    if let Some(uncounted) = stored.iter().find(|id| **id >= end) {
        let cause = format!("it does not count {uncounted}, so that cell is never loaded");
        problems.push(Problem::new(Check::Portal, "num_cells", cause));
    }
    for (building_index, building) in info.buildings.iter().enumerate() {
        for (index, portal) in
            building.portals.iter().enumerate().filter(|(_, portal)| portal.other_cell_id != OUTDOORS)
        {
            if let Some(cause) = dead_end(dats, landblock.cell(portal.other_cell_id), OUTDOORS) {
                problems.push(Problem::new(
                    Check::Portal,
                    format!("buildings[{building_index}].portals[{index}]"),
                    cause,
                ));
            }
        }
    }
    problems
}

pub(super) fn of_indoor_cell(dats: &Dats, shapes: &Shapes, id: CellId, cell: &EnvCell) -> Vec<Problem> {
    let mut problems: Vec<_> =
        shapeless("static_objects", cell.static_objects.as_deref().unwrap_or_default()).collect();
    let structures = shapes.polygons(dats, cell.environment_id);
    let polygons = structures.as_ref().and_then(|structures| structures.get(&cell.cell_structure.into()));
    if structures.is_some() && polygons.is_none() {
        let cause = format!("Environment {} has no cell structure {}", cell.environment_id, cell.cell_structure);
        problems.push(Problem::new(Check::MissingReference, "cell_structure", cause));
    }
    for (index, portal) in cell.cell_portals.iter().enumerate() {
        let cause = if polygons.is_some_and(|polygons| !polygons.contains(&portal.polygon_id)) {
            Some(format!("the cell's structure has no polygon {}", portal.polygon_id))
        } else if portal.other_cell_id == OUTDOORS {
            None
        } else {
            dead_end(dats, id.landblock().cell(portal.other_cell_id), id.index())
        };
        problems.extend(cause.map(|cause| Problem::new(Check::Portal, format!("cell_portals[{index}]"), cause)));
    }
    problems
}
