//! What went wrong in a payload, and where.

use std::fmt;

/// Why a payload cannot be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("needs {needed} bytes but {left} are left")]
    Truncated { needed: usize, left: usize },
    #[error("a count of {count} cannot fit in the {left} bytes that are left")]
    CountTooLarge { count: usize, left: usize },
    #[error("{0} bytes are left over")]
    LeftOver(usize),
    #[error("nested more than {0} deep")]
    TooDeep(usize),
    #[error("{tag:#X} is no known {of}")]
    UnknownTag { of: &'static str, type_id: std::any::TypeId, tag: u32 },
    #[error("{0}")]
    Invalid(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum PathSegment {
    Field(&'static str),
    Index(usize),
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    fault: Fault,
    offset: usize,
    /// The way to the fault, innermost first.
    path: Vec<PathSegment>,
}

/// A fault with its offset and the path of fields that leads to it. Boxed, so that results stay small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WireError(Box<Details>);

impl WireError {
    /// A path keeps its innermost segments only, so that a tree nested without end gives a readable message.
    const LONGEST_PATH: usize = 16;

    #[cold]
    pub(super) fn new(fault: Fault, offset: usize) -> Self {
        Self(Box::new(Details { fault, offset, path: Vec::new() }))
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    #[cold]
    pub(crate) fn in_field(self, name: &'static str) -> Self {
        self.within(PathSegment::Field(name))
    }

    #[cold]
    pub(crate) fn at_index(self, index: usize) -> Self {
        self.within(PathSegment::Index(index))
    }

    fn within(mut self, segment: PathSegment) -> Self {
        if self.0.path.len() < Self::LONGEST_PATH {
            self.0.path.push(segment);
        }
        self
    }
}

impl fmt::Display for WireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.path.iter().rev().enumerate() {
            match segment {
                PathSegment::Field(name) if depth == 0 => write!(f, "{name}")?,
                PathSegment::Field(name) => write!(f, ".{name}")?,
                PathSegment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        let gap = if self.0.path.is_empty() { "" } else { " " };
        write!(f, "{gap}at offset {}: {}", self.0.offset, self.0.fault)
    }
}

impl std::error::Error for WireError {}
