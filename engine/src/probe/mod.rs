//! Probes: lines that explain what the engine did, in the forms that the C# client's design gave them.
//!
//! Each record prints and parses. Parsing also takes the forms that the released C# client printed.

mod blockers;
mod children;
mod collision;
mod cursor;
mod fields;
mod movement;
mod numbers;
mod script_events;
mod scripts;
mod sharing;
mod switches;
#[cfg(test)]
mod tests;
mod trees;
mod usual_step;

pub use fields::{Field, fields, is_printed_key};
pub use sharing::{AtTick, BotNumber, OfBot};
pub use switches::{ProbeSwitch, Probes};
pub use {blockers::*, children::*, collision::*, movement::*, script_events::*, scripts::*, trees::*};

use cursor::Cursor;
use glam::Vec3;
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

/// `(x,y,z)`, with the formatter's width and precision for each.
pub struct Triple(pub Vec3);

impl Display for Triple {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (before, number) in ["(", ",", ","].into_iter().zip(self.0.to_array()) {
            f.write_str(before)?;
            (number + 0.0).fmt(f)?;
        }
        f.write_str(")")
    }
}
