//! What an event says of the time that the server took over a request.

use std::time::Duration;

/// What the server was asked for.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TimedRequest {
    /// From the first datagram to the list of characters.
    Login,
    /// From the choice of a character until it stands in the world.
    EnterWorld,
    /// Of anything but a portal, alone or on something else.
    Use,
    /// Of the player's spell or a wand's own.
    Cast,
    /// From the use of a portal, a recall, or else the server's announcement, until the player stands in the world.
    Teleport,
}

impl TimedRequest {
    /// In the order in which a player meets them.
    pub const ALL: [Self; 5] = [Self::Login, Self::EnterWorld, Self::Use, Self::Cast, Self::Teleport];

    /// As JSON has it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How a timed request ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerOutcome {
    Done,
    Refused,
    /// No answer came in time, or before the connection was lost.
    TimedOut,
}

/// One request, and how long it waited for the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AnswerTime {
    pub request: TimedRequest,
    pub outcome: AnswerOutcome,
    pub time: Duration,
}
