//! datview: look inside Asheron's Call's dat files, and make changes to lay over them.

mod arguments;
mod browse;
mod budget;
mod commands;
mod condition;
mod export;
mod lettering;
mod output;
mod picture_arguments;
mod progress;
mod report;
mod source;
mod subject;
mod target;
mod view;

use acdream_engine::cli;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = cli::start::<arguments::Arguments>(std::env::args_os());
    cli::log_to_stderr();
    cli::finish("datview", commands::run(arguments))
}
