//! datview: look inside Asheron's Call's dat files.

mod arguments;
mod browse;
mod budget;
mod commands;
mod export;
mod output;
mod report;
mod source;

use acdream_engine::cli;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = cli::start::<arguments::Arguments>(std::env::args_os());
    cli::log_to_stderr();
    cli::finish("datview", commands::run(arguments))
}
