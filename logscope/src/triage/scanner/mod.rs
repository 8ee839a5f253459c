//! Cuts text into lines, and gathers the lines into records.

mod cleaning;
mod contact;
mod entry;
mod powershell;
mod prefix;
mod skipping;
mod start;
mod tags;

pub use entry::Entry;

use super::error::LONGEST_LINE;
use super::{LogError, Sample};
use contact::OpenContact;
use powershell::ErrorBlock;
use start::Start;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use tags::{CONTACT_TAG, STEP_TAG, Tags};

const CHUNK_SIZE: usize = 128 << 10;
const STEP_START: &[u8] = b"[resolve] ";

/// Gives the same entries however the text is divided. A record of several lines is given when it is whole, and so
/// after any other lines that fell inside it.
#[derive(Clone, Default)]
pub struct Scanner {
    lines: u64,
    start: Start,
    unfinished: Vec<u8>,
    /// Room for a line that has to be cleaned.
    clean: Vec<u8>,
    pub(super) unreadable_lines: Sample<u64>,
    pub(super) is_last_record_cut: bool,
    pub(super) is_compressed_data_cut: bool,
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
    #[inline]
    pub fn is_holding_back(&self) -> bool {
        !self.unfinished.is_empty() || self.contact.is_open()
    }

    /// Feeds a whole text and finishes it, handing each entry to `take`.
    pub fn read_all<E: From<LogError>>(
        &mut self,
        mut text: impl Read,
        mut take: impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut buffer = Vec::new();
        while self.read_piece(&mut text, &mut buffer, &mut take)? {}
        Ok(())
    }

    /// Feeds what one read of `text` gives, or finishes it at its end. Says whether there may be more.
    pub fn read_piece<E: From<LogError>>(
        &mut self,
        text: &mut impl Read,
        buffer: &mut Vec<u8>,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<bool, E> {
        buffer.resize(CHUNK_SIZE, 0);
        match text.read(buffer) {
            Ok(0) => self.finish(take).map(|()| false),
            Ok(length) => self.feed(&buffer[..length], take).map(|()| true),
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(true),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                self.note_compressed_data_cut();
                self.finish(take).map(|()| false)
            }
            Err(error) => Err(LogError::from(error).into()),
        }
    }

    /// A compressed log whose writer was killed is good up to where it stops, and its report says that it stops.
    pub fn note_compressed_data_cut(&mut self) {
        self.is_compressed_data_cut = true;
    }

    /// Takes the next piece of the text, and hands each entry that it completes to `take`.
    pub fn feed<E: From<LogError>>(
        &mut self,
        chunk: &[u8],
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let chunk = self.start.take(chunk)?;
        let mut start = 0;
        let mut plain_until = cleaning::plain_length(chunk);
        // Where the open contact begins, and its line, while all since has been plain.
        let mut contact_start = None;
        loop {
            let rest = &chunk[start..];
            if rest.starts_with(contact::START) && !self.is_holding_back() {
                if let Some(length) = self.take_repeated_contact(rest, take)? {
                    start += length;
                    continue;
                }
                contact_start = Some((start, self.lines + 1));
            }
            let Some(length) = memchr::memchr(b'\n', rest) else { break };
            let line = &rest[..length];
            let end = start + length;
            if !self.unfinished.is_empty() {
                self.unfinished.extend(line);
                self.take_unfinished(true, take)?;
            } else if end > plain_until {
                contact_start = None;
                self.take_odd_line(line, true, take)?;
            } else if line.starts_with(STEP_START) {
                self.take_step(line, take)?;
            } else {
                self.take_line(line, true, take)?;
            }
            if end > plain_until {
                plain_until = end + cleaning::plain_length(&chunk[end..]);
            }
            start = end + 1;
            if let Some((first_byte, first_line)) = contact_start.take_if(|_| !self.contact.is_open()) {
                self.contact.remember(&chunk[first_byte..start], first_line..=self.lines);
            }
        }
        self.unfinished.extend(&chunk[start..]);
        Ok(self.check_length(&self.unfinished)?)
    }

    /// Takes all the lines of a contact at once, if the text begins with a recent one. Gives their length.
    #[inline]
    fn take_repeated_contact<E>(
        &mut self,
        text: &[u8],
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<Option<usize>, E> {
        let Some((saved, contact)) = self.contact.recent.find(|saved| text.starts_with(saved)) else { return Ok(None) };
        let line = self.lines + 1;
        self.lines += contact.lines;
        self.tags.contacts += 1;
        self.error_block = None;
        take(Entry { line, tag: CONTACT_TAG, text: &contact.text, is_cut: false }).map(|()| Some(saved.len()))
    }

    /// What [`Self::take_line`] comes to for a whole line that begins as a step.
    #[inline]
    fn take_step<E: From<LogError>>(
        &mut self,
        line: &[u8],
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_length(line)?;
        self.lines += 1;
        self.tags.steps += 1;
        self.error_block = None;
        self.contact.is_passed = true;
        take(Entry { line: self.lines, tag: STEP_TAG, text: line.strip_suffix(b"\r").unwrap_or(line), is_cut: false })
    }

    /// Ends the text. More may be fed after it, as when a file has been replaced.
    pub fn finish<E: From<LogError>>(&mut self, take: &mut impl FnMut(Entry<'_>) -> Result<(), E>) -> Result<(), E> {
        std::mem::take(&mut self.start).finish()?;
        if self.lines == 0 && self.unfinished.trim_ascii().contains(&b'\r') {
            return Err(LogError::CarriageReturns.into());
        }
        let mut is_cut = false;
        let mut take = |entry: Entry<'_>| {
            is_cut |= entry.is_cut;
            take(entry)
        };
        if !self.unfinished.is_empty() {
            self.take_unfinished(false, &mut take)?;
        }
        self.contact.close_at_end(&mut take)?;
        self.is_last_record_cut |= is_cut;
        Ok(())
    }

    #[inline]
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
        self.take_odd_line(&line, is_ended, take)
    }

    /// Takes a line that may have more than plain ASCII in it.
    fn take_odd_line<E: From<LogError>>(
        &mut self,
        line: &[u8],
        is_ended: bool,
        take: &mut impl FnMut(Entry<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_length(line)?;
        if !cleaning::is_text(line) {
            self.unreadable_lines.push(self.lines + 1);
        }
        let mut clean = std::mem::take(&mut self.clean);
        cleaning::clean_into(&mut clean, line);
        let outcome = self.take_line(&clean, is_ended, take);
        self.clean = clean;
        outcome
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
        let mut is_continued = self.contact.continue_with(text);
        let record = if is_continued { None } else { prefix::record_in(text) };
        // What looks like a tag may be a logger's name before one of a contact's further lines.
        if !is_continued && record.is_none_or(|(tag, _)| !prefix::is_known(tag)) {
            is_continued = self.contact.continue_behind_prefix(text);
        }
        if !is_continued && let Some((tag, text)) = record {
            self.error_block = None;
            return self.take_record(Entry { line: self.lines, tag, text, is_cut: false }, is_ended, take);
        }
        if is_continued {
            return if is_ended && self.contact.is_complete() { self.contact.close(false, take) } else { Ok(()) };
        }
        if let Some((line, text)) = ErrorBlock::follow(&mut self.error_block, self.lines, text) {
            let tag = tags::tag_of(&text).unwrap_or_default();
            self.take_record(Entry { line, tag, text: &text, is_cut: false }, true, take)?;
        }
        if text.trim_ascii().is_empty() {
            Ok(())
        } else {
            take(Entry { line: self.lines, tag: b"", text, is_cut: !is_ended && tags::is_cut_tag(text) })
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
        if entry.tag == CONTACT_TAG {
            self.contact.close(false, take)?;
            self.contact.open(&entry);
            return Ok(());
        }
        self.contact.is_passed |= entry.tag == STEP_TAG;
        take(Entry { is_cut, ..entry })
    }
}
