//! What a log is cut into.

/// A record, or a line that is part of none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Of its first line, from 1.
    pub line: u64,
    /// Empty if it is no record.
    pub tag: &'a [u8],
    /// From the tag on, with no colours, and with a line feed between lines. It may hold any bytes.
    pub text: &'a [u8],
    /// Whether the file ends part-way through it.
    pub is_cut: bool,
}
