//! What a swarm costs: against `botctl serve` on another core, and over a simulated day. For Linux.

use anyhow::{Context, ensure};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const SECONDS: f64 = 60.0;
/// The kernel's unit of CPU time.
const JIFFY: f64 = 0.01;

fn start(core: &str, arguments: &[&str]) -> anyhow::Result<Child> {
    let mut command = Command::new("taskset");
    command.args(["-c", core, env!("CARGO_BIN_EXE_botctl")]).args(arguments).env("ACDREAM_TEST_PASS", "bench");
    command.env_remove("ACDREAM_DAT_DIR").stdout(Stdio::piped()).spawn().context("cannot run taskset")
}

/// What a process has used, at one moment.
struct Sample {
    cpu_seconds: f64,
    megabytes: f64,
}

fn peak_megabytes(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.megabytes).fold(0.0, f64::max)
}

/// `None` once the process has ended.
fn sample(child: &Child) -> Option<Sample> {
    const USER_TIME: usize = 13;
    const SYSTEM_TIME: usize = 14;
    const RESIDENT_PAGES: usize = 23;
    const PAGE_BYTES: f64 = 4096.0;
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).ok()?;
    let field = |index| stat.split(' ').nth(index)?.parse::<f64>().ok();
    let cpu_seconds = (field(USER_TIME)? + field(SYSTEM_TIME)?) * JIFFY;
    let megabytes = field(RESIDENT_PAGES)? * PAGE_BYTES / 1e6;
    (megabytes > 0.0).then_some(Sample { cpu_seconds, megabytes })
}

fn swarm(arguments: &[&str]) -> anyhow::Result<(Value, Vec<Sample>)> {
    let mut child = start("0", &[&["swarm", "--json"], arguments].concat())?;
    let mut samples = Vec::new();
    while child.try_wait()?.is_none() {
        samples.extend(sample(&child));
        std::thread::sleep(Duration::from_millis(100));
    }
    Ok((serde_json::from_reader(child.stdout.context("no output")?)?, samples))
}

/// The tally, the share of a core that was used once all were in, and the peak megabytes.
fn against_server(bots: u32) -> anyhow::Result<(Value, f64, f64)> {
    let mut server = start("1", &["serve", "--port", "0"])?;
    let line = BufReader::new(server.stdout.take().context("no output")?).lines().next().context("no address")??;
    let address = line.trim_start_matches("listening on ");
    let count = bots.to_string();
    let duration = SECONDS.to_string();
    let result = swarm(&["-n", &count, "--duration", &duration, "--server", address, "--account", "bot"]);
    server.kill().and_then(|()| server.wait())?;
    let (stats, samples) = result?;
    ensure!(stats["in_world"] == bots && stats["disconnects"] == 0, "{stats}");
    let load = (samples[samples.len() * 3 / 4].cpu_seconds - samples[samples.len() / 4].cpu_seconds) / (SECONDS / 2.0);
    Ok((stats, load, peak_megabytes(&samples)))
}

fn main() -> anyhow::Result<()> {
    let (_, _, alone) = against_server(1)?;
    println!("targets: under 1% late, at most 0.5 MB for each extra bot (azalea reports about 1 MB)");
    println!(" bots  late %  of a core  µs a bot-tick     MB  MB a bot  m/s a bot  rtt p50/p99 ms");
    let mut is_on_target = true;
    for bots in [100, 300, 1000] {
        let (stats, load, peak) = against_server(bots)?;
        let count = f64::from(bots);
        let stat = |name: &str| stats[name].as_f64().unwrap_or(f64::NAN);
        // They log in at 100 a second.
        let pace = stat("metres_walked") / count / (SECONDS - count / 200.0);
        println!(
            "{bots:>5} {:>7.2} {:>9.0}% {:>14.1} {peak:>6.0} {:>9.3} {pace:>10.1} {:>9.1}/{:.1}",
            stat("ticks_late_percent"),
            load * 100.0,
            load * 1e6 / 30.0 / count,
            (peak - alone) / (count - 1.0),
            stat("rtt_ms_p50"),
            stat("rtt_ms_p99"),
        );
        is_on_target &= stat("ticks_late_percent") < 1.0 && (peak - alone) / (count - 1.0) <= 0.5;
    }
    // No core keeps up with ten times as many, so both sizes run in simulated time.
    for bots in [1000, 10_000] {
        let (stats, samples) = swarm(&["-n", &bots.to_string(), "--fast", "--ramp", "1000", "--duration", "20"])?;
        ensure!(stats["in_world"] == bots && stats["disconnects"] == 0, "{stats}");
        let seconds = samples.last().context("no sample")?.cpu_seconds;
        let peak = peak_megabytes(&samples);
        let ticks = f64::from(bots) * 30.0 * (20.0 - f64::from(bots) / 2000.0);
        println!("{bots} bots and their server: {:.1} µs a bot-tick, in {peak:.0} MB", seconds * 1e6 / ticks);
    }
    let (stats, samples) = swarm(&["-n", "20", "--fast", "--duration", "86400"])?;
    let megabytes = [1, 6, 12, 18, 24].map(|hour| format!("{:.1}", samples[(samples.len() - 1) * hour / 24].megabytes));
    println!(
        "20 bots and their server after 1, 6, 12, 18 and 24 simulated hours: {} MB\n{stats}",
        megabytes.join(", ")
    );
    ensure!(is_on_target, "a target was missed");
    Ok(())
}
