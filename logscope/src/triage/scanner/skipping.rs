//! What a search needs to pass over the lines that are of no interest to it.

use super::{Scanner, cleaning, prefix, tags};
use std::ops::Range;

impl Scanner {
    /// One that has no limit on tags, as it counts only the first few thousand.
    pub fn for_search() -> Self {
        Self { tags: tags::Tags::lenient(), ..Self::default() }
    }

    /// Counts whole lines in place of feeding them. It must not be holding anything back.
    pub fn pass_over(&mut self, lines: &[u8]) {
        self.lines += memchr::memchr_iter(b'\n', lines).count() as u64;
        self.error_block = None;
    }

    /// Whether a line begins a record whatever came before it.
    pub fn begins_record(line: &[u8]) -> bool {
        tags::tag_of(line).is_some_and(prefix::is_known)
    }

    /// The place of the first byte in a range whose line must be fed: one that has colours, or is not text.
    pub fn first_odd_line(text: &[u8], Range { mut start, end }: Range<usize>) -> Option<usize> {
        while start < end {
            let odd = start + cleaning::plain_length(&text[start..end]);
            // All that comes before it on its line is ASCII.
            let rest = text[odd..].split(|byte| *byte == b'\n').next().filter(|_| odd < end)?;
            if rest.contains(&cleaning::ESCAPE) || !cleaning::is_text(rest) {
                return Some(odd);
            }
            start = odd + rest.len();
        }
        None
    }
}
