//! The records of physics scripts that could not be played.

use super::Cursor;
use crate::space::EntityId;
use std::fmt::{self, Display, Formatter};

/// A script that could not be played: `[pes] missing/empty` or `[pes] load failed`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ScriptFailure {
    Missing { script: u32, owner: EntityId },
    Unreadable { script: u32, error: String },
}

impl ScriptFailure {
    /// `None` for the tag's other lines.
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Option<Self> {
        if cursor.take("missing/empty") {
            let script = cursor.field("script=", Cursor::id);
            return Some(Self::Missing { script, owner: EntityId(cursor.field("owner=", Cursor::long_id)) });
        }
        let script = cursor.take("load failed").then(|| cursor.field("script=", Cursor::id))?;
        Some(Self::Unreadable { script, error: cursor.field(":", Cursor::remainder) })
    }
}

impl Display for ScriptFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing { script, owner } => {
                write!(f, "[pes] missing/empty script={script:#010X} owner={:#010X}", owner.0)
            }
            Self::Unreadable { script, error } => write!(f, "[pes] load failed script={script:#010X}: {error}"),
        }
    }
}
