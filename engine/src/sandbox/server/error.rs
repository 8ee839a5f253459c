//! Why a server cannot be started, and the limits that those reasons name.

use crate::space::{LandblockId, Position};

pub(super) const MOST_CHARACTERS: usize = 11;
pub(super) const LONGEST_ACCOUNT_NAME: usize = 50;

/// Why a server cannot be started as it was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    #[error("these dats have no landblock {0}; choose another place with --at")]
    NoSuchLandblock(LandblockId),
    #[error("these dats have no room for a player at {0}")]
    NoRoom(Position),
    #[error("cannot listen on UDP ports {port} and {}: {cause}", u32::from(*port) + 1)]
    Listen { port: u16, cause: std::io::Error },
    #[error("a character's name has 1 to {LONGEST_ACCOUNT_NAME} Western European letters (Windows-1252)")]
    CharacterName,
    #[error(
        "there is no character called {0}, and no room for one among {MOST_CHARACTERS}; add --fresh, or another --account"
    )]
    NoFreeSlot(String),
    #[error("the veteran needs the sandbox's own dats; leave out --dats")]
    VeteranNeedsSandboxDats,
}
