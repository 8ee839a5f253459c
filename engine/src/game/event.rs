//! What a player is told.

use crate::net::messages::{Character, CharacterError, CharacterGenerationVerificationResponse};
use crate::space::{Guid, Position};
use crate::wire::printable;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The account's characters. If the phase is now `Choosing`, the game waits to be told which.
    Characters(Vec<Character>),
    /// The player has entered the world, or come out of a teleport.
    Arrived(Position),
    Chat(super::ChatLine),
    Outcome(super::Outcome),
    /// Only after [`super::Command::SetCues`].
    Cue(Guid, crate::effects::Cue),
    Probe(crate::probe::Record),
    /// The last event.
    Ended(Ending),
}

/// Why a game is over. Each prints as one sentence that is safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ending {
    #[error("logged out")]
    LoggedOut,
    #[error("the server did not answer in 40 seconds; check its address and port, and that it is running")]
    NoAnswer,
    #[error("the connection is lost: the server has said nothing for 40 seconds")]
    WentSilent,
    #[error("the server answers, but has not let us in after 40 seconds")]
    Stalled,
    #[error("a teleport has not ended after 40 seconds")]
    LostInPortal,
    #[error("the connection is lost: more was sent than could be delivered")]
    Overflowed,
    #[error("the server turned us away{}", because(.0))]
    Booted(String),
    #[error("this account is banned for another {} minutes{}", seconds_left.div_ceil(60), because(reason))]
    Banned { seconds_left: u32, reason: String },
    #[error("the server refused: {}", explain(*.0))]
    Refused(CharacterError),
    #[error(
        "the server wants to patch your dats, which lack {0} of its updates, but acdream never writes to them; use a copy of the server's dats"
    )]
    DatsOutOfDate(usize),
    #[error("the capture cannot be played: {0}")]
    BadCapture(String),
    #[error("this account has no characters; any botctl command that logs in to it creates one")]
    NoCharacters,
    #[error("the server would not create {}: {}", printable(name), explain_verdict(*verdict))]
    NotCreated { name: String, verdict: CharacterGenerationVerificationResponse },
    #[error("these dats have no table to create a character from")]
    NoCharGen,
    #[error("this account has no character called {}; it has {}", printable(wanted), printable(&known.join(", ")))]
    NoSuchCharacter { wanted: String, known: Vec<String> },
    #[error("acdream met a fault of its own, and has left a crash report")]
    Crashed,
    #[error("the network failed: {0}")]
    Network(String),
}

/// ACE words its reasons to follow on from the retail client's own sentence, with " because" or " - ".
fn because(reason: &str) -> String {
    let reason = printable(reason.trim());
    if reason.is_empty() { reason } else { format!(" {reason}") }
}

pub(super) fn explain(error: CharacterError) -> String {
    match error {
        CharacterError::Logon => "this account is logged in already".into(),
        CharacterError::AccountDoesntExist | CharacterError::AccountInvalid => {
            "the account name or password is not valid".into()
        }
        CharacterError::EnterGameCharacterInWorld | CharacterError::EnterGameCharacterInWorldServer => {
            "that character is still in the world; try again in a minute".into()
        }
        CharacterError::EnterGameCharacterNotOwned => "that character belongs to another account".into(),
        CharacterError::Delete => "that character cannot be deleted".into(),
        CharacterError::LogonServerFull => "it is full, or closed to players".into(),
        CharacterError::ServerCrash1 | CharacterError::ServerCrash2 => "it is shutting down".into(),
        other => other.to_string(),
    }
}

pub(super) fn explain_verdict(verdict: CharacterGenerationVerificationResponse) -> String {
    match verdict {
        CharacterGenerationVerificationResponse::NameInUse => "the name is taken".into(),
        CharacterGenerationVerificationResponse::Corrupt => "the character breaks the server's rules".into(),
        CharacterGenerationVerificationResponse::AdminPrivilegeDenied => {
            "this account may not make that character".into()
        }
        CharacterGenerationVerificationResponse::NameBanned => "the name is not allowed".into(),
        other => other.to_string(),
    }
}
