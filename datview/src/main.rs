//! datview: look inside Asheron's Call's dat files.

use acdream_engine::console;
use acdream_engine::sandbox::SandboxFiles;
use clap::Parser;
use std::{io::Write, path::Path, path::PathBuf, process::ExitCode};

/// Look inside Asheron's Call's dat files.
#[derive(Parser)]
#[command(name = "datview", version)]
enum Action {
    /// Write the sandbox's dats. A folder that holds other dats is refused
    Sandbox {
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,

        /// Shapes the land around the town
        #[arg(long, default_value_t = SandboxFiles::USUAL_SEED)]
        seed: u32,
    },
}

fn main() -> ExitCode {
    let Action::Sandbox { output, seed } = Action::parse();
    console::log_to_stderr();
    console::finish("datview", write_sandbox(&output, seed))
}

fn write_sandbox(folder: &Path, seed: u32) -> anyhow::Result<()> {
    let written = SandboxFiles::generate(seed).write_to(folder)?;
    Ok(written.iter().try_for_each(|path| writeln!(std::io::stdout(), "{}", path.display()))?)
}
