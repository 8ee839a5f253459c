//! The entries of one file, in compressed pages in a temporary file.
//!
//! Keeping a copy is what lets a pipe, a gzip or a file that has since been emptied be scrolled like any other.

use crate::triage::{Entry, Finding, Report};
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Small enough that a screenful of far-apart matches is quick to gather.
pub(super) const PAGE_SIZE: usize = 32 << 10;
const MOST_CACHED: usize = 32 << 20;

/// Entries end to end. Each is its line number, the lengths of its tag and its text, and then those two.
#[derive(Clone, Default)]
pub(super) struct Page {
    bytes: Vec<u8>,
    starts: Vec<usize>,
}

impl Page {
    const HEADER: usize = 8 + 1 + 4;

    fn of(bytes: Vec<u8>) -> Self {
        let mut page = Self { bytes, starts: Vec::new() };
        let mut start = 0;
        while let Some(entry) = page.entry_at(start) {
            let next = start + Self::HEADER + entry.tag.len() + entry.text.len();
            page.starts.push(std::mem::replace(&mut start, next));
        }
        page
    }

    pub(super) fn push(&mut self, entry: &Entry<'_>) {
        self.starts.push(self.bytes.len());
        let line = entry.line.to_le_bytes();
        let length = (entry.text.len() as u32).to_le_bytes();
        for part in [&line[..], &[entry.tag.len() as u8], &length, entry.tag, entry.text] {
            self.bytes.extend_from_slice(part);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.len() >= PAGE_SIZE
    }

    pub(super) fn get(&self, row: usize) -> Option<Entry<'_>> {
        self.entry_at(*self.starts.get(row)?)
    }

    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = (usize, Entry<'_>)> {
        (0..self.starts.len()).filter_map(|row| Some((row, self.get(row)?)))
    }

    fn entry_at(&self, start: usize) -> Option<Entry<'_>> {
        let (line, rest) = self.bytes.get(start..)?.split_first_chunk()?;
        let (tag_length, rest) = rest.split_first()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (tag, rest) = rest.split_at_checked((*tag_length).into())?;
        Some(Entry {
            line: u64::from_le_bytes(*line),
            tag,
            text: rest.get(..u32::from_le_bytes(*length) as usize)?,
            is_cut: false,
        })
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Status {
    /// With how far it has come, if the length is known.
    Reading(Option<u8>),
    /// At the end of a file or a pipe that may yet grow.
    Waiting,
    Ended,
    Failed(String),
    #[default]
    Opening,
}

/// What the indexer has made of the file so far.
#[derive(Clone, Default)]
pub(super) struct Summary {
    pub status: Status,
    pub is_capture: bool,
    /// What a capture lacks.
    pub losses: acdream_engine::capture::Losses,
    pub report: Report,
    pub findings: Vec<Finding>,
    /// The dats, if they were given.
    pub blocks: Option<Arc<acdream_engine::physics::CollisionBlocks>>,
    /// How many pages are in the temporary file. The tail is the page after them.
    pub full_pages: usize,
    pub tail: Page,
}

struct Stored {
    offset: u64,
    length: usize,
    last_line: u64,
}

struct Contents {
    file: File,
    pages: Vec<Stored>,
    summary: Arc<Summary>,
}

/// Shared between the indexer and the interface.
#[derive(Clone)]
pub(super) struct Store(Arc<Mutex<Contents>>);

impl Store {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Contents {
            file: tempfile::tempfile()?,
            pages: Vec::new(),
            summary: Arc::default(),
        }))))
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn append(&self, page: &Page) -> io::Result<()> {
        let packed = lz4_flex::compress_prepend_size(&page.bytes);
        let last_line = page.entries().map(|(_, entry)| entry.line).max().unwrap_or(0);
        let Contents { file, pages, .. } = &mut *self.lock();
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(&packed)?;
        pages.push(Stored { offset, length: packed.len(), last_line });
        Ok(())
    }

    pub(super) fn publish(&self, summary: Summary) {
        let mut contents = self.lock();
        contents.summary = Arc::new(Summary { full_pages: contents.pages.len(), ..summary });
    }

    fn load(&self, number: usize) -> io::Result<Page> {
        let packed = {
            let Contents { file, pages, .. } = &mut *self.lock();
            let mut packed = vec![0; pages[number].length];
            file.seek(SeekFrom::Start(pages[number].offset)).and_then(|_| file.read_exact(&mut packed))?;
            packed
        };
        lz4_flex::decompress_size_prepended(&packed).map(Page::of).map_err(io::Error::other)
    }
}

/// A place in a store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EntryIndex {
    pub page: usize,
    pub row: usize,
}

/// The interface's view of a store, which stands still until it catches up.
pub(super) struct Pages {
    store: Store,
    pub summary: Arc<Summary>,
    tail: Rc<Page>,
    cache: HashMap<usize, Rc<Page>>,
    cached_bytes: usize,
    /// A page that cannot be read back shows as empty, and this ends the program.
    pub failure: Option<io::Error>,
    pub floor_plan: super::floor_plan::FloorPlan,
}

impl Pages {
    pub(super) fn new(store: Store) -> Self {
        Self {
            store,
            summary: Arc::default(),
            tail: Rc::default(),
            cache: HashMap::new(),
            cached_bytes: 0,
            failure: None,
            floor_plan: Default::default(),
        }
    }

    /// Says whether there was news.
    pub(super) fn catch_up(&mut self) -> bool {
        let latest = self.store.lock().summary.clone();
        let is_news = !Arc::ptr_eq(&latest, &self.summary);
        if is_news {
            self.tail = Rc::new(latest.tail.clone());
            self.summary = latest;
        }
        is_news
    }

    /// The number of the tail.
    pub(super) fn last(&self) -> usize {
        self.summary.full_pages
    }

    /// For a pass over many pages, which would only push the useful ones out of the cache.
    pub(super) fn get_once(&mut self, number: usize) -> Rc<Page> {
        match self.cache.get(&number) {
            _ if number >= self.last() => self.tail.clone(),
            Some(page) => page.clone(),
            None => self.store.load(number).map_err(|error| self.failure = Some(error)).unwrap_or_default().into(),
        }
    }

    pub(super) fn get(&mut self, number: usize) -> Rc<Page> {
        let page = self.get_once(number);
        if self.cached_bytes > MOST_CACHED {
            self.cache.clear();
            self.cached_bytes = 0;
        }
        if number < self.last() && self.cache.insert(number, page.clone()).is_none() {
            self.cached_bytes += page.bytes.len();
        }
        page
    }

    /// The entry that begins on a line, or else the last one before it.
    pub(super) fn find_line(&mut self, line: u64) -> EntryIndex {
        let first = self.store.lock().pages[..self.last()].partition_point(|page| page.last_line < line);
        let mut best = EntryIndex::default();
        let mut best_line = 0;
        // Lines that fell inside a record come before it, and perhaps on the page before.
        for page in first.saturating_sub(1)..=self.last().min(first + 1) {
            for (row, entry) in self.get(page).entries() {
                if entry.line > best_line && entry.line <= line {
                    best = EntryIndex { page, row };
                    best_line = entry.line;
                }
            }
        }
        best
    }
}
