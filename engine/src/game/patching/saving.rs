//! Writes a server's overlay on a thread of its own, so that a slow disk cannot starve a connection.

use crate::dat::{Overlay, OverlayFile};
use crate::wire::printable;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The whole file is written each time, so cells that keep coming are saved together.
const SAVE_AT_MOST_EVERY: Duration = Duration::from_secs(30);

/// Dropping it waits until all has been written.
pub(super) struct Saver {
    file: OverlayFile,
    writer: Option<(Sender<Arc<Overlay>>, JoinHandle<()>)>,
}

impl Saver {
    pub(super) fn new(file: OverlayFile) -> Self {
        Self { file, writer: None }
    }

    /// Has the overlay written soon.
    pub(super) fn save(&mut self, overlay: Arc<Overlay>) {
        if self.writer.is_none() {
            let (sender, overlays) = mpsc::channel();
            let file = self.file.clone();
            let thread = std::thread::Builder::new().name("patches".into()).spawn(move || write_each(&file, &overlays));
            self.writer = thread.ok().map(|thread| (sender, thread));
        }
        match &self.writer {
            Some((sender, _)) => _ = sender.send(overlay),
            None => write(&self.file, &overlay),
        }
    }

    /// Waits until the latest overlay has been written.
    pub(super) fn flush(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            let _ = thread.join();
        }
    }

    pub(super) fn remove(&mut self) {
        self.flush();
        if let Err(error) = self.file.remove() {
            tracing::warn!("{}", printable(&format!("{error:#}")));
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
    }
}

fn write_each(file: &OverlayFile, overlays: &Receiver<Arc<Overlay>>) {
    let mut due = Instant::now();
    while let Ok(mut latest) = overlays.recv() {
        loop {
            match overlays.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(later) => latest = later,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return write(file, &latest),
            }
        }
        write(file, &latest);
        due = Instant::now() + SAVE_AT_MOST_EVERY;
    }
}

fn write(file: &OverlayFile, overlay: &Overlay) {
    if let Err(error) = file.save(overlay) {
        tracing::warn!("{}", printable(&format!("the server's patches will be fetched again next time: {error:#}")));
    }
}
