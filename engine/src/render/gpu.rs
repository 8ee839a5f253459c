//! The graphics device, and reading a picture back from it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};

/// Why nothing can be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error("no graphics adapter was found; install your GPU's driver, or a software one such as mesa-vulkan-drivers")]
    NoAdapter,
    #[error("the graphics device failed: {0}")]
    Device(String),
    #[error("a picture of {0} x {1} is not possible: on this device a side may be 1 to {2}")]
    Size(u32, u32, u32),
    #[error("cannot start the thread that loads scenery: {0}")]
    Thread(std::io::Error),
}

/// An open graphics device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    /// Commands go to it only through [`Self::submit`].
    pub queue: wgpu::Queue,
    /// The first thing that went wrong on the device, where wgpu would panic.
    failure: Arc<OnceLock<String>>,
    /// wgpu 30 takes two of its locks in one order to write a texture, and in the other to submit commands that use
    /// it. So the thread that loads scenery and the one that draws take turns, or they could hang each other.
    turn: Arc<Mutex<()>>,
}

impl Gpu {
    /// Opens a device for pictures only, which needs no display.
    pub fn headless() -> Result<Self, RenderError> {
        Self::new(&wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    /// Asks for no optional feature, and for no more than OpenGL ES 3.0 can do.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| RenderError::NoAdapter)?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let opened = pollster::block_on(
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }),
        );
        let (device, queue) = opened.map_err(|error| RenderError::Device(error.to_string()))?;

        let failure = Arc::new(OnceLock::new());
        let on_error = failure.clone();
        let on_loss = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, why| _ = on_loss.set(format!("it was lost ({why})")));
        Ok(Self { adapter, device, queue, failure, turn: Arc::default() })
    }

    /// Hands commands to the device.
    #[expect(clippy::disallowed_methods)]
    pub fn submit(&self, commands: impl IntoIterator<Item = wgpu::CommandBuffer>) -> wgpu::SubmissionIndex {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.submit(commands)
    }

    #[expect(clippy::disallowed_methods)]
    pub(super) fn write_texture(&self, place: wgpu::TexelCopyTextureInfo<'_>, image: &image::RgbaImage) {
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(image.width() * 4), rows_per_image: None };
        let size = wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 };
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        self.queue.write_texture(place, image, layout, size);
    }

    /// Whether the driver draws on the CPU.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Fails if anything has gone wrong on the device.
    pub fn check(&self) -> Result<(), RenderError> {
        match self.failure.get() {
            Some(why) => Err(RenderError::Device(why.split_whitespace().collect::<Vec<_>>().join(" "))),
            None => Ok(()),
        }
    }

    /// Fails if the device cannot make a picture of this size.
    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), RenderError> {
        // A larger picture would not fit in the largest buffer that we may ask for.
        let longest = self.device.limits().max_texture_dimension_2d.min(8192);
        let fits = (1..=longest).contains(&width) && (1..=longest).contains(&height);
        if fits { Ok(()) } else { Err(RenderError::Size(width, height, longest)) }
    }

    /// Lets `draw` fill a new texture, and returns its pixels.
    pub fn picture(
        &self,
        format: wgpu::TextureFormat,
        [width, height]: [u32; 2],
        draw: impl FnOnce(&wgpu::Texture, &mut wgpu::CommandEncoder),
    ) -> Result<image::RgbaImage, RenderError> {
        self.check_size([width, height])?;
        let (red, blue) = match format {
            wgpu::TextureFormat::Rgba8Unorm => (0, 2),
            wgpu::TextureFormat::Bgra8Unorm => (2, 0),
            _ => return Err(RenderError::Device(format!("no picture can be saved from {format:?}"))),
        };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = self.device.create_texture(&super::textures::describe([width, height], format, usage));
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(row) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&target, &mut encoder);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.submit([encoder.finish()]);
        self.check()?;

        // Any thread that polls the device may be the one that runs this.
        let (mapped, wait) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = mapped.send(result));
        let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
        wait.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        Ok(image::RgbaImage::from_fn(width, height, |x, y| {
            let start = (y * row + x * 4) as usize;
            image::Rgba([bytes[start + red], bytes[start + 1], bytes[start + blue], 255])
        }))
    }
}

/// Reads a size such as `1280x720`.
pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected a width and a height, such as 1280x720")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::textures;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::time::Duration;

    /// Submits commands that read a new texture, again and again, while another thread writes to it.
    fn draw_while_loading(gpu: &Gpu) {
        let usage = wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        let descriptor = textures::describe([4, 4], wgpu::TextureFormat::Rgba8Unorm, usage);
        let copy = gpu.device.create_texture(&descriptor);
        for _ in 0..20 {
            let texture = gpu.device.create_texture(&descriptor);
            let record = |_| {
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                encoder.copy_texture_to_texture(texture.as_image_copy(), copy.as_image_copy(), texture.size());
                encoder.finish()
            };
            let frames: Vec<_> = (0..100).map(record).collect();
            let is_drawn = AtomicBool::new(false);
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    while !is_drawn.load(Ordering::Relaxed) {
                        gpu.write_texture(texture.as_image_copy(), &image::RgbaImage::new(4, 4));
                    }
                });
                for frame in frames {
                    gpu.submit([frame]);
                }
                is_drawn.store(true, Ordering::Relaxed);
            });
        }
    }

    #[test]
    fn loading_a_texture_and_drawing_with_it_do_not_hang_each_other() {
        let (done, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            let gpu = Gpu::headless().unwrap();
            draw_while_loading(&gpu);
            done.send(gpu.check())
        });
        outcome.recv_timeout(Duration::from_secs(120)).expect("the threads are stuck").unwrap();
    }
}
