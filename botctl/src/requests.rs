//! Takes requests for one bot from another thread, and carries them out one after another.

use crate::{exit::Stop, setup::Setup};
use acdream_engine::driver::{Bot, Task, poll_once};
use acdream_engine::files::{TextError, TextLines};
use acdream_engine::script::Verb;
use anyhow::Context;
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{self, StdinLock};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::task::Poll;
use std::time::Duration;

/// At most this many requests may wait. Whoever sends more is held up.
const MOST_WAITING: usize = 1024;
const LONGEST_LINE: usize = 64 << 10;
/// The answer to a request that was given up.
pub(crate) const STOPPED: &str = "stopped";

pub(crate) enum Request {
    Do(Verb),
    /// Gives up the verb under way, and those that wait.
    Stop,
    /// A line that could not be parsed, with the reason. It is answered in its turn, like any other.
    Unreadable(String),
    /// Help that was asked for, which is given in its turn.
    Help(String),
}

pub(crate) type Answer = Result<Value, String>;
type Work = Task<Answer>;

pub(crate) trait Responder {
    /// What matches an answer to its request.
    type Tag;

    fn answer(&mut self, tag: Self::Tag, answer: Answer);

    fn after_tick(&mut self, _: &Bot) {}
}

/// The lines of standard input.
pub(crate) fn input_lines() -> TextLines<StdinLock<'static>> {
    TextLines::new(io::stdin().lock(), LONGEST_LINE)
}

/// Carries out the requests that `read` sends from a thread of its own, and fails if that could not read them all.
pub(crate) fn serve<C: Responder<Tag: Send + 'static>>(
    setup: &mut Setup,
    bot: &Bot,
    is_simulated: bool,
    read: impl FnOnce(&SyncSender<(C::Tag, Request)>) -> Result<(), TextError> + Send + 'static,
    responder: &mut C,
) -> anyhow::Result<()> {
    let (sender, requests) = mpsc::sync_channel(MOST_WAITING);
    let (report, outcome) = mpsc::channel();
    // The outcome is sent before `sender` is dropped, so it is there when the requests run out.
    std::thread::spawn(move || report.send(read(&sender)));
    carry_out(setup, bot, is_simulated, &requests, responder)?;
    outcome.try_recv().unwrap_or(Ok(())).context("cannot read standard input")
}

/// In simulated time, the clock stands still while the bot is idle.
fn carry_out<C: Responder>(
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
        responder.answer(tag, Err(STOPPED.into()));
    }
    setup.complete(async { bot.check_not_lost() })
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
                responder.answer(tag, Err(STOPPED.into()));
            }
            responder.answer(tag, Ok(true.into()));
        }
        Request::Unreadable(why) => queue.push_back((tag, Box::pin(async { Err(why) }))),
        Request::Help(text) => queue.push_back((tag, Box::pin(async { Ok(text.into()) }))),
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
        // What stopped the login matters more.
        let _ = setup.runner.log_out_all();
    }
    entered.ok_or(Stop::Interrupted)??;
    Ok(bot)
}
