//! A window's whole work with no window: a game that plays on the sandbox's server, and the frames that show it.

use super::usage::thread_time;
use crate::effects_and_audio::EffectOptions;
use crate::offscreen::Offscreen;
use crate::presenter::Presenter;
use crate::settings::{Panel, Placement, QualityPreset, Settings};
use crate::ui::{UiRequest, WorldView};
use acdream_engine::driver::Snapshot;
use acdream_engine::game::{CharacterChoice, Command, Event, Game, TICK};
use acdream_engine::net::Credentials;
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::render::{Counts, Radii};
use acdream_engine::sandbox::Server;
use acdream_engine::space::LandblockId;
use acdream_engine::viewer::{Backdrop, Display};
use anyhow::{Context, bail};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Frames come at 120 Hz.
pub(super) const FRAMES_PER_TICK: u32 = 4;
pub(super) const FRAME: Duration = Duration::from_nanos(TICK.as_nanos() as u64 / FRAMES_PER_TICK as u64);
/// Long enough to log in, and for the server to describe all that is around.
pub(super) const ARRIVAL: Duration = Duration::from_secs(5);
/// No socket is opened. The server only needs something to know its client by.
const CLIENT: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 50_000));

/// What one frame cost.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// CPU time of the game's tick, in the frames that have one. A window has a thread for that.
    pub game: Duration,
    /// CPU time of all else, up to submitting.
    pub drawing: Duration,
    /// By the wall clock. The server is not what is measured.
    pub server: Duration,
    pub counts: Counts,
}

pub(super) struct Stage {
    pub display: Offscreen,
    pub game: Game,
    pub presenter: Presenter,
    server: Server,
    settings: Settings,
    /// The snapshots of the last two ticks, with the older first.
    snapshots: [Snapshot; 2],
    frames: u32,
}

impl Stage {
    pub(super) fn new(
        display: Offscreen,
        blocks: &Arc<CollisionBlocks>,
        server: Server,
        radii: Option<Radii>,
    ) -> anyhow::Result<Self> {
        let credentials = Credentials::new("Wanderer", String::from("sandbox").into())?;
        let mut game = Game::new(blocks.clone(), credentials, CharacterChoice::First, Duration::ZERO);
        game.submit(Command::SetCues(true));
        let mut settings = Settings::default();
        settings.graphics.quality = QualityPreset::High;
        settings.sound.effects.0 = 0;
        settings.sound.ambience.0 = 0;
        settings.layout.insert(Panel::Inventory, Placement { open: true, ..Placement::default() });
        Ok(Self {
            display,
            presenter: Presenter::new(blocks.clone(), radii, EffectOptions::default()),
            snapshots: [Snapshot::of(&game), Snapshot::of(&game)],
            game,
            server,
            settings,
            frames: 0,
        })
    }

    pub(super) fn open(&mut self, panel: Panel) {
        self.settings.layout.entry(panel).or_default().open = true;
    }

    /// Runs the game for one tick, and the server. Returns what each took.
    fn tick(&mut self) -> anyhow::Result<[Duration; 2]> {
        let now = TICK * (self.frames / FRAMES_PER_TICK);
        let start = Instant::now();
        while let Some(transmit) = self.game.poll_transmit() {
            self.server.handle_datagram(transmit.port, CLIENT, &transmit.datagram, now);
        }
        self.server.tick(now);
        let server = start.elapsed();

        let start = thread_time();
        while let Some((_, _, datagram)) = self.server.poll_transmit() {
            self.game.handle_datagram(&datagram, now);
        }
        self.game.tick(now);
        self.snapshots.swap(0, 1);
        self.snapshots[1] = Snapshot::of(&self.game);
        while let Some(event) = self.game.poll_event() {
            if let Event::Ended(ending) = event {
                bail!(ending);
            }
            self.presenter.handle_event(&event);
        }
        Ok([thread_time() - start, server])
    }

    /// Where the player is in the older of the two snapshots that a frame blends.
    pub(super) fn shown_landblock(&self) -> Option<LandblockId> {
        self.snapshots[0].scene.as_ref().map(|scene| scene.position.cell.landblock())
    }

    /// Makes and submits a frame, and does not wait for the device.
    pub(super) fn frame(&mut self) -> anyhow::Result<Sample> {
        self.frame_of(FRAME)
    }

    /// A frame in which effects run for a quarter of a second.
    pub(super) fn long_frame(&mut self) -> anyhow::Result<Sample> {
        self.frame_of(Duration::from_millis(250))
    }

    /// Moves the clocks on by a frame, and runs a tick if one is due. Returns what the game and the server took.
    fn advance(&mut self) -> anyhow::Result<[Duration; 2]> {
        let times = if self.frames.is_multiple_of(FRAMES_PER_TICK) { self.tick()? } else { [Duration::ZERO; 2] };
        self.frames += 1;
        self.display.time += FRAME.as_secs_f64();
        Ok(times)
    }

    /// Makes a frame that has the interface and no world, and waits for the device. Returns the CPU time of laying it
    /// out, making its triangles, uploading them and submitting.
    pub(super) fn interface_frame(&mut self) -> anyhow::Result<Duration> {
        self.advance()?;
        let mut snapshot = self.snapshots[1].clone();
        let Presenter { interface, chase, .. } = &mut self.presenter;
        let scene = snapshot.scene.as_mut().context("the benchmark's player is nowhere")?;
        let camera = chase.follow(scene, None, FRAME.as_secs_f32());
        let start = thread_time();
        self.display.present(Backdrop::default(), |ui| {
            let view = snapshot.scene.as_ref().map(|render_snapshot| WorldView { render_snapshot, camera, chase });
            interface.show(ui, &mut self.settings, &snapshot, view);
        });
        let time = thread_time() - start;
        self.display.canvas().gpu.wait();
        self.display.canvas().gpu.check()?;
        Ok(time)
    }

    fn frame_of(&mut self, length: Duration) -> anyhow::Result<Sample> {
        let step = self.frames % FRAMES_PER_TICK;
        let [game, server] = self.advance()?;
        let start = thread_time();
        let [earlier, later] = &self.snapshots;
        let snapshot = later.blended_from(earlier, step as f32 / FRAMES_PER_TICK as f32);
        self.presenter.draw(&mut self.display, &mut self.settings, snapshot, length.as_secs_f32(), |_, _| {});
        for request in self.presenter.interface.take_requests() {
            if let UiRequest::Game(command) = request {
                self.game.submit(command);
            }
        }
        let drawing = thread_time() - start;
        self.display.canvas().gpu.check()?;
        let counts = self.presenter.renderer().map(|renderer| renderer.counts()).unwrap_or_default();
        Ok(Sample { game, drawing, server, counts })
    }

    /// Runs the game and the server for a time, with no frames.
    pub(super) fn skip(&mut self, time: Duration) -> anyhow::Result<()> {
        for _ in 0..time.div_duration_f32(TICK) as u32 {
            self.frames = (self.frames + 1).next_multiple_of(FRAMES_PER_TICK);
            self.tick()?;
            self.frames += 1;
        }
        Ok(())
    }
}
