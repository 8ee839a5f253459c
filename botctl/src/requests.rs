//! Takes requests for one bot from another thread, and carries them out one after another, or at once if they ask.

use crate::answer::{Answer, Problem};
use crate::{exit::Stop, setup::Setup, store::StoreRequest};
use acdream_engine::driver::{Bot, BotPool, Failure, Task, poll_once};
use acdream_engine::files::{TextError, TextLines};
use acdream_engine::script::Verb;
use anyhow::Context;
use serde_json::json;
use std::collections::VecDeque;
use std::io::{self, StdinLock};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::task::Poll;
use std::time::Duration;

/// At most this many requests may wait. Whoever sends more is held up.
const MOST_WAITING: usize = 1024;
const LONGEST_LINE: usize = 64 << 10;
/// An idle bot in simulated time waits this long for a request, and then looks for Ctrl+C.
const IDLE_WAIT: Duration = Duration::from_millis(50);

pub(crate) enum Request {
    Do(Verb),
    /// Does verbs side by side, until one ends.
    Race(Vec<Verb>),
    Store(StoreRequest),
    /// Begins at once, beside whatever is under way.
    Now(Box<Request>),
    /// Gives up the verbs under way, and those that wait.
    Stop,
    /// A line that could not be parsed, with the reason. It is answered in its turn, like any other.
    Unreadable(String),
    /// Help that was asked for, which is given in its turn.
    Help(String),
}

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
    let pool = setup.runner.pool.clone();
    let mut pending = Pending { pool, bot: bot.clone(), in_turn: VecDeque::new(), beside: Vec::new() };
    let mut is_open = true;
    while (is_open || pending.len() > 0) && bot.ending().is_none() && !setup.runner.is_interrupted() {
        let is_idle = is_simulated && pending.len() == 0;
        let mut timeout = if is_idle { IDLE_WAIT } else { Duration::ZERO };
        for _ in pending.len()..MOST_WAITING {
            match requests.recv_timeout(std::mem::take(&mut timeout)) {
                Ok((tag, request)) => pending.take(tag, request, responder),
                Err(error) => {
                    is_open = error == RecvTimeoutError::Timeout;
                    break;
                }
            }
        }
        pending.poll(responder);
        if !is_simulated || pending.len() > 0 {
            setup.runner.tick();
        }
        responder.after_tick(bot);
    }
    pending.poll(responder);
    pending.stop(responder);
    setup.complete(async { bot.check_not_lost() })
}

/// The requests that have not been answered.
struct Pending<Tag> {
    pool: BotPool,
    bot: Bot,
    /// Only the first is under way.
    in_turn: VecDeque<(Tag, Task<Answer>)>,
    beside: Vec<(Tag, Task<Answer>)>,
}

impl<Tag> Pending<Tag> {
    fn len(&self) -> usize {
        self.in_turn.len() + self.beside.len()
    }

    fn take(&mut self, tag: Tag, request: Request, responder: &mut impl Responder<Tag = Tag>) {
        let (request, is_now) = match request {
            Request::Now(request) => (*request, true),
            request => (request, false),
        };
        let pool = self.pool.clone();
        let bot = self.bot.clone();
        let work: Task<Answer> = match request {
            Request::Stop | Request::Do(Verb::Stop) => {
                self.stop(responder);
                return responder.answer(tag, Ok(true.into()));
            }
            Request::Now(_) => return self.take(tag, request, responder),
            Request::Unreadable(why) => Box::pin(async { Err(Problem::bad_request(why)) }),
            Request::Help(text) => Box::pin(async { Ok(text.into()) }),
            Request::Do(verb) if is_now => Box::pin(async move { Ok(bot.perform_now(verb).await?) }),
            Request::Do(verb) => Box::pin(async move { Ok(bot.perform(verb).await?) }),
            Request::Race(verbs) => Box::pin(async move {
                let (index, result) = bot.race(verbs).await?;
                let winner = index + 1;
                let result = result.map_err(|failure| Problem { winner: Some(winner), ..failure.into() })?;
                Ok(json!({ "winner": winner, "result": result }))
            }),
            Request::Store(request) => Box::pin(async move { request.carry_out(&pool, &bot).await }),
        };
        if is_now { self.beside.push((tag, work)) } else { self.in_turn.push_back((tag, work)) }
    }

    fn stop(&mut self, responder: &mut impl Responder<Tag = Tag>) {
        for (tag, _) in self.in_turn.drain(..).chain(self.beside.drain(..)) {
            responder.answer(tag, Err(Failure::Stopped.into()));
        }
    }

    /// Polls the first request and the next for as long as they finish, and then all that run beside them.
    fn poll(&mut self, responder: &mut impl Responder<Tag = Tag>) {
        while let Some((tag, mut work)) = self.in_turn.pop_front() {
            let Poll::Ready(answer) = poll_once(work.as_mut()) else {
                self.in_turn.push_front((tag, work));
                break;
            };
            responder.answer(tag, answer);
        }
        for (tag, mut work) in std::mem::take(&mut self.beside) {
            match poll_once(work.as_mut()) {
                Poll::Ready(answer) => responder.answer(tag, answer),
                Poll::Pending => self.beside.push((tag, work)),
            }
        }
    }
}

/// Logs the bot in before any request is taken.
pub(crate) fn log_in(setup: &mut Setup) -> anyhow::Result<Bot> {
    let bot = setup.runner.pool.add(setup.login.clone());
    bot.open_mailbox();
    let entered = setup.runner.run(bot.in_world());
    if !matches!(entered, Some(Ok(_))) {
        // What stopped the login matters more.
        let _ = setup.runner.log_out_all();
    }
    entered.ok_or(Stop::Interrupted)??;
    Ok(bot)
}
