//! botctl: Asheron's Call with no window.

use acdream_engine::land::Assets;
use acdream_engine::physics::Blocks;
use acdream_engine::sandbox::{self, Listener, Server};
use acdream_engine::space::Location;
use acdream_engine::{console, link};
use clap::Parser;
use std::{io::Write, path::PathBuf, process::ExitCode};

/// Headless tools for Asheron's Call.
#[derive(Parser)]
#[command(name = "botctl", version)]
enum Action {
    /// Serve the sandbox on loopback to several players. The first login to a name creates its account
    Serve {
        /// The first of two UDP ports, or 0 for any free pair
        #[arg(long, value_name = "N", default_value_t = link::ServerAddress::USUAL_PORT)]
        port: u16,

        /// The dats to serve [default: ACDREAM_DAT_DIR, or else the sandbox's own]
        #[arg(long, value_name = "DIR")]
        dats: Option<PathBuf>,

        /// Where new characters begin: /loc text, or map coordinates such as "42.1N, 33.6E"
        #[arg(long, value_name = "LOCATION")]
        at: Option<Location>,
    },
}

fn main() -> ExitCode {
    let Action::Serve { port, dats, at } = Action::parse();
    console::log_to_stderr();
    console::finish("botctl", serve(port, dats, at))
}

fn serve(port: u16, dats: Option<PathBuf>, at: Option<Location>) -> anyhow::Result<()> {
    let blocks = Blocks::new(Assets::new(sandbox::dats_or(console::dat_folder(dats).as_deref())?)?);
    let (server, listener) = (Server::new(&blocks, at, 0)?, Listener::bind(port)?);
    writeln!(std::io::stdout(), "listening on {}", listener.address())?;
    Ok(link::runtime()?.block_on(listener.serve(server))?)
}
