//! `--bench`: a fixed flight behind a crowd, through woods of retail's density.

use crate::options::Options;
use acdream_engine::game::TICK;
use acdream_engine::land::Assets;
use acdream_engine::physics::Blocks;
use acdream_engine::render::{Camera, Counts, Gpu, Quality, Renderer, Scene};
use acdream_engine::sandbox::{Parade, SandboxFiles};
use acdream_engine::show::EffectSystem;
use acdream_engine::space::{Frame, Position};
use acdream_engine::world::RenderSnapshot;
use glam::Vec3;
use std::io::Write;
use std::time::{Duration, Instant};

/// So the flight is as a screen of 120 Hz would show it, and lasts 40 seconds.
const FRAMES_A_TICK: u32 = 4;
const FRAMES: u32 = 4800;
/// For the torches to get going.
const WARM_UP: u32 = 360;
/// A slow device is given only as many of a flight's frames as it draws in this time.
const DEVICE_TIME: Duration = Duration::from_secs(10);

#[derive(serde::Serialize)]
struct Figures {
    adapter: String,
    size: [u32; 2],
    frames: u32,
    frames_drawn: usize,
    /// The fewest that were loaded in any frame.
    statics: usize,
    creatures: usize,
    /// The median of those that were drawn.
    particles: usize,
    cpu_ms_p50: f64,
    cpu_ms_p99: f64,
    gpu_ms_p50: f64,
    /// Of a second flight, in which the device works while the next frame is made.
    frames_a_second: Option<f64>,
    /// The most in any frame.
    draw_calls: usize,
    peak_mb: Option<f64>,
}

struct Flight {
    gpu: Gpu,
    parade: Parade,
    /// The last two ticks'.
    sights: [RenderSnapshot; 2],
    show: EffectSystem,
    renderer: Renderer,
}

fn camera(sight: &RenderSnapshot, seconds: f32) -> Camera {
    let behind = Vec3::new(-30.0, 2.25 + 2.0 * (seconds * 0.4).sin(), 19.0);
    let eye = Position { frame: Frame::at(sight.position.frame.origin + behind), ..sight.position };
    let eye = eye.outdoors().unwrap_or(eye);
    Camera::new(&eye, sight.position.origin_in(eye.cell.landblock()) + Vec3::X * 40.0)
}

impl Flight {
    fn prepare(gpu: &Gpu, blocks: &std::sync::Arc<Blocks>, options: &Options) -> anyhow::Result<Self> {
        let (assets, mut parade) = (blocks.assets().clone(), Parade::new(blocks.clone(), options.runners));
        let (sight, renderer) = (
            parade.tick().0,
            Renderer::new(gpu, assets.clone(), Renderer::IMAGE_FORMAT, Quality::FULL.reaching(options.radius))?,
        );
        let mut flight = Self {
            gpu: gpu.clone(),
            parade,
            sights: [sight.clone(), sight],
            show: EffectSystem::new(assets),
            renderer,
        };
        for frame in 0..WARM_UP {
            let (sight, camera) = flight.simulate(frame);
            flight.renderer.load(&Scene::of(camera, &sight, &flight.show));
        }
        Ok(flight)
    }

    /// The game's tick has a thread of its own in a window. Here it counts towards its frame.
    fn simulate(&mut self, frame: u32) -> (RenderSnapshot, Camera) {
        if frame.is_multiple_of(FRAMES_A_TICK) {
            let (sight, cues) = self.parade.tick();
            cues.for_each(|(guid, cue)| self.show.cue(guid, cue));
            self.sights.swap(0, 1);
            self.sights[1] = sight;
        }
        let (mut sight, seconds) = (self.sights[1].clone(), TICK.as_secs_f32() / FRAMES_A_TICK as f32);
        sight.rewind(&self.sights[0], (frame % FRAMES_A_TICK) as f32 / FRAMES_A_TICK as f32);
        let camera = camera(&sight, frame as f32 * seconds);
        self.renderer.advance(&mut self.show, &sight, &camera, seconds);
        (sight, camera)
    }

    fn encode(&mut self, frame: u32, target: &wgpu::Texture) -> wgpu::CommandBuffer {
        let ((sight, camera), mut encoder) =
            (self.simulate(WARM_UP + frame), self.gpu.device.create_command_encoder(&Default::default()));
        self.renderer.draw(&Scene::of(camera, &sight, &self.show), target, &mut encoder);
        encoder.finish()
    }

    fn wait_for(&self, submission: wgpu::SubmissionIndex) -> anyhow::Result<()> {
        self.gpu.device.poll(wgpu::PollType::Wait { submission_index: Some(submission), timeout: None })?;
        Ok(())
    }

    /// Milliseconds of CPU for each frame, and of the device for each that was drawn.
    fn time_frames(&mut self, target: &wgpu::Texture) -> anyhow::Result<(Vec<f64>, Vec<f64>, Vec<Counts>)> {
        let (mut waited, mut cpu, mut gpu, mut counts) = (Duration::ZERO, vec![], vec![], vec![]);
        for frame in 0..FRAMES {
            // The last frame is the screenshot.
            let (start, is_drawn) = (Instant::now(), waited <= DEVICE_TIME * frame / FRAMES || frame + 1 == FRAMES);
            let commands = self.encode(frame, target);
            let submission = self.gpu.queue.submit(is_drawn.then_some(commands));
            let submitted = Instant::now();
            self.wait_for(submission)?;
            waited += submitted.elapsed();
            cpu.push((submitted - start).as_secs_f64() * 1e3);
            gpu.extend(is_drawn.then(|| submitted.elapsed().as_secs_f64() * 1e3));
            counts.push(self.renderer.counts());
        }
        Ok((cpu, gpu, counts))
    }

    fn frames_a_second(&mut self, target: &wgpu::Texture) -> anyhow::Result<f64> {
        let (start, mut in_flight) = (Instant::now(), std::collections::VecDeque::new());
        let mut frames = 0;
        while frames < FRAMES && start.elapsed() < DEVICE_TIME {
            let commands = self.encode(frames, target);
            in_flight.push_back(self.gpu.queue.submit([commands]));
            if in_flight.len() > 2 {
                in_flight.pop_front().map(|it| self.wait_for(it)).transpose()?;
            }
            frames += 1;
        }
        in_flight.pop_back().map(|it| self.wait_for(it)).transpose()?;
        Ok((f64::from(frames) / start.elapsed().as_secs_f64()).round())
    }
}

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[values.len() * percent / 100] * 1000.0).round() / 1000.0
}

#[cfg(unix)]
fn peak_megabytes() -> Option<f64> {
    let peak = nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_SELF).ok()?.max_rss() as f64;
    Some((peak * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 } / 1e6).round())
}

#[cfg(not(unix))]
fn peak_megabytes() -> Option<f64> {
    None
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let size = options.size.unwrap_or([1920, 1080]);
    let (gpu, blocks) = (Gpu::headless()?, Blocks::new(Assets::new(SandboxFiles::dense().into_dats()?)?));
    let (mut flight, mut timed) = (Flight::prepare(&gpu, &blocks, options)?, Ok(Default::default()));
    let last_frame = gpu.picture(Renderer::IMAGE_FORMAT, size, |target, _| timed = flight.time_frames(target))?;
    let ((cpu, device, counts), creatures) =
        (timed?, flight.sights[1].figures.iter().filter(|it| it.is_creature).count());
    options.screenshot.as_deref().map(|path| acdream_engine::files::write_png(path, &last_frame)).transpose()?;
    drop(flight);
    let mut rate = None;
    if !gpu.is_software() {
        let mut flight = Flight::prepare(&gpu, &blocks, options)?;
        gpu.picture(Renderer::IMAGE_FORMAT, size, |target, _| rate = Some(flight.frames_a_second(target)))?;
    }
    let figures = Figures {
        adapter: gpu.adapter.get_info().name,
        size,
        frames: FRAMES,
        frames_drawn: device.len(),
        statics: counts.iter().map(|it| it.statics).min().unwrap_or(0),
        creatures,
        particles: percentile(counts.iter().map(|it| it.particles as f64).collect(), 50) as usize,
        cpu_ms_p50: percentile(cpu.clone(), 50),
        cpu_ms_p99: percentile(cpu, 99),
        gpu_ms_p50: percentile(device, 50),
        frames_a_second: rate.transpose()?,
        draw_calls: counts.iter().map(|it| it.draw_calls).max().unwrap_or(0),
        peak_mb: peak_megabytes(),
    };
    let (figures, mut out) = (serde_json::to_value(figures)?, std::io::stdout().lock());
    if options.json {
        return Ok(writeln!(out, "{figures}")?);
    }
    let measured = figures.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    Ok(measured
        .into_iter()
        .try_for_each(|(name, value)| writeln!(out, "{name:<16} {}", value.to_string().trim_matches('"')))?)
}
