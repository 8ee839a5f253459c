//! `botctl serve`.

use acdream_engine::driver;
use acdream_engine::net::Emulator;
use acdream_engine::sandbox::{Listener, Server};
use acdream_engine::space::Location;
use std::io::Write;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The first of two UDP ports, or 0 for any free pair
    #[arg(long, value_name = "N", default_value_t = driver::ServerAddress::USUAL_PORT)]
    port: u16,

    /// Which server to talk as
    #[arg(long, value_name = "ace|gdle", default_value_t)]
    emulator: Emulator,

    #[command(flatten)]
    dats: crate::setup::DatOptions,

    /// Where new characters begin: /loc text, or map coordinates such as "42.1N, 33.6E"
    #[arg(long, value_name = "LOCATION")]
    at: Option<Location>,

    /// Start each account with a character of level 275, and add a hunting ground for them
    #[arg(long)]
    veteran: bool,

    /// Patch clients whose dats are older, and send cells on request, as ACE does with EnableDATPatching
    #[arg(long)]
    patch: bool,

    /// How many other players each one sees, the nearest [default: 16]
    #[arg(long, value_name = "N")]
    sees: Option<usize>,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let mut server = Server::new(&*options.dats.open_for(options.veteran)?, options.at, 0)?
        .talking_as(options.emulator)
        .with_players_seen(options.sees)
        .with_veterans(options.veteran)?;
    server.set_patching(options.patch);
    let listener = Listener::bind(options.port)?;
    writeln!(std::io::stdout(), "listening on {}", listener.address())?;
    Ok(driver::runtime()?.block_on(listener.serve(server))?)
}
