//! Fills a store from a file, and diagnoses it on the way.

use super::capture_index::CaptureIndex;
use super::page::Page;
use super::reader::{ReaderEvent, forward_merged, read};
use super::store::{Status, Store, Summary};
use crate::merge::Plan;
use crate::packets;
use crate::source::Source;
use crate::triage::{Analysis, Entry, Report, Scanner};
use acdream_engine::capture::Losses;
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld};
use anyhow::Context;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often the screen takes in news of a file.
pub(super) const REFRESH: Duration = Duration::from_millis(50);
const CHUNKS_IN_FLIGHT: usize = 8;
/// A report is made again only after this many times as long as the last one took.
const REST_FACTOR: u32 = 20;
const REPLACED: &str = "──── the file was emptied or replaced here; line numbers count on ────";

pub(super) struct Indexer {
    store: Store,
    page: Page,
    scanner: Scanner,
    analysis: Analysis,
    /// `None` for a log.
    capture: Option<CaptureIndex>,
    /// Whether a log and a capture come together.
    pub is_merged: bool,
    losses: Losses,
    blocks: Option<Arc<CollisionBlocks>>,
    /// Holds the landblocks that the last report was examined in.
    physics: PhysicsWorld,
}

impl Indexer {
    pub(super) fn new(store: Store, blocks: Option<Arc<CollisionBlocks>>) -> Self {
        Self {
            store,
            page: Page::default(),
            scanner: Scanner::default(),
            analysis: Analysis::default(),
            capture: None,
            is_merged: false,
            losses: Losses::default(),
            blocks,
            physics: PhysicsWorld::default(),
        }
    }

    pub(super) fn take(&mut self, event: ReaderEvent) -> anyhow::Result<()> {
        let Self { store, page, scanner, analysis, .. } = self;
        let mut take = |entry: Entry<'_>| store.keep(page, &entry, &[]).and_then(|()| Ok(analysis.take(entry)?));
        match event {
            ReaderEvent::Text(text) => scanner.feed(&text, &mut take),
            ReaderEvent::Capture(batch) => {
                let capture = match &mut self.capture {
                    Some(capture) => capture,
                    none => none.insert(CaptureIndex::new(packets::names(self.blocks.as_deref()))?),
                };
                let line = self.is_merged.then(|| scanner.lines());
                batch.iter().try_for_each(|heard| capture.take(heard, store, page, line))
            }
            ReaderEvent::CompressedDataCut => {
                scanner.note_compressed_data_cut();
                Ok(())
            }
            ReaderEvent::Losses(losses) => {
                self.losses = losses;
                Ok(())
            }
            ReaderEvent::Replaced => {
                scanner.finish(&mut take)?;
                take(Entry { line: scanner.lines(), tag: b"", text: REPLACED.as_bytes(), is_cut: false })
            }
            ReaderEvent::Ended => scanner.finish(&mut take),
            ReaderEvent::Failed(error) => Err(error),
        }
    }

    /// While it waits for more, it shows the file as if it ended here, and takes that back if it goes on.
    pub(super) fn publish(&mut self, status: Status) {
        let mut tail = self.page.clone();
        let ended_here = (status == Status::Waiting && self.scanner.is_holding_back()).then(|| {
            let mut scanner = self.scanner.clone();
            let mut analysis = self.analysis.clone();
            let outcome = scanner.finish(&mut |entry| {
                tail.push(&entry);
                analysis.take(entry)
            });
            outcome.map(|()| analysis.report(&scanner))
        });
        let (mut report, status) = match ended_here {
            Some(Ok(report)) => (report, status),
            Some(Err(error)) => (Report::default(), Status::Failed(error.to_string())),
            None => (self.analysis.report(&self.scanner), status),
        };
        if let Some(blocks) = self.blocks.as_ref().filter(|_| !matches!(status, Status::Reading(_))) {
            report.examine(blocks, &mut self.physics);
        }
        let findings = report.findings();
        let capture = self.capture.as_ref().map(|capture| Arc::new(capture.summary()));
        let messages = capture.iter().flat_map(|capture| &capture.messages);
        report.tags.extend(messages.map(|(name, count)| ((*name).into(), *count)));
        let is_capture = capture.is_some() && !self.is_merged;
        self.store.publish(Summary {
            status,
            is_capture,
            capture,
            losses: self.losses,
            report,
            findings,
            blocks: self.blocks.clone(),
            full_pages: 0,
            tail,
        });
    }

    /// Gives when the next report is due. One of a great many objects takes a while, so they come less often then.
    fn publish_and_rest(&mut self, status: Status) -> Instant {
        let start = Instant::now();
        self.publish(status);
        Instant::now() + REFRESH.max(start.elapsed() * REST_FACTOR)
    }

    fn run(mut self, inbox: &Receiver<ReaderEvent>, percent: impl Fn() -> Option<u8>) {
        let mut due = Instant::now();
        let mut has_new_entries = true;
        let mut is_report_old = true;
        loop {
            match inbox.recv_timeout(REFRESH) {
                Ok(event) => {
                    let is_last = matches!(event, ReaderEvent::Ended);
                    match self.take(event) {
                        Err(error) => return self.publish(Status::Failed(format!("{error:#}"))),
                        Ok(()) if is_last => return self.publish(Status::Ended),
                        Ok(()) if Instant::now() >= due => due = self.publish_and_rest(Status::Reading(percent())),
                        Ok(()) => {}
                    }
                    has_new_entries = true;
                    is_report_old = true;
                }
                Err(RecvTimeoutError::Timeout) if is_report_old && Instant::now() >= due => {
                    due = self.publish_and_rest(Status::Waiting);
                    has_new_entries = false;
                    is_report_old = false;
                }
                Err(RecvTimeoutError::Timeout) if std::mem::take(&mut has_new_entries) => {
                    if let Some(capture) = &self.capture {
                        capture.publish_packets();
                    }
                    self.store.publish_entries(&self.page);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// The threads end with the program.
pub(super) fn start(source: &Source, blocks: Option<Arc<CollisionBlocks>>) -> anyhow::Result<Store> {
    let file = match source {
        // A member of an archive does not grow, and so is read as a pipe is.
        Source::File(path) if path.exists() || !source.exists() => Some(File::open(path)?),
        _ => None,
    };
    let length = file.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |metadata| metadata.len());
    let store = Store::new().context("cannot make a temporary file")?;
    let position = Arc::new(AtomicU64::new(0));
    let indexer = Indexer::new(store.clone(), blocks);
    let (outbox, inbox) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
    let source = source.clone();
    let progress = position.clone();
    let percent =
        move || (progress.load(Ordering::Relaxed) * 100).checked_div(length).map(|percent| percent.min(99) as u8);
    std::thread::Builder::new().spawn(move || indexer.run(&inbox, percent))?;
    std::thread::Builder::new().spawn(move || {
        let outcome = read(&source, file, &position, &outbox);
        outbox.send(outcome.map_or_else(ReaderEvent::Failed, |()| ReaderEvent::Ended)).is_ok()
    })?;
    Ok(store)
}

/// As [`start`], for a capture and a log together. They are not followed.
pub(super) fn start_merged(plan: Plan, blocks: Option<Arc<CollisionBlocks>>) -> anyhow::Result<Store> {
    let store = Store::new().context("cannot make a temporary file")?;
    let indexer = Indexer { is_merged: true, ..Indexer::new(store.clone(), blocks) };
    let (outbox, inbox) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
    std::thread::Builder::new().spawn(move || indexer.run(&inbox, || None))?;
    std::thread::Builder::new().spawn(move || {
        let outcome = forward_merged(&plan, |event| outbox.send(event).ok().context("the indexer has stopped"));
        outbox.send(outcome.map_or_else(ReaderEvent::Failed, |()| ReaderEvent::Ended)).is_ok()
    })?;
    Ok(store)
}
