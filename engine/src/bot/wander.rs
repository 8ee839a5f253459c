//! What a swarm's bots do with no script: spread out, run about and chat.

use super::Bot;
use super::handle::Result;
use crate::nav::Goal;
use crate::space::{Frame, Location, Position};
use glam::Vec2;
use rand::{RngExt, seq::IteratorRandom};
use std::{f32::consts::TAU, time::Duration};

/// Each bot keeps to a haunt of its own, somewhere within this many metres of where it began.
const SPREAD: f32 = 450.0;
const HAUNT: f32 = 60.0;
const LONGEST_OUTING: f32 = 50.0;
/// Out here there is always somewhere else to go, so a way is not looked for far.
const DETOUR: f32 = 25.0;
const CHAT_EVERY: std::ops::Range<u64> = 30..150;
const LINES: [&str; 4] = ["Hail!", "A fine day for a run.", "Has anyone seen the innkeeper?", "Safe travels."];

impl Bot {
    fn random_offset(&self, farthest: f32) -> Vec2 {
        let random = &mut self.life_mut().random;
        Vec2::from_angle(random.random_range(0.0..TAU)) * farthest * random.random::<f32>().sqrt()
    }

    fn random_room(&self, here: &Position) -> Option<Goal> {
        let life = &mut *self.life_mut();
        let dungeon = life.game.world().stage().landblock(here.cell.landblock()).filter(|it| it.is_dungeon())?;
        let room = dungeon.rooms().choose(&mut life.random)?;
        let floor = room.bounds().centre().with_z(room.bounds().min.z);
        Some(Goal::near(Position { cell: room.id, frame: Frame::at(floor) }, 2.0))
    }

    /// It ends only when the bot is out of the game.
    pub(super) async fn wander(&self) -> Result<()> {
        let (home, mut haunt, mut next_chat) = (self.in_world().await?, self.random_offset(SPREAD), None);
        let mut failures = 0;
        loop {
            let here = self.in_world().await?;
            if next_chat.is_none_or(|due| self.now() >= due) {
                let (wait, line) = {
                    let random = &mut self.life_mut().random;
                    (random.random_range(CHAT_EVERY), LINES[random.random_range(..LINES.len())])
                };
                if next_chat.replace(self.now() + Duration::from_secs(wait)).is_some() {
                    self.speak(line, crate::game::Command::Say).await?;
                }
            }
            let to_haunt = here.offset_to(&home).truncate() + haunt + self.random_offset(HAUNT);
            let step = if failures == 0 {
                to_haunt.clamp_length_max(LONGEST_OUTING)
            } else {
                self.random_offset(LONGEST_OUTING)
            };
            let spot = Position { frame: Frame::at(here.frame.origin + step.extend(0.0)), ..here }.outdoors();
            let outing = || spot.map(|spot| Goal::place(Location::OnGround(spot), 2.0).with_detour(DETOUR));
            let has_arrived = match self.random_room(&here).or_else(outing) {
                Some(goal) => self.walk(goal).await.is_ok(),
                None => false,
            };
            failures = if has_arrived { 0 } else { failures + 1 };
            if !has_arrived {
                haunt = self.random_offset(SPREAD);
            }
            // One that is shut in must not spend the others' time on looking for a way out.
            if failures > 2 || here.offset_to(&self.position().unwrap_or(here)).length() < 0.1 {
                self.sleep(Duration::from_millis(100) * (failures * failures).min(100)).await?;
            }
        }
    }
}
