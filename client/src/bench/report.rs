//! The benchmark's figures, from its samples.

use super::census::Census;
use super::stage::Sample;
use super::usage;
use std::io::Write;
use std::time::Duration;

/// What a window pays for and the benchmark does not.
const LEFT_OUT: [&str; 3] = ["the socket", "mixing sound", "presenting to a window"];

/// A run straight ahead.
pub(super) struct Flight {
    /// Each with how long the device then took.
    pub samples: Vec<(Sample, Duration)>,
    /// CPU time of the threads that load.
    pub loading: Option<Duration>,
}

/// From a teleport to a complete picture.
pub(super) struct Portal {
    /// All frames until the player had arrived.
    pub samples: Vec<Sample>,
    /// Of the game, the frames and the threads that load.
    pub cpu: Option<Duration>,
    pub wall: Duration,
    /// In memory at the end.
    pub megabytes: Option<f64>,
}

pub(super) struct Measurements {
    pub adapter: String,
    pub size: [u32; 2],
    pub md5sum: Option<f64>,
    pub census: Census,
    pub creatures: usize,
    pub town: Flight,
    pub dungeon: Option<Flight>,
    /// To the dungeon and to the town, in turn.
    pub portals: Vec<Portal>,
    pub rate: Option<f64>,
    /// What twenty idle plugins add to a frame, in milliseconds.
    pub idle_plugins: f64,
    /// CPU time of each frame that has only the veteran's interface.
    pub interface: Vec<Duration>,
}

/// The names of the fields are those that are printed. `docs/performance.md` says what each is.
#[derive(serde::Serialize)]
struct Report {
    adapter: String,
    size: [u32; 2],
    md5sum_mb_s: Option<f64>,
    frames: usize,
    frames_drawn: usize,
    models: usize,
    textures: usize,
    statics: usize,
    creatures: usize,
    particles: usize,
    cpu_ms_p50: f64,
    cpu_ms_p99: f64,
    cpu_ms_drawn_p50: f64,
    tick_ms_p50: f64,
    loading_ms_a_frame: Option<f64>,
    gpu_ms_p50: f64,
    frames_a_second: Option<f64>,
    interface_ms_p50: Option<f64>,
    interface_ms_p99: Option<f64>,
    idle_plugins_ms: f64,
    draw_calls: usize,
    shadow_calls: usize,
    draws: usize,
    dungeon_cpu_ms_p50: Option<f64>,
    dungeon_rooms: Option<usize>,
    portals: usize,
    portal_cpu_ms: Option<f64>,
    portal_dungeon_cpu_ms: Option<f64>,
    portal_town_cpu_ms: Option<f64>,
    portal_wall_ms: Option<f64>,
    portal_longest_frame_ms: Option<f64>,
    portal_longest_tick_ms: Option<f64>,
    /// The most in each fifth of the portals.
    portal_mb: Vec<f64>,
    peak_mb: Option<f64>,
    left_out: [&'static str; 3],
}

fn percentile<T: Ord + Copy>(values: impl Iterator<Item = T>, percent: usize) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort();
    values.get(values.len() * percent / 100).copied()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

impl Flight {
    fn median<T: Ord + Copy + Default>(&self, of: impl Fn(&Sample) -> T) -> T {
        percentile(self.samples.iter().map(|(sample, _)| of(sample)), 50).unwrap_or_default()
    }

    fn most(&self, of: impl Fn(&Sample) -> usize) -> usize {
        self.samples.iter().map(|(sample, _)| of(sample)).max().unwrap_or(0)
    }

    fn cpu_ms(&self, percent: usize) -> f64 {
        let times = self.samples.iter().map(|(sample, _)| sample.game + sample.drawing);
        milliseconds(percentile(times, percent).unwrap_or_default())
    }
}

impl Measurements {
    fn report(self) -> Report {
        let Self { town, portals, .. } = &self;
        let portal_cpu =
            |first: usize| percentile(portals.iter().skip(first).step_by(2).filter_map(|portal| portal.cpu), 50);
        let longest = |of: fn(&Sample) -> Duration| portals.iter().flat_map(|portal| &portal.samples).map(of).max();
        let ticks = town.samples.iter().map(|(sample, _)| sample.game).filter(|time| !time.is_zero());
        let most_megabytes = |some: &[Portal]| some.iter().filter_map(|portal| portal.megabytes).reduce(f64::max);
        Report {
            size: self.size,
            md5sum_mb_s: self.md5sum,
            frames: town.samples.len(),
            frames_drawn: town.samples.len(),
            models: self.census.models,
            textures: self.census.textures,
            statics: town.median(|sample| sample.counts.statics),
            creatures: self.creatures,
            particles: town.median(|sample| sample.counts.particles),
            cpu_ms_p50: town.cpu_ms(50),
            cpu_ms_p99: town.cpu_ms(99),
            cpu_ms_drawn_p50: town.cpu_ms(50),
            tick_ms_p50: milliseconds(percentile(ticks, 50).unwrap_or_default()),
            loading_ms_a_frame: town.loading.map(|time| milliseconds(time / town.samples.len() as u32)),
            gpu_ms_p50: milliseconds(percentile(town.samples.iter().map(|(_, wait)| *wait), 50).unwrap_or_default()),
            frames_a_second: self.rate.map(f64::round),
            interface_ms_p50: percentile(self.interface.iter().copied(), 50).map(milliseconds),
            interface_ms_p99: percentile(self.interface.iter().copied(), 99).map(milliseconds),
            idle_plugins_ms: self.idle_plugins,
            draw_calls: town.most(|sample| sample.counts.draw_calls),
            shadow_calls: town.most(|sample| sample.counts.shadow_calls),
            draws: town.most(|sample| sample.counts.draws),
            dungeon_cpu_ms_p50: self.dungeon.as_ref().map(|dungeon| dungeon.cpu_ms(50)),
            dungeon_rooms: self.dungeon.as_ref().map(|dungeon| dungeon.median(|sample| sample.counts.rooms)),
            portals: portals.len(),
            portal_cpu_ms: portal_cpu(0).max(portal_cpu(1)).map(milliseconds),
            portal_dungeon_cpu_ms: portal_cpu(0).map(milliseconds),
            portal_town_cpu_ms: portal_cpu(1).map(milliseconds),
            portal_wall_ms: percentile(portals.iter().skip(1).step_by(2).map(|portal| portal.wall), 50)
                .map(milliseconds),
            portal_longest_frame_ms: longest(|sample| sample.drawing).map(milliseconds),
            portal_longest_tick_ms: longest(|sample| sample.game).map(milliseconds),
            portal_mb: portals.chunks(portals.len().div_ceil(5).max(2)).filter_map(most_megabytes).collect(),
            peak_mb: usage::peak_megabytes(),
            left_out: LEFT_OUT,
            adapter: self.adapter,
        }
    }

    pub(super) fn print(self, is_json: bool) -> anyhow::Result<()> {
        let mut fields = serde_json::to_value(self.report())?;
        let mut out = std::io::stdout().lock();
        if is_json {
            return Ok(writeln!(out, "{fields}")?);
        }
        fields["left_out"] = LEFT_OUT.join("; ").into();
        for (name, value) in fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            writeln!(out, "{name:<24} {}", value.to_string().trim_matches('"'))?;
        }
        Ok(())
    }
}
