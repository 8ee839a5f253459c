//! Why a verb did not do what it was asked.

use crate::game::Ending;
use crate::nav::Unreachable;
use crate::net::messages::WeenieError;
use crate::wire::printable;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    #[error("cannot get there: {0}")]
    Unreachable(Unreachable),
    #[error("there is no {} {place}", printable(wanted))]
    NotFound { wanted: String, place: &'static str },
    /// Found before the server was asked.
    #[error("{}", printable(.0))]
    Impossible(String),
    #[error("the server refused: {}", printable(.0))]
    Refused(String),
    #[error("waited {seconds} s for {what}")]
    TimedOut { seconds: f64, what: &'static str },
    #[error("it has gone")]
    Gone,
    #[error("the character died")]
    Died,
    #[error("another verb has taken over the bot's legs")]
    Superseded,
    /// The bot is trying to connect again.
    #[error("{0}")]
    Interrupted(Ending),
    /// The bot is out of the game for good.
    #[error("{0}")]
    Over(Ending),
}

impl From<Unreachable> for Failure {
    fn from(why: Unreachable) -> Self {
        Self::Unreachable(why)
    }
}

impl From<WeenieError> for Failure {
    fn from(error: WeenieError) -> Self {
        Self::Refused(words(error, ""))
    }
}

/// Scripts compare these words, so they stay as they are.
pub(super) fn words(error: WeenieError, subject: &str) -> String {
    let words = match error {
        WeenieError::None => "it gave no reason",
        WeenieError::BadParam => "bad parameter",
        WeenieError::YoureTooBusy => "too busy",
        WeenieError::Stuck => "stuck",
        WeenieError::YouAreTooEncumbered => "too encumbered",
        WeenieError::ActionCancelled => "action cancelled",
        WeenieError::ObjectGone => "object gone",
        WeenieError::NoObject => "no object",
        WeenieError::CantGetThere => "cannot get there",
        WeenieError::Dead => "dead",
        WeenieError::ITeleported => "teleported",
        WeenieError::TheContainerIsClosed => "container is closed",
        WeenieError::YouDontKnowThatSpell => "unknown spell",
        WeenieError::IncorrectTargetType => "wrong kind of target",
        WeenieError::YouDontHaveAllTheComponents => "missing components",
        WeenieError::YouDontHaveEnoughManaToCast => "not enough mana",
        WeenieError::YourSpellFizzled => "spell fizzled",
        WeenieError::YouveAlreadySwornAllegiance => "already sworn",
        WeenieError::FellowshipIgnoringRequests => "ignoring fellowships",
        WeenieError::YouMustBeLeaderOfFellowship => "not the leader",
        WeenieError::YouCannotMergeDifferentStacks => "unlike stacks",
        WeenieError::TargetNotAcquired => "target not acquired",
        WeenieError::TradeIgnoringRequests => "ignoring trades",
        WeenieError::TradeMaxDistanceExceeded => "too far to trade",
        WeenieError::TradeAlreadyTrading => "already trading",
        WeenieError::TradeClosed => "trade closed",
        WeenieError::TradeNonCombatMode => "not at peace",
        WeenieError::YouHaveBeenTeleportedTooRecently => "teleported too recently",
        WeenieError::YouDoNotOwnThatItem => "not your item",
        WeenieError::YouCantDoThatWhileInTheAir => "in the air",
        WeenieError::YouHaveEnteredTheChannel => "entered channel",
        WeenieError::YouHaveLeftTheChannel => "left channel",
        WeenieError::TurbineChatIsEnabled => "chat rooms enabled",
        WeenieError::TradeComplete => "trade complete",
        WeenieError::CharacterNotAvailable => "character not available",
        WeenieError::MissileOutOfRange => "out of range",
        _ => return error.sentence(subject).unwrap_or_default(),
    };
    words.into()
}

pub(super) fn spaced(camel_case: &str, gap: char) -> String {
    let letters =
        camel_case.chars().flat_map(|it| it.is_uppercase().then_some(gap).into_iter().chain(it.to_lowercase()));
    letters.skip(1).collect()
}
