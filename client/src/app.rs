//! Goes between the launcher and play, and keeps the settings.

use crate::launcher::{Launcher, SystemKeyring, dat_folder};
use crate::options::Options;
use crate::play::{Play, PlayExit};
use crate::settings::{Settings, SettingsStore};
use crate::startup::{GameSource, LaunchPlan, LaunchRequest};
use crate::thwarg::ThwargLogin;
use crate::ui::{theme, widgets};
use acdream_engine::game::{CharacterChoice, ChatLine, Command, Event};
use acdream_engine::viewer::{Backdrop, Display, Health, Recovery, Screen};
use std::time::{Duration, Instant};
use std::{path::PathBuf, sync::Arc};

pub(crate) const TITLE: &str = "acdream";
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// What started the session, which decides what happens when it ends.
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
    /// The session that the command line asked for, which starts once the window is open.
    plan: Option<LaunchPlan>,
    launcher: Launcher,
    origin: Origin,
    store: SettingsStore,
    last_save: Instant,
    recovery: Recovery,
    pub is_quitting: bool,
    /// The last settings error that the player dismissed.
    acknowledged: Option<String>,
}

fn default_dats(options: &Options, settings: &Settings) -> Option<PathBuf> {
    options.dats().or(settings.dat_folder()).or_else(dat_folder::find)
}

/// Shows why the settings cannot be read or saved, until the player dismisses it.
fn settings_alert(ctx: &egui::Context, error: &Option<String>, acknowledged: &mut Option<String>) {
    let Some(text) = error else { return };
    if error == acknowledged {
        return;
    }
    widgets::alert(ctx, |ui| {
        ui.colored_label(theme::BAD, text);
        widgets::row(ui, "", |ui| {
            if ui.button("Go on").clicked() {
                acknowledged.clone_from(error);
            }
        });
    });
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
        let plan =
            request.map(|request| LaunchPlan::prepare(&mut options, request, CharacterChoice::Ask)).transpose()?;
        let mut launcher = Launcher::new(Arc::new(SystemKeyring), &settings, dats.as_deref(), thwarg_login);
        if let Some(path) = &options.record {
            launcher.record_to(path);
        }
        Ok(Self {
            plan,
            launcher,
            settings,
            options,
            play: None,
            origin,
            store,
            last_save: Instant::now(),
            recovery: Recovery::default(),
            is_quitting: false,
            acknowledged: None,
        })
    }

    /// Starts the session that the command line asked for, if it asked for one.
    pub(crate) fn begin(&mut self) -> anyhow::Result<()> {
        self.play = self.plan.take().map(Play::begin).transpose()?;
        Ok(())
    }

    /// Starts the session that the player chose in the launcher.
    fn launch(&mut self, request: LaunchRequest) {
        let choice = match request.source {
            GameSource::Sandbox => CharacterChoice::Ask,
            _ => CharacterChoice::Lobby,
        };
        self.options.record = self.launcher.recording();
        let plan = LaunchPlan::prepare(&mut self.options, request, choice);
        match plan.and_then(Play::begin) {
            Ok(play) => {
                self.play = Some(play);
                self.origin = Origin::OurLauncher;
            }
            Err(error) => self.launcher.show_error(&error),
        }
    }

    /// Logs out, and ends the program afterwards. A second call does not wait for the logout.
    pub(crate) fn quit(&mut self) {
        self.is_quitting = true;
        if let Some(play) = &self.play {
            play.session.command(Command::LogOut);
        }
    }

    /// Handles the session's events. Returns the program's result if the program is to end.
    pub(crate) fn poll_events(&mut self) -> Option<anyhow::Result<()>> {
        let Some(play) = &mut self.play else { return self.is_quitting.then_some(Ok(())) };
        let exit = play.poll_events();
        let is_fatal = self.origin == Origin::Terminal && !play.can_reconnect;
        let ending = play.presenter.interface.ending.clone();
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

    /// Names the window after the character that is played, and takes up its layout and keys.
    fn follow_character(&mut self, screen: &Screen) {
        let character = self.play.as_ref().and_then(|play| play.character.as_ref());
        if character != self.settings.character() {
            // The character comes first, as a task bar cuts a title short.
            screen.window.set_title(&character.map_or(TITLE.into(), |character| format!("{character} - {TITLE}")));
            self.store.switch_character(&mut self.settings, character.cloned());
        }
    }

    /// Draws the game or the launcher. Returns whether a frame was shown.
    pub(crate) fn draw(&mut self, screen: &mut Screen) -> anyhow::Result<bool> {
        match (self.recovery.check(screen, Instant::now())?, &mut self.play) {
            (Health::Waiting, _) => return Ok(false),
            (Health::Reopened(notice), Some(play)) => {
                play.forget_pictures();
                play.presenter.handle_event(&Event::Chat(ChatLine::notice(widgets::sentence(&notice))));
            }
            (Health::Reopened(notice), None) => tracing::info!("{notice}"),
            (Health::Working, _) => {}
        }
        self.follow_character(screen);
        let mut request = None;
        let mut warn = |ctx: &egui::Context| settings_alert(ctx, &self.store.error, &mut self.acknowledged);
        let is_shown = match &mut self.play {
            Some(play) => play.draw(screen, &mut self.settings, warn),
            None => screen.present(Backdrop::default(), |ui| {
                request = self.launcher.show(ui, &mut self.settings).or(request.take());
                warn(ui.ctx());
            }),
        };
        if let Some(request) = request {
            self.launch(request);
        }
        // Settings wait for the mouse's release, or the scale slider would move from under the pointer.
        if !screen.context().input(|input| input.pointer.any_down()) {
            crate::screen::apply(screen, &self.settings);
            if self.last_save.elapsed() >= SAVE_EVERY {
                self.save();
            }
        }
        Ok(is_shown)
    }

    pub(crate) fn save(&mut self) {
        self.store.save(&self.settings);
        self.last_save = Instant::now();
    }
}
