//! acdream, a client for Asheron's Call.

// Started from its icon, the client opens no console.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod app;
mod background;
mod bench;
mod chase_camera;
mod devtools;
mod doctor;
mod effects_and_audio;
mod input;
mod launcher;
mod offscreen;
mod options;
mod panel;
mod places;
mod play;
mod playback;
mod portraits;
mod presenter;
mod screen;
mod screenshot;
mod settings;
mod startup;
mod thwarg;
mod typed_path;
mod ui;
mod window;
mod xml;

use acdream_engine::game::CharacterChoice;
use options::Options;
use startup::{LaunchPlan, LaunchRequest};
use std::process::ExitCode;

/// A frame makes thousands of small allocations, which took a seventh of its time with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DEFAULT_SCREENSHOT_SIZE: [u32; 2] = [1280, 720];

fn main() -> ExitCode {
    acdream_engine::cli::attach_console();
    acdream_engine::cli::finish("acdream", run())
}

fn run() -> anyhow::Result<()> {
    let (mut thwarg_login, arguments) = thwarg::take(std::env::args_os().collect())?;
    let mut options: Options = acdream_engine::cli::start(arguments);
    if let (Some(login), Some(emulator)) = (&mut thwarg_login, options.emulator) {
        login.emulator = emulator;
    }
    if let Some(options::Task::Doctor(options)) = options.task.take() {
        // The doctor's report has all that would be logged, so logging stays off.
        return doctor::run(options);
    }
    // A terminal takes no output while its text is being selected, which must not hold up a frame.
    let (terminal, _flushes_when_dropped) = tracing_appender::non_blocking(std::io::stderr());
    acdream_engine::cli::log_to(terminal);
    options.check_outputs()?;
    options.plugins()?;
    if options.bench {
        return bench::run(&options);
    }
    let Some(output) = options.screenshot_output() else { return window::open(app::App::new(options, thwarg_login)?) };
    let request = match thwarg_login {
        Some(thwarg_login) => thwarg_login.into_request(options.dats())?,
        None => LaunchRequest::of(&options, None)?,
    };
    let plan = LaunchPlan::prepare(&mut options, request, CharacterChoice::First)?;
    screenshot::take(plan, &output, options.size.unwrap_or(DEFAULT_SCREENSHOT_SIZE))
}
