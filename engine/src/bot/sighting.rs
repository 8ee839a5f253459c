//! How a verb names what it is about, and how a bot describes what it sees.

use super::handle::Result;
use super::{Failure, life::BotState};
use crate::space::{CellId, Guid, Location, Position};
use crate::world::{ItemLocation, Kind, WorldObject};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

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
        let is_hex = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x"));
        match text.parse() {
            _ if text.is_empty() => Err("a name cannot be empty".into()),
            _ if is_hex && text.len() <= 10 => text.parse().map(Self::Id),
            Ok(location) => Ok(Self::Place(location)),
            Err(error) if is_hex || text.starts_with(|it: char| it.is_ascii_digit()) && text.contains('.') => {
                Err(error.to_string())
            }
            Err(_) => Ok(Self::Name(text.into())),
        }
    }
}

/// An object or an event that a verb gave back stands for itself.
impl TryFrom<serde_json::Value> for Target {
    type Error = String;

    fn try_from(value: serde_json::Value) -> std::result::Result<Self, String> {
        let inner = ["id", "from_id", "location"].into_iter().find_map(|key| value[key].as_str());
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

/// Metres and degrees, to three decimals.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sighting {
    pub id: Guid,
    pub name: String,
    pub kind: Kind,
    pub cell: Option<CellId>,
    /// As `/loc` prints it.
    pub location: Option<String>,
    pub pos: Option<[f64; 3]>,
    pub heading: Option<f64>,
    pub distance: Option<f64>,
    /// From 0 to 1.
    pub health: Option<f64>,
    pub open: Option<bool>,
    pub equipped: bool,
    /// Who holds it or what contains it.
    pub keeper: Option<Guid>,
    pub count: u16,
}

pub(super) fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1000.0).round() / 1000.0
}

/// Where to look for a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    /// What stands in the world, and what is in the open container.
    Surroundings,
    Possessions,
    All,
}

impl BotState {
    pub(super) fn distance(&self, position: &Position) -> Option<f32> {
        Some(self.player()?.position()?.offset_to(position).length())
    }

    pub(super) fn keeper(&self, item: Guid) -> Option<Guid> {
        self.game.world().inventory().location(item).map(ItemLocation::keeper)
    }

    /// In the hand, the main pack or a side pack.
    pub(super) fn owns(&self, item: Guid) -> bool {
        self.player().is_some_and(|player| self.game.world().inventory().is_with(item, player.guid))
    }

    pub(super) fn is_equipped(&self, item: Guid) -> bool {
        matches!(self.game.world().inventory().location(item), Some(ItemLocation::Wielded { .. }))
    }

    pub(super) fn sighting(&self, entity: &WorldObject) -> Sighting {
        let (position, kind) = (entity.position(), Kind::of(&entity.weenie));
        Sighting {
            id: entity.guid,
            name: entity.name().into(),
            kind,
            cell: self.game.world().cell_of(entity.guid),
            location: position.map(|it| it.to_string()),
            pos: position.map(|it| it.frame.origin.to_array().map(rounded)),
            heading: position.map(|it| rounded(it.frame.heading())),
            distance: position.and_then(|it| self.distance(&it)).map(rounded),
            health: entity.health.map(rounded),
            open: match kind {
                Kind::Door => Some(entity.is_open()),
                Kind::Container | Kind::Corpse => Some(self.open_container() == Some(entity.guid)),
                _ => None,
            },
            equipped: self.is_equipped(entity.guid),
            keeper: self.keeper(entity.guid),
            count: entity.weenie.count(),
        }
    }

    /// Nearest first, and without the bot itself.
    pub(super) fn look(&self, among: Among) -> Vec<&WorldObject> {
        let is_around = |it: &WorldObject| {
            it.position().is_some() && !it.weenie.is_hidden()
                || self.open_container().is_some() && self.keeper(it.guid) == self.open_container()
        };
        let is_wanted = |it: &&WorldObject| match among {
            _ if self.player().is_some_and(|player| player.guid == it.guid) => false,
            Among::Surroundings => is_around(it),
            Among::Possessions => self.owns(it.guid),
            Among::All => is_around(it) || self.owns(it.guid),
        };
        let mut found: Vec<_> = self.game.world().objects().iter().filter(is_wanted).collect();
        found.sort_by_cached_key(|it| it.position().and_then(|it| self.distance(&it)).unwrap_or(0.0).to_bits());
        found
    }

    /// A whole name wins over a part of one, and then the nearest.
    pub(super) fn find(&self, target: &Target, among: Among) -> Result<&WorldObject> {
        let found = match target {
            Target::Id(guid) => {
                self.game.world().object(*guid).filter(|_| among != Among::Possessions || self.owns(*guid))
            }
            Target::Place(_) => return Err(Failure::Impossible("this needs an object, and not a place".into())),
            Target::Name(name) => {
                let (all, wanted) = (self.look(among), name.to_lowercase());
                let named =
                    all.into_iter().map(|it| (it, it.name().to_lowercase())).filter(|(_, name)| name.contains(&wanted));
                named.min_by_key(|(_, name)| name.trim_start_matches('+') != wanted).map(|(entity, _)| entity)
            }
        };
        let place = if among == Among::Possessions { "in the inventory" } else { "in sight" };
        found.ok_or_else(|| Failure::NotFound { wanted: target.to_string(), place })
    }
}
