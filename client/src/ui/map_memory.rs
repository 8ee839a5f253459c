//! What the map learns during play, whether or not it is open.

use crate::places::{self, Place, PlaceKind, SeenPlaces};
use acdream_engine::game::{Event, GameState};
use acdream_engine::net::messages::PositionType;
use acdream_engine::space::{Guid, Position};
use acdream_engine::world::ObjectEvent;
use std::collections::BTreeSet;

/// A hidden window looks at nothing, so only so many objects wait for it.
const MOST_UNNOTED: usize = 4096;
const CORPSE: &str = "Your corpse";

#[derive(Default)]
pub(super) struct MapMemory {
    pub seen: SeenPlaces,
    pub destination: Option<Place>,
    /// The objects that have come or been examined since the last frame.
    unnoted: BTreeSet<Guid>,
    /// Where the player was in the last frame.
    here: Option<Position>,
    is_in_dungeon: bool,
    /// Where the player last died since logging in. A server tells only of deaths outdoors.
    death: Option<Place>,
}

impl MapMemory {
    pub(super) fn handle_event(&mut self, event: &Event) {
        match event {
            Event::Object(ObjectEvent::Created(guid) | ObjectEvent::Appraised(guid))
                if self.unnoted.len() < MOST_UNNOTED =>
            {
                self.unnoted.insert(*guid);
            }
            Event::Arrived(_) => self.seen.save(),
            Event::Died => {
                let corpse = self.here.map(|here| Place::outdoors(CORPSE, PlaceKind::Landmark, here));
                self.death = corpse.map(|corpse| Place { is_in_dungeon: self.is_in_dungeon, ..corpse });
            }
            Event::Characters(_) => {
                self.seen.save();
                self.destination = None;
                self.death = None;
            }
            _ => {}
        }
    }

    pub(super) fn watch(&mut self, state: GameState<'_>, here: &Position) {
        let assets = &state.tables.assets;
        if self.here.replace(*here).is_none_or(|before| before.cell != here.cell) {
            self.is_in_dungeon = places::is_in_dungeon(assets, here.cell);
        }
        for object in std::mem::take(&mut self.unnoted).into_iter().filter_map(|guid| state.object(guid)) {
            self.seen.note(object, assets);
        }
    }

    pub(super) fn is_in_dungeon(&self) -> bool {
        self.is_in_dungeon
    }

    pub(super) fn corpse(&self, state: GameState<'_>) -> Option<Place> {
        let told = || state.sheet.properties().position(PositionType::LastOutsideDeath);
        self.death.clone().or_else(|| Some(Place::outdoors(CORPSE, PlaceKind::Landmark, told()?)))
    }
}
