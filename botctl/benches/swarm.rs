//! What a swarm costs: against `botctl serve` on another core, and over a simulated day. For Linux.

use acdream_tests::timing::{md5_megabytes_a_second, median};
use anyhow::{Context, ensure};
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const LOGINS_A_SECOND: u32 = 200;
/// How long a swarm plays after its last login. The later half of that is timed.
const PLAY_SECONDS: u32 = 30;
const SAMPLES_A_SECOND: usize = 10;
const TICKS_A_SECOND: f64 = 30.0;
const MOST_LATE_PERCENT: f64 = 1.0;
const MOST_MEGABYTES_A_BOT: f64 = 0.1;
/// Of CPU time, for ten times the bots.
const MOST_GROWTH: f64 = 12.0;

#[derive(Clone, Copy)]
struct Crowd {
    bots: u32,
    sees: u32,
    /// In metres. Bots must keep near enough to each other to have so many to see.
    spread: u32,
}

const LONE: Crowd = Crowd { bots: 1, sees: 16, spread: 450 };
const SMALL: Crowd = Crowd { bots: 500, ..LONE };
const LARGE: Crowd = Crowd { bots: 5000, ..LONE };
const DENSE: Crowd = Crowd { bots: 500, sees: 200, spread: 50 };

/// What a process has used, at one moment.
struct Sample {
    cpu_seconds: f64,
    megabytes: f64,
}

/// A swarm's own figures, and what it and its server used as it ran.
struct Run {
    stats: Value,
    swarm: Vec<Sample>,
    server: Vec<Sample>,
}

fn start(core: &str, arguments: &str) -> anyhow::Result<Child> {
    let mut command = Command::new("taskset");
    command.args(["-c", core, env!("CARGO_BIN_EXE_botctl")]).args(arguments.split(' '));
    command.env("ACDREAM_TEST_PASS", "bench").env_remove("ACDREAM_DAT_DIR");
    command.stdout(Stdio::piped()).spawn().context("cannot run taskset")
}

/// `None` once the process has ended.
fn sample(child: &Child) -> Option<Sample> {
    const USER_TIME: usize = 13;
    const SYSTEM_TIME: usize = 14;
    const RESIDENT_PAGES: usize = 23;
    const PAGE_BYTES: f64 = 4096.0;
    /// The kernel's unit of CPU time, in seconds.
    const JIFFY: f64 = 0.01;
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).ok()?;
    let field = |index| stat.split(' ').nth(index)?.parse::<f64>().ok();
    let cpu_seconds = (field(USER_TIME)? + field(SYSTEM_TIME)?) * JIFFY;
    let megabytes = field(RESIDENT_PAGES)? * PAGE_BYTES / 1e6;
    (megabytes > 0.0).then_some(Sample { cpu_seconds, megabytes })
}

fn peak_megabytes(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| sample.megabytes).fold(0.0, f64::max)
}

fn swarm(arguments: &str, server: Option<&Child>) -> anyhow::Result<Run> {
    let mut child = start("0", &format!("swarm --json {arguments}"))?;
    let mut run = Run { stats: Value::Null, swarm: Vec::new(), server: Vec::new() };
    while child.try_wait()?.is_none() {
        run.swarm.extend(sample(&child));
        run.server.extend(server.and_then(sample));
        std::thread::sleep(Duration::from_secs(1) / SAMPLES_A_SECOND as u32);
    }
    run.stats = serde_json::from_reader(child.stdout.context("no output")?)?;
    Ok(run)
}

impl Crowd {
    fn seconds(self) -> u32 {
        self.bots / LOGINS_A_SECOND + PLAY_SECONDS
    }

    fn run(self) -> anyhow::Result<Run> {
        let Self { bots, sees, spread } = self;
        let mut server = start("1", &format!("serve --port 0 --sees {sees}"))?;
        let mut lines = BufReader::new(server.stdout.take().context("no output")?).lines();
        let first_line = lines.next().context("no address")??;
        let address = first_line.trim_start_matches("listening on ");
        let seconds = self.seconds();
        let arguments = format!(
            "-n {bots} --spread {spread} --ramp {LOGINS_A_SECOND} --duration {seconds} --server {address} --account bot"
        );
        let run = swarm(&arguments, Some(&server));
        server.kill().and_then(|()| server.wait())?;
        let run = run?;
        ensure!(run.stats["in_world"] == bots && run.stats["disconnects"] == 0, "{}", run.stats);
        Ok(run)
    }

    /// The median share of a core, over stretches of three seconds at the end of the play.
    fn load(self, samples: &[Sample]) -> f64 {
        const STRETCH_SECONDS: usize = 3;
        let end = self.seconds() as usize * SAMPLES_A_SECOND;
        let timed = &samples[end - PLAY_SECONDS as usize / 2 * SAMPLES_A_SECOND..end];
        let marks: Vec<f64> =
            timed.iter().step_by(STRETCH_SECONDS * SAMPLES_A_SECOND).map(|sample| sample.cpu_seconds).collect();
        median(marks.windows(2).map(|pair| (pair[1] - pair[0]) / STRETCH_SECONDS as f64).collect())
    }

    /// Prints a row, notes the targets that it misses, and gives the share of a core.
    fn report(self, lone_megabytes: f64, missed: &mut Vec<String>) -> anyhow::Result<f64> {
        let run = self.run()?;
        let stat = |name: &str| run.stats[name].as_f64().with_context(|| format!("no {name}"));
        let bots = f64::from(self.bots);
        let load = self.load(&run.swarm);
        let late = stat("ticks_late_percent")?;
        let seen = stat("players_seen")?;
        let megabytes = (peak_megabytes(&run.swarm) - lone_megabytes) / (bots - 1.0);
        let seconds_played = f64::from(self.seconds()) - bots / f64::from(2 * LOGINS_A_SECOND);
        println!(
            "{bots:>5} {seen:>5.0} {late:>7.2} {:>9.0}% {:>14.1} {megabytes:>9.3} {:>10.1} {:>7.0}% {:>9.1}/{:.1}",
            load * 100.0,
            load * 1e6 / TICKS_A_SECOND / bots,
            stat("metres_walked")? / bots / seconds_played,
            self.load(&run.server) * 100.0,
            stat("rtt_ms_p50")?,
            stat("rtt_ms_p99")?,
        );
        ensure!(seen >= 0.9 * f64::from(self.sees), "the bots saw too few others for this to count");
        if late >= MOST_LATE_PERCENT {
            missed.push(format!("late ticks of {bots} bots that see {}", self.sees));
        }
        if megabytes > MOST_MEGABYTES_A_BOT {
            missed.push(format!("memory of {bots} bots that see {}", self.sees));
        }
        Ok(load)
    }
}

fn report_a_day() -> anyhow::Result<()> {
    let Run { stats, swarm: samples, .. } = swarm("-n 20 --fast --duration 86400", None)?;
    ensure!(stats["in_world"] == 20, "{stats}");
    let megabytes = [1, 6, 12, 18, 23].map(|hour| format!("{:.1}", samples[samples.len() * hour / 24].megabytes));
    println!("20 bots and their server after 1, 6, 12, 18 and 23 simulated hours: {} MB", megabytes.join(", "));
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let lone_megabytes = peak_megabytes(&LONE.run()?.swarm);
    println!("md5sum does {:.0} MB/s", md5_megabytes_a_second()?);
    println!("targets: under {MOST_LATE_PERCENT}% of ticks late, and at most {MOST_MEGABYTES_A_BOT} MB a bot");
    println!(" bots  seen  late %  of a core  µs a bot-tick  MB a bot  m/s a bot   server  rtt p50/p99 ms");
    let mut missed = Vec::new();
    let small_load = SMALL.report(lone_megabytes, &mut missed)?;
    let large_load = LARGE.report(lone_megabytes, &mut missed)?;
    DENSE.report(lone_megabytes, &mut missed)?;
    // A swarm that has a whole core would use more if it could.
    let is_saturated = large_load > 0.98;
    let growth = large_load / small_load;
    let bound = if is_saturated { "over " } else { "" };
    println!("ten times the bots cost {bound}{growth:.1} times the CPU (target {MOST_GROWTH})");
    if is_saturated || growth > MOST_GROWTH {
        missed.push("the growth of CPU time".into());
    }
    report_a_day()?;
    ensure!(missed.is_empty(), "missed: {}", missed.join("; "));
    Ok(())
}
