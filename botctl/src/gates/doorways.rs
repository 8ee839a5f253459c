//! Tries the doorways of a landblock or of the whole world, and has a bot walk in and out by the outer ones.

use acdream_engine::dat::DatError;
use acdream_engine::driver::{Bot, Failure};
use acdream_engine::game::Event;
use acdream_engine::land::Landblock;
use acdream_engine::nav::Goal;
use acdream_engine::physics::{CollisionBlocks, Doorway, DoorwaySurvey, PhysicsWorld};
use acdream_engine::script::{Check, CheckReport};
use acdream_engine::space::{LandblockId, Location, Position};
use acdream_engine::text::counted;

/// The bot walks between points that are this many metres outside and inside the threshold.
const OUTSIDE: f32 = 1.5;
const INSIDE: f32 = 1.2;
/// The detour that a walk may take is too short to go round by another door.
const DETOUR: f32 = 4.0;
/// The bot has reached a point when it is within this many metres.
const NEAR_ENOUGH: f32 = 0.4;

/// The points between which a bot walks to pass a building's outer doorway.
pub(super) struct Entrance {
    pub outside: Position,
    inside: Position,
}

impl Entrance {
    /// `None` for a doorway between two indoor cells.
    pub(super) fn of(doorway: &Doorway) -> Option<Self> {
        let outside = doorway.past_threshold(OUTSIDE).outdoors()?;
        doorway.other.is_none().then(|| Self { outside, inside: doorway.past_threshold(-INSIDE) })
    }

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

fn building_name(landblock: &Landblock, index: usize) -> String {
    let shell = &landblock.buildings[index].shell;
    let at = shell.position.frame.origin;
    format!("building {index} (model {}) at {} [{:.0} {:.0}]", shell.model_id, shell.position.cell, at.x, at.y)
}

/// The building that a doorway leads into from outdoors.
fn building_entered(landblock: &Landblock, doorway: &Doorway) -> Option<usize> {
    let is_entered = |building: &usize| landblock.entrances(*building).any(|(_, room)| room.id == doorway.cell);
    (0..landblock.buildings.len()).find(is_entered).filter(|_| doorway.other.is_none())
}

/// Tries every doorway of a landblock, which by default is the one that the bot stands in. The bot itself walks through
/// the outer ones that the dats leave clear, so that the server's doors are tried too.
pub(super) async fn doorways(
    bot: &Bot,
    landblock: Option<LandblockId>,
    has_fault: bool,
) -> Result<CheckReport, Failure> {
    let id = landblock.unwrap_or(bot.in_world().await?.cell.landblock());
    let mut physics = PhysicsWorld::default();
    physics.centre_on(bot.game().world().blocks(), id);
    if has_fault {
        super::fault::block_first_doorway(&mut physics, id);
    }
    let Some(landblock) = physics.landblock(id) else {
        return Ok(CheckReport::of(vec![Check::new("evidence", Err(format!("the dats have no landblock {id}")))]));
    };
    let all = Doorway::all_in(&physics, id);
    for index in 0..landblock.buildings.len() {
        if all.iter().all(|doorway| building_entered(landblock, doorway) != Some(index)) {
            let name = building_name(landblock, index);
            bot.publish(Event::Note(format!("{name} has no doorway with ground before it")));
        }
    }
    let mut checks = Vec::new();
    for doorway in &all {
        let mut result = doorway.try_out(&physics).map_err(|blockage| blockage.to_string());
        let mut name = doorway.to_string();
        if let Some(building) = building_entered(landblock, doorway) {
            name = format!("{}, doorway {}", building_name(landblock, building), doorway.cell);
            if let Some(entrance) = Entrance::of(doorway).filter(|_| result.is_ok()) {
                result = entrance.go_in_and_out(bot).await?;
            }
        }
        checks.push(Check::new(name, result.map(|()| Vec::new())));
    }
    if checks.is_empty() {
        checks.push(Check::new("evidence", Err(format!("landblock {id} has no doorway to try"))));
    }
    Ok(CheckReport::of(checks))
}

/// Tries every doorway in the dats, with no bot. There is a check for each blocked doorway, and one for each landblock
/// whose doorways are all clear.
pub(super) fn all_doorways(blocks: &CollisionBlocks) -> Result<CheckReport, DatError> {
    let mut checks = Vec::new();
    for DoorwaySurvey { landblock, tried, blocked } in
        DoorwaySurvey::of_each(blocks, &blocks.assets().built_landblocks()?)
    {
        let name = format!("landblock {landblock}");
        match tried {
            None => checks.push(Check::new(name, Err("it cannot be read".into()))),
            Some(tried) if tried > 0 && blocked.is_empty() => {
                checks.push(Check::new(name, Ok(vec![counted(tried, "doorway")])));
            }
            Some(_) => {}
        }
        for (doorway, blockage) in blocked {
            checks.push(Check::new(doorway.to_string(), Err(blockage.to_string())));
        }
    }
    if checks.is_empty() {
        checks.push(Check::new("evidence", Err("the dats have no doorway to try".into())));
    }
    Ok(CheckReport::of(checks))
}
