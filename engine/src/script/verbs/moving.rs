//! Walking, following, jumping and posing.

use crate::driver::{Bot, Failure, next_tick};
use crate::game::{Command, CommandError, GameState, Phase, Refusal, TICK};
use crate::motion::Controls;
use crate::nav::{Goal, Steering, Unreachable, Walk};
use crate::net::messages::CombatMode;
use crate::script::Result;
use crate::space::{Guid, Location, heading_along, shortest_turn};
use std::time::Duration;

/// A door that has been opened this often in a row and is still in the way will not open.
const MOST_TRIES_AT_A_DOOR: u32 = 4;
/// The power of a jump off a perch.
const HOP: f32 = 0.3;
/// How long a follower that has caught up waits before it looks again.
const FOLLOW_PAUSE: Duration = Duration::from_millis(300);
/// Half a circle takes about two seconds at a walk.
const TURN_TIMEOUT: Duration = Duration::from_secs(10);
/// In degrees.
const FACING_TOLERANCE: f32 = 0.01;
/// For a run with no plan: how many degrees it may be off course, how many metres above or below its place it may end,
/// and how long it pushes on without getting nearer.
const ON_COURSE: f32 = 15.0;
const SAME_FLOOR: f32 = 3.0;
const LONGEST_PUSH: Duration = Duration::from_secs(5);
const STANCE_TIMEOUT: Duration = Duration::from_secs(5);
const LANDING_TIMEOUT: Duration = Duration::from_secs(30);

/// The right to steer a bot. Dropping it lets go of the keys, so a verb that is cancelled leaves nobody running.
struct MovementKeys<'a> {
    bot: &'a Bot,
    turn: u32,
}

impl<'a> MovementKeys<'a> {
    fn take(bot: &'a Bot) -> Self {
        Self { bot, turn: bot.take_steering() }
    }

    fn submit(&self, command: Command) -> Result<()> {
        if !self.bot.has_steering(self.turn) {
            return Err(Failure::Superseded);
        }
        // The player's own keys win.
        self.bot.submit(self.bot.player_steering().map_or(command, Command::Move));
        Ok(())
    }

    fn hold(&self, controls: Controls) -> Result<()> {
        self.submit(Command::Move(controls))
    }

    fn go(&self, heading: f32, walk: bool) -> Result<()> {
        self.submit(Command::Steer { keys: Controls { forward: 1, walk, ..Controls::default() }, heading })
    }

    fn turn_on_the_spot(&self, heading: f32) -> Result<()> {
        self.submit(Command::Steer { keys: Controls::default(), heading })
    }
}

impl Drop for MovementKeys<'_> {
    fn drop(&mut self) {
        let _ = self.hold(Controls::default());
    }
}

impl Bot {
    /// Finds a way to a goal and runs it, opening doors on the way. It goes on after a reconnection.
    pub async fn walk(&self, goal: Goal) -> Result<()> {
        self.in_world().await?;
        let run_step = self.game().run_speed() * TICK.as_secs_f32();
        let keys = MovementKeys::take(self);
        let mut walk = Walk::new(goal, run_step);
        let mut last_door = None;
        let mut tries = 0;
        loop {
            self.in_world().await?;
            // The walk goes on when the server is heard again, or after a reconnection.
            if self.game().is_held_by_silence() {
                next_tick().await;
                continue;
            }
            match self.with_planning_budget(|game, budget| walk.advise(game.world(), budget))? {
                Steering::Arrived => return Ok(()),
                Steering::Wait => keys.hold(Controls::default())?,
                Steering::Go { heading, is_careful } => keys.go(heading, is_careful)?,
                Steering::Turn { heading } => keys.turn_on_the_spot(heading)?,
                Steering::Hop { heading } => {
                    keys.hold(Controls::default())?;
                    // If this fails, as in a portal, so does the jump, and the walk plans again.
                    let _ = Box::pin(self.face(heading)).await;
                    keys.go(heading, true)?;
                    self.submit(Command::Jump(HOP));
                }
                Steering::Open(door) => {
                    keys.hold(Controls::default())?;
                    tries = if last_door.replace(door) == Some(door) { tries + 1 } else { 1 };
                    // Boxed, so that a walk without doors stays small.
                    let opened = Box::pin(self.set_door(door, true)).await;
                    let is_refused = matches!(opened, Err(Failure::Command(CommandError::Server(_))));
                    if is_refused && tries > 1 || tries > MOST_TRIES_AT_A_DOOR {
                        walk.give_up_on(door);
                    }
                }
            }
            next_tick().await;
        }
    }

    /// Runs at a place with no plan, off any ledge and into any portal. Says whether it got there or was teleported,
    /// and gives up when it gets no nearer.
    pub(in crate::script) async fn run_straight_at(&self, place: Location, within: f32) -> Result<bool> {
        let keys = MovementKeys::take(self);
        let mut nearest = f32::INFINITY;
        let mut gives_up_at = Duration::MAX;
        while self.now() < gives_up_at {
            let Some(here) = self.position().filter(|_| self.game().phase() == Phase::Playing) else { return Ok(true) };
            let ahead = here.offset_to(&place.position());
            let is_over_it = ahead.truncate().length() <= within.max(Goal::CLOSEST);
            let rise = if matches!(place, Location::OnGround(_)) { 0.0 } else { ahead.z.abs() };
            if is_over_it && rise <= SAME_FLOOR {
                return Ok(true);
            }
            if ahead.truncate().length() + rise < nearest - Goal::CLOSEST {
                nearest = ahead.truncate().length() + rise;
                gives_up_at = self.now() + LONGEST_PUSH;
            }
            let heading = heading_along(ahead);
            if shortest_turn(heading - here.frame.heading()).abs() > ON_COURSE {
                keys.turn_on_the_spot(heading)?;
            } else {
                keys.go(heading, false)?;
            }
            self.sleep(Duration::ZERO).await?;
        }
        Ok(false)
    }

    pub(in crate::script) fn goal_beside(&self, object: Guid, gap: f32) -> Result<Goal> {
        Ok(self.read(|state| Goal::object(state.object(object)?, state.me()?, gap)).ok_or(Refusal::Gone)?)
    }

    /// Walks until there is at most `gap` between the bot and an object.
    pub(in crate::script) async fn approach(&self, object: Guid, gap: f32) -> Result<()> {
        match self.walk(self.goal_beside(object, gap)?).await {
            Err(Failure::Unreachable(Unreachable::Gone)) => Err(Refusal::Gone.into()),
            result => result,
        }
    }

    /// It ends only by failing.
    pub(in crate::script) async fn follow(&self, leader: Guid, gap: f32) -> Result<()> {
        loop {
            self.approach(leader, gap).await?;
            self.sleep(FOLLOW_PAUSE).await?;
        }
    }

    /// Turns to a heading. Keys that another strand holds stay down, and a turn that is cut short is taken up again.
    pub(in crate::script) async fn face(&self, heading: f32) -> Result<()> {
        let turning = async {
            loop {
                self.run(Command::Face(heading)).await?;
                let off_by =
                    self.position().map_or(0.0, |here| shortest_turn(heading.rem_euclid(360.0) - here.frame.heading()));
                if off_by.abs() < FACING_TOLERANCE {
                    return Ok(());
                }
            }
        };
        let too_long = Failure::TimedOut { seconds: TURN_TIMEOUT.as_secs_f64(), what: "the turn to end" };
        self.within(TURN_TIMEOUT, turning).await.ok_or(too_long)?
    }

    pub(in crate::script) async fn hold_keys(&self, controls: Controls, time: Duration) -> Result<()> {
        let keys = MovementKeys::take(self);
        let until = self.now() + time;
        keys.hold(controls)?;
        loop {
            self.sleep(Duration::ZERO).await?;
            self.check_land()?;
            if self.now() >= until {
                return Ok(());
            }
        }
    }

    /// Gives a command for a posture or a gesture, after leaving a combat stance that forbids it.
    pub(in crate::script) async fn pose(&self, command: Command) -> Result<()> {
        match self.run(command.clone()).await {
            Err(Failure::Command(CommandError::Refused(Refusal::InCombat))) => {}
            result => return result,
        }
        self.run(Command::SetCombatMode(CombatMode::NonCombat)).await?;
        let at_peace = |state: GameState<'_>| state.combat_stance().is_none().then_some(());
        self.wait_until(STANCE_TIMEOUT, "a peaceful stance", at_peace).await?;
        self.run(command).await
    }

    fn check_land(&self) -> Result<()> {
        self.game().world().missing_land().map_or(Ok(()), |missing| Err(Unreachable::from(missing).into()))
    }

    /// From a standstill, aimed by the keys.
    pub(in crate::script) async fn jump(&self, power: f32, aim: Controls) -> Result<()> {
        if !(0.0..=1.0).contains(&power) {
            return Err(Failure::Invalid("a jump's power is from 0 to 1".into()));
        }
        self.check_land()?;
        let standing = |state: GameState<'_>| state.me()?.body()?.contact_state.on_walkable.then_some(());
        self.wait_until(LANDING_TIMEOUT, "the ground", standing).await?;
        self.read(|state| state.check_jump())?;
        let keys = MovementKeys::take(self);
        self.submit(Command::ChargeJump);
        keys.hold(aim)?;
        self.submit(Command::Jump(power));
        drop(keys);
        self.wait_until(LANDING_TIMEOUT, "the ground", standing).await
    }
}
