//! What the process has used of the machine, and the yardstick by which machines compare.

use std::process::{Command, Stdio};
use std::time::Duration;

/// The CPU time of the thread that calls it.
#[cfg(unix)]
pub(super) fn thread_time() -> Duration {
    nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from).unwrap_or_default()
}

/// Windows counts a thread's time in steps longer than a frame, so the wall clock stands in.
#[cfg(not(unix))]
pub(super) fn thread_time() -> Duration {
    use std::time::Instant;
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed()
}

/// The CPU time of all the threads that load. It waits until each has finished the job in hand.
pub(super) fn loading_time() -> Option<Duration> {
    cfg!(unix).then(|| rayon::broadcast(|_| thread_time()).into_iter().sum())
}

#[cfg(unix)]
pub(super) fn peak_megabytes() -> Option<f64> {
    let peak = nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_SELF).ok()?.max_rss() as f64;
    let bytes_per_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Some((peak * bytes_per_unit / 1e6).round())
}

#[cfg(not(unix))]
pub(super) fn peak_megabytes() -> Option<f64> {
    None
}

/// What is in memory now. Only Linux says.
pub(super) fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?.parse().ok()?;
    Some((kilobytes * 1024.0 / 1e6).round())
}

/// The CPU time of the programs that this one has run.
#[cfg(unix)]
fn children_time() -> Duration {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let used = getrusage(UsageWho::RUSAGE_CHILDREN).map(|usage| usage.user_time() + usage.system_time());
    Duration::from_micros(used.map_or(0, |time| time.num_microseconds().unsigned_abs()))
}

#[cfg(not(unix))]
fn children_time() -> Duration {
    thread_time()
}

/// The median of five runs. `None` where there is no `md5sum`.
pub(super) fn md5sum_megabytes_a_second() -> Option<f64> {
    const MEGABYTES: usize = 100;
    let file = tempfile::NamedTempFile::new().ok()?;
    std::fs::write(&file, vec![7; MEGABYTES * 1_000_000]).ok()?;
    let time = |_| {
        let before = children_time();
        let status = Command::new("md5sum").arg(file.path()).stdout(Stdio::null()).status().ok()?;
        status.success().then(|| children_time() - before)
    };
    let mut times: Vec<Duration> = (0..5).map(time).collect::<Option<_>>()?;
    times.sort();
    Some((MEGABYTES as f64 / times[2].as_secs_f64()).round())
}
