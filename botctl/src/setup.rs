//! From the options that the commands share to a pool of bots on a server.

use crate::exit::Stop;
use crate::hosting::{self, Hosting};
use acdream_engine::capture::Recorder;
use acdream_engine::driver::{self, LoginError, ServerAddress, Sockets, Transport};
use acdream_engine::driver::{BotPool, Login, PoolLink, Runner, Settings};
use acdream_engine::game::{Event, PatchedDats};
use acdream_engine::net::Emulator;
use acdream_engine::probe::{Probes, Record};
use acdream_engine::sandbox::{self, Hosted, Listener, Server, Simulated};
use acdream_engine::script::plugin::Plugins;
use acdream_engine::wire::printable;
use acdream_engine::{cli, land::Assets, physics::CollisionBlocks, space::Location};
use anyhow::{Context, bail, ensure};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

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
pub(crate) struct ProbeOptions {
    /// Print these probes, beside those of ACDREAM_PROBE_*=1
    #[arg(long, value_name = "NAME,...", value_parser = cli::with_choices(str::parse::<Probes>, Probes::names().map(|(name, _)| name)))]
    probe: Vec<Probes>,
}

impl ProbeOptions {
    /// With those that the environment switches on.
    pub(crate) fn probes(&self) -> Probes {
        self.probe.iter().copied().chain([Probes::from_environment()]).collect()
    }
}

/// What a run leaves behind to be looked at.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct Evidence {
    #[command(flatten)]
    probes: ProbeOptions,

    /// Save the first bot's traffic as a capture, with the password blanked. An earlier one is moved aside
    #[arg(long, value_name = "FILE.pcap")]
    record: Option<PathBuf>,
}

pub(crate) struct Setup {
    pub runner: Runner<dyn Transport>,
    pub login: Login,
    pub hosting: Hosting,
    _sandbox: Option<Arc<Hosted>>,
}

impl Options {
    /// The server to log in to, or `None` to play in a sandbox.
    pub(crate) fn server(&self) -> anyhow::Result<Option<ServerAddress>> {
        if self.server.is_some() || self.sandbox || self.fast || self.veteran {
            return Ok(self.server.clone());
        }
        let live = driver::live_server()?;
        for (option, is_given) in [("--at", self.at.is_some()), ("--sees", self.sees.is_some())] {
            ensure!(live.is_none() || !is_given, "{option} is for the sandbox; add --sandbox, or unset ACDREAM_LIVE");
        }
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
        listener: impl FnMut(&str, &Event) + 'static,
    ) -> anyhow::Result<Setup> {
        self.plan(settings)?.start(listener)
    }

    /// Does all that is done once, however many threads are to play.
    pub(crate) fn plan(&self, settings: Settings) -> anyhow::Result<SetupPlan> {
        let server = self.server()?;
        let address = server.as_ref().map(ServerAddress::resolve).transpose()?;
        let plugins = self.plugins.open(server.as_ref(), self.fast)?;
        let blocks = self.dats.open_for(self.veteran)?;
        let login = self.login(server.is_some())?;
        if let Some(server) = &server {
            tracing::info!("{}", printable(&format!("using the server {server}")));
        }
        let destination = match address {
            Some(address) => Destination::Server(address),
            None if self.fast => Destination::Simulated(Box::new(self.sandbox_server(&blocks)?)),
            None => Destination::Hosted(Arc::new(Listener::bind(0)?.host(self.sandbox_server(&blocks)?, None)?)),
        };
        let dats = match &server {
            Some(server) => driver::dats_for(server, blocks),
            None => blocks.into(),
        };
        let probes = self.evidence.probes.probes();
        // A simulated run is the same every time, so it finds nothing that an earlier one has stored.
        let script_folder = driver::script_folder_for(server.as_ref()).filter(|_| !self.fast && !self.forgets_stores);
        let recorder = self.evidence.record.as_deref().map(Recorder::create).transpose()?;
        let interrupt = Arc::default();
        cli::stop_on_signals(&interrupt).context("cannot listen for Ctrl+C")?;
        Ok(SetupPlan {
            login,
            interrupt,
            destination,
            dats,
            settings: Settings { probes, retries: self.retries, seed: self.seed, ..settings },
            link: PoolLink::default(),
            plugins,
            script_folder,
            recorder,
        })
    }

    fn login(&self, has_server: bool) -> anyhow::Result<Login> {
        let (account, password) = if has_server {
            let account = self.account.clone().or_else(driver::test_account).ok_or(LoginError::NoAccount)?;
            let password = driver::password_for(&account)?;
            (account, password)
        } else {
            (self.account.clone().unwrap_or("bot".into()), String::from("sandbox").into())
        };
        Ok(Login::new(&account, password, self.character.clone())?.on(self.emulator)?)
    }

    fn sandbox_server(&self, blocks: &CollisionBlocks) -> anyhow::Result<Server> {
        let server = Server::new(blocks, self.at, self.seed)?;
        Ok(server.talking_as(self.emulator).with_players_seen(self.sees).with_veterans(self.veteran)?)
    }
}

/// Where the bots play.
enum Destination {
    Server(SocketAddr),
    /// A sandbox on a thread of its own, which serves for as long as anyone holds this.
    Hosted(Arc<Hosted>),
    Simulated(Box<Server>),
}

/// All that a [`Setup`] is made from. Unlike that, it can be sent to another thread.
pub(crate) struct SetupPlan {
    pub login: Login,
    /// Set by Ctrl+C.
    pub interrupt: Arc<AtomicBool>,
    destination: Destination,
    dats: PatchedDats,
    settings: Settings,
    link: PoolLink,
    plugins: Option<Plugins>,
    script_folder: Option<PathBuf>,
    recorder: Option<Recorder>,
}

impl SetupPlan {
    /// Makes a plan for each thread. They share the dats, the stores and the mailboxes, and the first has the recorder.
    pub(crate) fn split(mut self, threads: usize) -> anyhow::Result<Vec<Self>> {
        let mut links = PoolLink::group(threads).into_iter();
        self.link = links.next().context("there must be a thread")?;
        let others: Vec<Self> = links.map(|link| self.for_another_thread(link)).collect::<anyhow::Result<_>>()?;
        Ok([self].into_iter().chain(others).collect())
    }

    fn for_another_thread(&self, link: PoolLink) -> anyhow::Result<Self> {
        let destination = match &self.destination {
            Destination::Server(address) => Destination::Server(*address),
            Destination::Hosted(sandbox) => Destination::Hosted(sandbox.clone()),
            Destination::Simulated(_) => {
                bail!("--fast is the same on every run only on one thread; leave --threads out")
            }
        };
        Ok(Self {
            login: self.login.clone(),
            interrupt: self.interrupt.clone(),
            destination,
            dats: self.dats.clone(),
            settings: self.settings,
            link,
            plugins: self.plugins.clone(),
            script_folder: self.script_folder.clone(),
            recorder: None,
        })
    }

    /// The listener hears every event.
    pub(crate) fn start(self, listener: impl FnMut(&str, &Event) + 'static) -> anyhow::Result<Setup> {
        let (transport, sandbox): (Box<dyn Transport>, _) = match self.destination {
            Destination::Server(address) => (Box::new(Sockets::new(address)?), None),
            Destination::Hosted(sandbox) => (Box::new(Sockets::new(sandbox.address())?), Some(sandbox)),
            Destination::Simulated(server) => (Box::new(Simulated::new(*server)), None),
        };
        let listener = hiding_unasked_probes(self.settings.probes, listener);
        let mut runner = Runner::new(BotPool::linked(self.link, self.dats, self.settings, listener), transport);
        if let Some(folder) = self.script_folder {
            runner.pool.keep_script_data_in(folder);
        }
        runner.recorder = self.recorder;
        runner.interrupt = self.interrupt;
        let hosting = self.plugins.map(|plugins| Hosting::start(plugins, &mut runner)).unwrap_or_default();
        Ok(Setup { runner, login: self.login, hosting, _sandbox: sandbox })
    }
}

/// A gate switches the probe `child-cell` on for itself, and its lines are printed only if they were asked for.
fn hiding_unasked_probes(mut asked: Probes, mut listener: impl FnMut(&str, &Event)) -> impl FnMut(&str, &Event) {
    move |account, event| {
        if let Event::Probe(record) = event
            && let Record::ProbeSwitch(switch) = record.bare()
        {
            asked |= switch.0;
        }
        let is_of_children = matches!(event, Event::Probe(record) if record.is_of_children());
        if !is_of_children || asked.contains(Probes::CHILD_CELL) {
            listener(account, event);
        }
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
