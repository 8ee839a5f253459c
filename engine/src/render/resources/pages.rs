//! Pictures of one size and format share a texture array, or page, so that things which are painted differently can
//! be drawn in one call. This hands out the places in pages.

use super::mips::{Mips, TextureKind};
use super::upload::{Outbox, PageNumber, Upload};
use crate::render::Gpu;
use range_alloc::RangeAllocator;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// A page begins at about this size.
const FIRST_BYTES: u64 = 2 << 20;
/// A page that can grow does so up to about this size.
const MOST_BYTES: u64 = 128 << 20;
/// The size of a page that cannot grow.
const FIXED_BYTES: u64 = 8 << 20;

/// Hands out small numbers, and takes them back.
struct Numbers(Mutex<RangeAllocator<u16>>);

impl Numbers {
    fn up_to(count: u16) -> Self {
        Self(Mutex::new(RangeAllocator::new(0..count)))
    }

    fn take(&self) -> Option<u16> {
        Some(self.0.lock().unwrap_or_else(PoisonError::into_inner).allocate_range(1).ok()?.start)
    }

    fn give_back(&self, number: u16) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).free_range(number..number + 1);
    }
}

struct Page {
    number: PageNumber,
    layers: Numbers,
    page_numbers: Arc<Numbers>,
    outbox: Outbox,
}

impl Drop for Page {
    fn drop(&mut self) {
        self.outbox.upload(Upload::ClosePage(self.number));
        self.page_numbers.give_back(self.number.0);
    }
}

/// A picture's place, which is free again when this is dropped.
pub(in crate::render) struct Slot {
    page: Arc<Page>,
    pub layer: u16,
}

impl Slot {
    pub(in crate::render) fn page(&self) -> PageNumber {
        self.page.number
    }

    fn take(page: Arc<Page>) -> Option<Self> {
        Some(Self { layer: page.layers.take()?, page })
    }

    fn fill(self, mips: Mips) -> Self {
        self.page.outbox.upload(Upload::Image { page: self.page(), layer: self.layer, mips });
        self
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.page.layers.give_back(self.layer);
    }
}

pub(super) struct Pages {
    by_kind: Mutex<FxHashMap<TextureKind, Vec<Weak<Page>>>>,
    numbers: Arc<Numbers>,
    most_layers: u16,
    can_grow: bool,
    outbox: Outbox,
}

impl Pages {
    pub(super) fn new(gpu: &Gpu, outbox: Outbox) -> Self {
        Self {
            by_kind: Mutex::default(),
            numbers: Arc::new(Numbers::up_to(u16::MAX)),
            most_layers: gpu.device.limits().max_texture_array_layers as u16,
            can_grow: gpu.abilities.can_copy_texture_arrays,
            outbox,
        }
    }

    /// `None` only if there are too many pages.
    pub(super) fn store(&self, mips: Mips) -> Option<Slot> {
        Some(self.free_slot(mips.kind)?.fill(mips))
    }

    /// Gives pictures of one kind a page to themselves, in their order.
    pub(super) fn store_together(&self, pictures: Vec<Mips>) -> Option<Vec<Slot>> {
        let count = pictures.len() as u16;
        let page = self.open(pictures.first()?.kind, count, count)?;
        pictures.into_iter().map(|mips| Some(Slot::take(page.clone())?.fill(mips))).collect()
    }

    fn free_slot(&self, kind: TextureKind) -> Option<Slot> {
        let mut by_kind = self.by_kind.lock().unwrap_or_else(PoisonError::into_inner);
        let pages = by_kind.entry(kind).or_default();
        pages.retain(|page| page.strong_count() > 0);
        pages.iter().filter_map(Weak::upgrade).find_map(Slot::take).or_else(|| {
            // The device clears each layer that is not filled, so small pictures do not begin with very many.
            let layers_in = |bytes: u64, most: u16| 1 << (bytes / kind.bytes()).clamp(2, most.into()).ilog2();
            let page = if self.can_grow {
                self.open(kind, layers_in(FIRST_BYTES, 32), layers_in(MOST_BYTES, self.most_layers))?
            } else {
                self.open(kind, layers_in(FIXED_BYTES, 256), layers_in(FIXED_BYTES, 256))?
            };
            pages.push(Arc::downgrade(&page));
            Slot::take(page)
        })
    }

    fn open(&self, kind: TextureKind, layers: u16, most_layers: u16) -> Option<Arc<Page>> {
        let number = PageNumber(self.numbers.take()?);
        self.outbox.upload(Upload::OpenPage { page: number, kind, layers });
        let page_numbers = self.numbers.clone();
        Some(Arc::new(Page { number, layers: Numbers::up_to(most_layers), page_numbers, outbox: self.outbox.clone() }))
    }
}
