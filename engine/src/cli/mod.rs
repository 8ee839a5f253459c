//! What every program does at its edges: where its dats are, how it logs, and how it fails.

mod arguments;
mod choices;
mod crash;
mod signals;
#[cfg(windows)]
mod windows;

pub use arguments::start;
pub use choices::with_choices;
pub use crash::{anonymous, build};
pub use signals::{INTERRUPTED, stop_on_signals};

use crate::wire::printable;
use std::{fmt, io::Write, path::PathBuf, process::ExitCode};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, MakeWriter, format::Writer};
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, registry::LookupSpan, util::SubscriberInitExt};

/// The folder that `--dats` named, or else `ACDREAM_DAT_DIR`.
pub fn dat_folder(named: Option<PathBuf>) -> Option<PathBuf> {
    named
        .or_else(|| std::env::var_os("ACDREAM_DAT_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from))
        .map(expand_home)
}

/// Where we keep what we have fetched or made for the user: `ACDREAM_DATA_DIR`, or else under the user's data folder.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("ACDREAM_DATA_DIR").filter(|folder| !folder.is_empty());
    named.map(|folder| expand_home(folder.into())).or_else(|| Some(dirs::data_local_dir()?.join("acdream")))
}

/// Puts the home folder in place of a leading `~`, for a path that no shell has read.
pub fn expand_home(path: PathBuf) -> PathBuf {
    let from_home = path.strip_prefix("~").ok().and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or(path)
}

/// A variable's value. One that is set to nothing counts as not set.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Whether a variable is set to exactly 1.
pub fn is_on(name: &str) -> bool {
    variable(name).is_some_and(|value| value == "1")
}

/// A line for each event, with nothing before it but "warning:" where that is due.
struct Plain;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N> for Plain {
    fn format_event(&self, context: &FmtContext<'_, S, N>, mut writer: Writer<'_>, event: &Event<'_>) -> fmt::Result {
        if *event.metadata().level() <= Level::WARN {
            write!(writer, "warning: ")?;
        }
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}

/// Shows our own notices and warnings, and not those of the libraries under us.
pub fn log_to_stderr() {
    log_to(std::io::stderr);
}

/// As [`log_to_stderr`], to any writer.
pub fn log_to(writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let ours =
        Targets::new().with_targets(["acdream", "datview", "botctl", "logscope"].map(|name| (name, Level::INFO)));
    let lines = tracing_subscriber::fmt::layer().event_format(Plain).with_writer(writer).log_internal_errors(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
}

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
fn report_failure(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
    #[cfg(windows)]
    windows::show_if_unseen(text);
}

/// On Windows, lets a program that opens no console write to the one that started it. Call it before any output.
pub fn attach_console() {
    #[cfg(windows)]
    windows::attach_console();
}
