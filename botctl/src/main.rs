//! botctl: Asheron's Call with no window.

mod replay;
mod serve;

use acdream_engine::console;
use acdream_engine::{land::Assets, physics::Blocks, sandbox};
use clap::Parser;
use std::{path::PathBuf, process::ExitCode, sync::Arc};

/// Headless tools for Asheron's Call.
#[derive(Parser)]
#[command(name = "botctl", version)]
enum Action {
    /// Serve the sandbox on loopback to several players. The first login to a name creates its account
    Serve(serve::Options),
    /// Play a capture back at full speed, with any probes on
    Replay(replay::Options),
}

#[derive(clap::Args)]
struct DatOptions {
    /// The folder of dats [default: ACDREAM_DAT_DIR, or else the sandbox's own]
    #[arg(long, value_name = "DIR")]
    dats: Option<PathBuf>,
}

impl DatOptions {
    fn open(&self) -> anyhow::Result<Arc<Blocks>> {
        Ok(Blocks::new(Assets::new(sandbox::dats_or(console::dat_folder(self.dats.clone()).as_deref())?)?))
    }
}

fn main() -> ExitCode {
    let action = Action::parse();
    console::log_to_stderr();
    let outcome = match action {
        Action::Serve(options) => serve::run(&options),
        Action::Replay(options) => replay::run(&options),
    };
    console::finish("botctl", outcome)
}
