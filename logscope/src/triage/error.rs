//! The limits of a log, and the errors that end its reading.

pub(super) const LONGEST_LINE: usize = 4 << 20;

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    #[error("it is a binary file, and not a log or a capture")]
    Binary,
    #[error("line {0} is longer than {limit} MiB, so this is not a log", limit = LONGEST_LINE >> 20)]
    LongLine(u64),
    #[error("its lines end in a carriage return alone; save it with LF or CRLF")]
    CarriageReturns,
    #[error("by line {line} it has more than {limit} {what}; split it")]
    TooMany { what: &'static str, limit: usize, line: u64 },
    #[error(transparent)]
    Text(#[from] acdream_engine::files::TextError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Refuses to let a collection grow past its limit.
pub(super) fn check_room(length: usize, limit: usize, what: &'static str, line: u64) -> Result<(), LogError> {
    if length > limit { Err(LogError::TooMany { what, limit, line }) } else { Ok(()) }
}
