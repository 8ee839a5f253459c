//! Puts a frame together on any target: the world, the figures in panels, and the interface over them.

use super::figures::{FigureViews, FrameContext};
use crate::render::{Gpu, Quality, Renderer, Scene};

/// What is under the interface.
#[derive(Default)]
pub struct Backdrop<'a> {
    /// It draws the figures in panels too.
    pub renderer: Option<&'a mut Renderer>,
    pub scene: Option<Scene<'a>>,
}

/// A device, with the interface that is drawn on it.
pub struct Canvas {
    pub gpu: Gpu,
    pub format: wgpu::TextureFormat,
    /// It goes with the device, which holds its textures.
    pub context: egui::Context,
    painter: egui_wgpu::Renderer,
    figures: FigureViews,
    /// What the device can keep up with.
    pub usual_quality: Quality,
    pub last_submission: Option<wgpu::SubmissionIndex>,
    steps_lowered: usize,
}

impl Canvas {
    /// `steps_lowered` is how many times the device has been found to have too little memory.
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat, steps_lowered: usize) -> Self {
        let context = egui::Context::default();
        super::theme::install(&context);
        Self {
            painter: egui_wgpu::Renderer::new(&gpu.device, format, Default::default()),
            figures: FigureViews::default(),
            usual_quality: Quality::for_play(&gpu),
            last_submission: None,
            steps_lowered,
            gpu,
            format,
            context,
        }
    }

    /// The quality that is wanted, or less if the device has run out of memory.
    pub fn quality(&self, wanted: Quality) -> Quality {
        (0..self.steps_lowered).fold(wanted, |quality, _| quality.lowered().unwrap_or(quality))
    }

    /// Draws and submits a frame. `scale` is the target's pixels for each that the interface is laid out in.
    pub fn draw(
        &mut self,
        target: &wgpu::Texture,
        scale: f32,
        backdrop: Backdrop<'_>,
        input: egui::RawInput,
        interface: impl FnMut(&mut egui::Ui),
    ) -> egui::PlatformOutput {
        let Backdrop { mut renderer, scene } = backdrop;
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        if let (Some(renderer), Some(scene)) = (&mut renderer, &scene) {
            renderer.draw(scene, target, &mut encoder);
            load = wgpu::LoadOp::Load;
        }

        let mut output = self.context.run_ui(input, interface);
        // egui's painter panics on a device that has failed.
        if self.gpu.check().is_err() {
            output.textures_delta.clear();
            return output.platform_output;
        }
        let mut frame = FrameContext {
            gpu: &self.gpu,
            format: self.format,
            quality: self.quality(self.usual_quality),
            context: &self.context,
            painter: &mut self.painter,
            encoder: &mut encoder,
            pixels_per_point: output.pixels_per_point,
        };
        self.figures.draw_all(&mut frame, renderer, &mut output.shapes);
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas.iter() {
                self.painter.update_texture(device, queue, id, delta);
            }
        }
        let size_in_pixels = [target.width(), target.height()];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point * scale };
        let uploads = self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &shapes, &screen);
        self.last_submission = Some(queue.submit(uploads.into_iter().chain([encoder.finish()])));
        for id in output.textures_delta.free.drain() {
            self.painter.free_texture(&id);
        }
        output.platform_output
    }
}
