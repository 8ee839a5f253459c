//! How a program ends.

use crate::wire::printable;
use std::io::Write;
use std::process::ExitCode;

/// Turns a program's result into its exit code, saying in one line why it failed.
pub fn finish(program: &str, result: anyhow::Result<()>) -> ExitCode {
    // Whoever closed the pipe has had all that they wanted.
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    };
    let error = result.err().filter(|error| !is_closed_pipe(error));
    let Some(error) = error.or_else(|| crate::files::check_for_losses().err().map(Into::into)) else {
        return ExitCode::SUCCESS;
    };
    report_failure(&format!("{program}: {}", printable(&format!("{error:#}"))));
    ExitCode::FAILURE
}

/// Gives a program's last words, also to a user who started it with no terminal.
pub(super) fn report_failure(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
    #[cfg(windows)]
    super::windows::show_if_unseen(text);
}
