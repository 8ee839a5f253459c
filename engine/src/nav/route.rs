//! A player's route, as VirindiTank has it: places on the map, and what to do at each.

use crate::net::{conceal, messages::SpellId};
use crate::space::{Frame, Guid, METRES_PER_MAP_UNIT, MapCoordinates, Position};
use serde::Serialize;
use std::fmt;

/// How a route is followed.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RouteKind {
    #[default]
    Circular,
    /// There and back.
    Linear,
    Follow {
        name: String,
        id: Guid,
    },
    Once,
}

/// A place in map units, of 240 m each.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct MapPoint {
    pub east: f64,
    pub north: f64,
    pub height: f64,
}

impl MapPoint {
    /// Where a position is on the map.
    pub fn of(position: &Position) -> Self {
        let MapCoordinates { north, east } = MapCoordinates::of(position);
        Self { east, north, height: f64::from(position.frame.origin.z) / METRES_PER_MAP_UNIT }
    }

    /// The way to another place, east, north and up.
    pub fn metres_to(&self, other: &Self) -> glam::DVec3 {
        glam::DVec3::new(other.east - self.east, other.north - self.north, other.height - self.height)
            * METRES_PER_MAP_UNIT
    }

    /// The position, in the land cell that it lies over, if that is on the map.
    pub fn position(&self) -> Option<Position> {
        let flat = MapCoordinates { north: self.north, east: self.east }.position()?;
        Some(Position {
            frame: Frame::at(flat.frame.origin.with_z(self.height as f32 * METRES_PER_MAP_UNIT as f32)),
            ..flat
        })
    }
}

/// What to do at a node.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Task {
    Point,
    Portal {
        id: Guid,
    },
    Recall {
        spell: SpellId,
    },
    Pause {
        milliseconds: f64,
    },
    Chat {
        text: String,
    },
    Vendor {
        id: Guid,
        name: String,
    },
    Use {
        name: String,
        class: u32,
        target: MapPoint,
    },
    Talk {
        name: String,
        class: u32,
        target: MapPoint,
    },
    Checkpoint,
    /// The charge has the direction in it. See [`JumpDirection::of`].
    Jump {
        heading: f64,
        shift: bool,
        milliseconds: f64,
    },
}

/// Which way a jump goes, from the way that the character faces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JumpDirection {
    Forward,
    Left,
    Right,
}

impl JumpDirection {
    /// A charge in whole milliseconds, with this direction in it.
    pub fn mark(self, milliseconds: f64) -> f64 {
        let digit = match self {
            Self::Forward => 3.0,
            Self::Left => 4.0,
            Self::Right => 5.0,
        };
        (milliseconds.round() * 1e5 + digit) / 1e5
    }

    /// VirindiTank keeps it in the fifth decimal of a jump's charge.
    pub fn of(milliseconds: f64) -> Self {
        let digits = milliseconds.to_string();
        match digits.split_once('.').map(|(_, decimals)| decimals.as_bytes()) {
            Some([_, _, _, _, b'4']) => Self::Left,
            Some([_, _, _, _, b'5']) => Self::Right,
            _ => Self::Forward,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point => f.write_str("point"),
            Self::Portal { id } => write!(f, "portal {id}"),
            Self::Recall { spell } => write!(f, "recall by spell {}", spell.0),
            Self::Pause { milliseconds } => write!(f, "pause for {} s", milliseconds / 1000.0),
            Self::Chat { text } => write!(f, "chat: {}", conceal(text)),
            Self::Vendor { name, .. } => write!(f, "open the vendor {name}"),
            Self::Use { name, .. } => write!(f, "use {name}"),
            Self::Talk { name, .. } => write!(f, "talk to {name}"),
            Self::Checkpoint => f.write_str("checkpoint"),
            Self::Jump { heading, milliseconds, .. } => {
                let way = match JumpDirection::of(*milliseconds) {
                    JumpDirection::Forward => "towards",
                    JumpDirection::Left => "to the left of",
                    JumpDirection::Right => "to the right of",
                };
                write!(f, "jump {way} {heading}°, charged for {milliseconds:.0} ms")
            }
        }
    }
}

/// One stop of a route.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Node {
    #[serde(flatten)]
    pub task: Task,
    #[serde(flatten)]
    pub spot: MapPoint,
}

/// The contents of a `.nav` file.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Route {
    #[serde(flatten)]
    pub kind: RouteKind,
    pub nodes: Vec<Node>,
}

impl Route {
    /// Whether it has no node, or follows nobody. VirindiTank saves such a route when its player has been cleared.
    pub fn is_empty(&self) -> bool {
        match &self.kind {
            RouteKind::Follow { name, id } => name.is_empty() && id.0 == 0,
            _ => self.nodes.is_empty(),
        }
    }
}
