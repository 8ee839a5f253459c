//! What the benchmarks share. Every figure is a median, the yardstick's included.

use std::process::{Command, Stdio};
use std::{io, time::Instant};

/// Targets are for a machine on which `md5sum` does this many megabytes a second.
pub const REFERENCE_MD5: f64 = 500.0;

/// The middle value or, of an even number, the greater of the two in the middle.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median time that `work` takes, by the wall clock.
pub fn median_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let mut times = Vec::with_capacity(runs);
    for _ in 0..runs {
        let start = Instant::now();
        work();
        times.push(start.elapsed().as_secs_f64());
    }
    median(times)
}

/// The yardstick by which figures from different machines compare.
pub fn md5_megabytes_a_second() -> io::Result<f64> {
    const MEGABYTES: usize = 200;
    const RUNS: usize = 9;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, vec![7; MEGABYTES * 1_000_000])?;
    let hash = || {
        let status = Command::new("md5sum").arg(file.path()).stdout(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "md5sum failed");
    };
    Ok(MEGABYTES as f64 / median_seconds(RUNS, hash))
}

/// The program of another project that an environment variable names, to be timed beside ours.
pub fn peer(variable: &str) -> Option<String> {
    let program = std::env::var(variable).ok().filter(|program| !program.is_empty());
    if program.is_none() {
        println!("no peer is timed, as {variable} names none");
    }
    program
}
