//! Cuts text into lines, and gathers the lines into records.

mod contact;
mod powershell;
mod tags;

use super::LogError;
use contact::OpenContact;
use powershell::ErrorBlock;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use tags::Tags;

pub(super) const LONGEST_LINE: usize = 4 << 20;
/// A file is binary if over a twentieth of this many first bytes are control characters that text does not have.
const SNIFFED: u64 = 4096;
/// A shorter file is judged as if it were this long, so that one stray byte does not make it binary.
const LEAST_SNIFFED: u64 = 40;
const CHUNK_SIZE: usize = 128 << 10;

/// A record, or a line that is part of none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry<'a> {
    /// Of its first line, from 1.
    pub line: u64,
    /// Empty if it is no record.
    pub tag: &'a [u8],
    /// With the tag, and with a line feed between lines. It may hold any bytes.
    pub text: &'a [u8],
    /// Whether the file ends part-way through it.
    pub is_cut: bool,
}

/// Gives the same entries however the text is divided. A record of several lines is given when it is whole, and so
/// after any other lines that fell inside it.
#[derive(Clone, Default)]
pub struct Scanner {
    lines: u64,
    bytes: u64,
    control_bytes: u64,
    unfinished: Vec<u8>,
    contact: OpenContact,
    error_block: Option<ErrorBlock>,
    tags: Tags,
}

impl Scanner {
    /// The number of lines so far.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The number of records under each tag.
    pub fn tags(&self) -> BTreeMap<String, u64> {
        self.tags.counts()
    }

    /// Whether [`Self::finish`] would give anything.
    pub fn is_holding_back(&self) -> bool {
        !self.unfinished.is_empty() || self.contact.is_open()
    }

    /// Feeds a whole text and finishes it, handing each entry to `take`.
    pub fn read_all<E: From<LogError>>(
        &mut self,
        mut text: impl Read,
        mut take: impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut buffer = vec![0; CHUNK_SIZE];
        loop {
            match text.read(&mut buffer) {
                Ok(0) => return self.finish(&mut take),
                Ok(length) => self.feed(&buffer[..length], &mut take)?,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(LogError::from(error).into()),
            }
        }
    }

    /// Takes the next piece of the text, and hands each entry that it completes to `take`.
    pub fn feed<E: From<LogError>>(
        &mut self,
        chunk: &[u8],
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let sniffed = chunk.iter().take(SNIFFED.saturating_sub(self.bytes) as usize);
        self.control_bytes += sniffed.filter(|byte| matches!(byte, 0..=6 | 14..=26 | 28..=31)).count() as u64;
        self.bytes += chunk.len() as u64;
        self.check_for_binary(SNIFFED)?;

        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', chunk) {
            if self.unfinished.is_empty() {
                self.take_line(&chunk[start..end], true, take)?;
            } else {
                self.unfinished.extend(&chunk[start..end]);
                self.take_unfinished(true, take)?;
            }
            start = end + 1;
        }
        self.unfinished.extend(&chunk[start..]);
        Ok(self.check_length(&self.unfinished)?)
    }

    /// Ends the text. More may be fed after it, as when a file has been replaced.
    pub fn finish<E: From<LogError>>(&mut self, take: &mut impl FnMut(Entry<'_>) -> Result<(), E>) -> Result<(), E> {
        self.check_for_binary(self.bytes.clamp(LEAST_SNIFFED, SNIFFED))?;
        if self.lines == 0 && self.unfinished.trim_ascii().contains(&b'\r') {
            return Err(LogError::CarriageReturns.into());
        }
        if !self.unfinished.is_empty() {
            self.take_unfinished(false, take)?;
        }
        self.contact.close_at_end(take)
    }

    fn check_for_binary(&self, of_bytes: u64) -> Result<(), LogError> {
        if self.control_bytes * 20 > of_bytes { Err(LogError::Binary) } else { Ok(()) }
    }

    fn check_length(&self, line: &[u8]) -> Result<(), LogError> {
        match line.len() > LONGEST_LINE {
            true if self.lines == 0 && line[..LONGEST_LINE].contains(&b'\r') => Err(LogError::CarriageReturns),
            true => Err(LogError::LongLine(self.lines + 1)),
            false => Ok(()),
        }
    }

    fn take_unfinished<E: From<LogError>>(
        &mut self,
        is_ended: bool,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let line = std::mem::take(&mut self.unfinished);
        self.take_line(&line, is_ended, take)
    }

    #[inline]
    fn take_line<E: From<LogError>>(
        &mut self,
        text: &[u8],
        is_ended: bool,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_length(text)?;
        self.lines += 1;
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        if let Some(tag) = tags::tag_of(text) {
            self.error_block = None;
            return self.take_record(Entry { line: self.lines, tag, text, is_cut: false }, is_ended, take);
        }
        if self.contact.continue_with(text) {
            return if is_ended && self.contact.is_complete() { self.contact.close(false, take) } else { Ok(()) };
        }
        if let Some((line, text)) = ErrorBlock::follow(&mut self.error_block, self.lines, text) {
            let tag = tags::tag_of(&text).unwrap_or_default();
            self.take_record(Entry { line, tag, text: &text, is_cut: false }, true, take)?;
        }
        if text.trim_ascii().is_empty() {
            Ok(())
        } else {
            take(Entry { line: self.lines, tag: b"", text, is_cut: false })
        }
    }

    #[inline]
    fn take_record<E: From<LogError>>(
        &mut self,
        entry: Entry<'_>,
        is_ended: bool,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_cut = !is_ended && !self.tags.looks_whole(&entry);
        self.tags.count(&entry)?;
        if entry.tag == contact::TAG {
            self.contact.close(false, take)?;
            self.contact.open(&entry);
            return Ok(());
        }
        self.contact.is_passed |= entry.tag == b"resolve";
        take(Entry { is_cut, ..entry })
    }
}
