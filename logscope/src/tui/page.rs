//! Entries packed into a page, which is the unit in which they are stored and searched.

use crate::triage::Entry;

/// Small enough that a screenful of far-apart matches is quick to gather.
const PAGE_SIZE: usize = 32 << 10;

/// Entries end to end. Each is its line number, the lengths of its tag, its text and its attachment, and then those.
#[derive(Clone, Default)]
pub(super) struct Page {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Page {
    const HEADER: usize = 8 + 1 + 4 + 4;

    pub(super) fn of(bytes: Vec<u8>) -> Self {
        let mut page = Self { bytes, starts: Vec::new() };
        let mut start = 0;
        while let Some((entry, attachment)) = page.entry_at(start) {
            let next = start + Self::HEADER + entry.tag.len() + entry.text.len() + attachment.len();
            page.starts.push(std::mem::replace(&mut start, next));
        }
        page
    }

    pub(super) fn push(&mut self, entry: &Entry<'_>) {
        self.push_with(entry, &[]);
    }

    pub(super) fn push_with(&mut self, entry: &Entry<'_>, attachment: &[u8]) {
        self.starts.push(self.bytes.len());
        let line = entry.line.to_le_bytes();
        let lengths = [entry.text, attachment].map(|part| (part.len() as u32).to_le_bytes());
        for part in [&line[..], &[entry.tag.len() as u8], lengths.as_flattened(), entry.tag, entry.text, attachment] {
            self.bytes.extend_from_slice(part);
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn rows(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= PAGE_SIZE
    }

    pub(super) fn get(&self, row: usize) -> Option<Entry<'_>> {
        Some(self.entry_at(*self.starts.get(row)?)?.0)
    }

    /// The bytes that are kept beside an entry.
    pub(super) fn attachment(&self, row: usize) -> Option<&[u8]> {
        Some(self.entry_at(*self.starts.get(row)?)?.1)
    }

    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, Entry<'_>)> {
        (0..self.starts.len()).filter_map(|row| Some((row, self.get(row)?)))
    }

    fn entry_at(&self, start: usize) -> Option<(Entry<'_>, &[u8])> {
        let (line, rest) = self.bytes.get(start..)?.split_first_chunk()?;
        let (tag_length, rest) = rest.split_first()?;
        let (text_length, rest) = rest.split_first_chunk()?;
        let (attachment_length, rest) = rest.split_first_chunk()?;
        let (tag, rest) = rest.split_at_checked((*tag_length).into())?;
        let (text, rest) = rest.split_at_checked(u32::from_le_bytes(*text_length) as usize)?;
        let entry = Entry { line: u64::from_le_bytes(*line), tag, text, is_cut: false };
        Some((entry, rest.get(..u32::from_le_bytes(*attachment_length) as usize)?))
    }
}

/// A place in a store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EntryIndex {
    pub page: usize,
    pub row: usize,
}
