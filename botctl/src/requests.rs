//! Takes requests for one bot from another thread, and carries them out one after another.

use crate::{exit::Stop, setup::Setup};
use acdream_engine::driver::{Bot, Failure, Task, poll_once};
use acdream_engine::game::Ending;
use acdream_engine::script::Verb;
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::task::Poll;
use std::time::Duration;

/// At most this many requests may wait. Whoever sends more is held up.
pub(crate) const MOST_WAITING: usize = 1024;

pub(crate) enum Request {
    Do(Verb),
    /// Gives up the verb under way, and those that wait.
    Stop,
    /// A line that could not be parsed, with the reason. It is answered in its turn, like any other.
    Unreadable(String),
}

pub(crate) type Answer = Result<Value, String>;
type Work = Task<Answer>;

pub(crate) trait Responder {
    /// What matches an answer to its request.
    type Tag;

    fn answer(&mut self, tag: Self::Tag, answer: Answer);

    fn after_tick(&mut self, _: &Bot) {}
}

/// Carries out requests until there are no more. In simulated time, the clock stands still while the bot is idle.
pub(crate) fn serve<C: Responder>(
    setup: &mut Setup,
    bot: &Bot,
    is_simulated: bool,
    requests: &Receiver<(C::Tag, Request)>,
    responder: &mut C,
) -> anyhow::Result<()> {
    let mut queue = VecDeque::<(C::Tag, Work)>::new();
    let mut is_open = true;
    while (is_open || !queue.is_empty()) && bot.ending().is_none() && !setup.runner.is_interrupted() {
        let is_idle = is_simulated && queue.is_empty();
        let mut timeout = if is_idle { Duration::from_millis(50) } else { Duration::ZERO };
        for _ in queue.len()..MOST_WAITING {
            match requests.recv_timeout(std::mem::take(&mut timeout)) {
                Ok((tag, request)) => take(tag, request, bot, &mut queue, responder),
                Err(error) => {
                    is_open = error == RecvTimeoutError::Timeout;
                    break;
                }
            }
        }
        poll_queue(&mut queue, responder);
        if !is_simulated || !queue.is_empty() {
            setup.runner.tick();
        }
        responder.after_tick(bot);
    }
    poll_queue(&mut queue, responder);
    for (tag, _) in queue {
        responder.answer(tag, Err("stopped".into()));
    }
    let ending = bot.ending().filter(|ending| *ending != Ending::LoggedOut);
    setup.complete(async {}).map_err(|_| Stop::Interrupted)?;
    ending.map_or(Ok(()), |ending| Err(Failure::Over(ending).into()))
}

fn take<C: Responder>(
    tag: C::Tag,
    request: Request,
    bot: &Bot,
    queue: &mut VecDeque<(C::Tag, Work)>,
    responder: &mut C,
) {
    let bot = bot.clone();
    match request {
        Request::Stop => {
            for (tag, _) in queue.drain(..) {
                responder.answer(tag, Err("stopped".into()));
            }
            responder.answer(tag, Ok(true.into()));
        }
        Request::Unreadable(why) => queue.push_back((tag, Box::pin(async { Err(why) }))),
        Request::Do(verb) => {
            queue.push_back((tag, Box::pin(async move { bot.perform(verb).await.map_err(|error| error.to_string()) })))
        }
    }
}

/// Polls the first request, and the next for as long as they finish.
fn poll_queue<C: Responder>(queue: &mut VecDeque<(C::Tag, Work)>, responder: &mut C) {
    while let Some((tag, mut work)) = queue.pop_front() {
        match poll_once(work.as_mut()) {
            Poll::Ready(answer) => responder.answer(tag, answer),
            Poll::Pending => return queue.push_front((tag, work)),
        }
    }
}

/// Logs the bot in before any request is taken.
pub(crate) fn log_in(setup: &mut Setup) -> anyhow::Result<Bot> {
    let bot = setup.runner.pool.add(setup.login.clone());
    let entered = setup.runner.run(bot.in_world());
    if !matches!(entered, Some(Ok(_))) {
        setup.runner.log_out_all();
    }
    entered.ok_or(Stop::Interrupted)??;
    Ok(bot)
}
