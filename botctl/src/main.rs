//! botctl: Asheron's Call with no window.

mod answer;
mod checks;
mod exit;
mod gates;
mod goto;
mod hosting;
mod loot;
mod macro_plan;
mod nav;
mod output;
mod plugin;
mod profile;
mod replay;
mod requests;
mod run;
mod serve;
mod setup;
mod shell;
mod stdio;
mod store;
mod swarm;
mod vtank;

use acdream_engine::{cli, files};
use clap::Parser;
use std::process::ExitCode;

/// A swarm mostly waits for memory, and this asks for huge pages, which shorten that wait.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Headless bots for Asheron's Call. With no server they play in a sandbox of their own.
#[derive(Parser)]
#[command(name = "botctl", version, after_help = exit::HELP)]
enum Action {
    /// Run a Lua script
    Run(run::Options),
    /// Type verbs to a bot, with history and completion
    Shell(setup::Options),
    /// Drive a bot with JSON Lines: commands in, results and events out
    Stdio(stdio::Options),
    /// Write a new plugin, or test one
    #[command(subcommand)]
    Plugin(plugin::Action),
    /// Run a VirindiTank route
    Nav(nav::Options),
    /// Buff, fight, loot and run metas by VirindiTank's files, with one bot or a swarm
    Macro(vtank::Options),
    /// Check one of VirindiTank's files, or convert it
    Profile(profile::Options),
    /// Judge the items in a capture by a loot profile
    Loot(loot::Options),
    /// Try one walk in simulated time
    Goto(goto::Options),
    /// Run a check that fails on a fault, or on missing evidence
    #[command(subcommand)]
    Gate(gates::Gate),
    /// Run many bots in this process
    Swarm(swarm::Options),
    /// Add up the results of a swarm's shards
    Merge(swarm::merge::Options),
    /// Serve the sandbox on loopback to several players. The first login to a name creates its account
    Serve(serve::Options),
    /// Play a capture back at full speed, with any probes on
    Replay(replay::Options),
}

fn main() -> ExitCode {
    let action = cli::start::<Action>(std::env::args_os());
    cli::log_to_stderr();
    let has_bots = !matches!(action, Action::Serve(_) | Action::Replay(_) | Action::Profile(_) | Action::Loot(_));
    let outcome = match action {
        Action::Run(options) => run::run(&options),
        Action::Shell(options) => shell::run(&options),
        Action::Stdio(options) => stdio::run(&options),
        Action::Plugin(action) => plugin::run(&action),
        Action::Nav(options) => nav::run(&options),
        Action::Macro(options) => vtank::run(&options),
        Action::Profile(options) => profile::run(&options),
        Action::Loot(options) => loot::run(&options),
        Action::Goto(options) => goto::run(&options),
        Action::Gate(gate) => gates::run(&gate),
        Action::Swarm(options) => swarm::run(&options),
        Action::Merge(options) => swarm::merge::run(&options),
        Action::Serve(options) => serve::run(&options),
        Action::Replay(options) => replay::run(&options),
    };
    let outcome = outcome.and_then(|()| Ok(files::check_for_losses()?));
    let code = outcome.as_ref().err().filter(|_| has_bots).map_or(exit::FAILED, exit::code);
    if cli::finish("botctl", outcome) == ExitCode::SUCCESS { ExitCode::SUCCESS } else { code.into() }
}
