//! What the threads that load send to the one that draws. Only that one touches the device: on OpenGL, wgpu panics
//! if a thread has to wait long for it.

use super::mips::{Mips, TextureKind};
use crate::land::DrawnVertex;
use std::sync::mpsc::Sender;

/// A texture array's place among those that are open. Numbers are used again, so that they stay small.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::render) struct PageNumber(pub u16);

/// A change to what the device holds.
pub(super) enum Upload {
    Geometry { first_vertex: u32, vertices: Vec<DrawnVertex>, first_index: u32, indices: Vec<u32> },
    OpenPage { page: PageNumber, kind: TextureKind, layers: u16 },
    Image { page: PageNumber, layer: u16, mips: Mips },
    ClosePage(PageNumber),
}

/// These arrive in the order that they were sent, so nothing is shown before the device has it.
pub(super) enum Delivery {
    Upload(Upload),
    /// A job has ended. Calling this hands over its result.
    Done(Box<dyn FnOnce() + Send>),
}

#[derive(Clone)]
pub(super) struct Outbox(pub Sender<Delivery>);

impl Outbox {
    /// Nobody listens once the renderer has gone, and then nothing is needed.
    pub(super) fn send(&self, delivery: Delivery) {
        let _ = self.0.send(delivery);
    }

    pub(super) fn upload(&self, upload: Upload) {
        self.send(Delivery::Upload(upload));
    }
}
