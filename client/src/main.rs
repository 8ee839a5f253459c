//! acdream, a client for Asheron's Call.

mod bench;
mod chase;
mod devtools;
mod hud;
mod keys;
mod options;
mod playback;
mod screen;
mod screenshot;
mod startup;
mod theatre;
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
    if options.bench {
        return bench::run(options.size.unwrap_or([1920, 1080]), options.json, options.screenshot.as_deref());
    }
    let size = options.size.unwrap_or([1280, 720]);
    let plan = startup::Plan::prepare(options)?;
    match &options.screenshot {
        Some(path) => screenshot::take(plan, path, size),
        None => window::play(plan, size),
    }
}
