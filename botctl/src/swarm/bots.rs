//! The bots of one thread at their task, and the figures that come of it.

use super::tally::{Answers, Tally};
use super::times::Times;
use super::wander::wander;
use crate::macro_plan::MacroPlan;
use acdream_engine::driver::{Bot, BotPool, BotStatistics, Failure, Login, Runner, Task, Transport, poll_once};
use acdream_engine::game::{Event, GameState, Phase};
use acdream_engine::script::vtank::Macro;
use acdream_engine::script::{Script, ScriptError};
use acdream_engine::space::Position;
use acdream_engine::world::Kind;
use std::cell::RefCell;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

/// A bot's round trip is sampled once in this many ticks, which is as often as a connection measures it.
const SAMPLE_EVERY: usize = 60;
/// A bot's status is noted once in this many ticks. Going through a whole swarm at once would make a tick late.
const STATUS_EVERY: usize = 6;
/// The bot that is polled first moves on by this many places in each tick.
const POLL_ROTATION: usize = 37;

/// What each bot does.
#[derive(Clone)]
pub(crate) enum Activity {
    /// See [`wander`].
    Wander {
        spread: f32,
    },
    Script(Script),
    Macro(Box<MacroPlan>),
}

/// A login, and how many seconds after the swarm's first it is due.
pub(super) struct DueLogin {
    pub login: Login,
    pub seconds: f64,
}

/// What one thread's bots have come to.
pub(super) struct Outcome {
    pub tally: Tally,
    /// With the time at which it came.
    pub first_failure: Option<(Duration, ScriptError)>,
    pub have_all_started: bool,
    pub has_any_played: bool,
}

struct Member {
    bot: Bot,
    task: Option<Task<Result<(), ScriptError>>>,
    has_failed: bool,
    status: Status,
}

/// How a bot stood a moment ago.
#[derive(Default)]
struct Status {
    is_in_world: bool,
    disconnects: u32,
    metres_walked: f64,
    position: Option<Position>,
}

impl Status {
    fn of(bot: &Bot) -> Self {
        let BotStatistics { disconnects, metres_walked, .. } = bot.statistics();
        Self { is_in_world: is_in_world(bot), disconnects, metres_walked, position: bot.position() }
    }
}

pub(super) struct Bots {
    /// In the order in which they are due.
    logins: Vec<DueLogin>,
    activity: Activity,
    members: Vec<Member>,
    macros: Vec<Macro>,
    /// The pool's listener records them.
    answers: Rc<RefCell<Answers>>,
    round_trips: Times,
    ticks_run: usize,
    first_failure: Option<(Duration, ScriptError)>,
}

impl Bots {
    pub(super) fn new(logins: Vec<DueLogin>, activity: Activity, answers: Rc<RefCell<Answers>>) -> Self {
        Self {
            logins,
            activity,
            members: Vec::new(),
            macros: Vec::new(),
            answers,
            round_trips: Times::default(),
            ticks_run: 0,
            first_failure: None,
        }
    }

    pub(super) fn tick<T: Transport + ?Sized>(&mut self, runner: &mut Runner<T>) {
        while let Some(due) = self.logins.get(self.members.len())
            && due.seconds <= runner.pool.now().as_secs_f64()
        {
            self.start(&runner.pool, due.login.clone());
        }
        // The path planners share one budget for a tick, so the bot that is polled first changes from tick to tick.
        let count = self.members.len();
        let first = runner.ticks().total as usize * POLL_ROTATION;
        runner.wait_for_tick();
        for index in (0..count).map(|offset| (first + offset) % count) {
            runner.tick_bot(&self.members[index].bot);
            self.poll(index);
            self.sample_if_due(index);
        }
        runner.finish_tick();
        self.ticks_run += 1;
    }

    /// Whether a bot has yet to start, or to end its task.
    pub(super) fn have_work(&self) -> bool {
        self.members.len() < self.logins.len() || self.members.iter().any(|member| member.task.is_some())
    }

    fn start(&mut self, pool: &BotPool, login: Login) {
        let bot = pool.add(login);
        let own = bot.clone();
        let task: Task<_> = match self.activity.clone() {
            Activity::Wander { spread } => Box::pin(async move { Ok(wander(&own, spread).await?) }),
            Activity::Script(script) => {
                let pool = pool.clone();
                Box::pin(async move { script.run(&pool, &own).await })
            }
            Activity::Macro(plan) => {
                let player = self.macros.push_mut(plan.start(&bot)).clone();
                Box::pin(async move { Ok(plan.play(player).await?) })
            }
        };
        self.members.push(Member { bot, task: Some(task), has_failed: false, status: Status::default() });
    }

    fn poll(&mut self, index: usize) {
        let member = &mut self.members[index];
        let polled = member.task.as_mut().map(|task| poll_once(task.as_mut()));
        let Some(Poll::Ready(result)) = polled else { return };
        member.task = None;
        if let Err(error) = result {
            if !matches!(error, ScriptError::Bot(Failure::Over(_))) {
                member.bot.publish(Event::Note(format!("failed: {error}")));
            }
            member.has_failed = true;
            member.bot.begin_log_out();
            self.first_failure.get_or_insert((member.bot.now(), error));
        }
    }

    fn sample_if_due(&mut self, index: usize) {
        let member = &mut self.members[index];
        let turn = self.ticks_run + index;
        if turn.is_multiple_of(STATUS_EVERY) {
            member.status = Status::of(&member.bot);
        }
        if turn.is_multiple_of(SAMPLE_EVERY)
            && member.bot.game().phase() == Phase::Playing
            && let Some(round_trip) = member.bot.game().round_trip()
        {
            self.round_trips.record(round_trip);
        }
    }

    /// Where the bots were a moment ago.
    pub(super) fn positions(&self) -> Vec<Position> {
        self.statuses().filter_map(|status| status.position).collect()
    }

    fn statuses(&self) -> impl Iterator<Item = &Status> {
        self.members.iter().map(|member| &member.status)
    }

    /// Those that have started.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Bot> {
        self.members.iter().map(|member| &member.bot)
    }

    fn failed(&self) -> u64 {
        self.members.iter().filter(|member| member.has_failed).count() as u64
    }

    pub(super) fn tally<T: Transport + ?Sized>(&self, runner: &Runner<T>) -> Tally {
        let macro_totals = self.macros.iter().map(Macro::totals).reduce(|mut sum, totals| {
            sum.add(&totals);
            sum
        });
        Tally {
            bots: self.logins.len() as u64,
            in_world: self.statuses().filter(|status| status.is_in_world).count() as u64,
            failed: self.failed(),
            disconnects: self.statuses().map(|status| u64::from(status.disconnects)).sum(),
            // An empty `sum` of floats is -0.
            metres_walked: self.statuses().fold(0.0, |sum, status| sum + status.metres_walked),
            players_seen: 0,
            threads: 1,
            ticks: runner.ticks().total,
            late_ticks: runner.ticks().late,
            seconds: runner.pool.now().as_secs_f64(),
            round_trips: self.round_trips.clone(),
            answers: self.answers.borrow().clone(),
            macro_totals,
        }
    }

    /// Stops the tasks and logs everyone out. A bot whose logout the server does not confirm was not in the world.
    pub(super) fn finish<T: Transport + ?Sized>(mut self, runner: &mut Runner<T>) -> Outcome {
        for member in &mut self.members {
            member.status = Status::of(&member.bot);
        }
        let mut tally = self.tally(runner);
        let playing: Vec<Bot> = self.iter().filter(|bot| is_in_world(bot)).cloned().collect();
        tally.players_seen = playing.iter().map(|bot| bot.read(players_seen)).sum();
        let has_any_played = self.iter().any(|bot| bot.statistics().has_entered_world);
        for member in &mut self.members {
            member.task = None;
        }
        // Each bot's own ending is looked at below.
        let _ = runner.log_out_all();
        for member in &mut self.members {
            if let Err(failure) = member.bot.check_not_lost() {
                member.has_failed = true;
                self.first_failure.get_or_insert((runner.pool.now(), failure.into()));
            }
        }
        tally.in_world = playing.iter().filter(|bot| bot.check_not_lost().is_ok()).count() as u64;
        tally.failed = self.failed();
        // The logout has ended the requests that were still waiting.
        tally.answers = self.answers.take();
        let have_all_started = self.members.len() == self.logins.len();
        Outcome { tally, first_failure: self.first_failure, have_all_started, has_any_played }
    }
}

fn players_seen(state: GameState<'_>) -> u64 {
    let others = state.objects.iter().filter(|object| object.guid != state.player);
    others.filter(|object| Kind::of(&object.weenie) == Kind::Player).count() as u64
}

fn is_in_world(bot: &Bot) -> bool {
    // One that is passing through a portal counts, or a load test would seem to lose bots all the time.
    bot.is_connected() && !bot.game().is_server_silent()
}
