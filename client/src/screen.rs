//! The window's surface, with the world drawn on it and the interface over that.

use crate::startup::Plan;
use acdream_engine::render::{Gpu, Quality, RenderError, Renderer, Scene};
use anyhow::Context;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::ActiveEventLoop, window::Window};

pub(crate) struct Screen {
    pub renderer: Renderer,
    painter: egui_wgpu::Renderer,
    pub input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    pub(crate) fn open(event_loop: &ActiveEventLoop, plan: &Plan, [width, height]: [u32; 2]) -> anyhow::Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("acdream")
            .with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| RenderError::NoAdapter)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;

        let mut configuration = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(RenderError::NoAdapter)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        configuration.format = egui_wgpu::preferred_framebuffer_format(&formats)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        Ok(Self {
            renderer: Renderer::new(
                &gpu,
                plan.blocks.assets().clone(),
                configuration.format,
                Quality::for_play(&gpu).reaching(plan.radii),
            )?,
            painter: egui_wgpu::Renderer::new(&gpu.device, configuration.format, Default::default()),
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                Some(window.scale_factor() as f32),
                None,
                None,
            ),
            surface,
            configuration,
            is_configured: false,
            gpu,
            window,
        })
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.configuration.width as f32 / self.configuration.height as f32
    }

    /// `None` while there is nothing to draw on, as when the window is minimised.
    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = self.window.inner_size();
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = [size.width, size.height].map(|side| side.min(longest));
        if size.contains(&0) {
            return None;
        }
        if !self.is_configured || size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.gpu.device, &self.configuration);
        }
        let acquired = self.surface.get_current_texture();
        self.is_configured = !matches!(acquired, CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost);
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            _ => None,
        }
    }

    /// Says whether a frame was shown.
    pub(crate) fn present(
        &mut self,
        scene: Option<Scene<'_>>,
        interface: impl FnMut(&mut egui::Ui),
    ) -> Result<bool, RenderError> {
        let Some(frame) = self.acquire() else { return self.gpu.check().map(|()| false) };
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        scene.iter().for_each(|scene| self.renderer.draw(scene, &frame.texture, &mut encoder));

        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), interface);
        self.input.handle_platform_output(&self.window, output.platform_output);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.painter.update_texture(device, queue, id, delta));
        }
        let size_in_pixels = [self.configuration.width, self.configuration.height];
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let uploads = self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let load = if scene.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.window.pre_present_notify();
        queue.present(frame);
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));
        self.gpu.check().map(|()| true)
    }
}
