//! A connection in a window: its events and snapshots go to the presenter, and the interface's requests are carried out.

use crate::chase_camera::Boom;
use crate::devtools::Devtools;
use crate::places::SeenPlaces;
use crate::playback::Playback;
use crate::portraits::Portraits;
use crate::presenter::Presenter;
use crate::settings::{CharacterName, Settings};
use crate::startup::{self, LaunchPlan};
use crate::ui::UiRequest;
use acdream_engine::driver::{Session, Snapshot};
use acdream_engine::game::{CharacterChoice, Command, Ending, Event, Phase};
use acdream_engine::viewer::Screen;
use std::time::Instant;
use winit::keyboard::KeyCode;

/// Why a session in the window is over.
pub(crate) enum PlayExit {
    LoggedOut,
    Launcher,
    Quit,
}

fn in_data_folder(name: &str) -> Option<std::path::PathBuf> {
    acdream_engine::cli::data_folder().map(|folder| folder.join(name))
}

pub(crate) struct Play {
    pub session: Session,
    pub presenter: Presenter,
    /// Whether a server has ever let us in.
    pub can_reconnect: bool,
    /// Who is being played, or was when the connection was lost. A replay has no one.
    pub character: Option<CharacterName>,
    plan: LaunchPlan,
    devtools: Option<Devtools>,
    last_frame: Instant,
}

impl Play {
    pub(crate) fn begin(mut plan: LaunchPlan) -> anyhow::Result<Self> {
        let mut presenter = Presenter::new(plan.dats.blocks(), plan.radii, plan.effect_options);
        let session = plan.connect()?;
        presenter.interface.set_plugins(plan.plugin_link.take());
        presenter.interface.set_macro(plan.macro_link.take(), in_data_folder("profiles"));
        presenter.playback = session.snapshot().replay.map(|_| Playback::default());
        presenter.interface.portraits = Portraits::in_folder(in_data_folder("portraits"));
        presenter.interface.set_log_folder(in_data_folder("logs"));
        if let Some(file) = plan.places_file.clone() {
            presenter.interface.set_seen_places(SeenPlaces::open(file));
        }
        let devtools = plan.has_devtools.then(Devtools::default);
        Ok(Self {
            session,
            presenter,
            can_reconnect: false,
            character: None,
            plan,
            devtools,
            last_frame: Instant::now(),
        })
    }

    /// Handles a key. Returns whether egui should have it too.
    pub(crate) fn key(&mut self, ctx: &egui::Context, settings: &mut Settings, key: KeyCode, is_down: bool) -> bool {
        let is_new_press = is_down && !self.presenter.interface.keys().is_down(key);
        if is_new_press
            && !ctx.text_edit_focused()
            && let Some(playback) = &mut self.presenter.playback
        {
            playback.press(key);
        }
        self.presenter.interface.key(ctx, settings, key.into(), is_down)
    }

    pub(crate) fn poll_events(&mut self) -> Option<PlayExit> {
        while let Some(event) = self.session.poll_event() {
            self.presenter.handle_event(&event);
            match event {
                Event::Characters(characters) => {
                    startup::log_characters(&characters);
                    self.can_reconnect |=
                        self.presenter.playback.is_none() && !matches!(self.plan.choice, CharacterChoice::Named(_));
                }
                Event::Arrived(_) => self.can_reconnect |= self.presenter.playback.is_none(),
                Event::Probe(record) => acdream_engine::files::print_line(record),
                Event::Ended(Ending::LoggedOut) => return Some(PlayExit::LoggedOut),
                _ => {}
            }
        }
        if let Some(playback) = &mut self.presenter.playback {
            playback.apply_to(&self.session);
        }
        let mut exit = None;
        for request in self.presenter.interface.take_requests() {
            exit = self.handle_request(request).or(exit);
        }
        exit
    }

    fn handle_request(&mut self, request: UiRequest) -> Option<PlayExit> {
        match request {
            UiRequest::Game(Command::LeaveWorld) if self.presenter.playback.is_some() => return Some(PlayExit::Quit),
            UiRequest::Game(command) => self.session.command(command),
            UiRequest::Look(by) => {
                let turned_free_camera =
                    self.presenter.playback.as_mut().is_some_and(|playback| playback.look(by.x, by.y));
                if !turned_free_camera {
                    self.presenter.chase.boom.orbit(by.x, by.y);
                }
            }
            UiRequest::Zoom(steps) => self.presenter.chase.boom.zoom(steps),
            UiRequest::CameraMode(mode) => self.presenter.chase.boom = Boom::of(mode),
            UiRequest::Screenshot => self.presenter.wants_screenshot = true,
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
                self.presenter.interface.set_plugins(self.plan.plugin_link.take());
                self.presenter.interface.set_macro(self.plan.macro_link.take(), in_data_folder("profiles"));
                self.presenter.interface.ending = None;
            }
            Err(error) => self.presenter.interface.ending = Some(Ending::Network(format!("{error:#}"))),
        }
    }

    /// Lets go of all that is on the device, which has failed.
    pub(crate) fn forget_pictures(&mut self) {
        self.presenter.forget_pictures();
        if let Some(devtools) = &mut self.devtools {
            devtools.forget_pictures();
        }
    }

    fn note_character(&mut self, snapshot: &Snapshot) {
        let state = snapshot.state();
        match (state.phase, state.me()) {
            (Phase::Choosing | Phase::Creating, _) => self.character = None,
            (Phase::Playing | Phase::InPortal, Some(me)) if snapshot.replay.is_none() => {
                self.character = Some(CharacterName::new(me.name(), &state.lobby.world));
            }
            _ => {}
        }
    }

    /// Draws the world and the interface, and then lets `over` draw on top. Returns whether a frame was shown.
    pub(crate) fn draw(
        &mut self,
        screen: &mut Screen,
        settings: &mut Settings,
        mut over: impl FnMut(&egui::Context),
    ) -> bool {
        let seconds = self.last_frame.elapsed().as_secs_f32();
        self.last_frame = Instant::now();
        if let Some(devtools) = &mut self.devtools {
            devtools.note_effects(self.presenter.effects());
        }
        let snapshot = self.session.snapshot();
        self.note_character(&snapshot);
        self.presenter.draw(screen, settings, snapshot, seconds, |ctx, snapshot| {
            if let Some(command) = self.devtools.as_mut().and_then(|devtools| devtools.show(ctx, snapshot)) {
                self.session.command(command);
            }
            over(ctx);
        })
    }
}
