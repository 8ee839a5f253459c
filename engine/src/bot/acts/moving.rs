//! Walking, following and jumping.

use crate::bot::handle::Result;
use crate::bot::{Bot, Failure, pool::next_tick};
use crate::game::{Command, TICK};
use crate::motion::Controls;
use crate::nav::{Advice, Goal, Unreachable, Walk};
use crate::space::Guid;
use crate::world::WorldObject;
use std::time::Duration;

/// A door that has been opened this often in a row and is still in the way will not open.
const MOST_TRIES_AT_A_DOOR: u32 = 4;

/// A jump's power.
const HOP: f32 = 0.3;

/// The right to steer a bot. Dropping it lets go of the keys, so a verb that is cancelled leaves nobody running.
struct Legs<'a> {
    bot: &'a Bot,
    ticket: u32,
}

impl<'a> Legs<'a> {
    fn take(bot: &'a Bot) -> Self {
        let mut life = bot.life_mut();
        life.legs = life.legs.wrapping_add(1);
        Self { bot, ticket: life.legs }
    }

    fn steer(&self, controls: Controls) -> Result<()> {
        let mut life = self.bot.life_mut();
        (life.legs == self.ticket).then(|| life.game.command(Command::Move(controls))).ok_or(Failure::Superseded)
    }
}

impl Drop for Legs<'_> {
    fn drop(&mut self) {
        let _ = self.steer(Controls::default());
    }
}

impl Bot {
    pub async fn walk(&self, goal: Goal) -> Result<()> {
        self.in_world().await?;
        let run_step = self.life().game.run_speed() * TICK.as_secs_f32();
        let (legs, mut walk, mut tries) = (Legs::take(self), Walk::new(goal, run_step), (Guid(0), 0));
        loop {
            self.in_world().await?;
            let advice = {
                let life = self.life();
                let mut effort = life.commons.effort.get();
                let advice = walk.advise(life.game.world(), &mut effort);
                life.commons.effort.set(effort);
                advice?
            };
            match advice {
                Advice::Arrived => return Ok(()),
                Advice::Wait => legs.steer(Controls::default())?,
                Advice::Go { heading, is_careful } => {
                    self.command(Command::Face(heading));
                    legs.steer(Controls { forward: 1, walk: is_careful, ..Controls::default() })?;
                }
                Advice::Hop { heading } => {
                    self.command(Command::Face(heading));
                    legs.steer(Controls { forward: 1, walk: true, ..Controls::default() })?;
                    self.command(Command::Jump(HOP));
                }
                Advice::Open(door) => {
                    legs.steer(Controls::default())?;
                    tries = (door, if tries.0 == door { tries.1 + 1 } else { 1 });
                    let is_shut = matches!(self.work_door(door, true).await, Err(Failure::Refused(_)));
                    if is_shut && tries.1 > 1 || tries.1 > MOST_TRIES_AT_A_DOOR {
                        walk.give_up_on(door);
                    }
                }
            }
            next_tick().await;
        }
    }

    /// Until there is at most `gap` between the two.
    pub(in crate::bot) async fn approach(&self, object: Guid, gap: f32) -> Result<()> {
        let goal = {
            let life = self.life();
            let both = life.game.world().object(object).zip(life.player());
            both.and_then(|(object, player)| Goal::object(object, player, gap)).ok_or(Failure::Gone)?
        };
        self.walk(goal)
            .await
            .map_err(|failure| if failure == Unreachable::Gone.into() { Failure::Gone } else { failure })
    }

    /// It ends only by failing.
    pub(in crate::bot) async fn follow(&self, leader: Guid, gap: f32) -> Result<()> {
        loop {
            self.approach(leader, gap).await?;
            self.sleep(Duration::from_millis(300)).await?;
        }
    }

    pub(in crate::bot) async fn hold(&self, controls: Controls, time: Duration) -> Result<()> {
        let legs = Legs::take(self);
        legs.steer(controls)?;
        self.sleep(time).await
    }

    /// From a standstill, aimed by the keys.
    pub(in crate::bot) async fn jump(&self, power: f32, aim: Controls) -> Result<()> {
        if !(0.0..=1.0).contains(&power) {
            return Err(Failure::Impossible("a jump's power is from 0 to 1".into()));
        }
        let is_standing =
            |player: Option<&WorldObject>| player.and_then(WorldObject::body).is_some_and(|it| it.footing.on_walkable);
        let landing = || self.expect(30.0, "the ground", |life| is_standing(life.player()).then_some(Ok(())));
        landing().await?;
        let legs = Legs::take(self);
        self.command(Command::ChargeJump);
        legs.steer(aim)?;
        self.command(Command::Jump(power));
        drop(legs);
        landing().await
    }
}
