//! Goes through a capture's packets and messages.

use super::Message;
use acdream_engine::capture::analysis::Moment;
use acdream_engine::capture::{Capture, CapturedPacket, Losses, MessageOrder, Tap};
use acdream_engine::wire::printable;
use rustc_hash::FxHashMap;
use std::time::Duration;

/// Whether a capture is read for its packets as well as its messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Messages,
    Packets,
}

/// What comes of reading a capture. Packets and messages are lent, as they are too large to be moved for nothing.
pub(crate) enum Step<'a> {
    /// It comes before the messages that it completes.
    Packet(Moment, &'a CapturedPacket),
    Message(&'a Message),
    /// The next frame may be long in coming, or there is none. The function counts what the capture lacks so far.
    Pause(&'a dyn Fn() -> Losses),
}

/// What is known of a capture once it has been read.
pub(crate) struct Extent {
    /// The time of its first frame, since 1970.
    pub start: Duration,
    pub last: Moment,
    pub losses: Losses,
}

impl Extent {
    /// `file` is its name, if there are several.
    pub(crate) fn warn_of_losses(&self, file: Option<&str>) {
        if let Some(warning) = self.losses.warning() {
            let file = file.map(|file| format!("{}: ", printable(file))).unwrap_or_default();
            tracing::warn!("{file}{warning}");
        }
    }
}

/// Goes through a capture in order of completion.
pub(crate) fn read(
    mut capture: Capture,
    depth: Depth,
    mut take: impl FnMut(Step<'_>) -> anyhow::Result<()>,
) -> anyhow::Result<Extent> {
    let tap = Tap::new(MessageOrder::Completion);
    let mut tap = if depth == Depth::Packets { tap.keeping_packets() } else { tap };
    let mut players = FxHashMap::default();
    let mut start = None;
    let mut at = Moment::default();
    let mut has_game = false;
    while let Some(frame) = capture.next() {
        let frame = frame?;
        let time = frame.time.saturating_sub(*start.get_or_insert(frame.time));
        at = Moment { frame: frame.number, time: time.as_micros() as f64 / 1e6 };
        let messages = frame.datagram.map(|datagram| tap.handle_datagram(time, &datagram)).unwrap_or_default();
        for packet in tap.take_packets() {
            take(Step::Packet(at, &packet))?;
            has_game = true;
        }
        for heard in messages {
            let mut message = Message { at, player: None, decoded: heard.decode() };
            message.find_player(&mut players);
            take(Step::Message(&message))?;
            has_game = true;
        }
        if !capture.is_frame_at_hand() {
            take(Step::Pause(&|| Losses::of(&capture, &tap)))?;
        }
    }
    if !has_game {
        return Err(capture.why_no_messages(&tap).into());
    }
    let losses = Losses::of(&capture, &tap);
    take(Step::Pause(&|| losses))?;
    Ok(Extent { start: start.unwrap_or_default(), last: at, losses })
}
