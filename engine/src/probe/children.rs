//! The records of held items.

use super::Cursor;
use crate::space::{CellId, Guid};
use std::fmt::{self, Display, Formatter};

/// Why a held item's cell has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Attach,
    /// The parent has changed cell.
    Propagate,
    /// The parent has lost its cell, or let go.
    Withdraw,
    /// The parent or the child has been removed.
    Delete,
    /// The C# client's bots print this for `Attach`.
    HeadlessAttach,
}

impl Cause {
    pub const ALL: [Self; 5] = [Self::Attach, Self::Propagate, Self::Withdraw, Self::Delete, Self::HeadlessAttach];

    /// The word that a probe line has for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Attach => "attach",
            Self::Propagate => "propagate",
            Self::Withdraw => "withdraw",
            Self::Delete => "delete",
            Self::HeadlessAttach => "headless-attach",
        }
    }
}

/// A held item's cell has changed: `[child-cell]`. Cell 0 is none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChildCell {
    pub parent: Guid,
    pub child: Guid,
    pub old: CellId,
    pub new: CellId,
    pub cause: Cause,
}

impl ChildCell {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self {
            parent: Guid(cursor.field("parent=", Cursor::id)),
            child: Guid(cursor.field("child=", Cursor::id)),
            old: CellId(if cursor.take("old=") { cursor.id() } else { 0 }),
            new: CellId(cursor.field("new=", Cursor::id)),
            cause: Cause::ALL[cursor.field("cause=", |cursor| cursor.choice(&Cause::ALL.map(Cause::name)))],
        }
    }
}

impl Display for ChildCell {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { parent, child, old, new, cause } = self;
        write!(f, "[child-cell] parent={parent} child={child} old={old} new={new} cause={}", cause.name())
    }
}

/// An item has come to be held: `equipment: attached`, which has no switch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attached {
    pub child: Guid,
    pub parent: Guid,
    pub location: String,
    pub placement: String,
}

impl Attached {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self {
            child: Guid(cursor.field("child=", Cursor::id)),
            parent: Guid(cursor.field("parent=", Cursor::id)),
            location: cursor.field("location=", Cursor::text),
            placement: cursor.field("placement=", Cursor::text),
        }
    }
}

impl Display for Attached {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { child, parent, location, placement } = self;
        write!(f, "equipment: attached child={child} parent={parent} location={location} placement={placement}")
    }
}

/// The probe of held items has been switched during play: `[child-probe]`. No `[child-cell]` is due while it is off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChildProbeSwitch {
    pub is_on: bool,
}

impl ChildProbeSwitch {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Self {
        Self { is_on: cursor.field("on=", Cursor::truth) }
    }
}

impl Display for ChildProbeSwitch {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "[child-probe] on={}", self.is_on)
    }
}
