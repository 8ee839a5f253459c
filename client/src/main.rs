//! acdream, a client for Asheron's Call.

mod chase;
mod devtools;
mod hud;
mod keys;
mod options;
mod playback;
mod screen;
mod screenshot;
mod startup;
mod window;

use clap::Parser;
use options::Options;
use std::process::ExitCode;

fn main() -> ExitCode {
    let options = Options::parse();
    acdream_engine::console::log_to_stderr();
    acdream_engine::console::finish("acdream", run(&options))
}

fn run(options: &Options) -> anyhow::Result<()> {
    let plan = startup::Plan::prepare(options)?;
    match &options.screenshot {
        Some(path) => screenshot::take(plan, path, options.size),
        None => window::play(plan, options.size),
    }
}
