//! `botctl run`.

use crate::setup;
use acdream_engine::script::{Grants, Script, lua_definitions};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(value_name = "SCRIPT.lua", required_unless_present = "definitions")]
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
    setup: setup::Options,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let Some(path) = &options.script else {
        return Ok(std::io::stdout().write_all(lua_definitions().as_bytes())?);
    };
    let mut script = Script::open(path)?;
    script.grants = options.grants;
    script.arguments = options.arguments.as_slice().into();
    let mut setup = options.setup.start(setup::log)?;
    let pool = setup.runner.pool.clone();
    let bot = setup.runner.pool.add(setup.login.clone());
    Ok(setup.complete(script.run(&pool, &bot))??)
}
