//! A bot as its verbs hold it, and the ways in which they wait.

use super::life::{BotState, Standing};
use super::pool::next_tick;
use super::{Failure, Happening};
use crate::game::{Command, Ending, Outcome};
use crate::net::messages::WeenieError;
use crate::space::Position;
use crate::world::WorldObject;
use std::cell::{Ref, RefCell, RefMut};
use std::{pin::pin, rc::Rc, task::Poll, time::Duration};

/// A handle, cheap to clone.
#[derive(Clone)]
pub struct Bot(Rc<RefCell<BotState>>);

pub(super) type Result<T> = std::result::Result<T, Failure>;

impl Bot {
    pub(super) fn new(life: BotState) -> Self {
        Self(Rc::new(RefCell::new(life)))
    }

    pub(super) fn life(&self) -> Ref<'_, BotState> {
        self.0.borrow()
    }

    pub(super) fn life_mut(&self) -> RefMut<'_, BotState> {
        self.0.borrow_mut()
    }

    pub fn account(&self) -> String {
        self.life().login.account().into()
    }

    /// Where it is, or last was in this login.
    pub fn position(&self) -> Option<Position> {
        self.life().player().and_then(WorldObject::position)
    }

    /// Why it is out of the game for good.
    pub fn ending(&self) -> Option<Ending> {
        if let Standing::Over(ending) = &self.life().standing { Some(ending.clone()) } else { None }
    }

    /// Of everything in sight and in its pack.
    pub fn names(&self) -> Vec<String> {
        self.life().game.world().objects().iter().map(|it| it.name().into()).collect()
    }

    pub(super) fn now(&self) -> Duration {
        self.life().now()
    }

    pub(super) fn command(&self, command: Command) {
        self.life_mut().game.command(command);
    }

    pub(super) fn note(&self, text: String) {
        self.life_mut().tell(Happening::Note { text });
    }

    pub(super) fn check_alive(&self) -> Result<()> {
        self.ending().map(Failure::Over).map_or(Ok(()), Err)
    }

    /// Waits through a login, a teleport or a reconnection, until the surroundings are known.
    pub async fn in_world(&self) -> Result<Position> {
        loop {
            self.check_alive()?;
            if let Some(position) = self.position().filter(|_| self.life().is_ready()) {
                return Ok(position);
            }
            next_tick().await;
        }
    }

    pub(super) async fn sleep(&self, time: Duration) -> Result<()> {
        let until = self.now() + time;
        loop {
            next_tick().await;
            self.check_alive()?;
            if self.now() >= until {
                return Ok(());
            }
        }
    }

    /// `None` if the time runs out, which drops the work.
    pub(super) async fn within<T>(&self, time: Duration, work: impl Future<Output = T>) -> Option<T> {
        let (until, mut work) = (self.now() + time, pin!(work));
        let poll = |context: &mut std::task::Context<'_>| match work.as_mut().poll(context) {
            Poll::Pending if self.now() < until => Poll::Pending,
            Poll::Pending => Poll::Ready(None),
            Poll::Ready(result) => Poll::Ready(Some(result)),
        };
        std::future::poll_fn(poll).await
    }

    /// Gives a command, and waits for `result` to find something or for a refusal.
    pub(super) async fn request<T>(
        &self,
        command: Command,
        what: &'static str,
        result: impl Fn(&BotState) -> Option<T>,
    ) -> Result<T> {
        self.request_within(10.0, command, what, result).await
    }

    pub(super) async fn request_within<T>(
        &self,
        seconds: f64,
        command: Command,
        what: &'static str,
        result: impl Fn(&BotState) -> Option<T>,
    ) -> Result<T> {
        if let Some(why) = self.life_mut().game.try_command(command) {
            return Err(Failure::Impossible(why));
        }
        let refusal = |outcome: &Outcome| match *outcome {
            Outcome::ItemRefused(_, error) | Outcome::Refused(error, _) => Some(Err(error.into())),
            Outcome::UseDone(error) if error != WeenieError::None => Some(Err(error.into())),
            _ => None,
        };
        self.expect(seconds, what, |life| result(life).map(Ok).or_else(|| life.outcomes.iter().find_map(refusal))).await
    }

    /// Looks after each tick, from the next, until `check` has a result. A server's refusal is given in its own words.
    pub(super) async fn expect<T>(
        &self,
        seconds: f64,
        what: &'static str,
        mut check: impl FnMut(&BotState) -> Option<Result<T>>,
    ) -> Result<T> {
        let began = self.now();
        loop {
            next_tick().await;
            self.check_alive()?;
            let life = self.life();
            if let Some((ending, _)) = life.last_ending.as_ref().filter(|(_, when)| *when > began) {
                return Err(Failure::Interrupted(ending.clone()));
            }
            let notice =
                || life.notice.clone().filter(|(_, when)| *when > began).map(|(text, _)| Failure::Refused(text));
            match check(&life) {
                Some(Err(vague)) if vague == WeenieError::None.into() => return Err(notice().unwrap_or(vague)),
                Some(result) => return result,
                None if life.outcomes.contains(&Outcome::Died) => return Err(Failure::Died),
                None if (life.now() - began).as_secs_f64() >= seconds => {
                    return Err(Failure::TimedOut { seconds, what });
                }
                None => {}
            }
        }
    }
}
