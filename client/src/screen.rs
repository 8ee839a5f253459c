//! The window's surface, with the world drawn on it and the interface over that.

use crate::settings::{QualityPreset, Settings};
use acdream_engine::land::Assets;
use acdream_engine::render::{Gpu, Radii, RenderError, Renderer, Scene};
use anyhow::Context;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture;
use winit::{event_loop::ActiveEventLoop, window::Window};

/// The panels are laid out for this many points, and shrink in a smaller window.
const LAYOUT_SIZE: [f32; 2] = [1280.0, 720.0];
const MIN_FIT: f32 = 0.6;

pub(crate) struct Screen {
    painter: egui_wgpu::Renderer,
    pub input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_fullscreen: bool,
    gpu: Gpu,
    pub window: Arc<Window>,
}

impl Screen {
    pub(crate) fn open(event_loop: &ActiveEventLoop, [width, height]: [u32; 2]) -> anyhow::Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("acdream")
            .with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone()).map_err(|_| RenderError::NoAdapter)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;

        let mut configuration = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(RenderError::NoAdapter)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        configuration.format = egui_wgpu::preferred_framebuffer_format(&formats)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let context = egui::Context::default();
        crate::ui::theme::install(&context);
        Ok(Self {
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
            is_fullscreen: false,
            gpu,
            window,
        })
    }

    pub(crate) fn context(&self) -> &egui::Context {
        self.input.egui_ctx()
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    pub(crate) fn is_plain_window(&self) -> bool {
        !self.is_fullscreen && !self.window.is_maximized()
    }

    pub(crate) fn renderer(
        &self,
        assets: Arc<Assets>,
        preset: QualityPreset,
        radii: Option<Radii>,
    ) -> Result<Renderer, RenderError> {
        let quality = preset.on(&self.gpu).reaching(radii);
        Renderer::new(&self.gpu, assets, self.configuration.format, quality)
    }

    pub(crate) fn apply(&mut self, Settings { interface, graphics, .. }: &Settings) {
        let size = self.window.inner_size().to_logical::<f32>(self.window.scale_factor());
        let fit = (size.width / LAYOUT_SIZE[0]).min(size.height / LAYOUT_SIZE[1]).clamp(MIN_FIT, 1.0);
        self.context().set_zoom_factor(interface.scale.fraction() * fit);
        let mode = if graphics.no_vsync { wgpu::PresentMode::AutoNoVsync } else { wgpu::PresentMode::AutoVsync };
        if self.configuration.present_mode != mode {
            self.configuration.present_mode = mode;
            self.is_configured = false;
        }
        if self.is_fullscreen != graphics.fullscreen {
            self.is_fullscreen = graphics.fullscreen;
            self.window.set_fullscreen(graphics.fullscreen.then_some(winit::window::Fullscreen::Borderless(None)));
        }
    }

    /// Returns the next frame's texture, or `None` while there is nothing to draw on, as when the window is minimised.
    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = self.window.inner_size();
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = [size.width, size.height].map(|side| side.min(longest));
        if size.contains(&0) {
            return None;
        }
        if !self.is_configured || size != self.size() {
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

    /// Draws the world, if there is one, and the interface over it. Returns whether a frame was shown.
    pub(crate) fn present(
        &mut self,
        mut world: Option<(&mut Renderer, Scene<'_>)>,
        interface: impl FnMut(&mut egui::Ui),
    ) -> Result<bool, RenderError> {
        let Some(frame) = self.acquire() else { return self.gpu.check().map(|()| false) };
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        if let Some((renderer, scene)) = &mut world {
            renderer.draw(scene, &frame.texture, &mut encoder);
        }

        let context = self.input.egui_ctx().clone();
        let mut output = context.run_ui(self.input.take_egui_input(&self.window), interface);
        self.input.handle_platform_output(&self.window, output.platform_output);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas.iter() {
                self.painter.update_texture(device, queue, id, delta);
            }
        }
        let size_in_pixels = self.size();
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: output.pixels_per_point };
        let uploads = self.painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let load = if world.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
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
        self.gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.window.pre_present_notify();
        queue.present(frame);
        for id in output.textures_delta.free.drain() {
            self.painter.free_texture(&id);
        }
        self.gpu.check().map(|()| true)
    }
}
