//! A link on a thread of its own, so that a slow frame or a dragged window never starves the connection.

use super::Link;
use crate::game::{Command, Ending, Event, Game, Phase, TICK};
use crate::world::{Overlay, Sight};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, net::SocketAddr, thread::JoinHandle, time::Instant};

/// The game after one of its ticks.
#[derive(Clone)]
#[non_exhaustive]
pub struct Snapshot {
    pub phase: Phase,
    pub sight: Option<Sight>,
    pub jump_charge: Option<f32>,
    pub overlay: Option<Arc<Overlay>>,
}

/// The last two snapshots, and when the later one was taken.
type Latest = (Arc<Snapshot>, Arc<Snapshot>, Instant);

/// Dropping it tells the server that we are gone, without waiting for a log-out.
pub struct Session {
    commands: Option<Sender<Command>>,
    events: Receiver<Event>,
    latest: Arc<Mutex<Latest>>,
    thread: Option<JoinHandle<()>>,
}

impl Session {
    /// The game's clock must have been started at zero.
    pub fn start(game: Game, server: SocketAddr) -> io::Result<Self> {
        let runtime = super::runtime()?;
        let first = Arc::new(snapshot(&game));
        let latest = Arc::new(Mutex::new((first.clone(), first, Instant::now())));
        let link = runtime.block_on(Link::open(game, server))?;
        let ((commands, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let shared = latest.clone();
        let thread = std::thread::Builder::new().name("game".into());
        let thread = thread.spawn(move || runtime.block_on(drive(link, &inbox, &outbox, &shared)))?;
        Ok(Self { commands: Some(commands), events, latest, thread: Some(thread) })
    }

    /// Does nothing once the game is over.
    pub fn command(&self, command: Command) {
        self.commands.iter().for_each(|commands| _ = commands.send(command.clone()));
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
        let (earlier, later, taken) = self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut snapshot = Snapshot::clone(&later);
        if let (Some(sight), Some(earlier)) = (&mut snapshot.sight, &earlier.sight) {
            sight.rewind(earlier, taken.elapsed().div_duration_f32(TICK).min(1.0));
        }
        snapshot
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.commands = None;
        self.thread.take().into_iter().for_each(|thread| _ = thread.join());
    }
}

fn snapshot(game: &Game) -> Snapshot {
    Snapshot {
        phase: game.phase(),
        sight: game.world().sight(),
        jump_charge: game.jump_charge(),
        overlay: game.world().overlay().map(Arc::new),
    }
}

async fn drive(mut link: Link, inbox: &Receiver<Command>, outbox: &Sender<Event>, latest: &Mutex<Latest>) {
    loop {
        let is_last = link.game.phase() == Phase::Over;
        link.next_tick().await;
        let taken = Arc::new(snapshot(&link.game));
        {
            let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
            *latest = (latest.1.clone(), taken, Instant::now());
        }
        std::iter::from_fn(|| link.game.poll_event()).for_each(|event| _ = outbox.send(event));
        if is_last {
            return;
        }
        loop {
            match inbox.try_recv() {
                Ok(command) => link.game.command(command),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => break link.game.end(Ending::LoggedOut),
            }
        }
    }
}
