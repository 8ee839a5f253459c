//! Output that could not be written in the middle of play. Play goes on, and the program fails when it ends.

use std::{fmt::Display, io, sync::OnceLock};

static FIRST_LOSS: OnceLock<String> = OnceLock::new();

/// Remembers that some output has been lost, and why.
pub fn note_loss(why: impl Display) {
    FIRST_LOSS.get_or_init(|| why.to_string());
}

/// Fails if any output has been lost.
pub fn check_for_losses() -> io::Result<()> {
    FIRST_LOSS.get().map_or(Ok(()), |why| Err(io::Error::other(why.clone())))
}

/// Writes a line to standard output. A closed pipe is no loss, as whoever closed it has had all that they wanted.
pub fn print_line(line: impl Display) {
    use io::Write;
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        note_loss(format_args!("cannot write to standard output: {error}"));
    }
}
