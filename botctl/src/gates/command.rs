//! `botctl gate`.

use super::Report;
use crate::{exit::Stop, output, setup};
use acdream_engine::space::{CellId, Frame, LandblockId, Location, Position, parse_hex};
use acdream_engine::wire::printable;

#[derive(clap::Subcommand)]
pub(crate) enum Gate {
    /// Carry a weapon across a cell, a landblock and a doorway, while a second bot watches
    EquipCrossing {
        /// The second account, with the same password [default: the first, followed by "watcher"]
        #[arg(long, value_name = "NAME")]
        watcher: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Walk in and out of every building in a landblock
    Doorways {
        /// Such as 0xA9B4 [default: the one that the bot is in]
        #[arg(value_parser = parse_landblock)]
        landblock: Option<LandblockId>,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Print {passed, checks: [{name, passed, detail}]}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: setup::Options,
}

/// A cell's id stands for its landblock.
fn parse_landblock(text: &str) -> Result<LandblockId, &'static str> {
    let number = parse_hex(text.trim()).ok_or("expected hex digits, such as 0xA9B4")?;
    Ok(if text.trim().len() > 6 { CellId(number).landblock() } else { LandblockId(number as u16) })
}

fn corner_of(landblock: LandblockId) -> Location {
    Location::OnGround(Position { cell: landblock.cell(1), frame: Frame::at([2.0, 2.0, 0.0].into()) })
}

pub(crate) fn run(gate: &Gate) -> anyhow::Result<()> {
    let (Gate::EquipCrossing { options, .. } | Gate::Doorways { options, .. }) = gate;
    let mut place = options.setup.simulated_unless_live()?;
    if let Gate::Doorways { landblock, .. } = gate
        && place.fast
    {
        place.at = place.at.or(landblock.map(corner_of));
    }
    let mut setup = place.start(output::log_problems(options.json))?;
    let pool = setup.runner.pool.clone();
    let login = setup.login.clone();
    let report = match gate {
        Gate::Doorways { landblock, .. } => setup.complete(super::doorways(&pool.add(login), *landblock))?,
        Gate::EquipCrossing { watcher, .. } => {
            let watcher = login.beside(&watcher.clone().unwrap_or(format!("{}watcher", login.account())), None)?;
            setup.complete(super::equip_crossing(&pool, login, watcher))?
        }
    };
    if options.json {
        output::print_json(&report)
    } else {
        print(&report)
    }
    if report.passed { Ok(()) } else { Err(Stop::GateFailed.into()) }
}

fn print(report: &Report) {
    for check in &report.checks {
        output::print(format_args!("{}  {}", if check.passed { "pass" } else { "FAIL" }, check.name));
        for line in &check.detail {
            output::print(format_args!("      {}", printable(line)));
        }
    }
    let passed = report.checks.iter().filter(|check| check.passed).count();
    output::print(format_args!("{passed} of {} passed", report.checks.len()));
}
