//! Reads a file on a thread of its own, and passes it on in pieces.

use super::capture_index::Heard;
use super::follow::Follower;
use crate::merge::{Merged, Plan};
use crate::packets::{self, Depth, Step};
use crate::source::{Opened, Source};
use acdream_engine::capture::Losses;
use anyhow::Context;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::mpsc::SyncSender;

const CHUNK_SIZE: usize = 128 << 10;
/// How many packets and messages are passed on at once.
const BATCH_SIZE: usize = 256;

/// What the thread that reads passes to the one that indexes.
pub(super) enum ReaderEvent {
    Text(Vec<u8>),
    Capture(Vec<Heard>),
    CompressedDataCut,
    /// What a capture lacks so far.
    Losses(Losses),
    Replaced,
    Ended,
    Failed(anyhow::Error),
}

/// Gathers what is read, so that it is passed on in few pieces, and in its order.
#[derive(Default)]
struct Batch {
    heard: Vec<Heard>,
    text: Vec<u8>,
}

impl Batch {
    fn take(
        &mut self,
        piece: Merged<'_>,
        send: &mut impl FnMut(ReaderEvent) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let is_text = matches!(piece, Merged::Text(_));
        let is_other_kind = if is_text { !self.heard.is_empty() } else { !self.text.is_empty() };
        if is_other_kind || self.heard.len() == BATCH_SIZE || self.text.len() >= CHUNK_SIZE {
            self.flush(send)?;
        }
        match piece {
            Merged::Text(text) => self.text.extend_from_slice(text),
            Merged::CompressedDataCut => send(ReaderEvent::CompressedDataCut)?,
            Merged::Capture(Step::Packet(at, packet)) => self.heard.push(Heard::Packet(at, packet.clone())),
            Merged::Capture(Step::Message(message)) => self.heard.push(Heard::Message(message.clone())),
            Merged::Capture(Step::Pause(losses)) => {
                self.flush(send)?;
                send(ReaderEvent::Losses(losses()))?;
            }
        }
        Ok(())
    }

    fn flush(&mut self, send: &mut impl FnMut(ReaderEvent) -> anyhow::Result<()>) -> anyhow::Result<()> {
        if !self.heard.is_empty() {
            send(ReaderEvent::Capture(std::mem::take(&mut self.heard)))?;
        }
        if self.text.is_empty() { Ok(()) } else { send(ReaderEvent::Text(std::mem::take(&mut self.text))) }
    }
}

/// Passes on a capture and a log together.
pub(super) fn forward_merged(
    plan: &Plan,
    mut send: impl FnMut(ReaderEvent) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut batch = Batch::default();
    let outcome = plan.read(Depth::Packets, |piece| batch.take(piece, &mut send));
    batch.flush(&mut send).and(outcome.map(drop))
}

/// Passes on all that a stream holds.
pub(super) fn forward(
    stream: impl Read + Send + 'static,
    mut send: impl FnMut(ReaderEvent) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    match Opened::new(stream)? {
        Opened::Capture(capture) => {
            let mut batch = Batch::default();
            let outcome = packets::read(capture, Depth::Packets, |step| batch.take(Merged::Capture(step), &mut send));
            batch.flush(&mut send).and(outcome.map(drop))
        }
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

/// Passes on a source, and follows it for ever if it is a plain file.
pub(super) fn read(
    source: &Source,
    file: Option<File>,
    position: &Arc<AtomicU64>,
    outbox: &SyncSender<ReaderEvent>,
) -> anyhow::Result<()> {
    let send = |event| outbox.send(event).ok().context("the indexer has stopped");
    let (Source::File(path), Some(mut file)) = (source, file) else { return forward(source.open()?, send) };
    while file.metadata()?.is_file() {
        forward(Follower::new(path, file, position.clone()), send)?;
        send(ReaderEvent::Replaced)?;
        file = File::open(path)?;
    }
    forward(file, send)
}
