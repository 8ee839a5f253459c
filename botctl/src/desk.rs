//! Takes orders for one bot from another thread, and carries them out one after another.

use crate::{exit::Stop, setup::Setup};
use acdream_engine::bot::{Bot, Failure, Verb};
use acdream_engine::game::Ending;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::{Context, Poll, Waker};
use std::{pin::Pin, time::Duration};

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
type Work = Pin<Box<dyn Future<Output = Answer>>>;

pub(crate) trait Clerk {
    /// What an order is known by.
    type Tag;

    fn answer(&mut self, tag: Self::Tag, answer: Answer);

    fn after_tick(&mut self, _: &Bot) {}
}

/// Until the orders end and are done. In simulated time, the clock stands still while there is nothing to do.
pub(crate) fn serve<C: Clerk>(
    setup: &mut Setup,
    bot: &Bot,
    is_simulated: bool,
    orders: &Receiver<(C::Tag, Order)>,
    clerk: &mut C,
) -> anyhow::Result<()> {
    let (mut queue, mut is_open) = (VecDeque::<(C::Tag, Work)>::new(), true);
    while (is_open || !queue.is_empty()) && bot.ending().is_none() && !setup.runner.is_interrupted() {
        let is_idle = is_simulated && queue.is_empty();
        let mut patience = if is_idle { Duration::from_millis(50) } else { Duration::ZERO };
        for _ in queue.len()..MOST_WAITING {
            match orders.recv_timeout(std::mem::take(&mut patience)) {
                Ok((tag, order)) => take(tag, order, bot, &mut queue, clerk),
                Err(error) => {
                    is_open = error == RecvTimeoutError::Timeout;
                    break;
                }
            }
        }
        work_through(&mut queue, clerk);
        if !is_simulated || !queue.is_empty() {
            setup.runner.tick();
        }
        clerk.after_tick(bot);
    }
    work_through(&mut queue, clerk);
    queue.into_iter().for_each(|(tag, _)| clerk.answer(tag, Err("stopped".into())));
    let ending = bot.ending().filter(|ending| *ending != Ending::LoggedOut);
    setup.complete(async {}).map_err(|_| Stop::Interrupted)?;
    ending.map_or(Ok(()), |ending| Err(Failure::Over(ending).into()))
}

fn take<C: Clerk>(tag: C::Tag, order: Order, bot: &Bot, queue: &mut VecDeque<(C::Tag, Work)>, clerk: &mut C) {
    let bot = bot.clone();
    match order {
        Order::Stop => {
            queue.drain(..).for_each(|(tag, _)| clerk.answer(tag, Err("stopped".into())));
            clerk.answer(tag, Ok(true.into()));
        }
        Order::Unreadable(why) => queue.push_back((tag, Box::pin(async { Err(why) }))),
        Order::Do(verb) => {
            queue.push_back((tag, Box::pin(async move { bot.perform(verb).await.map_err(|it| it.to_string()) })))
        }
    }
}

/// Polls the first order, and the next for as long as they finish.
fn work_through<C: Clerk>(queue: &mut VecDeque<(C::Tag, Work)>, clerk: &mut C) {
    while let Some((tag, mut work)) = queue.pop_front() {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => clerk.answer(tag, answer),
            Poll::Pending => return queue.push_front((tag, work)),
        }
    }
}

/// Logs the bot in before any order is taken.
pub(crate) fn hire(setup: &mut Setup) -> anyhow::Result<Bot> {
    let bot = setup.runner.pool.hire(setup.login.clone());
    let entered = setup.runner.run(bot.in_world());
    if !matches!(entered, Some(Ok(_))) {
        setup.runner.dismiss();
    }
    entered.ok_or(Stop::Interrupted)??;
    Ok(bot)
}
