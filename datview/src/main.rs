//! datview: look inside Asheron's Call's dat files.

mod arguments;
mod browse;
mod commands;
mod export;
mod output;
mod report;
mod source;

use acdream_engine::console;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = console::start::<arguments::Arguments>(std::env::args_os());
    console::log_to_stderr();
    console::finish("datview", commands::run(arguments))
}
