//! The way from a record or a message to one of its fields.

use std::fmt;

/// How a value is reached from the one that holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PathSegment {
    Field(&'static str),
    /// An item of a list, or an entry of a table, by its place.
    Index(usize),
    /// An entry of a table, by its key as people read it.
    Key(String),
}

/// A path that is built from the inside out, as an error or a find is handed up. It prints as `spells[12].name`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FieldPath(Vec<PathSegment>);

impl FieldPath {
    /// A path keeps its innermost segments only, so that a tree nested without end gives a readable message.
    const LONGEST: usize = 16;

    /// Whether it leads to the whole value.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The names of its fields alone, as in `spells.name`.
    pub(super) fn without_indices(&self) -> String {
        let name = |segment: &PathSegment| if let PathSegment::Field(name) = segment { Some(*name) } else { None };
        self.0.iter().rev().filter_map(name).collect::<Vec<_>>().join(".")
    }

    /// Puts a segment before the others.
    #[cold]
    pub fn prepend(&mut self, segment: PathSegment) {
        if self.0.len() < Self::LONGEST {
            self.0.push(segment);
        }
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (depth, segment) in self.0.iter().rev().enumerate() {
            match segment {
                PathSegment::Field(name) if depth == 0 => write!(f, "{name}")?,
                PathSegment::Field(name) => write!(f, ".{name}")?,
                PathSegment::Index(index) => write!(f, "[{index}]")?,
                PathSegment::Key(key) => write!(f, "[{key}]")?,
            }
        }
        Ok(())
    }
}
