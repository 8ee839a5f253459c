//! A capture in the place of a socket.

use crate::capture::{
    Capture, CaptureError, CapturedFrame, CapturedMessage, ConnectionNumber, Direction, Losses, MessageOrder, Tap,
};
use crate::game::{Game, PatchedDats, TICK};
use std::path::{Path, PathBuf};
use std::{net::SocketAddr, time::Duration};

/// A longer silence is cut to this, which is enough for the world to settle.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// A client that is still there sends something more often than this.
const GONE_AFTER: Duration = Duration::from_secs(5);

/// How far a replay has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    pub frame: u64,
    pub time: Duration,
    /// How long the whole replay is. Only one that can be rewound knows.
    pub length: Option<Duration>,
    /// The moment that a [`Session`](super::Session) is on its way to.
    pub sought: Option<Duration>,
    pub is_over: bool,
    /// How many messages the game has been given.
    pub messages: u64,
    /// How many messages were passed over, as they are of connections other than the one that is followed.
    pub messages_of_others: u64,
    /// What the capture lacks. Gaps that a later frame might fill are counted only at the end.
    pub losses: Losses,
}

fn pause_between(earlier: Duration, later: Duration) -> Duration {
    later.saturating_sub(earlier).min(LONGEST_PAUSE)
}

/// How long a capture takes to play, as far as it can be read.
fn length_of(capture: Capture) -> Duration {
    let mut length = Duration::ZERO;
    let mut previous = None;
    for frame in capture.map_while(Result::ok) {
        length += pause_between(previous.unwrap_or(frame.time), frame.time);
        previous = Some(frame.time);
    }
    length
}

/// Plays one player's connection to a game: the first to enter the world, and when it has gone, the next.
pub struct Replay {
    pub game: Game,
    dats: PatchedDats,
    /// The file that the capture can be read from again.
    path: Option<PathBuf>,
    capture: Capture,
    tap: Tap,
    last_frame: u64,
    following: Option<SocketAddr>,
    chosen: Option<ConnectionNumber>,
    /// The next frame, and when it is due on the game's clock.
    next: Option<(CapturedFrame, Duration)>,
    progress: Progress,
}

impl Replay {
    /// With `until`, it ends right after that frame.
    pub fn new(dats: impl Into<PatchedDats>, mut capture: Capture, until: Option<u64>) -> Result<Self, CaptureError> {
        let dats = dats.into();
        Ok(Self {
            game: Game::spectating(dats.clone()),
            dats,
            path: None,
            next: capture.next().transpose()?.map(|frame| (frame, Duration::ZERO)),
            capture,
            tap: Tap::new(MessageOrder::Delivery),
            last_frame: until.unwrap_or(u64::MAX),
            following: None,
            chosen: None,
            progress: Progress::default(),
        })
    }

    /// Opens a capture that can be rewound, unless it comes from a pipe.
    pub fn open(dats: impl Into<PatchedDats>, path: &Path) -> Result<Self, CaptureError> {
        let mut replay = Self::new(dats, Capture::open(path)?, None)?;
        if path != "-" && path.is_file() {
            replay.progress.length = Some(length_of(Capture::open(path)?));
            replay.path = Some(path.into());
        }
        Ok(replay)
    }

    /// The same replay at its beginning, or `None` if it cannot be rewound.
    pub fn rewound(&self) -> Result<Option<Self>, CaptureError> {
        let Some(path) = &self.path else { return Ok(None) };
        let mut replay = Self::new(self.dats.clone(), Capture::open(path)?, None)?.of_connection(self.chosen);
        replay.path = Some(path.clone());
        replay.progress.length = self.progress.length;
        replay.game.watch_like(&self.game);
        Ok(Some(replay))
    }

    /// Follows only the client of this connection, from its first message on, if one is given.
    pub fn of_connection(self, chosen: Option<ConnectionNumber>) -> Self {
        Self { chosen, ..self }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Plays one [`TICK`] of the capture. Drain the game's events after it. The last logs a warning if the capture is not
    /// whole.
    pub fn next_tick(&mut self) -> Result<(), CaptureError> {
        if self.progress.is_over {
            return Ok(());
        }
        self.progress.time += TICK;
        self.game.tick(self.progress.time);
        while self.progress.frame < self.last_frame
            && let Some((frame, due)) = self.next.take_if(|(_, due)| *due <= self.progress.time)
        {
            self.progress.frame = frame.number;
            let heard =
                frame.datagram.map(|datagram| self.tap.handle_datagram(frame.time, &datagram)).unwrap_or_default();
            for message in heard.iter() {
                self.deliver(message, frame.time);
            }
            if frame.number < self.last_frame {
                let next = self.capture.next().transpose().inspect_err(|_| self.progress.is_over = true)?;
                self.next = next.map(|next| {
                    let pause = pause_between(frame.time, next.time);
                    (next, due + pause)
                });
            }
        }
        let is_cut_short = self.progress.frame >= self.last_frame;
        self.progress.is_over = is_cut_short || self.next.is_none();
        self.progress.losses = Losses::settled(&self.capture, &self.tap);
        if self.progress.is_over && !is_cut_short {
            self.deliver_the_rest()?;
        }
        if self.progress.is_over {
            self.count_losses();
        }
        Ok(())
    }

    /// Delivers what was waiting for a message that never came.
    fn deliver_the_rest(&mut self) -> Result<(), CaptureError> {
        for message in self.tap.finish() {
            if self.following.is_none_or(|client| client == message.client) {
                self.deliver(&message, Duration::ZERO);
            } else {
                self.progress.messages_of_others += 1;
            }
        }
        match (self.following, self.chosen) {
            (Some(_), _) => Ok(()),
            (None, Some(chosen)) if self.progress.messages_of_others > 0 => Err(CaptureError::NoSuchConnection(chosen)),
            (None, _) => Err(self.capture.why_no_messages(&self.tap)),
        }
    }

    fn count_losses(&mut self) {
        self.progress.losses = Losses::of(&self.capture, &self.tap);
        if let Some(warning) = self.progress.losses.warning() {
            tracing::warn!("{warning}");
        }
    }

    fn deliver(&mut self, message: &CapturedMessage, time: Duration) {
        let is_chosen = |chosen| self.following.map_or(message.connection == chosen, |client| client == message.client);
        if !self.chosen.is_none_or(is_chosen) {
            self.progress.messages_of_others += 1;
            return;
        }
        let following = *self.following.get_or_insert(message.client);
        if following != message.client {
            let is_gone = self.tap.last_heard(following).is_none_or(|heard| time.saturating_sub(heard) > GONE_AFTER);
            let is_entry = message.direction == Direction::ToClient && Game::begins_login(&message.payload);
            if !is_entry || !is_gone && !self.game.is_between_logins() {
                self.progress.messages_of_others += 1;
                return;
            }
            self.following = Some(message.client);
            self.game.overhear_departure();
        }
        self.progress.messages += 1;
        match message.direction {
            Direction::ToClient => self.game.overhear_server(&message.payload),
            Direction::ToServer => self.game.overhear_client(&message.payload),
        }
    }
}
