//! What an event says of a trade, a house, a game of chess or a portal storm.

use crate::net::messages::GameEvent;
use crate::space::Guid;

/// A step that either side has taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TradeChange {
    Opened {
        partner: Guid,
    },
    Offered {
        by: Guid,
        item: Guid,
    },
    Accepted {
        by: Guid,
    },
    Declined {
        by: Guid,
    },
    /// The items have changed hands. A reset follows.
    Completed,
    /// Both sides are empty again.
    Reset,
    Closed,
}

/// Which part of [`crate::game::Housing`] has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HouseChange {
    /// The player has a house, or its rent has changed.
    Owned,
    Lost,
    Guests,
    Available,
}

/// What has happened in a game of chess.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChessChange {
    Joined,
    Started,
    Moved,
    OpponentMoved,
    DrawOffered,
    DrawWithdrawn,
    Ended,
}

/// How near a portal storm is, which scatters the players in a crowded place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PortalStorm {
    Brewing,
    Imminent,
    Struck,
    Subsided,
}

impl PortalStorm {
    pub(in crate::game) fn of(event: &GameEvent) -> Option<Self> {
        Some(match event {
            GameEvent::MiscPortalStormBrewing { .. } => Self::Brewing,
            GameEvent::MiscPortalStormImminent { .. } => Self::Imminent,
            GameEvent::MiscPortalStorm => Self::Struck,
            GameEvent::MiscPortalStormSubsided => Self::Subsided,
            _ => return None,
        })
    }
}
