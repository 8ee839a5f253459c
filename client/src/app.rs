//! Goes between the launcher and play, and keeps the settings.

use crate::launcher::{Launcher, SystemKeyring, dat_folder};
use crate::options::Options;
use crate::play::{Play, PlayExit};
use crate::screen::Screen;
use crate::settings::{Settings, SettingsStore};
use crate::startup::{LaunchPlan, LaunchRequest};
use crate::thwarg::ThwargLogin;
use crate::ui::{theme, widgets};
use acdream_engine::game::{CharacterChoice, Command};
use std::time::{Duration, Instant};
use std::{path::PathBuf, sync::Arc};

const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// Whoever typed the command reads the terminal, so a login that fails ends the program.
    Terminal,
    AnotherLauncher,
    OurLauncher,
}

pub(crate) struct App {
    pub settings: Settings,
    pub options: Options,
    pub play: Option<Play>,
    /// It waits for the window.
    plan: Option<LaunchPlan>,
    launcher: Launcher,
    origin: Origin,
    store: SettingsStore,
    saved: Instant,
    is_quitting: bool,
    /// The trouble with the settings that the player has seen.
    acknowledged: Option<String>,
}

fn default_dats(options: &Options, settings: &Settings) -> Option<PathBuf> {
    options.dats().or(settings.dats.clone()).or_else(dat_folder::find)
}

impl App {
    pub(crate) fn new(mut options: Options, mut thwarg_login: Option<ThwargLogin>) -> anyhow::Result<Self> {
        let (store, settings) = SettingsStore::open(SettingsStore::default_path());
        let dats = default_dats(&options, &settings);
        let (origin, request) = match thwarg_login.take_if(|login| dats.is_some() && login.password.is_some()) {
            Some(thwarg_login) => (Origin::AnotherLauncher, Some(thwarg_login.into_request(dats.clone())?)),
            None if thwarg_login.is_none() && options.is_direct()? => {
                (Origin::Terminal, Some(LaunchRequest::of(&options, dats.clone())?))
            }
            None => (Origin::OurLauncher, None),
        };
        Ok(Self {
            plan: request
                .map(|request| LaunchPlan::prepare(&mut options, request, CharacterChoice::Ask))
                .transpose()?,
            launcher: Launcher::new(Arc::new(SystemKeyring), &settings, dats.as_deref(), thwarg_login),
            settings,
            options,
            play: None,
            origin,
            store,
            saved: Instant::now(),
            is_quitting: false,
            acknowledged: None,
        })
    }

    pub(crate) fn begin(&mut self, screen: &Screen) -> anyhow::Result<()> {
        self.play = self.plan.take().map(|plan| Play::begin(plan, screen, &self.settings)).transpose()?;
        Ok(())
    }

    fn launch(&mut self, request: LaunchRequest, screen: &Screen) {
        let is_sandbox = matches!(request.source, crate::startup::GameSource::Sandbox);
        let plan = LaunchPlan::prepare(
            &mut self.options,
            request,
            if is_sandbox { CharacterChoice::Ask } else { CharacterChoice::Lobby },
        );
        match plan.and_then(|plan| Play::begin(plan, screen, &self.settings)) {
            Ok(play) => {
                self.play = Some(play);
                self.origin = Origin::OurLauncher;
            }
            Err(error) => self.launcher.show_error(&error),
        }
    }

    /// Logs out first. Asked again, it does not wait for that.
    pub(crate) fn quit(&mut self) {
        self.is_quitting = true;
        for play in &self.play {
            play.session.command(Command::LogOut);
        }
    }

    /// Gives the program's result when it is to end.
    pub(crate) fn poll_events(&mut self) -> Option<anyhow::Result<()>> {
        let Some(play) = &mut self.play else { return self.is_quitting.then_some(Ok(())) };
        let exit = play.poll_events();
        let is_fatal = self.origin == Origin::Terminal && !play.can_reconnect;
        let ending = play.interface.ending.clone();
        match (exit, ending) {
            (_, Some(ending)) if self.is_quitting || is_fatal => return Some(Err(ending.into())),
            (Some(PlayExit::Quit), _) => self.quit(),
            (Some(PlayExit::LoggedOut), _) if self.is_quitting || self.origin != Origin::OurLauncher => {
                return Some(Ok(()));
            }
            (Some(PlayExit::LoggedOut | PlayExit::Launcher), _) => self.play = None,
            (None, _) => {}
        }
        None
    }

    /// Says whether a frame was shown.
    pub(crate) fn draw(&mut self, screen: &mut Screen) -> anyhow::Result<bool> {
        let error = &self.store.error;
        let acknowledged = &mut self.acknowledged;
        let mut request = None;
        let mut warn = |ctx: &egui::Context| {
            if let Some(text) = error.as_ref().filter(|_| error != acknowledged) {
                widgets::alert(ctx, |ui| {
                    ui.colored_label(theme::BAD, text);
                    widgets::row(ui, "", |ui| _ = ui.button("Go on").clicked().then(|| acknowledged.clone_from(error)));
                });
            }
        };
        let is_shown = match &mut self.play {
            Some(play) => play.draw(screen, &mut self.settings, warn)?,
            None => screen.present(None, |ui| {
                request = self.launcher.show(ui, &mut self.settings).or(request.take());
                warn(ui.ctx());
            })?,
        };
        for request in request {
            self.launch(request, screen);
        }
        // A slider that changed the scale while it was held would run from the pointer.
        if !screen.context().input(|input| input.pointer.any_down()) {
            screen.apply(&self.settings);
            if self.saved.elapsed() >= SAVE_EVERY {
                self.save();
            }
        }
        Ok(is_shown)
    }

    pub(crate) fn save(&mut self) {
        self.store.save(&self.settings);
        self.saved = Instant::now();
    }
}
