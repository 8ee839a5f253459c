//! The records of held items.

use crate::space::{CellId, Guid};
use std::fmt::{self, Display, Formatter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Attach,
    /// The parent has changed cell.
    Propagate,
    /// The parent has lost its cell, or let go.
    Withdraw,
    /// The parent or the child has been removed.
    Delete,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::Attach => "attach",
            Self::Propagate => "propagate",
            Self::Withdraw => "withdraw",
            Self::Delete => "delete",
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

impl Display for Attached {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { child, parent, location, placement } = self;
        write!(f, "equipment: attached child={child} parent={parent} location={location} placement={placement}")
    }
}
