//! How a probe prints a point.

use glam::Vec3;
use std::fmt::{self, Display, Formatter};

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
