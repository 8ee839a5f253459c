//! Takes a replay to another moment. A game cannot be undone, so going back plays it again from the beginning.

use super::Replay;
use crate::capture::CaptureError;
use crate::game::TICK;
use std::time::Duration;

/// A replay's way to a moment. It is made in steps, so that the moment can change while a timeline is dragged.
#[derive(Default)]
pub struct Seek {
    /// The replay that was rewound. It keeps the land and the models loaded until its successor has them too.
    outgoing: Option<Replay>,
}

impl Seek {
    /// Plays at most so many ticks towards `time`, and returns whether it has been reached. The events on the way are
    /// dropped. A replay that cannot be rewound goes only forwards.
    pub fn advance(&mut self, replay: &mut Replay, time: Duration, ticks: u32) -> Result<bool, CaptureError> {
        if replay.progress().time >= time + TICK
            && let Some(rewound) = replay.rewound()?
        {
            let passed = std::mem::replace(replay, rewound);
            self.outgoing.get_or_insert(passed);
        }
        for _ in 0..ticks {
            if replay.progress().is_over || replay.progress().time >= time {
                self.outgoing = None;
                return Ok(true);
            }
            replay.next_tick()?;
            while replay.game.poll_event().is_some() {}
        }
        Ok(false)
    }
}
