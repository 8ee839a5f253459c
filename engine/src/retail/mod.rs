//! Checks a player's dats against what has been published of retail's last ones, and visits real places in them.
//!
//! `acdream doctor` and the `retail_dats` tests both use this. The figures were measured by other projects that read
//! those dats: dereth, OpenAC and Lifestone. The places are where ACE's portals and recalls lead.

mod comparison;
mod facts;
#[cfg(feature = "render")]
mod tour;

pub use comparison::{Comparison, Outcome};
pub use facts::final_iteration;
#[cfg(feature = "render")]
pub use tour::{PLACES, Place, Tour, Visit};
