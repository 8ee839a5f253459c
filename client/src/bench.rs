//! `--bench`: a fixed flight behind a crowd, through woods of retail's density.
//!
//! It measures the world, the effects and the renderer. That is less than a window does, and its figures say how.

use crate::options::Options;
use acdream_engine::effect_system::EffectSystem;
use acdream_engine::game::TICK;
use acdream_engine::land::Assets;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Camera, Counts, Gpu, Quality, Renderer, Scene};
use acdream_engine::sandbox::{BenchmarkCrowd, SandboxFiles};
use acdream_engine::space::{Frame, Position};
use acdream_engine::world::RenderSnapshot;
use glam::Vec3;
use std::io::Write;
use std::time::{Duration, Instant};

/// Frames come at 120 Hz, so the flight lasts 40 seconds.
const FRAMES_PER_TICK: u32 = 4;
const FRAMES: u32 = 4800;
const DEFAULT_SIZE: [u32; 2] = [1920, 1080];
/// This many frames run before the timing starts, so that the torches are burning.
const WARM_UP: u32 = 360;
/// A slow device is given only as many of a flight's frames as it draws in this time.
const DEVICE_TIME: Duration = Duration::from_secs(10);

/// What a window pays for and this does not.
const LEFT_OUT: [&str; 3] = [
    "the connection, and the game apart from its world",
    "the interface, sound and presenting to a window",
    "retail's variety, as there is one body and some 30 kinds of scenery",
];
const NOT_SUBMITTED: &str = "submitting the frames that this device was too slow to draw";

/// The names of the fields are those that are printed.
#[derive(serde::Serialize)]
struct BenchReport {
    adapter: String,
    size: [u32; 2],
    frames: u32,
    frames_drawn: usize,
    /// The fewest that were loaded in any frame.
    statics: usize,
    creatures: usize,
    /// The median of those that were drawn.
    particles: usize,
    /// This covers all frames, whether they were submitted or not.
    cpu_ms_p50: f64,
    cpu_ms_p99: f64,
    /// This covers only the frames that were submitted and drawn.
    cpu_ms_drawn_p50: f64,
    gpu_ms_p50: f64,
    /// This is measured in a second flight, in which the device works while the next frame is made.
    frames_a_second: Option<f64>,
    /// The most in any frame.
    draw_calls: usize,
    peak_mb: Option<f64>,
    left_out: Vec<&'static str>,
}

/// What one frame cost.
struct Sample {
    cpu_ms: f64,
    /// `None` if the frame was not submitted.
    gpu_ms: Option<f64>,
    counts: Counts,
}

struct Flight {
    gpu: Gpu,
    crowd: BenchmarkCrowd,
    /// The snapshots of the last two ticks, with the older first.
    snapshots: [RenderSnapshot; 2],
    effects: EffectSystem,
    renderer: Renderer,
}

fn camera(snapshot: &RenderSnapshot, seconds: f32) -> Camera {
    let behind = Vec3::new(-30.0, 2.25 + 2.0 * (seconds * 0.4).sin(), 19.0);
    let eye = Position { frame: Frame::at(snapshot.position.frame.origin + behind), ..snapshot.position };
    let eye = eye.outdoors().unwrap_or(eye);
    Camera::new(&eye, snapshot.position.origin_in(eye.cell.landblock()) + Vec3::X * 40.0)
}

impl Flight {
    fn prepare(gpu: &Gpu, blocks: &std::sync::Arc<CollisionBlocks>, options: &Options) -> anyhow::Result<Self> {
        let assets = blocks.assets().clone();
        let mut crowd = BenchmarkCrowd::new(blocks.clone(), options.runners);
        let (snapshot, _) = crowd.tick();
        let quality = Quality::FULL.reaching(options.radius);
        let mut flight = Self {
            gpu: gpu.clone(),
            crowd,
            snapshots: [snapshot.clone(), snapshot],
            renderer: Renderer::new(gpu, assets.clone(), Renderer::IMAGE_FORMAT, quality)?,
            effects: EffectSystem::new(assets),
        };
        for frame in 0..WARM_UP {
            let (snapshot, camera) = flight.simulate(frame);
            flight.renderer.load(&Scene::of(camera, &snapshot, &flight.effects));
        }
        Ok(flight)
    }

    /// In a window the world's tick has a thread of its own. Here it counts towards its frame.
    fn simulate(&mut self, frame: u32) -> (RenderSnapshot, Camera) {
        if frame.is_multiple_of(FRAMES_PER_TICK) {
            let (snapshot, cues) = self.crowd.tick();
            for (guid, cue) in cues {
                self.effects.cue(guid, cue);
            }
            self.snapshots.swap(0, 1);
            self.snapshots[1] = snapshot;
        }
        let seconds = TICK.as_secs_f32() / FRAMES_PER_TICK as f32;
        let mut snapshot = self.snapshots[1].clone();
        snapshot.rewind(&self.snapshots[0], (frame % FRAMES_PER_TICK) as f32 / FRAMES_PER_TICK as f32);
        let camera = camera(&snapshot, frame as f32 * seconds);
        self.renderer.advance(&mut self.effects, &snapshot, &camera, seconds);
        (snapshot, camera)
    }

    fn encode(&mut self, frame: u32, target: &wgpu::Texture) -> wgpu::CommandBuffer {
        let (snapshot, camera) = self.simulate(WARM_UP + frame);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&Scene::of(camera, &snapshot, &self.effects), target, &mut encoder);
        encoder.finish()
    }

    fn wait_for(&self, submission: wgpu::SubmissionIndex) -> anyhow::Result<()> {
        self.gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: None })?;
        Ok(())
    }

    /// Makes every frame, and submits as many, evenly spread, as the device has time for.
    fn time_frames(&mut self, target: &wgpu::Texture) -> anyhow::Result<Vec<Sample>> {
        let mut waited = Duration::ZERO;
        let mut samples = Vec::new();
        for frame in 0..FRAMES {
            // The last frame is the screenshot.
            let is_drawn = waited <= DEVICE_TIME * frame / FRAMES || frame + 1 == FRAMES;
            let start = Instant::now();
            let commands = self.encode(frame, target);
            let submission = self.gpu.queue.submit(is_drawn.then_some(commands));
            let submitted = Instant::now();
            self.wait_for(submission)?;
            let wait = submitted.elapsed();
            waited += wait;
            samples.push(Sample {
                cpu_ms: (submitted - start).as_secs_f64() * 1e3,
                gpu_ms: is_drawn.then_some(wait.as_secs_f64() * 1e3),
                counts: self.renderer.counts(),
            });
        }
        Ok(samples)
    }

    fn frames_a_second(&mut self, target: &wgpu::Texture) -> anyhow::Result<f64> {
        const MAX_IN_FLIGHT: usize = 2;
        let start = Instant::now();
        let mut in_flight = std::collections::VecDeque::new();
        let mut frames = 0;
        while frames < FRAMES && start.elapsed() < DEVICE_TIME {
            let commands = self.encode(frames, target);
            in_flight.push_back(self.gpu.queue.submit([commands]));
            if in_flight.len() > MAX_IN_FLIGHT
                && let Some(oldest) = in_flight.pop_front()
            {
                self.wait_for(oldest)?;
            }
            frames += 1;
        }
        if let Some(last) = in_flight.pop_back() {
            self.wait_for(last)?;
        }
        Ok((f64::from(frames) / start.elapsed().as_secs_f64()).round())
    }
}

fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[values.len() * percent / 100] * 1000.0).round() / 1000.0
}

#[cfg(unix)]
fn peak_megabytes() -> Option<f64> {
    let peak = nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_SELF).ok()?.max_rss() as f64;
    let bytes_per_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Some((peak * bytes_per_unit / 1e6).round())
}

#[cfg(not(unix))]
fn peak_megabytes() -> Option<f64> {
    None
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let size = options.size.unwrap_or(DEFAULT_SIZE);
    let gpu = Gpu::headless()?;
    let blocks = CollisionBlocks::new(Assets::new(SandboxFiles::dense().into_dats()?)?);
    let mut flight = Flight::prepare(&gpu, &blocks, options)?;
    let mut timed = Ok(Vec::new());
    let last_frame = gpu.picture(Renderer::IMAGE_FORMAT, size, |target, _| timed = flight.time_frames(target))?;
    let samples = timed?;
    let creatures = flight.snapshots[1].objects.iter().filter(|object| object.is_creature).count();
    if let Some(output) = options.screenshot_output() {
        output.write_png(&last_frame)?;
    }
    drop(flight);
    let mut rate = None;
    if !gpu.is_software() {
        let mut flight = Flight::prepare(&gpu, &blocks, options)?;
        gpu.picture(Renderer::IMAGE_FORMAT, size, |target, _| rate = Some(flight.frames_a_second(target)))?;
    }
    let drawn: Vec<&Sample> = samples.iter().filter(|sample| sample.gpu_ms.is_some()).collect();
    let report = BenchReport {
        adapter: gpu.adapter.get_info().name,
        size,
        frames: FRAMES,
        frames_drawn: drawn.len(),
        statics: samples.iter().map(|sample| sample.counts.statics).min().unwrap_or(0),
        creatures,
        particles: percentile(samples.iter().map(|sample| sample.counts.particles as f64), 50) as usize,
        cpu_ms_p50: percentile(samples.iter().map(|sample| sample.cpu_ms), 50),
        cpu_ms_p99: percentile(samples.iter().map(|sample| sample.cpu_ms), 99),
        cpu_ms_drawn_p50: percentile(drawn.iter().map(|sample| sample.cpu_ms), 50),
        gpu_ms_p50: percentile(drawn.iter().filter_map(|sample| sample.gpu_ms), 50),
        frames_a_second: rate.transpose()?,
        draw_calls: samples.iter().map(|sample| sample.counts.draw_calls).max().unwrap_or(0),
        peak_mb: peak_megabytes(),
        left_out: LEFT_OUT.into_iter().chain((drawn.len() < samples.len()).then_some(NOT_SUBMITTED)).collect(),
    };
    print(&report, options.json)
}

fn print(report: &BenchReport, is_json: bool) -> anyhow::Result<()> {
    let mut fields = serde_json::to_value(report)?;
    let mut out = std::io::stdout().lock();
    if is_json {
        return Ok(writeln!(out, "{fields}")?);
    }
    fields["left_out"] = report.left_out.join("; ").into();
    for (name, value) in fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        writeln!(out, "{name:<16} {}", value.to_string().trim_matches('"'))?;
    }
    Ok(())
}
