//! Takes orders for one bot from another thread, and carries them out one after another.

use crate::{exit::Stop, setup::Setup};
use acdream_engine::driver::{Bot, Failure, Task, poll_once};
use acdream_engine::game::Ending;
use acdream_engine::script::Verb;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::Poll;
use std::time::Duration;

/// Orders that may wait. Whoever sends more is held up.
pub(crate) const MOST_WAITING: usize = 1024;

pub(crate) enum Order {
    Do(Verb),
    /// Gives up the verb under way, and those that wait.
    Stop,
    /// It is answered in its turn.
    Unreadable(String),
}

pub(crate) type Answer = Result<Value, String>;
type Work = Task<Answer>;

pub(crate) trait Answerer {
    /// What an order is known by.
    type Tag;

    fn answer(&mut self, tag: Self::Tag, answer: Answer);

    fn after_tick(&mut self, _: &Bot) {}
}

/// Until the orders end and are done. In simulated time, the clock stands still while there is nothing to do.
pub(crate) fn serve<C: Answerer>(
    setup: &mut Setup,
    bot: &Bot,
    is_simulated: bool,
    orders: &Receiver<(C::Tag, Order)>,
    answerer: &mut C,
) -> anyhow::Result<()> {
    let mut queue = VecDeque::<(C::Tag, Work)>::new();
    let mut is_open = true;
    while (is_open || !queue.is_empty()) && bot.ending().is_none() && !setup.runner.is_interrupted() {
        let is_idle = is_simulated && queue.is_empty();
        let mut patience = if is_idle { Duration::from_millis(50) } else { Duration::ZERO };
        for _ in queue.len()..MOST_WAITING {
            match orders.recv_timeout(std::mem::take(&mut patience)) {
                Ok((tag, order)) => take(tag, order, bot, &mut queue, answerer),
                Err(error) => {
                    is_open = error == RecvTimeoutError::Timeout;
                    break;
                }
            }
        }
        work_through(&mut queue, answerer);
        if !is_simulated || !queue.is_empty() {
            setup.runner.tick();
        }
        answerer.after_tick(bot);
    }
    work_through(&mut queue, answerer);
    for (tag, _) in queue {
        answerer.answer(tag, Err("stopped".into()));
    }
    let ending = bot.ending().filter(|ending| *ending != Ending::LoggedOut);
    setup.complete(async {}).map_err(|_| Stop::Interrupted)?;
    ending.map_or(Ok(()), |ending| Err(Failure::Over(ending).into()))
}

fn take<C: Answerer>(tag: C::Tag, order: Order, bot: &Bot, queue: &mut VecDeque<(C::Tag, Work)>, answerer: &mut C) {
    let bot = bot.clone();
    match order {
        Order::Stop => {
            for (tag, _) in queue.drain(..) {
                answerer.answer(tag, Err("stopped".into()));
            }
            answerer.answer(tag, Ok(true.into()));
        }
        Order::Unreadable(why) => queue.push_back((tag, Box::pin(async { Err(why) }))),
        Order::Do(verb) => {
            queue.push_back((tag, Box::pin(async move { bot.perform(verb).await.map_err(|it| it.to_string()) })))
        }
    }
}

/// Polls the first order, and the next for as long as they finish.
fn work_through<C: Answerer>(queue: &mut VecDeque<(C::Tag, Work)>, answerer: &mut C) {
    while let Some((tag, mut work)) = queue.pop_front() {
        match poll_once(work.as_mut()) {
            Poll::Ready(answer) => answerer.answer(tag, answer),
            Poll::Pending => return queue.push_front((tag, work)),
        }
    }
}

/// Logs the bot in before any order is taken.
pub(crate) fn log_in(setup: &mut Setup) -> anyhow::Result<Bot> {
    let bot = setup.runner.pool.add(setup.login.clone());
    let entered = setup.runner.run(bot.in_world());
    if !matches!(entered, Some(Ok(_))) {
        setup.runner.log_out_all();
    }
    entered.ok_or(Stop::Interrupted)??;
    Ok(bot)
}
