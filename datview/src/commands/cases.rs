//! `sweep` and `walk`: the engine's physics, run on cases from a file.

use super::export::map::Map;
use super::live_objects::LiveObjects;
use crate::input::{cannot_read, open};
use crate::output::{Output, is_closed_pipe, safe_json};
use crate::source::Source;
use acdream_engine::files::{self, FileKind, TextLines};
use acdream_engine::physics::cases::{SweepInput, Tick, Walk};
use acdream_engine::physics::{CollisionBlocks, Trace};
use acdream_engine::space::{Aabb, LandblockId};
use anyhow::{Context, Result, ensure};
use glam::Vec3;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

const LONGEST_LINE: usize = 64 << 20;
const READ_SIZE: usize = 64 << 10;
const PLOT_SIDE: u32 = 1400;
const PLOT_MARGIN: f32 = 8.0;
const PATH_COLORS: [[u8; 4]; 5] =
    [[230, 25, 45, 255], [20, 60, 230, 255], [255, 140, 0, 255], [170, 30, 200, 255], [0, 190, 200, 255]];

/// Sends the answers so far before it waits for more cases, so that another program can take turns with this one.
struct FlushingReader<'a, 'b> {
    input: Box<dyn Read>,
    out: &'a RefCell<&'b mut Output>,
}

impl Read for FlushingReader<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays in the buffer, and a later write or the last flush reports it.
        let _ = self.out.borrow_mut().flush();
        self.input.read(buffer)
    }
}

/// Answers each line with one. A line that cannot be run is named, and the rest go on.
fn answer_each<C: DeserializeOwned, A: serde::Serialize>(
    path: &Path,
    out: &mut Output,
    mut answer: impl FnMut(C) -> Result<A>,
) -> Result<()> {
    const MOST_COMPLAINTS: usize = 20;
    let out = RefCell::new(out);
    let input = FlushingReader { input: open(path).with_context(|| cannot_read(path))?, out: &out };
    let mut bad = 0;
    let mut is_empty = true;
    let mut written = Ok(());
    for (number, line) in (1..).zip(TextLines::new(BufReader::with_capacity(READ_SIZE, input), LONGEST_LINE)) {
        let line = line.with_context(|| cannot_read(path))?;
        if line.trim().is_empty() {
            continue;
        }
        is_empty = false;
        match serde_json::from_str(&line).map_err(Into::into).and_then(&mut answer) {
            Ok(answer) => written = writeln!(out.borrow_mut(), "{}", safe_json(serde_json::to_string(&answer)?)),
            Err(why) => {
                bad += 1;
                let why = acdream_engine::wire::printable(&why.to_string().replace(" at line 1 ", " at "));
                tracing::warn!("{}, line {number}: {why:.200}", path.display());
                ensure!(bad < MOST_COMPLAINTS, "gave up after {bad} bad lines");
            }
        }
        if written.is_err() {
            break;
        }
    }
    ensure!(bad == 0, "{bad} of the lines could not be run");
    ensure!(!is_empty || path == "-", "{} has no cases", path.display());
    Ok(written?)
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

pub(super) fn sweep(source: &Source, path: &Path, live: &LiveObjects, is_traced: bool, out: &mut Output) -> Result<()> {
    let blocks = CollisionBlocks::new(source.assets());
    let (mut runner, _) = live.runner(&blocks)?;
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
    let plot = plot.map(|plot| files::Output::new(plot, FileKind::Png).apart_from([path].into_iter().chain(world)));
    if let Some(plot) = &plot {
        plot.check()?;
    }
    let blocks = CollisionBlocks::new(source.assets());
    let live = LiveObjects { world: world.map(Path::to_owned), capture: None, frame: None };
    let (mut runner, _) = live.runner(&blocks)?;
    let mut paths = Vec::new();
    let outcome = answer_each(path, out, |walk: Walk| {
        let ticks = runner.walk(&walk)?;
        if plot.is_some() && !ticks.is_empty() {
            paths.push(ticks.clone());
        }
        Ok(WalkAnswer { name: walk.name, ticks })
    });
    let Some(plot) = plot else { return outcome };
    if let Err(error) = &outcome {
        ensure!(!is_closed_pipe(error), "the output was closed before the last walk, so there is no plot");
    }
    let drawn = draw(&blocks, &paths, &plot);
    outcome.and(drawn)
}

/// One map cannot show places that lie far apart, so it shows the surroundings of the landblock with the most walks.
fn draw(blocks: &CollisionBlocks, paths: &[Vec<Tick>], plot: &files::Output) -> Result<()> {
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
    Ok(plot.write_png(&map.into_image())?)
}
