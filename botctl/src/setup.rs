//! From the options that the commands share to a pool of bots on a server.

use crate::exit::Stop;
use crate::hosting::{self, Hosting};
use acdream_engine::capture::Recorder;
use acdream_engine::driver::{self, LoginError, ServerAddress, Sockets, Transport};
use acdream_engine::driver::{BotPool, Login, Runner, Settings};
use acdream_engine::game::Event;
use acdream_engine::net::Emulator;
use acdream_engine::probe::{Probes, Record};
use acdream_engine::sandbox::{self, Hosted, Listener, Server, Simulated};
use acdream_engine::wire::printable;
use acdream_engine::{cli, land::Assets, physics::CollisionBlocks, space::Location};
use anyhow::{Context, ensure};
use std::{path::PathBuf, sync::Arc};

#[derive(clap::Args, Clone, Default)]
pub(crate) struct DatOptions {
    /// The folder of dats [default: ACDREAM_DAT_DIR, or else the sandbox's own]
    #[arg(long, value_name = "DIR")]
    dats: Option<PathBuf>,

    /// Lay this folder's records over the dats, as `datview import` writes them
    #[arg(long, value_name = "DIR")]
    overlay: Option<PathBuf>,
}

impl DatOptions {
    pub(crate) fn open(&self) -> anyhow::Result<Arc<CollisionBlocks>> {
        self.open_for(false)
    }

    /// The veteran lives in the sandbox's dats, so for it the environment names none.
    pub(crate) fn open_for(&self, is_veteran: bool) -> anyhow::Result<Arc<CollisionBlocks>> {
        let folder = cli::dat_folder(self.dats.clone()).filter(|_| !is_veteran || self.dats.is_some());
        let dats = sandbox::dats_or(folder.as_deref())?;
        let overlay = self.overlay.clone().map(cli::expand_home);
        Ok(CollisionBlocks::new(Assets::new(dats.with_overlay_in(overlay.as_deref())?)?))
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Where and who")]
#[group(id = "setup")]
pub(crate) struct Options {
    /// Log in to this server [default: ACDREAM_TEST_HOST and _PORT if ACDREAM_LIVE=1, or else a sandbox]
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["sandbox", "fast", "veteran", "at", "sees"])]
    pub server: Option<ServerAddress>,

    /// What the server runs, or what the sandbox talks as
    #[arg(long, value_name = "ace|gdle", default_value_t)]
    pub emulator: Emulator,

    /// The account [default: ACDREAM_TEST_USER]. Its password is asked for, unless ACDREAM_TEST_PASS holds it
    #[arg(long, value_name = "NAME")]
    pub account: Option<String>,

    /// [default: the one last played, or a new one if there is none]
    #[arg(long, value_name = "NAME")]
    pub character: Option<String>,

    #[command(flatten)]
    pub dats: DatOptions,

    /// Play in a sandbox of our own, whatever the environment says
    #[arg(long)]
    pub sandbox: bool,

    /// As --sandbox, in simulated time: as fast as can be, and the same on every run
    #[arg(long)]
    pub fast: bool,

    /// As --sandbox, with characters of level 275 and a hunting ground for them
    #[arg(long)]
    pub veteran: bool,

    /// Where to begin in the sandbox: /loc text, or map coordinates such as "42.1N, 33.6E"
    #[arg(long, value_name = "LOCATION")]
    pub at: Option<Location>,

    /// In the sandbox, how many other players each one sees [default: 16]
    #[arg(long, value_name = "N")]
    pub sees: Option<usize>,

    /// For math.random and for wandering
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// How many times in a row to connect again after a drop
    #[arg(long, value_name = "N", default_value_t = Settings::default().retries)]
    pub retries: u32,

    #[command(flatten)]
    pub evidence: Evidence,

    #[command(flatten)]
    pub plugins: hosting::Options,

    /// Whether stores are kept only in memory, even on a server.
    #[arg(skip)]
    pub forgets_stores: bool,
}

#[derive(clap::Args, Clone, Default)]
pub(crate) struct Evidence {
    /// Print these probes, beside those of ACDREAM_PROBE_*=1: resolve, cell, building, bsp, child-cell, pes;
    /// and tick, only-player, only-selected
    #[arg(long, value_name = "NAME,...")]
    probe: Vec<Probes>,

    /// Save the first bot's traffic as a capture, with the password blanked. An earlier one is moved aside
    #[arg(long, value_name = "FILE.pcap")]
    record: Option<PathBuf>,
}

pub(crate) struct Setup {
    pub runner: Runner<dyn Transport>,
    pub login: Login,
    pub hosting: Hosting,
    _sandbox: Option<Hosted>,
}

impl Options {
    /// The server to log in to, or `None` to play in a sandbox.
    pub(crate) fn server(&self) -> anyhow::Result<Option<ServerAddress>> {
        if self.server.is_some() || self.sandbox || self.fast || self.veteran {
            return Ok(self.server.clone());
        }
        let live = driver::live_server()?;
        ensure!(live.is_none() || self.at.is_none(), "--at is for the sandbox; add --sandbox, or unset ACDREAM_LIVE");
        ensure!(
            live.is_none() || self.sees.is_none(),
            "--sees is for the sandbox; add --sandbox, or unset ACDREAM_LIVE"
        );
        Ok(live)
    }

    /// Switches to simulated time unless there is a server. It suits the commands that nobody watches as they run.
    pub(crate) fn simulated_unless_live(&self) -> anyhow::Result<Self> {
        Ok(Self { fast: self.server()?.is_none(), ..self.clone() })
    }

    /// The listener hears the events that are for people to read.
    pub(crate) fn start(&self, mut listener: impl FnMut(&str, &Event) + 'static) -> anyhow::Result<Setup> {
        self.start_with(Settings::default(), move |account, event| {
            if event.is_logged() {
                listener(account, event);
            }
        })
    }

    /// The listener hears every event. The options overrule what they have to say of `settings`.
    pub(crate) fn start_with(
        &self,
        settings: Settings,
        mut listener: impl FnMut(&str, &Event) + 'static,
    ) -> anyhow::Result<Setup> {
        let named = self.server()?;
        let server = named.as_ref().map(ServerAddress::resolve).transpose()?;
        let plugins = self.plugins.open(named.as_ref(), self.fast)?;
        let blocks = self.dats.open_for(self.veteran)?;
        let (account, password) = match server {
            None => (self.account.clone().unwrap_or("bot".into()), String::from("sandbox").into()),
            Some(_) => {
                let account = self.account.clone().or_else(driver::test_account).ok_or(LoginError::NoAccount)?;
                let password = driver::password_for(&account)?;
                (account, password)
            }
        };
        let login = Login::new(&account, password, self.character.clone())?.on(self.emulator)?;
        if let Some(named) = &named {
            tracing::info!("{}", printable(&format!("using the server {named}")));
        }
        let own = || {
            Server::new(&blocks, self.at, self.seed).and_then(|server| {
                server.talking_as(self.emulator).with_players_seen(self.sees).with_veterans(self.veteran)
            })
        };
        let mut hosted = None;
        let transport: Box<dyn Transport> = match server {
            None if self.fast => Box::new(Simulated::new(own()?)),
            None => {
                let sandbox = Listener::bind(0)?.host(own()?, None)?;
                let address = sandbox.address();
                hosted = Some(sandbox);
                Box::new(Sockets::new(address)?)
            }
            Some(address) => Box::new(Sockets::new(address)?),
        };
        let probes: Probes = self.evidence.probe.iter().copied().chain([Probes::from_environment()]).collect();
        let settings = Settings { probes, retries: self.retries, seed: self.seed, ..settings };
        // A gate switches this probe on for itself, and its lines are printed only if they were asked for.
        let mut asked = probes;
        let listener = move |account: &str, event: &Event| {
            if let Event::Probe(record) = event
                && let Record::ProbeSwitch(switch) = record.bare()
            {
                asked |= switch.0;
            }
            let is_of_children = matches!(event, Event::Probe(record) if record.is_of_children());
            if !is_of_children || asked.contains(Probes::CHILD_CELL) {
                listener(account, event);
            }
        };
        let dats = match &named {
            Some(named) => driver::dats_for(named, blocks),
            None => blocks.into(),
        };
        let mut runner = Runner::new(BotPool::new(dats, settings, listener), transport);
        // A simulated run is the same every time, so it finds nothing that an earlier one has stored.
        if let Some(folder) = driver::script_folder_for(named.as_ref()).filter(|_| !self.fast && !self.forgets_stores) {
            runner.pool.keep_script_data_in(folder);
        }
        runner.recorder = self.evidence.record.as_deref().map(Recorder::create).transpose()?;
        cli::stop_on_signals(&runner.interrupt).context("cannot listen for Ctrl+C")?;
        let hosting = plugins.map(|plugins| Hosting::start(plugins, &mut runner)).unwrap_or_default();
        Ok(Setup { runner, login, hosting, _sandbox: hosted })
    }
}

impl Setup {
    /// Does the work, and logs everyone out however it ends. Its own failure comes before any of the logout.
    pub(crate) fn complete<T, E: Into<anyhow::Error>>(
        &mut self,
        work: impl Future<Output = Result<T, E>>,
    ) -> anyhow::Result<T> {
        let result = self.runner.run(work);
        let logout = self.runner.log_out_all();
        let Some(result) = result else {
            return Err(logout.map_or_else(Stop::InterruptedAndLost, |()| Stop::Interrupted).into());
        };
        let result = result.map_err(Into::into)?;
        logout?;
        self.hosting.check()?;
        Ok(result)
    }
}
