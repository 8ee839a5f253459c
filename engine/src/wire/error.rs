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

    /// The field where it is and the kind of fault, without the numbers that differ between payloads of one kind.
    pub fn cause(&self) -> String {
        let Details { fault, path, .. } = &*self.0;
        let without_numbers = |text: String| {
            let parts: Vec<&str> =
                text.split(|letter: char| letter.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
            parts.join("N")
        };
        let fault = match fault {
            Fault::Truncated { .. } => "the bytes end too soon".into(),
            Fault::CountTooLarge { .. } => "a count cannot fit in the bytes that are left".into(),
            Fault::LeftOver(_) => "bytes are left over".into(),
            Fault::UnknownTag { of, .. } => format!("no known {of}"),
            other => without_numbers(other.to_string()),
        };
        if path.is_empty() { fault } else { format!("{}: {fault}", path.without_indices()) }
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
