//! The CPU time and peak memory of a command.

use anyhow::{Context, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::process::{Command, Stdio};

const TIMER_FLAG: &str = "--time-this";

pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

/// A child inherits its parent's peak memory, so each command is started from a fresh copy of this program.
pub fn best_of(runs: usize, command: &[&str]) -> anyhow::Result<Cost> {
    let mut best = Cost { seconds: f64::MAX, megabytes: 0.0 };
    for _ in 0..runs {
        let output =
            Command::new(std::env::current_exe()?).arg(TIMER_FLAG).args(command).stderr(Stdio::inherit()).output()?;
        let [seconds, megabytes]: [f64; 2] =
            serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} failed"))?;
        best = Cost { seconds: best.seconds.min(seconds), megabytes: best.megabytes.max(megabytes) };
    }
    Ok(best)
}

/// Says whether this process is such a copy, and has done its job.
pub fn serve_as_timer() -> anyhow::Result<bool> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [flag, program, rest @ ..] = arguments.as_slice() else { return Ok(false) };
    if flag == TIMER_FLAG {
        ensure!(Command::new(program).args(rest).stdout(Stdio::null()).status()?.success());
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let bytes = usage.max_rss() as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        println!("[{}, {}]", (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6, bytes / 1e6);
    }
    Ok(flag == TIMER_FLAG)
}
