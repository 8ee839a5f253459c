//! The macro's files and settings as a command line gives them, for one bot or a swarm.

use crate::output::print;
use acdream_engine::cli;
use acdream_engine::driver::{Bot, Failure, next_tick, poll_once};
use acdream_engine::game::Event;
use acdream_engine::nav::Route;
use acdream_engine::profile::settings::SettingValue;
use acdream_engine::profile::{LootProfile, MacroSettings, Meta, open_route};
use acdream_engine::script::ActingAllowance;
use acdream_engine::script::vtank::{Macro, MacroLink, MacroTotals, Status};
use acdream_engine::wire::printable;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::Arc;

#[derive(clap::Args)]
#[group(id = "macro_plan")]
pub(crate) struct Options {
    /// VirindiTank's settings [default: its own, but walking up to monsters and corpses, and going on after a death]
    #[arg(long, value_name = "FILE.usd")]
    settings: Option<PathBuf>,

    /// A loot profile [default: money, rares, components and what is worth its burden]
    #[arg(long, value_name = "FILE.utl")]
    loot: Option<PathBuf>,

    /// A route to follow between fights
    #[arg(long, value_name = "FILE.nav")]
    nav: Option<PathBuf>,

    /// A meta, as .met or .af. The files that it loads are looked for beside it
    #[arg(long, value_name = "FILE.met")]
    meta: Option<PathBuf>,

    /// Change a setting for this run. It may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// Log what the macro is doing and why, whenever that changes
    #[arg(long)]
    trace: bool,
}

/// What every bot of a run plays by.
#[derive(Clone)]
pub(crate) struct MacroPlan {
    settings: Arc<MacroSettings>,
    loot: Option<Arc<LootProfile>>,
    route: Arc<Route>,
    meta: Option<Arc<Meta>>,
    /// Where a meta's commands find their files.
    folder: Option<PathBuf>,
    is_traced: bool,
}

fn open<T, E: Into<anyhow::Error>>(
    path: &Option<PathBuf>,
    read: impl FnOnce(&Path) -> Result<T, E>,
) -> anyhow::Result<Option<T>> {
    let Some(path) = path.clone().map(cli::expand_home) else { return Ok(None) };
    read(&path).map(Some).map_err(Into::into).with_context(|| format!("cannot read {}", path.display()))
}

impl MacroPlan {
    /// Reads the files, so that a mistake is found before anyone logs in.
    pub(crate) fn read(options: &Options) -> anyhow::Result<Self> {
        let mut settings = open(&options.settings, MacroSettings::open)?.unwrap_or_else(MacroSettings::for_hunting);
        let loot = open(&options.loot, LootProfile::open)?;
        let route = open(&options.nav, open_route)?;
        let meta = open(&options.meta, Meta::open)?;
        // Whoever names a file means it to be used.
        settings.enable_looting |= loot.is_some();
        settings.enable_nav |= route.is_some();
        settings.enable_meta |= meta.is_some();
        // Where monsters come back quickly, walking up to each would keep it from ever going on.
        if route.is_some() && options.settings.is_none() {
            settings.approach_distance = MacroSettings::default().approach_distance;
        }
        for change in &options.set {
            let (name, value) = change.split_once('=').context("--set takes NAME=VALUE")?;
            settings.set(name, &SettingValue::Text(value.into()))?;
        }
        for mistake in settings.mistakes() {
            tracing::warn!("{}", printable(&mistake));
        }
        // The macro itself tells of what is unsupported in a route or a meta.
        for item in settings.unsupported().into_iter().chain(loot.iter().flat_map(LootProfile::unsupported)) {
            tracing::warn!("{}", printable(&format!("not carried out: {item}")));
        }
        let beside = [&options.meta, &options.nav, &options.loot, &options.settings].into_iter().flatten().next();
        Ok(Self {
            settings: Arc::new(settings),
            loot: loot.map(Arc::new),
            route: Arc::new(route.unwrap_or_default()),
            meta: meta.map(Arc::new),
            folder: beside.cloned().map(cli::expand_home).and_then(|file| file.parent().map(Path::to_path_buf)),
            is_traced: options.trace,
        })
    }

    /// To run this command is to ask for the macro, so it needs no other leave to act.
    pub(crate) fn start(&self, bot: &Bot) -> Macro {
        let player = Macro::new(bot, ActingAllowance::sandbox(), MacroLink::default());
        player.change_settings(|settings| *settings = MacroSettings::clone(&self.settings));
        player.set_folder(self.folder.clone());
        player.set_loot_profile(self.loot.clone());
        player.set_route(self.route.clone());
        player.set_meta(self.meta.clone());
        player.set_running(true);
        player
    }

    /// Plays until the macro stops itself, or the bot is out of the game.
    pub(crate) async fn play(self, player: Macro) -> Result<(), Failure> {
        let bot = player.bot();
        let mut playing = pin!(player.clone().run());
        let mut traced = Status::default();
        while poll_once(playing.as_mut()).is_pending() && player.is_running() {
            if self.is_traced && player.status() != traced {
                traced = player.status();
                bot.publish(Event::Note(format!("[{:.1} s] {traced}", bot.now().as_secs_f64())));
            }
            next_tick().await;
        }
        bot.check_not_lost()
    }
}

pub(crate) fn print_totals(totals: &MacroTotals) {
    let counts = [
        ("kills", totals.kills),
        ("deaths", totals.deaths),
        ("looted", totals.items_looted),
        ("blacklisted", totals.monsters_blacklisted),
    ];
    for (name, count) in counts {
        print(format_args!("{name:<12} {count}"));
    }
    print(format_args!("\n{:<40} {:>8} {:>7} {:>9}", "part", "begun", "failed", "seconds"));
    for (name, part) in &totals.parts {
        let failure = printable(part.last_failure.as_deref().unwrap_or_default());
        let name = printable(name);
        print(format!("{name:<40} {:>8} {:>7} {:>9.0}  {failure}", part.begun, part.failed, part.seconds).trim_end());
    }
}
