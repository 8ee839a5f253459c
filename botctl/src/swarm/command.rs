//! `botctl swarm`, and what it shares with `botctl macro -n`.

use super::bots::Activity;
use super::dashboard::{Dashboard, RecentLog};
use super::metrics::Metrics;
use super::result_file::{ResultFile, SwarmDescription};
use super::shard::{LARGEST_SWARM, Shard};
use super::summary::Summary;
use super::threads::{self, Log, Progress, SwarmPlan};
use crate::{output, setup};
use acdream_engine::driver::{Login, Settings};
use acdream_engine::game::Event;
use acdream_engine::script::{Grants, Script, Seconds};
use acdream_engine::text::counted;
use anyhow::{Context, bail, ensure};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const USUAL_RAMP: f64 = 100.0;
/// In one process.
const MOST_BOTS: usize = 20_000;
const MOST_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How many bots. Their accounts are --account with 0 to N-1 after it
    #[arg(short = 'n', long = "bots", value_name = "N", value_parser = parse_count())]
    count: u32,

    /// Each bot runs this [default: they spread out, wander and chat]
    #[arg(value_name = "SCRIPT.lua")]
    script: Option<PathBuf>,

    /// The script's `arg`
    #[arg(value_name = "ARGUMENT")]
    arguments: Vec<String>,

    /// How far wandering bots spread out from where they begin
    #[arg(long, value_name = "METRES", default_value_t = 450, conflicts_with = "script")]
    spread: u16,

    /// Stop this long after the first login [default: at Ctrl+C, or when all scripts have ended]
    #[arg(long, value_name = "SECONDS")]
    duration: Option<Seconds>,

    #[command(flatten)]
    crowd: CrowdOptions,

    /// Print the figures at the end as JSON, and show no dashboard
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    grants: Grants,

    #[command(flatten)]
    setup: setup::Options,
}

/// The options of every command that runs a swarm.
#[derive(clap::Args, PartialEq)]
pub(crate) struct CrowdOptions {
    /// Logins a second
    #[arg(long, value_name = "PER_SECOND", default_value_t = USUAL_RAMP)]
    ramp: f64,

    /// How many threads share the bots [default: one for each core, but no more than one for each 50 bots]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,

    /// Of the accounts, run only those whose number leaves I when divided by N
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,

    /// Keep the figures in this file as the swarm runs, for `botctl merge`
    #[arg(long, value_name = "FILE.json")]
    result: Option<PathBuf>,

    /// Serve Prometheus metrics at http://ADDR/metrics, such as localhost:9100
    #[arg(long, value_name = "ADDR")]
    metrics: Option<String>,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self { ramp: USUAL_RAMP, threads: None, shard: Shard::WHOLE, result: None, metrics: None }
    }
}

pub(crate) fn parse_count() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(1..=i64::from(LARGEST_SWARM))
}

/// A swarm as a command line asks for it, whatever its bots are to do.
pub(crate) struct Run<'a> {
    pub count: u32,
    pub duration: Option<Seconds>,
    pub json: bool,
    pub crowd: &'a CrowdOptions,
    pub setup: &'a setup::Options,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let mut script = options.script.as_deref().map(Script::open).transpose()?;
    if let Some(script) = &mut script {
        script.grants = options.grants;
        script.arguments = options.arguments.as_slice().into();
    }
    let Options { count, duration, json, ref crowd, ref setup, .. } = *options;
    let wander = Activity::Wander { spread: options.spread.into() };
    Run { count, duration, json, crowd, setup }.play(script.map_or(wander, Activity::Script))
}

/// Refuses a run that would be over before its last bot logs in.
fn check_all_start(bots: usize, ramp: f64, duration: Duration) -> anyhow::Result<()> {
    let later_bots = (bots - 1) as f64;
    let seconds = duration.as_secs_f64();
    ensure!(seconds > 0.0, "--duration must be more than 0");
    // The advice leaves half of the run for playing.
    ensure!(
        later_bots / ramp < seconds,
        "at --ramp {ramp}, not all of {bots} bots would start within {seconds} s; use --ramp {} or --duration {}",
        (2.0 * later_bots / seconds).ceil(),
        (2.0 * later_bots / ramp).ceil()
    );
    Ok(())
}

impl Run<'_> {
    pub(crate) fn play(&self, activity: Activity) -> anyhow::Result<()> {
        self.check()?;
        let serve = |address| Metrics::serve(address).with_context(|| format!("cannot listen on {address}"));
        let metrics = self.crowd.metrics.as_deref().map(serve).transpose()?;
        let settings = Settings {
            is_predicting: false,
            keeps_events: matches!(activity, Activity::Script(_)),
            times_answers: true,
            ..Settings::default()
        };
        let setup = self.setup.plan(settings)?;
        let logins = self.logins(&setup.login)?;
        let description = self.description(&setup.login, &activity);
        let setups = setup.split(self.thread_count())?;
        let create = |path| ResultFile::create(path, description, self.crowd.shard.index);
        let mut result_file = self.crowd.result.clone().map(create).transpose()?;

        let recent = (!self.json && io::stdout().is_terminal()).then(RecentLog::default);
        let log = self.log(&activity, recent.clone());
        let mut dashboard = recent.map(Dashboard::open).transpose()?;
        let growing_file = &mut result_file;
        let watch = move |progress: &Progress| {
            if let Some(metrics) = &metrics {
                metrics.publish(&progress.tally);
            }
            if let Some(file) = growing_file {
                file.refresh_if_due(&progress.tally);
            }
            dashboard.as_mut().is_none_or(|dashboard| dashboard.refresh(progress))
        };
        let duration = self.duration.map(|seconds| seconds.0);
        let played =
            threads::play(SwarmPlan { logins, activity, ramp: self.crowd.ramp, duration, log }, setups, watch)?;

        let saved = result_file.map_or(Ok(()), |file| file.finish(&played));
        let summary = Summary::of(&played.tally);
        if self.json {
            output::print_json(&summary)
        } else {
            summary.print()
        }
        if let (Err(_), Err(unsaved)) = (&played.result, &saved) {
            tracing::warn!("{unsaved}");
        }
        played.result.and(saved)
    }

    /// How many of the swarm's bots are this process's.
    fn bots(&self) -> usize {
        self.crowd.shard.numbers(self.count).len()
    }

    fn check(&self) -> anyhow::Result<()> {
        let CrowdOptions { ramp, shard, .. } = *self.crowd;
        ensure!(self.bots() <= MOST_BOTS, "one process runs at most {MOST_BOTS} bots; split them with --shard");
        ensure!(ramp > 0.0, "--ramp must be more than 0");
        ensure!(self.bots() > 0, "shard {shard} has none of the {}", counted(self.count, "bot"));
        if let Some(duration) = self.duration {
            check_all_start(self.bots(), ramp, duration.0)?;
        }
        ensure!(self.setup.character.is_none(), "--character cannot name the characters of a whole swarm");
        // A swarm makes accounts by the hundred, which a variable that was left set must not bring about.
        if let (None, Some(server)) = (&self.setup.server, self.setup.server()?) {
            bail!("ACDREAM_LIVE=1 is not enough for a swarm; add --server {server} to use that server, or --sandbox");
        }
        Ok(())
    }

    fn thread_count(&self) -> usize {
        match self.crowd.threads {
            Some(threads) => self.bots().min(threads.into()),
            None if self.setup.fast => 1,
            None => threads::usual_thread_count(self.bots()),
        }
    }

    fn logins(&self, base: &Login) -> anyhow::Result<Vec<Login>> {
        let login = |number| Ok(base.beside(&format!("{}{number}", base.account()), None)?);
        self.crowd.shard.numbers(self.count).map(login).collect()
    }

    fn description(&self, base: &Login, activity: &Activity) -> SwarmDescription {
        SwarmDescription {
            bots: self.count,
            shards: self.crowd.shard.count,
            server: self.setup.server.as_ref().map(ToString::to_string),
            account: base.account().into(),
            // A script's arguments are left out, as they may be secret.
            activity: match activity {
                Activity::Wander { spread } => format!("wandering over {spread} m"),
                Activity::Script(script) => format!("the script {}", script.store_name),
                Activity::Macro(_) => "the macro".into(),
            },
            duration: self.duration.map(|seconds| seconds.0.as_secs_f64()),
        }
    }

    /// A crowd's chat would drown what goes wrong, so only that and the scripts' own lines are logged.
    fn log(&self, activity: &Activity, recent: Option<RecentLog>) -> Log {
        let is_hunt = matches!(activity, Activity::Macro(_));
        let log = output::log_problems(self.json);
        Arc::new(move |account: &str, event: &Event| match (event, &recent) {
            (Event::Arrived(_) | Event::Chat(_), _) => {}
            // A hunt repeats its blows and its spells all the time.
            (Event::Repeated { .. }, _) if is_hunt => {}
            (_, Some(recent)) => recent.push(output::line(account, event)),
            (_, None) => log(account, event),
        })
    }
}
