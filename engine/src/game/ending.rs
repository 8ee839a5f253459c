//! Why a game is over.

use super::LobbyRefusal;
use crate::dat::{DataId, OverlayTooLarge};
use crate::net::NetError;
use crate::net::messages::{CharacterError, CharacterGenerationVerificationResponse};
use crate::wire::printable;
use std::net::SocketAddrV4;

/// Why a game is over. Each prints as one sentence that is safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Ending {
    #[error("logged out")]
    LoggedOut,
    #[error(
        "the server did not answer in 40 seconds; check its address and port, and that it is running (GDLE answers only if it is named as the emulator)"
    )]
    NoAnswer,
    #[error("the server has never answered; check its address and port, and that it is running")]
    NeverAnswered,
    #[error("the server did not confirm the logout, so the character may still be in the world")]
    LogOutUnconfirmed,
    #[error("the connection is lost: the server has said nothing for 60 seconds")]
    WentSilent,
    #[error("the server answers, but has not let us in")]
    Stalled,
    #[error("a teleport has not ended after 40 seconds")]
    LostInPortal,
    #[error("the connection is lost: more was sent than could be delivered")]
    Overflowed,
    #[error("the server turned us away{}", because(.0))]
    Booted(String),
    #[error("this account is banned for another {} minutes{}", seconds_left.div_ceil(60), because(reason))]
    Banned { seconds_left: u32, reason: String },
    #[error("the server refused: {}", LobbyRefusal::Character(*.0))]
    Refused(CharacterError),
    #[error("someone else has logged in to this account")]
    LoggedInElsewhere,
    #[error("the server ended the connection: {}", .0.explanation())]
    NetError(NetError),
    #[error("the server sends us on to another at {0}, and acdream stays with the server that it was given")]
    Referred(SocketAddrV4),
    #[error("cannot take the server's patches: {0}")]
    PatchFailed(PatchError),
    #[error("the server no longer accepts the patches that it sent before, so they have been dropped; log in again (it turned us away{})", because(.0))]
    PatchesRefused(String),
    #[error("the capture cannot be played: {0}")]
    BadCapture(String),
    #[error("this account has no characters; any botctl command that logs in to it creates one")]
    NoCharacters,
    #[error("the server would not create {}: {}", printable(name), LobbyRefusal::Creation(*verdict))]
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

/// Why a server's patches could not be taken.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatchError {
    #[error(transparent)]
    TooLarge(#[from] OverlayTooLarge),
    #[error("they are for a dat that the game does not have, of type {dat_type} and id {dat_id}")]
    UnknownDat { dat_type: u32, dat_id: u32 },
    #[error("they have an iteration numbered {0}")]
    BadIteration(u32),
    #[error("their file {id} is damaged: {why}")]
    Damaged { id: DataId, why: String },
    #[error("the server stopped sending them, with {0} still to come")]
    Unfinished(usize),
}
