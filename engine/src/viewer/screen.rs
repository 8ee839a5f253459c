//! The window's surface, with the world drawn on it and the interface over that.

use super::{Backdrop, Canvas, Display};
use crate::render::{Gpu, RenderError};
use anyhow::Context;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Icon, Window};

fn icon() -> Option<Icon> {
    let picture = image::load_from_memory(include_bytes!("icon.png")).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

/// A window, and the device that draws in it.
pub struct Screen {
    canvas: Canvas,
    pub input: egui_winit::State,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    is_fullscreen: bool,
    /// Where the pointer was when it was hidden, in points.
    held_pointer: Option<egui::Pos2>,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
}

impl Screen {
    /// The size is in points.
    pub fn open(event_loop: &ActiveEventLoop, title: &str, [width, height]: [u32; 2]) -> anyhow::Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_window_icon(icon())
            .with_inner_size(winit::dpi::LogicalSize::new(width, height));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        Ok(Self::on(window, instance, 0)?)
    }

    /// Opens a device, and all that goes with it, for a window.
    fn on(window: Arc<Window>, instance: wgpu::Instance, steps_lowered: usize) -> Result<Self, RenderError> {
        let surface = instance.create_surface(window.clone()).map_err(|_| RenderError::NoAdapter)?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let mut configuration = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(RenderError::NoAdapter)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        configuration.format = egui_wgpu::preferred_framebuffer_format(&formats).map_err(|_| RenderError::NoAdapter)?;
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        let canvas = Canvas::new(gpu, configuration.format, steps_lowered);
        let density = Some(window.scale_factor() as f32);
        Ok(Self {
            input: egui_winit::State::new(canvas.context.clone(), egui::ViewportId::ROOT, &window, density, None, None),
            canvas,
            surface,
            configuration,
            is_configured: false,
            is_fullscreen: window.fullscreen().is_some(),
            held_pointer: None,
            instance,
            window,
        })
    }

    pub fn context(&self) -> &egui::Context {
        &self.canvas.context
    }

    /// Whether it is neither full-screen nor maximised.
    pub fn is_plain_window(&self) -> bool {
        !self.is_fullscreen && !self.window.is_maximized()
    }

    /// Says whether frames wait for the monitor.
    pub fn set_vsync(&mut self, is_on: bool) {
        let mode = if is_on { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if self.configuration.present_mode != mode {
            self.configuration.present_mode = mode;
            self.is_configured = false;
        }
    }

    /// Fills the monitor, or goes back to a window.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        if self.is_fullscreen != is_on {
            self.is_fullscreen = is_on;
            self.window.set_fullscreen(is_on.then_some(winit::window::Fullscreen::Borderless(None)));
        }
    }

    /// Returns the next frame's texture, or `None` while there is nothing to draw on, as when the window is minimised.
    fn acquire(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = self.window.inner_size();
        let longest = self.canvas.gpu.device.limits().max_texture_dimension_2d;
        let size = [size.width, size.height].map(|side| side.min(longest));
        if size.contains(&0) {
            return None;
        }
        if !self.is_configured || size != self.size() {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&self.canvas.gpu.device, &self.configuration);
        }
        self.canvas.gpu.check().ok()?;
        let acquired = self.surface.get_current_texture();
        self.is_configured = !matches!(acquired, CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost);
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            _ => None,
        }
    }

    /// A hidden pointer steers the camera. It must not wander out of the window meanwhile, and it comes back where it was.
    fn hold_pointer(&mut self, is_hidden: bool) {
        // If the system refuses any of this, the mouse still steers.
        match (is_hidden, self.held_pointer) {
            (true, None) => {
                self.held_pointer =
                    self.context().input(|input| input.pointer.press_origin().or(input.pointer.latest_pos()));
                // X11 can only confine a pointer, and macOS can only lock it.
                let grab = |mode| self.window.set_cursor_grab(mode);
                let _ = grab(CursorGrabMode::Confined).or_else(|_| grab(CursorGrabMode::Locked));
            }
            (false, Some(place)) => {
                self.held_pointer = None;
                let pixel = place * self.context().pixels_per_point();
                let _ = self.window.set_cursor_position(winit::dpi::PhysicalPosition::new(pixel.x, pixel.y));
                let _ = self.window.set_cursor_grab(CursorGrabMode::None);
            }
            _ => {}
        }
    }
}

impl Display for Screen {
    fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    fn size(&self) -> [u32; 2] {
        [self.configuration.width, self.configuration.height]
    }

    fn present(&mut self, backdrop: Backdrop<'_>, interface: impl FnMut(&mut egui::Ui)) -> bool {
        let Some(frame) = self.acquire() else { return false };
        let input = self.input.take_egui_input(&self.window);
        let output = self.canvas.draw(&frame.texture, 1.0, backdrop, input, interface);
        self.hold_pointer(output.cursor_icon == egui::CursorIcon::None);
        self.input.handle_platform_output(&self.window, output);
        if self.canvas.gpu.check().is_err() {
            return false;
        }
        self.window.pre_present_notify();
        self.canvas.gpu.queue.present(frame);
        true
    }

    /// The old surface goes before the new one is configured, as a window can have only one swap chain.
    fn reopen(&mut self, steps_lowered: usize) -> Result<(), RenderError> {
        *self = Self::on(self.window.clone(), self.instance.clone(), steps_lowered)?;
        Ok(())
    }
}
