//! Deals a swarm's bots out to threads, each with a runner of its own, and adds up what they do.

use super::bots::{Activity, Bots, DueLogin, Outcome};
use super::summary::to_hundredths;
use super::tally::{Answers, Tally};
use crate::setup::SetupPlan;
use acdream_engine::driver::{Failure, Login};
use acdream_engine::game::Event;
use acdream_engine::script::ScriptError;
use acdream_engine::space::Position;
use anyhow::Context;
use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Fewer bots than this leave a thread idle nearly all the time.
const BOTS_FOR_A_THREAD: usize = 50;
/// How often the figures are gathered, by the machine's clock.
const REFRESH: Duration = Duration::from_millis(250);
/// As much as a program's main thread has on Linux, so that a script may go as deep as under `botctl run`.
const STACK_BYTES: usize = 8 << 20;

/// One thread for each core that the process may use, as far as there are bots to keep them busy.
pub(super) fn usual_thread_count(bots: usize) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    cores.min(bots.div_ceil(BOTS_FOR_A_THREAD))
}

pub(super) struct SwarmPlan {
    pub logins: Vec<Login>,
    pub activity: Activity,
    /// Logins a second.
    pub ramp: f64,
    /// Counted from the first login.
    pub duration: Option<Duration>,
    /// Hears the events that are for people to read, with their accounts.
    pub log: Log,
}

pub(super) type Log = Arc<dyn Fn(&str, &Event) + Send + Sync>;

/// A swarm, or one thread's part of it, at a moment of play.
#[derive(Default)]
pub(super) struct Progress {
    pub tally: Tally,
    pub positions: Vec<Position>,
}

/// What the threads of a swarm share.
struct Swarm {
    plan: SwarmPlan,
    interrupt: Arc<AtomicBool>,
    /// How many threads have bots that are not done. All stay in the world until none has, as they may need each other.
    busy_threads: AtomicUsize,
    /// The latest of each thread.
    progress: Vec<Mutex<Progress>>,
}

/// Stops the other threads if its own ends early, as they would wait for it for ever.
struct StopOthers<'a>(&'a AtomicBool);

impl Drop for StopOthers<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// A swarm that has been played to its end.
pub(super) struct Played {
    pub tally: Tally,
    pub was_interrupted: bool,
    pub result: anyhow::Result<()>,
}

/// Plays with a thread for each setup. `watch` is shown the whole now and then, and says whether to go on. It is dropped
/// when the bots begin to log out.
pub(super) fn play(
    plan: SwarmPlan,
    setups: Vec<SetupPlan>,
    mut watch: impl FnMut(&Progress) -> bool,
) -> anyhow::Result<Played> {
    let swarm = &Swarm {
        plan,
        interrupt: setups[0].interrupt.clone(),
        busy_threads: AtomicUsize::new(setups.len()),
        progress: setups.iter().map(|_| Mutex::default()).collect(),
    };
    thread::scope(|scope| {
        let _stop_others = StopOthers(&swarm.interrupt);
        // Nothing is ever sent. The channel closes when the last thread has stopped playing.
        let (playing, all_playing) = mpsc::channel();
        let mut threads = Vec::new();
        for (place, setup) in setups.into_iter().enumerate() {
            let playing = playing.clone();
            let builder = thread::Builder::new().name(format!("swarm {place}")).stack_size(STACK_BYTES);
            let thread = builder.spawn_scoped(scope, move || swarm.play_part(place, setup, playing));
            threads.push(thread.context("cannot start a thread; ask for fewer with --threads")?);
        }
        drop(playing);
        while all_playing.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
            if !watch(&swarm.progress()) {
                swarm.interrupt.store(true, Ordering::Relaxed);
            }
        }
        drop(watch);
        let was_interrupted = swarm.interrupt.load(Ordering::Relaxed);
        let joined =
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Ok(swarm.conclude(joined.collect::<anyhow::Result<_>>()?, was_interrupted))
    })
}

/// What one thread has come to.
struct Part {
    outcome: Outcome,
    plugins: Result<(), ScriptError>,
}

impl Swarm {
    fn play_part(&self, place: usize, setup: SetupPlan, playing: Sender<()>) -> anyhow::Result<Part> {
        let stop_others = StopOthers(&self.interrupt);
        let answers = Rc::<RefCell<Answers>>::default();
        let mut bots = Bots::new(self.logins_of(place), self.plan.activity.clone(), answers.clone());
        let log = self.plan.log.clone();
        let mut setup = setup.start(move |account, event| match event {
            Event::Answered(answer) => answers.borrow_mut().record(*answer),
            _ if event.is_logged() => log(account, event),
            _ => {}
        })?;
        let runner = &mut setup.runner;
        let mut is_busy = true;
        let mut next_refresh = Instant::now();
        loop {
            bots.tick(runner);
            if is_busy && !bots.have_work() {
                is_busy = false;
                self.busy_threads.fetch_sub(1, Ordering::Relaxed);
            }
            let is_time_up = self.plan.duration.is_some_and(|duration| runner.pool.now() >= duration);
            if is_time_up || runner.is_interrupted() || self.busy_threads.load(Ordering::Relaxed) == 0 {
                break;
            }
            if Instant::now() >= next_refresh {
                next_refresh = Instant::now() + REFRESH;
                let progress = Progress { tally: bots.tally(runner), positions: bots.positions() };
                *self.progress[place].lock().unwrap_or_else(PoisonError::into_inner) = progress;
            }
        }
        // The others are about to stop for the same reason.
        std::mem::forget(stop_others);
        drop(playing);
        Ok(Part { outcome: bots.finish(runner), plugins: setup.hosting.check() })
    }

    /// The threads take the accounts in turn, so that they log in at the same times however many threads there are.
    fn logins_of(&self, place: usize) -> Vec<DueLogin> {
        let own = self.plan.logins.iter().enumerate().skip(place).step_by(self.progress.len());
        own.map(|(index, login)| DueLogin { login: login.clone(), seconds: index as f64 / self.plan.ramp }).collect()
    }

    fn progress(&self) -> Progress {
        let mut whole = Progress::default();
        for part in &self.progress {
            let part = part.lock().unwrap_or_else(PoisonError::into_inner);
            whole.tally.add(&part.tally);
            whole.positions.extend(&part.positions);
        }
        whole
    }

    fn conclude(&self, parts: Vec<Part>, was_interrupted: bool) -> Played {
        let mut tally = Tally::default();
        for part in &parts {
            tally.add(&part.outcome.tally);
        }
        let have_all_started = parts.iter().all(|part| part.outcome.have_all_started);
        let has_any_played = parts.iter().any(|part| part.outcome.has_any_played);
        let (failures, plugins): (Vec<_>, Vec<_>) =
            parts.into_iter().map(|part| (part.outcome.first_failure, part.plugins)).unzip();
        let timed_out = |what| Err(Failure::TimedOut { seconds: to_hundredths(tally.seconds), what }.into());
        let result = match failures.into_iter().flatten().min_by_key(|(time, _)| *time) {
            Some((_, failure)) => {
                Err(failure).context(format!("{} of {} bots failed, the first with", tally.failed, tally.bots))
            }
            None if !was_interrupted && !have_all_started => timed_out("every bot to start"),
            None if !was_interrupted && !has_any_played => timed_out("any bot to enter the world"),
            None => plugins.into_iter().collect::<Result<(), _>>().map_err(Into::into),
        };
        Played { tally, was_interrupted, result }
    }
}
