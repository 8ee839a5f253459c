//! `sweep` and `walk`: the engine's physics, run on cases from a file.

use crate::export::{self, map::Map};
use crate::output::Output;
use crate::source::Source;
use acdream_engine::physics::cases::{CaseRunner, SweepInput, Tick, Walk, WorldJson};
use acdream_engine::physics::{CollisionBlocks, Trace};
use acdream_engine::space::{Aabb, LandblockId};
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::path::Path;

const LARGEST_INPUT: u64 = 256 << 20;
const PLOT_SIDE: u32 = 1400;
const PLOT_MARGIN: f32 = 8.0;
const PATH_COLORS: [[u8; 4]; 5] =
    [[230, 25, 45, 255], [20, 60, 230, 255], [255, 140, 0, 255], [170, 30, 200, 255], [0, 190, 200, 255]];

/// Reads a text file, or standard input if the path is `-`.
fn read(path: &Path) -> Result<String> {
    let failed = || format!("cannot read {}", path.display());
    let input: Box<dyn Read> = if path == "-" {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(path).with_context(failed)?)
    };
    let mut bytes = Vec::new();
    input.take(LARGEST_INPUT + 1).read_to_end(&mut bytes).with_context(failed)?;
    ensure!(
        bytes.len() as u64 <= LARGEST_INPUT,
        "{} is larger than the limit of {} MiB",
        path.display(),
        LARGEST_INPUT >> 20
    );
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(super) fn runner<'a>(blocks: &'a CollisionBlocks, world: Option<&Path>) -> Result<CaseRunner<'a>> {
    let parse =
        |path: &Path| serde_json::from_str(&read(path)?).with_context(|| format!("{} is no world", path.display()));
    let world: Option<WorldJson> = world.map(parse).transpose()?;
    Ok(CaseRunner::new(blocks, &world.unwrap_or_default())?)
}

/// Answers each line with one. A line that cannot be run is named, and the rest go on.
fn answer_each<C: DeserializeOwned, A: serde::Serialize>(
    path: &Path,
    out: &mut Output,
    mut answer: impl FnMut(C) -> Result<A>,
) -> Result<()> {
    const MOST_COMPLAINTS: usize = 20;
    let mut bad = 0;
    for (number, line) in (1..).zip(read(path)?.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line).map_err(Into::into).and_then(&mut answer) {
            Ok(answer) => writeln!(out, "{}", serde_json::to_string(&answer)?)?,
            Err(why) => {
                bad += 1;
                let why = acdream_engine::wire::printable(&why.to_string().replace(" at line 1 ", " at "));
                tracing::warn!("{}, line {number}: {why:.200}", path.display());
                ensure!(bad < MOST_COMPLAINTS, "gave up after {bad} bad lines");
            }
        }
    }
    ensure!(bad == 0, "{bad} of the lines could not be run");
    Ok(())
}

#[derive(serde::Deserialize)]
struct SweepCase {
    #[serde(default)]
    id: Value,
    r#in: SweepInput,
}

#[derive(serde::Serialize)]
struct SweepAnswer {
    id: Value,
    out: acdream_engine::physics::cases::SweepOutput,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Vec<String>>,
}

pub(super) fn sweep(
    source: &Source,
    path: &Path,
    world: Option<&Path>,
    is_traced: bool,
    out: &mut Output,
) -> Result<()> {
    let blocks = CollisionBlocks::new(source.assets());
    let mut runner = runner(&blocks, world)?;
    answer_each(path, out, |SweepCase { id, r#in }| {
        let mut trace = is_traced.then(Trace::default);
        let out = runner.sweep(&r#in, trace.as_mut())?;
        Ok(SweepAnswer { id, out, trace: trace.map(|trace| trace.decisions.iter().map(ToString::to_string).collect()) })
    })
}

#[derive(serde::Serialize)]
struct WalkAnswer {
    name: String,
    ticks: Vec<Tick>,
}

pub(super) fn walk(
    source: &Source,
    path: &Path,
    world: Option<&Path>,
    plot: Option<&Path>,
    out: &mut Output,
) -> Result<()> {
    let blocks = CollisionBlocks::new(source.assets());
    let mut runner = runner(&blocks, world)?;
    let mut paths = Vec::new();
    let outcome = answer_each(path, out, |walk: Walk| {
        let ticks = runner.walk(&walk)?;
        if plot.is_some() && !ticks.is_empty() {
            paths.push(ticks.clone());
        }
        Ok(WalkAnswer { name: walk.name, ticks })
    });
    if let Some(plot) = plot {
        draw(&blocks, &paths, plot)?;
    }
    outcome
}

/// One map cannot show places that lie far apart, so it shows the surroundings of the landblock with the most walks.
fn draw(blocks: &CollisionBlocks, paths: &[Vec<Tick>], plot: &Path) -> Result<()> {
    const SHOWN_WITHIN: i32 = 4;
    let start = |path: &Vec<Tick>| path[0].0.landblock();
    let starts: BTreeSet<LandblockId> = paths.iter().map(start).collect();
    let home = starts
        .into_iter()
        .max_by_key(|id| paths.iter().filter(|path| start(path) == *id).count())
        .context("there is no walk to plot")?;
    let near = paths.iter().filter(|path| start(path).distance(home) <= SHOWN_WITHIN);
    let place = |&Tick(cell, x, y, z, ..): &Tick| Vec3::new(x, y, z) + home.offset_to(cell.landblock());
    let lines: Vec<Vec<Vec3>> = near.map(|path| path.iter().map(place).collect()).collect();
    if lines.len() < paths.len() {
        tracing::info!("{} walks that are far from landblock {home} are not in the plot", paths.len() - lines.len());
    }
    let area = Aabb::around(lines.iter().flatten().flat_map(|point| [*point - PLOT_MARGIN, *point + PLOT_MARGIN]));
    let ids = [home].into_iter().chain(home.surroundings(SHOWN_WITHIN + 1).filter(|id| *id != home));
    let landblocks: Vec<_> = ids.filter_map(|id| blocks.assets().landblock(id)).collect();
    let mut map = Map::of_area(blocks.assets(), &landblocks, area, PLOT_SIDE);
    for (line, color) in lines.iter().zip(PATH_COLORS.into_iter().cycle()) {
        map.trace(home, line, color, 2.0);
        map.dot(home, line[0], 3.5, color);
    }
    export::save_png(plot, &map.into_image())
}
