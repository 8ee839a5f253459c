//! What every program does at its edges: where its dats are, how it logs, and how it fails.

mod arguments;
mod choices;
mod crash;
mod environment;
mod exit;
mod logging;
mod signals;
#[cfg(windows)]
mod windows;

pub use arguments::start;
pub use choices::with_choices;
pub use crash::{anonymous, build};
#[cfg(feature = "driver")]
pub(crate) use environment::variable;
pub use environment::{dat_folder, data_folder, expand_home, is_on};
pub use exit::finish;
pub use logging::{log_to, log_to_stderr};
pub use signals::{INTERRUPTED, stop_on_signals};

/// On Windows, lets a program that opens no console write to the one that started it. Call it before any output.
pub fn attach_console() {
    #[cfg(windows)]
    windows::attach_console();
}
