//! Draws a world with wgpu, to a window or to an image.
//!
//! A worker thread turns landblocks and looks into GPU resources (`streaming`, `library`). Each frame gathers what
//! is visible into one list of instances, grouped by mesh (`draw_list`), and draws each group once (`pass`).

mod camera;
mod draw_list;
mod gpu;
mod ground;
mod library;
mod pass;
mod pipelines;
mod scenery;
mod streaming;
mod textures;
mod tiers;

pub use camera::Camera;
pub use gpu::{Gpu, RenderError, parse_size};
pub use tiers::Radii;

use crate::land::Assets;
use crate::world::Figure;
use draw_list::DrawList;
use pass::Targets;
use pipelines::Pipelines;
use std::sync::Arc;
use streaming::Streamer;

/// How much work a picture is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quality {
    pub radii: Radii,
    /// 1 or 4.
    pub samples: u32,
    pub anisotropy: u16,
}

impl Quality {
    pub const FULL: Self = Self { radii: Radii { near: 4, far: 8 }, samples: 4, anisotropy: 8 };
    /// Keeps a driver that draws on the CPU playable.
    pub const SOFTWARE: Self = Self { radii: Radii { near: 1, far: 4 }, samples: 1, anisotropy: 1 };

    pub fn reaching(self, radii: Option<Radii>) -> Self {
        Self { radii: radii.unwrap_or(self.radii), ..self }
    }

    pub fn for_play(gpu: &Gpu) -> Self {
        if gpu.is_software() { Self::SOFTWARE } else { Self::FULL }
    }
}

/// What one frame shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub camera: Camera,
    pub figures: &'a [Figure],
    pub extent: Extent,
    /// Drawn over everything.
    pub lines: &'a [Line],
}

impl<'a> Scene<'a> {
    /// The world as a player sees it.
    pub fn around(camera: Camera, figures: &'a [Figure]) -> Self {
        Self { camera, figures, extent: Extent::World, lines: &[] }
    }
}

/// How much of what stands still is drawn. All but `World` are shown in daylight on a plain ground, with no fog.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    World,
    /// That of the camera's cell.
    Landblock,
    /// The camera's cell.
    Room,
    Figures,
}

/// In the frame of the camera's landblock.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    pub ends: [glam::Vec3; 2],
    pub color: [u8; 4],
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    pipelines: Arc<Pipelines>,
    streamer: Streamer,
    draw_list: DrawList,
    targets: Option<Targets>,
    buffers: pass::Buffers,
    draw_calls: usize,
}

impl Renderer {
    /// The format of pictures. Retail lit and blended in gamma space, so a target must not be an sRGB one.
    pub const IMAGE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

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
            quality,
            pipelines,
            streamer,
            draw_list: DrawList::default(),
            targets: None,
            buffers,
            draw_calls: 0,
        })
    }

    /// Draws what has loaded so far, and asks for the rest. It never waits.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &wgpu::Texture, encoder: &mut wgpu::CommandEncoder) {
        self.streamer.update(scene);
        let aspect = target.width() as f32 / target.height() as f32;
        self.draw_list.gather(scene, aspect, &self.streamer);
        self.encode(scene, target, encoder);
    }

    /// Waits until all of the scene has loaded.
    pub fn load(&mut self, scene: &Scene<'_>) {
        self.streamer.finish(scene);
    }

    /// Waits until all of the scene has loaded, and draws it. The renderer's format must be [`Self::IMAGE_FORMAT`].
    pub fn capture(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> Result<image::RgbaImage, RenderError> {
        self.load(scene);
        self.gpu.clone().picture(size, |target, encoder| self.draw(scene, target, encoder))
    }

    /// The number of draw calls in the last frame.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }
}
