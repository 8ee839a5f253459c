//! Why an expression cannot be read, or has no value.

use crate::wire::printable;

/// In bytes. It goes for an expression, and for any text that one makes.
pub(crate) const LONGEST_TEXT: usize = 64 << 10;

/// Why an expression cannot be read, or has no value.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpressionError {
    /// The column counts characters from 1.
    #[error("column {column}: {}", printable(cause))]
    Syntax { column: usize, cause: String },
    #[error("{}", printable(.0))]
    Evaluation(String),
}

impl From<String> for ExpressionError {
    fn from(cause: String) -> Self {
        Self::Evaluation(cause)
    }
}

impl From<&str> for ExpressionError {
    fn from(cause: &str) -> Self {
        Self::Evaluation(cause.into())
    }
}
