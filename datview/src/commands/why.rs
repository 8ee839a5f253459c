//! `sweep --from --to`: walks straight from one place to another, and says what stops that.

use super::live_objects::LiveObjects;
use crate::output::Output;
use crate::report::{list, rounded, row, text};
use crate::source::Source;
use acdream_engine::physics::{Body, Collider, CollisionBlocks, Decision, Trace};
use acdream_engine::space::{Location, Position};
use acdream_engine::wire::printable;
use anyhow::{Context, ensure};
use std::io::Write;

/// In seconds.
const TICK: f32 = 1.0 / 30.0;
/// In metres a second.
const SPEED: f32 = 4.0;
/// This and the next three are in metres.
const ARRIVED_WITHIN: f32 = 0.05;
const LEAST_PROGRESS: f32 = 0.001;
const OTHER_FLOOR: f32 = 1.0;
const FARTHEST: f32 = 5000.0;
/// A walker that has come no nearer for this many ticks is stuck.
const STUCK_AFTER: u32 = 60;

pub(super) fn run(
    source: &Source,
    [from, to]: [Location; 2],
    live: &LiveObjects,
    is_traced: bool,
    out: &mut Output,
) -> anyhow::Result<()> {
    let blocks = CollisionBlocks::new(source.assets());
    let (mut runner, objects) = live.runner(&blocks)?;
    let [from, to] = [from, to].map(|location| {
        runner.load_around(location.position().cell)?;
        runner.physics_world.resolve(location).context("there is no ground there")
    });
    let from: Position = from?;
    let to: Position = to?;
    ensure!(from.offset_to(&to).length() <= FARTHEST, "those places are more than {FARTHEST} m apart");
    let mut body = Body::new(runner.mover(), from);
    ensure!(body.place(&runner.physics_world, &from), "there is no room to stand at or near {from}");

    let way = |body: &Body| body.position.offset_to(&to).with_z(0.0);
    let mut nearest = f32::MAX;
    let mut idle = 0;
    let mut last_obstructed = Trace::default();
    while way(&body).length() > ARRIVED_WITHIN && idle < STUCK_AFTER {
        let mut trace = Trace::default();
        body.tick(&runner.physics_world, way(&body).clamp_length_max(SPEED * TICK), TICK, Some(&mut trace));
        runner.load_around(body.position.cell)?;
        // Once it is pressed to a wall, its steps are cancelled with no word of why.
        if trace.hits().next().is_some() || trace.decisions.contains(&Decision::Ledge { is_followed: true }) {
            last_obstructed = trace;
        }
        if way(&body).length() < nearest - LEAST_PROGRESS {
            nearest = way(&body).length();
            idle = 0;
        } else {
            idle += 1;
        }
    }

    let short = way(&body).length();
    let rise = body.position.offset_to(&to).z;
    let is_there = short <= ARRIVED_WITHIN;
    let cause = if is_there {
        let side = if rise > 0.0 { "below" } else { "above" };
        (rise.abs() > OTHER_FLOOR).then(|| format!("a floor {:.1} m {side} the goal", rise.abs()))
    } else if let Some((collider, _)) = last_obstructed.hits().next_back() {
        let object = if let Collider::Object(contact) = collider { contact.source.part.object().guid() } else { None };
        let name =
            object.and_then(|guid| objects.get(guid)).map(|object| format!(", which is {}", printable(object.name())));
        Some(format!("{collider}{}", name.unwrap_or_default()))
    } else {
        Some("a ledge with no floor to walk on below it".into())
    };
    let decisions = last_obstructed.decisions.iter().filter(|_| is_traced && !is_there);
    if out.is_json {
        let cell = body.position.cell;
        let pos = body.position.frame.origin;
        return out.print(&row! {
            arrived: cause.is_none(),
            cell: cell,
            pos: pos,
            metres_short: rounded([short])[0],
            cause: cause,
            trace: list(decisions.map(text)),
            has_live_objects: !live.is_empty(),
        });
    }
    let place = format!("{} {:.2}", body.position.cell, body.position.frame.origin);
    match cause {
        None => writeln!(out, "You can walk there. You end at {place}.")?,
        Some(cause) if is_there => writeln!(out, "You end at {place}, on {cause}.")?,
        Some(cause) => writeln!(out, "You are stopped {short:.2} m short, at {place},\nby {cause}.")?,
    }
    if is_there && live.is_empty() {
        writeln!(
            out,
            "Doors and creatures are the server's, and were left out. --capture takes them from a recording."
        )?;
    }
    for decision in decisions {
        writeln!(out, "  {decision}")?;
    }
    Ok(())
}
