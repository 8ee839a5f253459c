//! Lines for standard output, whose loss does not stop the work in hand but does fail the program at its end.

use std::io::{self, Write};
use std::{fmt::Display, sync::OnceLock};

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints a line. A closed pipe is no failure, since its reader has had all that it wanted.
pub(crate) fn print_line(line: impl Display) {
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        FIRST_FAILURE.get_or_init(|| error);
    }
}

/// Fails if any line was lost.
pub(crate) fn finish() -> anyhow::Result<()> {
    match FIRST_FAILURE.get() {
        Some(error) => anyhow::bail!("cannot write to standard output: {error}"),
        None => Ok(()),
    }
}
