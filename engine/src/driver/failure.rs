//! Why a bot did not do what it was asked.

use super::MessageError;
use crate::game::{CommandError, Ending, Refusal};
use crate::nav::Unreachable;
use crate::net::messages::WeenieError;
use crate::wire::printable;

/// Why a verb failed. Each prints as one phrase that is safe for a terminal.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    #[error("cannot get there: {0}")]
    Unreachable(Unreachable),
    #[error("there is no {} {place}", printable(wanted))]
    NotFound { wanted: String, place: &'static str },
    /// A name fits different things, and a mistake would lose one. Each is given with its id.
    #[error("\"{}\" fits different things, so name one by its id: {}", printable(wanted), printable(&matches.join(", ")))]
    Ambiguous { wanted: String, matches: Vec<String> },
    /// The verb's arguments do not make sense together.
    #[error("{}", printable(.0))]
    Invalid(String),
    /// The game or the server would not carry a command out.
    #[error("{}", printable(&.0.to_string()))]
    Command(CommandError),
    #[error("waited {seconds} s for {what}")]
    TimedOut { seconds: f64, what: &'static str },
    #[error("another verb has taken over the movement keys")]
    Superseded,
    /// See [`super::Bot::stop_verbs`].
    #[error("stopped")]
    Stopped,
    #[error(transparent)]
    Message(#[from] MessageError),
    /// A plugin or a script lacks the player's leave.
    #[error("{0}")]
    NotAllowed(&'static str),
    /// The bot is trying to connect again.
    #[error("{0}")]
    Interrupted(Ending),
    /// The bot is out of the game for good.
    #[error("{0}")]
    Over(Ending),
}

impl Failure {
    /// The game's own error, if a server has refused with one.
    pub fn server_error(&self) -> Option<WeenieError> {
        let Self::Command(CommandError::Server(refusal)) = self else { return None };
        refusal.error()
    }

    /// A word that a program can rely on, as it cannot on the wording.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unreachable(_) => "unreachable",
            Self::NotFound { .. }
            | Self::Command(CommandError::Refused(Refusal::Gone))
            | Self::Message(MessageError::NoSuchBot(_)) => "not_found",
            Self::Ambiguous { .. } => "ambiguous",
            Self::Invalid(_) | Self::Message(MessageError::TooLarge) => "invalid",
            Self::Command(CommandError::Refused(_)) => "refused",
            Self::Command(CommandError::Server(_)) => "server_refused",
            Self::TimedOut { .. } | Self::Command(CommandError::TimedOut { .. }) => "timed_out",
            Self::Stopped => "stopped",
            Self::NotAllowed(_) => "refused",
            Self::Superseded | Self::Command(CommandError::Cancelled) => "superseded",
            Self::Command(CommandError::Died) => "died",
            Self::Message(MessageError::Full | MessageError::Files(_)) => "undelivered",
            Self::Interrupted(_) | Self::Command(CommandError::LeftWorld) => "interrupted",
            Self::Over(_) => "ended",
        }
    }
}

impl From<Unreachable> for Failure {
    fn from(why: Unreachable) -> Self {
        Self::Unreachable(why)
    }
}

impl From<CommandError> for Failure {
    fn from(error: CommandError) -> Self {
        Self::Command(error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Command(refusal.into())
    }
}
