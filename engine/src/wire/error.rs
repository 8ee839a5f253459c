//! What went wrong in a payload, and where.

use super::{FieldPath, PathSegment};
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
struct Details {
    fault: Fault,
    offset: usize,
    path: FieldPath,
}

/// A fault with its offset and the path of fields that leads to it. Boxed, so that results stay small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WireError(Box<Details>);

impl WireError {
    #[cold]
    pub(super) fn new(fault: Fault, offset: usize) -> Self {
        Self(Box::new(Details { fault, offset, path: FieldPath::default() }))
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

    pub(super) fn within(mut self, segment: PathSegment) -> Self {
        self.0.path.prepend(segment);
        self
    }

    /// The field where it is, and the fault. An offset says nothing to someone who is editing values.
    pub fn without_offset(&self) -> String {
        let Details { fault, path, .. } = &*self.0;
        if path.is_empty() { fault.to_string() } else { format!("{path}: {fault}") }
    }
}

impl fmt::Display for WireError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { fault, offset, path } = &*self.0;
        let gap = if path.is_empty() { "" } else { " " };
        write!(f, "{path}{gap}at offset {offset}: {fault}")
    }
}

impl std::error::Error for WireError {}
