//! What the benchmarks share.

use std::process::{Command, Stdio};
use std::{io, time::Instant};

pub fn best_seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(timed).fold(f64::MAX, f64::min)
}

/// The yardstick by which figures from different machines compare.
pub fn md5_megabytes_a_second() -> io::Result<f64> {
    const MEGABYTES: usize = 200;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, vec![7; MEGABYTES * 1_000_000])?;
    let hash = || {
        assert!(
            Command::new("md5sum").arg(file.path()).stdout(Stdio::null()).status().is_ok_and(|status| status.success())
        )
    };
    Ok(MEGABYTES as f64 / best_seconds(3, hash))
}
