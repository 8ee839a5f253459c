//! Judges by its first bytes whether a file is text at all.

use super::cleaning::hole_length;
use crate::triage::LogError;
use acdream_engine::files::TextError;

/// A file is binary if over a twentieth of this many first bytes are control characters that text does not have.
const SNIFFED: u64 = 4096;
/// A shorter file is judged as if it were this long, so that one stray byte does not make it binary.
const LEAST_SNIFFED: u64 = 40;
/// A log that is emptied under its writer goes on after as many NULs as it had bytes. A device gives them for ever.
const LONGEST_HOLE: u64 = 4 << 30;

#[derive(Clone, Default)]
pub(super) struct Start {
    hole: u64,
    bytes: u64,
    line_ends: u64,
    control_bytes: u64,
    nul_bytes: u64,
    first_nul_line: u64,
}

impl Start {
    /// Takes the next piece of a file, and gives it without the NULs that the file begins with.
    pub(super) fn take<'a>(&mut self, mut chunk: &'a [u8]) -> Result<&'a [u8], LogError> {
        if self.bytes == 0 {
            let length = hole_length(chunk);
            self.hole += length as u64;
            chunk = &chunk[length..];
        }
        for byte in chunk.iter().take((SNIFFED - self.bytes) as usize) {
            self.bytes += 1;
            self.line_ends += u64::from(*byte == b'\n');
            self.control_bytes += u64::from(matches!(byte, 0..=6 | 14..=26 | 28..=31));
            self.nul_bytes += u64::from(*byte == 0);
            if *byte == 0 && self.nul_bytes == 1 {
                self.first_nul_line = self.line_ends + 1;
            }
        }
        self.check(SNIFFED).map(|()| chunk)
    }

    /// The file has ended.
    pub(super) fn finish(self) -> Result<(), LogError> {
        if self.hole > 0 && self.bytes == 0 { Err(LogError::Binary) } else { self.check(self.bytes.max(LEAST_SNIFFED)) }
    }

    fn check(&self, of_bytes: u64) -> Result<(), LogError> {
        match self.control_bytes * 20 > of_bytes {
            true if self.nul_bytes == self.control_bytes => Err(TextError::Nul { line: self.first_nul_line }.into()),
            true => Err(LogError::Binary),
            false if self.hole > LONGEST_HOLE => Err(LogError::Binary),
            false => Ok(()),
        }
    }
}
