//! The entries of one file, in compressed pages in a temporary file.
//!
//! Keeping a copy is what lets a pipe, a gzip or a file that has since been emptied be scrolled like any other.

use super::floor_plan::FloorPlan;
use super::item::Item;
use super::page::{EntryIndex, Page};
use crate::triage::{Entry, Finding, Report};
use acdream_engine::capture::{Losses, Names};
use acdream_engine::physics::CollisionBlocks;
use anyhow::Context;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_CACHED: usize = 32 << 20;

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

/// What the indexer has made of a capture so far.
pub(super) struct CaptureSummary {
    pub packets: Store,
    pub names: Arc<Names>,
    pub messages: BTreeMap<&'static str, u64>,
    pub findings: Vec<Item>,
    pub arrivals: Vec<Item>,
}

/// What the indexer has made of the file so far.
#[derive(Clone, Default)]
pub(super) struct Summary {
    pub status: Status,
    /// Whether it is a capture and no more.
    pub is_capture: bool,
    /// Of a capture, alone or beside a log.
    pub capture: Option<Arc<CaptureSummary>>,
    /// What a capture lacks.
    pub losses: Losses,
    pub report: Report,
    pub findings: Vec<Finding>,
    /// The dats, if they were given.
    pub blocks: Option<Arc<CollisionBlocks>>,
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

    /// Adds an entry to the tail, and stores that once it is full.
    pub(super) fn keep(&self, tail: &mut Page, entry: &Entry<'_>, attachment: &[u8]) -> anyhow::Result<()> {
        tail.push_with(entry, attachment);
        if tail.is_full() {
            self.append(&std::mem::take(tail)).context("cannot keep a copy in the temporary folder")?;
        }
        Ok(())
    }

    /// Where the next entry will be.
    pub(super) fn next_index(&self, tail: &Page) -> EntryIndex {
        EntryIndex { page: self.lock().pages.len(), row: tail.rows() }
    }

    fn append(&self, page: &Page) -> io::Result<()> {
        let packed = lz4_flex::compress_prepend_size(page.bytes());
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

    /// Shows the entries so far, with the report as it was.
    pub(super) fn publish_entries(&self, tail: &Page) {
        let latest = self.lock().summary.clone();
        self.publish(Summary { status: Status::Waiting, tail: tail.clone(), ..Summary::clone(&latest) });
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

/// The interface's view of a store, which stands still until it catches up.
pub(super) struct Pages {
    store: Store,
    pub summary: Arc<Summary>,
    tail: Rc<Page>,
    cache: HashMap<usize, Rc<Page>>,
    cached_bytes: usize,
    /// A page that cannot be read back shows as empty, and this ends the program.
    pub failure: Option<io::Error>,
    pub floor_plan: FloorPlan,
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
            self.cached_bytes += page.bytes().len();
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
