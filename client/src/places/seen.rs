//! The portals, lifestones and people that the player has come across, which are kept for each server.
//!
//! The file is JSON in format version 1. A save adds to it under a lock, so several clients can explore at once.

use super::{Place, PlaceKind};
use acdream_engine::files::{self, FileKind, FileLock, Output, TextError};
use acdream_engine::land::Assets;
use acdream_engine::net::messages::{ObjectDescriptionFlag, PropertyString};
use acdream_engine::space::Location;
use acdream_engine::world::{Kind, WorldObject};
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const MAX_PLACES: usize = 20_000;
/// This holds the most places with the longest names.
const MAX_FILE_BYTES: u64 = 16 << 20;
/// The ids of what a server's database puts in the world. All else comes and goes, as a summoned portal does.
const STATIC_OBJECTS: Range<u32> = 0x7000_0000..0x8000_0000;
/// Someone who has strolled fewer metres than this is where they were.
const SAME_SPOT: f32 = 24.0;

/// An object's id, and what the place is. A portal gives two places: itself, and where it leads.
type Key = (u32, PlaceKind);

#[derive(Serialize, Deserialize)]
struct StoredPlace {
    object: u32,
    kind: PlaceKind,
    name: String,
    /// As `/loc` prints it.
    location: String,
    in_dungeon: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredPlaces<T> {
    version: u32,
    places: T,
}

/// With no file, places last as long as the session.
#[derive(Default)]
pub(crate) struct SeenPlaces {
    file: Option<PathBuf>,
    places: BTreeMap<Key, Place>,
    unsaved: BTreeSet<Key>,
    /// Goes up with each change.
    pub revision: u64,
    /// Why the file cannot be read or written.
    pub error: Option<String>,
}

impl SeenPlaces {
    /// The file in the data folder for a server's address, which has only what any system allows in a name.
    pub(crate) fn file_for(data_folder: &Path, server: &str) -> PathBuf {
        let name = server.replace(|letter: char| !letter.is_ascii_alphanumeric() && !".-".contains(letter), "_");
        data_folder.join("places").join(format!("{name}.json"))
    }

    /// A file that cannot be read is left alone, and sets [`Self::error`].
    pub(crate) fn open(file: PathBuf) -> Self {
        let mut seen = Self::default();
        let outcome = read(&file).map(|places| seen.places = places);
        seen.report(&file, outcome);
        seen.file = Some(file);
        seen
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Place> {
        self.places.values()
    }

    pub(crate) fn count(&self) -> usize {
        self.places.len()
    }

    /// Notes an object if it is one that a player would look for again.
    pub(crate) fn note(&mut self, object: &WorldObject, assets: &Assets) {
        let is_lasting = STATIC_OBJECTS.contains(&object.guid.0) && !object.weenie.is_hidden();
        let Some(position) = object.position().filter(|_| is_lasting) else { return };
        let has = |flag| object.weenie.behavior.contains(flag);
        let kind = match Kind::of(&object.weenie) {
            Kind::Portal => PlaceKind::Portal,
            Kind::Npc if has(ObjectDescriptionFlag::VENDOR) => PlaceKind::Vendor,
            Kind::Npc => PlaceKind::Npc,
            _ if has(ObjectDescriptionFlag::LIFE_STONE) => PlaceKind::Lifestone,
            _ => return,
        };
        self.add(object.guid.0, Place::at(object.name(), kind, position, assets));
        if let Some(destination) = object.string(PropertyString::AppraisalPortalDestination).and_then(destination_of) {
            self.add(object.guid.0, destination);
        }
    }

    pub(super) fn add(&mut self, object: u32, place: Place) {
        let key = (object, place.kind);
        let is_news = match self.places.get(&key) {
            Some(known) => known.name != place.name || known.position.offset_to(&place.position).length() > SAME_SPOT,
            None => self.places.len() < MAX_PLACES,
        };
        // A place that could not be read back would spoil the whole file.
        if is_news && place.position.to_string().parse::<Location>().is_ok() {
            self.places.insert(key, place);
            self.revision += 1;
            self.unsaved.insert(key);
        }
    }

    /// Writes what is new. This waits for the disk, so it is for portal space and the end of play.
    pub(crate) fn save(&mut self) {
        let Some(file) = self.file.clone().filter(|_| !self.unsaved.is_empty()) else { return };
        let outcome = self.merge_into(&file);
        self.report(&file, outcome);
    }

    fn merge_into(&mut self, file: &Path) -> anyhow::Result<()> {
        let _lock = FileLock::acquire(file)?;
        let mut merged = read(file)?;
        for key in &self.unsaved {
            if merged.len() < MAX_PLACES || merged.contains_key(key) {
                merged.extend(self.places.get(key).map(|place| (*key, place.clone())));
            }
        }
        let stored = merged.iter().map(|(&(object, kind), place)| StoredPlace {
            object,
            kind,
            name: place.name.clone(),
            location: place.position.to_string(),
            in_dungeon: place.is_in_dungeon,
        });
        let json = serde_json::to_vec_pretty(&StoredPlaces { version: VERSION, places: stored.collect::<Vec<_>>() })?;
        Output::new(file, FileKind::Json).write(&json)?;
        self.places = merged;
        self.revision += 1;
        self.unsaved.clear();
        Ok(())
    }

    fn report(&mut self, file: &Path, outcome: anyhow::Result<()>) {
        let explain = |error| format!("{}: {error:#}. Until that is mended, no place is saved.", file.display());
        let error = outcome.err().map(|error| acdream_engine::wire::printable(&explain(error)));
        if let Some(text) = error.as_ref().filter(|_| error != self.error) {
            tracing::warn!("{text}");
        }
        self.error = error;
    }
}

impl Drop for SeenPlaces {
    fn drop(&mut self) {
        self.save();
    }
}

/// Reads where an examined portal leads, which ACE words as `Portal to Holtburg (42.1N, 33.6E).`
pub(super) fn destination_of(text: &str) -> Option<Place> {
    let (name, coordinates) = text.rsplit_once(" (")?;
    let position = coordinates.parse::<Location>().ok()?.position();
    let name = name.trim_start_matches("Portal to ").trim_end_matches(" Portal");
    Some(Place::outdoors(name, PlaceKind::Landmark, position))
}

fn read(file: &Path) -> anyhow::Result<BTreeMap<Key, Place>> {
    let text = match files::read_text(file, MAX_FILE_BYTES) {
        Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
        text => text?,
    };
    let StoredPlaces { version, places: serde::de::IgnoredAny } = serde_json::from_str(&text)?;
    ensure!(version == VERSION, "it is of version {version}, which a later acdream wrote");
    let stored: StoredPlaces<Vec<StoredPlace>> = serde_json::from_str(&text)?;
    ensure!(stored.places.len() <= MAX_PLACES, "it has more than {MAX_PLACES} places");
    let mut places = BTreeMap::new();
    for StoredPlace { object, kind, name, location, in_dungeon } in stored.places {
        let location: Location = location.parse().with_context(|| format!("the location of {name} is wrong"))?;
        let place = Place { is_in_dungeon: in_dungeon, ..Place::outdoors(&name, kind, location.position()) };
        places.insert((object, kind), place);
    }
    Ok(places)
}
