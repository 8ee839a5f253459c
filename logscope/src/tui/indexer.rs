//! Fills a store from a file, and diagnoses it on the way.

use super::REFRESH;
use super::follow::Follower;
use super::store::{Page, Status, Store, Summary};
use crate::packets::Step;
use crate::source::{Opened, Source};
use crate::triage::{Analysis, Entry, Report, Scanner};
use acdream_engine::capture::Losses;
use acdream_engine::physics::{CollisionBlocks, PhysicsWorld};
use anyhow::Context;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::{fs::File, time::Instant};

const CHUNK_SIZE: usize = 128 << 10;
const CHUNKS_IN_FLIGHT: usize = 8;
const REPLACED: &str = "──── the file was emptied or replaced here; line numbers count on ────";

/// What the thread that reads passes to the one that indexes.
pub(super) enum ReaderEvent {
    Text(Vec<u8>),
    /// A capture's message: its frame, its name and its text.
    Message(u64, Vec<u8>, String),
    CompressedDataCut,
    /// What a capture lacks so far.
    Losses(Losses),
    Replaced,
    Ended,
    Failed(anyhow::Error),
}

pub(super) struct Indexer {
    store: Store,
    page: Page,
    scanner: Scanner,
    analysis: Analysis,
    /// How many of each message a capture has. It is empty for a log.
    messages: BTreeMap<String, u64>,
    losses: Losses,
    blocks: Option<Arc<CollisionBlocks>>,
    /// Holds the landblocks that the last report was examined in.
    physics: PhysicsWorld,
}

fn keep(store: &Store, page: &mut Page, entry: &Entry<'_>) -> anyhow::Result<()> {
    page.push(entry);
    if page.is_full() {
        store.append(&std::mem::take(page)).context("cannot keep a copy in the temporary folder")?;
    }
    Ok(())
}

impl Indexer {
    pub(super) fn new(store: Store, blocks: Option<Arc<CollisionBlocks>>) -> Self {
        Self {
            store,
            page: Page::default(),
            scanner: Scanner::default(),
            analysis: Analysis::default(),
            messages: BTreeMap::new(),
            losses: Losses::default(),
            blocks,
            physics: PhysicsWorld::default(),
        }
    }

    pub(super) fn take(&mut self, event: ReaderEvent) -> anyhow::Result<()> {
        let Self { store, page, scanner, analysis, .. } = self;
        let mut take = |entry: Entry<'_>| keep(store, page, &entry).and_then(|()| Ok(analysis.take(entry)?));
        match event {
            ReaderEvent::Text(text) => scanner.feed(&text, &mut take),
            ReaderEvent::Message(line, name, text) => {
                *self.messages.entry(String::from_utf8_lossy(&name).into()).or_default() += 1;
                keep(store, page, &Entry { line, tag: &name, text: text.as_bytes(), is_cut: false })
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
        report.tags.extend(self.messages.clone());
        let findings = report.findings();
        let is_capture = !self.messages.is_empty();
        self.store.publish(Summary {
            status,
            is_capture,
            losses: self.losses,
            report,
            findings,
            blocks: self.blocks.clone(),
            full_pages: 0,
            tail,
        });
    }

    fn run(mut self, inbox: &Receiver<ReaderEvent>, percent: impl Fn() -> Option<u8>) {
        let mut due = Instant::now();
        let mut is_waiting = false;
        loop {
            match inbox.recv_timeout(REFRESH) {
                Ok(event) => {
                    let is_last = matches!(event, ReaderEvent::Ended);
                    let start = Instant::now();
                    match self.take(event) {
                        Err(error) => return self.publish(Status::Failed(format!("{error:#}"))),
                        Ok(()) if is_last => return self.publish(Status::Ended),
                        Ok(()) => is_waiting = false,
                    }
                    if start >= due {
                        self.publish(Status::Reading(percent()));
                        // A report of a great many objects takes a while, so they come less often then.
                        due = Instant::now() + REFRESH.max(start.elapsed() * 10);
                    }
                }
                Err(RecvTimeoutError::Timeout) if !std::mem::replace(&mut is_waiting, true) => {
                    self.publish(Status::Waiting)
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

/// Passes on all that a stream holds.
pub(super) fn forward(
    stream: impl Read + Send + 'static,
    mut send: impl FnMut(ReaderEvent) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    match Opened::new(stream)? {
        Opened::Capture(capture) => crate::packets::read(capture, |step| match step {
            Step::Pause(losses) => send(ReaderEvent::Losses(losses())),
            Step::Message(message) => {
                let text = message.text(crate::packets::Numbers::Shown);
                let Entry { line, tag, .. } = message.entry(&text);
                send(ReaderEvent::Message(line, tag.into(), text))
            }
        }),
        Opened::Log(mut text) => {
            let mut buffer = vec![0; CHUNK_SIZE];
            loop {
                match text.read(&mut buffer) {
                    Ok(0) => return Ok(()),
                    Ok(length) => send(ReaderEvent::Text(buffer[..length].into()))?,
                    Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                        return send(ReaderEvent::CompressedDataCut);
                    }
                    Err(error) => return Err(error.into()),
                }
            }
        }
    }
}

fn read(
    source: &Source,
    file: Option<File>,
    position: &Arc<AtomicU64>,
    outbox: &SyncSender<ReaderEvent>,
) -> anyhow::Result<()> {
    let send = |event| outbox.send(event).ok().context("the indexer has stopped");
    let (Source::File(path), Some(mut file)) = (source, file) else { return forward(std::io::stdin(), send) };
    while file.metadata()?.is_file() {
        forward(Follower::new(path, file, position.clone()), send)?;
        send(ReaderEvent::Replaced)?;
        file = File::open(path)?;
    }
    forward(file, send)
}

/// The threads end with the program.
pub(super) fn start(source: &Source, blocks: Option<Arc<CollisionBlocks>>) -> anyhow::Result<Store> {
    let file = if let Source::File(path) = source { Some(File::open(path)?) } else { None };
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
        outbox
            .send(read(&source, file, &position, &outbox).map_or_else(ReaderEvent::Failed, |()| ReaderEvent::Ended))
            .is_ok()
    })?;
    Ok(store)
}
