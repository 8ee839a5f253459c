//! A runner with one seat, or a replay, on a thread of its own. A slow frame or a dragged window then never starves
//! the connection.

use super::{Bot, BotPool, Login, Replay, Runner, Seek, Settings, Snapshot, Sockets, Task, poll_once};
use crate::capture::Recorder;
use crate::game::{Command, Ending, Event, Game, PatchedDats, Phase, TICK};
use std::cell::RefCell;
use std::io;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A replay that is on its way to another moment looks for new requests after this many ticks.
const TICKS_OF_A_SEEK_STEP: u32 = 300;

/// The last two snapshots, when the later one was taken, and how long it is until the next.
#[derive(Clone)]
struct Latest {
    earlier: Arc<Snapshot>,
    later: Arc<Snapshot>,
    taken: Instant,
    period: Duration,
    /// The moment that a replay has been asked to go to, until it is there.
    sought: Option<Duration>,
}

fn lock(latest: &Mutex<Latest>) -> MutexGuard<'_, Latest> {
    latest.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a task on the game's thread, where the bot is.
type TaskMaker = Box<dyn FnOnce(BotPool, Bot) -> Task<()> + Send>;

enum Request {
    Command(Command),
    Speed(f32),
    /// [`Latest::sought`] has changed.
    Seek,
    Task(TaskMaker),
}

/// The game's thread's ends of the channels.
struct Mailbox {
    requests: Receiver<Request>,
    events: Sender<Event>,
    latest: Arc<Mutex<Latest>>,
}

impl Mailbox {
    /// The snapshot goes first, so that whoever hears an event finds it in the state.
    fn publish(&self, snapshot: Snapshot, period: Duration, events: impl IntoIterator<Item = Event>) {
        let mut latest = lock(&self.latest);
        latest.earlier = std::mem::replace(&mut latest.later, Arc::new(snapshot));
        latest.taken = Instant::now();
        latest.period = period;
        drop(latest);
        for event in events {
            let _ = self.events.send(event);
        }
    }
}

/// A game on its own thread. Dropping it tells the server that we are gone, without waiting for a log-out.
pub struct Session {
    requests: Option<Sender<Request>>,
    events: Receiver<Event>,
    latest: Arc<Mutex<Latest>>,
    thread: Option<JoinHandle<()>>,
}

impl Session {
    /// The least speed of a replay that is not paused.
    pub const SLOWEST: f32 = 1.0 / 16.0;
    /// The greatest speed of a replay.
    pub const FASTEST: f32 = 64.0;

    /// Logs in to a server. The session ends with its first game.
    pub fn start(
        dats: impl Into<PatchedDats>,
        login: Login,
        server: SocketAddr,
        recorder: Option<Recorder>,
    ) -> io::Result<Self> {
        let dats = dats.into();
        let first = Game::new(dats.clone(), login.credentials.clone(), login.character.clone(), Duration::ZERO);
        let sockets = Sockets::new(server)?;
        Self::spawn_thread(Snapshot::of(&first), move |mailbox| play(dats, login, sockets, recorder, &mailbox))
    }

    /// Plays a capture. It stays on the last frame until it is told to log out.
    pub fn replay(replay: Replay) -> io::Result<Self> {
        Self::spawn_thread(Snapshot::of_replay(&replay), move |mailbox| play_back(replay, &mailbox))
    }

    fn spawn_thread(first: Snapshot, run: impl FnOnce(Mailbox) + Send + 'static) -> io::Result<Self> {
        let first = Arc::new(first);
        let latest = Latest { earlier: first.clone(), later: first, taken: Instant::now(), period: TICK, sought: None };
        let latest = Arc::new(Mutex::new(latest));
        let (request_sender, requests) = mpsc::channel();
        let (event_sender, events) = mpsc::channel();
        let mailbox = Mailbox { requests, events: event_sender.clone(), latest: latest.clone() };
        let thread = std::thread::Builder::new().name("game".into()).spawn(move || {
            if catch_unwind(AssertUnwindSafe(|| run(mailbox))).is_err() {
                let _ = event_sender.send(Event::Ended(Ending::Crashed));
            }
        })?;
        Ok(Self { requests: Some(request_sender), events, latest, thread: Some(thread) })
    }

    fn request(&self, request: Request) {
        if let Some(requests) = &self.requests {
            let _ = requests.send(request);
        }
    }

    /// Its result comes as an [`Event::Finished`], unless the game is over.
    pub fn command(&self, command: Command) {
        self.request(Request::Command(command));
    }

    /// Runs a task beside the player, such as a script, until it ends. A replay runs none.
    pub fn spawn(&self, make_task: impl FnOnce(BotPool, Bot) -> Task<()> + Send + 'static) {
        self.request(Request::Task(Box::new(make_task)));
    }

    /// See [`BotPool::keep_script_data_in`]. Call it before any script is started.
    pub fn keep_script_data_in(&self, folder: std::path::PathBuf) {
        self.spawn(|pool, _| {
            pool.keep_script_data_in(folder);
            Box::pin(async {})
        });
    }

    /// For a replay: 1 is as it was played, and 0 pauses it.
    pub fn set_speed(&self, speed: f32) {
        self.request(Request::Speed(speed));
    }

    /// For a replay: goes to a moment of it. Snapshots stay as they are until it is there.
    pub fn seek(&self, time: Duration) {
        lock(&self.latest).sought = Some(time);
        self.request(Request::Seek);
    }

    /// The next event, if one has come.
    pub fn poll_event(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// Waits for the next event. `None` comes after the last.
    pub fn wait_for_event(&self) -> Option<Event> {
        self.events.recv().ok()
    }

    /// The game as it was one tick ago, blended between two snapshots so that it moves smoothly at any frame rate.
    pub fn snapshot(&self) -> Snapshot {
        let latest = lock(&self.latest).clone();
        let share = latest.taken.elapsed().div_duration_f32(latest.period).min(1.0);
        let mut snapshot = latest.later.blended_from(&latest.earlier, share);
        if let Some(progress) = &mut snapshot.replay {
            progress.sought = latest.sought;
        }
        snapshot
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.requests = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn play(dats: PatchedDats, login: Login, sockets: Sockets, recorder: Option<Recorder>, mailbox: &Mailbox) {
    let events = Rc::new(RefCell::new(Vec::new()));
    // What a script prints is shown in the chat, even if it is about another bot that the script has logged in.
    let script_lines = events.clone();
    let settings = Settings { retries: 0, is_unattended: false, ..Settings::default() };
    let pool = BotPool::new(dats.clone(), settings, move |_, event| {
        script_lines.borrow_mut().extend(event.as_notice().map(Event::Chat));
    });
    let player = pool.add(login);
    let own_events = events.clone();
    player.observe(move |event| {
        if event.as_notice().is_none() {
            own_events.borrow_mut().push(event.clone());
        }
    });
    let mut runner = Runner::new(pool.clone(), Box::new(sockets));
    runner.recorder = recorder;

    let mut tasks: Vec<Task<()>> = Vec::new();
    while player.ending().is_none() {
        runner.wait_for_tick();
        loop {
            match mailbox.requests.try_recv() {
                Ok(Request::Command(command)) => player.submit_for_player(command),
                Ok(Request::Task(make_task)) => tasks.push(make_task(pool.clone(), player.clone())),
                Ok(Request::Speed(_) | Request::Seek) => {}
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => break player.state_mut().game.end(Ending::LoggedOut),
            }
        }
        runner.tick_games();
        tasks.extend(pool.shared.spawned.take());
        tasks.retain_mut(|task| poll_once(task.as_mut()).is_pending());
        mailbox.publish(Snapshot::of(&player.game()), TICK, events.take());
    }
    drop(tasks);
    for bot in pool.bots.borrow().iter() {
        bot.state_mut().game.end(Ending::LoggedOut);
    }
    runner.tick();
    dats.flush();
}

fn play_back(mut replay: Replay, mailbox: &Mailbox) {
    let mut speed = 1.0_f32;
    let mut due = Instant::now();
    let mut seek = Seek::default();
    let publish = |replay: &mut Replay, period| {
        let snapshot = Snapshot::of_replay(replay);
        mailbox.publish(snapshot, period, std::iter::from_fn(|| replay.game.poll_event()));
    };
    while replay.game.phase() != Phase::Over {
        let sought = lock(&mailbox.latest).sought;
        match mailbox.requests.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Request::Speed(wanted)) => {
                speed = if wanted > 0.0 { wanted.clamp(Session::SLOWEST, Session::FASTEST) } else { 0.0 };
                due = due.min(Instant::now() + TICK);
            }
            Ok(Request::Seek) => due = Instant::now(),
            // Keys fly the camera in a replay, so there is no call to refuse each press aloud.
            Ok(Request::Command(command)) => {
                let _ = replay.game.command(command);
            }
            Ok(Request::Task(_)) => {}
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) if let Some(time) = sought => {
                match seek.advance(&mut replay, time, TICKS_OF_A_SEEK_STEP) {
                    Ok(false) => {}
                    Ok(true) => {
                        // With two snapshots of the new moment, nothing glides there from the old one.
                        publish(&mut replay, TICK);
                        publish(&mut replay, TICK);
                        lock(&mailbox.latest).sought.take_if(|sought| *sought == time);
                        due = Instant::now() + TICK;
                    }
                    Err(error) => replay.game.end(Ending::BadCapture(error.to_string())),
                }
            }
            Err(RecvTimeoutError::Timeout) => {
                let ticks = speed.ceil();
                let period = if speed > 0.0 { TICK.mul_f32(ticks / speed) } else { TICK };
                if let Err(error) = (0..ticks as u32).try_for_each(|_| replay.next_tick()) {
                    replay.game.end(Ending::BadCapture(error.to_string()));
                }
                publish(&mut replay, period);
                due = (due + period).max(Instant::now());
            }
        }
    }
    publish(&mut replay, TICK);
}
