//! What all views share: pipelines, meshes, textures and figures, and the loading of them.

mod figure;
mod figures;
mod geometry;
mod library;
mod loader;
mod mips;
mod pages;
mod parts;
mod pipelines;
mod store;
mod upload;

pub(super) use figure::Figure;
pub(super) use figures::{FigureKey, Figures};
pub(super) use library::{Library, Usage};
pub(super) use loader::{Loader, Pending, Priority, Urgency, discard};
pub(super) use pages::Slot;
pub(super) use parts::{PaintedMesh, Triangles, level_at};
pub(super) use pipelines::{DEPTH_FORMAT, LineEnd, Pipelines, Stage, TerrainVertex, bind};
pub(super) use upload::PageNumber;

use super::{Gpu, Quality};
use crate::dat::PixelOptions;
use crate::dat::records::TerrainTexture;
use crate::land::Assets;
use glam::Vec2;
use image::RgbaImage;
use std::sync::Arc;
use store::Store;

/// The most bytes that are sent to the device for one frame, so that loading causes no stutter.
const BYTES_A_FRAME: usize = 6 << 20;

/// The fine grain that lies over buildings' shells and over rooms, in that order.
pub(super) struct DetailTextures {
    pub slots: Vec<Slot>,
    /// How often each repeats within the texture under it.
    pub tilings: Vec2,
}

impl DetailTextures {
    /// Retail takes them from the second and third kinds of terrain, and has none for the ground.
    fn load(library: &Library) -> Self {
        let kinds = library.assets.region().map(|region| &region.terrain_info.land_surfaces.tex_merge.terrain_desc);
        let [shells, rooms] = [1, 2].map(|index| {
            let kind = kinds.and_then(|kinds| kinds.get(index)).map(|kind| kind.terrain_tex);
            kind.filter(|kind| kind.detail_tex_tiling > 0).unwrap_or_default()
        });
        // A clear picture changes nothing.
        let image = |kind: TerrainTexture| {
            library.assets.texture(kind.detail_texture_id, PixelOptions::default()).unwrap_or(RgbaImage::new(1, 1))
        };
        Self {
            slots: library.store_together(vec![image(shells), image(rooms)]),
            tilings: Vec2::new(shells.detail_tex_tiling as f32, rooms.detail_tex_tiling as f32),
        }
    }
}

pub(super) struct Resources {
    pub gpu: Gpu,
    pub quality: Quality,
    pub pipelines: Pipelines,
    pub store: Store,
    pub loader: Loader,
    pub figures: Figures,
    pub details: DetailTextures,
}

impl Resources {
    pub(super) fn new(gpu: &Gpu, assets: Arc<Assets>, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let pipelines = Pipelines::new(&gpu.device, format, quality);
        let loader = Loader::new(|outbox| Library::new(assets, gpu, quality, outbox));
        let mut resources = Self {
            gpu: gpu.clone(),
            quality,
            store: Store::new(gpu, &pipelines),
            pipelines,
            details: DetailTextures::load(loader.library()),
            loader,
            figures: Figures::default(),
        };
        resources.receive_all();
        resources
    }

    /// Sends the device some of what has been built. It never waits.
    pub(super) fn receive_some(&mut self) {
        self.store.write(std::iter::from_fn(|| self.loader.poll()), BYTES_A_FRAME);
    }

    /// Waits for all that has been asked for, and sends it to the device.
    pub(super) fn receive_all(&mut self) {
        while self.store.write(std::iter::from_fn(|| self.loader.wait()), BYTES_A_FRAME) {
            // The device is let catch up, or all that is loaded would be staged at once.
            self.gpu.wait();
        }
    }
}
