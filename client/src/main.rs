//! acdream, a client for Asheron's Call.

mod app;
mod bench;
mod chase;
mod devtools;
mod doctor;
mod effects_and_audio;
mod input;
mod launcher;
mod options;
mod play;
mod playback;
mod screen;
mod screenshot;
mod settings;
mod startup;
mod thwarg;
mod ui;
mod window;

use acdream_engine::game::CharacterChoice;
use options::Options;
use startup::{Order, Plan};
use std::process::ExitCode;

fn main() -> ExitCode {
    acdream_engine::cli::finish("acdream", run())
}

fn run() -> anyhow::Result<()> {
    let (summons, arguments) = thwarg::take(std::env::args_os().collect())?;
    let mut options: Options = acdream_engine::cli::start(arguments);
    if let Some(options::Task::Doctor(options)) = options.task.take() {
        // Its report has all that would be logged.
        return doctor::run(options);
    }
    acdream_engine::cli::log_to_stderr();
    if options.bench {
        return bench::run(&options);
    }
    let Some(path) = options.screenshot.clone() else { return window::open(app::App::new(options, summons)?) };
    let order = match summons {
        Some(summons) => summons.order(options.dats())?,
        None => Order::of(&options, None)?,
    };
    screenshot::take(
        Plan::prepare(&mut options, order, CharacterChoice::First)?,
        &path,
        options.size.unwrap_or([1280, 720]),
    )
}
