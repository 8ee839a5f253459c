//! A server's content, read from the SQL files that ACE's world database is built from: its weenies, and where they
//! stand.
//!
//! The files are run in order as MySQL would run them, so a patch replaces what came before it. Only the tables that
//! say what things are called, how they look and where they are, are kept.

mod database;
mod loading;
mod look;
mod schema;
mod sql;
mod weenie;

pub use loading::{ContentError, ContentFiles};
pub use weenie::{CreateEntry, Destination, Weenie};

use crate::dat::DataId;
use crate::net::messages::WeenieClassId;
use crate::space::{Guid, LandblockId, Position};
use std::collections::BTreeMap;

/// An object that the server places at a fixed spot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[doc(alias = "LandblockInstance")]
pub struct Spawn {
    pub guid: Guid,
    pub class_id: WeenieClassId,
    pub position: Position,
}

/// A generator of wild creatures that the server places at a corner of a land cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encounter {
    pub class_id: WeenieClassId,
    pub cell_x: i32,
    pub cell_y: i32,
}

/// All that has been read.
#[derive(Debug, Default)]
pub struct Content {
    weenies: BTreeMap<WeenieClassId, Weenie>,
    by_setup: BTreeMap<DataId, Vec<WeenieClassId>>,
    spawns: BTreeMap<LandblockId, Vec<Spawn>>,
    encounters: BTreeMap<LandblockId, Vec<Encounter>>,
}

impl Content {
    /// Every weenie, in order of class id.
    pub fn weenies(&self) -> impl ExactSizeIterator<Item = &Weenie> {
        self.weenies.values()
    }

    /// One weenie, by its number.
    pub fn weenie(&self, class_id: WeenieClassId) -> Option<&Weenie> {
        self.weenies.get(&class_id)
    }

    /// The weenie with that class name, or else the first with that name, in any letter case.
    pub fn weenie_named(&self, name: &str) -> Option<&Weenie> {
        let by_class_name = self.weenies().find(|weenie| weenie.class_name.eq_ignore_ascii_case(name));
        let name = name.to_lowercase();
        by_class_name.or_else(|| self.weenies().find(|weenie| weenie.name().to_lowercase() == name))
    }

    /// The weenies whose model is this one, in order of class id.
    pub fn weenies_with_setup(&self, setup: DataId) -> impl Iterator<Item = &Weenie> {
        self.by_setup.get(&setup).into_iter().flatten().filter_map(|class_id| self.weenie(*class_id))
    }

    /// What stands in a landblock, in order of guid.
    pub fn spawns_in(&self, landblock: LandblockId) -> &[Spawn] {
        self.spawns.get(&landblock).map_or(&[], Vec::as_slice)
    }

    /// Every spawn, in order of landblock.
    pub fn spawns(&self) -> impl Iterator<Item = &Spawn> {
        self.spawns.values().flatten()
    }

    /// The portals among a landblock's spawns, each with its weenie and the place that it leads to.
    pub fn portals_in(&self, landblock: LandblockId) -> impl Iterator<Item = (&Spawn, &Weenie, Position)> {
        self.spawns_in(landblock).iter().filter_map(|spawn| {
            let weenie = self.weenie(spawn.class_id)?;
            Some((spawn, weenie, weenie.portal_destination()?))
        })
    }

    /// The generators of wild creatures in a landblock.
    pub fn encounters_in(&self, landblock: LandblockId) -> &[Encounter] {
        self.encounters.get(&landblock).map_or(&[], Vec::as_slice)
    }

    fn add_spawn(&mut self, spawn: Spawn) {
        let spawns = self.spawns.entry(spawn.position.cell.landblock()).or_default();
        match spawns.binary_search_by_key(&spawn.guid, |other| other.guid) {
            Ok(index) => spawns[index] = spawn,
            Err(index) => spawns.insert(index, spawn),
        }
    }
}

#[cfg(test)]
mod tests;
