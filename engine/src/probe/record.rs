//! A record of any probe, with the tick and the bot that may be added to it.

use super::{Attached, Blocker, BotNumber, CellTransit, ChildCell, ChildProbeSwitch, Contact, Cursor, LocalPlayer};
use super::{ProbeSwitch, Resolve, ScriptEvent, ScriptFailure, Source, TreePath, Visit};
use std::fmt::{self, Display, Formatter};

/// The one tag that has no brackets.
pub const ATTACHED_TAG: &str = "equipment: attached";

/// Anything that a probe says. It prints as one line, or for [`Contact`] and [`TreePath`] as several.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Record {
    Resolve(Resolve),
    Contact(Contact),
    Blocker(Box<Blocker>),
    Source(Source),
    CellTransit(CellTransit),
    TreePath(TreePath),
    /// A line of a [`TreePath`], read by itself.
    Visit(Visit),
    ChildCell(ChildCell),
    Attached(Attached),
    LocalPlayer(LocalPlayer),
    ScriptFailure(ScriptFailure),
    Script(ScriptEvent),
    ChildProbeSwitch(ChildProbeSwitch),
    ProbeSwitch(ProbeSwitch),
    /// Parsing gives the record inside.
    AtTick(AtTick),
    /// Parsing gives the record inside, and [`BotNumber::of_line`] the bot.
    OfBot(OfBot),
}

/// A record as far as it could be read. What is missing or garbled is 0, or NaN if it is a measure.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub record: Record,
    pub is_whole: bool,
}

impl Record {
    /// The record without the tick and the bot that have been added to it.
    pub fn bare(&self) -> &Self {
        match self {
            Self::AtTick(AtTick { record, .. }) | Self::OfBot(OfBot { record, .. }) => record.bare(),
            _ => self,
        }
    }

    /// Whether it belongs to the probe of held items.
    pub fn is_of_children(&self) -> bool {
        matches!(self.bare(), Self::ChildCell(_) | Self::Attached(_) | Self::LocalPlayer(_) | Self::ChildProbeSwitch(_))
    }

    /// Reads a record's text, which begins with its tag. `None` for one that has no type here.
    pub fn parse(text: &[u8]) -> Option<Reading> {
        Self::read(&mut Cursor::new(text))
    }

    /// As [`Self::parse`], but leaves out a polygon's plane and corners, which are half of the numbers in a log.
    #[inline]
    pub fn skim(text: &[u8]) -> Option<Reading> {
        let mut cursor = Cursor::new(text);
        cursor.is_skimming = true;
        Self::read(&mut cursor)
    }

    #[inline]
    fn read(cursor: &mut Cursor<'_>) -> Option<Reading> {
        let record = if cursor.take("[resolve]") {
            Self::Resolve(Resolve::parse(cursor))
        } else if cursor.take("[resolve-bldg]") {
            Self::Contact(Contact::parse(cursor))
        } else if cursor.take("[entity-source]") {
            Self::Source(Source::parse(cursor))
        } else if cursor.take("[cell-transit]") {
            Self::CellTransit(CellTransit::parse(cursor))
        } else if cursor.take("[child-cell]") {
            Self::ChildCell(ChildCell::parse(cursor))
        } else if cursor.take(ATTACHED_TAG) {
            Self::Attached(Attached::parse(cursor))
        } else if cursor.take("[local-player]") {
            Self::LocalPlayer(LocalPlayer::parse(cursor))
        } else if cursor.take("[bsp-query]") {
            Self::TreePath(TreePath::parse(cursor))
        } else if cursor.take("[bsp-node]") {
            Self::Visit(Visit::parse(cursor))
        } else if cursor.take("[pes]") {
            match ScriptFailure::parse(cursor) {
                Some(failure) => Self::ScriptFailure(failure),
                None => Self::Script(ScriptEvent::parse(cursor)?),
            }
        } else if cursor.take("[blocker]") {
            Self::Blocker(Box::new(Blocker::parse(cursor)))
        } else if cursor.take("[probes]") {
            Self::ProbeSwitch(ProbeSwitch::parse(cursor))
        } else if cursor.take("[child-probe]") {
            Self::ChildProbeSwitch(ChildProbeSwitch::parse(cursor))
        } else {
            return None;
        };
        Some(Reading { record, is_whole: cursor.is_whole })
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Resolve(record) => record.fmt(f),
            Self::Contact(record) => record.fmt(f),
            Self::Source(record) => record.fmt(f),
            Self::CellTransit(record) => record.fmt(f),
            Self::TreePath(record) => record.fmt(f),
            Self::Visit(record) => record.fmt(f),
            Self::ChildCell(record) => record.fmt(f),
            Self::Attached(record) => record.fmt(f),
            Self::LocalPlayer(record) => record.fmt(f),
            Self::ScriptFailure(record) => record.fmt(f),
            Self::ChildProbeSwitch(record) => record.fmt(f),
            Self::Blocker(record) => record.fmt(f),
            Self::Script(record) => record.fmt(f),
            Self::ProbeSwitch(record) => record.fmt(f),
            Self::AtTick(record) => record.fmt(f),
            Self::OfBot(record) => record.fmt(f),
        }
    }
}

/// A record of one bot among several. Each of its lines that has a tag gains `bot=N` as its last field.
#[derive(Debug, Clone, PartialEq)]
pub struct OfBot {
    pub bot: BotNumber,
    pub record: Box<Record>,
}

impl Display for OfBot {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_with_field(f, &self.record, format_args!("{}{}", BotNumber::KEY, self.bot.0))
    }
}

/// A record with the tick of the physics in which it was made. Each of its lines that has a tag gains `tick=N`.
#[derive(Debug, Clone, PartialEq)]
pub struct AtTick {
    pub tick: u64,
    pub record: Box<Record>,
}

impl Display for AtTick {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_with_field(f, &self.record, format_args!(" tick={}", self.tick))
    }
}

fn write_with_field(f: &mut Formatter<'_>, record: &Record, field: fmt::Arguments<'_>) -> fmt::Result {
    for (index, line) in record.to_string().split('\n').enumerate() {
        if index > 0 {
            f.write_str("\n")?;
        }
        f.write_str(line)?;
        if !line.starts_with(' ') {
            f.write_fmt(field)?;
        }
    }
    Ok(())
}
