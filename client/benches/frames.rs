//! The figures of `acdream --bench`, beside their targets. Fails if one is missed.

use acdream_tests::timing::{REFERENCE_MD5, median};
use anyhow::{Context, ensure};
use serde_json::Value;
use std::process::{Command, Stdio};

const RUNS: usize = 3;
/// In milliseconds of CPU time, on a machine where md5sum does [`REFERENCE_MD5`] megabytes a second.
const TIME_TARGETS: [(&str, f64); 7] = [
    ("cpu_ms_p50", 1.0),
    ("cpu_ms_p99", 3.0),
    ("portal_dungeon_cpu_ms", 500.0),
    ("portal_town_cpu_ms", 500.0),
    ("portal_longest_frame_ms", 16.0),
    ("interface_ms_p50", 0.5),
    ("idle_plugins_ms", 0.1),
];
const MOST_DRAW_CALLS: f64 = 150.0;
const OTHER_FIGURES: [&str; 5] = ["dungeon_cpu_ms_p50", "tick_ms_p50", "shadow_calls", "frames_a_second", "peak_mb"];

fn report() -> anyhow::Result<Value> {
    let mut client = Command::new(env!("CARGO_BIN_EXE_acdream"));
    let output = client.args(["--bench", "--json"]).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "acdream --bench failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn main() -> anyhow::Result<()> {
    let reports: Vec<Value> = (0..RUNS).map(|_| report()).collect::<anyhow::Result<_>>()?;
    let figure = |key: &str| {
        let values: Option<Vec<f64>> = reports.iter().map(|report| report[key].as_f64()).collect();
        values.map(median).with_context(|| format!("the benchmark gave no {key}"))
    };
    let md5 = figure("md5sum_mb_s")?;
    println!("medians of {RUNS} runs on {}, with md5sum at {md5} MB/s", reports[0]["adapter"]);
    println!("{:<26} {:>9} {:>9} {:>7}", "", "measured", "scaled", "target");
    let mut missed = Vec::new();
    for (key, target) in TIME_TARGETS {
        let measured = figure(key)?;
        let scaled = measured * md5 / REFERENCE_MD5;
        println!("{key:<26} {measured:>9.3} {scaled:>9.3} {target:>7}");
        if scaled > target {
            missed.push(key);
        }
    }
    let draw_calls = figure("draw_calls")?;
    println!("{:<26} {draw_calls:>9} {:>9} {MOST_DRAW_CALLS:>7}", "draw_calls", "");
    if draw_calls > MOST_DRAW_CALLS {
        missed.push("draw_calls");
    }
    for key in OTHER_FIGURES {
        if let Ok(measured) = figure(key) {
            println!("{key:<26} {measured:>9.3}");
        }
    }
    ensure!(missed.is_empty(), "missed: {}", missed.join(", "));
    Ok(())
}
