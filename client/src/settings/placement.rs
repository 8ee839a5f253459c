//! Where the player has put a panel.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Placement {
    pub open: bool,
    /// How far the panel is from its default place, in points rightwards and downwards.
    pub moved: [i16; 2],
    /// How much wider and taller it is than it comes, in points.
    #[serde(skip_serializing_if = "is_usual_size")]
    pub grown: [i16; 2],
}

fn is_usual_size(grown: &[i16; 2]) -> bool {
    *grown == [0, 0]
}
