//! What a swarm's bots do with no script: spread out, run about and chat.

use acdream_engine::driver::{Bot, Failure};
use acdream_engine::game::{Audience, Command};
use acdream_engine::land::IndoorCell;
use acdream_engine::nav::Goal;
use acdream_engine::space::{Frame, Location, Position};
use glam::Vec2;
use rand::{RngExt, seq::IteratorRandom};
use std::{f32::consts::TAU, time::Duration};

const AREA_RADIUS: f32 = 60.0;
const LONGEST_WALK: f32 = 50.0;
/// Out here there is always somewhere else to go, so a way is not looked for far.
const DETOUR: f32 = 25.0;
const CHAT_EVERY: std::ops::Range<u64> = 30..150;
const LINES: [&str; 4] = ["Hail!", "A fine day for a run.", "Has anyone seen the innkeeper?", "Safe travels."];

fn random_offset(bot: &Bot, farthest: f32) -> Vec2 {
    let mut random = bot.random();
    Vec2::from_angle(random.random_range(0.0..TAU)) * farthest * random.random::<f32>().sqrt()
}

/// `None` unless the bot is in a dungeon.
fn random_room(bot: &Bot, here: &Position) -> Option<Goal> {
    let floors: Vec<Position> = {
        let game = bot.game();
        let dungeon =
            game.world().physics().landblock(here.cell.landblock()).filter(|landblock| landblock.is_dungeon())?;
        let floor_of = |room: &IndoorCell| Position {
            cell: room.id,
            frame: Frame::at(room.bounds().centre().with_z(room.bounds().min.z)),
        };
        dungeon.indoor_cells().map(floor_of).collect()
    };
    let floor = floors.into_iter().choose(&mut *bot.random())?;
    Some(Goal::near(floor, 2.0))
}

/// The bot keeps to an area of its own, somewhere within `spread` metres of where it began. It ends only when the bot is
/// out of the game.
pub(super) async fn wander(bot: &Bot, spread: f32) -> Result<(), Failure> {
    let home = bot.in_world().await?;
    let mut area = random_offset(bot, spread);
    let mut next_chat = None;
    let mut failures = 0;
    loop {
        let here = bot.in_world().await?;
        if next_chat.is_none_or(|due| bot.now() >= due) {
            let wait = Duration::from_secs(bot.random().random_range(CHAT_EVERY));
            let line = LINES[bot.random().random_range(..LINES.len())];
            if next_chat.replace(bot.now() + wait).is_some() {
                bot.submit(Command::Speak(Audience::Local, line.into()));
            }
        }
        let to_area = here.offset_to(&home).truncate() + area + random_offset(bot, AREA_RADIUS);
        let step =
            if failures == 0 { to_area.clamp_length_max(LONGEST_WALK) } else { random_offset(bot, LONGEST_WALK) };
        let spot = Position { frame: Frame::at(here.frame.origin + step.extend(0.0)), ..here }.outdoors();
        let outdoor_goal = || spot.map(|spot| Goal::place(Location::OnGround(spot), 2.0).with_detour(DETOUR));
        let has_arrived = match random_room(bot, &here).or_else(outdoor_goal) {
            Some(goal) => bot.walk(goal).await.is_ok(),
            None => false,
        };
        failures = if has_arrived { 0 } else { failures + 1 };
        if !has_arrived {
            area = random_offset(bot, spread);
        }
        // One that is shut in must not spend the others' time on looking for a way out.
        let has_moved = bot.position().is_some_and(|there| here.offset_to(&there).length() >= 0.1);
        if failures > 2 || !has_moved {
            bot.sleep(Duration::from_millis(100) * (failures * failures).min(100)).await?;
        }
    }
}
