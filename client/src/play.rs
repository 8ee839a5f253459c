//! A connection in a window: snapshots become frames, and the interface's requests are carried out.

use crate::chase::{Boom, Chase};
use crate::devtools::{self, Devtools};
use crate::effects_and_audio::EffectsAndAudio;
use crate::playback::Playback;
use crate::screen::Screen;
use crate::settings::{Detail, Settings};
use crate::startup::{self, Plan};
use crate::ui::{Interface, Request, View};
use acdream_engine::driver::Session;
use acdream_engine::game::{CharacterChoice, ChatLine, Command, Ending, Event};
use acdream_engine::render::{Camera, Extent, Renderer, Scene};
use acdream_engine::wire::printable;
use acdream_engine::world::RenderSnapshot;
use std::time::Instant;
use winit::keyboard::KeyCode;

pub(crate) enum Parting {
    LoggedOut,
    Launcher,
    Quit,
}

pub(crate) struct Play {
    pub session: Session,
    pub interface: Interface,
    /// Whether a server has ever let us in.
    pub can_reconnect: bool,
    plan: Plan,
    renderer: Renderer,
    detail: Detail,
    effects: EffectsAndAudio,
    chase: Chase,
    devtools: Option<Devtools>,
    playback: Option<Playback>,
    wants_screenshot: bool,
    is_showing: bool,
    last_frame: Instant,
}

impl Play {
    pub(crate) fn begin(mut plan: Plan, screen: &Screen, settings: &Settings) -> anyhow::Result<Self> {
        let (detail, assets) = (settings.graphics.quality, plan.blocks.assets().clone());
        let (renderer, session) = (screen.renderer(&plan, detail)?, plan.connect()?);
        Ok(Self {
            playback: session.snapshot().replay.map(|_| Playback::default()),
            session,
            interface: Interface::default(),
            can_reconnect: false,
            renderer,
            detail,
            effects: EffectsAndAudio::silent(assets, plan.staging),
            chase: Chase::new(plan.blocks.clone()),
            devtools: plan.has_devtools.then(|| Devtools::new(plan.probes)),
            plan,
            wants_screenshot: false,
            is_showing: true,
            last_frame: Instant::now(),
        })
    }

    /// Says whether egui should have the key.
    pub(crate) fn key(&mut self, ctx: &egui::Context, settings: &mut Settings, key: KeyCode, is_down: bool) -> bool {
        if is_down && !self.interface.keys().is_down(key) && !ctx.text_edit_focused() {
            self.playback.iter_mut().for_each(|playback| playback.press(key, &self.session));
        }
        self.interface.key(ctx, settings, key, is_down)
    }

    pub(crate) fn take_news(&mut self) -> Option<Parting> {
        while let Some(event) = self.session.poll_event() {
            self.interface.hear(&event);
            match event {
                Event::Characters(characters) => {
                    startup::list(&characters);
                    self.can_reconnect |=
                        self.playback.is_none() && !matches!(self.plan.choice, CharacterChoice::Named(_));
                }
                Event::Arrived(_) => self.can_reconnect |= self.playback.is_none(),
                Event::Chat(line) => tracing::info!("{}", printable(&line.to_string())),
                // Nothing is advanced while the window is hidden, so cues would only pile up.
                Event::Cue(guid, cue) if self.is_showing => self.effects.show.cue(guid, cue),
                Event::Probe(record) => startup::print(&record),
                Event::Ended(Ending::LoggedOut) => return Some(Parting::LoggedOut),
                _ => {}
            }
        }
        self.interface.take_requests().into_iter().filter_map(|request| self.carry_out(request)).last()
    }

    fn carry_out(&mut self, request: Request) -> Option<Parting> {
        match request {
            Request::Game(Command::LeaveWorld) if self.playback.is_some() => return Some(Parting::Quit),
            Request::Game(command) => self.session.command(command),
            Request::Look(by) if self.playback.as_mut().is_some_and(|playback| playback.look(by.x, by.y)) => {}
            Request::Look(by) => self.chase.boom.orbit(by.x, by.y),
            Request::Zoom(steps) => self.chase.boom.zoom(steps),
            Request::Lens(lens) => self.chase.boom = Boom::of(lens),
            Request::Screenshot => self.wants_screenshot = true,
            Request::Reconnect(choice) => {
                self.plan.choice = choice;
                match self.plan.connect() {
                    Ok(session) => (self.session, self.interface.ending) = (session, None),
                    Err(error) => self.interface.ending = Some(Ending::Network(format!("{error:#}"))),
                }
            }
            Request::Launcher => return Some(Parting::Launcher),
            Request::Quit => return Some(Parting::Quit),
        }
        None
    }

    /// `over` adds to the interface. Says whether a frame was shown.
    pub(crate) fn draw(
        &mut self,
        screen: &mut Screen,
        settings: &mut Settings,
        mut over: impl FnMut(&egui::Context),
    ) -> anyhow::Result<bool> {
        let seconds = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        if std::mem::replace(&mut self.detail, settings.graphics.quality) != self.detail {
            self.renderer = screen.renderer(&self.plan, self.detail)?;
        }
        self.effects.set_volumes(settings.sound.volumes());
        let (mut snapshot, field_of_view) = (self.session.snapshot(), settings.graphics.field_of_view.0 as f32);
        let camera = snapshot.sight.as_mut().map(|sight| {
            let camera = Camera { field_of_view, ..self.aim(sight, seconds) };
            self.effects.advance(&self.renderer, sight, &camera, seconds);
            camera
        });
        let (view, preview) = (snapshot.sight.as_ref().zip(camera), self.interface.preview());
        let overlay = snapshot.overlay.as_ref().zip(camera);
        let lines =
            overlay.map(|(overlay, camera)| devtools::lines(overlay, camera.cell.landblock())).unwrap_or_default();
        let scene = match &preview {
            Some((figure, camera)) => {
                Some(Scene { extent: Extent::Objects, ..Scene::around(*camera, std::slice::from_ref(figure)) })
            }
            None => view.map(|(sight, camera)| Scene { lines: &lines, ..Scene::of(camera, sight, &self.effects.show) }),
        };
        if let Some(scene) = scene.as_ref().filter(|_| std::mem::take(&mut self.wants_screenshot)) {
            let outcome = crate::screenshot::keep(&mut self.renderer, scene, screen.size());
            let words = outcome.map_or_else(|error| format!("{error:#}"), |path| format!("Saved {}", path.display()));
            self.interface.hear(&Event::Chat(ChatLine::notice(words)));
        }
        self.is_showing = screen.present(scene.map(|scene| (&mut self.renderer, scene)), |ui| {
            self.interface.show(
                ui,
                settings,
                &snapshot,
                view.map(|(sight, camera)| View { sight, camera, chase: &self.chase }),
            );
            let debugging = self.devtools.as_mut().and_then(|devtools| devtools.show(ui.ctx(), &snapshot));
            debugging.into_iter().for_each(|command| self.session.command(command));
            self.playback
                .iter()
                .zip(snapshot.replay)
                .for_each(|(playback, progress)| playback.show(ui.ctx(), progress));
            over(ui.ctx());
        })?;
        Ok(self.is_showing)
    }

    fn aim(&mut self, sight: &mut RenderSnapshot, seconds: f32) -> Camera {
        let flown =
            self.playback.as_mut().and_then(|playback| playback.fly(&mut self.chase, self.interface.keys(), seconds));
        flown.unwrap_or_else(|| {
            let camera = self.chase.follow(sight);
            self.playback.iter_mut().for_each(|playback| playback.set_out_from(&camera));
            camera
        })
    }
}
