//! Seeded pairs of places, and whether a bot really walks from one to the other.
//!
//! The planner has no say in what is reachable. That is found by a flood of steps that the physics takes both ways.

use crate::bots::Rig;
use acdream_engine::bot::Settings;
use acdream_engine::physics::{Blocks, Footing, Mover, PhysicsWorld, Swept};
use acdream_engine::space::{CellId, Location, Position};
use glam::{Vec2, Vec3};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

pub struct Region {
    pub middle: &'static str,
    pub radius: f32,
    /// Of the flood.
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

fn step(stage: &PhysicsWorld, from: &Swept, offset: Vec2) -> Option<Swept> {
    let footing = Footing { contact: from.contact, in_contact: true, on_walkable: true, ..Footing::default() };
    let to = stage.sweep(&Mover::HUMAN, &from.position, &footing, from.position.frame.origin + offset.extend(0.0));
    (to.ok && to.is_on_walkable()).then_some(to)
}

/// By cell, so that a small room is as likely to be drawn as a field.
fn flood(blocks: &Blocks, region: &Region, taken: &[Position]) -> Vec<Vec<Position>> {
    let (middle, mut stage) = (region.middle.parse::<Location>().unwrap().position(), PhysicsWorld::default());
    middle.cell.landblock().surroundings(3).filter_map(|id| blocks.get(id)).for_each(|block| stage.add_block(block));
    let mut open = vec![stage.place(&Mover::HUMAN, &middle).expect("room in the middle")];
    let (mut seen, mut cells) = (HashSet::new(), BTreeMap::<CellId, Vec<Position>>::new());
    while let Some(here) = open.pop() {
        if taken.iter().all(|object| object.offset_to(&here.position).length() > 2.5) {
            cells.entry(here.position.cell).or_default().push(here.position);
        }
        for there in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .filter_map(|it| step(&stage, &here, it * region.step))
        {
            let (offset, back) = (middle.offset_to(&there.position), there.position.offset_to(&here.position));
            let square = (offset / Vec3::new(region.step, region.step, 0.5)).round().as_ivec3();
            let returns = || {
                step(&stage, &there, back.truncate())
                    .is_some_and(|it| it.position.offset_to(&here.position).length() < 0.2)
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
pub fn misses(blocks: Arc<Blocks>, regions: &[Region]) -> Vec<String> {
    let (mut rig, mut random) = (Rig::new(blocks.clone(), Settings::default()), Xoshiro256PlusPlus::seed_from_u64(7));
    let (bot, mut misses) = (rig.hire("ash"), Vec::new());
    let teleport = |rig: &mut Rig, place: String| {
        rig.ask(&bot, json!({"verb": "say", "text": format!("@teleloc {place}")})).unwrap();
        rig.ask(&bot, json!({"verb": "wait_for", "event": "arrived"})).unwrap();
    };
    for region in regions {
        teleport(&mut rig, region.middle.into());
        let objects = rig.ask(&bot, json!({"verb": "nearby"})).unwrap();
        let place = |it: &serde_json::Value| it["location"].as_str().unwrap().parse::<Location>().unwrap().position();
        let cells = flood(&blocks, region, &objects.as_array().unwrap().iter().map(place).collect::<Vec<_>>());
        let (mut walked, mut straight, mut indoors) = (0.0, 0.0, 0);
        for _ in 0..region.pairs {
            let [from, to] = [(); 2].map(|()| *cells.choose(&mut random).unwrap().choose(&mut random).unwrap());
            teleport(&mut rig, from.to_string());
            let began = rig.pool().now();
            let result = rig.ask(&bot, json!({"verb": "walk_to", "target": to.to_string()}));
            let short_by = bot.position().unwrap().offset_to(&to).length();
            if result.is_err() || short_by > 1.0 {
                let (from, to) = (brief(from), brief(to));
                misses.push(format!(
                    "--from '{from}' '{to}': {short_by:.1} m short, {:?}",
                    result.map_err(|it| it.to_string())
                ));
            }
            walked += (rig.pool().now() - began).as_secs_f32();
            straight += from.offset_to(&to).length();
            indoors += usize::from(from.cell.is_indoors() || to.cell.is_indoors());
        }
        let (cells, pace) = (cells.len(), straight / walked);
        println!(
            "{} pairs in {cells} cells, {indoors} with an end indoors; {pace:.1} m/s as the crow flies",
            region.pairs
        );
        assert!(cells >= 5, "the flood did not spread");
    }
    println!("{} missed\n{}", misses.len(), misses.join("\n"));
    misses
}
