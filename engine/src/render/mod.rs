//! Draws a world with wgpu, to a window or to an image.
//!
//! A worker thread turns landblocks and looks into GPU resources (`streaming`, `library`, `pages`). Each frame finds
//! the indoor cells in view (`portals`), gathers what is visible into lists of instances (`gather`, `draw_list`), and
//! draws each shape once for all of its instances (`pass`).

mod appearance_cache;
mod camera;
mod draw_list;
mod gather;
mod gpu;
mod instance;
mod library;
mod lights;
mod pages;
mod parts;
mod pass;
mod pipelines;
mod portals;
mod scenery;
mod streaming;
mod terrain;
mod textures;
mod tiers;

pub use camera::Camera;
pub use gpu::{Gpu, RenderError, parse_size};
pub use tiers::Radii;

use crate::effect_system::EffectSystem;
use crate::land::Assets;
use crate::space::Position;
use crate::world::{RenderObject, RenderSnapshot};
use appearance_cache::AppearanceCache;
use gather::Contents;
use pass::Targets;
use pipelines::Pipelines;
use std::sync::Arc;
use streaming::Streamer;

/// How much work a picture is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quality {
    pub radii: Radii,
    /// Samples for each pixel: 1 or 4.
    pub samples: u32,
    pub anisotropy: u16,
}

impl Quality {
    pub const FULL: Self = Self { radii: Radii { near: 4, far: 8 }, samples: 4, anisotropy: 8 };
    /// Keeps a driver that draws on the CPU playable.
    pub const SOFTWARE: Self = Self { radii: Radii { near: 1, far: 4 }, samples: 1, anisotropy: 1 };

    /// The same quality, with other radii if there are any.
    pub fn reaching(self, radii: Option<Radii>) -> Self {
        Self { radii: radii.unwrap_or(self.radii), ..self }
    }

    /// The best quality that the device can keep up with.
    pub fn for_play(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::SOFTWARE } else { Self::FULL }
    }
}

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub camera: Camera,
    pub objects: &'a [RenderObject],
    /// Without one there are no effects, and the daylight is fixed.
    pub effect_system: Option<&'a EffectSystem>,
    /// Where the player is, who carries a light.
    pub player: Option<Position>,
    pub extent: Extent,
    /// Drawn over everything.
    pub lines: &'a [Line],
}

impl<'a> Scene<'a> {
    /// The world as a player sees it.
    pub fn of(camera: Camera, snapshot: &'a RenderSnapshot, effect_system: &'a EffectSystem) -> Self {
        Self {
            effect_system: Some(effect_system),
            player: Some(snapshot.position),
            ..Self::around(camera, &snapshot.objects)
        }
    }

    /// The world, standing still.
    pub fn around(camera: Camera, objects: &'a [RenderObject]) -> Self {
        Self { camera, objects, effect_system: None, player: None, extent: Extent::World, lines: &[] }
    }
}

/// How much of what stands still is drawn. All but `World` are shown in daylight on a plain ground, with no fog.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    World,
    /// Only the camera's landblock.
    Landblock,
    /// Only the camera's cell.
    IndoorCell,
    /// Only the live objects.
    Objects,
}

/// A line to draw, in the frame of the camera's landblock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    pub ends: [glam::Vec3; 2],
    pub color: [u8; 4],
}

/// What the last frame took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    pub draw_calls: usize,
    /// Objects of the dats that are loaded, in view or not.
    pub statics: usize,
    /// The particles that were drawn.
    pub particles: usize,
}

/// Draws scenes, and loads what they need on a thread of its own.
pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    quality: Quality,
    pipelines: Arc<Pipelines>,
    streamer: Streamer,
    appearances: AppearanceCache,
    contents: Contents,
    targets: Option<Targets>,
    buffers: pass::Buffers,
}

impl Renderer {
    /// The format of pictures. Retail lit and blended in gamma space, so a target must not be an sRGB one.
    pub const IMAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// `format` is that of the textures that it will draw to.
    pub fn new(
        gpu: &Gpu,
        assets: Arc<Assets>,
        format: wgpu::TextureFormat,
        quality: Quality,
    ) -> Result<Self, RenderError> {
        let can_sample = gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(quality.samples);
        // Mesa's software driver takes minutes over one frame of anisotropic filtering.
        let anisotropy = if gpu.is_software() { 1 } else { quality.anisotropy };
        let quality = Quality { samples: if can_sample { quality.samples } else { 1 }, anisotropy, ..quality };
        let pipelines = Arc::new(Pipelines::new(&gpu.device, format, quality));
        let streamer = Streamer::start(gpu.clone(), assets, pipelines.clone(), quality).map_err(RenderError::Thread)?;
        let buffers = pass::Buffers::new(&gpu.device, &pipelines);
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            format,
            quality,
            pipelines,
            streamer,
            appearances: AppearanceCache::default(),
            contents: Contents::default(),
            targets: None,
            buffers,
        })
    }

    /// Tells an effect system which landblocks have loaded, and advances it. Call it before each frame.
    pub fn advance(&self, effect_system: &mut EffectSystem, snapshot: &RenderSnapshot, camera: &Camera, seconds: f32) {
        effect_system.set_landblocks(self.streamer.blocks.values().filter_map(|block| block.landblock.as_ref()));
        effect_system.advance(snapshot, &camera.position(), seconds);
    }

    /// Draws what has loaded so far, and asks for the rest. It never waits.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        self.streamer.update(scene, &mut self.appearances);
        self.gather(scene, target.width() as f32 / target.height() as f32);
        self.encode(scene, target, encoder);
    }

    fn gather(&mut self, scene: &Scene<'_>, aspect: f32) {
        self.appearances.begin_frame();
        self.contents.gather(scene, aspect, &self.streamer, &mut self.appearances);
    }

    /// Waits until all of the scene has loaded.
    pub fn load(&mut self, scene: &Scene<'_>) {
        const WIDE_ASPECT: f32 = 4.0;
        self.streamer.finish(scene, &mut self.appearances);
        // Models are asked for as they are met, and one may lead to another.
        loop {
            self.gather(scene, WIDE_ASPECT);
            if self.appearances.wanted.is_empty() {
                break;
            }
            self.streamer.finish(scene, &mut self.appearances);
        }
    }

    /// Waits until all of the scene has loaded, and draws it.
    pub fn capture(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> Result<image::RgbaImage, RenderError> {
        self.load(scene);
        self.gpu.clone().picture(self.format, size, |target, encoder| self.draw(scene, target, encoder))
    }

    pub fn counts(&self) -> Counts {
        self.contents.counts
    }

    /// What the pictures of all but the terrain take on the device.
    pub fn texture_bytes(&self) -> u64 {
        self.streamer.texture_bytes.load(std::sync::atomic::Ordering::Relaxed)
    }
}
