//! Windows PowerShell dresses a program's first line on stderr as an error, and wraps it:
//!
//! ```text
//! program : [tag] the first line on stderr, which may
//! go on here
//! At line:1 char:1
//! + program 2>&1 | Tee-Object file
//! + ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
//!     + CategoryInfo          : NotSpecified: ...
//! ```

use super::tags::tag_of;

const LONGEST_PROGRAM_NAME: usize = 64;
const MOST_LINES: usize = 24;

/// What may be such a block. Only its `CategoryInfo` line tells it from chat, in whatever language.
#[derive(Clone)]
pub(super) struct ErrorBlock {
    line: u64,
    lines: Vec<Vec<u8>>,
}

impl ErrorBlock {
    /// Takes the next line that is no record. Gives a record, and its line number, once one is certain.
    pub(super) fn follow(open: &mut Option<Self>, line: u64, text: &[u8]) -> Option<(u64, Vec<u8>)> {
        let start = &text[..text.len().min(LONGEST_PROGRAM_NAME)];
        let colon = memchr::memchr(b':', start).filter(|at| text[..*at].ends_with(b" "));
        if let Some(record) = colon.and_then(|at| text[at..].strip_prefix(b": ")).filter(|rest| tag_of(rest).is_some())
        {
            *open = Some(Self { line, lines: vec![record.into()] });
            return None;
        }
        let mut block = open.take().filter(|block| block.lines.len() < MOST_LINES)?;
        if !text.trim_ascii_start().starts_with(b"+ CategoryInfo") {
            block.lines.push(text.into());
            *open = Some(block);
            return None;
        }
        // The line before the first `+` says where the command was.
        let quoted = block.lines.iter().position(|line| line.starts_with(b"+ "));
        block.lines.truncate(quoted.map_or(MOST_LINES, |at| (at - 1).max(1)));
        Some((block.line, block.lines.concat()))
    }
}
