//! `landblock`: what stands in one, under the ids that the probes print.

use crate::output::Output;
use crate::report::{list, rounded, row, text};
use crate::source::Source;
use acdream_engine::dat::DataId;
use acdream_engine::land::{Fixture, FixtureKind, IndoorCell};
use acdream_engine::space::{CellId, Frame, MapCoordinates, Position};
use acdream_engine::wire::Node;
use anyhow::Context;
use glam::Vec3;

pub(super) fn run(source: &Source, id: DataId, out: &mut Output) -> anyhow::Result<()> {
    let id = CellId(id.0).landblock();
    let landblock = source.assets().landblock(id).with_context(|| format!("these dats have no landblock {id}"))?;
    let fixtures = |kinds: &[FixtureKind]| {
        list(landblock.all_fixtures().filter(|fixture| kinds.contains(&fixture.kind)).map(fixture_row))
    };
    out.print(&row! {
        landblock: text(id),
        middle: text(MapCoordinates::of(&Position { cell: id.cell(1), frame: Frame::at(Vec3::splat(96.0)) })),
        water: text(format!("{:?}", landblock.terrain.water).to_lowercase()),
        buildings: fixtures(&[FixtureKind::Building]),
        statics: fixtures(&[FixtureKind::Outdoor, FixtureKind::Indoor]),
        scenery: fixtures(&[FixtureKind::Scenery]),
        cells: list(landblock.indoor_cells().map(cell_row)),
    })
}

fn fixture_row(fixture: &Fixture) -> Node {
    let Position { cell, frame } = fixture.position;
    let [heading, scale] = rounded([frame.heading(), fixture.scale]);
    row! { entity_id: text(fixture.id), model: fixture.model_id, cell: cell, origin: rounded(frame.origin), heading: heading, scale: scale }
}

fn cell_row(indoor_cell: &IndoorCell) -> Node {
    row! {
        id: indoor_cell.id,
        environment: indoor_cell.record.environment_id,
        structure: indoor_cell.record.cell_structure,
        origin: rounded(indoor_cell.frame.origin),
        seen_outside: indoor_cell.is_seen_outside(),
        portals: list(indoor_cell.portals.iter().map(|portal| portal.leads_to.map_or(text("outdoors"), text))),
    }
}
