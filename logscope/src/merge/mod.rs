//! A capture and the log of the same play, in one order of time.
//!
//! Most logs have no clock, and those that have may be in another zone or sped up. So the two are first read for the
//! events that both tell of, and the log's other lines are placed between those.

mod clock;
mod events;

use crate::packets::{self, Depth, Extent, Step};
use crate::source::{Opened, Source};
use acdream_engine::text::counted;
use anyhow::{Context, bail};
use clock::{Clocks, Reading};
use events::SharedEvents;
use std::io::{BufRead, BufReader, ErrorKind, Read};

/// A longer line is passed on in pieces.
const LONGEST_PIECE: u64 = 64 << 10;

/// A line of the log whose time in the capture is known.
#[derive(Clone, Copy)]
struct Pin {
    line: u64,
    reading: Reading,
    time: f64,
}

/// What comes of reading the two together.
pub(crate) enum Merged<'a> {
    /// The next piece of the log.
    Text(&'a [u8]),
    CompressedDataCut,
    Capture(Step<'a>),
}

/// A log, a line at a time.
struct Lines {
    text: BufReader<Box<dyn Read + Send>>,
    line: Vec<u8>,
    number: u64,
    clocks: Clocks,
    is_cut: bool,
}

impl Lines {
    fn open(log: &Source) -> anyhow::Result<Self> {
        let Opened::Log(text) = log.read(Ok)? else { bail!("{log} is no longer a log") };
        Ok(Self { text: BufReader::new(text), line: Vec::new(), number: 0, clocks: Clocks::default(), is_cut: false })
    }

    /// Says whether there was another.
    fn advance(&mut self) -> anyhow::Result<bool> {
        self.line.clear();
        if !self.is_cut {
            match self.text.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut self.line) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => self.is_cut = true,
                outcome => _ = outcome?,
            }
        }
        self.number += 1;
        self.clocks.read(&self.line);
        Ok(!self.line.is_empty())
    }
}

/// How a log's lines fall among a capture's frames.
pub(crate) struct Plan {
    pub capture: Source,
    pub log: Source,
    /// In order, by both line and time. There is at least one.
    pins: Vec<Pin>,
    is_by_clock_alone: bool,
}

impl Plan {
    /// Reads both files through.
    pub(crate) fn of(files: &[Source]) -> anyhow::Result<Self> {
        const NEEDS: &str = "--merge takes one capture and one log, both in files";
        let [first, second] = files else { bail!(NEEDS) };
        anyhow::ensure!(!first.is_live() && !second.is_live(), NEEDS);
        let (capture, log) = match (first.read(Ok)?, second.read(Ok)?) {
            (Opened::Capture(_), Opened::Log(_)) => (first, second),
            (Opened::Log(_), Opened::Capture(_)) => (second, first),
            _ => bail!(NEEDS),
        };
        let mut events = SharedEvents::default();
        let extent = capture.read(|opened| {
            packets::read(opened.into_capture()?, Depth::Messages, |step| {
                if let Step::Message(message) = &step {
                    events.take_message(message);
                }
                Ok(())
            })
        })?;
        let mut lines = Lines::open(log)?;
        let mut pins = Vec::new();
        let mut by_clock = None;
        while lines.advance().with_context(|| log.to_string())? {
            let pin = |time| Pin { line: lines.number, reading: lines.clocks.reading, time };
            pins.extend(events.take_line(&lines.line).map(pin));
            by_clock = by_clock.or_else(|| {
                let pin = pin(lines.clocks.seconds_since(extent.start)?);
                Some(Pin { reading: Reading { ticks: None, ..pin.reading }, ..pin })
            });
        }
        let is_by_clock_alone = pins.is_empty();
        let pins = if is_by_clock_alone { Vec::from_iter(by_clock) } else { longest_rising_run(&pins) };
        anyhow::ensure!(
            !pins.is_empty(),
            "{log} has no times, and no position, held item or line of chat that is in {capture} too; are they of one play?"
        );
        Ok(Self { capture: capture.clone(), log: log.clone(), pins, is_by_clock_alone })
    }

    /// How sure the order is, as a sentence.
    pub(crate) fn summary(&self) -> String {
        match self.is_by_clock_alone {
            true => "the log and the capture share no event, so they are merged by the log's times alone".into(),
            false => format!("merged by {} that the log and the capture share", counted(self.pins.len(), "event")),
        }
    }

    /// When a line was printed, by the capture's clock.
    fn time_of(&self, line: u64, reading: Reading) -> f64 {
        let next = self.pins.partition_point(|pin| pin.line < line);
        match (next.checked_sub(1).map(|index| self.pins[index]), self.pins.get(next)) {
            (_, Some(after)) if after.line == line => after.time,
            (Some(before), Some(after)) => {
                let by_clock = reading.since(before.reading).zip(after.reading.since(before.reading));
                let by_line = (line - before.line) as f64 / (after.line - before.line) as f64;
                let share = by_clock.filter(|(_, whole)| *whole > 0.0).map_or(by_line, |(part, whole)| part / whole);
                before.time + share.clamp(0.0, 1.0) * (after.time - before.time)
            }
            (Some(last), None) => last.time + reading.since(last.reading).unwrap_or(0.0),
            // With no clock yet, it is of the program's start.
            (None, Some(first)) => first.reading.since(reading).map_or(f64::MIN, |seconds| first.time - seconds),
            (None, None) => f64::MIN,
        }
    }

    /// Goes through both. Each keeps its own order.
    pub(crate) fn read(
        &self,
        depth: Depth,
        mut take: impl FnMut(Merged<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<Extent> {
        let mut lines = Lines::open(&self.log)?;
        let mut has_line = lines.advance()?;
        let mut give_until = |time: f64, take: &mut dyn FnMut(Merged<'_>) -> anyhow::Result<()>| {
            while has_line && self.time_of(lines.number, lines.clocks.reading) < time {
                take(Merged::Text(&lines.line))?;
                has_line = lines.advance()?;
            }
            anyhow::Ok(())
        };
        let capture = self.capture.read(Opened::into_capture)?;
        let extent = packets::read(capture, depth, |step| {
            if let Step::Packet(at, _) | Step::Message(packets::Message { at, .. }) = &step {
                give_until(at.time, &mut take)?;
            }
            take(Merged::Capture(step))
        })?;
        give_until(f64::INFINITY, &mut take)?;
        if lines.is_cut {
            take(Merged::CompressedDataCut)?;
        }
        Ok(extent)
    }
}

/// The most pins whose times do not go back. The others are events that only look alike.
fn longest_rising_run(pins: &[Pin]) -> Vec<Pin> {
    // For each length, the index of the earliest-timed pin that ends a run of it.
    let mut ends: Vec<usize> = Vec::new();
    let mut earlier = Vec::with_capacity(pins.len());
    for (index, pin) in pins.iter().enumerate() {
        let length = ends.partition_point(|end| pins[*end].time <= pin.time);
        earlier.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |index| earlier[*index]);
    let mut run: Vec<Pin> = backwards.map(|index| pins[index]).collect();
    run.reverse();
    run
}
