//! A frame's instances: solid ones grouped by shape, and those that are seen through in order from far to near.

use super::instance::Instance;
use super::parts::{Piece, Shape};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// Beyond this many metres, things that are seen through are sorted only roughly, so that like ones are drawn together.
const EXACT_WITHIN: f32 = 16.0;

/// All instances of one shape.
pub(super) struct Batch {
    pub shape: Arc<Shape>,
    pub is_scrolling: bool,
    solids: Vec<Instance>,
    /// Where the solid instances are in the frame's buffer.
    pub instances: Range<u32>,
    is_used: bool,
}

/// Instances of one shape that are blended over what is behind them.
pub(super) struct BlendedRun {
    pub batch: usize,
    /// Whether the shape's solid ranges are blended too.
    pub is_fading: bool,
    pub instances: Range<u32>,
    depth: u32,
}

/// What is drawn in one stage of a frame. Its lists keep their capacity from frame to frame.
#[derive(Default)]
pub(super) struct Layer {
    pub batches: Vec<Batch>,
    by_shape: FxHashMap<usize, usize>,
    blended: Vec<Instance>,
    /// The runs as they were added, with their places in `blended`.
    unmerged: Vec<BlendedRun>,
    /// The runs in drawing order, with their places in the frame's buffer.
    pub runs: Vec<BlendedRun>,
}

fn key(shape: &Arc<Shape>, is_scrolling: bool) -> usize {
    Arc::as_ptr(shape).addr() | usize::from(is_scrolling)
}

/// A float's bits sort as it does. Cutting off all but one of the mantissa's leaves two bands to each doubling.
fn depth(distance: f32) -> u32 {
    if distance < EXACT_WITHIN { distance.max(0.0).to_bits() } else { distance.to_bits() | 0x003F_FFFF }
}

impl Layer {
    /// A batch holds its shape, so those that went unused in the last frame are let go.
    pub(super) fn clear(&mut self) {
        self.blended.clear();
        self.unmerged.clear();
        self.runs.clear();
        self.batches.retain_mut(|batch| {
            batch.solids.clear();
            std::mem::take(&mut batch.is_used)
        });
        if self.by_shape.len() != self.batches.len() {
            self.by_shape.clear();
            self.by_shape.extend(self.batches.iter().map(|batch| key(&batch.shape, batch.is_scrolling)).zip(0..));
        }
    }

    #[inline]
    fn batch(&mut self, shape: &Arc<Shape>, is_scrolling: bool) -> usize {
        let index = *self.by_shape.entry(key(shape, is_scrolling)).or_insert_with(|| {
            self.batches.push(Batch {
                shape: shape.clone(),
                is_scrolling,
                solids: Vec::new(),
                instances: 0..0,
                is_used: true,
            });
            self.batches.len() - 1
        });
        self.batches[index].is_used = true;
        index
    }

    #[inline]
    pub(super) fn add(&mut self, piece: &Piece, instance: &Instance, distance: f32) {
        let is_fading = instance.opacity < u8::MAX;
        let layer = piece.layer.unwrap_or(instance.layer);
        if piece.is_partly_solid && !is_fading {
            let batch = self.batch(&piece.shape, instance.is_scrolling());
            self.batches[batch].solids.push_mut(*instance).layer = layer;
        }
        if piece.is_partly_clear || is_fading {
            let mut own = *instance;
            own.layer = layer;
            self.add_blended(&piece.shape, [own].into_iter(), is_fading, distance);
        }
    }

    /// Adds all that another layer has been given.
    pub(super) fn absorb(&mut self, other: &Self) {
        for theirs in other.batches.iter().filter(|batch| !batch.solids.is_empty()) {
            let batch = self.batch(&theirs.shape, theirs.is_scrolling);
            self.batches[batch].solids.extend_from_slice(&theirs.solids);
        }
        for run in &other.unmerged {
            let instances = other.blended[run.instances.start as usize..run.instances.end as usize].iter().copied();
            self.add_blended(&other.batches[run.batch].shape, instances, run.is_fading, f32::from_bits(run.depth));
        }
    }

    /// Adds instances that are blended, and returns how many there were.
    #[inline]
    pub(super) fn add_blended(
        &mut self,
        shape: &Arc<Shape>,
        all: impl Iterator<Item = Instance>,
        is_fading: bool,
        distance: f32,
    ) -> usize {
        let start = self.blended.len();
        self.blended.extend(all);
        if let Some(first) = self.blended.get(start) {
            let batch = self.batch(shape, first.is_scrolling());
            let instances = start as u32..self.blended.len() as u32;
            self.unmerged.push(BlendedRun { batch, is_fading, instances, depth: depth(distance) });
        }
        self.blended.len() - start
    }

    /// Gives everything its place in the frame's buffer, from `next` on.
    pub(super) fn finish(&mut self, next: &mut u32) {
        let mut place = |count: usize| std::mem::replace(next, *next + count as u32)..*next;
        for batch in &mut self.batches {
            batch.instances = place(batch.solids.len());
        }
        self.unmerged.sort_unstable_by_key(|run| (std::cmp::Reverse(run.depth), run.batch, run.instances.start));
        for run in &self.unmerged {
            let instances = place(run.instances.len());
            match self.runs.last_mut().filter(|last| (last.batch, last.is_fading) == (run.batch, run.is_fading)) {
                Some(last) => last.instances.end = instances.end,
                None => self.runs.push(BlendedRun { instances, ..*run }),
            }
        }
    }

    /// All instances, in the order of their places in the frame's buffer.
    pub(super) fn instances(&self) -> impl Iterator<Item = &[Instance]> {
        let blended =
            self.unmerged.iter().map(|run| &self.blended[run.instances.start as usize..run.instances.end as usize]);
        self.batches
            .iter()
            .map(|batch| batch.solids.as_slice())
            .chain(blended)
            .filter(|instances| !instances.is_empty())
    }
}
