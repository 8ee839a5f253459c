//! datview: look inside Asheron's Call's dat files, and make changes to lay over them.

mod arguments;
mod budget;
mod commands;
mod condition;
mod format;
mod input;
mod lettering;
mod output;
mod parsing;
mod picture_arguments;
mod progress;
mod report;
mod selection;
mod source;
mod subject;
mod target;

use acdream_engine::cli;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = cli::start::<arguments::Arguments>(std::env::args_os());
    cli::log_to_stderr();
    cli::finish("datview", commands::run(arguments))
}
