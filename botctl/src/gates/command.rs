//! `botctl gate`.

use super::doorways::{all_doorways, doorways};
use super::equip_crossing::equip_crossing;
use super::fault::hide_wielders;
use crate::{checks, exit::Stop, output, setup};
use acdream_engine::script::CheckReport;
use acdream_engine::space::{CellId, Frame, LandblockId, Location, Position, parse_hex};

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
    /// Walk through every doorway of a landblock or a dungeon, in both directions
    Doorways {
        /// Such as 0xA9B4 [default: the one that the bot is in]
        #[arg(value_parser = parse_landblock)]
        landblock: Option<LandblockId>,
        /// Try every doorway in the dats, on all cores and with no server
        #[arg(long, conflicts_with_all = ["landblock", "server", "at", "probe", "record", "fault"])]
        all: bool,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Plant the fault that the gate is there to find, to see it fail
    #[arg(long)]
    fault: bool,

    #[command(flatten)]
    checks: checks::Options,

    #[command(flatten)]
    setup: setup::Options,
}

/// A cell's id stands for its landblock.
fn parse_landblock(text: &str) -> Result<LandblockId, &'static str> {
    let number = parse_hex(text.trim()).ok_or("expected hex digits, such as 0xA9B4")?;
    let is_cell = text.trim().len() > "0xA9B4".len();
    if is_cell {
        return Ok(CellId(number).landblock());
    }
    u16::try_from(number).map(LandblockId).map_err(|_| "expected four hex digits for a landblock, or eight for a cell")
}

fn corner_of(landblock: LandblockId) -> Location {
    Location::OnGround(Position { cell: landblock.cell(1), frame: Frame::at([2.0, 2.0, 0.0].into()) })
}

pub(crate) fn run(gate: &Gate) -> anyhow::Result<()> {
    let (Gate::EquipCrossing { options, .. } | Gate::Doorways { options, .. }) = gate;
    let junit = options.checks.junit(&[])?;
    let report = match gate {
        Gate::Doorways { all: true, .. } => all_doorways(&*options.setup.dats.open()?)?,
        _ => with_bots(gate, options)?,
    };
    if !options.checks.json {
        print(&report);
    }
    let suite = if matches!(gate, Gate::Doorways { .. }) { "doorways" } else { "equip-crossing" };
    options.checks.publish(&report, suite, junit)?;
    if report.passed { Ok(()) } else { Err(Stop::GateFailed.into()) }
}

fn with_bots(gate: &Gate, options: &Options) -> anyhow::Result<CheckReport> {
    let mut place = options.setup.simulated_unless_live()?;
    if let Gate::Doorways { landblock: Some(id), .. } = *gate
        && place.fast
        && place.at.is_none()
    {
        // A bot has no door to walk through in a dungeon, whose ground may be under water.
        let is_dungeon = place.dats.open()?.get(id).is_some_and(|block| block.landblock.is_dungeon());
        place.at = (!is_dungeon).then(|| corner_of(id));
    }
    let needs_sandbox = options.fault && matches!(gate, Gate::EquipCrossing { .. });
    anyhow::ensure!(
        place.fast || !needs_sandbox,
        "this gate's --fault is the sandbox's; leave --server out, or add --sandbox"
    );
    let mut setup = place.start(output::log_problems(options.checks.json))?;
    let pool = setup.runner.pool.clone();
    let login = setup.login.clone();
    match gate {
        Gate::Doorways { landblock, .. } => setup.complete(doorways(&pool.add(login), *landblock, options.fault)),
        Gate::EquipCrossing { watcher, .. } => {
            let watcher = login.beside(&watcher.clone().unwrap_or(format!("{}watcher", login.account())), None)?;
            setup.complete(async {
                if options.fault {
                    hide_wielders(&pool, login.clone()).await?;
                }
                equip_crossing(&pool, login, watcher).await
            })
        }
    }
}

fn print(report: &CheckReport) {
    for check in &report.checks {
        output::print_check(check);
    }
    let passed = report.checks.iter().filter(|check| check.passed).count();
    output::print(format_args!("{passed} of {} passed", report.checks.len()));
}
