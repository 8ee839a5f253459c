//! `landblock`: what stands in one, under the ids that the probes print.

use crate::output::Output;
use crate::report::{list, rounded, row, text};
use crate::source::Source;
use crate::target::weenie_id;
use acdream_engine::content::Content;
use acdream_engine::land::{Fixture, FixtureKind, IndoorCell};
use acdream_engine::net::messages::WeenieClassId;
use acdream_engine::physics::{CollisionBlocks, Doorway, PhysicsWorld};
use acdream_engine::space::{BLOCK_SIZE, Frame, LandblockId, MapCoordinates, Position, heading_along};
use acdream_engine::wire::Node;
use anyhow::Context;
use glam::Vec3;

pub(super) fn run(source: &Source, id: LandblockId, out: &mut Output) -> anyhow::Result<()> {
    let mut physics = PhysicsWorld::default();
    physics.centre_on(&CollisionBlocks::new(source.assets()), id);
    let landblock = physics.landblock(id).with_context(|| format!("these dats have no landblock {id}"))?;
    let fixtures = |kinds: &[FixtureKind]| {
        list(landblock.all_fixtures().filter(|fixture| kinds.contains(&fixture.kind)).map(fixture_row))
    };
    let mut report = row! {
        landblock: text(id),
        middle: text(MapCoordinates::of(&Position { cell: id.cell(1), frame: Frame::at(Vec3::splat(BLOCK_SIZE / 2.0)) })),
        water: text(format!("{:?}", landblock.terrain.water).to_lowercase()),
        buildings: fixtures(&[FixtureKind::Building]),
        statics: fixtures(&[FixtureKind::Outdoor, FixtureKind::Indoor]),
        scenery: fixtures(&[FixtureKind::Scenery]),
        cells: list(landblock.indoor_cells().map(cell_row)),
        doorways: list(Doorway::all_in(&physics, id).iter().map(doorway_row)),
    };
    if let Some(content) = source.content()?
        && let Node::Struct(fields) = &mut report
    {
        fields.extend(content_fields(content, id));
    }
    out.print(&report)
}

/// Its place is on the threshold, facing through it.
fn doorway_row(doorway: &Doorway) -> Node {
    let threshold = doorway.past_threshold(0.0);
    let forward = threshold.offset_to(&doorway.past_threshold(1.0));
    let frame = Frame::facing(threshold.frame.origin, heading_along(forward));
    let leads_to = doorway.other.map_or(text("outdoors"), text);
    row! { cell: doorway.cell, leads_to: leads_to, loc: text(Position { frame, ..threshold }) }
}

/// A weenie's name, if the content has it.
pub(super) fn name_of(content: &Content, class_id: WeenieClassId) -> Option<String> {
    content.weenie(class_id).map(|weenie| weenie.name().into())
}

fn content_fields(content: &Content, id: LandblockId) -> [(&'static str, Node); 3] {
    let spawns = content.spawns_in(id).iter().map(|spawn| {
        let weenie = content.weenie(spawn.class_id);
        row! {
            guid: spawn.guid,
            weenie: weenie_id(spawn.class_id),
            weenie_type: weenie.map(|weenie| weenie.properties.weenie_type),
            model: weenie.and_then(|weenie| weenie.setup()),
            cell: spawn.position.cell,
            origin: rounded(spawn.position.frame.origin),
            heading: rounded([spawn.position.frame.sanitised().heading()])[0],
            name: name_of(content, spawn.class_id),
        }
    });
    let portals = content.portals_in(id).map(|(spawn, weenie, destination)| {
        row! { guid: spawn.guid, name: text(weenie.name()), leads_to: text(destination) }
    });
    let encounters = content.encounters_in(id).iter().map(|encounter| {
        let cell = [encounter.cell_x, encounter.cell_y];
        row! { weenie: weenie_id(encounter.class_id), cell: cell, name: name_of(content, encounter.class_id) }
    });
    [("spawns", list(spawns)), ("portals", list(portals)), ("encounters", list(encounters))]
}

pub(super) fn fixture_row(fixture: &Fixture) -> Node {
    let Position { cell, frame } = fixture.position;
    let [heading, scale] = rounded([frame.heading(), fixture.scale]);
    row! {
        entity_id: text(fixture.id),
        model: fixture.model_id,
        cell: cell,
        origin: rounded(frame.origin),
        heading: heading,
        scale: scale,
    }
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
