//! The event loop: input becomes commands, and snapshots become frames.

use crate::chase::Chase;
use crate::devtools::{self, Devtools};
use crate::hud::{Hud, Label};
use crate::keys::Keys;
use crate::playback::Playback;
use crate::screen::Screen;
use crate::startup::{self, Plan};
use crate::theatre::Theatre;
use acdream_engine::game::{Command, Ending, Event};
use acdream_engine::link::Session;
use acdream_engine::render::{Camera, Scene};
use acdream_engine::space::Guid;
use acdream_engine::wire::printable;
use acdream_engine::world::Sight;
use anyhow::Context;
use glam::{Vec2, Vec3};
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::{keyboard::PhysicalKey, window::WindowId};

const NAMES_WITHIN: f32 = 30.0;
const MOUSE_DEGREES: f32 = 0.25;
/// How often a window that shows nothing looks for news.
const IDLE_WAIT: Duration = Duration::from_millis(50);

pub(crate) fn play(plan: Plan, size: [u32; 2]) -> anyhow::Result<()> {
    let event_loop =
        EventLoop::new().ok().context("there is no display to open a window on; --screenshot needs none")?;
    let mut app = App { plan, size, playing: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

struct App {
    plan: Plan,
    size: [u32; 2],
    playing: Option<Playing>,
    outcome: anyhow::Result<()>,
}

struct Playing {
    session: Session,
    screen: Screen,
    theatre: Theatre,
    chase: Chase,
    keys: Keys,
    hud: Hud,
    devtools: Option<Devtools>,
    playback: Option<Playback>,
    /// From 0 to 1, rightwards and downwards.
    pointer: Vec2,
    has_clicked: bool,
    selected: Option<Guid>,
    is_looking_around: bool,
    is_showing: bool,
    last_frame: Instant,
}

impl App {
    fn stop(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        (self.playing, self.outcome) = (None, outcome);
        event_loop.exit();
    }

    fn begin(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Playing> {
        let (screen, session) = (Screen::open(event_loop, &self.plan, self.size)?, self.plan.connect()?);
        Ok(Playing {
            playback: session.snapshot().replay.map(|_| Playback::default()),
            screen,
            session,
            theatre: Theatre::with_sound(self.plan.blocks.assets().clone(), self.plan.staging),
            chase: Chase::new(self.plan.blocks.clone()),
            keys: Keys::default(),
            hud: Hud::default(),
            devtools: self.plan.has_devtools.then(|| Devtools::new(self.plan.probes)),
            pointer: Vec2::ZERO,
            has_clicked: false,
            selected: None,
            is_looking_around: false,
            is_showing: true,
            last_frame: Instant::now(),
        })
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.playing.is_none() {
            match self.begin(event_loop) {
                Ok(playing) => self.playing = Some(playing),
                Err(error) => self.stop(event_loop, Err(error)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(playing) = &mut self.playing else { return };
        if event != WindowEvent::RedrawRequested {
            playing.handle(&event);
        } else if let Err(error) = playing.draw() {
            self.stop(event_loop, Err(error));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(playing), DeviceEvent::MouseMotion { delta: (x, y) }) = (&mut self.playing, event)
            && playing.is_looking_around
        {
            let (right, down) = (x as f32 * MOUSE_DEGREES, y as f32 * MOUSE_DEGREES);
            if !playing.playback.as_mut().is_some_and(|playback| playback.look(right, down)) {
                playing.chase.boom.orbit(right, down);
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(playing) = &mut self.playing else { return };
        match playing.take_news() {
            Some(Ending::LoggedOut) => self.stop(event_loop, Ok(())),
            Some(ending) => self.stop(event_loop, Err(ending.into())),
            None => {
                if playing.is_showing || playing.last_frame.elapsed() >= IDLE_WAIT {
                    playing.screen.window.request_redraw();
                }
                event_loop.set_control_flow(ControlFlow::wait_duration(IDLE_WAIT));
            }
        }
    }
}

impl Playing {
    fn take_news(&mut self) -> Option<Ending> {
        loop {
            match self.session.poll_event()? {
                Event::Characters(characters) => {
                    startup::list(&characters);
                    self.hud.characters = characters;
                }
                Event::Chat(line) => {
                    tracing::info!("{}", printable(&line.to_string()));
                    self.hud.hear(&line);
                }
                // Nothing is advanced while the window is hidden, so cues would only pile up.
                Event::Cue(guid, cue) if self.is_showing => self.theatre.show.cue(guid, cue),
                Event::Probe(record) => startup::print(&record),
                Event::Ended(ending) => return Some(ending),
                _ => {}
            }
        }
    }

    fn handle(&mut self, event: &WindowEvent) {
        let is_for_interface = self.screen.input.on_window_event(&self.screen.window, event).consumed;
        let controls = self.keys.controls();
        let command = match *event {
            WindowEvent::CloseRequested => Some(Command::LogOut),
            WindowEvent::Focused(false) => self.keys.release_all(),
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic,
                ..
            } => match state.is_pressed() {
                false => self.keys.release(key),
                true if is_for_interface || is_synthetic => None,
                true => {
                    self.playback.iter_mut().for_each(|playback| playback.press(key, &self.session));
                    self.keys.press(key, &mut self.chase.boom)
                }
            },
            WindowEvent::MouseInput { state, button: MouseButton::Middle | MouseButton::Right, .. } => {
                self.is_looking_around = state.is_pressed() && !is_for_interface;
                None
            }
            WindowEvent::CursorMoved { position, .. } => {
                let size = self.screen.window.inner_size();
                self.pointer = Vec2::new(
                    position.x as f32 / size.width.max(1) as f32,
                    position.y as f32 / size.height.max(1) as f32,
                );
                None
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.has_clicked |= state.is_pressed() && !is_for_interface;
                None
            }
            WindowEvent::MouseWheel { delta, .. } if !is_for_interface => {
                self.chase.boom.zoom(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
                });
                None
            }
            _ => None,
        };
        let steering = (self.keys.controls() != controls).then(|| Command::Move(self.keys.controls()));
        steering.into_iter().chain(command).for_each(|command| self.session.command(command));
    }

    fn draw(&mut self) -> anyhow::Result<()> {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        self.keys.move_camera(&mut self.chase.boom, seconds);
        let mut snapshot = self.session.snapshot();
        let camera = snapshot.sight.as_mut().map(|sight| self.aim(sight, seconds));
        if let Some((sight, camera)) = snapshot.sight.as_mut().zip(camera) {
            self.theatre.advance(&self.screen.renderer, sight, &camera, seconds);
            if std::mem::take(&mut self.has_clicked) {
                self.selected = self.pick(sight, &camera);
            }
        }
        let view = snapshot.sight.as_ref().zip(camera);
        let labels = view.map(|(sight, camera)| self.labels(sight, &camera)).unwrap_or_default();
        let lines = snapshot
            .overlay
            .as_ref()
            .zip(camera)
            .map(|(overlay, camera)| devtools::lines(overlay, camera.cell.landblock()))
            .unwrap_or_default();
        let scene = view.map(|(sight, camera)| Scene { lines: &lines, ..Scene::of(camera, sight, &self.theatre.show) });
        self.is_showing = self.screen.present(scene, |ui| {
            let debugging = self.devtools.as_mut().and_then(|devtools| devtools.show(ui.ctx(), &snapshot));
            self.playback
                .iter()
                .zip(snapshot.replay)
                .for_each(|(playback, progress)| playback.show(ui.ctx(), progress));
            self.hud
                .show(ui, &snapshot, &labels)
                .into_iter()
                .chain(debugging)
                .for_each(|command| self.session.command(command));
        })?;
        Ok(())
    }

    fn aim(&mut self, sight: &mut Sight, seconds: f32) -> Camera {
        let flown = self.playback.as_mut().and_then(|playback| playback.fly(&mut self.chase, &self.keys, seconds));
        flown.unwrap_or_else(|| {
            let camera = self.chase.follow(sight);
            self.playback.iter_mut().for_each(|playback| playback.set_out_from(&camera));
            camera
        })
    }

    /// What is under the pointer, unless a wall is in the way.
    fn pick(&self, sight: &Sight, camera: &Camera) -> Option<Guid> {
        let direction = camera.ray(self.screen.aspect(), self.pointer);
        let (figure, distance) = sight.pick(&camera.position(), direction)?;
        self.chase.can_see(camera, camera.eye + direction * distance).then_some(figure.guid)
    }

    fn labels(&self, sight: &Sight, camera: &Camera) -> Vec<Label> {
        let view_projection = camera.view_projection(self.screen.aspect());
        let others = sight.figures.iter().filter(|it| it.is_drawn && it.guid != sight.player);
        let others = others.filter(|it| it.is_creature || Some(it.guid) == self.selected);
        let label = |figure: &acdream_engine::world::Figure| {
            let height = figure.model.as_ref().map_or(0.5, |model| model.setup.height) * figure.scale;
            let crown = figure.position.origin_in(camera.cell.landblock()) + Vec3::Z * (height + 0.1);
            let clip = view_projection * crown.extend(1.0);
            let is_selected = Some(figure.guid) == self.selected;
            let is_shown =
                is_selected || crown.distance(camera.eye) < NAMES_WITHIN && self.chase.can_see(camera, crown);
            let at = Vec2::new(clip.x, -clip.y) / clip.w * 0.5 + 0.5;
            (is_shown && clip.w > 0.0).then(|| Label { name: figure.name.clone(), at, is_selected })
        };
        others.filter_map(label).collect()
    }
}
