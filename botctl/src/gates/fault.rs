//! `--fault`: plants what a gate is there to find, to show that the gate can fail.

use acdream_engine::dat::DataId;
use acdream_engine::dat::records::Setup;
use acdream_engine::driver::{BotPool, Failure, Login};
use acdream_engine::game::Command;
use acdream_engine::land::Model;
use acdream_engine::physics::{Doorway, LiveObject, PhysicsWorld, Solidity, nearest_opening};
use acdream_engine::space::{Cylinder, Guid, LandblockId};
use glam::Vec3;
use std::sync::Arc;

/// No server gives this id to an object.
const PILLAR: Guid = Guid(0xFFFF_FFF0);
const PILLAR_HEIGHT: f32 = 4.0;
/// For a doorway that is a hole in a floor, and so has no sill to measure.
const USUAL_WIDTH: f32 = 3.0;

/// Fills a landblock's first doorway with a pillar, in this physics alone.
pub(super) fn block_first_doorway(physics: &mut PhysicsWorld, id: LandblockId) {
    let Some(doorway) = Doorway::all_in(physics, id).into_iter().next() else { return };
    let position = doorway.past_threshold(0.0);
    let opening = physics.landblock(id).and_then(|landblock| nearest_opening(landblock, position.frame.origin));
    let width = opening.map_or(USUAL_WIDTH, |opening| opening.sill[0].distance(opening.sill[1]));
    let pillar = Cylinder { origin: Vec3::ZERO, radius: width / 2.0, height: PILLAR_HEIGHT };
    let setup = Setup { cyl_spheres: vec![pillar], ..Setup::default() };
    physics.put(&LiveObject {
        guid: PILLAR,
        model: &Arc::new(Model { id: DataId(0), setup, meshes: Vec::new() }),
        position,
        scale: 1.0,
        pose: Vec::new(),
        solidity: Solidity::Fixed,
        killer_status: None,
    });
    tracing::info!("planted a pillar, {PILLAR}, in {doorway}");
}

/// Has the sandbox stop telling onlookers who holds what.
pub(super) async fn hide_wielders(pool: &BotPool, login: Login) -> Result<(), Failure> {
    let bot = pool.add(login);
    bot.in_world().await?;
    bot.run(Command::Say("@fumble".into())).await?;
    tracing::info!("planted a fault: the sandbox no longer tells onlookers who holds what");
    bot.log_out().await
}
