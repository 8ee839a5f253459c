//! A display that is only a texture, with no mouse and no keys, and a clock that its user sets.

use acdream_engine::render::{Gpu, RenderError, Renderer};
use acdream_engine::viewer::{Backdrop, Canvas, Display};

/// The interface is laid out for a screen of this many points across, whatever the texture's size.
const LAYOUT_WIDTH: f32 = 1920.0;

pub(crate) struct Offscreen {
    canvas: Canvas,
    target: wgpu::Texture,
    /// In seconds.
    pub time: f64,
}

impl Offscreen {
    pub(crate) fn new(gpu: Gpu, size: [u32; 2], steps_lowered: usize) -> Result<Self, RenderError> {
        gpu.check_size(size)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.device.create_texture(&Gpu::describe_texture(size, Renderer::IMAGE_FORMAT, usage));
        Ok(Self { canvas: Canvas::new(gpu, Renderer::IMAGE_FORMAT, steps_lowered), target, time: 0.0 })
    }

    /// The last frame.
    pub(crate) fn picture(&self) -> Result<image::RgbaImage, RenderError> {
        self.canvas.gpu.read_back(&self.target)
    }
}

impl Display for Offscreen {
    fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    fn size(&self) -> [u32; 2] {
        [self.target.width(), self.target.height()]
    }

    fn present(&mut self, backdrop: Backdrop<'_>, interface: impl FnMut(&mut egui::Ui)) -> bool {
        let [width, height] = self.size().map(|pixels| pixels as f32);
        let scale = width / LAYOUT_WIDTH;
        let screen_rect = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height) / scale);
        let input = egui::RawInput { screen_rect: Some(screen_rect), time: Some(self.time), ..Default::default() };
        self.canvas.draw(&self.target, scale, backdrop, input, interface);
        self.canvas.gpu.check().is_ok()
    }

    fn reopen(&mut self, steps_lowered: usize) -> Result<(), RenderError> {
        *self = Self { time: self.time, ..Self::new(Gpu::headless()?, self.size(), steps_lowered)? };
        Ok(())
    }
}
