//! A connection in a window: snapshots become frames, and the interface's requests are carried out.

use crate::chase_camera::{self, Boom, ChaseCamera};
use crate::devtools::{self, Devtools};
use crate::effects_and_audio::EffectsAndAudio;
use crate::playback::Playback;
use crate::screen::Screen;
use crate::settings::{QualityPreset, Settings};
use crate::startup::{self, LaunchPlan};
use crate::ui::{Interface, UiRequest, WorldView};
use acdream_engine::driver::Session;
use acdream_engine::effects::Cue;
use acdream_engine::game::{CharacterChoice, ChatLine, Command, Ending, Event, Phase};
use acdream_engine::physics::CollisionBlocks;
use acdream_engine::probe::Probes;
use acdream_engine::render::{Camera, Extent, Renderer, Scene};
use acdream_engine::space::Guid;
use acdream_engine::world::RenderSnapshot;
use std::sync::Arc;
use std::time::Instant;
use winit::keyboard::KeyCode;

/// Why a session in the window is over.
pub(crate) enum PlayExit {
    LoggedOut,
    Launcher,
    Quit,
}

pub(crate) struct Play {
    pub session: Session,
    pub interface: Interface,
    /// Whether a server has ever let us in.
    pub can_reconnect: bool,
    plan: LaunchPlan,
    /// What the renderer, the effects and the camera were built from.
    blocks: Arc<CollisionBlocks>,
    renderer: Renderer,
    preset: QualityPreset,
    effects: EffectsAndAudio,
    chase: ChaseCamera,
    devtools: Option<Devtools>,
    playback: Option<Playback>,
    wants_screenshot: bool,
    /// Whether the last frame reached the screen, which it does not while the window is minimised.
    is_showing: bool,
    last_frame: Instant,
}

impl Play {
    pub(crate) fn begin(mut plan: LaunchPlan, screen: &Screen, settings: &Settings) -> anyhow::Result<Self> {
        let preset = settings.graphics.quality;
        let blocks = plan.dats.blocks();
        let assets = blocks.assets().clone();
        let renderer = screen.renderer(assets.clone(), preset, plan.radii)?;
        let session = plan.connect()?;
        Ok(Self {
            playback: session.snapshot().replay.map(|_| Playback::default()),
            session,
            interface: Interface::default(),
            can_reconnect: false,
            renderer,
            preset,
            effects: EffectsAndAudio::silent(assets, plan.effect_options),
            chase: ChaseCamera::new(blocks.clone()),
            blocks,
            devtools: plan.has_devtools.then(Devtools::default),
            plan,
            wants_screenshot: false,
            is_showing: true,
            last_frame: Instant::now(),
        })
    }

    /// Handles a key. Returns whether egui should have it too.
    pub(crate) fn key(&mut self, ctx: &egui::Context, settings: &mut Settings, key: KeyCode, is_down: bool) -> bool {
        let is_new_press = is_down && !self.interface.keys().is_down(key);
        if is_new_press
            && !ctx.text_edit_focused()
            && let Some(playback) = &mut self.playback
        {
            playback.press(key, &self.session);
        }
        self.interface.key(ctx, settings, key, is_down)
    }

    pub(crate) fn poll_events(&mut self) -> Option<PlayExit> {
        while let Some(event) = self.session.poll_event() {
            self.interface.handle_event(&event);
            match event {
                Event::Characters(characters) => {
                    startup::log_characters(&characters);
                    self.can_reconnect |=
                        self.playback.is_none() && !matches!(self.plan.choice, CharacterChoice::Named(_));
                }
                Event::Arrived(_) => self.can_reconnect |= self.playback.is_none(),
                // Nothing is advanced while the window is hidden, so cues would only pile up.
                Event::Cue(guid, cue) if self.is_showing => self.effects.system.cue(guid, cue),
                Event::Selected(Some(guid)) if self.is_showing => self.effects.system.cue(guid, Cue::Flash),
                Event::Probe(record) => acdream_engine::files::print_line(record),
                Event::Ended(Ending::LoggedOut) => return Some(PlayExit::LoggedOut),
                _ => {}
            }
        }
        let mut exit = None;
        for request in self.interface.take_requests() {
            exit = self.handle_request(request).or(exit);
        }
        exit
    }

    fn handle_request(&mut self, request: UiRequest) -> Option<PlayExit> {
        match request {
            UiRequest::Game(Command::LeaveWorld) if self.playback.is_some() => return Some(PlayExit::Quit),
            UiRequest::Game(command) => self.session.command(command),
            UiRequest::Look(by) => {
                let turned_free_camera = self.playback.as_mut().is_some_and(|playback| playback.look(by.x, by.y));
                if !turned_free_camera {
                    self.chase.boom.orbit(by.x, by.y);
                }
            }
            UiRequest::Zoom(steps) => self.chase.boom.zoom(steps),
            UiRequest::CameraMode(mode) => self.chase.boom = Boom::of(mode),
            UiRequest::Screenshot => self.wants_screenshot = true,
            UiRequest::Reconnect(choice) => self.reconnect(choice),
            UiRequest::Launcher => return Some(PlayExit::Launcher),
            UiRequest::Quit => return Some(PlayExit::Quit),
        }
        None
    }

    fn reconnect(&mut self, choice: CharacterChoice) {
        self.plan.choice = choice;
        match self.plan.connect() {
            Ok(session) => {
                self.session = session;
                self.interface.ending = None;
            }
            Err(error) => self.interface.ending = Some(Ending::Network(format!("{error:#}"))),
        }
    }

    fn apply_settings(&mut self, screen: &Screen, settings: &Settings) -> anyhow::Result<()> {
        if self.preset != settings.graphics.quality {
            self.preset = settings.graphics.quality;
            self.renderer = screen.renderer(self.blocks.assets().clone(), self.preset, self.plan.radii)?;
        }
        self.effects.set_volumes(settings.sound.volumes());
        Ok(())
    }

    /// Builds all that came of the dats again, after the server has patched them.
    fn reload(&mut self, screen: &Screen, blocks: Arc<CollisionBlocks>) -> anyhow::Result<()> {
        self.renderer = screen.renderer(blocks.assets().clone(), self.preset, self.plan.radii)?;
        self.effects.reload(blocks.assets());
        self.chase.reload(blocks.clone());
        self.interface.forget_pictures();
        self.blocks = blocks;
        Ok(())
    }

    /// Draws the world and the interface, and then lets `over` draw on top. Returns whether a frame was shown.
    pub(crate) fn draw(
        &mut self,
        screen: &mut Screen,
        settings: &mut Settings,
        mut over: impl FnMut(&egui::Context),
    ) -> anyhow::Result<bool> {
        let seconds = self.last_frame.elapsed().as_secs_f32();
        self.last_frame = Instant::now();
        self.apply_settings(screen, settings)?;
        let mut snapshot = self.session.snapshot();
        if !Arc::ptr_eq(&self.blocks, &snapshot.blocks) {
            self.reload(screen, snapshot.blocks.clone())?;
        }
        self.effects.system.set_probing(snapshot.probes.contains(Probes::PES));
        let is_in_portal_space = snapshot.state().phase == Phase::InPortal;
        self.effects.advance_interface(is_in_portal_space, &self.interface.take_sounds(), seconds);
        let usual_field_of_view = settings.graphics.field_of_view.0 as f32;
        let field_of_view = self.effects.tunnel.field_of_view(usual_field_of_view);
        let opponent = chase_camera::opponent(snapshot.state());
        let camera = snapshot.scene.as_mut().map(|render_snapshot| {
            let camera = Camera { field_of_view, ..self.aim(render_snapshot, opponent, seconds) };
            self.effects.advance(&self.renderer, render_snapshot, &camera, seconds);
            camera
        });
        let view = snapshot.scene.as_ref().zip(camera);
        let preview = self.interface.preview();
        let overlay = snapshot.overlay.as_ref().zip(camera);
        let lines =
            overlay.map(|(overlay, camera)| devtools::lines(overlay, camera.cell.landblock())).unwrap_or_default();
        let scene = match &preview {
            Some((object, camera)) => {
                Some(Scene { extent: Extent::Objects, ..Scene::around(*camera, std::slice::from_ref(object)) })
            }
            None => view.map(|(render_snapshot, camera)| Scene {
                lines: &lines,
                ..Scene::of(camera, render_snapshot, &self.effects.system)
            }),
        };
        let tunnel = self.effects.tunnel.scene(usual_field_of_view);
        self.interface.set_has_tunnel(tunnel.is_some());
        if tunnel.is_some()
            && let Some(destination) = &scene
        {
            self.renderer.prepare(destination, screen.size());
        }
        let scene = tunnel.or(scene);
        if self.wants_screenshot
            && let Some(scene) = &scene
        {
            self.wants_screenshot = false;
            let notice = match crate::screenshot::save_to_pictures(&mut self.renderer, scene, screen.size()) {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("{error:#}"),
            };
            self.interface.handle_event(&Event::Chat(ChatLine::notice(notice)));
        }
        self.is_showing = screen.present(scene.map(|scene| (&mut self.renderer, scene)), |ui| {
            let view = view.map(|(render_snapshot, camera)| WorldView { render_snapshot, camera, chase: &self.chase });
            self.interface.show(ui, settings, &snapshot, view);
            if let Some(devtools) = &mut self.devtools
                && let Some(command) = devtools.show(ui.ctx(), &snapshot)
            {
                self.session.command(command);
            }
            if let (Some(playback), Some(progress)) = (&self.playback, snapshot.replay) {
                playback.show(ui.ctx(), progress);
            }
            over(ui.ctx());
        })?;
        Ok(self.is_showing)
    }

    /// Returns this frame's camera: a replay's free camera if that is in use, and otherwise the chase camera.
    fn aim(&mut self, render_snapshot: &mut RenderSnapshot, opponent: Option<Guid>, seconds: f32) -> Camera {
        let Some(playback) = &mut self.playback else { return self.chase.follow(render_snapshot, opponent, seconds) };
        if let Some(camera) = playback.fly(&mut self.chase, self.interface.keys(), seconds) {
            return camera;
        }
        let camera = self.chase.follow(render_snapshot, opponent, seconds);
        playback.start_free_camera(&camera);
        camera
    }
}
