//! A handle on one account's games, and the ways of waiting for them.

use super::bot_state::{BotState, Connection};
use super::inbox::Searched;
use super::sharing::Guest;
use super::{Failure, Login, Subscription, next_tick, poll_once};
use crate::game::{
    BotMessage, Command, CommandError, CommandId, CommandResult, Ending, Event, EventKind, Game, GameState, Phase,
    Refusal,
};
use crate::nav::PlanningBudget;
use crate::space::{Guid, Position};
use rand::rngs::Xoshiro256PlusPlus;
use std::cell::{Ref, RefCell, RefMut};
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

/// One account in a [`super::BotPool`], through all its logins. The player at a window has one too, which is how a
/// script can join in. It is a handle, and cheap to clone.
#[derive(Clone)]
pub struct Bot(pub(super) Rc<RefCell<BotState>>, pub(super) Option<Rc<Guest>>);

/// What a bot has done since it was added.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct BotStatistics {
    /// Connections that were lost with the character in the world.
    pub disconnects: u32,
    pub has_entered_world: bool,
    pub metres_walked: f64,
}

/// A command that is being waited for. If the wait is dropped, the command is cancelled.
struct AwaitedCommand<'a> {
    bot: &'a Bot,
    id: CommandId,
}

impl AwaitedCommand<'_> {
    fn take_result(&self) -> Option<CommandResult> {
        let mut state = self.bot.state_mut();
        let (_, result) = state.awaited.iter_mut().find(|(id, _)| *id == self.id)?;
        result.take()
    }
}

impl Drop for AwaitedCommand<'_> {
    fn drop(&mut self) {
        let mut state = self.bot.state_mut();
        state.awaited.retain(|(id, _)| *id != self.id);
        state.game.cancel(self.id);
    }
}

impl Bot {
    pub(super) fn new(state: BotState) -> Self {
        Self(Rc::new(RefCell::new(state)), None)
    }

    pub(super) fn state_mut(&self) -> RefMut<'_, BotState> {
        self.0.borrow_mut()
    }

    /// The present game. Let go of it before waiting, or giving a command.
    pub fn game(&self) -> Ref<'_, Game> {
        Ref::map(self.0.borrow(), |state| &state.game)
    }

    /// Asks something of the game's state.
    pub fn read<T>(&self, query: impl FnOnce(GameState<'_>) -> T) -> T {
        query(self.game().state())
    }

    /// Whom it logs in as.
    pub fn login(&self) -> Login {
        self.0.borrow().login.clone()
    }

    /// The account's name.
    pub fn account(&self) -> String {
        self.0.borrow().login.account().into()
    }

    /// The name of the character that it plays, or last played.
    pub fn character_name(&self) -> Option<String> {
        self.0.borrow().character.clone()
    }

    /// Where it is, or last was in this login.
    pub fn position(&self) -> Option<Position> {
        self.read(|state| state.position())
    }

    /// When the latest tick was due.
    pub fn now(&self) -> Duration {
        self.0.borrow().now()
    }

    /// The time since 1970. Simulated time runs ahead of the machine's clock, and then this does too.
    pub fn unix_time(&self) -> Duration {
        self.0.borrow().shared.unix_time()
    }

    /// Why it is out of the game for good.
    pub fn ending(&self) -> Option<Ending> {
        if let Connection::Over(ending) = &self.0.borrow().connection { Some(ending.clone()) } else { None }
    }

    /// What it has done since it was added.
    pub fn statistics(&self) -> BotStatistics {
        let state = self.0.borrow();
        BotStatistics {
            disconnects: state.reconnection.disconnects,
            has_entered_world: state.reconnection.has_ever_arrived,
            metres_walked: state.metres_walked,
        }
    }

    /// Its own source of chance, which the pool's seed decides.
    pub fn random(&self) -> RefMut<'_, Xoshiro256PlusPlus> {
        RefMut::map(self.state_mut(), |state| &mut state.random)
    }

    /// Adds an event of the caller's own to the stream, such as an [`Event::Note`].
    pub fn publish(&self, event: Event) {
        self.state_mut().publish(event);
    }

    /// Has a function hear all of this bot's events, in place of any earlier one. It must not use the bot.
    pub fn observe(&self, observer: impl FnMut(&Event) + 'static) {
        self.state_mut().observer = Some(Box::new(observer));
    }

    /// Takes the oldest event of a kind that passes a test. Events are kept until they are taken.
    pub fn take_event(&self, kind: EventKind, fits: impl Fn(&Event) -> bool) -> Option<Event> {
        self.take_event_among(&[kind], &mut Searched::default(), fits)
    }

    /// As [`Self::take_event`], for the oldest of several kinds that has not been searched already.
    pub fn take_event_among(
        &self,
        kinds: &[EventKind],
        searched: &mut Searched,
        fits: impl Fn(&Event) -> bool,
    ) -> Option<Event> {
        self.with_inbox(|inbox| inbox.take(kinds, searched, fits))
    }

    /// Hears every event of some kinds from now on, whoever else takes or hears it.
    pub fn subscribe(&self, kinds: Vec<EventKind>) -> Subscription {
        self.state_mut().subscribers.add(kinds, self.acting_rule().is_some())
    }

    pub(crate) fn forget_events(&self, kind: EventKind) {
        self.with_inbox(|inbox| inbox.forget(kind));
    }

    /// Whether an object has died in the latest tick, even if it has gone since.
    pub(crate) fn has_just_died(&self, object: Guid) -> bool {
        self.0.borrow().just_died.contains(&object)
    }

    pub(crate) fn arrived_at(&self) -> Duration {
        self.0.borrow().arrived_at
    }

    /// Takes the movement keys from whatever has them, and gives the number to steer by.
    pub(crate) fn take_steering(&self) -> u32 {
        let mut state = self.state_mut();
        state.steering_turn = state.steering_turn.wrapping_add(1);
        state.steering_turn
    }

    /// It changes whenever a verb takes the movement keys.
    #[cfg(feature = "script")]
    pub(crate) fn steering_turn(&self) -> u32 {
        self.0.borrow().steering_turn
    }

    pub(crate) fn has_steering(&self, turn: u32) -> bool {
        self.0.borrow().steering_turn == turn
    }

    pub(crate) fn hands(&self) -> RefMut<'_, super::bot_state::Hands> {
        RefMut::map(self.state_mut(), |state| &mut state.hands)
    }

    /// Has every verb that is acting for the bot fail with [`Failure::Stopped`], when it is next polled. Where
    /// several share the bot, each stops only its own.
    pub fn stop_verbs(&self) {
        let stops = self.stops().wrapping_add(1);
        match &self.1 {
            Some(guest) => guest.stops.set(stops),
            None => self.state_mut().stops = stops,
        }
    }

    pub(crate) fn stops(&self) -> u32 {
        self.1.as_ref().map_or_else(|| self.0.borrow().stops, |guest| guest.stops.get())
    }

    /// Lets other bots send to this one, by the name of whichever character it plays.
    pub fn open_mailbox(&self) {
        let mut state = self.state_mut();
        state.wants_messages = true;
        state.update_mailbox();
    }

    /// Sends something to the bot that plays a character or, with no name, to all other bots.
    pub fn send_message(&self, to: Option<&str>, data: serde_json::Value) -> Result<(), Failure> {
        self.open_mailbox();
        let state = self.0.borrow();
        let from = state.character.clone().ok_or(Refusal::NotInWorld)?;
        Ok(state.shared.link.mailboxes.send(to, BotMessage { from, from_id: state.game.state().player, data })?)
    }

    /// Lets a planner spend what the pool has left in this tick.
    pub(crate) fn with_planning_budget<T>(&self, plan: impl FnOnce(&Game, &mut PlanningBudget) -> T) -> T {
        let state = self.0.borrow();
        let mut budget = state.shared.planning_budget.get();
        let result = plan(&state.game, &mut budget);
        state.shared.planning_budget.set(budget);
        result
    }

    /// Gives a command without waiting. Its result comes as an [`Event::Finished`].
    pub fn submit(&self, command: Command) -> CommandId {
        self.state_mut().game.submit(command)
    }

    /// Gives a command, and waits for its result. That takes a tick at the least.
    pub async fn run(&self, command: Command) -> Result<(), Failure> {
        let began = self.now();
        if self.hand_to_plugin(&command) {
            return self.next_tick_since(began).await;
        }
        let id = loop {
            let accepted = self.state_mut().game.command(command.clone());
            match accepted {
                Ok(id) => break id,
                Err(Refusal::AlreadyWaiting) => self.next_tick_since(began).await?,
                Err(refusal) => return Err(refusal.into()),
            }
        };
        self.state_mut().awaited.push((id, None));
        let awaited = AwaitedCommand { bot: self, id };
        loop {
            self.next_tick_since(began).await?;
            if let Some(result) = awaited.take_result() {
                return Ok(result?);
            }
        }
    }

    /// Begins to log out for good.
    pub fn begin_log_out(&self) {
        self.state_mut().begin_log_out();
    }

    /// Logs out for good, and waits for the server to agree.
    pub async fn log_out(&self) -> Result<(), Failure> {
        self.begin_log_out();
        while self.ending().is_none() {
            next_tick().await;
        }
        self.check_not_lost()
    }

    /// Fails if the bot is out of the game for any reason but a logout that the server has agreed to.
    pub fn check_not_lost(&self) -> Result<(), Failure> {
        if self.ending() == Some(Ending::LoggedOut) { Ok(()) } else { self.check_not_over() }
    }

    /// Fails if the bot is out of the game for good.
    pub fn check_not_over(&self) -> Result<(), Failure> {
        self.ending().map_or(Ok(()), |ending| Err(Failure::Over(ending)))
    }

    /// Waits a tick, and fails if the game has ended since a time.
    async fn next_tick_since(&self, began: Duration) -> Result<(), Failure> {
        next_tick().await;
        self.check_not_over()?;
        match &self.0.borrow().last_ending {
            Some((ending, ended_at)) if *ended_at > began => Err(Failure::Interrupted(ending.clone())),
            _ => Ok(()),
        }
    }

    /// Whether the character stands in the world alive, and its surroundings are known.
    pub fn is_ready(&self) -> bool {
        self.0.borrow().is_ready()
    }

    /// Whether the character is in the world, or in a portal between two parts of it.
    pub fn is_connected(&self) -> bool {
        matches!(self.game().phase(), Phase::Playing | Phase::InPortal)
    }

    /// Waits through a login, a teleport, a death or a reconnection, until the surroundings are known.
    pub async fn in_world(&self) -> Result<Position, Failure> {
        loop {
            self.check_not_over()?;
            if let Some(position) = self.position().filter(|_| self.is_ready()) {
                return Ok(position);
            }
            next_tick().await;
        }
    }

    /// Waits for a time, and for a tick at the least. It goes on through a reconnection.
    pub async fn sleep(&self, time: Duration) -> Result<(), Failure> {
        let until = self.now() + time;
        loop {
            next_tick().await;
            self.check_not_over()?;
            if self.now() >= until {
                return Ok(());
            }
        }
    }

    /// `None` if the time runs out, which drops the work.
    pub async fn within<T>(&self, time: Duration, work: impl Future<Output = T>) -> Option<T> {
        let until = self.now() + time;
        let mut work = pin!(work);
        loop {
            if let Poll::Ready(result) = poll_once(work.as_mut()) {
                return Some(result);
            }
            if self.now() >= until {
                return None;
            }
            next_tick().await;
        }
    }

    /// Looks at the state after each tick, from the next, until `find` has found something. `what` names that.
    /// The timeout counts from the end of any wait for the server to send land.
    pub async fn wait_until<T>(
        &self,
        timeout: Duration,
        what: &'static str,
        mut find: impl FnMut(GameState<'_>) -> Option<T>,
    ) -> Result<T, Failure> {
        let began = self.now();
        let mut deadline = began + timeout;
        loop {
            self.next_tick_since(began).await?;
            if let Some(found) = self.read(&mut find) {
                return Ok(found);
            }
            if self.0.borrow().last_death.is_some_and(|died_at| died_at > began) {
                return Err(CommandError::Died.into());
            }
            if self.game().is_waiting_for_land() {
                deadline = self.now() + timeout;
            } else if self.now() >= deadline {
                return Err(Failure::TimedOut { seconds: timeout.as_secs_f64(), what });
            }
        }
    }
}
