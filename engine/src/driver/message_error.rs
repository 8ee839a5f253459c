//! The limits on messages between bots, and why one may not be sent.

use crate::wire::printable;
use std::io;

/// In bytes of JSON.
pub(super) const LARGEST_MESSAGE: usize = 16 << 10;
/// For one bot, and for one other process.
pub(super) const MOST_UNDELIVERED: usize = 1024;

/// Why a message was not sent.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    #[error("a message may come to {} KiB", LARGEST_MESSAGE >> 10)]
    TooLarge,
    #[error("no bot on this machine plays \"{}\" on this server", printable(.0))]
    NoSuchBot(String),
    #[error("{MOST_UNDELIVERED} messages are waiting for that bot already")]
    Full,
    #[error("cannot reach the bots of other processes: {}", printable(.0))]
    Files(String),
}

impl From<io::Error> for MessageError {
    fn from(error: io::Error) -> Self {
        Self::Files(error.to_string())
    }
}
