//! `botctl run`.

use crate::{checks, output, setup};
use acdream_engine::driver::next_tick;
use acdream_engine::script::{Check, CheckReport, Checks, Grants, Script, ScriptError, lua_definitions};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// With none, the plugins run by themselves until Ctrl+C
    #[arg(value_name = "SCRIPT.lua", required_unless_present_any = ["definitions", "named"])]
    script: Option<PathBuf>,

    /// The script's `arg`
    #[arg(value_name = "ARGUMENT")]
    arguments: Vec<String>,

    /// Print the definitions file that gives an editor completion, and run nothing
    #[arg(long, exclusive = true)]
    definitions: bool,

    #[command(flatten)]
    grants: Grants,

    #[command(flatten)]
    checks: checks::Options,

    #[command(flatten)]
    setup: setup::Options,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    if options.definitions {
        output::print(lua_definitions().trim_end());
        return Ok(());
    }
    let Some(path) = &options.script else { return run_plugins(&options.setup) };
    let mut script = Script::open(path)?;
    script.grants = options.grants;
    script.arguments = options.arguments.as_slice().into();
    let junit = options.checks.junit(std::slice::from_ref(path))?;
    let mut setup = options.setup.start(if options.checks.json { output::log_to_stderr } else { output::log })?;
    let pool = setup.runner.pool.clone();
    let bot = setup.runner.pool.add(setup.login.clone());
    let checks = Checks::default();
    let outcome = setup.complete(async {
        script.run_with_checks(&pool, &bot, &checks).await?;
        bot.check_not_lost().map_err(ScriptError::from)
    });
    if !options.checks.is_wanted() {
        return outcome;
    }
    let report = report(checks.take(), &outcome);
    options.checks.publish(&report, &path.display().to_string(), junit)?;
    outcome?;
    if report.passed { Ok(()) } else { Err(ScriptError::Failed("the script made no check".into()).into()) }
}

/// Plays until the bot is out of the game, or a plugin stops with an error.
fn run_plugins(options: &setup::Options) -> anyhow::Result<()> {
    anyhow::ensure!(!options.fast, "with --fast a run needs a script, which says when it is over");
    let mut setup = options.start(output::log)?;
    let bot = setup.runner.pool.add(setup.login.clone());
    let hosting = setup.hosting.clone();
    setup.complete(async {
        while bot.ending().is_none() && hosting.check().is_ok() {
            next_tick().await;
        }
        bot.check_not_lost()
    })
}

/// A script that stops early, or that checks nothing, has not passed.
fn report(mut checks: Vec<Check>, outcome: &anyhow::Result<()>) -> CheckReport {
    match outcome {
        Err(error) if !matches!(error.downcast_ref(), Some(ScriptError::ChecksFailed { .. })) => {
            checks.push(Check::new("the script runs to its end", Err(format!("{error:#}"))));
        }
        _ if checks.is_empty() => checks.push(Check::new("evidence", Err("the script made no check".into()))),
        _ => {}
    }
    CheckReport::of(checks)
}
