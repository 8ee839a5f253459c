//! The command line and the environment, read once.

use crate::effects_and_audio::EffectOptions;
use acdream_engine::driver::{self, ServerAddress};
use acdream_engine::files::{FileKind, Output};
use acdream_engine::net::Emulator;
use acdream_engine::probe::Probes;
use acdream_engine::script::plugin::{Origin, plugin_folder};
use acdream_engine::space::Location;
use acdream_engine::{audio::Volumes, cli, land::Assets, sandbox::BenchmarkCrowd};
use std::path::PathBuf;

/// A client for Asheron's Call. With no options it opens its launcher.
#[derive(clap::Parser)]
#[command(name = "acdream", version, after_help = ENVIRONMENT, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub(crate) struct Options {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// The folder with client_portal.dat and client_cell_1.dat [default: for a server, the launcher's; else the
    /// sandbox's own]
    #[arg(long, value_name = "DIR")]
    dats: Option<PathBuf>,

    /// Lay this folder's records over the dats, as `datview import` writes them, and reload them when they change
    #[arg(long, value_name = "DIR", conflicts_with = "bench")]
    overlay: Option<PathBuf>,

    /// Log in to this server
    #[arg(long, value_name = "HOST:PORT", conflicts_with = "sandbox")]
    server: Option<ServerAddress>,

    /// What the server runs, or what the sandbox talks as [default: ace]
    #[arg(long, value_name = "ace|gdle", conflicts_with_all = ["replay", "bench"])]
    pub emulator: Option<Emulator>,

    /// The account. Its password is asked for, unless ACDREAM_TEST_PASS holds it
    #[arg(long, value_name = "NAME")]
    account: Option<String>,

    /// Enter the world as this character, without asking
    #[arg(long, value_name = "NAME")]
    pub character: Option<String>,

    /// Play alone on a server of our own, whatever the environment says
    #[arg(long)]
    sandbox: bool,

    /// Play in the sandbox with new characters, and keep nothing of them
    #[arg(long, conflicts_with_all = ["server", "replay"])]
    fresh: bool,

    /// Play in the sandbox as a character of level 275, with full packs, 1,500 spells and a hunting ground
    #[arg(long, conflicts_with_all = ["server", "replay", "bench", "dats"])]
    pub veteran: bool,

    /// Where to begin in the sandbox: /loc text, or map coordinates such as "42.1N, 33.6E"
    #[arg(long, value_name = "LOCATION", conflicts_with = "server")]
    pub at: Option<Location>,

    /// In the sandbox, how many other players each one sees [default: 16]
    #[arg(long, value_name = "N", conflicts_with = "server")]
    pub sees: Option<usize>,

    /// Open no window: save one frame once the surroundings have loaded, and log out
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,

    /// Let a botctl script play the character, while you watch and can join in. A --screenshot is taken at its end
    #[arg(long, value_name = "FILE.lua", conflicts_with_all = ["replay", "bench"])]
    pub script: Option<PathBuf>,
    /// Start a plugin: its folder, or the name of an installed or shipped one. It may be repeated
    #[arg(long = "plugin", value_name = "DIR", conflicts_with_all = ["replay", "bench"])]
    pub plugins: Vec<PathBuf>,
    /// Save the traffic as a capture that Wireshark opens, with the password blanked. An earlier one is moved aside
    #[arg(long, value_name = "FILE.pcap")]
    pub record: Option<PathBuf>,

    /// Play a capture back, with a timeline, pause, speed and a free camera
    #[arg(long, value_name = "FILE.pcap", conflicts_with_all = ["server", "sandbox", "at", "record", "account", "character"])]
    pub replay: Option<PathBuf>,
    /// Watch the client of this connection, as `logscope report` numbers them, and not the first to enter the world
    #[arg(long, value_name = "N", requires = "replay")]
    pub connection: Option<acdream_engine::capture::ConnectionNumber>,

    /// How many landblocks away everything is drawn, and how many the terrain is [default: 4,8]
    #[arg(long, value_name = "NEAR,FAR")]
    pub radius: Option<acdream_engine::render::Radii>,

    /// The size of the window or the screenshot [default: as it last was, 1280x720 for a screenshot, or 1920x1080 with
    /// --bench]
    #[arg(long, value_name = "WxH", value_parser = acdream_engine::render::parse_size)]
    pub size: Option<[u32; 2]>,

    /// Percentages for effects and for ambience, or one for both. With 0 no sound device is opened
    #[arg(long, value_name = "EFFECTS,AMBIENCE")]
    volume: Option<Volumes>,

    /// Show the sky of this time of day, and not the server's
    #[arg(long, value_name = "HH:MM", value_parser = parse_hour)]
    time: Option<f64>,

    /// With --time, show the weather of this day. In the sandbox, day 0 has an aurora and day 1 a storm
    #[arg(long, value_name = "N", requires = "time", default_value_t = 0)]
    day: u32,

    /// Open no window: run through a town and a dungeon of retail's size, and print what it costs
    #[arg(long, conflicts_with_all = ["server", "dats", "replay", "record", "at", "time"])]
    pub bench: bool,

    /// How many creatures run in the benchmark
    #[arg(long, value_name = "N", requires = "bench", default_value_t = BenchmarkCrowd::USUAL_RUNNERS, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub runners: u32,

    /// How many frames of the town the benchmark times [default: 1200, or 200 on a software driver]
    #[arg(long, value_name = "N", requires = "bench", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub frames: Option<u32>,

    /// How many portals the benchmark takes [default: 50, or 4 on a software driver]
    #[arg(long, value_name = "N", requires = "bench", value_parser = clap::value_parser!(u32).range(..=1000))]
    pub portals: Option<u32>,

    /// Print the benchmark's figures as JSON
    #[arg(long, requires = "bench")]
    pub json: bool,

    /// Print these probes to standard output
    #[arg(long, value_name = "NAME,...", value_parser = acdream_engine::cli::with_choices(str::parse::<Probes>, Probes::names().map(|(name, _)| name)))]
    probe: Vec<Probes>,

    /// Show the debug panel, with probes, the collision overlay, an object's properties, effects and network figures
    #[arg(long)]
    devtools: bool,
}

#[derive(clap::Subcommand)]
pub(crate) enum Task {
    /// Check the dats, graphics, sound and a server, and print a report that has no secret in it
    Doctor(crate::doctor::Options),
}

const ENVIRONMENT: &str = "\
As ThwargLauncher starts the retail client:
  -a ACCOUNT -v PASSWORD -h HOST:PORT [-rodat on|off]
  -a ACCOUNT:PASSWORD -h HOST -p PORT  for GDLE

Environment:
  ACDREAM_DAT_DIR    as --dats
  ACDREAM_DATA_DIR   where the sandbox's characters and servers' patches are kept
  ACDREAM_LIVE=1     log in to ACDREAM_TEST_HOST (127.0.0.1) on ACDREAM_TEST_PORT (9000)
  ACDREAM_TEST_USER  as --account
  ACDREAM_TEST_PASS  the account's password
  ACDREAM_DEVTOOLS=1 as --devtools
  ACDREAM_DUMP_PLAYSCRIPT=1  print a line for each physics script that starts
  ACDREAM_PROBE_RESOLVE=1, _CELL, _BUILDING, _BSP, _CHILD_CELL, _PES and so on  as --probe";

fn parse_hour(text: &str) -> Result<f64, &'static str> {
    let (hours, minutes) = text.split_once(':').unwrap_or((text, "0"));
    let read = |text: &str, limit: u8| text.trim().parse::<u8>().ok().filter(|number| *number < limit).map(f64::from);
    match (read(hours, 24), read(minutes, 60)) {
        (Some(hours), Some(minutes)) => Ok(hours + minutes / 60.0),
        _ => Err("expected a time such as 21:30"),
    }
}

impl Options {
    pub(crate) fn effect_options(&self, assets: &Assets) -> EffectOptions {
        let time = self.time.zip(assets.region()).map(|(hour, region)| region.game_time.server_time(self.day, hour));
        EffectOptions { time, volumes: self.volume, dumps_scripts: cli::is_on("ACDREAM_DUMP_PLAYSCRIPT") }
    }

    fn output(&self, path: Option<&PathBuf>, kind: FileKind) -> Option<Output> {
        Some(Output::new(path?, kind).apart_from(self.replay.iter().chain(&self.script)))
    }

    pub(crate) fn screenshot_output(&self) -> Option<Output> {
        self.output(self.screenshot.as_ref(), FileKind::Png)
    }

    /// Refuses a file that could not be written, before a password is asked for or any work is done.
    pub(crate) fn check_outputs(&self) -> anyhow::Result<()> {
        let recording = self.output(self.record.as_ref(), FileKind::Capture);
        let mut paths = Vec::new();
        for output in self.screenshot_output().into_iter().chain(recording) {
            output.check()?;
            let path = std::path::absolute(output.path())?;
            anyhow::ensure!(!paths.contains(&path), "--screenshot and --record name the same file");
            paths.push(path);
        }
        Ok(())
    }

    pub(crate) fn probes(&self) -> Probes {
        self.probe.iter().copied().chain([Probes::from_environment()]).collect()
    }

    pub(crate) fn has_devtools(&self) -> bool {
        self.devtools || cli::is_on("ACDREAM_DEVTOOLS")
    }

    pub(crate) fn dats(&self) -> Option<PathBuf> {
        cli::dat_folder(self.dats.clone())
    }

    /// The plugins that are named. Each is read, so that a mistake in it is reported before the window opens.
    pub(crate) fn plugins(&self) -> anyhow::Result<Vec<Origin>> {
        let folder = cli::data_folder().as_deref().map(plugin_folder);
        self.plugins.iter().map(|name| Origin::named(&cli::expand_home(name.clone()), folder.as_deref())).collect()
    }

    pub(crate) fn overlay(&self) -> Option<PathBuf> {
        self.overlay.clone().map(cli::expand_home)
    }

    /// Returns the server that the options or the environment name. `None` means the sandbox.
    pub(crate) fn server(&self) -> anyhow::Result<Option<ServerAddress>> {
        if self.server.is_some() || self.sandbox || self.fresh || self.veteran || self.replay.is_some() {
            return Ok(self.server.clone());
        }
        let live = driver::live_server()?;
        anyhow::ensure!(
            live.is_none() || self.at.is_none(),
            "--at is for the sandbox; add --sandbox, or unset ACDREAM_LIVE"
        );
        Ok(live)
    }

    /// Whether the options say enough to begin without the launcher.
    pub(crate) fn is_direct(&self) -> anyhow::Result<bool> {
        let has_file = self.replay.is_some() || self.script.is_some();
        let is_sandbox = self.sandbox || self.fresh || self.veteran || self.at.is_some();
        Ok(has_file || is_sandbox || self.emulator.is_some() || self.character.is_some() || self.server()?.is_some())
    }

    /// Where the sandbox keeps its characters, if it does. Veterans, and those of the player's own dats, are kept apart.
    pub(crate) fn character_file(&self, has_own_dats: bool, is_veteran: bool) -> Option<PathBuf> {
        let name = match (has_own_dats, is_veteran) {
            (true, _) => "own-dats.characters",
            (false, true) => "veteran.characters",
            (false, false) => "sandbox.characters",
        };
        cli::data_folder().filter(|_| !self.fresh && self.screenshot.is_none()).map(|folder| folder.join(name))
    }

    pub(crate) fn account(&self) -> Option<String> {
        self.account.clone().or_else(driver::test_account)
    }
}
