//! `--bench`: a run down the street of a town of retail's size, behind a crowd, and then portals to a dungeon and back.
//!
//! It makes the frames that a window would, and submits every one.

mod census;
mod interface;
mod plugins;
mod report;
mod stage;
mod usage;

use crate::offscreen::Offscreen;
use crate::options::Options;
use acdream_engine::game::{Command, Phase};
use acdream_engine::land::Assets;
use acdream_engine::motion::Controls;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Gpu, Quality};
use acdream_engine::sandbox::{STRESS_DUNGEON_ENTRY, STRESS_TOWN_ENTRY, SandboxFiles, Server};
use acdream_engine::space::{Location, Position};
use acdream_engine::viewer::Display;
use anyhow::{Context, ensure};
use census::Census;
use report::{Flight, Measurements, Portal};
use stage::{ARRIVAL, FRAME, Sample, Stage};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How much is done unless the options say otherwise.
struct Plan {
    size: [u32; 2],
    frames: u32,
    portals: u32,
}

impl Plan {
    const USUAL: Self = Self { size: [1920, 1080], frames: 1200, portals: 50 };
    /// A driver that draws on the CPU takes a tenth of a second or more over a frame, however small.
    const SOFTWARE: Self = Self { size: [320, 180], frames: 200, portals: 4 };
}

/// Loading has gone wrong if it takes more frames than this.
const MOST_FRAMES_TO_LOAD: u32 = 10_000;

/// Makes a frame, and waits for the device. Gives the wait too.
fn frame_alone(stage: &mut Stage) -> anyhow::Result<(Sample, Duration)> {
    let sample = stage.frame()?;
    let submitted = Instant::now();
    stage.display.canvas().gpu.wait();
    Ok((sample, submitted.elapsed()))
}

/// Loads all that is in reach, as standing still for a moment would, and lets fires catch and smoke rise.
fn settle(stage: &mut Stage) -> anyhow::Result<()> {
    const QUIET_FRAMES: u32 = 10;
    stage.skip(ARRIVAL)?;
    ensure!(stage.game.phase() == Phase::Playing, "the benchmark's player did not arrive");
    let mut quiet_frames = 0;
    for _ in 0..MOST_FRAMES_TO_LOAD {
        stage.long_frame()?;
        let is_idle = stage.presenter.renderer().is_some_and(|renderer| renderer.is_idle());
        quiet_frames = if is_idle { quiet_frames + 1 } else { 0 };
        if quiet_frames == QUIET_FRAMES {
            return Ok(());
        }
        stage.presenter.wait_for_loading();
        stage.display.canvas().gpu.wait();
    }
    anyhow::bail!("the benchmark's world never finished loading")
}

fn start_running(stage: &mut Stage) {
    stage.game.submit(Command::Move(Controls { forward: 1, ..Controls::default() }));
}

/// Runs straight ahead, and times each frame by itself.
fn fly(stage: &mut Stage, frames: u32) -> anyhow::Result<Flight> {
    settle(stage)?;
    start_running(stage);
    let before = usage::loading_time();
    let samples = (0..frames).map(|_| frame_alone(stage)).collect::<anyhow::Result<_>>()?;
    Ok(Flight { samples, loading: usage::loading_time().zip(before).map(|(after, before)| after - before) })
}

/// Runs as [`fly`] does, with the device at work while the next frame is made. The server's time is left out.
fn frames_a_second(stage: &mut Stage, frames: u32) -> anyhow::Result<f64> {
    const MOST_IN_FLIGHT: usize = 2;
    settle(stage)?;
    start_running(stage);
    let gpu = stage.display.canvas().gpu.clone();
    let mut in_flight = VecDeque::new();
    let mut server = Duration::ZERO;
    let start = Instant::now();
    for _ in 0..frames {
        server += stage.frame()?.server;
        in_flight.push_back(stage.display.canvas().last_submission.clone());
        if in_flight.len() > MOST_IN_FLIGHT {
            gpu.device
                .poll(wgpu::PollType::Wait { submission_index: in_flight.pop_front().flatten(), timeout: None })?;
        }
    }
    gpu.wait();
    Ok(f64::from(frames) / (start.elapsed() - server).as_secs_f64())
}

/// Teleports, and makes frames no faster than 120 a second until the player has arrived and nothing in view is missing.
///
/// The tunnel stays for as long as the server takes, and meanwhile what is out of view is loaded too. So CPU time is
/// counted only up to the last frame in which the destination's picture became complete.
fn take_portal(stage: &mut Stage, to: Position) -> anyhow::Result<Portal> {
    stage.game.submit(Command::Move(Controls::default()));
    stage.game.submit(Command::Say(format!("@teleloc {to}")));
    let loading_before = usage::loading_time();
    let mut samples: Vec<Sample> = Vec::new();
    let mut began = None;
    let mut complete = None;
    for _ in 0..MOST_FRAMES_TO_LOAD {
        let start = Instant::now();
        let (sample, _) = frame_alone(stage)?;
        std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
        if stage.game.phase() == Phase::InPortal {
            began.get_or_insert(start);
        }
        let Some(began) = began else { continue };
        samples.push(sample);
        if stage.presenter.missing > 0 || stage.shown_landblock() != Some(to.cell.landblock()) {
            complete = None;
            continue;
        }
        let (cpu, wall) = *complete.get_or_insert_with(|| {
            let frames: Duration = samples.iter().map(|sample| sample.game + sample.drawing).sum();
            (usage::loading_time().zip(loading_before).map(|(now, before)| now - before + frames), began.elapsed())
        });
        if stage.game.phase() == Phase::Playing {
            return Ok(Portal { samples, cpu, wall, megabytes: usage::resident_megabytes() });
        }
    }
    anyhow::bail!("the picture was never complete after a portal")
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let gpu = Gpu::headless()?;
    let usual = if gpu.is_software() { Plan::SOFTWARE } else { Plan::USUAL };
    let size = options.size.unwrap_or(usual.size);
    let frames = options.frames.unwrap_or(usual.frames);
    let display = Offscreen::new(gpu.clone(), size, 0)?;
    let md5sum = usage::md5sum_megabytes_a_second();
    let blocks = CollisionBlocks::new(Assets::new(SandboxFiles::stress().into_dats()?)?);
    let new_stage = |display| {
        let server = Server::new(&blocks, Some(Location::Exact(STRESS_TOWN_ENTRY)), 0)?.with_runners(options.runners);
        Stage::new(display, &blocks, server, options.radius)
    };
    let mut stage = new_stage(display)?;

    let town = fly(&mut stage, frames)?;
    if let Some(output) = options.screenshot_output() {
        output.write_png(&stage.display.picture()?)?;
    }
    let snapshot = stage.game.render_snapshot().context("the benchmark's player is nowhere")?;
    let census = Census::of(blocks.assets(), &snapshot, Quality::FULL.reaching(options.radius).radii.near);
    let creatures =
        snapshot.objects.iter().filter(|object| object.is_creature && object.guid != snapshot.player).count();
    drop(snapshot);

    let mut portals = Vec::new();
    let mut dungeon = None;
    for to in [STRESS_DUNGEON_ENTRY, STRESS_TOWN_ENTRY]
        .into_iter()
        .cycle()
        .take(options.portals.unwrap_or(usual.portals) as usize)
    {
        portals.push(take_portal(&mut stage, to)?);
        match dungeon {
            None => dungeon = Some(fly(&mut stage, frames.div_ceil(4))?),
            // The server takes this long to forget what the player has left behind, and the player to have looked round.
            Some(_) => stage.skip(Duration::from_secs(30))?,
        }
    }
    let mut rate = None;
    if !gpu.is_software() {
        stage = new_stage(Offscreen::new(gpu.clone(), size, 0)?)?;
        rate = Some(frames_a_second(&mut stage, frames)?);
    }
    drop(stage);
    let interface = interface::measure(Offscreen::new(gpu.clone(), size, 0)?, frames)?;
    let idle_plugins = plugins::measure(frames)?;
    let adapter = gpu.adapter.get_info().name;
    Measurements { adapter, size, md5sum, census, creatures, town, dungeon, portals, rate, interface, idle_plugins }
        .print(options.json)
}
