//! `botctl macro`.

use crate::macro_plan::{self, MacroPlan, print_totals};
use crate::output::{self, print};
use crate::{setup, swarm};
use acdream_engine::driver::{Settings, next_tick, poll_once};
use acdream_engine::game::{Event, EventKind};
use acdream_engine::script::Seconds;
use acdream_engine::script::vtank::MacroTotals;
use anyhow::ensure;
use std::pin::pin;
use std::time::Duration;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    plan: macro_plan::Options,

    /// Stop after this long [default: at Ctrl+C, or when the macro stops itself]
    #[arg(long, value_name = "SECONDS", required_if_eq("fast", "true"))]
    duration: Option<Seconds>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    /// Run a swarm of this many. Their accounts are --account with 0 to N-1 after it
    #[arg(short = 'n', long = "bots", value_name = "N", value_parser = swarm::parse_count())]
    count: Option<u32>,

    #[command(flatten)]
    crowd: swarm::CrowdOptions,

    #[command(flatten)]
    setup: setup::Options,
}

#[derive(serde::Serialize)]
struct Summary {
    seconds: f64,
    disconnects: u32,
    metres_walked: f64,
    #[serde(flatten)]
    totals: MacroTotals,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let plan = MacroPlan::read(&options.plan)?;
    if let Some(count) = options.count {
        let Options { crowd, setup, .. } = options;
        let run = swarm::Run { count, duration: options.duration, json: options.json, crowd, setup };
        return run.play(swarm::Activity::Macro(Box::new(plan)));
    }
    ensure!(
        options.crowd == swarm::CrowdOptions::default(),
        "--ramp, --threads, --shard, --result and --metrics are for a swarm; add -n"
    );
    let settings = Settings { keeps_events: false, ..Settings::default() };
    let mut setup = options.setup.start_with(settings, log_what_matters)?;
    let bot = setup.runner.pool.add(setup.login.clone());
    let player = plan.start(&bot);
    let mut seconds = 0.0;
    let outcome = setup.complete(async {
        bot.in_world().await?;
        let began = bot.now();
        let mut playing = pin!(plan.play(player.clone()));
        while options.duration.is_none_or(|Seconds(duration)| bot.now() - began < duration) {
            if let std::task::Poll::Ready(result) = poll_once(playing.as_mut()) {
                return result;
            }
            next_tick().await;
            seconds = whole_seconds(bot.now() - began);
        }
        Ok(())
    });
    let statistics = bot.statistics();
    if statistics.has_entered_world {
        let metres_walked = statistics.metres_walked.round();
        let summary = Summary { seconds, disconnects: statistics.disconnects, metres_walked, totals: player.totals() };
        if options.json { output::print_json(&summary) } else { summary.print() }
    }
    outcome
}

/// A hunt fills the chat with blows and spells. Tells may be meant for whoever runs the bot.
fn log_what_matters(account: &str, event: &Event) {
    let is_noise = match event {
        Event::Chat(_) => event.kind() != Some(EventKind::Tell),
        Event::Arrived(_) | Event::Repeated { .. } => true,
        _ => !event.is_logged(),
    };
    if !is_noise {
        output::log_to_stderr(account, event);
    }
}

fn whole_seconds(time: Duration) -> f64 {
    time.as_secs_f64().round()
}

impl Summary {
    fn print(&self) {
        print(format_args!("{:<12} {} s", "played", self.seconds));
        print(format_args!("{:<12} {}", "disconnects", self.disconnects));
        print(format_args!("{:<12} {} m", "walked", self.metres_walked));
        print_totals(&self.totals);
    }
}
