//! What kind of object holds an item.

use acdream_engine::space::Guid;
use serde::Serialize;

/// What kind of object a holder is, by the range that its id is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ParentKind {
    Player,
    Static,
    Dynamic,
    /// Of no range that ACE uses.
    Other,
}

impl ParentKind {
    /// The kind of the object with this id.
    pub fn of(parent: Guid) -> Self {
        match parent.0 {
            0x5000_0001..=0x5FFF_FFFF => Self::Player,
            0x7000_0000..=0x7FFF_FFFF => Self::Static,
            0x8000_0000.. => Self::Dynamic,
            _ => Self::Other,
        }
    }
}

impl std::fmt::Display for ParentKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["player", "static", "dynamic", "other"][*self as usize])
    }
}
