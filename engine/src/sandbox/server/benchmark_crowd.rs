//! A crowd with no server, for timing and testing a world by itself: torch-bearers in different colours, who run along
//! the east road with full physics.

use super::actor::Actor;
use super::item::Item;
use super::weenie::Weenie;
use crate::effects::Cue;
use crate::game::TICK;
use crate::motion::{Controls, InterpretedMotion};
use crate::net::messages::ServerMessage;
use crate::physics::CollisionBlocks;
use crate::sandbox::content::{self, TOWN};
use crate::space::{Frame, Guid, Position};
use crate::world::{RenderSnapshot, World};
use glam::Vec3;
use std::{collections::VecDeque, sync::Arc};

const RANKS: u32 = 50;
const SPACING: f32 = 1.5;
/// The last rank's place, in the frame of the town's landblock.
const START: Vec3 = Vec3::new(-160.0, 45.75, 0.0);
const RUN_RATE: f32 = 3.0;
/// Runners start this many metres above the ground.
const CLEARANCE: f32 = 0.05;

/// A world full of runners.
pub struct BenchmarkCrowd {
    world: World,
}

impl BenchmarkCrowd {
    pub const USUAL_RUNNERS: u32 = 200;

    /// The player is in the last rank. More than the usual number spill off the road, and some stick in the woods.
    pub fn new(blocks: Arc<CollisionBlocks>, runners: u32) -> Self {
        let assets = blocks.assets().clone();
        let mut world = World::new(blocks);
        world.cues = Some(VecDeque::new());
        world.apply(&ServerMessage::PlayerCreate { character_id: Guid(1) });
        let abreast = runners.div_ceil(RANKS);
        for number in 0..runners {
            let place = START + Vec3::new((number / abreast) as f32, (number % abreast) as f32, 0.0) * SPACING;
            let Some(mut position) = Position { cell: TOWN.cell(1), frame: Frame::facing(place, 90.0) }.outdoors()
            else {
                continue;
            };
            let terrain = assets.terrain(position.cell.landblock());
            position.frame.origin.z =
                terrain.map_or(0.0, |terrain| terrain.height_at(position.frame.origin) + CLEARANCE);
            let mut runner = Actor::spawn(Guid(number + 1), Weenie::known("human"), position).named("Runner");
            runner.description.object_description = content::dyes(number);
            runner.motion = InterpretedMotion::of(Controls { forward: 1, ..Controls::default() }, RUN_RATE).into();
            let torch = Item::new(Guid(0x8000_0000 + number), Weenie::known("torch"));
            runner.items = vec![Item { is_wielded: true, ..torch }];
            for creation in runner.creations() {
                world.apply(&creation);
            }
        }
        while world.poll_event().is_some() {}
        Self { world }
    }

    /// Runs one of the game's ticks, and gives what a window would be given.
    pub fn tick(&mut self) -> (RenderSnapshot, impl Iterator<Item = (Guid, Cue)>) {
        self.world.tick(TICK.as_secs_f32());
        (self.world.render_snapshot().unwrap_or_default(), self.world.cues.iter_mut().flat_map(|cues| cues.drain(..)))
    }
}
