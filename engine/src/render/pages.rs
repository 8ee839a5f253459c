//! Pictures of one size share a texture array, so that things painted differently can be drawn in one call.

use super::pipelines::{Pipelines, bind};
use super::{Gpu, textures};
use crate::land::Cache;
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use wgpu::BindingResource::{Sampler, TextureView};

const PAGE_BYTES: u32 = 8 << 20;
const MOST_LAYERS: u32 = 128;

pub(super) struct Page {
    /// A number that no other page has had.
    pub number: u64,
    texture: wgpu::Texture,
    /// The first binding clamps its pictures, and the second repeats them.
    pub bindings: [wgpu::BindGroup; 2],
    free_layers: Mutex<Vec<u8>>,
    total_bytes: Arc<AtomicU64>,
}

fn bytes_of(texture: &wgpu::Texture) -> u64 {
    u64::from(texture.width() * texture.height() * texture.depth_or_array_layers()) * 16 / 3
}

impl Drop for Page {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(bytes_of(&self.texture), Relaxed);
    }
}

/// A picture's place, which is free again when this is dropped.
pub(super) struct Slot {
    pub page: Arc<Page>,
    pub layer: u8,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.page.free_layers.lock().unwrap_or_else(PoisonError::into_inner).push(self.layer);
    }
}

#[derive(Default)]
pub(super) struct Pages {
    by_size: Mutex<FxHashMap<[u32; 2], Vec<Weak<Page>>>>,
    /// By size and a hash of the pixels, as most dyes leave most pictures as they were.
    slots: Cache<([u32; 2], u64), Slot>,
    opened: AtomicU64,
    pub total_bytes: Arc<AtomicU64>,
}

impl Pages {
    pub(super) fn store(&self, gpu: &Gpu, pipelines: &Pipelines, image: &RgbaImage) -> Option<Arc<Slot>> {
        let size = textures::fitted(gpu, image.dimensions().into());
        let mut hasher = DefaultHasher::new();
        hasher.write(image);
        self.slots.get_or_build((size, hasher.finish()), || {
            let slot = self.free_slot(gpu, pipelines, size)?;
            textures::fill(gpu, &slot.page.texture, slot.layer.into(), image);
            Some(slot)
        })
    }

    fn free_slot(&self, gpu: &Gpu, pipelines: &Pipelines, size: [u32; 2]) -> Option<Slot> {
        let take = |page: Arc<Page>| {
            let layer = page.free_layers.lock().ok()?.pop()?;
            Some(Slot { page, layer })
        };
        let mut by_size = self.by_size.lock().ok()?;
        let pages = by_size.entry(size).or_default();
        pages.retain(|page| page.strong_count() > 0);
        pages.iter().filter_map(Weak::upgrade).find_map(take).or_else(|| {
            let page = Arc::new(self.open(gpu, pipelines, size));
            pages.push(Arc::downgrade(&page));
            take(page)
        })
    }

    fn open(&self, gpu: &Gpu, pipelines: &Pipelines, size: [u32; 2]) -> Page {
        let layers = (PAGE_BYTES / (size[0] * size[1] * 4)).clamp(2, MOST_LAYERS).next_power_of_two();
        let (texture, view) = textures::array(gpu, size, layers);
        let bindings = [&pipelines.clamping, &pipelines.repeating].map(|sampler| {
            bind(&gpu.device, &pipelines.page_layout, &[(0, TextureView(&view)), (1, Sampler(sampler))])
        });
        self.total_bytes.fetch_add(bytes_of(&texture), Relaxed);
        let free_layers = Mutex::new((0..layers as u8).rev().collect());
        Page {
            number: self.opened.fetch_add(1, Relaxed),
            texture,
            bindings,
            free_layers,
            total_bytes: self.total_bytes.clone(),
        }
    }
}
