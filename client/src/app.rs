//! Goes between the launcher and play, and keeps the settings.

use crate::launcher::{Launcher, SystemKeyring, dat_folder};
use crate::options::Options;
use crate::play::{Parting, Play};
use crate::screen::Screen;
use crate::settings::{Settings, Store};
use crate::startup::{Order, Plan};
use crate::thwarg::Summons;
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
    plan: Option<Plan>,
    launcher: Launcher,
    origin: Origin,
    store: Store,
    saved: Instant,
    is_quitting: bool,
    /// The trouble with the settings that the player has seen.
    acknowledged: Option<String>,
}

fn usual_dats(options: &Options, settings: &Settings) -> Option<PathBuf> {
    options.dats().or(settings.dats.clone()).or_else(dat_folder::find)
}

impl App {
    pub(crate) fn new(mut options: Options, mut summons: Option<Summons>) -> anyhow::Result<Self> {
        let (store, settings) = Store::open(Store::usual_path());
        let dats = usual_dats(&options, &settings);
        let (origin, order) = match summons.take_if(|it| dats.is_some() && it.password.is_some()) {
            Some(summons) => (Origin::AnotherLauncher, Some(summons.order(dats.clone())?)),
            None if summons.is_none() && options.is_direct()? => {
                (Origin::Terminal, Some(Order::of(&options, dats.clone())?))
            }
            None => (Origin::OurLauncher, None),
        };
        Ok(Self {
            plan: order.map(|order| Plan::prepare(&mut options, order, CharacterChoice::Ask)).transpose()?,
            launcher: Launcher::new(Arc::new(SystemKeyring), &settings, dats.as_deref(), summons),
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

    fn set_out(&mut self, order: Order, screen: &Screen) {
        let is_alone = matches!(order.venue, crate::startup::Venue::Sandbox);
        let plan = Plan::prepare(
            &mut self.options,
            order,
            if is_alone { CharacterChoice::Ask } else { CharacterChoice::Lobby },
        );
        match plan.and_then(|plan| Play::begin(plan, screen, &self.settings)) {
            Ok(play) => (self.play, self.origin) = (Some(play), Origin::OurLauncher),
            Err(error) => self.launcher.complain(&error),
        }
    }

    /// Logs out first. Asked again, it does not wait for that.
    pub(crate) fn quit(&mut self) {
        self.is_quitting = true;
        self.play.iter().for_each(|play| play.session.command(Command::LogOut));
    }

    /// Gives the program's result when it is to end.
    pub(crate) fn take_news(&mut self) -> Option<anyhow::Result<()>> {
        let Some(play) = &mut self.play else { return self.is_quitting.then_some(Ok(())) };
        let parting = play.take_news();
        let (is_fatal, ending) =
            (self.origin == Origin::Terminal && !play.can_reconnect, play.interface.ending.clone());
        match (parting, ending) {
            (_, Some(ending)) if self.is_quitting || is_fatal => return Some(Err(ending.into())),
            (Some(Parting::Quit), _) => self.quit(),
            (Some(Parting::LoggedOut), _) if self.is_quitting || self.origin != Origin::OurLauncher => {
                return Some(Ok(()));
            }
            (Some(Parting::LoggedOut | Parting::Launcher), _) => self.play = None,
            (None, _) => {}
        }
        None
    }

    /// Says whether a frame was shown.
    pub(crate) fn draw(&mut self, screen: &mut Screen) -> anyhow::Result<bool> {
        let (trouble, acknowledged, mut order) = (&self.store.trouble, &mut self.acknowledged, None);
        let mut warn = |ctx: &egui::Context| {
            if let Some(text) = trouble.as_ref().filter(|_| trouble != acknowledged) {
                widgets::alert(ctx, |ui| {
                    ui.colored_label(theme::BAD, text);
                    widgets::row(ui, "", |ui| {
                        _ = ui.button("Go on").clicked().then(|| acknowledged.clone_from(trouble))
                    });
                });
            }
        };
        let is_shown = match &mut self.play {
            Some(play) => play.draw(screen, &mut self.settings, warn)?,
            None => screen.present(None, |ui| {
                order = self.launcher.show(ui, &mut self.settings).or(order.take());
                warn(ui.ctx());
            })?,
        };
        order.into_iter().for_each(|order| self.set_out(order, screen));
        // A slider that changed the scale while it was held would run from the pointer.
        if !screen.context().input(|it| it.pointer.any_down()) {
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
