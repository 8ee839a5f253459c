//! `botctl plugin`.

use crate::{checks, hosting, output, setup};
use acdream_engine::game::Event;
use acdream_engine::script::plugin::{PluginTests, Shipped};
use acdream_engine::script::{Check, CheckReport, ScriptError, lua_definitions};
use acdream_engine::wire::printable;
use anyhow::{Context, ensure};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub(crate) enum Action {
    /// Write a plugin that runs, with a test, into a new folder
    New {
        /// The folder to make
        name: PathBuf,
        /// Begin with a copy of a shipped plugin: tracker, items, goto or sets
        #[arg(long, value_name = "PLUGIN", value_parser = shipped)]
        from: Option<&'static Shipped>,
    },
    /// Run a plugin's test.lua in simulated time, or on the server that --server names
    Test(Box<TestOptions>),
}

#[derive(clap::Args)]
pub(crate) struct TestOptions {
    /// The plugin's folder, or the name of an installed or shipped one
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Run only the tests with this in their names
    #[arg(value_name = "WORDS")]
    words: Option<String>,

    #[command(flatten)]
    checks: checks::Options,

    #[command(flatten)]
    setup: setup::Options,
}

fn shipped(id: &str) -> Result<&'static Shipped, String> {
    let ids = || Shipped::ALL.iter().map(|shipped| shipped.id).collect::<Vec<_>>().join(", ");
    Shipped::find(id).ok_or_else(|| format!("expected one of {}", ids()))
}

pub(crate) fn run(action: &Action) -> anyhow::Result<()> {
    match action {
        Action::New { name, from } => {
            from.unwrap_or(Shipped::TEMPLATE).copy_to(name, &lua_definitions())?;
            let name = printable(&name.display().to_string());
            let word = if name.contains(' ') { format!("\"{name}\"") } else { name.clone() };
            output::print(format_args!("Wrote {name}. Play with it, or test it:"));
            output::print(format_args!("  acdream --sandbox --plugin {word}\n  botctl plugin test {word}"));
            Ok(())
        }
        Action::Test(options) => test(options),
    }
}

fn test(options: &TestOptions) -> anyhow::Result<()> {
    ensure!(options.setup.plugins.named.is_empty(), "a test runs its own plugin alone, so it takes no --plugin");
    let tests = PluginTests::open(hosting::find_plugin(&options.folder)?)?;
    let junit = options.checks.junit(&[])?;
    let is_live = options.setup.server.is_some();
    let is_json = options.checks.json;
    let start = |is_veteran: bool| {
        let veteran = !is_live && (is_veteran || options.setup.veteran);
        let setup = setup::Options { fast: !is_live, veteran, forgets_stores: true, ..options.setup.clone() };
        let log = output::log_problems(is_json);
        let setup = setup.start(move |account, event| {
            if !matches!(event, Event::Repeated { .. }) {
                log(account, event);
            }
        })?;
        let pool = setup.runner.pool.clone();
        let bot = pool.add(setup.login.clone());
        anyhow::Ok((setup, pool, bot))
    };
    let (mut setup, pool, bot) = start(false)?;
    let mut listed = setup.complete(tests.list(&pool, &bot))?;
    listed.retain(|test| options.words.as_ref().is_none_or(|words| test.name.contains(words)));

    let mut checks = Vec::new();
    for test in &listed {
        let scratch = tempfile::tempdir().context("cannot make a folder for the plugin's files")?;
        let (mut setup, pool, bot) = start(test.veteran)?;
        let outcome = setup.complete(async { anyhow::Ok(tests.run(test, &pool, &bot, scratch.path()).await) })?;
        let check = Check::new(&test.name, outcome.map(|()| Vec::new()).map_err(|error| error.to_string()));
        if !is_json {
            output::print_check(&check);
        }
        checks.push(check);
    }
    let failed = checks.iter().filter(|check| !check.passed).count();
    options.checks.publish(&CheckReport::of(checks), &options.folder.display().to_string(), junit)?;
    match (failed, listed.len()) {
        (_, 0) => Err(ScriptError::Failed("there is no such test".into()).into()),
        (0, _) => Ok(()),
        (failed, all) => Err(ScriptError::ChecksFailed { failed, all }.into()),
    }
}
