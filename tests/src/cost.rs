//! The CPU time and peak memory of a command.

use crate::timing::median;
use anyhow::{Context, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::process::{Command, Stdio};

const TIMER_FLAG: &str = "--time-this";
const RUNS: usize = 5;

/// What a command costs, over several runs.
pub struct Cost {
    /// The median CPU time, over all threads.
    pub seconds: f64,
    /// The most memory that any run used.
    pub megabytes: f64,
}

/// Runs a command five times. A benchmark that calls this must begin with [`serve_as_timer`].
///
/// A child inherits its parent's peak memory, so each command is started from a fresh copy of this program.
pub fn cost_of(command: &[&str]) -> anyhow::Result<Cost> {
    let mut times = Vec::new();
    let mut peak: f64 = 0.0;
    for _ in 0..RUNS {
        let mut timer = Command::new(std::env::current_exe()?);
        let output = timer.arg(TIMER_FLAG).args(command).stderr(Stdio::inherit()).output()?;
        let [seconds, megabytes]: [f64; 2] =
            serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} failed"))?;
        times.push(seconds);
        peak = peak.max(megabytes);
    }
    Ok(Cost { seconds: median(times), megabytes: peak })
}

/// Says whether this process is a copy that [`cost_of`] started, and has done its job.
pub fn serve_as_timer() -> anyhow::Result<bool> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [flag, program, rest @ ..] = arguments.as_slice() else { return Ok(false) };
    if flag != TIMER_FLAG {
        return Ok(false);
    }
    ensure!(Command::new(program).args(rest).stdout(Stdio::null()).status()?.success());
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let seconds = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    let bytes = usage.max_rss() as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    println!("[{seconds}, {}]", bytes / 1e6);
    Ok(true)
}
