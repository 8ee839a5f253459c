//! A link or a replay on a thread of its own, so that a slow frame or a dragged window never starves the connection.

use super::{Link, Progress, Replay};
use crate::capture::Recorder;
use crate::game::{Command, Ending, Event, Game, GameState, Phase, TICK};
use crate::world::{Overlay, RenderSnapshot};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, net::SocketAddr, thread::JoinHandle};

/// The game after one of its ticks.
#[derive(Clone)]
#[non_exhaustive]
pub struct Snapshot {
    pub phase: Phase,
    pub sight: Option<RenderSnapshot>,
    pub outlook: Arc<GameState>,
    pub jump_charge: Option<f32>,
    pub overlay: Option<Arc<Overlay>>,
    /// `None` in live play.
    pub replay: Option<Progress>,
}

impl Snapshot {
    pub fn of(game: &Game) -> Self {
        Self::during(game, None)
    }

    fn during(game: &Game, replay: Option<Progress>) -> Self {
        Self {
            phase: game.phase(),
            sight: game.sight(),
            outlook: Arc::new(game.outlook()),
            jump_charge: game.jump_charge(),
            overlay: game.world().overlay().map(Arc::new),
            replay,
        }
    }
}

/// The last two snapshots, when the later one was taken, and when the next will be.
#[derive(Clone)]
struct Latest {
    earlier: Arc<Snapshot>,
    later: Arc<Snapshot>,
    taken: Instant,
    period: Duration,
}

enum Request {
    Command(Command),
    Speed(f32),
}

/// The game's thread's ends of the channels.
pub(crate) struct Mailbox {
    requests: Receiver<Request>,
    events: Sender<Event>,
    latest: Arc<Mutex<Latest>>,
}

impl Mailbox {
    pub(crate) fn publish(&self, game: &mut Game, replay: Option<Progress>, period: Duration) {
        let later = Arc::new(Snapshot::during(game, replay));
        {
            let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
            *latest = Latest { earlier: latest.later.clone(), later, taken: Instant::now(), period };
        }
        std::iter::from_fn(|| game.poll_event()).for_each(|event| self.post(event));
    }

    pub(crate) fn post(&self, event: Event) {
        let _ = self.events.send(event);
    }

    /// Passes on the commands that have come, and then `None` if the session has been dropped.
    pub(crate) fn deliver(&self, mut obey: impl FnMut(Option<Command>)) {
        loop {
            match self.requests.try_recv() {
                Ok(Request::Command(command)) => obey(Some(command)),
                Ok(Request::Speed(_)) => {}
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => return obey(None),
            }
        }
    }
}

/// Dropping it tells the server that we are gone, without waiting for a log-out.
pub struct Session {
    requests: Option<Sender<Request>>,
    events: Receiver<Event>,
    latest: Arc<Mutex<Latest>>,
    thread: Option<JoinHandle<()>>,
}

impl Session {
    pub const SLOWEST: f32 = 1.0 / 16.0;
    pub const FASTEST: f32 = 64.0;

    /// The game's clock must have been started at zero.
    pub fn start(game: Game, server: SocketAddr, recorder: Option<Recorder>) -> io::Result<Self> {
        let (runtime, first) = (super::runtime()?, Snapshot::of(&game));
        let link = runtime.block_on(Link::open(game, server, recorder))?;
        Self::spawn(first, move |mailbox| runtime.block_on(drive(link, &mailbox)))
    }

    /// It stays on the last frame until it is told to log out.
    pub fn replay(replay: Replay) -> io::Result<Self> {
        Self::spawn(Snapshot::during(&replay.game, Some(replay.progress())), move |mailbox| play_back(replay, &mailbox))
    }

    pub(crate) fn spawn(first: Snapshot, run: impl FnOnce(Mailbox) + Send + 'static) -> io::Result<Self> {
        let first = Arc::new(first);
        let latest =
            Arc::new(Mutex::new(Latest { earlier: first.clone(), later: first, taken: Instant::now(), period: TICK }));
        let ((requests, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let mailbox = Mailbox { requests: inbox, events: outbox, latest: latest.clone() };
        let last_words = mailbox.events.clone();
        let thread = std::thread::Builder::new().name("game".into()).spawn(move || {
            if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(mailbox))).is_err() {
                let _ = last_words.send(Event::Ended(Ending::Crashed));
            }
        })?;
        Ok(Self { requests: Some(requests), events, latest, thread: Some(thread) })
    }

    /// Does nothing once the game is over.
    pub fn command(&self, command: Command) {
        self.requests.iter().for_each(|requests| _ = requests.send(Request::Command(command.clone())));
    }

    /// For a replay: 1 is as it was played, and 0 pauses it.
    pub fn set_speed(&self, speed: f32) {
        self.requests.iter().for_each(|requests| _ = requests.send(Request::Speed(speed)));
    }

    pub fn poll_event(&self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// Waits for the next event. `None` comes after the last.
    pub fn wait_for_event(&self) -> Option<Event> {
        self.events.recv().ok()
    }

    /// The game as it was one tick ago, blended between two snapshots so that it moves smoothly at any frame rate.
    pub fn snapshot(&self) -> Snapshot {
        let Latest { earlier, later, taken, period } =
            self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut snapshot = Snapshot::clone(&later);
        if let (Some(sight), Some(earlier)) = (&mut snapshot.sight, &earlier.sight) {
            sight.rewind(earlier, taken.elapsed().div_duration_f32(period).min(1.0));
        }
        snapshot
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.requests = None;
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

async fn drive(mut link: Link, mailbox: &Mailbox) {
    loop {
        let is_last = link.game.phase() == Phase::Over;
        link.next_tick().await;
        mailbox.publish(&mut link.game, None, TICK);
        if is_last {
            return;
        }
        mailbox.deliver(|command| match command {
            Some(command) => link.game.command(command),
            None => link.game.end(Ending::LoggedOut),
        });
    }
}

fn play_back(mut replay: Replay, mailbox: &Mailbox) {
    let (mut speed, mut due) = (1.0_f32, Instant::now());
    while replay.game.phase() != Phase::Over {
        match mailbox.requests.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Request::Speed(wanted)) => {
                speed = if wanted > 0.0 { wanted.clamp(Session::SLOWEST, Session::FASTEST) } else { 0.0 };
                due = due.min(Instant::now() + TICK);
            }
            Ok(Request::Command(command)) => replay.game.command(command),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let ticks = speed.ceil();
                let period = if speed > 0.0 { TICK.mul_f32(ticks / speed) } else { TICK };
                if let Err(error) = (0..ticks as u32).try_for_each(|_| replay.next_tick()) {
                    replay.game.end(Ending::BadCapture(error.to_string()));
                }
                let progress = replay.progress();
                mailbox.publish(&mut replay.game, Some(progress), period);
                due = (due + period).max(Instant::now());
            }
        }
    }
    mailbox.publish(&mut replay.game, None, TICK);
}
