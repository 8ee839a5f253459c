//! Named places for the map: those in the dats, those that the player has seen, and those in GoArrow's list.

pub(crate) mod goarrow;
mod seen;
#[cfg(test)]
mod tests;

pub(crate) use seen::SeenPlaces;

use acdream_engine::dat::DatKind;
use acdream_engine::dat::records::{CharGen, ContractTable};
use acdream_engine::land::{Assets, IndoorCell};
use acdream_engine::space::{CellId, LandblockId, MapCoordinates, Position};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

const LONGEST_NAME: usize = 80;
/// Places of one name that are within this many metres are one place. Map coordinates are rounded to 24.
const SAME_PLACE: f32 = 60.0;
/// A place is compared with only so many of its name, so that a list of one name takes no longer than any other.
const MOST_COMPARED: usize = 256;

/// In the order in which they claim room on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PlaceKind {
    Town,
    Portal,
    Dungeon,
    Lifestone,
    Landmark,
    Vendor,
    Npc,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Place {
    pub name: String,
    pub kind: PlaceKind,
    pub position: Position,
    /// Whether it is in a dungeon, where map coordinates mean nothing.
    pub is_in_dungeon: bool,
    /// The dungeon that this is the way into.
    pub leads_to: Option<LandblockId>,
}

impl Place {
    /// A place on the map of the world. Its name is cut to one short line, since it may come from anyone.
    pub(crate) fn outdoors(name: &str, kind: PlaceKind, position: Position) -> Self {
        let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        Self { name: line.chars().take(LONGEST_NAME).collect(), kind, position, is_in_dungeon: false, leads_to: None }
    }

    /// A place that may be in a dungeon, as the dats will know.
    pub(crate) fn at(name: &str, kind: PlaceKind, position: Position, assets: &Assets) -> Self {
        Self { is_in_dungeon: is_in_dungeon(assets, position.cell), ..Self::outdoors(name, kind, position) }
    }

    /// A point that has only its coordinates for a name.
    pub(crate) fn unnamed(position: Position, assets: &Assets) -> Self {
        let place = Self::at("", PlaceKind::Landmark, position, assets);
        let name = if place.is_in_dungeon { "Your mark".into() } else { MapCoordinates::of(&position).to_string() };
        Self { name, ..place }
    }

    /// Whether one can walk here from a position with no portal between.
    pub(crate) fn is_in_reach_of(&self, position: &Position, is_in_dungeon: bool) -> bool {
        let is_same_landblock = self.position.cell.landblock() == position.cell.landblock();
        is_same_landblock || !(self.is_in_dungeon || is_in_dungeon)
    }
}

/// Metres east and north of the world's south-west corner.
pub(crate) fn point_of(position: &Position) -> Vec2 {
    position.origin_in(LandblockId(0)).truncate()
}

/// A building's rooms are not a dungeon, and neither is a cave.
pub(crate) fn is_in_dungeon(assets: &Assets, cell: CellId) -> bool {
    let is_shut_in = cell.is_indoors() && !IndoorCell::load(assets, cell).is_some_and(|cell| cell.is_seen_outside());
    is_shut_in && assets.landblock(cell.landblock()).is_none_or(|landblock| landblock.is_dungeon())
}

/// Where new characters begin, and the people and areas of contracts.
pub(crate) fn in_dats(assets: &Assets) -> Vec<Place> {
    let mut named = Vec::new();
    for area in assets.read(CharGen::ID).into_iter().flat_map(|creation| creation.starting_areas) {
        named.extend(area.locations.first().map(|position| (area.name.clone(), PlaceKind::Town, *position)));
    }
    // Dats from before there were contracts lack the table, which is no cause for a warning.
    if assets.dats().contains(DatKind::Portal, ContractTable::ID.untyped())
        && let Some(table) = assets.read(ContractTable::ID)
    {
        for (_, contract) in table.contracts.iter() {
            named.push((contract.name_npc_start.clone(), PlaceKind::Npc, contract.location_npc_start));
            named.push((contract.name_npc_end.clone(), PlaceKind::Npc, contract.location_npc_end));
            named.push((contract.contract_name.clone(), PlaceKind::Landmark, contract.location_quest_area));
        }
    }
    named.retain(|(name, _, position)| !name.is_empty() && position.cell != CellId::default());
    named.into_iter().map(|(name, kind, position)| Place::at(&name, kind, position, assets)).collect()
}

/// Joins lists of places, in the order of their kinds. Of two that are one place, the earlier is kept.
pub(crate) fn merge<'a>(places: impl IntoIterator<Item = &'a Place>) -> Vec<Place> {
    let mut merged: Vec<Place> = Vec::new();
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for place in places {
        let namesakes = by_name.entry(place.name.to_lowercase()).or_default();
        let is_same = |other: &Place| {
            other.kind == place.kind && point_of(&other.position).distance(point_of(&place.position)) < SAME_PLACE
        };
        if !namesakes.iter().take(MOST_COMPARED).any(|index| is_same(&merged[*index])) {
            namesakes.push(merged.len());
            merged.push(place.clone());
        }
    }
    merged.sort_by_key(|place| place.kind);
    merged
}

/// The indices of the places whose names have all the words. A whole name comes first, then towns, then the nearest.
pub(crate) fn search(places: &[Place], words: &str, from: &Position) -> Vec<usize> {
    let wanted = words.trim().to_lowercase();
    let mut found = Vec::new();
    for (index, place) in places.iter().enumerate().filter(|(_, place)| !place.is_in_dungeon) {
        let name = place.name.to_lowercase();
        if wanted.split_whitespace().all(|word| name.contains(word)) {
            let metres = point_of(&place.position).distance(point_of(from)) as u32;
            found.push((name != wanted, place.kind != PlaceKind::Town, metres, index));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(.., index)| index).collect()
}
