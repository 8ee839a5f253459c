//! `botctl goto`.

use crate::output;
use crate::setup::{self, DatOptions, Evidence};
use acdream_engine::game::Event;
use acdream_engine::script::{Target, Verb};
use acdream_engine::space::Location;

/// The bot has arrived when it is within this many metres of the goal.
const NEAR_ENOUGH: f32 = 0.4;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// /loc text, or map coordinates such as "42.1N, 33.6E", or the name or id of something that is near
    #[arg(value_name = "LOCATION")]
    to: Target,

    /// [default: where new characters begin]
    #[arg(long, value_name = "LOCATION")]
    from: Option<Location>,

    #[command(flatten)]
    dats: DatOptions,

    #[command(flatten)]
    evidence: Evidence,

    /// Print {arrived, cell, pos, seconds, reason}
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let sandbox = setup::Options {
        fast: true,
        at: options.from,
        dats: options.dats.clone(),
        evidence: options.evidence.clone(),
        ..Default::default()
    };
    let log = output::log_problems(options.json);
    // The walk's failure is reported at the end.
    let mut setup = sandbox.start(move |account, event| {
        if !matches!(event, Event::VerbFailed { .. }) {
            log(account, event);
        }
    })?;
    let pool = setup.runner.pool.clone();
    let bot = setup.runner.pool.add(setup.login.clone());
    let within = matches!(options.to, Target::Place(_)).then_some(NEAR_ENOUGH);
    let walk = async {
        bot.in_world().await?;
        let began = pool.now();
        let result = bot.perform(Verb::WalkTo { target: options.to.clone(), within }).await.map(drop);
        anyhow::Ok((result, bot.position().unwrap_or_default(), (pool.now() - began).as_millis() as f64 / 1000.0))
    };
    let (result, end, seconds) = setup.complete(walk)?;
    if options.json {
        let pos = end.frame.origin.to_array().map(|metres| (f64::from(metres) * 1000.0).round() / 1000.0);
        let reason = result.as_ref().err().map(ToString::to_string);
        output::print_json(&serde_json::json!({
            "arrived": result.is_ok(), "cell": end.cell, "pos": pos, "seconds": seconds, "reason": reason,
        }));
    } else {
        let verdict = if result.is_ok() { "arrived" } else { "stopped" };
        output::print(format_args!("{verdict} at {end} after {seconds:.1} s"));
    }
    Ok(result?)
}
