//! datview: look inside Asheron's Call's dat files.

mod arguments;
mod browse;
mod commands;
mod export;
mod output;
mod report;
mod source;

use acdream_engine::console;
use clap::Parser;
use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let arguments = arguments::Arguments::parse();
    console::log_to_stderr();
    // Whoever closed the pipe has had all that they wanted.
    let is_closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    };
    console::finish(
        "datview",
        commands::run(arguments).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) }),
    )
}
