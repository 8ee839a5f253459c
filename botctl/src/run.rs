//! `botctl run`.

use crate::{output, setup};
use acdream_engine::script::{Grants, Script, ScriptError, lua_definitions};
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
        output::print(lua_definitions().trim_end());
        return Ok(());
    };
    let mut script = Script::open(path)?;
    script.grants = options.grants;
    script.arguments = options.arguments.as_slice().into();
    let mut setup = options.setup.start(output::log)?;
    let pool = setup.runner.pool.clone();
    let bot = setup.runner.pool.add(setup.login.clone());
    setup.complete(async {
        script.run(&pool, &bot).await?;
        bot.check_not_lost().map_err(ScriptError::from)
    })
}
