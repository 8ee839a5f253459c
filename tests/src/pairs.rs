//! Seeded pairs of places, and whether a bot really walks from one to the other.
//!
//! The planner has no say in what is reachable. That is found by a flood of steps that the physics takes both ways.

use crate::bots::Rig;
use acdream_engine::driver::Settings;
use acdream_engine::physics::{CollisionBlocks, ContactState, Mover, PhysicsWorld, TransitionResult};
use acdream_engine::space::{CellId, Location, Position};
use glam::{Vec2, Vec3};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// No place is drawn within this many metres of a live object.
const CLEARANCE: f32 = 2.5;
/// A step can be taken back if the step back ends within this many metres of where it began.
const RETURNED_WITHIN: f32 = 0.2;
const ARRIVED_WITHIN: f32 = 1.0;

/// A part of the world to draw pairs from: all that can be walked to within `radius` metres of `middle`.
pub struct Region {
    pub middle: &'static str,
    pub radius: f32,
    /// The length of the flood's steps, in metres.
    pub step: f32,
    pub pairs: usize,
}

/// Pairs in and around the buildings, in the country, and in the dungeon.
pub fn regions(dungeon: &'static str) -> [Region; 3] {
    [
        Region { middle: "0xA9B4001B [95 50 94]", radius: 70.0, step: 0.45, pairs: 500 },
        Region { middle: "0xA9B4001B [95 50 94]", radius: 380.0, step: 3.0, pairs: 300 },
        Region { middle: dungeon, radius: 300.0, step: 0.45, pairs: 200 },
    ]
}

fn step(physics: &PhysicsWorld, from: &TransitionResult, offset: Vec2) -> Option<TransitionResult> {
    let contact_state =
        ContactState { contact: from.contact, in_contact: true, on_walkable: true, ..ContactState::default() };
    let to =
        physics.sweep(&Mover::HUMAN, &from.position, &contact_state, from.position.frame.origin + offset.extend(0.0));
    (to.ok && to.is_on_walkable()).then_some(to)
}

/// By cell, so that a small room is as likely to be drawn as a field.
fn flood(blocks: &CollisionBlocks, region: &Region, taken: &[Position]) -> Vec<Vec<Position>> {
    let middle = region.middle.parse::<Location>().unwrap().position();
    let mut physics = PhysicsWorld::default();
    for block in middle.cell.landblock().surroundings(3).filter_map(|id| blocks.get(id)) {
        physics.add_block(block);
    }
    let mut open = vec![physics.place(&Mover::HUMAN, &middle).expect("room in the middle")];
    let mut seen = HashSet::new();
    let mut cells = BTreeMap::<CellId, Vec<Position>>::new();
    while let Some(here) = open.pop() {
        if taken.iter().all(|object| object.offset_to(&here.position).length() > CLEARANCE) {
            cells.entry(here.position.cell).or_default().push(here.position);
        }
        for there in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .filter_map(|direction| step(&physics, &here, direction * region.step))
        {
            let offset = middle.offset_to(&there.position);
            let back = there.position.offset_to(&here.position);
            let square = (offset / Vec3::new(region.step, region.step, 0.5)).round().as_ivec3();
            let returns = || {
                step(&physics, &there, back.truncate())
                    .is_some_and(|returned| returned.position.offset_to(&here.position).length() < RETURNED_WITHIN)
            };
            if offset.length() < region.radius && !seen.contains(&square) && returns() {
                seen.insert(square);
                open.push(there);
            }
        }
    }
    cells.into_values().collect()
}

fn brief(position: Position) -> String {
    format!("{} {:.3}", position.cell, position.frame.origin)
}

/// Gives a line for each pair that was not walked.
pub fn misses(blocks: Arc<CollisionBlocks>, regions: &[Region]) -> Vec<String> {
    let mut rig = Rig::new(blocks.clone(), Settings::default());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let bot = rig.add_bot("ash");
    let mut misses = Vec::new();
    let teleport = |rig: &mut Rig, place: String| {
        rig.ask(&bot, json!({"verb": "command", "line": format!("@teleloc {place}")})).unwrap();
        rig.ask(&bot, json!({"verb": "wait_for", "event": "arrived"})).unwrap();
    };
    for region in regions {
        teleport(&mut rig, region.middle.into());
        let objects = rig.ask(&bot, json!({"verb": "nearby"})).unwrap();
        let place =
            |object: &serde_json::Value| object["location"].as_str().unwrap().parse::<Location>().unwrap().position();
        let cells = flood(&blocks, region, &objects.as_array().unwrap().iter().map(place).collect::<Vec<_>>());
        let mut walked = 0.0;
        let mut straight = 0.0;
        let mut indoors = 0;
        for _ in 0..region.pairs {
            let [from, to] = [(); 2].map(|()| *cells.choose(&mut random).unwrap().choose(&mut random).unwrap());
            teleport(&mut rig, from.to_string());
            let began = rig.pool().now();
            let result = rig.ask(&bot, json!({"verb": "walk_to", "target": to.to_string()}));
            let short_by = bot.position().unwrap().offset_to(&to).length();
            if result.is_err() || short_by > ARRIVED_WITHIN {
                let from = brief(from);
                let to = brief(to);
                misses.push(format!(
                    "--from '{from}' '{to}': {short_by:.1} m short, {:?}",
                    result.map_err(|failure| failure.to_string())
                ));
            }
            walked += (rig.pool().now() - began).as_secs_f32();
            straight += from.offset_to(&to).length();
            indoors += usize::from(from.cell.is_indoors() || to.cell.is_indoors());
        }
        let cells = cells.len();
        let pace = straight / walked;
        println!(
            "{} pairs in {cells} cells, {indoors} with an end indoors; {pace:.1} m/s as the crow flies",
            region.pairs
        );
        assert!(cells >= 5, "the flood did not spread");
    }
    println!("{} missed\n{}", misses.len(), misses.join("\n"));
    misses
}
