//! From the options that the commands share to a pool of bots on a server.

use crate::exit::{self, Stop};
use acdream_engine::capture::Recorder;
use acdream_engine::driver::{self, LoginError, ServerAddress, Sockets, Transport};
use acdream_engine::driver::{BotPool, Login, Runner, Settings};
use acdream_engine::game::Event;
use acdream_engine::sandbox::{self, Hosted, Listener, Server, Simulated};
use acdream_engine::wire::{printable, printable_json};
use acdream_engine::{cli, land::Assets, physics::CollisionBlocks, probe::Probes, space::Location};
use anyhow::{Context, ensure};
use std::io::{self, Write};
use std::{path::PathBuf, sync::Arc};

#[derive(clap::Args, Clone, Default)]
pub(crate) struct DatOptions {
    /// The folder of dats [default: ACDREAM_DAT_DIR, or else the sandbox's own]
    #[arg(long, value_name = "DIR")]
    dats: Option<PathBuf>,
}

impl DatOptions {
    pub(crate) fn open(&self) -> anyhow::Result<Arc<CollisionBlocks>> {
        Ok(CollisionBlocks::new(Assets::new(sandbox::dats_or(cli::dat_folder(self.dats.clone()).as_deref())?)?))
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Where and who")]
#[group(id = "setup")]
pub(crate) struct Options {
    /// Log in to this server [default: ACDREAM_TEST_HOST and _PORT if ACDREAM_LIVE=1, or else a sandbox]
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["sandbox", "fast", "at"])]
    pub server: Option<ServerAddress>,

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

    /// Where to begin in the sandbox: /loc text, or map coordinates such as "42.1N, 33.6E"
    #[arg(long, value_name = "LOCATION")]
    pub at: Option<Location>,

    /// For math.random and for wandering
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// How many times in a row to connect again after a drop
    #[arg(long, value_name = "N", default_value_t = Settings::default().retries)]
    pub retries: u32,

    /// Print these probes, beside those of ACDREAM_PROBE_*=1: resolve, cell, building, bsp, child-cell
    #[arg(long, value_name = "NAME,...")]
    pub probe: Vec<Probes>,

    /// Save the first bot's traffic as a capture, with the password blanked
    #[arg(long, value_name = "FILE.pcap")]
    pub record: Option<PathBuf>,
}

pub(crate) struct Setup {
    pub runner: Runner<dyn Transport>,
    pub login: Login,
    _sandbox: Option<Hosted>,
}

impl Options {
    /// The server to log in to, or `None` to play in a sandbox.
    pub(crate) fn server(&self) -> anyhow::Result<Option<ServerAddress>> {
        if self.server.is_some() || self.sandbox || self.fast {
            return Ok(self.server.clone());
        }
        let live = driver::live_server()?;
        ensure!(live.is_none() || self.at.is_none(), "--at is for the sandbox; add --sandbox, or unset ACDREAM_LIVE");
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
        let server = self.server()?.map(|address| address.resolve()).transpose()?;
        let blocks = self.dats.open()?;
        let (account, password) = match server {
            None => (self.account.clone().unwrap_or("bot".into()), String::from("sandbox").into()),
            Some(_) => {
                let account = self.account.clone().or_else(driver::test_account).ok_or(LoginError::NoAccount)?;
                let password = driver::password_for(&account)?;
                (account, password)
            }
        };
        let login = Login::new(&account, password, self.character.clone())?;
        let own = || Server::new(&blocks, self.at, self.seed);
        let mut hosted = None;
        let transport: Box<dyn Transport> = match server {
            None if self.fast => Box::new(Simulated::new(own()?)),
            None => {
                let sandbox = Listener::bind(0)?.host(own()?)?;
                let address = sandbox.address();
                hosted = Some(sandbox);
                Box::new(Sockets::new(address)?)
            }
            Some(address) => Box::new(Sockets::new(address)?),
        };
        let probes: Probes = self.probe.iter().copied().chain([Probes::from_environment()]).collect();
        let settings = Settings { probes, retries: self.retries, seed: self.seed, ..settings };
        // A gate switches this probe on for itself, and its lines are printed only if they were asked for.
        let listener = move |account: &str, event: &Event| {
            let is_of_children = matches!(event, Event::Probe(record) if record.is_of_children());
            if !is_of_children || probes.contains(Probes::CHILD_CELL) {
                listener(account, event);
            }
        };
        let mut runner = Runner::new(BotPool::new(blocks, settings, listener), transport);
        runner.recorder = self.record.as_deref().map(Recorder::create).transpose()?;
        for &signal in signal_hook::consts::TERM_SIGNALS {
            // The first signal asks, and a second insists.
            signal_hook::flag::register_conditional_shutdown(
                signal,
                exit::INTERRUPTED.into(),
                runner.interrupt.clone(),
            )
            .and_then(|_| signal_hook::flag::register(signal, runner.interrupt.clone()))
            .context("cannot listen for Ctrl+C")?;
        }
        Ok(Setup { runner, login, _sandbox: hosted })
    }
}

impl Setup {
    /// Does the work, and logs everyone out however it ends.
    pub(crate) fn complete<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Stop> {
        let result = self.runner.run(work);
        self.runner.log_out_all();
        result.ok_or(Stop::Interrupted)
    }
}

/// What scripts and probes print goes to standard output, and the rest to standard error. Play goes on if nobody reads.
pub(crate) fn log(account: &str, event: &Event) {
    match event {
        Event::Printed(_) | Event::Probe(_) => {
            for line in event.to_string().split('\n') {
                let _ = writeln!(io::stdout(), "{}", printable(line.trim_end()));
            }
        }
        _ => log_to_stderr(account, event),
    }
}

/// Logs an event to standard error, which leaves standard output free for JSON.
pub(crate) fn log_to_stderr(account: &str, event: &Event) {
    let _ = writeln!(io::stderr(), "{}", line(account, event));
}

/// Logs only what goes wrong, for the commands that have a report of their own.
pub(crate) fn log_problems(is_json: bool) -> impl FnMut(&str, &Event) {
    move |account, event| match event {
        Event::Arrived(_) | Event::Chat(_) => {}
        _ if is_json => log_to_stderr(account, event),
        _ => log(account, event),
    }
}

pub(crate) fn line(account: &str, event: &Event) -> String {
    printable(&match event {
        Event::Probe(record) => record.to_string().replace('\n', " "),
        other => format!("{account}: {other}"),
    })
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable_json(&serde_json::to_string(value)?))
}
