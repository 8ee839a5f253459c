//! Walks in and out of every building in a landblock.

use super::{Check, Report};
use acdream_engine::driver::{Bot, Failure};
use acdream_engine::game::Event;
use acdream_engine::land::Landblock;
use acdream_engine::nav::Goal;
use acdream_engine::physics::{Mover, PhysicsWorld};
use acdream_engine::space::{Aabb, CellId, Frame, LandblockId, Location, Position};

/// A lower opening is a window.
const LOWEST_DOORWAY: f32 = 1.75;
/// The bot walks between points that are this many metres outside and inside the threshold.
const OUTSIDE: f32 = 1.5;
const INSIDE: f32 = 1.2;
/// The detour that a walk may take is too short to go round by another door.
const DETOUR: f32 = 4.0;
const HIGHEST_STEP: f32 = 1.5;
/// The bot has reached a point when it is within this many metres.
const NEAR_ENOUGH: f32 = 0.4;

pub(super) struct Entrance {
    building: usize,
    room: CellId,
    pub outside: Position,
    inside: Position,
}

/// The openings that are high enough to walk through, with ground before them. `physics` must hold the landblock.
pub(super) fn entrances(physics: &PhysicsWorld, landblock: &Landblock) -> Vec<Entrance> {
    let openings = (0..landblock.buildings.len())
        .flat_map(|building| landblock.entrances(building).map(move |door| (building, door)));
    let entrance = |(building, (index, room)): (usize, (usize, &acdream_engine::land::IndoorCell))| {
        let doorway = room.portals.get(index)?;
        let opening = Aabb::around(doorway.corners.iter().map(|corner| room.frame.to_global(*corner)));
        let sill = opening.centre().with_z(opening.min.z);
        let outward = room.frame.orientation * doorway.plane.normal;
        let at = |metres: f32| Position { cell: room.id, frame: Frame::at(sill + outward.with_z(0.0) * metres) };
        let outside = at(OUTSIDE).outdoors()?;
        let ground = physics.resolve(Location::OnGround(outside))?;
        let has_floor = (ground.frame.origin.z - sill.z).abs() < HIGHEST_STEP
            || physics.place(&Mover::HUMAN, &outside).is_some_and(|placed| placed.is_on_walkable());
        let is_doorway = opening.max.z - opening.min.z >= LOWEST_DOORWAY && has_floor;
        is_doorway.then_some(Entrance { building, room: room.id, outside, inside: at(-INSIDE) })
    };
    openings.filter_map(entrance).collect()
}

impl Entrance {
    /// The outer error is for a bot that is out of the game.
    async fn walk_leg(
        bot: &Bot,
        step: &str,
        goal: Goal,
        is_indoors: Option<bool>,
    ) -> Result<Result<(), String>, Failure> {
        let walked = bot.walk(goal).await;
        let here = bot.in_world().await?;
        Ok(match walked {
            Err(Failure::Unreachable(why)) => Err(format!("{step}: {why}")),
            Err(failure) => Err(format!("{step}: {failure}")),
            Ok(()) if is_indoors.is_some_and(|indoors| indoors != here.cell.is_indoors()) => {
                Err(format!("{step}: it got only to {here}"))
            }
            Ok(()) => Ok(()),
        })
    }

    pub(super) async fn go_in(&self, bot: &Bot) -> Result<Result<(), String>, Failure> {
        let outside = Goal::place(Location::Exact(self.outside), NEAR_ENOUGH);
        let inside = Goal::place(Location::Exact(self.inside), NEAR_ENOUGH);
        match Self::walk_leg(bot, "on the way to it", outside, None).await? {
            Ok(()) => Self::walk_leg(bot, "going in", inside.with_detour(DETOUR), Some(true)).await,
            fault => Ok(fault),
        }
    }

    async fn go_in_and_out(&self, bot: &Bot) -> Result<Result<(), String>, Failure> {
        let outside = Goal::place(Location::Exact(self.outside), NEAR_ENOUGH).with_detour(DETOUR);
        match self.go_in(bot).await? {
            Ok(()) => Self::walk_leg(bot, "going out", outside, Some(false)).await,
            fault => Ok(fault),
        }
    }
}

/// Tries every doorway of a landblock, which by default is the one that the bot stands in.
pub(super) async fn doorways(bot: &Bot, landblock: Option<LandblockId>) -> Result<Report, Failure> {
    let id = landblock.unwrap_or(bot.in_world().await?.cell.landblock());
    let mut physics = PhysicsWorld::default();
    physics.centre_on(bot.game().world().blocks(), id);
    let Some(landblock) = physics.landblock(id) else {
        return Ok(Report::of(vec![Check::new("evidence", Err(format!("the dats have no landblock {id}")))]));
    };
    let all = entrances(&physics, landblock);
    let mut checks = Vec::new();
    for (index, building) in landblock.buildings.iter().enumerate() {
        let shell = &building.shell;
        let at = building.shell.position.frame.origin;
        let name =
            format!("building {index} (model {}) at {} [{:.0} {:.0}]", shell.model_id, shell.position.cell, at.x, at.y);
        if all.iter().all(|entrance| entrance.building != index) {
            bot.publish(Event::Note(format!("{name} has no doorway with ground before it")));
        }
        for entrance in all.iter().filter(|entrance| entrance.building == index) {
            let result = entrance.go_in_and_out(bot).await?;
            checks.push(Check::new(format!("{name}, doorway {}", entrance.room), result.map(|()| Vec::new())));
        }
    }
    if checks.is_empty() {
        checks.push(Check::new("evidence", Err(format!("landblock {id} has no doorway to try"))));
    }
    Ok(Report::of(checks))
}
