//! How a verb names what it is about.

use super::Result;
use super::matching::{Candidate, only_match};
use crate::driver::Failure;
use crate::game::GameState;
use crate::space::{Guid, Location};
use crate::world::WorldObject;
use serde::Deserialize;
use std::fmt;
use std::str::FromStr;
use unicode_normalization::UnicodeNormalization;

/// The length of an id such as `0x7A9B4000`. Longer text that begins so is a location.
const ID_LENGTH: usize = 10;

/// An id such as `0x7A9B4000`, a location, or else a name or part of one.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "serde_json::Value")]
pub enum Target {
    Id(Guid),
    Place(Location),
    Name(String),
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let text = text.trim();
        if text.is_empty() {
            return Err("a name cannot be empty".into());
        }
        let is_hex = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x"));
        if is_hex && text.len() <= ID_LENGTH {
            return text.parse().map(Self::Id);
        }
        let looks_like_coordinates = text.starts_with(|first: char| first.is_ascii_digit()) && text.contains('.');
        match text.parse() {
            Ok(location) => Ok(Self::Place(location)),
            Err(error) if is_hex || looks_like_coordinates => Err(error.to_string()),
            Err(_) => Ok(Self::Name(text.nfc().collect())),
        }
    }
}

/// An object or an event that a verb gave back stands for itself.
impl TryFrom<serde_json::Value> for Target {
    type Error = String;

    fn try_from(value: serde_json::Value) -> std::result::Result<Self, String> {
        let inner = ["id", "from_id", "object", "location"].into_iter().find_map(|key| value[key].as_str());
        value.as_str().or(inner).ok_or("expected a name, an id, a location or an object")?.parse()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(guid) => write!(f, "object {guid}"),
            Self::Place(location) => write!(f, "object {}", location.position()),
            Self::Name(name) => write!(f, "\"{name}\""),
        }
    }
}

/// Where to look for a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// What stands in the world, and what is in the open container.
    Surroundings,
    Possessions,
    All,
}

impl Scope {
    /// Nearest first, and without the player itself.
    pub(super) fn objects(self, state: GameState<'_>) -> Vec<&WorldObject> {
        let is_around = |object: &WorldObject| {
            let is_at_hand = !object.weenie.is_hidden() && !state.objects.is_left_behind(object);
            object.position().is_some() && is_at_hand || state.is_in_open_container(object.guid)
        };
        let is_wanted = |object: &&WorldObject| match self {
            Self::Surroundings => is_around(object),
            Self::Possessions => state.owns(object.guid),
            Self::All => is_around(object) || state.owns(object.guid),
        };
        let mut found: Vec<_> =
            state.objects.iter().filter(|object| object.guid != state.player).filter(is_wanted).collect();
        // The bits of a distance sort as it does, since it is never negative.
        found.sort_by_cached_key(|object| state.distance_to(object).unwrap_or(0.0).to_bits());
        found
    }

    /// A whole name wins over a part of one, and then the nearest. A name may have the material or not.
    pub(super) fn find<'a>(self, state: GameState<'a>, target: &Target) -> Result<&'a WorldObject> {
        let found = match target {
            Target::Id(guid) => state.object(*guid).filter(|_| self != Self::Possessions || state.owns(*guid)),
            Target::Place(_) => return Err(Failure::Invalid("this needs an object, and not a place".into())),
            Target::Name(name) => best_match(self.objects(state), &name.to_lowercase()),
        };
        found.ok_or_else(|| self.not_found(target))
    }

    /// For what is to be parted with, and for whoever is to have it. See [`only_match`].
    pub(super) fn find_exactly(self, state: GameState<'_>, target: &Target) -> Result<Guid> {
        let Target::Name(name) = target else { return self.find(state, target).map(|object| object.guid) };
        let candidates = self.objects(state).into_iter().map(|object| Candidate {
            id: object.guid,
            weenie: &object.weenie,
            is_equipped: state.is_worn(object.guid),
        });
        only_match(candidates, name)?.ok_or_else(|| self.not_found(target))
    }

    fn not_found(self, target: &Target) -> Failure {
        let place = if self == Self::Possessions { "in the inventory" } else { "in sight" };
        Failure::NotFound { wanted: target.to_string(), place }
    }
}

/// Using an item can use it up, so the player's own fit only by whole words. Being equipped makes no difference.
pub(super) fn find_to_use(state: GameState<'_>, target: &Target) -> Result<Guid> {
    let likely = Scope::All.find(state, target)?.guid;
    let Target::Name(name) = target else { return Ok(likely) };
    if !state.owns(likely) {
        return Ok(likely);
    }
    let (own, others): (Vec<_>, Vec<_>) =
        Scope::All.objects(state).into_iter().partition(|object| state.owns(object.guid));
    let candidates = own.iter().map(|object| Candidate { id: object.guid, weenie: &object.weenie, is_equipped: false });
    let other = || best_match(others, &name.to_lowercase()).map(|object| object.guid);
    only_match(candidates, name)?.or_else(other).ok_or_else(|| Scope::All.not_found(target))
}

fn best_match<'a>(candidates: Vec<&'a WorldObject>, wanted: &str) -> Option<&'a WorldObject> {
    let rank = |object: &WorldObject| {
        let name = object.name().to_lowercase();
        let full_name = object.full_name().to_lowercase();
        let is_whole = name.trim_start_matches('+') == wanted || full_name == wanted;
        [is_whole, name.contains(wanted), full_name.contains(wanted)].iter().position(|fits| *fits)
    };
    let ranked = candidates.into_iter().filter_map(|object| Some((rank(object)?, object)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, object)| object)
}
